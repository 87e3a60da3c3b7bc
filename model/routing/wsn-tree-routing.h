// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_TREE_ROUTING_H
#define WSN_TREE_ROUTING_H

#include "ns3/wsn-tree-node.h"

namespace ns3::wsn
{

/// A collection tree that the nodes build and repair themselves, as CTP and RPL do: one TreeNode
/// each.
class TreeRouting : public Routing
{
  public:
    static TypeId GetTypeId();

    uint32_t GetParent(uint32_t node) const override;
    void StartStep(uint64_t step) override;
    std::optional<Time> Talk(uint32_t round) override;
    bool Listens(uint32_t node, uint32_t from) const override;
    void Hear(uint32_t node, uint32_t from, std::span<const uint8_t> bytes) override;
    std::string GetName() const override;

    /// For the node's MAC, which tells it how its frames fare.
    TreeNode& GetNode(uint32_t node);

  private:
    TreeNode::Phase m_phase;
    std::vector<TreeNode> m_nodes; //!< The server is the last.
    size_t m_joined{0};            //!< In the set-up.
    uint32_t m_grownIn{0};         //!< The round in which that last grew.
    bool m_idle{false};            //!< No more beacons will come in this step.
};

} // namespace ns3::wsn

#endif // WSN_TREE_ROUTING_H
