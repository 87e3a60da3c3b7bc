// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-air-schedule.h"

#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::wsn
{

AirSchedule::Place&
AirSchedule::At(uint32_t node)
{
    if (node >= m_places.size())
    {
        m_places.resize(node + 1);
    }
    return m_places[node];
}

Time
AirSchedule::Reserve(uint32_t from,
                     std::span<const Link> heard,
                     std::span<const Link> meant,
                     Time duration)
{
    int64_t start = std::max(Simulator::Now().GetTimeStep(), At(from).busyUntil);
    for (const Link& link : heard)
    {
        start = std::max(start, At(link.to).quietUntil);
    }
    for (const Link& link : meant)
    {
        start = std::max({start, At(link.to).busyUntil, At(link.to).noisyUntil});
    }

    const int64_t end = start + duration.GetTimeStep();
    At(from).busyUntil = end;
    for (const Link& link : heard)
    {
        At(link.to).noisyUntil = std::max(At(link.to).noisyUntil, end);
    }
    for (const Link& link : meant)
    {
        At(link.to).busyUntil = At(link.to).quietUntil = end;
    }
    m_end = std::max(m_end, end);
    return TimeStep(start);
}

Time
AirSchedule::Reserve(std::span<const uint32_t> listeners, Time duration)
{
    int64_t start = Simulator::Now().GetTimeStep();
    for (const uint32_t node : listeners)
    {
        start = std::max(start, At(node).busyUntil);
    }
    // One step more, so that the next frame begins after the check has ended.
    const int64_t end = start + duration.GetTimeStep() + 1;
    for (const uint32_t node : listeners)
    {
        At(node).busyUntil = end;
    }
    m_end = std::max(m_end, end);
    return TimeStep(start);
}

Time
AirSchedule::GetEnd() const
{
    return std::max(Simulator::Now(), TimeStep(m_end));
}

} // namespace ns3::wsn
