// SPDX-License-Identifier: GPL-2.0-only

// The LEACH paper's experiment: the nodes that are alive in each round, under five routings.

#include "ns3/core-module.h"
#include "ns3/network-module.h"
#include "ns3/wsn-module.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char* argv[])
{
    double batteryJ = 0.5;
    std::string out = "results/leach";
    wsn::Options options(__FILE__);
    options.Add("battery", "Each battery's joules", batteryJ).Range(1e-3, 10);
    options.Add("out", "The figure's path, without an extension", out);
    options.Parse(argc, argv);

    wsn::Plot plot(std::format("100 nodes with {} J each", batteryJ), "Round", "Nodes alive");
    for (const char* routing : {"star", "mte", "static-clusters", "leach", "pegasis"})
    {
        const NodeContainer sensors(100);
        const auto base = CreateObject<Node>();
        wsn::NetworkHelper::Place(base, {25, -100, 0});
        wsn::NetworkHelper::Spread(sensors, base, wsn::Topology::RANDOM, 50, 100);

        wsn::NetworkHelper network;
        network.SetRadio("leach-2000");
        network.SetBatteryAttribute("InitialEnergyJ", DoubleValue(batteryJ));
        network.SetChannelAttribute("DataBits", IntegerValue(2000));
        network.SetChannelAttribute("ControlBits", IntegerValue(0));

        wsn::MonitoringHelper helper("tag");
        helper.SetRouting(wsn::MakeRouting(routing));
        helper.SetAttribute("Until", StringValue("AllDead"));
        const auto monitoring = helper.Install(network.Install(sensors, base));
        monitoring->AssignStreams(0);

        wsn::Plot::Values rounds;
        wsn::Plot::Values alive;
        monitoring->GetServer()->AskEveryStep(wsn::Query::Mean(), [&](const auto& result) {
            rounds.push_back(result.step + 1);
            alive.push_back(monitoring->CountAlive());
        });
        Simulator::Run();
        std::cout << routing << ": all are dead after " << rounds.size() << " rounds\n";
        plot.Steps(routing, rounds, alive);
        Simulator::Destroy();
    }
    return wsn::ReportErrors("wsn-leach", [&] { plot.Save(out); });
}
