// SPDX-License-Identifier: GPL-2.0-only

// The energy model on its own, in an ordinary lr-wpan scenario: one node sends a frame every second
// to another, until its battery is empty.

#include "ns3/core-module.h"
#include "ns3/lr-wpan-module.h"
#include "ns3/wsn-module.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char* argv[])
{
    Config::SetDefault("ns3::wsn::Battery::InitialEnergyJ", DoubleValue(1));
    CommandLine(__FILE__).Parse(argc, argv);

    NodeContainer nodes(2);
    wsn::NetworkHelper::PlaceOnGrid(nodes);
    LrWpanHelper lrWpan;
    NetDeviceContainer devices = lrWpan.Install(nodes);

    wsn::EnergyHelper().Install(devices); // A battery and a CC2420's currents for each.

    for (int second = 0; second < 30; ++second)
    {
        Simulator::Schedule(Seconds(second), [sender = devices.Get(0)] {
            sender->Send(Create<Packet>(50), sender->GetBroadcast(), 0);
        });
    }
    Simulator::Run();

    for (uint32_t i = 0; i < nodes.GetN(); ++i)
    {
        const auto radio = wsn::RadioEnergyModel::Find(nodes.Get(i));
        const wsn::RadioEnergy energy = radio->GetEnergy();
        std::cout << "Node " << i << " spent " << energy.sendJ << " J sending, " << energy.receiveJ
                  << " J receiving and " << energy.listenJ << " J listening, and died at "
                  << radio->GetTimeOfDeath()->As(Time::S) << "\n";
    }
    Simulator::Destroy();
}
