// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-tree-node.h"

#include "ns3/wsn-random.h"
#include "ns3/wsn-wire.h"

#include <algorithm>
#include <utility>

namespace ns3::wsn
{

namespace
{

/// In steps. It doubles after each beacon, and starts again with a new parent.
constexpr uint64_t LEAST_BEACON_INTERVAL = 128;
constexpr uint64_t GREATEST_BEACON_INTERVAL = 8192;

constexpr float UNMEASURED_COST = 6;
constexpr float GREATEST_LINK_COST = 100;

/// What fits in one 802.15.4 frame.
constexpr size_t MOST_CONFIRMED = 5;
constexpr size_t MOST_HEARD = 14;

template <typename Wire>
void
CodeBeacon(Wire& wire, auto& beacon)
{
    uint8_t flags = beacon.offers | beacon.asks << 1 | beacon.lost << 2 | beacon.joins << 3 |
                    beacon.news << 4 | (!beacon.confirmed.empty() || !beacon.heard.empty()) << 5;
    wire(flags, beacon.parent, beacon.version, beacon.cost, beacon.crowd);
    if constexpr (Wire::READS)
    {
        beacon.offers = flags & 1;
        beacon.asks = flags & 1 << 1;
        beacon.lost = flags & 1 << 2;
        beacon.joins = flags & 1 << 3;
        beacon.news = flags & 1 << 4;
    }
    if (flags & 1 << 5)
    {
        CodeList<uint8_t>(wire, beacon.confirmed, [&](auto& child) { wire(child); });
        CodeList<uint8_t>(wire, beacon.heard, [&](auto& heard) { wire(heard.node, heard.probes); });
    }
}

} // namespace

std::vector<uint8_t>
Beacon::ToBytes() const
{
    return Encode([this](auto& wire) { CodeBeacon(wire, *this); });
}

Beacon
Beacon::FromBytes(std::span<const uint8_t> bytes)
{
    Beacon beacon;
    Decode(bytes, [&](auto& wire) { CodeBeacon(wire, beacon); });
    return beacon;
}

TreeNode::TreeNode(uint32_t self, const Phase& phase)
    : m_self(self),
      m_phase(phase)
{
    if (IsServer())
    {
        m_version = 1;
        m_cost = 0;
        m_doubts = false;
    }
}

bool
TreeNode::IsServer() const
{
    return m_self == Routing::SERVER;
}

bool
TreeNode::IsProbing() const
{
    return m_phase.lossy && m_phase.step == 0 && m_phase.round < PROBES;
}

void
TreeNode::StartStep()
{
    m_offer.reset();
    m_confirmed.clear();
    m_beaconsLeft = m_asked = m_awakeUntil = 0;
    m_news = m_newsTold = false;
    if (IsServer() && m_phase.step == 0)
    {
        Announce();
    }
    else if (!m_doubts && m_phase.step >= m_beaconStep)
    {
        m_beaconsLeft = 1;
        m_beaconInterval =
            std::clamp(2 * m_beaconInterval, LEAST_BEACON_INTERVAL, GREATEST_BEACON_INTERVAL);
        m_beaconStep = m_phase.step + m_beaconInterval;
    }
    m_shops =
        !m_doubts && !IsServer() && GetLinkCost(m_parent) >= 1.25 * m_chosenLinkCost + LEAST_GAIN;
    m_chosenLinkCost = m_shops ? GetLinkCost(m_parent) : m_chosenLinkCost;
}

void
TreeNode::Announce()
{
    m_beaconsLeft = m_phase.lossy && m_phase.step == 0 && m_joinsLeft == 0 ? 4 : 1;
    m_beaconInterval = LEAST_BEACON_INTERVAL;
    // Each node has a step of its own, or all would beacon at once.
    m_beaconStep =
        m_phase.step + m_beaconInterval + CounterDraw(m_phase.step, m_self) % m_beaconInterval;
}

void
TreeNode::Adopt(const Offer& offer)
{
    const bool wasLost = std::exchange(m_doubts, false);
    if (m_phase.lossy && !wasLost && !m_fallback)
    {
        m_fallback = {m_parent, m_version, m_cost, 0};
    }
    m_news |= wasLost && m_phase.step > 0 && !m_phase.lossy;
    m_parent = offer.parent;
    m_version = offer.version;
    m_cost = offer.cost;
    m_chosenLinkCost = GetLinkCost(m_parent);
    m_joinsLeft =
        m_phase.lossy ? static_cast<uint32_t>(std::min(10 + 3 * m_chosenLinkCost, 50.0F)) : 0;
    m_failures = m_unconfirmed = 0;
    Announce();
}

void
TreeNode::GiveUpJoining()
{
    const float doubled = 2 * GetLinkCost(m_parent) + 1;
    // Still better than a link that works in one direction only.
    m_neighbours[m_parent].cost =
        std::max(GetLinkCost(m_parent), std::min(GREATEST_LINK_COST / 2, doubled));
    m_joinsLeft = 0;
    m_doubts = !m_fallback;
    if (const auto fallback = std::exchange(m_fallback, {}))
    {
        m_parent = fallback->parent;
        m_version = fallback->version;
        m_cost = fallback->cost;
        m_chosenLinkCost = GetLinkCost(m_parent);
    }
}

bool
TreeNode::IsTired() const
{
    // The poorer its last link, the longer that takes to find again.
    return m_failures > 2 + static_cast<uint32_t>(m_chosenLinkCost);
}

bool
TreeNode::IsAsking()
{
    if (m_phase.step == 0)
    {
        return m_doubts && m_phase.lossy;
    }
    // A node that has been cut off for a while backs off: it asks less, in every other step.
    const bool tired = IsTired();
    const uint32_t most = m_shops || tired ? (m_phase.lossy ? 2 : 1) : (m_phase.lossy ? 8 : 3);
    return (m_doubts || m_shops) && !(tired && m_phase.step % 2) && m_asked++ < most;
}

std::optional<Beacon>
TreeNode::Talk()
{
    if (IsProbing())
    {
        m_awakeUntil = PROBES;
        return Beacon{};
    }
    // On lossy links the first offer that gets through is seldom the best.
    if (m_offer && (!m_phase.lossy || m_phase.round >= 3))
    {
        const float gain = m_phase.lossy && m_phase.step == 0 ? LEAST_GAIN / 5 : LEAST_GAIN;
        if (const Offer offer = *std::exchange(m_offer, {});
            m_doubts || offer.cost + gain <= m_cost)
        {
            Adopt(offer);
        }
    }
    if (m_joinsLeft > 0 && !m_doubts && --m_joinsLeft == 0)
    {
        GiveUpJoining();
    }

    Beacon beacon{.parent = m_parent,
                  .version = m_version,
                  .cost = m_cost,
                  .offers = !m_doubts,
                  .asks = IsAsking(),
                  .confirmed = {},
                  .heard = {}};
    beacon.crowd = m_offersHeard;
    beacon.lost = m_doubts && m_asked > 2;
    // Only in the first round is the parent sure to listen.
    beacon.joins = (m_joinsLeft > 0 || (m_unconfirmed > 0 && m_phase.round == 0)) && !m_doubts;
    beacon.news = m_news && !IsServer() && !std::exchange(m_newsTold, true);
    const size_t confirmed = std::min(m_confirmed.size(), MOST_CONFIRMED);
    if (!beacon.asks && !beacon.joins && !beacon.news && confirmed == 0 &&
        (m_doubts || m_beaconsLeft == 0))
    {
        return std::nullopt;
    }
    m_beaconsLeft -= m_beaconsLeft > 0;
    // For whoever takes the offer. Where neighbours are few, a poor link may be someone's only one.
    const bool sparse = m_phase.step == 0 && m_neighbours.size() < MOST_HEARD;
    m_awakeUntil = std::max(m_awakeUntil, m_phase.round + (sparse ? 50 : 6));
    beacon.confirmed.assign(m_confirmed.begin(), m_confirmed.begin() + confirmed);
    m_confirmed.erase(m_confirmed.begin(), m_confirmed.begin() + confirmed);
    if (m_phase.step == 0 && beacon.offers)
    {
        for (const auto& [node, neighbour] : m_neighbours)
        {
            beacon.heard.push_back({node, neighbour.probes});
        }
        std::ranges::stable_sort(beacon.heard, std::greater(), &Beacon::Heard::probes);
        beacon.heard.resize(std::min(beacon.heard.size(), MOST_HEARD));
    }
    return beacon;
}

void
TreeNode::Hear(uint32_t from, const Beacon& beacon)
{
    if (IsProbing())
    {
        ++m_neighbours[from].probes;
        return;
    }
    m_awakeUntil = std::max(m_awakeUntil, m_phase.round + (beacon.asks && !beacon.offers ? 10 : 3));
    m_offersHeard += beacon.offers && m_doubts && m_offersHeard < UINT8_MAX;
    if (m_phase.lossy && m_phase.step == 0 && beacon.offers)
    {
        MeasureLink(from, beacon);
    }

    // A child that is still joining another parent may yet come back.
    if (beacon.parent != m_self && !beacon.joins)
    {
        DropChild(from);
    }
    else if (beacon.parent == m_self && (beacon.offers || m_phase.lossy))
    {
        if (beacon.joins)
        {
            // The child knows the link best.
            const float cost = std::max(GetLinkCost(from), beacon.cost - m_cost);
            m_neighbours[from].cost = std::min(cost, GREATEST_LINK_COST);
        }
        if (!std::ranges::contains(m_children, from))
        {
            m_children.push_back(from);
        }
        if (beacon.joins && !std::ranges::contains(m_confirmed, from))
        {
            m_confirmed.push_back(from);
        }
        m_news |= beacon.news;
    }

    // Only a route that the asker may take is worth a frame.
    const bool later =
        m_version > beacon.version || (m_version == beacon.version && m_cost < beacon.cost);
    if (beacon.asks && !m_doubts &&
        (beacon.offers ? m_cost + 1 + LEAST_GAIN <= beacon.cost : later))
    {
        // A poor link may be the only one that a node without a route has.
        const float copies =
            beacon.offers || !m_phase.lossy ? 1 : std::min(GetLinkCost(from), 8.0F);
        m_beaconsLeft = std::max({m_beaconsLeft, 1U, static_cast<uint32_t>(copies)});
    }
    if (!IsServer())
    {
        Consider(from, beacon);
    }
}

void
TreeNode::MeasureLink(uint32_t from, const Beacon& beacon)
{
    Neighbour& neighbour = m_neighbours[from];
    if (neighbour.cost > 0)
    {
        return;
    }
    // A full list leaves out only those that are heard no better than its last.
    const auto own = std::ranges::find(beacon.heard, m_self, &Beacon::Heard::node);
    const float there = own != beacon.heard.end() ? own->probes
                        : beacon.heard.size() == MOST_HEARD
                            ? std::min(beacon.heard.back().probes, neighbour.probes) / 2
                            : 0;
    neighbour.cost =
        std::min(GREATEST_LINK_COST, PROBES * PROBES / std::max(there * neighbour.probes, 1.0F));
}

void
TreeNode::Consider(uint32_t from, const Beacon& beacon)
{
    const Offer offer{from, beacon.version, beacon.cost + GetLinkCost(from), beacon.crowd};
    if (from == m_parent)
    {
        if (std::ranges::contains(beacon.confirmed, m_self))
        {
            // Only now may others rely on this route, and a former parent let go.
            if (std::exchange(m_joinsLeft, 0) > 0)
            {
                Announce();
            }
            m_fallback.reset();
        }
        m_doubts |= beacon.lost && !m_phase.lossy;
        if (beacon.offers && !m_doubts)
        {
            // On lossy links, each flood brings the children the new cost.
            if (std::abs(offer.cost - m_cost) > 0.5 && (!m_phase.lossy || m_phase.step == 0))
            {
                m_beaconsLeft = std::max(m_beaconsLeft, 1U);
            }
            m_version = std::max(m_version, offer.version);
            m_cost = offer.cost;
            return;
        }
    }

    // Of equal offers, neighbours must agree on one that reaches far out, so that few nodes relay.
    const auto rank = [this](const Offer& o) {
        return std::tuple(o.cost, o.parent != m_parent, o.crowd, o.parent);
    };
    const bool feasible =
        beacon.version > m_version || (beacon.version == m_version && beacon.cost < m_cost);
    // A frame that gets through by luck is no reason to leave a parent that works.
    const bool known = m_doubts || !m_phase.lossy || m_neighbours.contains(from);
    if (beacon.offers && !beacon.joins && feasible && known && beacon.parent != m_self &&
        (!m_offer || rank(offer) < rank(*m_offer)))
    {
        m_offer = offer;
    }
}

void
TreeNode::Conclude()
{
    if (m_fallback)
    {
        GiveUpJoining();
    }
    m_failures += m_doubts;
    // Lossy links may hide a parent that is still there, and a flood would show it.
    if (m_doubts && (!m_phase.lossy || IsTired()))
    {
        m_parent = Routing::NO_ROUTE;
    }
}

bool
TreeNode::Listens() const
{
    // The ideal schedule wakes a radio for the frames that concern it.
    return !m_phase.lossy || IsServer() || m_phase.round <= m_awakeUntil;
}

uint32_t
TreeNode::GetParent() const
{
    return m_parent;
}

const std::vector<uint32_t>&
TreeNode::GetChildren() const
{
    return m_children;
}

float
TreeNode::GetCost() const
{
    return m_cost;
}

float
TreeNode::GetLinkCost(uint32_t neighbour) const
{
    if (!m_phase.lossy)
    {
        return 1;
    }
    const auto entry = m_neighbours.find(neighbour);
    if (entry == m_neighbours.end())
    {
        return UNMEASURED_COST;
    }
    const float heard = std::max<float>(entry->second.probes, 1) / PROBES;
    return entry->second.cost > 0 ? entry->second.cost
                                  : std::min(GREATEST_LINK_COST, 1 / (heard * heard));
}

uint64_t
TreeNode::GetSilence() const
{
    return static_cast<uint32_t>(m_phase.step + 2 - m_version);
}

void
TreeNode::NoteFlood(std::optional<float> parentCost)
{
    m_version = m_phase.step + 2; // The set-up has version 1.
    m_cost = parentCost ? *parentCost + GetLinkCost(m_parent) : m_cost;
    m_doubts = false;
    m_failures = 0;
}

void
TreeNode::NoteDelivered(uint32_t attempts)
{
    m_joinsLeft = m_unconfirmed = 0;
    if (m_phase.lossy)
    {
        m_neighbours[m_parent].cost = 0.95F * GetLinkCost(m_parent) + 0.05F * attempts;
        m_chosenLinkCost = std::min(m_chosenLinkCost, GetLinkCost(m_parent));
    }
}

void
TreeNode::NoteUnconfirmed()
{
    // Once, it may only be the acknowledgement that was lost.
    if (++m_unconfirmed >= 2)
    {
        GiveUpJoining();
    }
}

void
TreeNode::NoteLost()
{
    m_doubts = true;
}

void
TreeNode::DropChild(uint32_t child)
{
    std::erase(m_children, child);
}

bool
TreeNode::HasNews() const
{
    return m_news;
}

} // namespace ns3::wsn
