// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-routing-host.h"

#include "ns3/mobility-model.h"
#include "ns3/node.h"
#include "ns3/simulator.h"
#include "ns3/wsn-broadcast-net-device.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-sensor-application.h"
#include "ns3/wsn-wire.h"

#include <algorithm>

namespace ns3::wsn
{

RoutingHost::RoutingHost(Deployment& deployment, Endpoint& server, Routing& routing, uint64_t seed)
    : m_deployment(deployment),
      m_server(server),
      m_routing(routing),
      m_random(seed)
{
    const auto open = [this](uint32_t node) {
        const auto receive = [this, node](Ptr<const Packet> packet, const Address&) {
            if (const auto from = Admit(node, *packet))
            {
                const std::vector<uint8_t> bytes = ToBytes(*packet);
                m_routing.Hear(node, *from, std::span(bytes).subspan(HEADER_BYTES));
            }
        };
        const auto filter = [this, node](const BroadcastChannel::Frame& frame) {
            return Admit(node, *frame.packet).has_value();
        };
        GetEndpoint(node).OpenRouting(Endpoint::Receiver(receive), Endpoint::Filter(filter));
    };
    open(Routing::SERVER);
    for (uint32_t node = 0; node < deployment.records.size(); ++node)
    {
        open(node);
        if (const auto& radio = deployment.records[node].radio; radio && server.GetIdealDevice())
        {
            radio->ControlPower();
        }
    }
    routing.Attach(this);
}

RoutingHost::~RoutingHost()
{
    std::ranges::for_each(m_events, &EventId::Cancel);
    m_routing.Attach(nullptr);
}

bool
RoutingHost::StartStep(uint64_t step, std::function<void()> done)
{
    m_done = std::move(done);
    m_routing.StartStep(step);
    m_round = 0;
    return StartRound();
}

bool
RoutingHost::StartRound()
{
    const std::optional<Time> length = m_routing.Talk(*m_round);
    const bool lossy = IsLossy();
    // On the perfect schedule, one check tells a node whether anyone will speak in this step.
    for (uint32_t node = 0; (lossy || (length && m_round == 0)) && node < GetSize(); ++node)
    {
        const bool listens = length && IsAlive(node) && m_routing.Listens(node, Routing::ANYONE);
        Endpoint& endpoint = GetEndpoint(node);
        endpoint.SetAwake(listens);
        if (listens && endpoint.GetIdealDevice())
        {
            endpoint.GetIdealDevice()->PayCheck();
        }
    }
    m_events.clear();
    const std::vector<Frame> frames = std::exchange(m_frames, {});
    if (!length)
    {
        m_round.reset();
        return false;
    }
    if (!lossy)
    {
        std::ranges::for_each(frames, [this](const Frame& frame) { Transmit(frame); });
        m_server.GetIdealChannel()->Then([this] { EndRound(); });
        return true;
    }
    // Late enough frames would reach into the next round.
    const Time window = std::max(*length - MilliSeconds(8), *length / 2);
    for (const Frame& frame : frames)
    {
        m_events.push_back(Simulator::Schedule(TimeStep(m_random.Below(window.GetTimeStep() + 1)),
                                               [this, frame] { Transmit(frame); }));
    }
    m_events.push_back(Simulator::Schedule(*length, &RoutingHost::EndRound, this));
    return true;
}

void
RoutingHost::EndRound()
{
    ++*m_round;
    if (!StartRound())
    {
        m_done();
    }
}

void
RoutingHost::Transmit(const Frame& frame)
{
    if (!IsAlive(frame.from))
    {
        return;
    }
    Endpoint& sender = GetEndpoint(frame.from);
    frame.to == Routing::ANYONE ? sender.Broadcast(frame.packet, FrameUse::ROUTING, frame.reachM)
                                : sender.SendTo(frame.packet,
                                                GetEndpoint(frame.to).GetDevice()->GetAddress(),
                                                FrameUse::ROUTING);
}

std::optional<uint32_t>
RoutingHost::Admit(uint32_t node, const Packet& packet) const
{
    std::array<uint8_t, HEADER_BYTES> header{};
    const bool whole = packet.CopyData(header.data(), header.size()) == header.size();
    const uint32_t from = boost::endian::load_big_u32(&header[1]);
    const bool known = from < GetSize() || from == Routing::SERVER;
    return m_round && whole && known && IsAlive(node) && m_routing.Listens(node, from)
               ? std::optional(from)
               : std::nullopt;
}

void
RoutingHost::Queue(uint32_t from, uint32_t to, std::span<const uint8_t> bytes, double reachM)
{
    if (!m_round)
    {
        throw Error("a routing may send only in Talk()");
    }
    std::vector<uint8_t> frame = Encode([&](auto& wire) { wire(Endpoint::ROUTING_BYTE, from); });
    frame.append_range(bytes);
    m_frames.push_back({from, to, ToPacket(frame), reachM});
}

void
RoutingHost::Broadcast(uint32_t from, std::span<const uint8_t> bytes, double reachM)
{
    Queue(from, Routing::ANYONE, bytes, reachM);
}

void
RoutingHost::Send(uint32_t from, uint32_t to, std::span<const uint8_t> bytes)
{
    Queue(from, to, bytes, NAN);
}

Endpoint&
RoutingHost::GetEndpoint(uint32_t node) const
{
    if (node >= GetSize() && node != Routing::SERVER)
    {
        throw Error("the routing names node {}, and there are {}", node, GetSize());
    }
    return node == Routing::SERVER ? m_server
                                   : m_deployment.records[node].application->GetEndpoint();
}

Ptr<RadioEnergyModel>
RoutingHost::GetRadio(uint32_t node) const
{
    return node == Routing::SERVER ? nullptr : m_deployment.records.at(node).radio;
}

uint32_t
RoutingHost::GetSize() const
{
    return m_deployment.records.size();
}

bool
RoutingHost::IsAlive(uint32_t node) const
{
    return node == Routing::SERVER ||
           (m_deployment.records.at(node).running && m_deployment.records[node].IsAlive());
}

Vector
RoutingHost::GetPosition(uint32_t node) const
{
    const auto mobility = GetEndpoint(node).GetDevice()->GetNode()->GetObject<MobilityModel>();
    if (!mobility)
    {
        throw Error("the routing {} goes by distance, and {} has no position",
                    m_routing.GetName(),
                    node == Routing::SERVER ? "the server" : Format("sensor {}", node));
    }
    return mobility->GetPosition();
}

double
RoutingHost::GetInitialEnergyJ(uint32_t node) const
{
    const auto radio = GetRadio(node);
    return radio ? radio->GetEnergySource()->GetInitialEnergy() : INFINITY;
}

double
RoutingHost::GetRemainingEnergyJ(uint32_t node) const
{
    const auto radio = GetRadio(node);
    return radio ? radio->GetEnergySource()->GetRemainingEnergy() : INFINITY;
}

bool
RoutingHost::IsLossy() const
{
    const BroadcastChannel* channel = m_server.GetIdealChannel();
    return !channel || !channel->IsLossless();
}

} // namespace ns3::wsn
