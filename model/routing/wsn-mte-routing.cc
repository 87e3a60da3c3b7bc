// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/wsn-planned-routing.h"
#include "ns3/wsn-registry.h"

#include <algorithm>

namespace ns3::wsn
{

namespace
{

/// Minimum transmission energy: along the path with the least sum of squared hops, without merging.
class MteRouting : public PlannedRouting
{
    void Plan(std::vector<Place> living, const Vector& server) override
    {
        // Dijkstra's algorithm on the complete graph.
        std::vector<double> costs(m_parents.size(), INFINITY);
        Place settled{SERVER, server};
        double settledCost = 0;
        for (; !living.empty(); living.pop_back())
        {
            for (const auto& [node, position] : living)
            {
                if (const double cost =
                        settledCost + CalculateDistanceSquared(position, settled.position);
                    cost < costs[node])
                {
                    costs[node] = cost;
                    m_parents[node] = settled.node;
                }
            }
            std::swap(
                *std::ranges::min_element(living,
                                          {},
                                          [&](const Place& place) { return costs[place.node]; }),
                living.back());
            settled = living.back();
            settledCost = costs[settled.node];
        }
    }

    bool Merges() const override
    {
        return false;
    }

    std::string GetName() const override
    {
        return "mte";
    }
};

const Registration g_mte{RegisterRouting<MteRouting>, "mte"};

} // namespace

} // namespace ns3::wsn
