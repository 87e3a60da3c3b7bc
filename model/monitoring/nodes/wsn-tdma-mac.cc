// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-tdma-mac.h"

#include "ns3/simulator.h"
#include "ns3/wsn-request-header.h"

#include <algorithm>
#include <ranges>
#include <span>

namespace ns3::wsn
{

TdmaMac::TdmaMac(Deployment& deployment,
                 Endpoint& server,
                 Routing& routing,
                 uint16_t heartbeatSteps)
    : ServerMac(deployment),
      m_server(server),
      m_routing(routing),
      m_selfBuilt(dynamic_cast<TreeRouting*>(&routing)),
      m_channel(*server.GetIdealChannel()),
      m_plain(dynamic_cast<StarRouting*>(&routing) && !m_channel.IsLimited()),
      m_floods(Floods(routing, m_channel)),
      m_heartbeatSteps(heartbeatSteps),
      m_headCount(deployment.records.size()),
      m_served(deployment.records.size())
{
    // The relays' requests do not concern it.
    server.Open(MakeCallback(&TdmaMac::Receive, this),
                Endpoint::Filter([](const BroadcastChannel::Frame& frame) {
                    return !frame.destination.IsGroup();
                }));
    for (const SensorRecord& record : deployment.records)
    {
        auto mac = std::make_unique<TdmaSensorMac>(*record.application, deployment);
        m_sensors.push_back(mac.get());
        record.application->SetMac(std::move(mac));
    }
}

bool
TdmaMac::Floods(const Routing& routing, const BroadcastChannel& channel)
{
    return routing.Floods() || channel.IsLimited();
}

BroadcastNetDevice&
TdmaMac::GetDevice(uint32_t node) const
{
    return node == Routing::SERVER ? *m_server.GetIdealDevice() : m_sensors[node]->GetDevice();
}

std::vector<TdmaSensorMac::Role>
TdmaMac::CastRoles()
{
    const bool merges = m_routing.Merges();
    std::vector<TdmaSensorMac::Role> roles(m_sensors.size());
    m_hops.assign(m_sensors.size(), {});
    for (const uint32_t i : m_tree->levels | std::views::join)
    {
        const uint32_t parent = m_tree->parents[i];
        const bool relay =
            m_tree->relays[i] && (!m_selfBuilt || !m_selfBuilt->GetNode(i).GetChildren().empty());
        TdmaSensorMac::Role& role = roles[i] = {&GetDevice(parent),
                                                &GetDevice(m_floods ? parent : Routing::SERVER),
                                                {relay, merges},
                                                relay && m_floods};
        m_hops[i].linked = m_channel.GetDelivery(GetDevice(i), *role.parent) > 0 &&
                           m_channel.GetDelivery(*role.source, GetDevice(i)) > 0;
        if (parent != Routing::SERVER && roles[parent].forwards && role.parent->GetRadio() &&
            role.parent->GetRadio()->IsPowerControlled() && m_hops[i].linked)
        {
            roles[parent].reachM =
                std::fmax(roles[parent].reachM, GetDevice(i).GetDistanceTo(*role.parent));
        }
    }
    return roles;
}

void
TdmaMac::WakeUp(uint64_t step, bool reports)
{
    m_replies.Clear();
    m_replies.changed = m_selfBuilt && m_selfBuilt->GetNode(Routing::SERVER).HasNews();
    m_asked = m_listened = m_allHeard = false;
    m_tree.emplace(m_routing, m_sensors.size());
    if (!m_plain)
    {
        m_deployment.NoteTree(*m_tree);
    }
    const auto roles = CastRoles();
    for (uint32_t i = 0; i < m_sensors.size(); ++i)
    {
        m_sensors[i]->WakeUp(step, roles[i]);
    }
    Gather(reports ? m_tree->levels.size() : 0);
    NoteTouch();
    for (uint32_t i = 0; i < m_sensors.size(); ++i)
    {
        if (SensorRecord& record = m_deployment.records[i]; m_deployment.present[i])
        {
            record.NoteReach(record.inTouch);
        }
        // Where routes are given, a sensor that is back gets its slot from the server.
        const bool served = m_deployment.present[i] && m_deployment.records[i].inTouch;
        m_replies.changed |= served && !m_served[i] && step > 0 && !m_selfBuilt && !m_plain;
        m_served[i] = served;
    }
}

void
TdmaMac::Listen(const Hearing& hearing)
{
    m_replies.Clear();
    m_listened = true;
    m_asked = false;
    for (TdmaSensorMac* sensor : m_sensors)
    {
        sensor->Report(hearing.rule);
    }
    Gather(m_tree->levels.size());
}

void
TdmaMac::Exchange(const Request& request)
{
    m_replies.Clear();
    m_slot = 0;
    m_asked = true;
    Flood(request, [this] {
        DropLostChildren();
        Gather(m_tree->levels.size());
    });
}

void
TdmaMac::Flood(const Request& request, std::function<void()> then)
{
    auto packet = Create<Packet>();
    packet->AddHeader(RequestHeader(request));
    m_server.Broadcast(packet);
    if (m_selfBuilt)
    {
        m_selfBuilt->GetNode(Routing::SERVER).NoteFlood();
    }
    AwaitFlood(m_floods ? m_tree->levels.size() : 1, std::move(then));
}

void
TdmaMac::AwaitFlood(size_t hops, std::function<void()> then)
{
    m_channel.Then(
        [this, hops, then = std::move(then)] { hops > 1 ? AwaitFlood(hops - 1, then) : then(); });
}

void
TdmaMac::DropLostChildren()
{
    for (uint32_t i = 0; m_selfBuilt && i <= m_sensors.size(); ++i)
    {
        const uint32_t node = i < m_sensors.size() ? i : Routing::SERVER;
        if (node != Routing::SERVER &&
            !(m_sensors[node]->IsRelaying() && m_sensors[node]->HasHeard()))
        {
            continue;
        }
        TreeNode& parent = m_selfBuilt->GetNode(node);
        for (const uint32_t child : std::vector(parent.GetChildren()))
        {
            const uint32_t chosen = m_tree->parents[child];
            if (chosen != node || !m_sensors[child]->HasHeard() || !GetDevice(child).IsLinkUp())
            {
                parent.DropChild(child);
                if (chosen == node || chosen == Routing::NO_ROUTE)
                {
                    node == Routing::SERVER ? void(m_replies.doubtful = true)
                                            : m_sensors[node]->NoteDoubt();
                }
            }
        }
    }
}

void
TdmaMac::ExchangeSlot()
{
    m_replies.Clear();
    ++m_slot;
    Check(Attention::QUEUED);
    m_channel.Then([this] {
        for (TdmaSensorMac* sensor : m_sensors)
        {
            sensor->PassSlot(m_slot);
        }
        Gather(m_tree->levels.size());
    });
}

void
TdmaMac::Gather(size_t depth)
{
    const auto level = depth > 0 ? std::span(m_tree->levels[depth - 1]) : std::span<uint32_t>();
    for (const uint32_t sensor : level)
    {
        m_hops[sensor].sending = m_sensors[sensor]->SendUp();
        // A relay cannot know that a child's slot stays empty without a check.
        if (!m_hops[sensor].sending && depth > 1)
        {
            if (const TdmaSensorMac& parent = *m_sensors[m_tree->parents[sensor]];
                parent.IsRelaying())
            {
                m_channel.Check({&parent.GetDevice()});
            }
        }
    }
    m_channel.Then([this, depth, level] {
        if (!m_plain)
        {
            NoteTaken(level);
        }
        if (depth > 1)
        {
            Gather(depth - 1);
            return;
        }
        if (!m_plain)
        {
            m_deployment.SettleRound(*m_tree);
            m_arrivalsNs.clear();
            NoteTouch();
            m_replies.doubtful |= (m_asked || m_listened) && IsShort();
        }
        m_allHeard |= m_replies.Count() >= m_sensors.size();
        m_done();
    });
}

void
TdmaMac::NoteTaken(std::span<const uint32_t> level)
{
    for (const uint32_t sensor : level)
    {
        Hop& hop = m_hops[sensor];
        const uint32_t parent = m_tree->parents[sensor];
        if (hop.sending)
        {
            const auto arrival = m_arrivalsNs.find(GetDevice(sensor).GetAddress());
            hop.taken = parent == Routing::SERVER ? arrival != m_arrivalsNs.end()
                                                  : hop.linked && GetDevice(sensor).IsLinkUp() &&
                                                        m_sensors[parent]->IsRelaying();
            if (*hop.taken)
            {
                m_deployment.routes[sensor].takenNs =
                    parent == Routing::SERVER ? arrival->second : Simulator::Now().GetNanoSeconds();
            }
        }
    }
}

void
TdmaMac::NoteTouch()
{
    std::vector<SensorRecord>& records = m_deployment.records;
    for (SensorRecord& record : records)
    {
        record.inTouch = false;
    }
    for (const uint32_t i : m_tree->levels | std::views::join)
    {
        const uint32_t parent = m_tree->parents[i];
        records[i].inTouch =
            m_hops[i].linked && (parent == Routing::SERVER ||
                                 (m_sensors[parent]->IsRelaying() && records[parent].inTouch));
    }
}

bool
TdmaMac::IsShort()
{
    const Strength strength = m_deployment.GetStrength();
    if (!m_selfBuilt)
    {
        // Whoever gives the routes knows who is alive.
        return strength.covered == 0 ||
               std::ranges::any_of(m_deployment.records, [](const SensorRecord& record) {
                   return record.running && record.IsAlive() && !record.inTouch;
               });
    }
    // Only a flood shows who still has a slot.
    if (m_asked)
    {
        m_headCount.Note(strength.covered);
    }
    return m_headCount.IsShort();
}

uint64_t
TdmaMac::GetFloodPeriod() const
{
    return m_listened ? m_heartbeatSteps : 1;
}

void
TdmaMac::Close()
{
    m_replies.Clear();
    if (m_selfBuilt && !m_allHeard &&
        m_selfBuilt->GetNode(Routing::SERVER).GetSilence() >= GetFloodPeriod())
    {
        // Only by missing a flood does a quiet node learn that it is cut off.
        Request keepAlive;
        keepAlive.range = keepAlive.stay = KeyRange::None();
        keepAlive.operation = {.axis = {}, .last = true, .number = 1};
        Flood(keepAlive, [this] { SendToSleep(); });
        return;
    }
    SendToSleep();
}

void
TdmaMac::SendToSleep()
{
    Check(Attention::WAITING);
    for (TdmaSensorMac* sensor : m_sensors)
    {
        sensor->FallAsleep();
    }
    m_channel.Then(m_done);
}

void
TdmaMac::EndStep()
{
    for (uint32_t i = 0; m_selfBuilt && i < m_hops.size(); ++i)
    {
        TreeNode& node = m_selfBuilt->GetNode(i);
        if (m_sensors[i]->HasHeard())
        {
            node.NoteFlood();
        }
        if (!m_hops[i].taken.value_or(m_deployment.present[i] &&
                                      node.GetSilence() < GetFloodPeriod()))
        {
            node.NoteLost();
        }
    }
}

void
TdmaMac::Check(Attention least)
{
    std::vector<BroadcastNetDevice*> listeners;
    for (const TdmaSensorMac* sensor : m_sensors)
    {
        if (sensor->Listens(least))
        {
            listeners.push_back(&sensor->GetDevice());
        }
    }
    m_channel.Check(std::move(listeners));
}

void
TdmaMac::Receive(Ptr<const Packet> packet, const Address& from)
{
    const size_t before = m_replies.list.size();
    ReceiveReplies(*packet, m_bundle, m_replies);
    const int64_t nowNs = Simulator::Now().GetNanoSeconds();
    for (const Reply& reply : std::span(m_replies.list).subspan(before))
    {
        m_deployment.NoteArrival(reply.key.sensor, nowNs);
    }
    if (!m_plain)
    {
        m_arrivalsNs[from] = nowNs;
    }
}

} // namespace ns3::wsn
