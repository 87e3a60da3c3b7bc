#!/usr/bin/env bash
# Redraws every figure of the README and the manual, or those whose sections are named:
#     doc/figures.sh [studies] [monitoring] [routing] [population]
set -euo pipefail
cd "$(dirname "$0")/.."

.ci/install-packages
cmake -S . -B build -G Ninja >/dev/null
cmake --build build --parallel "$(nproc)"
PATH=$PWD/build/bin:$PATH
figures=$PWD/doc/source/figures
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# keep FILE NAME: a PNG that was drawn here becomes doc/source/figures/NAME.png.
keep() {
    cp "$1" "$figures/$2.png"
}

studies() {
    wsn-sweep --n=100,1000,10000 --protocol=maximum,one-shot,adaptive --runs=30 --plot=false --out=n
    wsn-plot n --y=uplinks/queries --out=uplinks.png
    keep uplinks.png wsn-sweep-uplinks
    wsn-plot n --kind=energy --per=queries --where=n=100 --out=energy.png
    keep energy.png wsn-sweep-energy
    wsn-sweep --n=20 --k=5 --steps=200 --battery=0.05,0.1,0.2,0.5,1 --runs=10 --out=battery
    keep battery/plots/correct.png wsn-sweep-deaths
}

monitoring() {
    wsn-compare-protocols --n=100 --k=5 --steps=2880 --out=compare
    keep compare/plots/comparison.png wsn-comparison
}

routing() {
    wsn-monitor --n=200 --topology=random --side=400 --range=60 --protocol=tag --battery=2 --steps=500 --out=tree
    keep tree/plots/network.png wsn-tree
    wsn-leach --out=leach
    keep leach.png wsn-leach
}

population() {
    wsn-population-validation --out=election
    for name in time marked flip-bits states; do
        keep election/election-$name.png election-$name
    done
    wsn-population --n=1000 --runs=6 --out=contenders
    keep contenders/plots/contenders.png election-contenders
}

(($#)) || set -- studies monitoring routing population
for section in "$@"; do
    "$section"
done
echo "The figures are in $figures"
