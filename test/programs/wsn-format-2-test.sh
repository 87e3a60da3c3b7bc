#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
#
# Folders that release 0.2.0 wrote still open. The argument is the folder of the programs.
bin=$(realpath "$1")
stored=$(realpath "$(dirname "$0")/../format-2")
source "$(dirname "$0")/common.sh"
use_all_programs "$bin"
cp -r "$stored"/* .

for folder in monitor sweep; do
    wsn-plot $folder --formats=svg --out=figures-$folder >/dev/null
done
diff -r -x 'figure*' -x README.md "$stored" .

# Beside a folder of today, which has more columns.
wsn-monitor --n=8 --k=2 --steps=5 --runs=2 --plot=false --out=new >/dev/null
wsn-plot monitor new --table=nodes --y=messages --x=n --out=figure.svg >/dev/null
old=$(awk -F, 'NR > 1 { sum += $4 } END { print sum / (NR - 1) }' monitor/nodes.csv)
[[ $(awk '$1 == 4 { print $2 + 0 }' figure.dat) == "$old" ]]

# Running into such a folder keeps all that was there.
wsn-monitor --n=4 --k=2 --steps=5 --runs=2 --plot=false --out=monitor >/dev/null
diff -r "$stored/monitor" monitor/earlier/1
wsn-sweep --n=4 --k=2 --steps=5 --loss=0,0.1 --runs=2 --plot=false --out=sweep >/dev/null
cmp "$stored/sweep/summary.csv" sweep/summary.csv
