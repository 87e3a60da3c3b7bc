# SPDX-License-Identifier: GPL-2.0-only
#
# Examples that test.py and ctest run: (command, run it, run it under valgrind too).
cpp_examples = [
    # Monitoring

    # Population protocols
    ("wsn-first-election --n=100", "True", "True"),
    ("wsn-own-population", "True", "False"),
    ("wsn-mobile-election --n=12 --side=200", "True", "False"),

    # Studies
]

python_examples = []
