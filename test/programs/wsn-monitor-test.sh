#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-only
#
# wsn-monitor as a user runs it. The argument is the folder that holds the programs.
program="$(cd "$1" && pwd)/wsn-monitor"
source "$(dirname "$0")/common.sh"

# column FILE NAME
column() {
    awk -F, -v name="$2" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) c = i; next }
                          { print $c }' "$1"
}

# A run is the same alone and among others.
for options in --protocol=sketch --query=bounding-box --loss=0.2 "--link=lr-wpan --loss=0.1"; do
    rm -rf all one
    run all $options --n=20 --steps=10 --runs=3 --RngRun=5
    run one $options --n=20 --steps=10 --RngRun=7
    for table in summary queries nodes; do
        cmp <(tail -n "$(($(wc -l <one/$table.csv) - 1))" all/$table.csv) <(tail -n +2 one/$table.csv)
    done
    [[ $(column all/summary.csv energy_j | sort -u | wc -l) == 3 ]] || fail "$options: equal runs"
done

# Both paths write the same files, deaths included.
run tuned --battery=0.1
run packets --battery=0.1 --path=packets
expect tuned path tuned
expect packets path packets
expect tuned dead 100
(($(cell tuned empty) > 40)) || fail "the answers of a dead network are not counted"
cmp tuned/queries.csv packets/queries.csv
cmp tuned/nodes.csv packets/nodes.csv

# Every protocol and link sees the same readings.
run collect --protocol=collect --steps=5 --n=30
run radio --protocol=one-shot --steps=5 --n=30 --link=lr-wpan --pcap
cmp <(column collect/queries.csv values) <(column radio/queries.csv values)
[[ -s radio/frames-1.pcap ]] || fail "no pcap"

# A trace keeps its ids, and ties go to the earlier column.
printf 'a,b c,d\r\n1,2,3\r\n5,5,\r\n0,,\r\n' >trace.csv
run trace --trace=trace.csv --k=2 --max-age=1
[[ $(column trace/queries.csv answer | paste -sd/) == "d b%20c/a b%20c/b%20c a" ]] || fail "answers"
expect trace correct 3

# Without a trace, the positions name the sensors.
printf 'id x y\n7 0 0\n3 9 9\n1 900 0\n' >places.txt
run placed --positions=places.txt --server-position=5,5 --link=lr-wpan --steps=2
expect placed unreachable_ids 1

# The hull starts at the positions, and a trace may name the sensors.
run hull --positions=places.txt --query=convex-hull+bounding-box --steps=3
grep -q ',7 1 3,0 0 900 0 9 9,.*,convex-hull,,4050,0,' hull/queries.csv || fail "the first hull"
expect hull correct 6
run walked --trace=trace.csv --query=convex-hull
expect walked correct 3

# Defaults from the environment hold, and show in the results, unless an option is given.
export NS_ATTRIBUTE_DEFAULT="ns3::wsn::ServerApplication::Protocol=tag;ns3::wsn::BroadcastChannel::LossRate=0.25"
run environment --steps=2
expect environment protocol tag
expect environment loss 0.25
run option --steps=2 --protocol=fila --loss=0
expect option protocol fila
expect option path tuned
unset NS_ATTRIBUTE_DEFAULT
run real-time --steps=2 --n=3 --interval=0.05 --SimulatorImplementationType=ns3::RealtimeSimulatorImpl
expect real-time correct 2

# A user's own query is scored, saved and swept.
own=$(dirname "$program")/wsn-own-query
says "20 of 20" "$own" --query=histogram --protocol=filter --steps=20 --plot=false --out=own
grep -q ',histogram,' own/queries.csv || fail "the rows do not name the query"
says "collect" "$own" sweep --query=histogram --protocol=collect,tag --steps=3 --plot=false --out=own-sweep
expect own-sweep correct 3

refused "do not go together" --query=mean+convex-hull
refused quantile --query=mean+median
refused epsilon --query=strong-select --epsilon=0
refused --tolerance --tolerance=-1
refused --workload --ns3::wsn::SyntheticWorkload::Model=jump
refused --radio --radio=cc2538 --ns3::wsn::RadioEnergyModel::SleepCurrentA=0
refused --n --n=-1
refused --n --n=10abc
refused --k --k=0
refused --phi --phi=2
refused one-shot --protocol=gossip
refused absent.csv --trace=absent.csv
refused trace.csv/out --out=trace.csv/out
refused --n --n=1e12
refused "3 sensors" --trace=trace.csv --n=4
refused "only 3" --trace=trace.csv --steps=4
refused --trace --trace=trace.csv --workload=walk
refused --out --pcap
(ulimit -v 2000000 && refused memory --n=5e6)

# Without gnuplot there are no images, but all the tables.
PATH=/nonexistent "$program" --steps=3 --out=bare >stdout
grep -q gnuplot stdout || fail "gnuplot's absence is not mentioned"
[[ -s bare/summary.csv && -s bare/queries.csv && -s bare/nodes.csv ]] || fail "tables are missing"
"$program" --steps=3 --out=plots >stdout
for plot in messages rounds energy; do
    [[ -s plots/plots/$plot.png ]] || fail "no plot of $plot"
done

# Several hops.
refused 'takes up to 5000' --routing=pegasis --n=1e6
refused 'needs --link=ideal' --link=lr-wpan --range=50
printf '1 0 0.9\n2 1 0.8\n1 2 0.8\n' >links.txt
refused 'needs --positions' --links=links.txt --server=0 --routing=leach
says 'tree, 2 hops deep' "$program" --links=links.txt --server=0 --out=hops
[[ -s hops/plots/network.png ]] || fail "no picture of the network"
