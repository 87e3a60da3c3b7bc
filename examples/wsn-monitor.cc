// SPDX-License-Identifier: GPL-2.0-only

// Top-k and k-Select queries from the command line; see --help.

#include "ns3/wsn-monitor-experiment.h"

int
main(int argc, char* argv[])
{
    ns3::wsn::MonitorExperiment experiment;
    return ns3::wsn::RunProgram(experiment, argc, argv);
}
