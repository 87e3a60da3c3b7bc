// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-node-population.h"

#include "ns3/boolean.h"
#include "ns3/node.h"
#include "ns3/simulator.h"
#include "ns3/wsn-accessors.h"
#include "ns3/wsn-broadcast-net-device.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-handshake-pairing.h"
#include "ns3/wsn-lifetime.h"
#include "ns3/wsn-pairing-scheduler.h"

#include <algorithm>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(NodePopulation);

TypeId
NodePopulation::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::wsn::NodePopulation")
            .SetParent<Population>()
            .SetGroupName("Wsn")
            .AddConstructor<NodePopulation>()
            .AddAttribute(
                "ForcePackets",
                "Send every packet even where the tuned path gives the same results.",
                BooleanValue(false),
                UntilStart<NodePopulation>(MakeBooleanAccessor(&NodePopulation::m_forcePackets)),
                MakeBooleanChecker())
            .AddAttribute(
                "ReplyTimeout",
                "How long an agent in a handshake waits for the next message.",
                TimeValue(MilliSeconds(50)),
                UntilStart<NodePopulation>(MakeTimeAccessor(&NodePopulation::m_replyTimeout)),
                MakeTimeChecker(MicroSeconds(1)))
            .AddAttribute("AirTimePerNeighbour",
                          "An agent makes an offer once in this time for each of its neighbours, "
                          "or once in TimeUnit if that is longer, so that a crowd does not jam "
                          "the channel.",
                          TimeValue(MilliSeconds(30)),
                          UntilStart<NodePopulation>(
                              MakeTimeAccessor(&NodePopulation::m_airTimePerNeighbour)),
                          MakeTimeChecker(Time(0)))
            .AddAttribute(
                "StallTimeout",
                "A run with handshakes ends when none has succeeded for this long.",
                TimeValue(Hours(1)),
                UntilStart<NodePopulation>(MakeTimeAccessor(&NodePopulation::m_stallTimeout)),
                MakeTimeChecker(MicroSeconds(1)));
    return tid;
}

NodePopulation::NodePopulation() = default;
NodePopulation::~NodePopulation() = default;

void
NodePopulation::AddAgent(Ptr<RandomPairingApplication> agent, Ptr<NetDevice> device)
{
    if (m_agents.size() >= GetSize())
    {
        throw Error("the protocol is for {} agents, and there are more", GetSize());
    }
    agent->Join(this, m_agents.size(), device);
    m_agents.push_back(agent);
}

Ptr<RandomPairingApplication>
NodePopulation::GetAgent(uint32_t index) const
{
    return m_agents.at(index);
}

void
NodePopulation::SetGraph(std::shared_ptr<const InteractionGraph> graph)
{
    if (HasStarted())
    {
        throw Error("the graph cannot change in mid-run");
    }
    if (graph && graph->GetSize() != GetSize())
    {
        throw Error("the graph has {} agents, and the protocol {}", graph->GetSize(), GetSize());
    }
    m_graph = std::move(graph);
}

uint64_t
NodePopulation::CountUnreachable() const
{
    RequireAgents();
    return m_scheduled ? 0 : std::ranges::count_if(m_agents, [](const auto& agent) {
        return agent->GetMessagesReceived() == 0 && agent->IsAlive();
    });
}

bool
NodePopulation::IsTuned() const
{
    RequireAgents();
    return m_mechanism && m_mechanism->IsTuned();
}

std::optional<Lifetime>
NodePopulation::GetLifetime() const
{
    RequireAgents();
    return m_gauge ? m_gauge->Read([this](Time time) { return time - GetTimeOf(0); }) : m_lifetime;
}

PairingMechanism*
NodePopulation::GetMechanism() const
{
    return m_mechanism.get();
}

void
NodePopulation::RequireAgents() const
{
    if (m_disposed)
    {
        throw Error(
            "the simulation has been destroyed; read its results before Simulator::Destroy()");
    }
}

bool
NodePopulation::IsOnIdealChannel() const
{
    const auto first = m_agents[0]->GetDevice();
    return first && std::ranges::all_of(m_agents, [&](const auto& agent) {
               const auto device = DynamicCast<BroadcastNetDevice>(agent->GetDevice());
               return device && device->GetChannel() == first->GetChannel();
           });
}

void
NodePopulation::Launch()
{
    if (m_agents.size() != GetSize())
    {
        throw Error("the protocol is for {} agents, not {}", GetSize(), m_agents.size());
    }
    m_scheduled = IsOnIdealChannel();
    if (m_scheduled &&
        StaticCast<BroadcastChannel>(m_agents[0]->GetDevice()->GetChannel())->IsLimited())
    {
        throw Error("a scheduler pairs agents whatever the channel's range or links; give it an "
                    "interaction graph");
    }
    if (m_graph && !m_scheduled)
    {
        throw Error("an interaction graph needs the ideal channel; on a radio, range decides");
    }

    const uint64_t seed = Begin();
    m_gauge = std::make_unique<LifetimeGauge>(m_agents.size(), [this](uint32_t index) {
        return m_agents[index]->GetRadio();
    });
    m_array = std::make_unique<AgentArray>(GetTable(), m_graph, seed);
    for (const auto& agent : m_agents)
    {
        if (!agent->IsAlive())
        {
            m_array->Remove(agent->GetIndex());
        }
    }
    if (m_scheduled)
    {
        m_mechanism = std::make_unique<PairingScheduler>(*this, *m_array, m_forcePackets);
    }
    else
    {
        m_mechanism = std::make_unique<HandshakePairing>(
            *this,
            HandshakeTiming{m_replyTimeout, m_airTimePerNeighbour},
            m_stallTimeout,
            ~seed);
    }
    m_mechanism->Start();
}

void
NodePopulation::NotifyActivity(uint32_t index)
{
    if (!m_array && m_launch.IsExpired())
    {
        // After the other applications that start now.
        m_launch = Simulator::ScheduleNow(&NodePopulation::Launch, this);
    }
    else if (IsRunning())
    {
        m_mechanism->NotifyActivity(index);
    }
}

void
NodePopulation::NotifyDeath(uint32_t index)
{
    if (m_array && !IsRunning())
    {
        return;
    }
    ++m_dead;
    m_stopped.erase(index);
    if (m_mechanism)
    {
        m_mechanism->NotifyActivity(index);
        m_array->Remove(index);
    }
}

void
NodePopulation::NotifyStop(uint32_t index)
{
    if (m_stopping.empty())
    {
        Simulator::ScheduleNow(&NodePopulation::WithdrawStopped, this);
    }
    m_stopping.push_back(index);
}

void
NodePopulation::WithdrawStopped()
{
    std::vector<uint32_t> leaving = std::exchange(m_stopping, {});
    std::erase_if(leaving, [this](uint32_t index) { return !m_agents[index]->IsAlive(); });
    if (!IsRunning())
    {
        return;
    }
    if (m_dead + m_stopped.size() + leaving.size() == GetSize())
    {
        Finish(PopulationOutcome::STOPPED);
        return;
    }
    for (const uint32_t index : leaving)
    {
        m_mechanism->NotifyActivity(index);
        m_array->Withdraw(index);
        m_stopped.insert(index);
    }
}

void
NodePopulation::NotifyDisposed()
{
    m_disposed = true;
    m_mechanism.reset();
}

void
NodePopulation::NotifyFinished()
{
    m_lifetime = GetLifetime();
    m_gauge.reset();
    m_mechanism->Stop();
}

void
NodePopulation::Settle(uint32_t index)
{
    if (m_mechanism)
    {
        m_mechanism->Settle(index);
    }
}

StateCode
NodePopulation::GetState(uint32_t index)
{
    if (!m_array)
    {
        throw Error("the agents get their states when the first of them starts");
    }
    RequireAgents();
    m_mechanism->CatchUp();
    return GetTable().GetCode(m_array->GetState(index));
}

void
NodePopulation::SetState(uint32_t index, StateCode state)
{
    m_array->SetState(index, GetTable().Find(state));
}

std::pair<StateCode, StateCode>
NodePopulation::Interact(StateCode initiator, StateCode responder, double coin)
{
    StateTable& table = GetTable();
    const StateId first = table.Find(initiator);
    const StatePair after = table.Apply(first, table.Find(responder), [=] { return coin; });
    return {table.GetCode(Initiator(after)), table.GetCode(Responder(after))};
}

Population::Progress
NodePopulation::GetProgress()
{
    RequireAgents();
    const uint64_t interactions = m_mechanism->CountInteractions();
    return {m_array->GetCensus(), interactions, m_array->GetChanges(), m_dead, m_stopped.size()};
}

bool
NodePopulation::IsSilent(const Census& /* always the array's */)
{
    return !m_mechanism->IsChangePending() && m_array->IsSilent();
}

void
NodePopulation::AddCosts(PopulationResult& result)
{
    for (const auto& agent : m_agents)
    {
        result.messages += agent->GetMessagesSent();
        result.energy += agent->GetRadio() ? agent->GetRadio()->GetEnergy() : RadioEnergy{};
        result.deadContenders +=
            !agent->IsAlive() && GetTable().IsContender(m_array->GetState(agent->GetIndex()));
    }
    result.incomplete = m_mechanism->CountIncomplete();
}

double
NodePopulation::GetDefaultTimeLimit() const
{
    // A handshake takes ten thousand times the work of a scheduled interaction.
    return m_scheduled ? Population::GetDefaultTimeLimit() : 2000.0 + 20.0 * m_agents.size();
}

} // namespace ns3::wsn
