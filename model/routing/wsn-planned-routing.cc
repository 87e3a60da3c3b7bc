// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-planned-routing.h"

#include <algorithm>

namespace ns3::wsn
{

uint32_t
PlannedRouting::GetParent(uint32_t node) const
{
    return m_parents.at(node);
}

void
PlannedRouting::StartStep(uint64_t step)
{
    const RoutingNetwork& network = GetNetwork();
    std::vector<Place> living;
    for (uint32_t node = 0; node < network.GetSize(); ++node)
    {
        if (network.IsAlive(node))
        {
            living.push_back({node, network.GetPosition(node)});
        }
    }
    const auto same = [](const Place& a, const Place& b) {
        return a.node == b.node && a.position == b.position;
    };
    if (step == 0 || !std::ranges::equal(living, m_living, same))
    {
        m_living = std::move(living);
        m_parents.assign(network.GetSize(), NO_ROUTE);
        Plan(m_living, network.GetPosition(SERVER));
    }
}

uint32_t
PlannedRouting::GetMaxSize() const
{
    return 5000; // A plan compares all pairs.
}

bool
PlannedRouting::Floods() const
{
    return false;
}

} // namespace ns3::wsn
