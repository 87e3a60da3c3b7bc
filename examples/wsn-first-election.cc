// SPDX-License-Identifier: GPL-2.0-only

// A thousand battery-powered nodes elect a leader by random pairing.

#include "ns3/core-module.h"
#include "ns3/wsn-module.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char* argv[])
{
    uint32_t n = 1000;
    wsn::Options options(__FILE__);
    options.Add("n", "Agents", n).Range(3, 1e6);
    options.Parse(argc, argv);

    NodeContainer nodes(n);
    wsn::NetworkHelper().Install(nodes);
    wsn::PopulationHelper election(std::make_shared<wsn::LeaderElection>(n));
    election.SetAttribute("StopSimulator", BooleanValue(true));
    election.Install(nodes);
    Simulator::Run();

    const wsn::PopulationResult result = election.GetPopulation()->GetResult();
    std::cout << *result.contenders << " leader after parallel time " << result.parallelTime << ", "
              << result.messages << " messages and " << result.energy.TotalJ() << " J\n";
    Simulator::Destroy();
}
