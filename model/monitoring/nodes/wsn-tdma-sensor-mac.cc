// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-tdma-sensor-mac.h"

#include "ns3/wsn-request-header.h"

namespace ns3::wsn
{

TdmaSensorMac::TdmaSensorMac(SensorApplication& application, Deployment& deployment)
    : m_application(application),
      m_deployment(deployment),
      m_sensor(application.GetSensor()),
      m_device(dynamic_cast<BroadcastNetDevice&>(*application.GetEndpoint().GetDevice()))
{
    application.GetEndpoint().Open(MakeCallback(&TdmaSensorMac::Receive, this),
                                   MakeCallback(&TdmaSensorMac::IsConcerned, this));
}

void
TdmaSensorMac::WakeUp(uint64_t step, const Role& role)
{
    const auto reports = m_application.WakeUp(step);
    m_present = reports.has_value();
    m_role = m_present ? role : Role();
    m_heard = false;
    m_outbox.Clear();
    if (reports)
    {
        Queue(*reports);
    }
}

void
TdmaSensorMac::Report(uint8_t rule)
{
    if (m_present)
    {
        Queue(m_sensor.Report(rule));
    }
}

void
TdmaSensorMac::PassSlot(int slot)
{
    Queue(m_sensor.PassSlot(slot));
}

void
TdmaSensorMac::Queue(const std::vector<Reply>& own)
{
    if (own.empty())
    {
        return;
    }
    // On a star only death loses a reply, and the dead owe none.
    m_application.GetRecord().lost +=
        !m_deployment.routes.empty() && m_device.IsLinkUp() ? own.size() : 0;
    if (m_role.parent)
    {
        m_outbox.list.append_range(own);
        m_sensor.NoteDelivered();
    }
}

void
TdmaSensorMac::NoteDoubt()
{
    m_outbox.doubtful = true;
}

bool
TdmaSensorMac::SendUp()
{
    if (m_outbox.Count() == 0 && !m_outbox.doubtful)
    {
        return false;
    }
    for (const auto& frame : PackReplies(m_application, m_deployment, m_outbox, m_role.packing))
    {
        m_application.GetEndpoint().SendTo(frame, m_role.parent->GetAddress(), FrameUse::DATA);
    }
    return m_device.IsLinkUp();
}

void
TdmaSensorMac::FallAsleep()
{
    m_sensor.FallAsleep();
    m_role.packing.relay = m_role.forwards = false;
}

bool
TdmaSensorMac::Listens(Attention least) const
{
    return m_role.packing.relay || m_sensor.GetAttention() >= least;
}

bool
TdmaSensorMac::IsRelaying() const
{
    return m_role.packing.relay && m_device.IsLinkUp();
}

bool
TdmaSensorMac::HasHeard() const
{
    return m_heard;
}

BroadcastNetDevice&
TdmaSensorMac::GetDevice() const
{
    return m_device;
}

bool
TdmaSensorMac::IsConcerned(const BroadcastChannel::Frame& frame) const
{
    if (!frame.destination.IsGroup())
    {
        return m_role.packing.relay;
    }
    return frame.sender == m_role.source &&
           (m_role.packing.relay ||
            m_sensor.IsConcerned(RequestHeader::PeekOperation(*frame.packet)));
}

void
TdmaSensorMac::Receive(Ptr<const Packet> packet, const Address&)
{
    if (GetPacketKind(*packet) != PacketKind::REQUEST)
    {
        ReceiveReplies(*packet, m_bundle, m_outbox);
        return;
    }
    m_heard = true;
    if (m_role.forwards)
    {
        m_application.GetEndpoint().Broadcast(packet->Copy(), FrameUse::CONTROL, m_role.reachM);
    }
    RequestHeader header;
    packet->PeekHeader(header);
    ++m_application.GetRecord().requests;
    Queue(m_sensor.Hear(header.GetRequest()));
}

} // namespace ns3::wsn
