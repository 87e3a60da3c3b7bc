// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_TDMA_SENSOR_MAC_H
#define WSN_TDMA_SENSOR_MAC_H

#include "ns3/wsn-broadcast-net-device.h"
#include "ns3/wsn-reply-frames.h"
#include "ns3/wsn-sensor.h"
#include "ns3/wsn-server-mac.h"

namespace ns3::wsn
{

/**
 * A sensor under the ideal channel's perfect schedule. It passes its parent's requests on to its
 * children, adds its own part to what they send, and in its turn sends that to its parent.
 */
class TdmaSensorMac : public SensorMac
{
  public:
    /// What the schedule gives it to do in a step.
    struct Role
    {
        const BroadcastNetDevice* parent{nullptr}; //!< Null if there is none.
        const BroadcastNetDevice* source{
            nullptr}; //!< Whose requests it hears: the parent or the server.
        Packing packing;
        bool forwards{false}; //!< It passes requests on.
        double reachM{NAN};   //!< To its furthest child.
    };

    TdmaSensorMac(SensorApplication& application, Deployment& deployment);

    /// Starts a step.
    void WakeUp(uint64_t step, const Role& role);

    /// The round of a standing rule begins.
    void Report(uint8_t rule);

    /// The next slot of a request begins.
    void PassSlot(int slot);

    /// A child has not taken a request, so that replies may be missing.
    void NoteDoubt();

    /// Its turn in the round. Returns whether it had anything to send.
    bool SendUp();

    void FallAsleep();

    /// Whether it is awake for what concerns sensors of this much attention. A relay always is.
    bool Listens(Attention least) const;

    /// Whether it is alive and takes its children's frames.
    bool IsRelaying() const;

    /// Whether a request has reached it in this step.
    bool HasHeard() const;

    BroadcastNetDevice& GetDevice() const;

  private:
    bool IsConcerned(const BroadcastChannel::Frame& frame) const;
    void Receive(Ptr<const Packet> packet, const Address& from);
    void Queue(const std::vector<Reply>& own);

    SensorApplication& m_application;
    Deployment& m_deployment;
    Sensor& m_sensor;
    BroadcastNetDevice& m_device;
    Role m_role;
    bool m_present{false};
    bool m_heard{false};
    Replies m_outbox;
    Bundle m_bundle;
};

} // namespace ns3::wsn

#endif // WSN_TDMA_SENSOR_MAC_H
