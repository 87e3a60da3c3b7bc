// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-endpoint.h"

#include "ns3/lr-wpan-net-device.h"
#include "ns3/lr-wpan-phy.h"
#include "ns3/mac64-address.h"
#include "ns3/node.h"
#include "ns3/wsn-broadcast-net-device.h"
#include "ns3/wsn-compat.h"
#include "ns3/wsn-error.h"

namespace ns3::wsn
{

Endpoint::Endpoint(Ptr<NetDevice> device)
    : m_device(device)
{
    if (!device->IsBroadcast())
    {
        throw Error("a {} cannot broadcast", device->GetInstanceTypeId().GetName());
    }
}

Endpoint::Endpoint(Ptr<Socket> socket, const Address& everyone)
    : m_port(std::make_unique<Port>(Port{socket, everyone, nullptr, {}}))
{
}

void
Endpoint::Open(Receiver receiver, Filter filter)
{
    if (!m_device)
    {
        m_port->socket->SetRecvCallback(MakeCallback(&Endpoint::ReceiveFromSocket, this));
    }
    if (m_port)
    {
        m_port->receiver = receiver;
        m_port->filter = filter;
        return;
    }
    if (Mac64Address::IsMatchingType(m_device->GetAddress()))
    { // LrWpanNetDevice would crash on the first unicast.
        throw Error("the device of node {} needs a short address", m_device->GetNode()->GetId());
    }
    m_port = std::make_unique<Port>(Port{nullptr,
                                         m_device->GetBroadcast(),
                                         PeekPointer(m_device->GetObject<RadioSwitch>()),
                                         receiver,
                                         dynamic_cast<BroadcastNetDevice*>(PeekPointer(m_device)),
                                         filter});
    if (m_port->ideal)
    {
        m_port->ideal->SetFilter(MakeCallback(&Endpoint::IsConcerned, this));
    }
    m_device->GetNode()->RegisterProtocolHandler(MakeCallback(&Endpoint::ReceiveFromDevice, this),
                                                 0,
                                                 m_device);
}

void
Endpoint::OpenRouting(Receiver receiver, Filter filter)
{
    m_port->router = receiver;
    m_port->routerFilter = filter;
}

bool
Endpoint::IsConcerned(const BroadcastChannel::Frame& frame) const
{
    const Filter& filter = frame.use == FrameUse::ROUTING ? m_port->routerFilter : m_port->filter;
    return frame.protocol != PROTOCOL || filter.IsNull() || filter(frame);
}

void
Endpoint::Broadcast(Ptr<Packet> packet, FrameUse use, double reachM)
{
    Send(packet, m_port->everyone, use, reachM);
}

void
Endpoint::SendTo(Ptr<Packet> packet, const Address& destination, FrameUse use)
{
    Send(packet, destination, use, NAN);
}

void
Endpoint::SendOnce(Ptr<Packet> packet, const Endpoint& receiver, FrameUse use)
{
    Send(packet, m_port->ideal ? receiver.m_device->GetAddress() : m_port->everyone, use, NAN);
}

void
Endpoint::Send(Ptr<Packet> packet, const Address& destination, FrameUse use, double reachM)
{
    if (m_port->countsPackets)
    {
        CountFrame(packet);
    }
    if (!m_device)
    {
        m_port->socket->SendTo(packet, 0, destination);
        return;
    }
    BroadcastNetDevice* ideal = m_port->ideal;
    if (!ideal || use != FrameUse::DATA || !GetIdealChannel()->HasFixedData())
    {
        RequireRoom(packet->GetSize());
    }
    ideal ? ideal->SendFrame(
                {packet, PROTOCOL, ideal, Mac48Address::ConvertFrom(destination), use, reachM})
          : m_device->Send(packet, destination, PROTOCOL);
}

void
Endpoint::StartCounting(uint64_t before)
{
    m_port->frames = before - (m_port->ideal ? m_port->ideal->CountFrames() : 0);
    if (const auto lrWpan = DynamicCast<lrwpan::LrWpanNetDevice>(m_device))
    {
        lrWpan->GetPhy()->TraceConnectWithoutContext("PhyTxBegin",
                                                     MakeCallback(&Endpoint::CountFrame, this));
    }
    else
    {
        m_port->countsPackets = !m_port->ideal;
    }
}

void
Endpoint::CountFrame(Ptr<const Packet>)
{
    ++*m_port->frames;
}

std::optional<uint64_t>
Endpoint::CountFrames() const
{
    if (!m_port || !m_port->frames)
    {
        return std::nullopt;
    }
    return *m_port->frames + (m_port->ideal ? m_port->ideal->CountFrames() : 0);
}

BroadcastNetDevice*
Endpoint::GetIdealDevice() const
{
    return m_port ? m_port->ideal : dynamic_cast<BroadcastNetDevice*>(PeekPointer(m_device));
}

BroadcastChannel*
Endpoint::GetIdealChannel() const
{
    return GetIdealDevice() ? static_cast<BroadcastChannel*>(PeekPointer(m_device->GetChannel()))
                            : nullptr;
}

void
Endpoint::RequireRoom(uint32_t bytes) const
{
    if (bytes > m_device->GetMtu())
    {
        throw Error("a frame of {} bytes exceeds the MTU of node {}, which is {}",
                    bytes,
                    m_device->GetNode()->GetId(),
                    m_device->GetMtu());
    }
}

void
Endpoint::SetAwake(bool awake)
{
    if (m_port->radioSwitch)
    {
        m_port->radioSwitch->SetAwake(awake);
    }
}

void
Endpoint::PutToSleep(Ptr<NetDevice> device)
{
    if (const auto radioSwitch = device ? device->GetObject<RadioSwitch>() : nullptr)
    {
        radioSwitch->SetAwake(false);
    }
}

Ptr<NetDevice>
Endpoint::GetDevice() const
{
    return m_device;
}

void
Endpoint::ReceiveFromDevice(Ptr<NetDevice>,
                            Ptr<const Packet> packet,
                            uint16_t protocol,
                            const Address& from,
                            const Address&,
                            NetDevice::PacketType)
{
    // lr-wpan delivers every frame as protocol 0.
    if (protocol == PROTOCOL || protocol == 0)
    {
        uint8_t first = 0;
        const bool routing =
            !m_port->router.IsNull() && packet->CopyData(&first, 1) && first == ROUTING_BYTE;
        (routing ? m_port->router : m_port->receiver)(packet, from);
    }
}

void
Endpoint::ReceiveFromSocket(Ptr<Socket> socket)
{
    Address from;
    while (Ptr<Packet> packet = socket->RecvFrom(from))
    {
        m_port->receiver(packet, from);
    }
}

} // namespace ns3::wsn
