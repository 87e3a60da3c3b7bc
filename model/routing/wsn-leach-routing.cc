// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/double.h"
#include "ns3/wsn-accessors.h"
#include "ns3/wsn-registry.h"
#include "ns3/wsn-routing.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(LeachRouting);

namespace
{

/// The first step's heads stay heads until they die.
class StaticClusters : public LeachRouting
{
    void StartStep(uint64_t step) override
    {
        // A draw without a head would be a star for ever.
        int draws = 0;
        do
        {
            LeachRouting::StartStep(step);
        } while (step == 0 && !std::ranges::contains(m_heads, true) && ++draws < 1000);
    }

    uint64_t GetCycleSteps() const override
    {
        return 0;
    }

    bool IsHead(uint32_t node, uint64_t step) override
    {
        m_heads.resize(GetNetwork().GetSize());
        if (step == 0)
        {
            m_heads[node] = LeachRouting::IsHead(node, step);
        }
        return m_heads[node];
    }

    std::string GetName() const override
    {
        return "static-clusters";
    }

    std::vector<bool> m_heads;
};

const Registration g_leach{RegisterRouting<LeachRouting>, "leach"};
const Registration g_staticClusters{RegisterRouting<StaticClusters>, "static-clusters"};

/// The rounds in which the clusters form.
enum Formation : uint32_t
{
    ADVERTISE,
    JOIN,
    SCHEDULE,
};

} // namespace

TypeId
LeachRouting::GetTypeId()
{
    static TypeId tid = TypeId("ns3::wsn::LeachRouting")
                            .SetParent<Routing>()
                            .SetGroupName("Wsn")
                            .AddConstructor<LeachRouting>()
                            .AddAttribute("HeadProbability",
                                          "The share of the nodes that are heads in a step.",
                                          DoubleValue(0.05),
                                          UntilStart<LeachRouting>(
                                              MakeDoubleAccessor(&LeachRouting::m_probability)),
                                          MakeDoubleChecker<double>(0, 1));
    return tid;
}

double
LeachRouting::GetHeadProbability(uint32_t) const
{
    return m_probability;
}

bool
LeachRouting::IsHead(uint32_t node, uint64_t step)
{
    const double probability = GetHeadProbability(node);
    if (!(probability > 1e-9) || step < m_eligibleFrom[node])
    {
        return false;
    }
    // The paper's P / (1 - P (r mod 1/P)), which is 1 in a cycle's last step.
    const auto cycle = static_cast<uint64_t>(std::max(1.0, std::round(1 / probability)));
    const uint64_t left = cycle - step % cycle;
    const bool head = m_stream->GetValue() * left < 1;
    m_eligibleFrom[node] = head ? step + left : 0;
    return head;
}

void
LeachRouting::StartStep(uint64_t step)
{
    const RoutingNetwork& network = GetNetwork();
    if (step == 0)
    {
        m_eligibleFrom.assign(network.GetSize(), 0);
        m_parents.assign(network.GetSize(), NO_ROUTE);
    }
    m_heads.clear();
    std::vector<Vector> places;
    for (uint32_t node = 0; node < m_parents.size(); ++node)
    {
        if (network.IsAlive(node) && IsHead(node, step))
        {
            m_heads.push_back(node);
            places.push_back(network.GetPosition(node));
        }
    }

    m_changed = false;
    for (uint32_t node = 0; node < m_parents.size(); ++node)
    {
        uint32_t parent = network.IsAlive(node) ? SERVER : NO_ROUTE;
        if (parent == SERVER && !m_heads.empty() && !std::ranges::binary_search(m_heads, node))
        {
            const Vector place = network.GetPosition(node);
            const auto nearest = std::ranges::min_element(places, {}, [&](const Vector& head) {
                return CalculateDistanceSquared(place, head);
            });
            parent = m_heads[nearest - places.begin()];
        }
        m_changed |= std::exchange(m_parents[node], parent) != parent && parent != NO_ROUTE;
    }
}

std::optional<Time>
LeachRouting::Talk(uint32_t round)
{
    m_round = round;
    if (!m_changed || m_heads.empty() || round > SCHEDULE)
    {
        return std::nullopt;
    }

    // Only their cost matters: as in the paper, no node misses a frame of the set-up.
    RoutingNetwork& network = GetNetwork();
    const std::vector<uint8_t> id(2);
    std::map<uint32_t, std::pair<size_t, double>> clusters; // Their members, and the furthest.
    for (uint32_t node = 0; node < m_parents.size(); ++node)
    {
        if (const uint32_t head = m_parents[node]; head < NO_ROUTE && round == JOIN)
        {
            network.Send(node, head, id);
        }
        else if (head < NO_ROUTE && round == SCHEDULE)
        {
            auto& [members, reachM] = clusters[head];
            ++members;
            reachM =
                std::max(reachM,
                         CalculateDistance(network.GetPosition(node), network.GetPosition(head)));
        }
    }
    for (const auto& [head, cluster] : clusters)
    {
        for (size_t told = 0; told < cluster.first; told += 50)
        {
            network.Broadcast(
                head,
                std::vector<uint8_t>(id.size() * std::min<size_t>(cluster.first - told, 50)),
                cluster.second);
        }
    }
    if (round == ADVERTISE)
    {
        const std::vector<Vector> places(
            std::from_range,
            std::views::iota(0U, network.GetSize()) |
                std::views::transform([&](uint32_t node) { return network.GetPosition(node); }));
        for (const uint32_t head : m_heads)
        {
            const auto distance = [&](const Vector& place) {
                return CalculateDistance(place, places[head]);
            };
            network.Broadcast(head, id, std::ranges::max(places | std::views::transform(distance)));
        }
    }
    return MilliSeconds(20 + 4 * (round == JOIN ? m_parents.size() : m_heads.size()));
}

bool
LeachRouting::Listens(uint32_t node, uint32_t from) const
{
    return node != SERVER && std::ranges::binary_search(m_heads, node) == (m_round == JOIN) &&
           (m_round != SCHEDULE || from == ANYONE || from == m_parents[node]);
}

uint32_t
LeachRouting::GetParent(uint32_t node) const
{
    return m_parents.at(node);
}

bool
LeachRouting::Floods() const
{
    return false;
}

uint64_t
LeachRouting::GetCycleSteps() const
{
    return m_probability > 1e-9 ? std::llround(1 / m_probability) : 0;
}

uint32_t
LeachRouting::GetMaxSize() const
{
    return 10000; // Every node hears every head.
}

std::string
LeachRouting::GetName() const
{
    return "leach";
}

int64_t
LeachRouting::AssignStreams(int64_t stream)
{
    m_stream->SetStream(stream);
    return 1;
}

} // namespace ns3::wsn
