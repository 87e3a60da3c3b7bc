// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-tree-routing.h"

#include "ns3/wsn-registry.h"

#include <algorithm>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(TreeRouting);

namespace
{

const Registration g_tree{RegisterRouting<TreeRouting>, "tree"};

/// On lossy links: the rounds of beacons at the start of each step, and in the set-up after the
/// tree last grew.
constexpr uint32_t REPAIR_ROUNDS = 12;
constexpr uint32_t SET_UP_ROUNDS = 80;

} // namespace

TypeId
TreeRouting::GetTypeId()
{
    static TypeId tid = TypeId("ns3::wsn::TreeRouting")
                            .SetParent<Routing>()
                            .SetGroupName("Wsn")
                            .AddConstructor<TreeRouting>();
    return tid;
}

TreeNode&
TreeRouting::GetNode(uint32_t node)
{
    return m_nodes[std::min<size_t>(node, m_nodes.size() - 1)];
}

uint32_t
TreeRouting::GetParent(uint32_t node) const
{
    return m_nodes.at(node).GetParent();
}

void
TreeRouting::StartStep(uint64_t step)
{
    m_phase = {step, 0, GetNetwork().IsLossy()};
    m_idle = false;
    if (step == 0)
    {
        m_nodes.clear();
        for (uint32_t node = 0; node <= GetNetwork().GetSize(); ++node)
        {
            m_nodes.emplace_back(node < GetNetwork().GetSize() ? node : SERVER, m_phase);
        }
    }
    std::ranges::for_each(m_nodes, &TreeNode::StartStep);
}

std::optional<Time>
TreeRouting::Talk(uint32_t round)
{
    RoutingNetwork& network = GetNetwork();
    m_phase.round = round;
    const bool settingUp = m_phase.step == 0;
    if (settingUp && m_phase.lossy)
    {
        const size_t joined = std::ranges::count_if(m_nodes, [](const TreeNode& node) {
            return node.GetParent() != NO_ROUTE;
        });
        m_grownIn = round <= TreeNode::PROBES || joined > m_joined ? round : m_grownIn;
        m_joined = round == 0 ? 0 : std::max(m_joined, joined);
    }
    const uint32_t rounds =
        !m_phase.lossy ? UINT32_MAX : (settingUp ? m_grownIn + SET_UP_ROUNDS : REPAIR_ROUNDS);
    bool spoken = false;
    for (uint32_t i = 0; i < m_nodes.size() && !m_idle && round < rounds; ++i)
    {
        const uint32_t node = i < network.GetSize() ? i : SERVER;
        if (const auto beacon = network.IsAlive(node) ? m_nodes[i].Talk() : std::nullopt)
        {
            network.Broadcast(node, beacon->ToBytes());
            spoken = true;
        }
    }

    // The first round is short, because everyone listens to it in every step.
    const Time length =
        MilliSeconds(settingUp ? std::clamp<uint32_t>(4 * network.GetSize(), 100, 400)
                               : (round == 0 ? 40 : 100));
    const bool awake = std::ranges::any_of(m_nodes.begin(), m_nodes.end() - 1, &TreeNode::Listens);
    if (spoken || round == 0 || (m_phase.lossy && awake && !m_idle && round < rounds))
    {
        return length;
    }
    // The server cannot know that all is quiet, so it lets the other rounds pass.
    if (m_phase.lossy && !settingUp && round < rounds && !std::exchange(m_idle, true))
    {
        return length * (rounds - round);
    }
    for (uint32_t node = 0; node < network.GetSize(); ++node)
    {
        if (network.IsAlive(node))
        {
            m_nodes[node].Conclude();
        }
    }
    return std::nullopt;
}

bool
TreeRouting::Listens(uint32_t node, uint32_t) const
{
    return m_nodes[std::min<size_t>(node, m_nodes.size() - 1)].Listens();
}

void
TreeRouting::Hear(uint32_t node, uint32_t from, std::span<const uint8_t> bytes)
{
    GetNode(node).Hear(from, Beacon::FromBytes(bytes));
}

std::string
TreeRouting::GetName() const
{
    return "tree";
}

} // namespace ns3::wsn
