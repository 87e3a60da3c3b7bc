// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-standing.h"

#include <algorithm>
#include <utility>

namespace ns3::wsn
{

bool
Standing::Install(const Request& request, const Sensed& sensed, uint64_t step)
{
    using enum StandingRule::Action;
    const StandingRule& rule = request.rule;
    m_tickRate = rule.tickRate > 0 ? rule.tickRate : m_tickRate;
    if (request.aggregate && rule.number > 0)
    {
        m_aggregate = true;
        m_axis = request.operation.axis;
        m_planar = request.operation.planar;
    }
    else if (rule.filter != StandingRule::Filter::UNCHANGED)
    {
        m_aggregate = false;
        m_axis = request.operation.axis;
        m_threshold =
            rule.filter == StandingRule::Filter::AT_FROM ? request.range.from : request.range.to;
        m_tolerance = rule.tolerance;
        m_heartbeatSteps = rule.heartbeatSteps;

        // After a repeat, Report() finds a sensor on the wrong side, and takes that for a crossing.
        const Key key = sensed.GetKey(m_axis);
        // To a sensor that missed the rule's start a move is as good as one, unless it replies.
        const bool unknown = !m_installed && rule.number > 0 && !request.range.Contains(key);
        if (rule.action != REPEAT && !(key < m_threshold))
        {
            Leave();
        }
        else if (rule.action == RESTART || (rule.action == MOVE && !m_member && !unknown))
        {
            NoteKnown(key, step);
            m_window.reset();
        }
        if (m_member)
        {
            const auto to = std::upper_bound(rule.cuts.begin(), rule.cuts.end(), key);
            if (to != rule.cuts.begin() && to != rule.cuts.end())
            {
                m_window = std::make_unique<KeyRange>(to[-1], *to);
            }
        }
    }
    return std::exchange(m_installed, true) && rule.action == REPEAT;
}

void
Standing::Report(const Sensed& sensed,
                 uint64_t step,
                 const Lottery& lottery,
                 std::vector<Reply>& reports)
{
    if (m_aggregate)
    {
        AddReply(sensed, m_axis, m_planar, reports);
        return;
    }
    if (m_tickRate > 0 && sensed.changed && lottery.DrawTick(step, sensed.sensor, m_tickRate))
    {
        reports.push_back({{0, sensed.sensor}, Reply::Kind::TICK});
    }

    const Key key = sensed.GetKey(m_axis);
    if (key < m_threshold)
    {
        if (!m_member || std::abs(key.value - m_reported) > m_tolerance ||
            (m_window && !m_window->Contains(key)) ||
            (m_heartbeatSteps > 0 &&
             static_cast<uint32_t>(step - m_reportedStep) >= m_heartbeatSteps))
        {
            NoteKnown(key, step);
            reports.push_back({key, Reply::Kind::REPORT});
        }
    }
    else if (m_member)
    {
        Leave();
        reports.push_back({key, Reply::Kind::REPORT});
    }
}

void
Standing::NoteKnown(Key key, uint64_t step)
{
    m_member = true;
    m_reported = key.value;
    m_reportedStep = step;
}

void
Standing::Leave()
{
    m_member = false;
    m_window.reset();
}

} // namespace ns3::wsn
