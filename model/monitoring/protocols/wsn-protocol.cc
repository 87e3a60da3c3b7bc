// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-protocol.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-hull-search.h"
#include "ns3/wsn-ranking.h"
#include "ns3/wsn-tag-protocol.h"

#include <algorithm>
#include <utility>

namespace ns3::wsn
{

MonitoringProtocol::MonitoringProtocol()
    : m_hull(std::make_unique<HullSearch>())
{
}

MonitoringProtocol::~MonitoringProtocol() = default;

void
MonitoringProtocol::Configure(const MonitoringSettings& settings)
{
    if (settings.heartbeatSteps == 0)
    {
        throw Error("the heartbeat period must be at least one step");
    }
    m_settings = settings;
}

const MonitoringSettings&
MonitoringProtocol::GetSettings() const
{
    return m_settings;
}

void
MonitoringProtocol::StartStep(Session& session,
                              uint64_t step,
                              const Replies& reports,
                              std::vector<Query> queries)
{
    m_askedBefore = std::exchange(m_asked, std::move(queries));
    session.SetAccount(Account::UPKEEP);
    session.StartStep(step, reports);
    const bool more = session.SetMoreFollows(true);
    const bool disturbed = session.TakeDisturbance();
    std::erase_if(m_standing, [&](Entry& entry) {
        entry.answer.reset();
        if (std::ranges::contains(m_asked, entry.query))
        {
            if (disturbed)
            {
                entry.standing = Stand(Limit(session, entry.query), entry.rule);
            }
            return !entry.standing;
        }
        Request withdrawal;
        withdrawal.range = withdrawal.stay = KeyRange::None();
        withdrawal.rule = {.action = StandingRule::Action::WITHDRAW, .number = entry.rule};
        session.Begin({});
        session.Exchange(withdrawal);
        return true;
    });
    Maintain(session, reports.list);
    session.SetMoreFollows(more);
    session.SetAccount(Account::QUERY);
}

Query
MonitoringProtocol::Limit(const Session& session, Query query)
{
    query.k = std::min(query.k, session.GetHeights().GetSensorCount());
    return query;
}

Answer
MonitoringProtocol::Run(Session& session, const Query& query, bool everyStep)
{
    const Query possible = Limit(session, query);

    auto entry = std::ranges::find(m_standing, query, &Entry::query);
    if (entry == m_standing.end() && m_standing.size() < MAX_STANDING &&
        (everyStep || std::ranges::contains(m_askedBefore, query)))
    {
        // Numbers go round, because a sensor that missed a withdrawal still holds the old rule.
        uint8_t rule = m_lastRule;
        do
        {
            rule = rule == UINT8_MAX ? FIRST_STANDING_RULE : rule + 1;
        } while (std::ranges::contains(m_standing, rule, &Entry::rule));
        if (auto standing = Stand(possible, rule))
        {
            m_lastRule = rule;
            entry = m_standing.insert(entry, {query, rule, std::move(standing)});
        }
    }
    if (entry == m_standing.end())
    {
        return Solve(session, possible);
    }
    if (std::ranges::count(m_asked, query) == 1)
    {
        return entry->standing->Update(session);
    }
    if (!entry->answer)
    {
        entry->answer = entry->standing->Update(session);
    }
    return *entry->answer;
}

MonitoringProtocol::Search
MonitoringProtocol::FindSearch(const Query& query)
{
    static constexpr std::pair<std::string_view, Search> searches[] = {
        {"top-k", &MonitoringProtocol::TopK},
        {"top-k-set", &MonitoringProtocol::TopK},
        {"weak-select", &MonitoringProtocol::WeakSelect},
        {"strong-select", &MonitoringProtocol::StrongSelect},
        {"bounding-box", &MonitoringProtocol::BoundingBox},
        {"convex-hull", &MonitoringProtocol::ConvexHull},
    };
    for (const auto& [name, search] : searches)
    {
        if (name == query.name)
        {
            return search;
        }
    }
    return query.threshold && (query.name == "above" || query.name == "count")
               ? &MonitoringProtocol::AskBeyond
               : nullptr;
}

Answer
MonitoringProtocol::Solve(Session& session, const Query& query)
{
    const Search search = FindSearch(query);
    return search ? (this->*search)(session, query) : Aggregate(session, query);
}

std::unique_ptr<StandingQuery>
MonitoringProtocol::Stand(const Query& query, uint8_t rule)
{
    return FindSearch(query) ? nullptr : std::make_unique<StandingAggregate>(query, rule);
}

Answer
MonitoringProtocol::AskBeyond(Session& session, const Query& query)
{
    return Aggregate(session, query, query.GetBound());
}

void
MonitoringProtocol::Maintain(Session&, const std::vector<Reply>&)
{
}

std::unique_ptr<SensorSide>
MonitoringProtocol::MakeSensorSide() const
{
    return nullptr;
}

Trigger
MonitoringProtocol::MakeTrigger() const
{
    return {};
}

Answer
MonitoringProtocol::WeakSelect(Session& session, const Query& query)
{
    return MonitoringProtocol::StrongSelect(session, query);
}

Answer
MonitoringProtocol::StrongSelect(Session& session, const Query& query)
{
    const std::vector<Key> best = TopK(session, query).keys;
    return best.empty() ? Answer{} : ToSelected(query, best.back());
}

Answer
MonitoringProtocol::BoundingBox(Session& session, const Query& query)
{
    Answer box;
    const bool more = session.SetMoreFollows(true);
    for (const Axis& side : BOX_SIDES)
    {
        session.SetMoreFollows(more || &side != &BOX_SIDES.back());
        box.keys.append_range(TopK(session, {query.name, 1, side}).keys);
    }
    return box.keys.size() == BOX_SIDES.size() ? box : Answer{};
}

Answer
MonitoringProtocol::ConvexHull(Session& session, const Query& query)
{
    return m_hull->Run(session, query);
}

} // namespace ns3::wsn
