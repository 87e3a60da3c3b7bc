// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/wsn-planned-routing.h"
#include "ns3/wsn-registry.h"

#include <algorithm>

namespace ns3::wsn
{

namespace
{

/// PEGASIS (Lindsey and Raghavendra, 2002): one chain, whose nodes take turns in sending to the
/// server.
class PegasisRouting : public PlannedRouting
{
    /// Greedily, from the node that is furthest from the server.
    void Plan(std::vector<Place> living, const Vector& server) override
    {
        m_chain.clear();
        for (Vector end = server; !living.empty(); living.pop_back())
        {
            const double sign = m_chain.empty() ? -1 : 1;
            std::swap(*std::ranges::min_element(
                          living,
                          {},
                          [&](const Place& place) {
                              return sign * CalculateDistanceSquared(place.position, end);
                          }),
                      living.back());
            m_chain.push_back(living.back().node);
            end = living.back().position;
        }
    }

    void StartStep(uint64_t step) override
    {
        PlannedRouting::StartStep(step);
        for (size_t i = 0; i < m_chain.size(); ++i)
        {
            const size_t leader = step % m_chain.size();
            m_parents[m_chain[i]] = i == leader ? SERVER : m_chain[i < leader ? i + 1 : i - 1];
        }
    }

    uint64_t GetCycleSteps() const override
    {
        return m_chain.size();
    }

    std::string GetName() const override
    {
        return "pegasis";
    }

    std::vector<uint32_t> m_chain;
};

const Registration g_pegasis{RegisterRouting<PegasisRouting>, "pegasis"};

} // namespace

} // namespace ns3::wsn
