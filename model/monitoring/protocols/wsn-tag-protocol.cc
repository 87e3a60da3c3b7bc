// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-tag-protocol.h"

#include "ns3/wsn-registry.h"

#include <utility>

namespace ns3::wsn
{

namespace
{

/// Where a broadcast is dear, sensors that have long been silent are asked this seldom.
constexpr uint64_t REPEAT_STEPS = 10;

/// Begins an operation, and returns its one request.
Request
BeginAggregate(Session& session, const std::shared_ptr<const Query>& query)
{
    session.Begin({.axis = query->axis, .last = true, .planar = query->GetType().IsPlanar()});
    Request request;
    request.stay = KeyRange::None();
    request.aggregate = query;
    return request;
}

const Registration g_tag{RegisterMonitoringProtocol<TagProtocol>, "tag"};

} // namespace

Answer
Aggregate(Session& session, const Query& query, Key bound)
{
    Request request = BeginAggregate(session, std::make_shared<Query>(query));
    request.range.to = bound;
    Partial partial;
    session.Exchange(request).AddTo(partial, query);
    return query.GetType().Finish(query, std::move(partial));
}

StandingAggregate::StandingAggregate(const Query& query, uint8_t rule)
    : m_query(std::make_shared<Query>(query)),
      m_rule(rule)
{
}

Answer
StandingAggregate::Update(Session& session)
{
    if (session.GetFabric() == Fabric::ACKNOWLEDGED)
    {
        return Aggregate(session, *m_query); // The round needs its flood anyway.
    }
    const uint32_t n = session.GetHeights().GetSensorCount();
    Partial partial;
    size_t heard = 0;
    if (m_sentStep)
    {
        const Replies& reports = session.Listen({m_rule, n, true});
        reports.AddTo(partial, *m_query);
        heard = reports.Count();
    }
    // A sensor that is silent may have missed the query. Only such sensors reply to it.

    if (heard < n && (!session.IsBroadcastDear() || !m_sentStep || heard < m_heard ||
                      session.GetStep() - *m_sentStep >= REPEAT_STEPS))
    {
        Request request = BeginAggregate(session, m_query);
        request.rule.number = m_rule;
        request.rule.action = std::exchange(m_sentStep, session.GetStep())
                                  ? StandingRule::Action::REPEAT
                                  : StandingRule::Action::RESTART;
        const Replies& replies = session.Exchange(request);
        replies.AddTo(partial, *m_query);
        heard += replies.Count();
    }
    m_heard = heard;
    return m_query->GetType().Finish(*m_query, std::move(partial));
}

Answer
TagProtocol::TopK(Session& session, const Query& query)
{
    return Aggregate(session, query);
}

Answer
TagProtocol::Solve(Session& session, const Query& query)
{
    return Aggregate(session, query);
}

std::unique_ptr<StandingQuery>
TagProtocol::Stand(const Query& query, uint8_t rule)
{
    return std::make_unique<StandingAggregate>(query, rule);
}

} // namespace ns3::wsn
