// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-service-record.h"

#include "ns3/node.h"
#include "ns3/simulator.h"
#include "ns3/wsn-node-energy.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace ns3::wsn
{

ServiceRecord::ServiceRecord(const ServerApplication& server, const Deployment& deployment)
    : m_server(server),
      m_deployment(deployment)
{
}

void
ServiceRecord::NoteStep()
{
    if (m_steps == 0)
    {
        m_serverRadio = WatchEnergy(m_server.GetNode());
        NoteStart();
    }
    else
    {
        m_deaths = FindDeaths();
    }
    ++m_steps;
}

void
ServiceRecord::NoteStart()
{
    m_gauge.emplace(m_deployment.records.size(),
                    [this](uint32_t sensor) { return m_deployment.records[sensor].radio; });
}

void
ServiceRecord::NoteEnd()
{
    m_deaths = FindDeaths();
    m_deaths.lifetime = GetLifetime();
    m_gauge.reset();
    m_ended = Simulator::Now();
}

ServiceRecord::Deaths
ServiceRecord::FindDeaths() const
{
    Deaths deaths = m_deaths;
    const size_t alive = m_gauge ? m_server.GetStrength().alive : m_deployment.records.size();
    if (alive < m_deployment.records.size() && !deaths.firstStep)
    {
        deaths.firstStep = m_steps - 1;
        deaths.lifetime = ReadGauge();
    }
    if (alive == 0 && !deaths.lastStep)
    {
        deaths.lastStep = m_steps - 1;
    }
    return deaths;
}

std::optional<Lifetime>
ServiceRecord::ReadGauge() const
{
    // Sensors that nobody can ask live long, and so do those that would have relayed for them.
    const auto lifetime = m_gauge->Read([this](Time time) { return m_server.GetServed(time); });
    const auto missed = std::ranges::fold_left(
        m_deployment.records | std::views::transform(&SensorRecord::missedSteps),
        0ULL,
        std::plus());
    const bool idle = 100 * missed > m_steps * m_deployment.records.size() || GetServerDeath() ||
                      (m_answers > 0 && m_wholeQueries == 0) || 100 * m_shortAnswers > m_answers ||
                      std::ranges::any_of(m_deployment.records, &SensorRecord::unreachable);
    // Until all have had several turns, the busiest so far are only those whose turn came early.
    const auto routing = m_server.GetRouting();
    const bool early = routing && m_steps < 5 * routing->GetCycleSteps();
    return lifetime && !lifetime->measured && (idle || early) ? std::nullopt : lifetime;
}

std::optional<Lifetime>
ServiceRecord::GetLifetime() const
{
    return m_gauge && !m_deaths.firstStep ? ReadGauge() : m_deaths.lifetime;
}

double
ServiceRecord::GetCoverage() const
{
    return GetServerDeath()
               ? 0
               : static_cast<double>(m_server.GetStrength().covered) / m_deployment.records.size();
}

double
ServiceRecord::NoteAnswer(const QueryResult& result, uint64_t frames)
{
    const double coverage = GetCoverage();
    ++m_answers;
    m_shortAnswers += m_deployment.presentCount < m_deployment.records.size();
    m_coverageSum += coverage;
    if (coverage == 1)
    {
        ++m_wholeQueries;
        m_wholeCost += result.cost;
        m_wholeCost += result.upkeep;
        m_wholeUpkeepMessages += result.upkeep.Messages();
        m_wholeFrames += frames - m_frames;
        m_wholeLatencyS += (result.answered - result.started).GetNanoSeconds() / 1e9;
    }
    m_frames = frames;
    return coverage;
}

uint64_t
ServiceRecord::GetSteps() const
{
    return m_deaths.lastStep ? std::max(m_steps, m_server.GetMaxSteps()) : m_steps;
}

uint64_t
ServiceRecord::GetAnswers() const
{
    return m_answers;
}

std::optional<Time>
ServiceRecord::GetServerDeath() const
{
    return m_serverRadio ? m_serverRadio->GetTimeOfDeath() : std::nullopt;
}

void
ServiceRecord::Put(Table& summary, uint64_t frames, bool joulesKnown) const
{
    const Deaths deaths = FindDeaths();
    const uint64_t asked = m_answers + m_server.CountAbandoned();
    // What followed the last answer belongs to the whole network, unless that had failed by then.
    const bool whole = m_wholeQueries == asked && !deaths.firstStep;
    const Cost open = whole ? m_server.GetOpenCost() : Cost();
    Cost cost = m_wholeCost;
    cost += open;
    const double known = joulesKnown ? 1 : NAN;
    summary.Put("latency_s", m_wholeQueries > 0 ? m_wholeLatencyS / m_wholeQueries : NAN)
        .Put("coverage", asked > 0 ? m_coverageSum / asked : NAN)
        .Put("late_steps", m_server.GetLateSteps())
        .Put("first_death_step", deaths.firstStep)
        .Put("last_death_step", deaths.lastStep)
        .Put("whole_queries", m_wholeQueries)
        .Put("whole_messages", cost.Messages())
        .Put("whole_uplinks", cost.uplinks)
        .Put("whole_broadcasts", cost.broadcasts)
        .Put("whole_rounds", cost.rounds)
        .Put("whole_upkeep_messages", m_wholeUpkeepMessages + open.Messages())
        .Put("whole_frames", whole ? frames : m_wholeFrames)
        .Put("whole_send_j", known * cost.energy.sendJ)
        .Put("whole_receive_j", known * cost.energy.receiveJ)
        .Put("whole_listen_j", known * cost.energy.listenJ);
    if (m_ended && deaths.lastStep)
    {
        // The clock may have run on, through events that the dead had cancelled.
        summary.SetNumber(0, "duration_s", m_ended->GetNanoSeconds() / 1e9);
    }
}

} // namespace ns3::wsn
