#!/usr/bin/env bash
# Installs what is missing, builds, and demonstrates Top-k monitoring and the leader election.
set -euo pipefail
cd "$(dirname "$0")/.."

.ci/install-packages
cmake -S . -B build -G Ninja --log-level=WARNING
cmake --build build --parallel "$(nproc)" --target wsn-monitor wsn-population wsn-compare-protocols

demonstrate() {
    printf '\n$ %s\n' "$*"
    "$@"
}

demonstrate build/bin/wsn-monitor --n=100 --k=5 --steps=2880 --out=results/demo/top-k --overwrite
demonstrate build/bin/wsn-compare-protocols --n=100 --k=5 --steps=2880 --out=results/demo/compare
demonstrate build/bin/wsn-population --n=1000 --out=results/demo/election --overwrite

printf '\nThe plots:\n'
find "$PWD/results/demo" -name '*.png' | sort
