// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-tuned-path.h"

#include "ns3/node.h"

#include <algorithm>
#include <ranges>

namespace ns3::wsn
{

TunedPath::TunedPath(Ptr<BroadcastChannel> channel,
                     uint32_t nodes,
                     Members members,
                     Accelerator& accelerator)
    : m_channel(channel),
      m_nodes(nodes),
      m_members(std::move(members)),
      m_notify(MakeCallback(&Accelerator::NotifyChange, &accelerator))
{
    m_channel->TraceConnectWithoutContext("Change", m_notify);
}

TunedPath::~TunedPath()
{
    m_channel->TraceDisconnectWithoutContext("Change", m_notify);
}

bool
TunedPath::IsOpen()
{
    if (m_open && !std::exchange(m_examined, true))
    {
        m_open = !m_channel->IsLimited() && m_channel->GetFramesQueued() == 0 &&
                 GetTiming() == m_timing &&
                 std::ranges::all_of(std::views::iota(0U, m_nodes),
                                     [this](uint32_t node) { return IsUnseen(m_members(node)); });
    }
    return m_open;
}

void
TunedPath::Reconsider()
{
    m_examined = false;
}

TunedPath::Timing
TunedPath::GetTiming() const
{
    return {m_channel->GetDataRate(),
            m_channel->GetOverheadBytes(),
            m_channel->GetFrameGap(),
            m_channel->GetCheckDuration()};
}

bool
TunedPath::IsUnseen(const Member& member) const
{
    const auto device = DynamicCast<BroadcastNetDevice>(member.device);
    return member.plain && device && !device->IsObserved() &&
           device->GetMtu() >= BroadcastNetDevice::DEFAULT_MTU &&
           device->GetNode()->GetNApplications() == 1 && device->GetRadio() == member.radio &&
           (!member.radio || member.radio->CanDefer());
}

} // namespace ns3::wsn
