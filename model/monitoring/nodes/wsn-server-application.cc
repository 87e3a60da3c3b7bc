// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-server-application.h"

#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/pointer.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"
#include "ns3/wsn-accessors.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-node-energy.h"
#include "ns3/wsn-sensor-application.h"
#include "ns3/wsn-server-transport.h"
#include "ns3/wsn-tree-routing.h"

#include <ranges>
#include <utility>

namespace ns3::wsn
{

NS_LOG_COMPONENT_DEFINE("WsnServerApplication");
NS_OBJECT_ENSURE_REGISTERED(ServerApplication);

TypeId
ServerApplication::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::wsn::ServerApplication")
            .SetParent<Application>()
            .SetGroupName("Wsn")
            .AddConstructor<ServerApplication>()
            .AddAttribute("Protocol",
                          "The monitoring protocol's name.",
                          StringValue("adaptive"),
                          UntilStart<ServerApplication>(
                              MakeStringAccessor(&ServerApplication::m_protocolName)),
                          MakeStringChecker())
            .AddAttribute(
                "Phi",
                "P(height >= h) = Phi^(h - 1). Smaller means fewer rounds and more uplinks.",
                DoubleValue(0.5),
                UntilStart<ServerApplication>(MakeDoubleAccessor(&ServerApplication::m_phi)),
                MakeDoubleChecker<double>(0, 0.5))
            .AddAttribute("StepInterval",
                          "The time between wake-ups.",
                          TimeValue(Seconds(30)),
                          MakeTimeAccessor(&ServerApplication::m_interval),
                          MakeTimeChecker(NanoSeconds(1)))
            .AddAttribute("MaxSteps",
                          "The server finishes after this many steps; 0 means never.",
                          UintegerValue(0),
                          MakeUintegerAccessor(&ServerApplication::m_maxSteps),
                          MakeUintegerChecker<uint64_t>())
            .AddAttribute("Until",
                          "The server also finishes when this many sensors have died.",
                          EnumValue(LAST_STEP),
                          MakeEnumMemberAccessor(&ServerApplication::m_until),
                          MakeEnumChecker(LAST_STEP,
                                          "LastStep",
                                          FIRST_DEATH,
                                          "FirstDeath",
                                          HALF_DEAD,
                                          "HalfDead",
                                          ALL_DEAD,
                                          "AllDead"))
            .AddAttribute(
                "HeartbeatSteps",
                "How long a filter's members may be silent, and the period of its repeats.",
                UintegerValue(MonitoringSettings().heartbeatSteps),
                UntilStart<ServerApplication>(
                    MakeUintegerAccessor(&ServerApplication::m_heartbeatSteps)),
                MakeUintegerChecker<uint16_t>(1))
            .AddAttribute(
                "Path",
                "Packets forces the packet-by-packet path on the ideal channel.",
                EnumValue(AUTO),
                UntilStart<ServerApplication>(MakeEnumMemberAccessor(&ServerApplication::m_path)),
                MakeEnumChecker(AUTO, "Auto", PACKETS, "Packets"))
            .AddAttribute(
                "Routing",
                "Who each sensor's parent is. With none, the server if all have good links with "
                "it, and otherwise a tree.",
                PointerValue(),
                UntilStart<ServerApplication>(MakePointerAccessor(&ServerApplication::m_routing)),
                MakePointerChecker<Routing>())
            .AddAttribute(
                "ReplySlot",
                "On a lossy link, the air time for one reply; 0 suits it to the link.",
                TimeValue(Time(0)),
                UntilStart<ServerApplication>(MakeTimeAccessor(&ServerApplication::m_replySlot)),
                MakeTimeChecker(Time(0)))
            .AddAttribute(
                "Guard",
                "On a lossy link, the time for a poll's way out and a reply's way back; "
                "0 suits it to the link.",
                TimeValue(Time(0)),
                UntilStart<ServerApplication>(MakeTimeAccessor(&ServerApplication::m_guard)),
                MakeTimeChecker(Time(0)))
            .AddAttribute("QuietPolls",
                          "On a lossy star, the fewest unanswered polls in a row that end a round.",
                          UintegerValue(RoundTiming().quietPolls),
                          UntilStart<ServerApplication>(
                              MakeUintegerAccessor(&ServerApplication::m_quietPolls)),
                          MakeUintegerChecker<uint32_t>(1, 100))
            .AddTraceSource("Step",
                            "A step is about to begin: the last moment to set its readings.",
                            MakeTraceSourceAccessor(&ServerApplication::m_stepTrace),
                            "ns3::wsn::ServerApplication::StepCallback")
            .AddTraceSource("Answer",
                            "A query has been answered.",
                            MakeTraceSourceAccessor(&ServerApplication::m_answerTrace),
                            "ns3::wsn::ServerApplication::AnswerCallback")
            .AddTraceSource("Broadcast",
                            "The protocol sends a request.",
                            MakeTraceSourceAccessor(&ServerApplication::m_broadcastTrace),
                            "ns3::wsn::ServerApplication::RequestCallback")
            .AddTraceSource("Uplink",
                            "A round has ended with this among its replies.",
                            MakeTraceSourceAccessor(&ServerApplication::m_uplinkTrace),
                            "ns3::wsn::ServerApplication::ReplyCallback")
            .AddTraceSource("SetUp",
                            "The tree stands, and the first step's queries begin.",
                            MakeTraceSourceAccessor(&ServerApplication::m_setUpTrace),
                            "ns3::TracedValueCallback::Void")
            .AddTraceSource("Ended",
                            "No step follows, because the server has finished or was stopped.",
                            MakeTraceSourceAccessor(&ServerApplication::m_endedTrace),
                            "ns3::TracedValueCallback::Void")
            .AddTraceSource("Finished",
                            "The last of MaxSteps steps is over, its sleep included, or no sensor "
                            "is left for the rest.",
                            MakeTraceSourceAccessor(&ServerApplication::m_finishedTrace),
                            "ns3::TracedValueCallback::Void");
    return tid;
}

ServerApplication::ServerApplication()
    : m_stream(CreateObject<UniformRandomVariable>())
{
}

ServerApplication::~ServerApplication() = default;

void
ServerApplication::Join(Ptr<Deployment> deployment, Ptr<Endpoint> endpoint)
{
    m_deployment = deployment;
    m_endpoint = endpoint;
}

Deployment&
ServerApplication::GetDeployment() const
{
    if (!m_deployment)
    {
        throw Error("the server has no network: MonitoringHelper did not install it, or the "
                    "simulation has been destroyed");
    }
    return *m_deployment;
}

bool
ServerApplication::HasStarted() const
{
    return m_transport != nullptr;
}

void
ServerApplication::Ask(const Query& query, ResultCallback callback)
{
    query.Validate();
    m_queue.push_back({query, std::move(callback), Simulator::Now(), false});
}

void
ServerApplication::AskEveryStep(const Query& query, ResultCallback callback)
{
    query.Validate();
    m_standing.push_back({query, std::move(callback), {}, true});
}

Traffic
ServerApplication::GetTraffic() const
{
    GetDeployment();
    return m_session ? m_session->GetTotalTraffic() : Traffic{};
}

Cost
ServerApplication::GetOpenCost() const
{
    return m_session ? Cost{m_session->GetOpenTraffic(), m_transport->GetOpenEnergy()} : Cost{};
}

uint64_t
ServerApplication::CountAbandoned() const
{
    return m_abandoned;
}

uint64_t
ServerApplication::GetLateSteps() const
{
    return m_lateSteps;
}

Time
ServerApplication::GetServed(Time time) const
{
    return m_servedBefore + std::min(time - m_stepBegan, m_interval);
}

Time
ServerApplication::GetInterval() const
{
    return m_interval;
}

uint64_t
ServerApplication::GetMaxSteps() const
{
    return m_maxSteps;
}

Strength
ServerApplication::GetStrength() const
{
    return m_transport ? m_transport->GetStrength() : GetDeployment().GetStrength();
}

const SensorRecord&
ServerApplication::GetRecord(uint32_t sensor) const
{
    const SensorRecord& record = GetDeployment().records.at(sensor);
    if (m_transport)
    {
        m_transport->Settle(sensor);
    }
    return record;
}

Ptr<Routing>
ServerApplication::GetRouting() const
{
    return m_routing;
}

uint64_t
ServerApplication::CountFrames() const
{
    return (m_transport ? m_transport->CountFrames() : std::nullopt)
        .value_or(GetTraffic().Messages());
}

bool
ServerApplication::IsTuned() const
{
    return m_transport && m_transport->IsTuned();
}

int64_t
ServerApplication::AssignStreams(int64_t stream)
{
    m_stream->SetStream(stream);
    return 1 + (m_routing ? m_routing->AssignStreams(stream + 1) : 0);
}

void
ServerApplication::DoInitialize()
{
    if (m_startTime.IsStrictlyPositive())
    {
        for (const SensorRecord& record : GetDeployment().records)
        {
            Endpoint::PutToSleep(record.application->GetEndpoint().GetDevice());
        }
    }
    Application::DoInitialize();
}

void
ServerApplication::StartApplication()
{
    RequireFineTime();
    Deployment& deployment = GetDeployment();
    deployment.protocol = MakeMonitoringProtocol(m_protocolName, {m_heartbeatSteps});
    deployment.hasTriggers |= static_cast<bool>(deployment.protocol->MakeTrigger());
    deployment.lottery.emplace(deployment.field.GetSize(), m_phi, DrawSeed(*m_stream));
    m_routing = m_routing ? m_routing : ServerTransport::ChooseRouting(deployment, *m_endpoint);
    m_fiber = std::make_unique<Fiber>([this] { Serve(); });
    m_transport = std::make_unique<ServerTransport>(
        deployment,
        *m_endpoint,
        *m_fiber,
        ServerTransport::Settings{m_routing,
                                  m_heartbeatSteps,
                                  m_path == PACKETS,
                                  {m_replySlot, m_guard, m_quietPolls},
                                  m_stream,
                                  m_broadcastTrace,
                                  m_uplinkTrace});
    m_session.emplace(deployment.lottery->GetHeights(), *m_transport);
    m_firstWake = m_stepBegan = Simulator::Now();
    WakeAt(m_firstWake);
}

void
ServerApplication::StopApplication()
{
    m_stopping = true;
}

void
ServerApplication::WakeAt(Time time)
{
    m_wake = Simulator::Schedule(time - Simulator::Now(), [this] {
        m_wake = Simulator::ScheduleNow(&Fiber::Resume, m_fiber.get());
    });
}

void
ServerApplication::Serve()
{
    while (!m_stopping && (m_maxSteps == 0 || m_step < m_maxSteps))
    {
        if (HasServedEnough())
        {
            m_maxSteps = m_step;
            break;
        }
        if (m_maxSteps > 0 && GetStrength().alive == 0)
        {
            m_abandoned = m_standing.size() * (m_maxSteps - m_step) + m_queue.size();
            break;
        }
        RunStep();
        const Time began = m_stepBegan;
        ++m_step;
        m_lateSteps += Simulator::Now() - m_firstWake > m_servedBefore + m_interval;
        const int64_t busy = (Simulator::Now() - began).GetTimeStep();
        const int64_t interval = m_interval.GetTimeStep();
        const Time next =
            began + m_interval * std::max<int64_t>(1, (busy + interval - 1) / interval);
        m_transport->IdleUntil(next);
        WakeAt(next);
        m_fiber->Wait();
    }
    m_transport->Finish();
    m_fiber->CallOutside([this] { m_endedTrace(); });
    if (!m_stopping)
    {
        m_fiber->CallOutside([this] { m_finishedTrace(); });
    }
}

bool
ServerApplication::HasServedEnough()
{
    if (m_until == LAST_STEP || m_step == 0)
    {
        return false;
    }
    const size_t n = m_deployment->records.size();
    const Strength strength = GetStrength();
    m_unservedSteps = strength.covered > 0 ? 0 : m_unservedSteps + 1;
    const size_t deaths = m_until == FIRST_DEATH ? 1 : (m_until == HALF_DEAD ? (n + 1) / 2 : n);
    // Longer than any repair takes.
    return n - strength.alive >= deaths || m_unservedSteps > 10U + m_heartbeatSteps;
}

void
ServerApplication::RunStep()
{
    m_fiber->CallOutside([this] { m_stepTrace(m_step); });
    m_servedBefore += m_step > 0 ? m_interval : Time(0);
    m_stepBegan = Simulator::Now();
    std::vector<Waiting> queries = m_standing;
    queries.append_range(std::exchange(m_queue, {}));

    m_session->SetAccount(Account::UPKEEP);
    m_transport->Route(m_step);
    if (m_step == 0 && DynamicCast<TreeRouting>(m_routing))
    {
        m_firstWake = m_stepBegan = Simulator::Now();
        m_fiber->CallOutside([this] { m_setUpTrace(); });
    }
    for (Waiting& waiting : queries)
    {
        waiting.asked = waiting.everyStep ? m_firstWake + m_servedBefore : waiting.asked;
    }
    m_turnBegan = m_stepBegan;
    const Replies reports = m_transport->WakeUp(m_step, m_session->ExpectsReports());
    m_deployment->protocol->StartStep(
        *m_session,
        m_step,
        reports,
        {std::from_range, queries | std::views::transform(&Waiting::query)});
    for (const Waiting& waiting : queries)
    {
        RunQuery(waiting, &waiting == &queries.back());
    }
    if (queries.empty())
    {
        m_session->SetAccount(Account::UPKEEP);
        m_session->TakeDoubt();
        m_transport->Close();
    }
}

void
ServerApplication::RunQuery(const Waiting& waiting, bool last)
{
    QueryResult result;
    result.query = waiting.query;
    result.step = m_step;
    result.asked = waiting.asked;
    result.started = m_turnBegan;
    m_session->SetMoreFollows(!last);
    result.answer = m_deployment->protocol->Run(*m_session, waiting.query, waiting.everyStep);
    result.answer.flagged |= m_session->TakeDoubt();
    result.answered = m_turnBegan = Simulator::Now();
    const QueryType& type = waiting.query.GetType();
    result.items.reserve(result.answer.keys.size());
    for (const Key& key : result.answer.keys)
    {
        if (key.sensor >= m_deployment->records.size())
        {
            throw Error("the answer of the protocol {} names sensor {}, and there are {}",
                        m_protocolName,
                        key.sensor,
                        m_deployment->records.size());
        }
        const double value = type.GetAxis(waiting.query, result.items.size()).Orient(key.value);
        Item& item = result.items.emplace_back();
        item.sensor = key.sensor;
        item.value = value;
    }
    if (last)
    {
        m_transport->Close();
    }

    NS_LOG_INFO("Step " << m_step << " has an answer of " << result.items.size() << " keys");
    m_transport->CloseAccount(Account::QUERY);
    result.cost = TakeCost(Account::QUERY);
    result.upkeep = TakeCost(Account::UPKEEP);
    m_fiber->CallOutside([&] {
        m_answerTrace(result);
        if (waiting.callback)
        {
            waiting.callback(result);
        }
    });
}

Cost
ServerApplication::TakeCost(Account account)
{
    return {m_session->TakeTraffic(account), m_transport->TakeEnergy(account)};
}

void
ServerApplication::DoDispose()
{
    m_wake.Cancel();
    m_fiber.reset();
    m_session.reset();
    m_transport.reset();
    m_deployment = nullptr;
    m_routing = nullptr;
    m_standing.clear();
    m_queue.clear();
    Application::DoDispose();
}

} // namespace ns3::wsn
