// SPDX-License-Identifier: GPL-2.0-only

// Top-k over three hops of 802.15.4, through UDP sockets and 6LoWPAN's mesh-under forwarding.
// It fails if an answer is wrong.
//
//   server --- 80 m --- 3 sensors --- 80 m --- 3 sensors --- 80 m --- 3 sensors

#include "ns3/core-module.h"
#include "ns3/internet-module.h"
#include "ns3/sixlowpan-module.h"
#include "ns3/wsn-module.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char* argv[])
{
    uint32_t steps = 10;
    bool stray = false;
    wsn::Options options(__FILE__);
    options.Add("steps", "Queries", steps).Range(1, 1e6);
    options.Add("stray", "Move the last sensor out of everyone's range", stray);
    options.Parse(argc, argv);

    NodeContainer sensors(9);
    auto server = CreateObject<Node>();
    wsn::NetworkHelper::Place(server, {0, 0, 0});
    for (uint32_t i = 0; i < sensors.GetN(); ++i)
    {
        const uint32_t hops = stray && i == 8 ? 10 : 1 + i / 3;
        wsn::NetworkHelper::Place(sensors.Get(i), {80.0 * hops, 5.0 * (i % 3), 0});
    }
    const NetDeviceContainer radios =
        wsn::NetworkHelper(wsn::LinkType::LR_WPAN).Install(sensors, server);

    const NodeContainer all(sensors, server);
    Config::SetDefault("ns3::Icmpv6L4Protocol::DAD", BooleanValue(false));
    InternetStackHelper internet;
    internet.SetIpv4StackInstall(false);
    internet.Install(all);
    SixLowPanHelper sixLowPan;
    sixLowPan.SetDeviceAttribute("UseMeshUnder", BooleanValue(true));
    sixLowPan.SetDeviceAttribute("MeshUnderRadius", UintegerValue(4));
    const NetDeviceContainer devices = sixLowPan.Install(radios);
    Ipv6AddressHelper().AssignWithoutAddress(devices);

    const uint16_t port = 61616;
    std::vector<Ptr<Socket>> sockets;
    for (uint32_t i = 0; i < all.GetN(); ++i)
    {
        sockets.push_back(Socket::CreateSocket(all.Get(i), UdpSocketFactory::GetTypeId()));
        sockets.back()->Bind(Inet6SocketAddress(Ipv6Address::GetAny(), port));
        sockets.back()->BindToNetDevice(devices.Get(i));
    }

    // The farthest sensors read the most, so every answer crosses all three hops.
    wsn::MonitoringHelper helper;
    helper.SetWorkload(CreateObject<wsn::CallbackWorkload>([](uint32_t sensor, uint64_t step) {
        return sensor + 2 * std::sin(sensor * (step + 1.0));
    }));
    auto monitoring =
        helper.Install(sockets, Inet6SocketAddress(Ipv6Address::GetAllNodesMulticast(), port));
    monitoring->SetFrameCount(wsn::NetworkHelper::CountFrames(radios));
    monitoring->GetServer()->AskEveryStep(wsn::Query::TopK(3));

    Simulator::Stop(Seconds(30) * steps);
    Simulator::Run();
    monitoring->Print(std::cout);
    for (uint32_t i = 0; i < sensors.GetN(); i += 3)
    {
        std::cout << "A sensor " << 1 + i / 3 << " hops out spent "
                  << wsn::RadioEnergyModel::Find(sensors.Get(i))->GetEnergy().sendJ
                  << " J sending\n";
    }
    const bool exact = monitoring->GetSummary().GetNumber(0, "correct") == steps;
    Simulator::Destroy();
    return exact ? 0 : 1;
}
