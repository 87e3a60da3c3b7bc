// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-broadcast-channel.h"

#include "ns3/double.h"
#include "ns3/integer.h"
#include "ns3/node.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"
#include "ns3/wsn-accessors.h"
#include "ns3/wsn-air-schedule.h"
#include "ns3/wsn-broadcast-net-device.h"
#include "ns3/wsn-reach.h"

#include <algorithm>
#include <boost/endian/conversion.hpp>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(BroadcastChannel);

namespace
{

uint32_t
GetIndex(const Mac48Address& address)
{
    uint8_t bytes[6];
    address.CopyTo(bytes);
    return boost::endian::load_big_u32(bytes + 2);
}

uint32_t
GetIndex(const BroadcastNetDevice* device)
{
    return GetIndex(Mac48Address::ConvertFrom(device->GetAddress()));
}

} // namespace

TypeId
BroadcastChannel::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::wsn::BroadcastChannel")
            .SetParent<Channel>()
            .SetGroupName("Wsn")
            .AddConstructor<BroadcastChannel>()
            .AddAttribute("DataRate",
                          "The bit rate.",
                          DataRateValue(DataRate("250kbps")),
                          MakeDataRateAccessor(&BroadcastChannel::SetDataRate,
                                               &BroadcastChannel::GetDataRate),
                          MakeDataRateChecker())
            .AddAttribute("OverheadBytes",
                          "What the PHY and the MAC add to each payload.",
                          UintegerValue(17),
                          MakeUintegerAccessor(&BroadcastChannel::SetOverheadBytes,
                                               &BroadcastChannel::GetOverheadBytes),
                          MakeUintegerChecker<uint32_t>(0, 65535))
            .AddAttribute(
                "FrameGap",
                "The pause after each frame.",
                TimeValue(MicroSeconds(192)),
                MakeTimeAccessor(&BroadcastChannel::SetFrameGap, &BroadcastChannel::GetFrameGap),
                MakeTimeChecker(Time(0)))
            .AddAttribute("CheckDuration",
                          "How long a radio listens for a broadcast that does not come.",
                          TimeValue(MicroSeconds(320)),
                          MakeTimeAccessor(&BroadcastChannel::SetCheckDuration,
                                           &BroadcastChannel::GetCheckDuration),
                          MakeTimeChecker(Time(0)))
            .AddAttribute(
                "LossRate",
                "The probability that a receiver loses a frame, which it still pays for.",
                DoubleValue(0),
                MakeDoubleAccessor(&BroadcastChannel::SetLossRate, &BroadcastChannel::GetLossRate),
                MakeDoubleChecker<double>(0, 1))
            .AddAttribute(
                "Range",
                "Devices hear each other within this many metres; with 0, at any distance.",
                DoubleValue(0),
                UntilStart<BroadcastChannel>(MakeDoubleAccessor(&BroadcastChannel::m_rangeM)),
                MakeDoubleChecker<double>(0))
            .AddAttribute(
                "DataBits",
                "Each reading or partial is one frame of this many bits; with -1, frames have "
                "their real sizes.",
                IntegerValue(-1),
                UntilStart<BroadcastChannel>(MakeIntegerAccessor(&BroadcastChannel::m_dataBits)),
                MakeIntegerChecker<int64_t>(-1, 1000000))
            .AddAttribute(
                "ControlBits",
                "Likewise every other frame; 0 makes them free.",
                IntegerValue(-1),
                UntilStart<BroadcastChannel>(MakeIntegerAccessor(&BroadcastChannel::m_controlBits)),
                MakeIntegerChecker<int64_t>(-1, 1000000))
            .AddTraceSource("Change",
                            "An attribute has changed, the first frame was queued, or something "
                            "has begun to watch a device.",
                            MakeTraceSourceAccessor(&BroadcastChannel::m_changeTrace),
                            "ns3::TracedValueCallback::Void");
    return tid;
}

BroadcastChannel::BroadcastChannel()
    : m_schedule(std::make_unique<AirSchedule>())
{
}

BroadcastChannel::~BroadcastChannel() = default;

Mac48Address
BroadcastChannel::Add(Ptr<BroadcastNetDevice> device)
{
    if (m_reach)
    {
        throw Error("a device cannot join a channel whose range or links are in use");
    }
    // A locally administered address that holds the device's index, so unicast needs no search.
    uint8_t bytes[6] = {2, 0};
    boost::endian::store_big_u32(bytes + 2, m_devices.size());
    m_devices.push_back(device);
    Mac48Address address;
    address.CopyFrom(bytes);
    return address;
}

void
BroadcastChannel::Send(Frame frame)
{
    if (m_framesQueued++ == 0)
    {
        NotifyChange(); // A tuned path may have had the channel to itself.
    }
    Queue({std::move(frame), {}, {}});
}

void
BroadcastChannel::Check(std::vector<BroadcastNetDevice*> listeners)
{
    Queue({{}, std::move(listeners), {}});
}

void
BroadcastChannel::Then(std::function<void()> action)
{
    Queue({{}, {}, std::move(action)});
}

void
BroadcastChannel::Queue(Turn turn)
{
    if (IsLimited())
    {
        Schedule(std::move(turn));
        return;
    }
    m_queue.push_back(std::move(turn));
    if (!std::exchange(m_busy, true))
    {
        m_event = Simulator::ScheduleNow(&BroadcastChannel::StartTurn, this);
    }
}

void
BroadcastChannel::StartTurn()
{
    while (!m_queue.empty())
    {
        m_turn = std::move(m_queue.front());
        m_queue.pop_front();
        if (m_turn.action)
        {
            m_turn.action();
        }
        else if (const auto duration = Begin(m_turn))
        {
            m_event = Simulator::Schedule(*duration, [this] {
                End(m_turn);
                if (m_turn.frame.sender)
                {
                    m_event = Simulator::Schedule(m_gap, &BroadcastChannel::StartTurn, this);
                }
                else
                {
                    StartTurn();
                }
            });
            return;
        }
    }
    m_busy = false;
}

void
BroadcastChannel::Schedule(Turn turn)
{
    if (turn.action)
    {
        // After the deliveries of that instant.
        Simulator::Schedule(
            m_schedule->GetEnd() - Simulator::Now(),
            [action = std::move(turn.action)] { Simulator::ScheduleNow([action] { action(); }); });
        return;
    }

    Time start;
    if (const Frame& frame = turn.frame; frame.sender)
    {
        const std::vector<Link> heard = GetReach().GetLinks(GetIndex(frame.sender));
        std::ranges::copy_if(heard,
                             std::back_inserter(turn.links),
                             [all = frame.destination.IsGroup(), to = GetIndex(frame.destination)](
                                 const Link& link) { return all || link.to == to; });
        const Time duration =
            GetFrameDuration(frame.packet->GetSize(), frame.use) + std::max(m_gap, TimeStep(1));
        start = m_schedule->Reserve(GetIndex(frame.sender), heard, turn.links, duration);
    }
    else
    {
        std::vector<uint32_t> listeners;
        std::ranges::transform(turn.listeners,
                               std::back_inserter(listeners),
                               [](const auto* device) { return GetIndex(device); });
        start = m_schedule->Reserve(listeners, m_checkDuration);
    }
    Simulator::Schedule(start - Simulator::Now(),
                        [this, shared = std::make_shared<Turn>(std::move(turn))] {
                            if (const auto duration = Begin(*shared))
                            {
                                Simulator::Schedule(*duration, [this, shared] { End(*shared); });
                            }
                        });
}

std::optional<Time>
BroadcastChannel::Begin(Turn& turn)
{
    const Frame& frame = turn.frame;
    if (!frame.sender)
    {
        for (auto* listener : turn.listeners)
        {
            listener->SetRadioState(RadioState::LISTEN);
        }
        return m_checkDuration;
    }

    const bool group = frame.destination.IsGroup();
    const uint32_t index = GetIndex(frame.destination);
    const bool known =
        !group && index < m_devices.size() && m_devices[index]->GetAddress() == frame.destination;
    const double reachM = std::isnan(frame.reachM) && m_rangeM > 0 ? m_rangeM : frame.reachM;
    if (!frame.sender->StartSending(frame, known ? PeekPointer(m_devices[index]) : nullptr, reachM))
    {
        return std::nullopt;
    }

    const auto offer = [&](const Ptr<BroadcastNetDevice>& device) {
        const bool receives = PeekPointer(device) != frame.sender && device->StartReceiving(frame);
        if (receives)
        {
            turn.listeners.push_back(PeekPointer(device));
        }
        return receives;
    };
    if (IsLimited())
    {
        std::erase_if(turn.links, [&](const Link& link) { return !offer(m_devices[link.to]); });
    }
    else if (group)
    {
        std::ranges::for_each(m_devices, offer);
    }
    else if (known)
    {
        offer(m_devices[index]);
    }
    return GetFrameDuration(frame.packet->GetSize(), frame.use);
}

void
BroadcastChannel::End(const Turn& turn)
{
    const bool whole = turn.frame.sender && turn.frame.sender->SetRadioState(RadioState::SLEEP);
    for (size_t i = 0; i < turn.listeners.size(); ++i)
    {
        BroadcastNetDevice* receiver = turn.listeners[i];
        if (receiver->SetRadioState(RadioState::SLEEP) && whole &&
            !DrawLoss(turn.links.empty() ? 1 : turn.links[i].probability))
        {
            Simulator::ScheduleWithContext(receiver->GetNode()->GetId(),
                                           Time(0),
                                           &BroadcastNetDevice::Receive,
                                           receiver,
                                           turn.frame);
        }
    }
}

bool
BroadcastChannel::DrawLoss(double delivery)
{
    const double loss = 1 - delivery + delivery * m_lossRate;
    if (loss == 0)
    {
        return false;
    }
    if (!m_random)
    {
        m_random.emplace(DrawSeed(*m_stream));
    }
    return m_random->Unit() < loss;
}

uint64_t
BroadcastChannel::GetFrameBits(uint32_t payloadBytes, FrameUse use) const
{
    const int64_t fixed = use == FrameUse::DATA ? m_dataBits : m_controlBits;
    return fixed >= 0 ? fixed : 8ULL * (payloadBytes + m_overheadBytes);
}

Time
BroadcastChannel::GetFrameDuration(uint32_t payloadBytes, FrameUse use) const
{
    // In integers: DataRate's own conversion can fall a nanosecond short.
    return NanoSeconds(GetFrameBits(payloadBytes, use) * 1000000000 /
                       std::max<uint64_t>(m_rate.GetBitRate(), 1));
}

bool
BroadcastChannel::HasFixedData() const
{
    return m_dataBits >= 0;
}

void
BroadcastChannel::SetLinks(const std::vector<Link>& links)
{
    if (HasStarted() || m_rangeM > 0)
    {
        throw Error("a channel takes links once, before the start, and then has no range");
    }
    m_reach = std::make_unique<LinkTable>(m_devices.size(), links);
    m_measured = true;
    m_flawed = std::ranges::any_of(links, [this](const Link& link) {
        return link.probability > 0 &&
               link.probability * m_reach->GetDelivery(link.to, link.from) < 1;
    });
}

bool
BroadcastChannel::IsLimited() const
{
    return m_measured || m_rangeM > 0;
}

bool
BroadcastChannel::IsLossless() const
{
    return m_lossRate == 0 && !m_flawed;
}

bool
BroadcastChannel::HasStarted() const
{
    return m_reach || m_framesQueued > 0 || !m_changeTrace.IsEmpty();
}

Reach&
BroadcastChannel::GetReach()
{
    if (!m_reach)
    {
        std::vector<Ptr<MobilityModel>> nodes;
        for (const auto& device : m_devices)
        {
            if (!nodes.emplace_back(device->GetNode()->GetObject<MobilityModel>()))
            {
                throw Error("node {} has no position, and the channel has a range",
                            device->GetNode()->GetId());
            }
        }
        m_reach = std::make_unique<Disc>(std::move(nodes), m_rangeM);
    }
    return *m_reach;
}

double
BroadcastChannel::GetDelivery(const BroadcastNetDevice& from, const BroadcastNetDevice& to)
{
    return IsLimited() ? GetReach().GetDelivery(GetIndex(&from), GetIndex(&to)) : 1;
}

void
BroadcastChannel::SetDataRate(DataRate rate)
{
    m_rate = rate;
    NotifyChange();
}

void
BroadcastChannel::SetOverheadBytes(uint32_t bytes)
{
    m_overheadBytes = bytes;
    NotifyChange();
}

void
BroadcastChannel::SetFrameGap(Time gap)
{
    m_gap = gap;
    NotifyChange();
}

void
BroadcastChannel::SetCheckDuration(Time duration)
{
    m_checkDuration = duration;
    NotifyChange();
}

void
BroadcastChannel::NotifyChange()
{
    m_changeTrace();
}

void
BroadcastChannel::SetLossRate(double rate)
{
    m_lossRate = rate;
    NotifyChange();
}

uint32_t
BroadcastChannel::GetOverheadBytes() const
{
    return m_overheadBytes;
}

DataRate
BroadcastChannel::GetDataRate() const
{
    return m_rate;
}

Time
BroadcastChannel::GetFrameGap() const
{
    return m_gap;
}

Time
BroadcastChannel::GetCheckDuration() const
{
    return m_checkDuration;
}

double
BroadcastChannel::GetLossRate() const
{
    return m_lossRate;
}

uint64_t
BroadcastChannel::GetFramesQueued() const
{
    return m_framesQueued;
}

int64_t
BroadcastChannel::AssignStreams(int64_t stream)
{
    m_stream->SetStream(stream);
    m_random.reset();
    return 1;
}

std::size_t
BroadcastChannel::GetNDevices() const
{
    return m_devices.size();
}

Ptr<NetDevice>
BroadcastChannel::GetDevice(std::size_t i) const
{
    return m_devices.at(i);
}

void
BroadcastChannel::DoDispose()
{
    m_event.Cancel();
    m_queue.clear();
    m_turn = {};
    m_reach.reset();
    m_devices.clear();
    Channel::DoDispose();
}

} // namespace ns3::wsn
