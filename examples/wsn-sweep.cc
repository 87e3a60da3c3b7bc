// SPDX-License-Identifier: GPL-2.0-only

// Runs wsn-monitor or wsn-population over a grid of options:
//     wsn-sweep --n=100,1000,10000 --protocol=one-shot,adaptive --runs=30 --out=results/n

#include "ns3/wsn-sweep.h"

#include "ns3/wsn-monitor-experiment.h"
#include "ns3/wsn-population-experiment.h"

using namespace ns3::wsn;

int
main(int argc, char* argv[])
{
    return RunSweep<MonitorExperiment, PopulationExperiment>(argc, argv);
}
