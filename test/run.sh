#!/usr/bin/env bash
# Installs what is missing, builds and runs every test. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."

.ci/install-packages
cmake -S . -B build -G Ninja -DWSN_TESTS=ON "$@"
cmake --build build --parallel "$(nproc)"
ctest --test-dir build --parallel "$(nproc)" --output-on-failure --no-tests=error
