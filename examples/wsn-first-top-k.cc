// SPDX-License-Identifier: GPL-2.0-only

// A first scenario: 100 sensors, and a server that asks for the three warmest every ten minutes.

#include "ns3/core-module.h"
#include "ns3/network-module.h"
#include "ns3/wsn-module.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char* argv[])
{
    CommandLine(__FILE__).Parse(argc, argv);

    NodeContainer sensors(100);
    NetDeviceContainer devices = wsn::NetworkHelper().Install(sensors, CreateObject<Node>());
    Ptr<wsn::Monitoring> monitoring = wsn::MonitoringHelper("adaptive").Install(devices);

    auto print = [](const wsn::QueryResult& result) {
        std::cout << result.started.As(Time::MIN) << ": sensor " << result.items[0].sensor
                  << " reads " << result.items[0].value << "; " << result.cost.Messages()
                  << " messages\n";
    };
    for (int minute = 0; minute < 60; minute += 10)
    {
        Simulator::Schedule(Minutes(minute),
                            [=] { monitoring->GetServer()->Ask(wsn::Query::TopK(3), print); });
    }

    Simulator::Stop(Hours(1));
    Simulator::Run();
    monitoring->Print(std::cout);
    monitoring->Save("results/first-top-k");
    Simulator::Destroy();
}
