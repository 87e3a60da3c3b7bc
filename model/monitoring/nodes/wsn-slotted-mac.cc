// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-slotted-mac.h"

#include "ns3/simulator.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-request-header.h"

#include <algorithm>

namespace ns3::wsn
{

namespace
{

/// A route is repaired within this many steps. A sensor that stays away longer may be dead.
constexpr size_t REPAIR_STEPS = 3;

uint32_t
ChooseSlots(const Deployment& deployment, const Endpoint& server, const Routing& routing)
{
    const uint32_t n = deployment.records.size();
    if (n > SlottedMac::MAX_SENSORS)
    {
        throw Error("over links that lose frames, a routing takes up to {} sensors, not {}",
                    SlottedMac::MAX_SENSORS,
                    n);
    }
    // Only where nodes are out of each other's range can they share a slot.
    const BroadcastChannel* ideal = server.GetIdealChannel();
    const bool shared = routing.Floods() && (!ideal || ideal->IsLimited());
    return shared ? std::clamp(n / 4, 16U, 64U) : std::max(n / 2, 16U);
}

} // namespace

SlottedMac::SlottedMac(Deployment& deployment, Endpoint& server, Routing& routing, uint64_t seed)
    : ServerMac(deployment),
      m_plan(std::make_shared<SlotPlan>(deployment,
                                        server,
                                        routing,
                                        ChooseSlots(deployment, server, routing),
                                        seed)),
      m_root(m_plan, Routing::SERVER),
      m_headCount(deployment.records.size())
{
    m_root.SetDone(
        [this](const Replies& replies, uint32_t covered) { EndRound(replies, covered); });
    for (const SensorRecord& record : deployment.records)
    {
        auto mac = std::make_unique<SlottedNode>(m_plan, m_sensors.size());
        m_sensors.push_back(mac.get());
        record.application->SetMac(std::move(mac));
    }
}

SlottedMac::~SlottedMac()
{
    m_event.Cancel();
}

void
SlottedMac::WakeUp(uint64_t step, bool reports)
{
    const uint32_t n = m_sensors.size();
    m_tree.emplace(m_plan->routing, n);
    m_deployment.NoteTree(*m_tree);
    // A tree's nodes go by what they have heard themselves, which need not agree.
    auto* selfBuilt = dynamic_cast<TreeRouting*>(&m_plan->routing);
    std::vector<std::vector<uint32_t>> children(n + 1);
    for (uint32_t i = 0; i < n; ++i)
    {
        if (m_tree->parents[i] != Routing::NO_ROUTE)
        {
            children[std::min(m_tree->parents[i], n)].push_back(i);
        }
    }
    for (uint32_t i = 0; i <= n; ++i)
    {
        const uint32_t parent =
            i == n ? Routing::NO_ROUTE : (selfBuilt ? selfBuilt->GetParent(i) : m_tree->parents[i]);
        (i < n ? *m_sensors[i] : m_root)
            .WakeUp(step, parent, selfBuilt ? selfBuilt->GetNode(i).GetChildren() : children[i]);
    }
    m_last = m_closing = false;
    m_rounds = 0;
    m_usual.resize(std::min(m_usual.size(), REPAIR_STEPS));
    m_usual.push_front(0);
    m_replies.Clear();
    if (reports)
    {
        Listen({});
    }
    else
    {
        m_event = Simulator::ScheduleNow([this] { m_done(); });
    }
}

void
SlottedMac::Listen(const Hearing& hearing)
{
    Begin(HopHeader::Type::REPORTS, hearing.rule);
}

void
SlottedMac::Exchange(const Request& request)
{
    auto packet = Create<Packet>();
    packet->AddHeader(RequestHeader(request));
    m_slot = 0;
    m_last = request.operation.last && request.stay.IsEmpty() && request.instances.empty();
    Begin(HopHeader::Type::REQUEST, 0, packet);
}

void
SlottedMac::ExchangeSlot()
{
    Begin(HopHeader::Type::SLOT, ++m_slot);
}

void
SlottedMac::Close()
{
    m_closing = true;
    m_last ? EndRound({}, 0) : Begin(HopHeader::Type::SLEEP, 0);
}

void
SlottedMac::Begin(HopHeader::Type type, uint16_t number, Ptr<const Packet> request)
{
    HopHeader down(type, m_last);
    down.round = ++m_round;
    down.number = number;
    m_root.Begin(down, request);
}

void
SlottedMac::EndRound(const Replies& replies, uint32_t covered)
{
    m_replies = replies;
    if (!m_closing)
    {
        m_replies.changed = covered > m_headCount.GetHeard() && m_everAsked;
        m_headCount.Note(covered);
        m_replies.doubtful = covered < std::ranges::max(m_usual) || m_headCount.IsShort();
        m_usual.front() = std::max(m_usual.front(), covered);
        NoteTouch(m_deployment.SettleRound(*m_tree));
    }
    m_event = Simulator::ScheduleNow([this] { m_done(); });
}

void
SlottedMac::NoteTouch(const std::vector<bool>& arrived)
{
    for (uint32_t i = 0; i < m_sensors.size(); ++i)
    {
        SensorRecord& record = m_deployment.records[i];
        record.inTouch = arrived[i] && (m_rounds == 0 || record.inTouch);
        if (m_rounds == 0 && m_deployment.present[i])
        {
            record.NoteReach(arrived[i]);
        }
    }
    ++m_rounds;
    m_everAsked = true;
}

void
SlottedMac::EndStep()
{
    m_root.EndStep();
    std::ranges::for_each(m_sensors, &SlottedNode::EndStep);
}

} // namespace ns3::wsn
