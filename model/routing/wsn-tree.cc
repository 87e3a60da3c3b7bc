// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-tree.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-tree-routing.h"

#include <algorithm>

namespace ns3::wsn
{

Tree::Tree(const Routing& routing, uint32_t nodes)
    : parents(nodes),
      depths(nodes),
      relays(nodes)
{
    for (uint32_t node = 0; node < nodes; ++node)
    {
        parents[node] = routing.GetParent(node);
        if (parents[node] >= nodes && parents[node] < Routing::NO_ROUTE)
        {
            throw Error("the routing gives node {} the parent {}, and there are {} nodes",
                        node,
                        parents[node],
                        nodes);
        }
    }

    constexpr uint32_t cutOff = Routing::NO_ROUTE;
    std::vector<uint32_t> path;
    for (uint32_t node = 0; node < nodes; ++node)
    {
        uint32_t above = node;
        for (; above < nodes && depths[above] == 0; above = parents[above])
        {
            path.push_back(above);
            if (path.size() > nodes && !dynamic_cast<const TreeRouting*>(&routing))
            {
                throw Error("the routing has a loop through node {}", above);
            }
            depths[above] = path.size() > nodes ? cutOff : 0;
        }
        uint32_t depth = above < nodes ? depths[above] : (above == Routing::SERVER ? 0 : cutOff);
        for (; !path.empty(); path.pop_back())
        {
            depths[path.back()] = depth += depth != cutOff;
        }

        if (depths[node] == cutOff)
        {
            parents[node] = Routing::NO_ROUTE;
            continue;
        }
        levels.resize(std::max<size_t>(levels.size(), depths[node]));
        levels[depths[node] - 1].push_back(node);
        if (parents[node] < nodes)
        {
            relays[parents[node]] = true;
        }
    }
}

} // namespace ns3::wsn
