// SPDX-License-Identifier: GPL-2.0-only

// The server tracks the bounding box of a herd that ns-3's random waypoint model moves about.

#include "ns3/core-module.h"
#include "ns3/mobility-module.h"
#include "ns3/wsn-module.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char* argv[])
{
    CommandLine(__FILE__).Parse(argc, argv);

    NodeContainer herd(200);
    auto pasture = CreateObjectWithAttributes<RandomDiscPositionAllocator>(
        "Rho",
        StringValue("ns3::UniformRandomVariable[Max=500]"));
    MobilityHelper mobility;
    mobility.SetPositionAllocator(pasture);
    mobility.SetMobilityModel("ns3::RandomWaypointMobilityModel",
                              "PositionAllocator",
                              PointerValue(pasture));
    mobility.Install(herd);

    wsn::MonitoringHelper helper;
    helper.SetWorkload(CreateObject<wsn::MobilityWorkload>(herd));
    auto monitoring = helper.Install(wsn::NetworkHelper().Install(herd, CreateObject<Node>()));
    monitoring->GetServer()->AskEveryStep(wsn::Query::BoundingBox(),
                                          [](const wsn::QueryResult& result) {
                                              const auto& box = result.items;
                                              std::cout << "x " << box[0].value << " to "
                                                        << box[1].value << ", y " << box[2].value
                                                        << " to " << box[3].value << "; "
                                                        << result.cost.Messages() << " messages\n";
                                          });

    Simulator::Stop(Minutes(5));
    Simulator::Run();
    monitoring->Print(std::cout);
    Simulator::Destroy();
}
