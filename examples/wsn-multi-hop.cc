// SPDX-License-Identifier: GPL-2.0-only

// Top-k over three hops of 802.15.4, through UDP sockets and IPv6 routing over 6LoWPAN.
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
    Config::SetDefault("ns3::Ipv6L3Protocol::SendIcmpv6Redirect", BooleanValue(false));
    Config::SetDefault("ns3::Ipv6::IpForward", BooleanValue(true));
    // A lost neighbour solicitation must be repeated while the round is still open.
    Config::SetDefault("ns3::Icmpv6L4Protocol::RetransmissionTime", TimeValue(MilliSeconds(100)));
    InternetStackHelper internet;
    internet.SetIpv4StackInstall(false);
    internet.Install(all);
    const NetDeviceContainer devices = SixLowPanHelper().Install(radios);
    Ipv6InterfaceContainer interfaces = Ipv6AddressHelper("fd00::", 64).Assign(devices);

    // Sensors 0 and 3 relay: requests outwards to a multicast group, and replies inwards.
    const Ipv6Address everyone("ff05::1");
    const Ipv6Address serverAddress = interfaces.GetAddress(sensors.GetN(), 1);
    const auto routesOf = [](Ptr<Node> node) {
        return Ipv6StaticRoutingHelper().GetStaticRouting(node->GetObject<Ipv6>());
    };
    routesOf(server)->SetDefaultMulticastRoute(1);
    for (uint32_t relay : {0, 3})
    {
        routesOf(sensors.Get(relay))->AddMulticastRoute(serverAddress, everyone, 1, {1});
        for (uint32_t i = relay + 3; i < relay + 6; ++i)
        {
            routesOf(sensors.Get(i))
                ->AddHostRouteTo(serverAddress, interfaces.GetAddress(relay, 1), 1);
        }
    }

    const uint16_t port = 61616;
    std::vector<Ptr<Socket>> sockets;
    for (uint32_t i = 0; i < all.GetN(); ++i)
    {
        sockets.push_back(Socket::CreateSocket(all.Get(i), UdpSocketFactory::GetTypeId()));
        sockets.back()->Bind(Inet6SocketAddress(Ipv6Address::GetAny(), port));
        sockets.back()->Ipv6JoinGroup(everyone);
    }
    // The relays hear each other, so the hop limit has to end a request's travels.
    sockets.back()->SetAttribute("IpMulticastTtl", UintegerValue(3));

    // The farthest sensors read the most, so every answer crosses all three hops.
    wsn::MonitoringHelper helper;
    helper.SetWorkload(CreateObject<wsn::CallbackWorkload>([](uint32_t sensor, uint64_t step) {
        return sensor + 2 * std::sin(sensor * (step + 1.0));
    }));
    auto monitoring = helper.Install(sockets, Inet6SocketAddress(everyone, port));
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
