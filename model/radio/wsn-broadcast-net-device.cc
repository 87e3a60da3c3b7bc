// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-broadcast-net-device.h"

#include "ns3/mobility-model.h"
#include "ns3/node.h"
#include "ns3/pointer.h"
#include "ns3/simulator.h"
#include "ns3/wsn-accessors.h"
#include "ns3/wsn-error.h"

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(BroadcastNetDevice);

TypeId
BroadcastNetDevice::GetTypeId()
{
    static TypeId tid = TypeId("ns3::wsn::BroadcastNetDevice")
                            .SetParent<NetDevice>()
                            .SetGroupName("Wsn")
                            .AddConstructor<BroadcastNetDevice>()
                            .AddAttribute("Radio",
                                          "The model that pays for the frames.",
                                          TypeId::ATTR_GET,
                                          PointerValue(),
                                          MakePointerAccessor(&BroadcastNetDevice::m_radio),
                                          MakePointerChecker<RadioEnergyModel>())
                            .AddTraceSource("Tx",
                                            "A frame begins to go out.",
                                            MakeWatchedAccessor(&BroadcastNetDevice::m_txTrace),
                                            "ns3::Packet::TracedCallback")
                            .AddTraceSource("Rx",
                                            "A frame has come in whole.",
                                            MakeWatchedAccessor(&BroadcastNetDevice::m_rxTrace),
                                            "ns3::Packet::TracedCallback");
    return tid;
}

void
BroadcastNetDevice::SetChannel(Ptr<BroadcastChannel> channel)
{
    m_channel = channel;
    m_address = channel->Add(this);
}

void
BroadcastNetDevice::SetRadio(Ptr<RadioEnergyModel> radio)
{
    m_radio = radio;
}

Ptr<RadioEnergyModel>
BroadcastNetDevice::GetRadio() const
{
    return m_radio;
}

void
BroadcastNetDevice::SetFilter(Filter filter)
{
    m_filter = filter;
}

void
BroadcastNetDevice::NotifyWatched()
{
    if (m_channel)
    {
        m_channel->NotifyChange();
    }
}

bool
BroadcastNetDevice::IsObserved() const
{
    return m_observed || !m_txTrace.IsEmpty() || !m_rxTrace.IsEmpty();
}

bool
BroadcastNetDevice::Send(Ptr<Packet> packet, const Address& destination, uint16_t protocol)
{
    return packet->GetSize() <= m_mtu &&
           SendFrame({packet, protocol, this, Mac48Address::ConvertFrom(destination)});
}

bool
BroadcastNetDevice::SendFrame(BroadcastChannel::Frame frame)
{
    if (IsLinkUp())
    {
        m_channel->Send(std::move(frame));
    }
    return IsLinkUp();
}

uint64_t
BroadcastNetDevice::CountFrames() const
{
    return m_frames;
}

void
BroadcastNetDevice::PayCheck()
{
    if (m_radio)
    {
        m_radio->Pulse(RadioState::LISTEN, m_channel->GetCheckDuration());
    }
}

double
BroadcastNetDevice::GetDistanceTo(const BroadcastNetDevice& other) const
{
    const auto here = m_node->GetObject<MobilityModel>();
    const auto there = other.m_node->GetObject<MobilityModel>();
    return here && there ? here->GetDistanceFrom(there) : NAN;
}

void
BroadcastNetDevice::SendAtOnce(Ptr<Packet> packet,
                               BroadcastNetDevice& receiver,
                               uint16_t protocol,
                               bool lost)
{
    if (!IsLinkUp())
    {
        return;
    }
    m_txTrace(packet);
    const Time airTime = m_channel->GetFrameDuration(packet->GetSize());
    if ((!m_radio || m_radio->Pulse(RadioState::SEND, airTime)) &&
        (!receiver.m_radio || receiver.m_radio->Pulse(RadioState::RECEIVE, airTime)) && !lost)
    {
        Simulator::ScheduleWithContext(
            receiver.m_node->GetId(),
            Time(0),
            &BroadcastNetDevice::Receive,
            &receiver,
            BroadcastChannel::Frame{packet, protocol, this, receiver.m_address});
    }
}

bool
BroadcastNetDevice::SetRadioState(RadioState state)
{
    if (m_radio)
    {
        m_radio->SetState(state);
    }
    return IsLinkUp();
}

bool
BroadcastNetDevice::StartSending(const BroadcastChannel::Frame& frame,
                                 const BroadcastNetDevice* receiver,
                                 double reachM)
{
    if (!SetRadioState(RadioState::SEND))
    {
        return false;
    }
    ++m_frames;
    m_txTrace(frame.packet);
    if (m_radio && m_radio->IsPowerControlled())
    {
        m_radio->Amplify(m_channel->GetFrameBits(frame.packet->GetSize(), frame.use),
                         receiver ? GetDistanceTo(*receiver) : reachM);
    }
    return true;
}

bool
BroadcastNetDevice::StartReceiving(const BroadcastChannel::Frame& frame)
{
    return (m_filter.IsNull() || m_filter(frame)) && SetRadioState(RadioState::RECEIVE);
}

void
BroadcastNetDevice::Receive(BroadcastChannel::Frame frame)
{
    m_rxTrace(frame.packet);
    const Address from = frame.sender->GetAddress();
    if (!m_promiscuousReceive.IsNull())
    {
        const PacketType group =
            frame.destination.IsBroadcast() ? PACKET_BROADCAST : PACKET_MULTICAST;
        m_promiscuousReceive(this,
                             frame.packet,
                             frame.protocol,
                             from,
                             frame.destination,
                             frame.destination.IsGroup() ? group : PACKET_HOST);
    }
    m_receive(this, frame.packet, frame.protocol, from);
}

void
BroadcastNetDevice::SetReceiveCallback(ReceiveCallback callback)
{
    // The first callback is the node's own.
    if (!m_receive.IsNull())
    {
        m_observed = true;
        NotifyWatched();
    }
    m_receive = callback;
}

void
BroadcastNetDevice::SetPromiscReceiveCallback(PromiscReceiveCallback callback)
{
    m_observed = true;
    NotifyWatched();
    m_promiscuousReceive = callback;
}

bool
BroadcastNetDevice::SendFrom(Ptr<Packet>, const Address&, const Address&, uint16_t)
{
    return false;
}

bool
BroadcastNetDevice::SupportsSendFrom() const
{
    return false;
}

void
BroadcastNetDevice::SetIfIndex(uint32_t index)
{
    m_ifIndex = index;
}

uint32_t
BroadcastNetDevice::GetIfIndex() const
{
    return m_ifIndex;
}

Ptr<Channel>
BroadcastNetDevice::GetChannel() const
{
    return m_channel;
}

void
BroadcastNetDevice::SetAddress(Address)
{
    throw Error("a BroadcastNetDevice takes its address from its channel");
}

Address
BroadcastNetDevice::GetAddress() const
{
    return m_address;
}

bool
BroadcastNetDevice::SetMtu(uint16_t mtu)
{
    m_mtu = mtu;
    NotifyWatched();
    return true;
}

uint16_t
BroadcastNetDevice::GetMtu() const
{
    return m_mtu;
}

bool
BroadcastNetDevice::IsLinkUp() const
{
    return m_channel && (!m_radio || m_radio->IsOn());
}

void
BroadcastNetDevice::AddLinkChangeCallback(Callback<void> callback)
{
    if (m_radio)
    {
        m_radio->TraceConnectWithoutContext("Depleted", callback);
    }
}

bool
BroadcastNetDevice::IsBroadcast() const
{
    return true;
}

Address
BroadcastNetDevice::GetBroadcast() const
{
    return Mac48Address::GetBroadcast();
}

bool
BroadcastNetDevice::IsMulticast() const
{
    return true;
}

Address
BroadcastNetDevice::GetMulticast(Ipv4Address group) const
{
    return Mac48Address::GetMulticast(group);
}

Address
BroadcastNetDevice::GetMulticast(Ipv6Address group) const
{
    return Mac48Address::GetMulticast(group);
}

bool
BroadcastNetDevice::IsBridge() const
{
    return false;
}

bool
BroadcastNetDevice::IsPointToPoint() const
{
    return false;
}

Ptr<Node>
BroadcastNetDevice::GetNode() const
{
    return m_node;
}

void
BroadcastNetDevice::SetNode(Ptr<Node> node)
{
    m_node = node;
}

bool
BroadcastNetDevice::NeedsArp() const
{
    return true;
}

void
BroadcastNetDevice::DoDispose()
{
    m_node = nullptr;
    m_channel = nullptr;
    m_radio = nullptr;
    m_filter.Nullify();
    m_receive.Nullify();
    m_promiscuousReceive.Nullify();
    NetDevice::DoDispose();
}

} // namespace ns3::wsn
