// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-tuned-mac.h"

#include "ns3/simulator.h"
#include "ns3/wsn-monitoring-headers.h"
#include "ns3/wsn-request-header.h"
#include "ns3/wsn-sensor-application.h"

#include <algorithm>
#include <ranges>
#include <span>

namespace ns3::wsn
{

namespace
{

int64_t
NowNs()
{
    return Simulator::Now().GetNanoSeconds();
}

int64_t
GetAirNs(const BroadcastChannel& channel, const Reply& reply)
{
    return channel.GetFrameDuration(ReplyHeader::SizeOf(reply), FrameUse::DATA).GetNanoSeconds();
}

/// The sensors, and last the server.
TunedPath::Members
GetMembers(const Deployment& deployment, const Endpoint& server)
{
    // A Crowd runs no code of a user's on the sensors, and every device would hear its broadcasts.
    const bool plain =
        !deployment.protocol->MakeSensorSide() &&
        server.GetDevice()->GetChannel()->GetNDevices() == deployment.records.size() + 1;
    return [&deployment, &server, plain](uint32_t node) -> TunedPath::Member {
        if (node == deployment.records.size())
        {
            return {server.GetDevice(), nullptr, plain};
        }
        const SensorRecord& record = deployment.records[node];
        return {record.application->GetEndpoint().GetDevice(),
                record.radio,
                plain && record.radio && !deployment.hasTriggers};
    };
}

} // namespace

TunedMac::TunedMac(Deployment& deployment, const Endpoint& server)
    : ServerMac(deployment),
      m_server(server),
      m_channel(StaticCast<BroadcastChannel>(server.GetDevice()->GetChannel())),
      m_gapNs(m_channel->GetFrameGap().GetNanoSeconds()),
      m_checkNs(m_channel->GetCheckDuration().GetNanoSeconds()),
      m_replyNs{GetAirNs(*m_channel, {.kind = Reply::Kind::TICK}),
                GetAirNs(*m_channel, {}),
                GetAirNs(*m_channel, {.planar = true})},
      m_path(m_channel, deployment.records.size() + 1, GetMembers(deployment, server), *this),
      m_crowd(deployment.field, *deployment.lottery),
      m_coveredNs(NowNs())
{
    if (m_path.IsOpen())
    {
        Start();
    }
}

void
TunedMac::Start()
{
    const std::vector<SensorRecord>& records = m_deployment.records;
    m_energy.emplace(
        std::vector(std::from_range, records | std::views::transform(&SensorRecord::radio)),
        static_cast<Accelerator&>(*this));
    m_ledgers.resize(records.size());
    m_sendW.resize(records.size());
    m_receiveW = records[0].radio->GetPowerW(RadioState::RECEIVE);
    m_listenW = records[0].radio->GetPowerW(RadioState::LISTEN);
    for (uint32_t i = 0; i < records.size(); ++i)
    {
        const RadioEnergyModel& radio = *records[i].radio;
        m_sendW[i] = radio.GetPowerW(RadioState::SEND);
        m_maxSendW = std::max(m_maxSendW, m_sendW[i]);
        m_maxSleepW = std::max(m_maxSleepW, radio.GetPowerW(RadioState::SLEEP));
        if (radio.IsOn() && radio.GetPowerW(RadioState::RECEIVE) == m_receiveW &&
            radio.GetPowerW(RadioState::LISTEN) == m_listenW)
        {
            m_meter.Add(radio);
            m_energy->Defer(i);
        }
        else
        {
            m_live.push_back(i);
        }
    }
}

TunedMac::~TunedMac()
{
    m_event.Cancel();
    for (uint32_t i = 0; i < m_ledgers.size(); ++i)
    {
        m_energy->IsDeferred(i) ? m_energy->HandBack(i) : TunedMac::Settle(i);
    }
}

bool
TunedMac::IsOpen()
{
    if (m_deployment.hasTriggers)
    {
        m_path.Reconsider();
    }
    return m_path.IsOpen();
}

void
TunedMac::NotifyChange()
{
    m_path.Reconsider();
}

void
TunedMac::HandOver()
{
    for (uint32_t i = 0; i < m_ledgers.size(); ++i)
    {
        m_crowd.HandOver(i, m_deployment.records[i].application->GetSensor());
    }
}

void
TunedMac::WakeUp(uint64_t step, bool)
{
    ++m_steps;
    Reserve(0, NowNs());
    if (std::exchange(m_runningChanges, m_deployment.runningChanges) != m_deployment.runningChanges)
    {
        for (uint32_t i = 0; i < m_ledgers.size(); ++i)
        {
            m_crowd.SetPresent(i, m_deployment.CallRoll(i));
        }
    }
    auto dead = [this](uint32_t sensor) {
        m_crowd.SetPresent(sensor, m_deployment.CallRoll(sensor));
        const RadioEnergyModel& radio = *m_deployment.records[sensor].radio;
        if (!radio.IsOn())
        {
            m_meter.Add(radio);
        }
        return !radio.IsOn();
    };
    m_buried += std::erase_if(m_live, dead);
    m_crowd.WakeUp(step, m_due);
    After(0, &TunedMac::StartReplies);
}

void
TunedMac::Listen(const Hearing& hearing)
{
    m_crowd.Report(hearing.rule, m_due);
    After(0, &TunedMac::StartReplies);
}

void
TunedMac::Exchange(const Request& request)
{
    m_crowd.Announce(request);
    const uint32_t bytes = RequestHeader::SizeOf(request);
    m_server.RequireRoom(bytes);
    const Time duration = m_channel->GetFrameDuration(bytes);
    StartListening(RadioState::RECEIVE,
                   Attention::ATTENDING,
                   duration.GetNanoSeconds(),
                   &TunedMac::EndBroadcast);
}

void
TunedMac::EndBroadcast()
{
    EndListening();
    m_crowd.Hear(m_burst.durationNs, m_due);
    After(m_gapNs, &TunedMac::StartReplies);
}

void
TunedMac::ExchangeSlot()
{
    StartListening(RadioState::LISTEN, Attention::QUEUED, m_checkNs, &TunedMac::EndSlotCheck);
}

void
TunedMac::EndSlotCheck()
{
    EndListening();
    m_crowd.PassSlot(m_due);
    StartReplies();
}

void
TunedMac::Close()
{
    StartListening(RadioState::LISTEN, Attention::WAITING, m_checkNs, &TunedMac::EndLastCheck);
}

void
TunedMac::EndLastCheck()
{
    EndListening();
    m_crowd.FallAsleep();
    m_replies.Clear();
    m_done();
}

void
TunedMac::IdleUntil(Time time)
{
    Reserve(0, time.GetNanoSeconds());
}

void
TunedMac::StartListening(RadioState state,
                         Attention listeners,
                         int64_t durationNs,
                         void (TunedMac::*next)())
{
    Reserve(std::max(m_receiveW, m_listenW) * durationNs * 1e-9, NowNs() + durationNs + m_gapNs);
    m_burst = {state, listeners, NowNs(), durationNs};
    for (uint32_t sensor : m_live)
    {
        if (m_crowd.GetAttention(sensor) >= listeners)
        {
            Switch(sensor, state);
        }
    }
    After(durationNs, next);
}

void
TunedMac::EndListening()
{
    const RadioState state = std::exchange(m_burst.state, RadioState::SLEEP);
    int64_t liveListeners = 0;
    for (uint32_t sensor : m_live)
    {
        liveListeners +=
            m_crowd.GetAttention(sensor) >= m_burst.listeners && Switch(sensor, RadioState::SLEEP);
    }
    m_meter.Add(state,
                state == RadioState::RECEIVE ? m_receiveW : m_listenW,
                m_burst.durationNs,
                m_crowd.Count(m_burst.listeners) - liveListeners);
}

bool
TunedMac::Switch(uint32_t sensor, RadioState state)
{
    RadioEnergyModel& radio = *m_deployment.records[sensor].radio;
    radio.SetState(state);
    if (!radio.IsOn())
    {
        m_crowd.SetPresent(sensor, false);
    }
    return radio.IsOn();
}

void
TunedMac::StartReplies()
{
    m_replies.Clear();
    m_cursor = 0;
    const size_t ownFrames = std::min(m_due.size(), Request::MAX_INSTANCES);
    const int64_t longestNs = m_replyNs[2];
    Reserve(m_maxSendW * ownFrames * longestNs * 1e-9,
            NowNs() + m_due.size() * (longestNs + m_gapNs));
    SendReplies();
}

void
TunedMac::SendReplies()
{
    for (; m_cursor < m_due.size(); ++m_cursor)
    {
        const Reply& first = m_due[m_cursor];
        if (m_energy->IsDeferred(first.key.sensor))
        {
            const auto end =
                std::find_if(m_due.begin() + m_cursor, m_due.end(), [&](const Reply& reply) {
                    return !m_energy->IsDeferred(reply.key.sensor) ||
                           GetReplyNs(reply) != GetReplyNs(first);
                });
            const size_t run = end - m_due.begin() - m_cursor;
            m_burst = {RadioState::SEND, {}, NowNs(), GetReplyNs(first), run};
            After(run * (m_burst.durationNs + m_gapNs), &TunedMac::EndDeferredReplies);
            return;
        }
        if (Switch(first.key.sensor, RadioState::SEND))
        {
            After(GetReplyNs(first), &TunedMac::EndLiveReply);
            return;
        }
    }
    m_done();
}

void
TunedMac::EndDeferredReplies()
{
    for (size_t i = 0; i < m_burst.replies; ++i)
    {
        const Reply& reply = m_due[m_cursor++];
        const uint32_t sensor = reply.key.sensor;
        const int64_t endNs = m_burst.startNs +
                              static_cast<int64_t>(i) * (m_burst.durationNs + m_gapNs) +
                              m_burst.durationNs;
        if (m_energy->IsDeferred(sensor))
        {
            m_ledgers[sensor].sentNs += m_burst.durationNs;
            m_meter.Add(RadioState::SEND, m_sendW[sensor], m_burst.durationNs);
        }
        else if (const auto death = m_deployment.records[sensor].radio->GetTimeOfDeath();
                 death && death->GetNanoSeconds() <= endNs)
        {
            continue; // A script has killed it.
        }
        m_replies.list.push_back(reply);
        m_deployment.NoteArrival(sensor, endNs);
    }
    m_burst = {};
    SendReplies();
}

void
TunedMac::EndLiveReply()
{
    const Reply& reply = m_due[m_cursor++];
    if (Switch(reply.key.sensor, RadioState::SLEEP))
    {
        m_replies.list.push_back(reply);
        m_deployment.NoteArrival(reply.key.sensor, NowNs());
    }
    After(m_gapNs, &TunedMac::SendReplies);
}

void
TunedMac::Reserve(double activeJ, int64_t untilNs)
{
    untilNs = std::max(untilNs, m_coveredNs);
    const double costJ =
        activeJ + m_maxSleepW * (untilNs - std::exchange(m_coveredNs, untilNs)) * 1e-9;
    m_reservedJ += costJ;
    m_slackJ -= costJ;
    if (m_slackJ <= 0)
    {
        // With this margin, an audit comes at most every few steps.
        Audit(activeJ, untilNs, 8 * m_reservedJ / m_steps);
    }
}

void
TunedMac::Audit(double activeJ, int64_t untilNs, double marginJ)
{
    m_slackJ = std::numeric_limits<double>::infinity();
    const Time horizon = NanoSeconds(untilNs);
    for (uint32_t i = 0; i < m_ledgers.size(); ++i)
    {
        if (!m_energy->IsDeferred(i))
        {
            continue;
        }
        if (const double spareJ = m_energy->GetAllowanceJ(i, horizon) - activeJ; spareJ > marginJ)
        {
            m_slackJ = std::min(m_slackJ, spareJ);
        }
        else
        {
            HandBack(i);
        }
    }
}

void
TunedMac::HandBack(uint32_t sensor)
{
    m_energy->HandBack(sensor);
    m_live.push_back(sensor);
    m_meter.Add(*m_deployment.records[sensor].radio, -1);
}

void
TunedMac::Release(uint32_t sensor)
{
    if (m_burst.state != RadioState::SLEEP)
    {
        m_meter.Add(m_burst.state,
                    m_deployment.records[sensor].radio->GetPowerW(m_burst.state),
                    GetPassedNs(sensor));
    }
    HandBack(sensor);
    if (m_burst.state == RadioState::SEND)
    {
        // The burst ends with the frame that is on the air, since the next may not be sent.
        const int64_t periodNs = m_burst.durationNs + m_gapNs;
        m_burst.replies =
            std::min<size_t>(m_burst.replies, (NowNs() - m_burst.startNs) / periodNs + 1);
        m_event.Cancel();
        After(m_burst.startNs + m_burst.replies * periodNs - NowNs(),
              &TunedMac::EndDeferredReplies);
    }
}

EnergyMeter
TunedMac::ReadMeter()
{
    EnergyMeter meter = m_meter;
    for (uint32_t sensor : m_live)
    {
        meter.Add(*m_deployment.records[sensor].radio);
    }
    return meter;
}

Strength
TunedMac::GetStrength() const
{
    Strength strength{static_cast<uint32_t>(m_ledgers.size()) - m_buried,
                      m_deployment.presentCount};
    for (uint32_t sensor : m_live)
    {
        if (!m_deployment.records[sensor].IsAlive())
        {
            --strength.alive;
            strength.covered -= m_deployment.present[sensor];
        }
    }
    return strength;
}

int64_t
TunedMac::GetPassedNs(uint32_t sensor) const
{
    if (m_burst.state != RadioState::SEND)
    {
        const bool listens =
            m_burst.state != RadioState::SLEEP && m_crowd.GetAttention(sensor) >= m_burst.listeners;
        return listens ? NowNs() - m_burst.startNs : 0;
    }
    const auto burst = std::span(m_due).subspan(m_cursor, m_burst.replies);
    int64_t passedNs = 0;
    for (const Reply& reply :
         std::ranges::equal_range(burst, sensor, {}, [](const Reply& r) { return r.key.sensor; }))
    {
        const int64_t startNs =
            m_burst.startNs + (&reply - burst.data()) * (m_burst.durationNs + m_gapNs);
        passedNs += std::clamp<int64_t>(NowNs() - startNs, 0, m_burst.durationNs);
    }
    return passedNs;
}

void
TunedMac::Settle(uint32_t sensor)
{
    Ledger& ledger = m_ledgers[sensor];
    SensorRecord& record = m_deployment.records[sensor];
    const Tally tally = m_crowd.GetTally(sensor);
    record.requests += tally.requests - std::exchange(ledger.bookedRequests, tally.requests);
    if (!m_energy->IsDeferred(sensor))
    {
        return;
    }
    const int64_t passedNs = GetPassedNs(sensor);
    const auto book = [&](RadioState state, int64_t totalNs, int64_t& bookedNs) {
        totalNs += m_burst.state == state ? passedNs : 0;
        record.radio->AddUsage(state, totalNs - std::exchange(bookedNs, totalNs));
    };
    book(RadioState::SEND, ledger.sentNs, ledger.bookedSendNs);
    book(RadioState::RECEIVE, tally.weight, ledger.bookedReceiveNs);
    book(RadioState::LISTEN, 0, ledger.bookedListenNs);
    const int64_t checks = tally.checks - std::exchange(ledger.bookedChecks, tally.checks);
    record.radio->AddUsage(RadioState::LISTEN, checks * m_checkNs);
}

int64_t
TunedMac::GetReplyNs(const Reply& reply) const
{
    return m_replyNs[(reply.kind != Reply::Kind::TICK) + reply.planar];
}

void
TunedMac::After(int64_t delayNs, void (TunedMac::*next)())
{
    m_event = Simulator::Schedule(NanoSeconds(delayNs), next, this);
}

} // namespace ns3::wsn
