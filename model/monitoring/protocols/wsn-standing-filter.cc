// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-standing-filter.h"

namespace ns3::wsn
{

Key
Between(Key inside, Key outside)
{
    const Key middle{inside.value / 2 + outside.value / 2, 0};
    return inside < middle && middle < outside ? middle : outside;
}

StandingFilter::StandingFilter(const Query& query, uint8_t rule, uint16_t heartbeatSteps)
    : m_query(query),
      m_rule{.heartbeatSteps = heartbeatSteps, .number = rule}
{
    // The other queries ask only who is a member.
    if (query.name == "top-k" || query.name == "values" || query.name == "mean")
    {
        m_rule.tolerance = query.tolerance;
    }
}

const std::vector<Reply>&
StandingFilter::Listen(Session& session, uint32_t expected) const
{
    static const std::vector<Reply> none;
    return m_sentStep ? session.Listen({m_rule.number, expected}).list : none;
}

Request
StandingFilter::Move(Session& session, Key threshold)
{
    const bool down = threshold < m_threshold;
    Request request;
    request.range = down ? KeyRange{threshold, m_threshold} : KeyRange{m_threshold, threshold};
    request.stay = KeyRange::None();
    request.rule = m_rule;
    request.rule.filter = down ? StandingRule::Filter::AT_FROM : StandingRule::Filter::AT_TO;
    // A sensor may still hold a withdrawn rule of this number.
    request.rule.action = m_sentStep ? StandingRule::Action::MOVE : StandingRule::Action::RESTART;
    m_threshold = threshold;
    m_sentStep = session.GetStep();
    session.Begin({m_query.axis});
    return request;
}

Request
StandingFilter::Set(Session& session, Key threshold)
{
    m_threshold = threshold;
    return Move(session, threshold);
}

bool
StandingFilter::IsRepeatDue(const Session& session) const
{
    return m_sentStep && IsOverdue(session, *m_sentStep);
}

void
StandingFilter::Repeat(Session& session)
{
    if (IsRepeatDue(session))
    {
        Request repeat = Set(session, m_threshold);
        repeat.rule.action = StandingRule::Action::REPEAT;
        session.Exchange(repeat);
    }
}

bool
StandingFilter::IsOverdue(const Session& session, uint64_t heard) const
{
    return session.GetStep() - heard >= m_rule.heartbeatSteps;
}

bool
StandingFilter::IsExact() const
{
    return m_rule.tolerance == 0;
}

} // namespace ns3::wsn
