// SPDX-License-Identifier: GPL-2.0-only

// Runs a population protocol and reports its time, messages and energy; see --help.

#include "ns3/wsn-population-experiment.h"

int
main(int argc, char* argv[])
{
    ns3::wsn::PopulationExperiment experiment;
    return ns3::wsn::RunProgram(experiment, argc, argv);
}
