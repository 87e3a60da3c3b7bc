// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-polled-sensor-mac.h"

#include "ns3/simulator.h"
#include "ns3/wsn-request-header.h"

#include <algorithm>
#include <ranges>

namespace ns3::wsn
{

PolledSensorMac::PolledSensorMac(SensorApplication& application,
                                 RoundTiming timing,
                                 Time patience,
                                 uint64_t seed)
    : m_application(application),
      m_record(application.GetRecord()),
      m_sensor(application.GetSensor()),
      m_timing(std::move(timing)),
      m_patience(patience),
      m_random(seed)
{
    application.GetEndpoint().Open(MakeCallback(&PolledSensorMac::Receive, this),
                                   MakeCallback(&PolledSensorMac::IsConcerned, this));
}

PolledSensorMac::~PolledSensorMac()
{
    m_send.Cancel();
    m_nap.Cancel();
    m_watch.Cancel();
}

void
PolledSensorMac::WakeUp(uint64_t step)
{
    FallAsleep();
    if (auto reports = m_application.WakeUp(step))
    {
        m_inStep = true;
        // One silent step can be bad luck.
        m_wasCutOff |= m_silentSteps++ >= 3;
        ++m_record.missedSteps; // Until it hears the server.
        m_record.inTouch = false;
        m_record.unreachable |= !m_heardEver || m_wasCutOff;
        m_round.reset();
        m_missedAll = m_lostReply = false;
        m_reports = std::move(*reports);
        Listen();
    }
}

void
PolledSensorMac::Receive(Ptr<const Packet> packet, const Address& server)
{
    if (!m_inStep || !m_record.IsAlive() || GetPacketKind(*packet) != PacketKind::POLL)
    {
        return;
    }
    PollHeader poll;
    packet->PeekHeader(poll);
    m_record.missedSteps -= std::exchange(m_silentSteps, 0) > 0;
    m_heardEver = true;
    m_longestNap = std::max(m_longestNap, MicroSeconds(poll.napUs));
    const bool late = m_round && static_cast<int8_t>(poll.round - *m_round) < 0;
    if (m_round == poll.round)
    {
        Acknowledge(poll.acks);
    }
    // One round of vain attempts can be bad luck.
    const bool heard = m_record.uplinks > 0 || m_attempts <= 2 * m_timing.quietPolls;
    const bool asks = poll.purpose == PollHeader::Purpose::REQUEST ||
                      poll.purpose == PollHeader::Purpose::REPORTS;
    m_missedAll = m_missedAll && !asks;
    m_record.inTouch = heard && !m_missedAll && !m_lostReply;
    m_record.unreachable = m_wasCutOff || !heard;
    if (late)
    {
        return;
    }
    if (asks)
    {
        Hear(poll, packet);
    }
    if (poll.purpose == PollHeader::Purpose::SLEEP ||
        (m_pending.empty() && m_sensor.GetAttention() == Attention::ASLEEP))
    {
        FallAsleep();
    }
    else if (asks && !m_pending.empty())
    {
        const Time window = m_timing.replySlot * poll.window;
        m_send.Cancel();
        m_send = Simulator::Schedule(TimeStep(m_random.Below(window.GetTimeStep() + 1)),
                                     &PolledSensorMac::SendReplies,
                                     this,
                                     server);
        Nap(window);
    }
    else if (m_round == poll.round && m_pending.empty() &&
             m_sensor.GetAttention() != Attention::QUEUED)
    {
        // The frame itself was up to half a guard on its way.
        Nap(MicroSeconds(poll.napUs) - m_timing.guard / 2);
    }
    else
    {
        Listen();
    }
}

void
PolledSensorMac::Hear(const PollHeader& poll, Ptr<const Packet> packet)
{
    const bool isNew = std::exchange(m_round, poll.round) != poll.round;
    if (isNew && poll.purpose == PollHeader::Purpose::REPORTS)
    {
        m_pending = poll.slot == 0 ? std::exchange(m_reports, {}) : m_sensor.Report(poll.slot);
        if (poll.last && !m_pending.empty())
        {
            m_sensor.FallAsleep(); // The radio follows once the report has been acknowledged.
        }
    }
    else if (isNew)
    {
        RequestHeader header;
        packet
            ->CreateFragment(poll.GetSerializedSize(), packet->GetSize() - poll.GetSerializedSize())
            ->PeekHeader(header);
        m_record.requests += m_sensor.IsConcerned(header.GetRequest().operation.number);
        m_pending = m_sensor.Hear(header.GetRequest(), poll.slot);
    }
    else if (m_pending.empty() && poll.purpose == PollHeader::Purpose::REQUEST)
    {
        m_pending = m_sensor.PassSlot(poll.slot);
        m_record.lost += m_pending.size();
    }
    m_record.lost += isNew ? m_pending.size() : 0;
    m_owed.resize(isNew ? 0 : m_owed.size());
    m_owed.append_range(m_pending | std::views::transform(PollHeader::AckFor));
}

void
PolledSensorMac::EndRound(uint8_t round, const std::unordered_set<uint32_t>& arrived)
{
    m_missedAll = !m_round;
    m_lostReply |= m_round == round && !std::ranges::all_of(m_owed, [&](uint32_t reply) {
                       return arrived.contains(reply);
                   });
    if (m_round == round && !m_owed.empty() && arrived.contains(m_owed.front()))
    {
        m_record.inTouch = true; // After however many vain attempts.
        m_record.unreachable = m_wasCutOff;
    }
    m_record.inTouch &= !m_missedAll && !m_lostReply;
}

void
PolledSensorMac::Acknowledge(const std::vector<uint32_t>& acks)
{
    const auto acknowledged =
        std::remove_if(m_pending.begin(), m_pending.end(), [&](const Reply& reply) {
            return std::ranges::contains(acks, PollHeader::AckFor(reply));
        });
    if (acknowledged != m_pending.end())
    {
        m_pending.erase(acknowledged, m_pending.end());

        m_sensor.NoteDelivered();
    }
}

void
PolledSensorMac::SendReplies(Address server)
{
    if (!m_record.IsAlive())
    {
        return;
    }
    for (const Reply& reply : m_pending)
    {
        auto packet = Create<Packet>();
        packet->AddHeader(ReplyHeader(reply, *m_round));
        m_application.GetEndpoint().SendTo(packet, server, FrameUse::DATA);
        ++m_attempts;
    }
}

void
PolledSensorMac::Listen()
{
    SetAwake(true);
    m_nap.Cancel();
    // The more the server repeats itself, the more frames it has seen lost.
    m_giveUpAt = Simulator::Now() +
                 std::max(m_patience * (m_heardEver || m_silentSteps > 1 ? 1 : FIRST_PATIENCE),
                          m_longestNap);
    // One event that moves on, since a cancelled one for each frame would stay in the queue.
    if (m_watch.IsExpired())
    {
        CheckPatience();
    }
}

void
PolledSensorMac::CheckPatience()
{
    if (m_giveUpAt > Simulator::Now())
    {
        m_watch = Simulator::Schedule(*m_giveUpAt - Simulator::Now(),
                                      &PolledSensorMac::CheckPatience,
                                      this);
    }
    else if (m_giveUpAt)
    {
        FallAsleep();
    }
}

void
PolledSensorMac::Nap(Time duration)
{
    if (!duration.IsStrictlyPositive())
    {
        Listen();
        return;
    }
    SetAwake(false);
    m_nap.Cancel();
    m_giveUpAt.reset();
    m_nap = Simulator::Schedule(duration, &PolledSensorMac::Listen, this);
}

void
PolledSensorMac::FallAsleep()
{
    m_inStep = false;
    m_sensor.FallAsleep();
    m_pending.clear();
    m_send.Cancel();
    m_nap.Cancel();
    m_giveUpAt.reset();
    SetAwake(false);
}

void
PolledSensorMac::SetAwake(bool awake)
{
    m_awake = awake;
    m_application.GetEndpoint().SetAwake(awake);
}

bool
PolledSensorMac::IsConcerned(const BroadcastChannel::Frame& frame) const
{
    return m_awake || GetPacketKind(*frame.packet) != PacketKind::POLL;
}

} // namespace ns3::wsn
