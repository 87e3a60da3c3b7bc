// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-monitoring.h"

#include "ns3/boolean.h"
#include "ns3/pointer.h"
#include "ns3/string.h"
#include "ns3/wsn-accessors.h"
#include "ns3/wsn-energy-report.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-experiment.h"
#include "ns3/wsn-monitoring-report.h"
#include "ns3/wsn-node-energy.h"
#include "ns3/wsn-route-report.h"
#include "ns3/wsn-score.h"
#include "ns3/wsn-sensor-application.h"
#include "ns3/wsn-service-record.h"
#include "ns3/wsn-text.h"
#include "ns3/wsn-trace.h"

#include <boost/algorithm/string/replace.hpp>
#include <iostream>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(Monitoring);

namespace
{

double
ToSeconds(Time time)
{
    return time.GetNanoSeconds() / 1e9;
}

/// Lists are separated by spaces, so a space in an id is percent-encoded.
void
AppendId(std::string& list, const std::string& id)
{
    list += list.empty() ? "" : " ";
    list += id.find_first_of("% ") == std::string::npos
                ? id
                : boost::replace_all_copy(boost::replace_all_copy(id, "%", "%25"), " ", "%20");
}

void
AppendNumber(std::string& list, double number)
{
    char text[NUMBER_LENGTH];
    list.append(list.empty() ? "" : " ").append(text, WriteNumber(number, text));
}

} // namespace

TypeId
Monitoring::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::wsn::Monitoring")
            .SetParent<Object>()
            .SetGroupName("Wsn")
            .AddConstructor<Monitoring>()
            .AddAttribute("KeepQueries",
                          "Whether to keep a row for each query, or only totals.",
                          BooleanValue(true),
                          UntilStart<Monitoring>(MakeBooleanAccessor(&Monitoring::m_keepQueries)),
                          MakeBooleanChecker())
            .AddAttribute("Workload",
                          "Where the readings come from.",
                          TypeId::ATTR_GET,
                          PointerValue(),
                          MakePointerAccessor(&Monitoring::m_workload),
                          MakePointerChecker<Workload>())
            .AddTraceSource("Score",
                            "An answer has been compared with the truth.",
                            MakeTraceSourceAccessor(&Monitoring::m_scoreTrace),
                            "ns3::wsn::Monitoring::ScoreCallback");
    return tid;
}

Monitoring::Monitoring() = default;

Monitoring::~Monitoring() = default;

bool
Monitoring::HasStarted() const
{
    return m_service && m_service->GetSteps() > 0;
}

void
Monitoring::Attach(Ptr<ServerApplication> server,
                   ApplicationContainer sensors,
                   Ptr<Deployment> deployment,
                   Ptr<Workload> workload)
{
    m_sensors = std::move(sensors);
    m_deployment = deployment;
    m_workload = workload;
    m_service = std::make_unique<ServiceRecord>(*server, *m_deployment);
    if (const auto replay = DynamicCast<TraceWorkload>(workload))
    {
        SetIds(replay->GetTrace().ids);
    }
    m_queries = Table({"step",          "time_s",          "uplinks",        "broadcasts",
                       "rounds",        "energy_j",        "upkeep_uplinks", "upkeep_broadcasts",
                       "upkeep_rounds", "upkeep_energy_j", "delay_s",        "latency_s",
                       "correct",       "flagged",         "answer",         "values",
                       "rank",          "correct_live",    "coverage",       "query",
                       "parameters",    "result",          "error",          "frames"});
    server->AggregateObject(this);
    server->TraceConnectWithoutContext("Step", MakeCallback(&Monitoring::NotifyStep, this));
    server->TraceConnectWithoutContext("SetUp",
                                       MakeCallback(&ServiceRecord::NoteStart, m_service.get()));
    server->TraceConnectWithoutContext("Ended", MakeCallback(&Monitoring::NotifyEnd, this));
    server->TraceConnectWithoutContext("Answer", MakeCallback(&Monitoring::NotifyAnswer, this));
}

Ptr<ServerApplication>
Monitoring::GetServer() const
{
    if (!m_deployment)
    {
        throw Error(
            "the simulation has been destroyed; read its results before Simulator::Destroy()");
    }
    return GetObject<ServerApplication>();
}

const ApplicationContainer&
Monitoring::GetSensors() const
{
    return m_sensors;
}

void
Monitoring::SetIds(std::vector<std::string> ids)
{
    if (ids.size() != m_sensors.GetN())
    {
        throw Error("there are ids for {} sensors, and the network has {}",
                    ids.size(),
                    m_sensors.GetN());
    }
    m_ids = std::move(ids);
}

void
Monitoring::SetServerId(std::string id)
{
    m_serverId = std::move(id);
}

uint64_t
Monitoring::CountFrames() const
{
    return m_frames ? *m_frames : GetServer()->CountFrames();
}

std::string
Monitoring::GetId(uint32_t sensor) const
{
    return m_ids.empty() ? std::to_string(sensor + 1) : m_ids.at(sensor);
}

void
Monitoring::SetFrameCount(std::shared_ptr<const uint64_t> frames)
{
    m_frames = std::move(frames);
}

int64_t
Monitoring::AssignStreams(int64_t stream)
{
    const int64_t used = m_workload ? m_workload->AssignStreams(stream) : 0;
    return used + GetServer()->AssignStreams(stream + used);
}

void
Monitoring::NotifyStep(uint64_t step)
{
    if (step == 0)
    { // Only now, so that a script may install energy before or after the applications.
        for (uint32_t sensor = 0; sensor < m_sensors.GetN(); ++sensor)
        {
            m_deployment->records[sensor].radio = WatchEnergy(m_sensors.Get(sensor)->GetNode());
        }
        if (m_workload)
        {
            m_workload->Start(GetServer()->GetInterval(), GetServer()->GetMaxSteps());
        }
    }
    m_service->NoteStep();
    if (m_workload)
    {
        m_workload->Advance(step, m_deployment->field);
    }
}

void
Monitoring::NotifyEnd()
{
    m_service->NoteEnd();
    if (m_workload)
    {
        m_workload->Stop();
    }
}

void
Monitoring::NotifyAnswer(const QueryResult& result)
{
    const uint64_t frames = CountFrames();
    const double coverage = m_service->NoteAnswer(result, frames);
    const Score score = ScoreAnswer(*m_deployment, result, GetServer()->GetStrength());
    if (result.query != m_lastQuery)
    {
        m_errorSum = !m_lastQuery || m_lastQuery->name == result.query.name ? m_errorSum : NAN;
        m_lastQuery = result.query;
        m_parameters = result.query.DescribeParameters();
    }
    m_errorSum += score.error;
    m_correct += score.correct;
    m_correctLive += score.correctLive;
    m_empty += result.items.empty() && !result.answer.result && result.answer.numbers.empty();
    m_flagged += result.answer.flagged;
    m_ownTraffic += result.cost;
    m_maxDelayS = std::max(m_maxDelayS, ToSeconds(result.started - result.asked));
    if (m_keepQueries)
    {
        Record(result, score, coverage, frames - std::exchange(m_recordedFrames, frames));
    }
    m_scoreTrace(result, score);
}

bool
Monitoring::KnowsJoules() const
{
    const auto radio = m_deployment->records.front().radio;
    return radio && !radio->IsOnlyWatching();
}

void
Monitoring::Record(const QueryResult& result, const Score& score, double coverage, uint64_t frames)
{
    std::string ids;
    std::string values;
    for (const Item& item : result.items)
    {
        AppendId(ids, GetId(item.sensor));
        if (result.answer.numbers.empty())
        {
            AppendNumber(values, item.value);
        }
    }
    for (const double number : result.answer.numbers)
    {
        AppendNumber(values, number);
    }
    const double known = KnowsJoules() ? 1 : NAN;
    const Cost& cost = result.cost;
    const Cost& upkeep = result.upkeep;
    m_queries.AddRow(result.step,
                     ToSeconds(result.started),
                     cost.uplinks,
                     cost.broadcasts,
                     cost.rounds,
                     known * cost.energy.ActiveJ(),
                     upkeep.uplinks,
                     upkeep.broadcasts,
                     upkeep.rounds,
                     known * upkeep.energy.ActiveJ(),
                     ToSeconds(result.started - result.asked),
                     ToSeconds(result.answered - result.started),
                     score.correct,
                     result.answer.flagged,
                     ids,
                     values,
                     score.rank,
                     score.correctLive,
                     coverage,
                     result.query.name,
                     m_parameters,
                     result.answer.result,
                     score.error,
                     frames);
}

Table
Monitoring::GetQueries() const
{
    // What has followed the last answer has no later row to go to.
    Table queries = m_queries;
    const Cost open = GetServer()->GetOpenCost();
    const auto add = [&](const char* column, double more) {
        if (const size_t rows = queries.GetRowCount(); rows > 0)
        {
            queries.SetNumber(rows - 1, column, queries.GetNumber(rows - 1, column) + more);
        }
    };
    add("upkeep_uplinks", open.uplinks);
    add("upkeep_broadcasts", open.broadcasts);
    add("upkeep_rounds", open.rounds);
    add("upkeep_energy_j", open.energy.ActiveJ());
    add("frames", CountFrames() - m_recordedFrames);
    return queries;
}

uint32_t
Monitoring::CountAlive() const
{
    return GetServer()->GetStrength().alive;
}

Table
Monitoring::GetSummary() const
{
    const auto server = GetServer();
    NodeContainer nodes;
    uint64_t unreachable = 0;
    std::string unreachableIds;
    for (uint32_t sensor = 0; sensor < m_sensors.GetN(); ++sensor)
    {
        nodes.Add(m_sensors.Get(sensor)->GetNode());
        if (m_deployment->records[sensor].unreachable)
        {
            ++unreachable;
            AppendId(unreachableIds, GetId(sensor));
        }
    }

    StringValue protocol;
    server->GetAttribute("Protocol", protocol);
    const Traffic traffic = server->GetTraffic();
    const uint64_t frames = CountFrames();
    Table summary;
    summary.Put("protocol", protocol.Get())
        .Put("n", m_sensors.GetN())
        .Put("path", server->IsTuned() ? "tuned" : "packets")
        .Put("steps", m_service->GetSteps())
        .Put("asked", m_service->GetAnswers() + server->CountAbandoned())
        .Put("queries", m_service->GetAnswers())
        .Put("correct", m_correct)
        .Put("correct_live", m_correctLive)
        .Put("error", server->CountAbandoned() > 0 ? NAN : m_errorSum / m_service->GetAnswers())
        .Put("empty", m_empty + server->CountAbandoned())
        .Put("flagged", m_flagged)
        .Put("messages", traffic.Messages())
        .Put("uplinks", traffic.uplinks)
        .Put("broadcasts", traffic.broadcasts)
        .Put("rounds", traffic.rounds)
        .Put("upkeep_messages", traffic.Messages() - m_ownTraffic.Messages())
        .Put("frames", frames)
        .Put("max_delay_s", m_maxDelayS)
        .Put("unreachable", unreachable)
        .Put("unreachable_ids", unreachableIds)
        .Put("server_death_s", m_service->GetServerDeath().transform(ToSeconds));
    PutEnergyTotals(nodes, summary, m_service->GetLifetime());
    m_service->Put(summary, frames, KnowsJoules());
    PutRouteTotals(*server, *m_deployment, summary);
    return summary;
}

Table
Monitoring::GetNodes() const
{
    const auto server = GetServer();
    std::vector<std::string> columns = WithNodeEnergyColumns(
        {"node", "id", "messages", "received", "missed_steps", "unreachable"});
    columns.insert(columns.end(), {"parent", "depth", "frames", "delivery", "latency_s"});
    Table nodes(std::move(columns));
    nodes.Reserve(m_sensors.GetN());
    for (uint32_t sensor = 0; sensor < m_sensors.GetN(); ++sensor)
    {
        const SensorRecord& record = server->GetRecord(sensor);
        nodes.Add(sensor);
        m_ids.empty() ? nodes.Add(sensor + 1) : nodes.Add(m_ids[sensor]);
        nodes.Add(record.uplinks);
        nodes.Add(record.requests);
        nodes.Add(record.missedSteps);
        nodes.Add(record.unreachable);
        AddNodeEnergy(m_sensors.Get(sensor)->GetNode(), nodes);
        const Route route = GetRoute(*m_deployment, sensor);
        nodes.Add(!route.depth
                      ? ""
                      : (route.parent == Routing::SERVER ? m_serverId : GetId(route.parent)));
        nodes.Add(route.depth);
        nodes.Add(record.application->GetEndpoint().CountFrames().value_or(record.uplinks));
        nodes.Add(GetDelivery(record));
        nodes.Add(record.uplinks > 0 ? record.latencyNs / 1e9 / record.uplinks : NAN);
    }
    return nodes;
}

Results
Monitoring::GetResults() const
{
    Results results;
    results["summary"] = GetSummary();
    results["queries"] = GetQueries();
    results["nodes"] = GetNodes();
    return results;
}

void
Monitoring::Print(std::ostream& out) const
{
    PrintMonitoringSummary(GetSummary(), out);
}

void
Monitoring::Save(const std::string& folder) const
{
    const Results results = GetResults();
    SaveScriptResults(folder, results, GetMonitoringPlots(results));
}

void
Monitoring::DoDispose()
{
    m_sensors = {};
    m_service.reset();
    m_deployment = nullptr;
    Object::DoDispose();
}

} // namespace ns3::wsn
