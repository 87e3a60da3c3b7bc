# SPDX-License-Identifier: GPL-2.0-only
#
# Examples that test.py and ctest run: (command, run it, run it under valgrind too).
cpp_examples = [
    # Monitoring
    ("wsn-monitor --steps=20", "True", "True"),
    ("wsn-monitor --n=20 --steps=3 --link=lr-wpan --loss=0.1 --battery=0.01", "True", "True"),
    ("wsn-first-top-k", "True", "True"),
    ("wsn-own-protocol --protocol=sample-first --steps=5", "True", "True"),
    ("wsn-compare-protocols --n=20 --steps=10", "True", "True"),
    ("wsn-own-query --query=histogram+mean --steps=5", "True", "True"),
    ("wsn-own-routing", "True", "True"),
    ("wsn-leach --battery=0.01", "True", "True"),
    ("wsn-sep --n=30 --routing=sep --battery-spread=0.5 --steps=30", "True", "True"),
    ("wsn-monitor --n=30 --side=100 --range=30 --steps=30 --battery=0.03", "True", "True"),
    ("wsn-monitor --n=9 --side=270 --link=lr-wpan --shadowing=2 --steps=3", "True", "True"),
    ("wsn-speak-first", "True", "True"),
    ("wsn-bounding-box", "True", "True"),
    ("wsn-hull-cost --largest=100 --runs=2", "True", "False"),
    ("wsn-monitor --steps=20 --protocol=fila --tolerance=0.1 --battery=0.02", "True", "True"),
    ("wsn-lr-wpan-energy", "True", "True"),
    ("wsn-wifi", "True", "False"),
    ("wsn-multi-hop --steps=3", "True", "False"),

    # Population protocols
    ("wsn-first-election --n=100", "True", "True"),
    ("wsn-own-population", "True", "False"),
    ("wsn-population --n=100 --battery=0.003", "True", "True"),
    ("wsn-population --n=1e6", "True", "True"),
    ("wsn-population-validation --largest=1000 --runs=2", "True", "False"),
    ("wsn-mobile-election --n=12 --side=200", "True", "False"),

    # Studies
    ("wsn-benchmark --quick", "True", "False"),
    ("wsn-own-figure", "True", "False"),
    ("wsn-sweep --n=10,20 --protocol=collect,adaptive --steps=5 --runs=2", "True", "False"),
]

python_examples = []
