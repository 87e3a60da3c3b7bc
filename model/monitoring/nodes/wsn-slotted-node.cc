// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-slotted-node.h"

#include "ns3/simulator.h"
#include "ns3/wsn-broadcast-net-device.h"
#include "ns3/wsn-request-header.h"
#include "ns3/wsn-sensor.h"

#include <algorithm>
#include <ranges>

namespace ns3::wsn
{

namespace
{

using HopType = HopHeader::Type;

/// A frame begins within this time of its slot's start, unless its sender backs off a third time.
constexpr int64_t WINDOW_NS = 4500000;
/// In slotframes: how long a node waits for a further round, having missed the end of the step.
constexpr uint32_t IDLE_PATIENCE = 400;

/// The repeats of what is not acknowledged itself.
uint32_t
GetCopies(double cost)
{
    return static_cast<uint32_t>(std::min(2 + 2 * cost, 30.0));
}

uint32_t
Widen(uint16_t id)
{
    return id == UINT16_MAX ? Routing::SERVER : id;
}

} // namespace

Time
SlotPlan::GetWait(uint32_t node) const
{
    const int64_t now = Simulator::Now().GetNanoSeconds();
    for (int64_t frame = now / (SLOT_NS * slots);; ++frame)
    {
        const auto place =
            static_cast<int64_t>(CounterDraw(CounterDraw(seed, frame), node) % slots);
        if (const int64_t start = (frame * slots + place) * SLOT_NS; start > now)
        {
            return NanoSeconds(start - now);
        }
    }
}

uint32_t
SlotPlan::GetPatience(double cost) const
{
    // A cost is only an estimate, so short slotframes get 8 s at least.
    return std::max(static_cast<uint32_t>(std::min(12 + 8 * cost, 250.0)), 800 / slots);
}

Endpoint&
SlotPlan::GetEndpoint(uint32_t node) const
{
    return node == Routing::SERVER ? server : deployment.records[node].application->GetEndpoint();
}

SlottedNode::SlottedNode(std::shared_ptr<const SlotPlan> plan, uint32_t self)
    : m_plan(std::move(plan)),
      m_self(self),
      m_endpoint(m_plan->GetEndpoint(self)),
      m_application(IsServer() ? nullptr : m_plan->deployment.records[self].application)
{
    m_endpoint.Open(MakeCallback(&SlottedNode::Receive, this),
                    Endpoint::Filter([this](const BroadcastChannel::Frame& frame) {
                        return Wants(HopHeader::Peek(*frame.packet));
                    }));
}

SlottedNode::~SlottedNode()
{
    for (Child& child : m_children | std::views::values)
    {
        child.watch.Cancel();
    }
    m_watch.Cancel();
    m_speak.Cancel();
    m_doze.Cancel();
}

bool
SlottedNode::IsServer() const
{
    return m_self == Routing::SERVER;
}

bool
SlottedNode::IsAlive() const
{
    return IsServer() || m_application->GetRecord().IsAlive();
}

void
SlottedNode::SetDone(std::function<void(const Replies&, uint32_t)> done)
{
    m_done = std::move(done);
}

TreeNode*
SlottedNode::GetTreeNode() const
{
    auto* tree = dynamic_cast<TreeRouting*>(&m_plan->routing);
    return tree ? &tree->GetNode(m_self) : nullptr;
}

double
SlottedNode::GetLinkCost(uint32_t neighbour) const
{
    // Other routings do not measure their links, so allow for poor ones.
    return GetTreeNode() ? GetTreeNode()->GetLinkCost(neighbour) : 4;
}

uint32_t
SlottedNode::GetPatienceWith(uint32_t child) const
{
    // The whole round waits, and any one frame would do, so this is at most about 20 s.
    return std::min(m_plan->GetPatience(GetLinkCost(child)), std::max(30U, 2000 / m_plan->slots));
}

void
SlottedNode::WakeUp(uint64_t step, uint32_t parent, const std::vector<uint32_t>& children)
{
    m_parent = parent;
    m_heard = false;
    const auto reports = IsServer() ? std::vector<Reply>() : m_application->WakeUp(step);
    if (!reports || (!IsServer() && parent == Routing::NO_ROUTE))
    {
        return;
    }
    m_reports = *reports;
    m_state = State::WAITING;
    for (const uint32_t child : children)
    {
        m_children.try_emplace(child);
    }
    if (!IsServer())
    {
        m_parentSlotsLeft =
            GetTreeNode() ? m_plan->GetPatience(GetTreeNode()->GetCost()) : IDLE_PATIENCE;
        WatchParent();
    }
}

void
SlottedNode::EndStep()
{
    if (m_state == State::SENDING)
    {
        StopSending(false);
    }
    if (!m_heard && !IsServer() && GetTreeNode())
    {
        GetTreeNode()->NoteLost();
    }
    m_state = State::ASLEEP;
    for (Child& child : m_children | std::views::values)
    {
        child.watch.Cancel();
    }
    m_children.clear();
    m_watch.Cancel();
    m_speak.Cancel();
    StayAwakeUntil(m_windowEnd = Simulator::Now());
}

void
SlottedNode::WatchParent()
{
    m_watch = Simulator::Schedule(m_plan->GetWait(m_parent), [this] {
        if (m_state == State::WAITING && m_parentSlotsLeft-- == 0)
        {
            m_state = State::ASLEEP;
        }
        if (!IsAlive() || m_state == State::ASLEEP || m_state == State::DISMISSING)
        {
            return;
        }
        if (m_state == State::WAITING || (m_state == State::SENDING && !m_down.IsLast()))
        {
            OpenWindow();
        }
        WatchParent();
    });
}

void
SlottedNode::WatchChild(uint32_t id)
{
    m_children[id].watch = Simulator::Schedule(m_plan->GetWait(id), [this, id] {
        Child& child = m_children[id];
        if (IsAlive() && child.slotsLeft > 0)
        {
            --child.slotsLeft;
            OpenWindow();
            WatchChild(id);
        }
        else if (IsAlive() && child.owes)
        {
            DropChild(id);
        }
    });
}

void
SlottedNode::DropChild(uint32_t id)
{
    m_children[id].watch.Cancel();
    m_children.erase(id);
    if (TreeNode* node = GetTreeNode())
    {
        node->DropChild(id);
    }
    Conclude();
}

void
SlottedNode::Begin(const HopHeader& down, Ptr<const Packet> request)
{
    if (TreeNode* node = GetTreeNode())
    {
        node->NoteFlood(IsServer() ? std::nullopt : std::optional(down.measure / 16.0F));
    }
    if (m_state == State::SENDING)
    {
        StopSending(false);
    }
    m_heard = true;
    m_down = down;
    m_down.sender = m_self;
    m_down.other = m_parent;
    m_down.measure = GetTreeNode()
                         ? static_cast<uint16_t>(std::min(16 * GetTreeNode()->GetCost(), 65535.0F))
                         : 0;
    m_request = request;
    m_attempts = 0;
    m_outbox.Clear();
    m_covered = !IsServer();
    const HopType type = down.GetType();
    if (!IsServer() && type != HopType::SLEEP)
    {
        Sensor& sensor = m_application->GetSensor();
        if (type == HopType::REQUEST)
        {
            RequestHeader header;
            request->PeekHeader(header);
            ++m_application->GetRecord().requests;
            m_outbox.list = sensor.Hear(header.GetRequest());
        }
        else
        {
            m_outbox.list = type == HopType::SLOT ? sensor.PassSlot(down.number)
                            : down.number == 0    ? std::exchange(m_reports, {})
                                                  : sensor.Report(down.number);
        }
        m_application->GetRecord().lost += m_outbox.list.size();
        if (!m_outbox.list.empty())
        {
            sensor.NoteDelivered();
        }
    }
    m_state = type == HopType::SLEEP ? State::DISMISSING : State::GATHERING;
    for (auto& [id, child] : m_children)
    {
        child.watch.Cancel();
        child = {};
        if (m_state == State::GATHERING)
        {
            child.owes = true;
            child.slotsLeft = GetPatienceWith(id);
            WatchChild(id);
        }
    }
    AwaitOwnSlot();
    Conclude();
}

void
SlottedNode::AwaitOwnSlot()
{
    m_speak.Cancel();
    m_speak = Simulator::Schedule(m_plan->GetWait(m_self), &SlottedNode::Speak, this);
}

void
SlottedNode::Speak()
{
    if (!IsAlive() || m_state == State::ASLEEP || m_state == State::WAITING)
    {
        return;
    }
    AwaitOwnSlot();
    if (m_state == State::SENDING)
    {
        m_attempts < m_plan->GetPatience(GetLinkCost(m_parent)) ? SendUp() : StopSending(false);
        return;
    }
    const auto children = m_children | std::views::values;
    // A relay's repeats also tell its parent that it is still at work.
    if (m_state == State::DISMISSING || !IsServer() ||
        std::ranges::any_of(children,
                            [](const Child& child) { return child.owes && !child.working; }))
    {
        m_endpoint.Broadcast(m_down.Wrap(m_request));
        ++m_attempts;
    }
    Conclude();
}

void
SlottedNode::Conclude()
{
    if (m_state == State::DISMISSING)
    {
        if (std::ranges::any_of(m_children | std::views::keys, [this](uint32_t id) {
                return m_attempts < GetCopies(GetLinkCost(id));
            }))
        {
            return;
        }
        m_state = State::ASLEEP;
    }
    else if (m_state != State::GATHERING ||
             std::ranges::any_of(m_children | std::views::values, &Child::owes))
    {
        return;
    }
    else if (!IsServer())
    {
        m_frames = PackReplies(*m_application,
                               m_plan->deployment,
                               m_outbox,
                               {!m_children.empty(), m_plan->routing.Merges(), sizeof(HopHeader)});
        m_frames.resize(std::max<size_t>(m_frames.size(), 1)); // It says so if it has nothing.
        m_frame = m_attempts = 0;
        m_state = State::SENDING;
    }
    else
    {
        m_state = State::WAITING;
    }
    if (IsServer())
    {
        m_done(m_outbox, m_covered);
    }
}

void
SlottedNode::SendUp()
{
    HopHeader up(HopType::UP, m_frame + 1U == m_frames.size());
    up.round = m_down.round;
    up.sender = m_self;
    up.other = m_parent;
    up.number = m_frame;
    up.measure = m_covered;
    ++m_attempts;
    StayAwakeUntil(
        std::max(m_awakeUntil, Simulator::Now() + NanoSeconds(SlotPlan::SLOT_NS + WINDOW_NS)));
    m_endpoint.SendOnce(up.Wrap(m_frames[m_frame]),
                        m_plan->GetEndpoint(m_parent),
                        m_frames[m_frame] ? FrameUse::DATA : FrameUse::CONTROL);
}

void
SlottedNode::StopSending(bool acknowledged)
{
    if (TreeNode* node = GetTreeNode(); node && !acknowledged)
    {
        node->NoteUnconfirmed();
    }
    m_state = m_down.IsLast() ? State::ASLEEP : State::WAITING;
    m_parentSlotsLeft = IDLE_PATIENCE;
}

bool
SlottedNode::Wants(const HopHeader& header) const
{
    const uint32_t sender = Widen(header.sender);
    const bool forMe = Widen(header.other) == m_self;
    if (header.GetType() == HopType::ACK)
    {
        return m_state == State::SENDING && forMe && sender == m_parent;
    }
    if (sender == m_parent)
    {
        return header.GetType() != HopType::UP &&
               (m_state == State::WAITING || (m_state == State::SENDING && !m_down.IsLast()));
    }
    const auto child = m_children.find(sender);
    return child != m_children.end() && (IsServer() || !child->second.watch.IsExpired());
}

void
SlottedNode::Receive(Ptr<const Packet> packet, const Address&)
{
    const HopHeader header = HopHeader::Peek(*packet);
    if (GetPacketKind(*packet) != PacketKind::HOP || !IsAlive() || !Wants(header))
    {
        return;
    }
    const auto payload = packet->CreateFragment(sizeof header, packet->GetSize() - sizeof header);
    if (Widen(header.sender) != m_parent)
    {
        ReceiveFromChild(header, *payload);
    }
    else if (header.GetType() != HopType::ACK)
    {
        if (!m_heard || header.round != m_down.round)
        {
            Begin(header, payload);
        }
    }
    else if (header.round == m_down.round && header.number == m_frame)
    {
        if (TreeNode* node = GetTreeNode())
        {
            node->NoteDelivered(m_attempts);
        }
        m_attempts = 0;
        StayAwakeUntil(m_windowEnd);
        // The parent stays awake for the next frame.
        ++m_frame < m_frames.size() ? SendUp() : StopSending(true);
    }
}

void
SlottedNode::ReceiveFromChild(const HopHeader& header, const Packet& payload)
{
    const uint32_t id = header.sender;
    Child& child = m_children[id];
    if (Widen(header.other) != m_self)
    {
        // It has chosen another parent.
        DropChild(id);
        return;
    }
    child.working |= header.round == m_down.round;
    child.slotsLeft = child.owes ? GetPatienceWith(id) : GetCopies(GetLinkCost(id));
    if (header.GetType() != HopType::UP || header.round != m_down.round)
    {
        return;
    }
    HopHeader ack(HopType::ACK, false);
    ack.round = header.round;
    ack.sender = m_self;
    ack.other = id;
    ack.number = header.number;
    m_endpoint.SendOnce(ack.Wrap(nullptr), m_plan->GetEndpoint(id), FrameUse::CONTROL);
    if (!header.IsLast())
    {
        StayAwakeUntil(Simulator::Now() + NanoSeconds(SlotPlan::SLOT_NS));
    }
    // A repeat is acknowledged again, and never counted again.
    if (!child.owes || header.number != child.frames)
    {
        return;
    }
    ++child.frames;
    ReceiveReplies(payload, child.bundle, child.replies);
    if (header.IsLast())
    {
        const int64_t nowNs = Simulator::Now().GetNanoSeconds();
        m_plan->deployment.routes[id].takenNs = nowNs;
        for (size_t i = 0; IsServer() && i < child.replies.list.size(); ++i)
        {
            m_plan->deployment.NoteArrival(child.replies.list[i].key.sensor, nowNs);
        }
        m_outbox.Append(std::exchange(child.replies, {}));
        m_covered += header.measure;
        child.owes = false;
        child.slotsLeft = GetCopies(GetLinkCost(id));
        Conclude();
    }
}

void
SlottedNode::OpenWindow()
{
    if (auto* ideal = m_endpoint.GetIdealDevice())
    {
        ideal->PayCheck();
    }
    m_windowEnd = Simulator::Now() + NanoSeconds(WINDOW_NS);
    StayAwakeUntil(std::max(m_awakeUntil, m_windowEnd));
}

void
SlottedNode::StayAwakeUntil(Time time)
{
    if (IsServer() || m_endpoint.GetIdealDevice())
    {
        return;
    }
    m_awakeUntil = time;
    m_doze.Cancel();
    m_endpoint.SetAwake(time > Simulator::Now());
    if (time > Simulator::Now())
    {
        m_doze =
            Simulator::Schedule(time - Simulator::Now(), [this] { m_endpoint.SetAwake(false); });
    }
}

} // namespace ns3::wsn
