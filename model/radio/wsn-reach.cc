// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-reach.h"

#include "ns3/constant-position-mobility-model.h"
#include "ns3/simulator.h"
#include "ns3/wsn-error.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{

LinkTable::LinkTable(uint32_t nodes, const std::vector<Link>& links)
    : m_links(nodes)
{
    for (const Link& link : links)
    {
        if (std::max(link.from, link.to) >= nodes ||
            !(link.probability >= 0 && link.probability <= 1))
        {
            throw Error(
                "a link from node {} to node {} with probability {} is not possible among {} nodes",
                link.from,
                link.to,
                link.probability,
                nodes);
        }
        if (link.probability > 0 && link.from != link.to)
        {
            m_links[link.from].push_back(link);
        }
    }
    for (std::vector<Link>& own : m_links)
    {
        std::ranges::sort(own, {}, &Link::to);
        if (const auto twice = std::ranges::adjacent_find(own, {}, &Link::to); twice != own.end())
        {
            throw Error("the link from node {} to node {} is given twice", twice->from, twice->to);
        }
    }
}

double
LinkTable::GetDelivery(uint32_t from, uint32_t to)
{
    const auto link = std::ranges::lower_bound(m_links.at(from), to, {}, &Link::to);
    return link != m_links[from].end() && link->to == to ? link->probability : 0;
}

std::vector<Link>
LinkTable::GetLinks(uint32_t from)
{
    return m_links.at(from);
}

Disc::Disc(std::vector<Ptr<MobilityModel>> nodes, double rangeM)
    : m_nodes(std::move(nodes)),
      m_rangeM(rangeM *
               (1 + 1e-9)), // One range apart is in range, however the places were rounded.

      m_places(m_nodes.size())
{
    for (const auto& node : m_nodes)
    {
        node->TraceConnectWithoutContext("CourseChange",
                                         MakeCallback(&Disc::NotifyCourseChange, this));
    }
}

Disc::~Disc()
{
    for (const auto& node : m_nodes)
    {
        node->TraceDisconnectWithoutContext("CourseChange",
                                            MakeCallback(&Disc::NotifyCourseChange, this));
    }
}

void
Disc::NotifyCourseChange(Ptr<const MobilityModel>)
{
    m_validUntil = Time(-1);
}

void
Disc::Refresh()
{
    if (Simulator::Now() <= m_validUntil)
    {
        return;
    }
    m_cells.clear();
    bool still = true;
    for (uint32_t i = 0; i < m_nodes.size(); ++i)
    {
        m_places[i] = m_nodes[i]->GetPosition();
        m_cells[GetCell(m_places[i])].push_back(i);
        // Some models begin to move without a word.
        still = still && DynamicCast<ConstantPositionMobilityModel>(m_nodes[i]);
    }
    m_validUntil = still ? Time::Max() : Simulator::Now() + MilliSeconds(100);
}

uint64_t
Disc::GetCell(const Vector& place, int dx, int dy) const
{
    // Far cells may share a number, which only costs time.
    const auto index = [this](double m) {
        return static_cast<uint64_t>(std::llround(std::floor(m / m_rangeM)));
    };
    return (index(place.x) + dx) << 32 | static_cast<uint32_t>(index(place.y) + dy);
}

bool
Disc::IsWithin(uint32_t a, uint32_t b) const
{
    const Vector& p = m_places[a];
    const Vector& q = m_places[b];
    return (p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y) + (p.z - q.z) * (p.z - q.z) <=
           m_rangeM * m_rangeM;
}

double
Disc::GetDelivery(uint32_t from, uint32_t to)
{
    Refresh();
    return IsWithin(from, to);
}

std::vector<Link>
Disc::GetLinks(uint32_t from)
{
    Refresh();
    std::vector<Link> links;
    for (int i = 0; i < 9; ++i)
    {
        const auto cell = m_cells.find(GetCell(m_places[from], i / 3 - 1, i % 3 - 1));
        for (size_t j = 0; cell != m_cells.end() && j < cell->second.size(); ++j)
        {
            if (const uint32_t to = cell->second[j]; to != from && IsWithin(from, to))
            {
                links.push_back({from, to, 1});
            }
        }
    }
    return links;
}

} // namespace ns3::wsn
