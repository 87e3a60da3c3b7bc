# SPDX-License-Identifier: GPL-2.0-only
#
# Examples that test.py and ctest run: (command, run it, run it under valgrind too).
cpp_examples = [
    # Monitoring

    # Population protocols
    ("wsn-first-election --n=100", "True", "True"),
    ("wsn-own-population", "True", "False"),
    ("wsn-population --n=100 --battery=0.003", "True", "True"),
    ("wsn-population --n=1e6", "True", "True"),
    ("wsn-population-validation --largest=1000 --runs=2", "True", "False"),
    ("wsn-mobile-election --n=12 --side=200", "True", "False"),

    # Studies
]

python_examples = []
