// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-polling-mac.h"

#include "ns3/log.h"
#include "ns3/simulator.h"
#include "ns3/wsn-broadcast-channel.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-request-header.h"

#include <algorithm>
#include <ranges>

namespace ns3::wsn
{

NS_LOG_COMPONENT_DEFINE("WsnReliableLink");

namespace
{

using Purpose = PollHeader::Purpose;

constexpr uint32_t FRAME_BYTES = 114; //!< The payload of an 802.15.4 frame.
constexpr uint32_t LEAST_WINDOW = 2;  //!< In reply slots.
constexpr uint32_t GREATEST_WINDOW = UINT16_MAX;
constexpr uint32_t MAX_POLLS =
    200; //!< Ends a round with a sensor that never hears its acknowledgement.
constexpr uint32_t SLEEP_COPIES = 3;

/// Silence can also be a storm of collisions, so each quiet poll gives it longer to pass.
uint32_t
GetQuietWindow(uint32_t quiet)
{
    return LEAST_WINDOW << std::min(std::max(quiet, 1U) - 1, 2U);
}

} // namespace

RoundTiming
PollingMac::GetDefaultTiming(const Endpoint& server)
{
    if (!server.GetDevice())
    {
        // Room for a few hops, each of which may hold a packet for some milliseconds.
        return {MilliSeconds(50), MilliSeconds(200)};
    }
    if (const BroadcastChannel* ideal = server.GetIdealChannel())
    {
        const Time reply = ideal->GetFrameDuration(ReplyHeader::SizeOf({}), FrameUse::DATA);
        return {reply + ideal->GetFrameGap(),
                2 * (ideal->GetFrameDuration(FRAME_BYTES) + ideal->GetFrameGap())};
    }
    // 802.15.4's figures, which are generous for faster radios.
    return {MilliSeconds(4), MilliSeconds(10)};
}

PollingMac::PollingMac(Deployment& deployment, Endpoint& server, RoundTiming timing, uint64_t seed)
    : ServerMac(deployment),
      m_server(server),
      m_timing(std::move(timing))
{
    server.Open(MakeCallback(&PollingMac::Receive, this));
    const uint32_t longestWindow =
        std::clamp<uint32_t>(deployment.records.size(), GetQuietWindow(3), GREATEST_WINDOW);
    const Time patience = GetPollDuration(longestWindow) * (m_timing.quietPolls + 1);
    for (const SensorRecord& record : deployment.records)
    {
        auto mac = std::make_unique<PolledSensorMac>(*record.application,
                                                     m_timing,
                                                     patience,
                                                     CounterDraw(seed, m_sensors.size()));
        m_sensors.push_back(mac.get());
        record.application->SetMac(std::move(mac));
    }
}

PollingMac::~PollingMac()
{
    m_event.Cancel();
    m_hold.Cancel();
}

void
PollingMac::WakeUp(uint64_t step, bool reports)
{
    for (PolledSensorMac* sensor : m_sensors)
    {
        sensor->WakeUp(step);
    }
    m_replies.Clear();
    if (reports)
    {
        Listen({});
    }
    else
    {
        m_event = Simulator::ScheduleNow([this] { m_done(); });
    }
}

void
PollingMac::Listen(const Hearing& hearing)
{
    m_request = {};
    m_hearing = hearing;
    m_certain = false;
    OpenRound(Purpose::REPORTS, hearing.expected);
}

void
PollingMac::Exchange(const Request& request)
{
    if (PollHeader::FIXED_BYTES + RequestHeader::SizeOf(request) > FRAME_BYTES)
    {
        throw Error("a request of {} bytes leaves no room for its poll in a frame",
                    RequestHeader::SizeOf(request));
    }
    m_request = request;

    // The server cannot know how many keys a narrower range holds.
    const bool everyone = !request.range.IsEmpty() && !request.range.from.IsFinite() &&
                          !request.range.to.IsFinite() && request.slots == 1 &&
                          request.outside.empty() &&
                          request.rule.action != StandingRule::Action::REPEAT;
    const size_t asked = request.named.empty() ? m_sensors.size() : request.named.size();
    const double share =
        m_deployment.lottery->GetHeights().Probability(request.height) * request.rate;
    m_certain = everyone && share == 1;
    OpenRound(Purpose::REQUEST,
              (everyone ? asked * share : 1) * std::max<size_t>(request.instances.size(), 1));
}

void
PollingMac::OpenRound(Purpose purpose, double expected)
{
    m_replies.Clear();
    m_heard.clear();
    m_sentAcks.clear();
    m_acks.clear();
    m_hold.Cancel();
    m_open = false;
    m_purpose = purpose;
    ++m_round;
    m_slot = 0;
    m_polls = m_slotPolls = m_lastNews = 0;
    m_quiet = 0;
    m_window = static_cast<uint32_t>(std::clamp<double>(expected, LEAST_WINDOW, GREATEST_WINDOW));
    m_event = Simulator::Schedule(GetNapLeft(), &PollingMac::Poll, this);
}

void
PollingMac::ExchangeSlot()
{
    m_replies.Clear();
    ++m_slot;
    m_slotPolls = 0;
    m_quiet = 0;
    m_window =
        std::clamp<uint32_t>(m_heard.size() * Request::SLOT_BASE, LEAST_WINDOW, GREATEST_WINDOW);
    Poll();
}

void
PollingMac::Poll()
{
    m_open = true;
    m_arrivals = 0;
    ++m_polls;
    ++m_slotPolls;
    const uint32_t overflow =
        m_acks.size() - std::min<size_t>(m_acks.size(), GetAckRoom(m_purpose));
    const uint32_t ackFrames =
        (overflow + GetAckRoom(Purpose::HOLD) - 1) / GetAckRoom(Purpose::HOLD);
    m_deadline = Simulator::Now() + GetPollDuration(m_window) + m_timing.guard * ackFrames;
    RenewPromise();
    for (uint32_t i = 0; i < ackFrames; ++i)
    {
        Send(Purpose::HOLD);
    }
    Send(m_purpose);
    m_event = Simulator::Schedule(m_deadline - Simulator::Now(), &PollingMac::EndPoll, this);
}

void
PollingMac::EndPoll()
{
    if (m_deadline > Simulator::Now())
    {
        m_event = Simulator::Schedule(m_deadline - Simulator::Now(), &PollingMac::EndPoll, this);
        return;
    }
    NS_LOG_DEBUG("Round " << +m_round << ", poll " << m_polls << ": " << m_arrivals
                          << " replies in a window of " << m_window);
    m_quiet = m_arrivals > 0 ? 0 : m_quiet + 1;
    // An early slot only guards against a flood. Whom it misses, the last slot catches.
    const bool lastSlot = m_slot + 1 == m_request.slots;
    const uint32_t quietPolls = GetQuietPolls();
    if (!lastSlot || m_quiet >= quietPolls ||
        m_polls >= MAX_POLLS + 5 * (quietPolls - m_timing.quietPolls))
    {
        m_open = !lastSlot;
        const uint32_t waited = std::min(m_polls - m_lastNews, LossEstimate::MOST_QUIET_POLLS);
        m_replies.doubtful =
            lastSlot && (waited < m_loss.GetQuietPolls() || (m_certain && m_heard.empty()));
        m_replies.changed = m_replies.doubtful;
        for (size_t i = 0; lastSlot && i < m_sensors.size(); ++i)
        {
            m_sensors[i]->EndRound(m_round, m_heard);
        }
        m_done();
        return;
    }
    // A window that filled up may have had many more contenders.
    const uint32_t unheard = m_sensors.size() - std::min(m_sensors.size(), m_heard.size());
    const bool crowded = m_arrivals > 1 && 3 * m_arrivals > m_window;
    const uint32_t wanted =
        crowded ? std::min(4 * m_arrivals, unheard + m_arrivals / 4) : m_arrivals;
    m_window = std::clamp(wanted, GetQuietWindow(m_quiet), GREATEST_WINDOW);
    Poll();
}

void
PollingMac::RenewPromise()
{
    if (GetNapLeft().IsStrictlyPositive())
    {
        return;
    }
    // If no more replies come, the round ends just before this.
    m_promised =
        m_deadline + GetPollDuration(LEAST_WINDOW) * (m_request.slots - 1 - m_slot) + TimeStep(1);
    for (uint32_t quiet = m_arrivals > 0 ? 0 : m_quiet + 1; quiet < GetQuietPolls(); ++quiet)
    {
        m_promised += GetPollDuration(GetQuietWindow(quiet));
    }
    m_hold.Cancel();
    m_hold = Simulator::Schedule(GetNapLeft(), &PollingMac::Hold, this);
}

void
PollingMac::Hold()
{
    RenewPromise();
    Send(Purpose::HOLD);
}

void
PollingMac::Close()
{
    m_replies.Clear();
    m_acks.clear();
    m_hold.Cancel();
    m_open = false;
    ++m_round;
    m_event = Simulator::Schedule(GetNapLeft(),
                                  &PollingMac::SendSleep,
                                  this,
                                  std::max(SLEEP_COPIES, GetQuietPolls() / 5));
}

void
PollingMac::SendSleep(uint32_t copies)
{
    if (copies == 0)
    {
        m_done();
        return;
    }
    Send(Purpose::SLEEP);
    m_event = Simulator::Schedule(m_timing.guard, &PollingMac::SendSleep, this, copies - 1);
}

void
PollingMac::Send(Purpose purpose)
{
    PollHeader poll;
    poll.purpose = purpose;
    poll.round = m_round;
    poll.slot = purpose == Purpose::REPORTS ? m_hearing.rule : m_slot;
    poll.last = purpose == Purpose::REPORTS && m_hearing.last;
    poll.window = m_window;
    poll.napUs = std::min<int64_t>(GetNapLeft().GetMicroSeconds(), UINT32_MAX);
    const auto first = m_acks.end() - std::min<size_t>(m_acks.size(), GetAckRoom(purpose));
    poll.acks.assign(first, m_acks.end());
    // Senders nap through their window, and so may miss what a HOLD in mid-window says.
    if (m_arrivals == 0)
    {
        m_acks.erase(first, m_acks.end());
    }
    // Where polls are often lost, an acknowledgement is worth repeating in the room that is left.
    if (GetQuietPolls() > 4 * m_timing.quietPolls && purpose != Purpose::SLEEP)
    {
        const size_t again = std::min(GetAckRoom(purpose) - poll.acks.size(), m_sentAcks.size());
        poll.acks.append_range(m_sentAcks | std::views::take(again));
        std::ranges::rotate(m_sentAcks, m_sentAcks.begin() + again);
    }

    auto packet = Create<Packet>();
    if (purpose == Purpose::REQUEST)
    {
        packet->AddHeader(RequestHeader(m_request));
    }
    packet->AddHeader(poll);
    m_server.Broadcast(packet);
}

void
PollingMac::Receive(Ptr<const Packet> packet, const Address&)
{
    if (!m_open || GetPacketKind(*packet) != PacketKind::REPLY)
    {
        return;
    }
    ReplyHeader header;
    packet->PeekHeader(header);
    if (header.GetRound() != m_round || header.GetReply().key.sensor >= m_sensors.size())
    {
        return;
    }
    ++m_arrivals;
    m_deadline = std::max(m_deadline, Simulator::Now() + m_timing.guard / 2);
    m_acks.push_back(PollHeader::AckFor(header.GetReply()));
    if (m_heard.insert(m_acks.back()).second)
    {
        m_replies.list.push_back(header.GetReply());
        m_deployment.NoteArrival(header.GetReply().key.sensor, Simulator::Now().GetNanoSeconds());
        m_sentAcks.push_front(m_acks.back());
        m_lastNews = m_polls;
        // An early slot has one poll, so only the replies that got through it would count.
        if (m_slot + 1 == m_request.slots)
        {
            m_loss.NoteReply(m_slotPolls);
        }
    }
}

uint32_t
PollingMac::GetQuietPolls() const
{
    return std::max(m_timing.quietPolls,
                    std::min(m_loss.GetQuietPolls(), LossEstimate::MOST_QUIET_POLLS));
}

uint32_t
PollingMac::GetAckRoom(Purpose purpose) const
{
    const uint32_t requestBytes =
        purpose == Purpose::REQUEST ? RequestHeader::SizeOf(m_request) : 0;
    return (FRAME_BYTES - PollHeader::FIXED_BYTES - requestBytes) / PollHeader::ACK_BYTES;
}

Time
PollingMac::GetPollDuration(uint32_t window) const
{
    return m_timing.replySlot * window + m_timing.guard;
}

Time
PollingMac::GetNapLeft() const
{
    return std::max(m_promised - Simulator::Now(), Time(0));
}

} // namespace ns3::wsn
