// SPDX-License-Identifier: GPL-2.0-only

// A leader election among moving 802.15.4 nodes. Each hears only those within about 100 m, so it
// is ns-3's random waypoint model that mixes them.

#include "ns3/core-module.h"
#include "ns3/mobility-module.h"
#include "ns3/wsn-module.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char* argv[])
{
    uint32_t n = 100;
    double sideM = 500;
    double speed = 10;
    wsn::Options options(__FILE__);
    options.Add("n", "Agents", n).Range(3, 1000);
    options.Add("side", "Of the square in which they move, in metres", sideM).Range(1, 1e5);
    options.Add("speed", "In metres a second", speed).Range(0.01, 1000);
    options.Parse(argc, argv);

    NodeContainer nodes(n);
    auto places = CreateObject<RandomRectanglePositionAllocator>();
    places->SetX(CreateObjectWithAttributes<UniformRandomVariable>("Max", DoubleValue(sideM)));
    places->SetY(CreateObjectWithAttributes<UniformRandomVariable>("Max", DoubleValue(sideM)));
    const auto constant = [](double value) {
        return PointerValue(
            CreateObjectWithAttributes<ConstantRandomVariable>("Constant", DoubleValue(value)));
    };
    MobilityHelper mobility;
    mobility.SetPositionAllocator(places);
    mobility.SetMobilityModel("ns3::RandomWaypointMobilityModel",
                              "PositionAllocator",
                              PointerValue(places),
                              "Speed",
                              constant(speed),
                              "Pause",
                              constant(0));
    mobility.Install(nodes);

    wsn::NetworkHelper(wsn::LinkType::LR_WPAN).Install(nodes);
    wsn::PopulationHelper election(std::make_shared<wsn::LeaderElection>(n));
    election.SetAttribute("StopSimulator", BooleanValue(true));
    election.Install(nodes);
    Simulator::Run();

    const wsn::PopulationResult result = election.GetPopulation()->GetResult();
    std::cout << ToString(result.outcome) << " with " << *result.contenders << " leader after "
              << result.duration.GetSeconds() << " s, " << result.interactions << " interactions, "
              << result.messages << " messages and " << result.energy.TotalJ() << " J\n";
    Simulator::Destroy();
    return result.outcome == wsn::PopulationOutcome::CONVERGED ? 0 : 1;
}
