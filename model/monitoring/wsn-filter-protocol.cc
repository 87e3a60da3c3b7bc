// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-filter-protocol.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-guarded-search.h"

#include <algorithm>

namespace ns3::wsn
{

namespace
{

/// Probes by guesswork, before a search takes over.
constexpr int GUESSES = 3;

/// A threshold that has @p inside below it and @p outside not, as far from both as can be.
Key
Between(Key inside, Key outside)
{
    const Key middle{inside.value / 2 + outside.value / 2, 0};
    return inside < middle && middle < outside ? middle : outside;
}

} // namespace

FilterProtocol::FilterProtocol(uint16_t heartbeatSteps)
    : m_heartbeatSteps(heartbeatSteps)
{
    if (heartbeatSteps == 0)
    {
        throw Error("the heartbeat period must be at least one step");
    }
}

Account
FilterProtocol::GetMaintenanceAccount() const
{
    return Account::QUERY;
}

Answer
FilterProtocol::TopK(Session& session, const Query& query)
{
    if (query.type != QueryType::TOP_K)
    {
        return AdaptiveProtocol::TopK(session, query);
    }
    if (!m_query || m_query->k != query.k || m_query->axis.Index() != query.axis.Index())
    {
        m_query = query;
        Rebuild(session);
    }
    Answer answer{GetMembers()};
    answer.setOnly = true;
    return answer;
}

void
FilterProtocol::Maintain(Session& session, const std::vector<Reply>& reports)
{
    if (!m_query)
    {
        return;
    }
    if (session.GetStep() % m_heartbeatSteps == 0)
    {
        m_members.clear(); // The living ones are among the reports.
    }
    std::vector<Key> outside;
    for (const Reply& report : reports)
    {
        m_members.erase(report.key.sensor);
        if (report.key < m_threshold)
        {
            m_members[report.key.sensor] = report.key;
        }
        else if (report.key.IsFinite())
        {
            outside.push_back(report.key);
        }
    }

    const bool tooMany = m_members.size() > m_query->k;
    const bool tooFew = m_members.size() < m_query->k && m_threshold < Key::Highest();
    if ((tooMany && !Tighten(session)) || (tooFew && !Loosen(session, outside)))
    {
        Rebuild(session);
    }
    if (session.GetStep() - m_installedStep >= m_heartbeatSteps)
    {
        Install(session, m_threshold); // For a sensor that missed it.
    }
}

std::vector<Key>
FilterProtocol::GetMembers() const
{
    std::vector<Key> members;
    members.reserve(m_members.size());
    for (const auto& member : m_members)
    {
        members.push_back(member.second);
    }
    std::sort(members.begin(), members.end());
    return members;
}

bool
FilterProtocol::Tighten(Session& session)
{
    const size_t k = m_query->k;
    for (int guess = 0; guess < GUESSES; ++guess)
    {
        const std::vector<Key> members = GetMembers();
        const Key before = m_threshold;
        const Key threshold = Between(members[k - 1], members[k]);
        if (!(threshold < before))
        {
            break; // The keys on record are too old to tell more.
        }
        const std::vector<Key> passed = session.Ask(Move(session, threshold));
        for (const Key& key : passed)
        {
            m_members.erase(key.sensor);
        }
        if (m_members.size() <= k)
        {
            Admit(session, passed, before);
            return true;
        }
    }
    return false;
}

bool
FilterProtocol::Loosen(Session& session, std::vector<Key> outside)
{
    const size_t k = m_query->k;
    const double seen = GetSpacing(GetMembers());
    m_spacing = seen > 0 ? seen : m_spacing;
    std::sort(outside.begin(), outside.end());
    for (int guess = 0; guess < GUESSES; ++guess)
    {
        // Those who have just left are usually still the best outside; a little room keeps them in.
        const size_t missing = k - m_members.size();
        const Key far = Advance(m_threshold, m_spacing * missing * (1 << guess));
        const bool known = guess == 0 && missing <= outside.size();
        const Key threshold =
            known ? std::min(far, Advance(outside[missing - 1], m_spacing / 2)) : far;
        const GuardedReplies passed = GuardedAsk(session, Move(session, threshold), missing);
        if (passed.rate < 1)
        {
            break;
        }
        Admit(session, passed.keys, threshold);
        if (m_members.size() == k || threshold == Key::Highest())
        {
            return true;
        }
    }
    return false;
}

void
FilterProtocol::Rebuild(Session& session)
{
    const Ladder ladder = MakeCheapestLadder(session.GetHeights().GetSensorCount(), m_query->k);
    session.Begin({m_query->axis, false, true});
    std::vector<Key> best = Walk(session, ladder, {}, ladder.Top(), m_query->k + 1);
    m_spacing = GetSpacing(best);
    const Key threshold =
        best.size() > m_query->k ? Between(best[m_query->k - 1], best.back()) : Key::Highest();
    best.resize(std::min<size_t>(best.size(), m_query->k));
    m_members.clear();
    for (const Key& key : best)
    {
        m_members[key.sensor] = key;
    }
    Install(session, threshold);
}

void
FilterProtocol::Admit(Session& session, const std::vector<Key>& candidates, Key beyond)
{
    size_t admitted = 0;
    for (; admitted < candidates.size() && m_members.size() < m_query->k; ++admitted)
    {
        m_members[candidates[admitted].sensor] = candidates[admitted];
    }
    const bool admittedOutside = admitted > 0 && !(candidates[admitted - 1] < m_threshold);
    const bool refusedInside = admitted < candidates.size() && candidates[admitted] < m_threshold;
    if (admitted > 0 && (admittedOutside || refusedInside))
    {
        Install(session,
                Between(candidates[admitted - 1],
                        admitted < candidates.size() ? candidates[admitted] : beyond));
    }
}

Request
FilterProtocol::Move(Session& session, Key threshold)
{
    Request request;
    const bool down = threshold < m_threshold;
    request.range = down ? KeyRange{threshold, m_threshold} : KeyRange{m_threshold, threshold};
    request.rule = {0,
                    down ? StandingRule::Filter::AT_FROM : StandingRule::Filter::AT_TO,
                    m_heartbeatSteps};
    request.stay = KeyRange::None();
    m_threshold = threshold;
    m_installedStep = session.GetStep();
    session.Begin({m_query->axis});
    return request;
}

void
FilterProtocol::Install(Session& session, Key threshold)
{
    m_threshold = threshold;
    session.Ask(Move(session, threshold));
}

} // namespace ns3::wsn
