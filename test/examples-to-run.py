# SPDX-License-Identifier: GPL-2.0-only
#
# Examples that test.py and ctest run: (command, run it, run it under valgrind too).
cpp_examples = [
    # Monitoring

    # Population protocols

    # Studies
]

python_examples = []
