// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/wsn-adaptive-protocol.h"
#include "ns3/wsn-protocol.h"
#include "ns3/wsn-registry.h"
#include "ns3/wsn-search.h"
#include "ns3/wsn-standing-filter.h"

#include <algorithm>
#include <unordered_map>

namespace ns3::wsn
{

namespace
{

/// A threshold between ranks k and k + 1, which moves when the members become more or fewer.
class TopKFilter : public StandingFilter
{
  public:
    using StandingFilter::StandingFilter;

    Answer Update(Session& session) override
    {
        m_step = session.GetStep();
        // A flood costs frames in proportion to n, and a member to the depth, about sqrt(n).
        const double spare = std::sqrt(session.GetHeights().GetSensorCount()) / 6;
        m_spare = session.IsBroadcastDear() && IsExact() ? std::max(2L, std::lround(spare)) : 0;
        for (const Reply& report : Listen(session, IsExact() ? m_query.k : 0))
        {
            Record(report.key, report.key < m_threshold);
        }
        // A member that missed its heartbeat is dead, and an outsider's key as old is no guide.
        for (Records* records : {&m_members, &m_outside})
        {
            std::erase_if(*records,
                          [&](const auto& entry) { return IsOverdue(session, entry.second.step); });
        }

        // A repeat costs its flood anyway, so it may as well move the threshold.
        const bool due = IsRepeatDue(session);
        if (m_members.size() > (due ? GetAim() : GetMost()))
        {
            Tighten(session);
        }
        else if (m_members.size() < m_query.k + (due ? m_spare / 2 : 0) &&
                 m_threshold < Key::Highest() && !Loosen(session))
        {
            Rebuild(session);
        }
        Repeat(session);
        std::vector<Key> best = GetSorted(m_members);
        best.resize(std::min<size_t>(best.size(), m_query.k));
        return {best};
    }

  private:
    /// The last key heard of a sensor.
    struct Heard
    {
        Key key;
        uint64_t step;
    };

    using Records = std::unordered_map<uint32_t, Heard>;

    /// The keys that are not below @p least, best first.
    static std::vector<Key> GetSorted(const Records& records, Key least = Key::Lowest())
    {
        std::vector<Key> keys;
        for (const auto& [sensor, heard] : records)
        {
            if (!(heard.key < least) && heard.key.IsFinite())
            {
                keys.push_back(heard.key);
            }
        }
        std::sort(keys.begin(), keys.end());
        return keys;
    }

    void Record(Key key, bool member)
    {
        (member ? m_outside : m_members).erase(key.sensor);
        (member ? m_members : m_outside)[key.sensor] = {key, m_step};
    }

    /// The members that a move aims at.
    size_t GetAim() const
    {
        return m_query.k + m_spare;
    }

    /// The most that are not worth a move.
    size_t GetMost() const
    {
        return m_query.k + 4 * m_spare;
    }

    /// Moves the threshold down until that many are left.
    void Tighten(Session& session)
    {
        const size_t k = GetAim();
        const std::vector<Key> members = GetSorted(m_members);
        const Key guess = Between(members[k - 1], members[k]);
        if (IsExact())
        {
            std::for_each(members.begin() + k, members.end(), [this](Key key) {
                Record(key, false);
            });
            session.Exchange(Set(session, guess));
            return;
        }
        // First go by the keys on record. If that leaves too many, all members must speak.
        for (const Key& threshold : {guess, Key::Lowest()})
        {
            if (m_members.size() > k && threshold < m_threshold)
            {
                const Key before = m_threshold;
                const std::vector<Key> passed = session.Ask(Move(session, threshold));
                for (const Key& key : passed)
                {
                    m_members.erase(key.sensor);
                }
                if (!threshold.IsFinite())
                {
                    m_members.clear();
                }
                Admit(session, passed, before);
            }
        }
    }

    /// Moves it up until there are k. False if a few guesses were not enough.
    bool Loosen(Session& session)
    {
        const size_t k = GetAim();
        const double seen = GetSpacing(GetSorted(m_members));
        m_spacing = seen > 0 ? seen : m_spacing;
        for (int guess = 0; guess < 3 && m_threshold.IsFinite(); ++guess)
        {
            const size_t missing = k - m_members.size();
            Key threshold = Advance(m_threshold, m_spacing * missing * (1 << guess));
            // Those who were heard just outside are likely to be the next best still.
            const std::vector<Key> outside = GetSorted(m_outside, m_threshold);
            if (guess == 0 && missing <= outside.size())
            {
                const Key worst = outside[missing - 1];
                threshold = std::min(
                    {threshold,
                     Advance(worst, m_spacing / 4),
                     missing < outside.size() ? Between(worst, outside[missing]) : threshold});
            }
            const GuardedReplies passed = GuardedAsk(session, Move(session, threshold), missing);
            if (passed.rate < 1)
            {
                break;
            }
            Admit(session, passed.keys, threshold);
            if (m_members.size() >= m_query.k || threshold == Key::Highest())
            {
                return true;
            }
        }
        return false;
    }

    /// Finds the Top-k afresh.
    void Rebuild(Session& session)
    {
        const size_t k = GetAim();
        const Ladder ladder = MakeCheapestLadder(session.GetHeights().GetSensorCount(), k);
        session.Begin({m_query.axis, false, true});
        const std::vector<Key> best = session.IsBroadcastDear()
                                          ? AskBest(session, {}, k + 1)
                                          : Walk(session, ladder, {}, ladder.Top(), k + 1);
        m_spacing = GetSpacing(best);
        const Key threshold = best.size() > k ? Between(best[k - 1], best.back()) : Key::Highest();
        m_members.clear();
        m_outside.clear();
        for (const Key& key : best)
        {
            Record(key, key < threshold);
        }
        Request restart = Set(session, threshold);
        restart.rule.action = StandingRule::Action::RESTART;
        session.Exchange(restart);
    }

    /// Admits the best of @p candidates, which are all keys up to @p beyond, until there are
    /// enough.
    void Admit(Session& session, const std::vector<Key>& candidates, Key beyond)
    {
        const size_t most =
            m_members.size() + candidates.size() <= GetMost() ? GetMost() : GetAim();
        const size_t admitted =
            std::min(candidates.size(), most - std::min(most, m_members.size()));
        for (size_t i = 0; i < candidates.size(); ++i)
        {
            Record(candidates[i], i < admitted);
        }
        const bool admittedOutside = admitted > 0 && !(candidates[admitted - 1] < m_threshold);
        const bool refusedInside =
            admitted < candidates.size() && candidates[admitted] < m_threshold;
        if (admitted > 0 && (admittedOutside || refusedInside))
        {
            const Key next = admitted < candidates.size() ? candidates[admitted] : beyond;
            session.Exchange(Set(session, Between(candidates[admitted - 1], next)));
        }
    }

    Records m_members;
    Records m_outside; //!< Others that spoke lately.
    double m_spacing{0};
    size_t m_spare{0}; //!< Members beyond k, so that the threshold seldom moves where that is dear.
    uint64_t m_step{0};
};

/// A threshold that never moves: an alarm, or with everyone a member, send-on-delta.
class FixedFilter : public StandingFilter
{
  public:
    using StandingFilter::StandingFilter;

    Answer Update(Session& session) override
    {
        const bool first = m_heard.empty();
        m_heard.resize(session.GetHeights().GetSensorCount());
        const Key bound = m_query.name == "above" || m_query.name == "count" ? m_query.GetBound()
                                                                             : Key::Highest();
        const auto& reports =
            first ? session.Exchange(Move(session, bound)).list : Listen(session, m_lastReports);
        m_lastReports = reports.size();
        for (const Reply& report : reports)
        {
            m_heard[report.key.sensor] = {report.key < bound ? m_query.axis.Orient(report.key.value)
                                                             : NAN,
                                          session.GetStep()};
        }
        Repeat(session);

        const QueryType& type = m_query.GetType();
        Partial partial;
        partial.readings.reserve(m_heard.size());
        for (uint32_t sensor = 0; sensor < m_heard.size(); ++sensor)
        {
            if (const auto [value, step] = m_heard[sensor];
                std::isfinite(value) && !IsOverdue(session, step))
            {
                type.Add(m_query, partial, {sensor, value});
            }
        }
        return type.Finish(m_query, std::move(partial));
    }

  private:
    struct Heard
    {
        double value{NAN}; //!< Of a member.
        uint64_t step{0};
    };

    std::vector<Heard> m_heard; //!< By sensor.
    uint32_t m_lastReports{0};
};

/// Sensors are silent unless the answer would change. What cannot stand is answered as adaptive
/// does.
class FilterProtocol : public AdaptiveProtocol
{
    std::unique_ptr<StandingQuery> Stand(const Query& query, uint8_t rule) override
    {
        const std::string& name = query.name;
        if (name == "top-k" || name == "top-k-set")
        {
            return std::make_unique<TopKFilter>(query, rule, GetSettings().heartbeatSteps);
        }
        if (name == "above" || name == "count" || name == "values" || name == "mean")
        {
            return std::make_unique<FixedFilter>(query, rule, GetSettings().heartbeatSteps);
        }
        return AdaptiveProtocol::Stand(query, rule);
    }
};

const Registration g_filter{RegisterMonitoringProtocol<FilterProtocol>, "filter"};

} // namespace

} // namespace ns3::wsn
