// SPDX-License-Identifier: GPL-2.0-only

// A routing of your own: the mean of 100 readings over a fixed tree, whose relays merge or do not.

#include "ns3/core-module.h"
#include "ns3/network-module.h"
#include "ns3/wsn-module.h"

#include <iostream>

using namespace ns3;

/// The server and every relay have three children.
class TernaryTree : public wsn::Routing
{
    uint32_t GetParent(uint32_t node) const override
    {
        return node < 3 ? SERVER : node / 3 - 1;
    }
};

int
main(int argc, char* argv[])
{
    CommandLine(__FILE__).Parse(argc, argv);

    for (const char* protocol : {"collect", "tag"})
    {
        const auto devices = wsn::NetworkHelper().Install(NodeContainer(100), CreateObject<Node>());
        wsn::MonitoringHelper helper(protocol);
        helper.SetRouting(CreateObject<TernaryTree>());
        const auto monitoring = helper.Install(devices);

        monitoring->GetServer()->AskEveryStep(wsn::Query::Mean());

        Simulator::Stop(Minutes(10));
        Simulator::Run();
        monitoring->Print(std::cout);
        Simulator::Destroy();
    }
}
