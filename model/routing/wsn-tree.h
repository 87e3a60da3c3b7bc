// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_TREE_H
#define WSN_TREE_H

#include "ns3/wsn-routing.h"

#include <vector>

namespace ns3::wsn
{

/// The parents that a Routing has chosen for one step, by level.
struct Tree
{
    /// Throws Error for a parent that is no node, and for a loop unless the nodes will repair it.
    Tree(const Routing& routing, uint32_t nodes);

    std::vector<uint32_t> parents; //!< By node; NO_ROUTE also below a node that has none.
    std::vector<uint32_t> depths;  //!< In hops; NO_ROUTE likewise.
    std::vector<bool> relays;      //!< Who has children.
    std::vector<std::vector<uint32_t>> levels; //!< The server's children come first.
};

} // namespace ns3::wsn

#endif // WSN_TREE_H
