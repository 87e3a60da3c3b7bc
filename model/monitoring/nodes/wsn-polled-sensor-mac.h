// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_POLLED_SENSOR_MAC_H
#define WSN_POLLED_SENSOR_MAC_H

#include "ns3/event-id.h"
#include "ns3/wsn-broadcast-channel.h"
#include "ns3/wsn-monitoring-headers.h"
#include "ns3/wsn-sensor-application.h"
#include "ns3/wsn-sensor.h"
#include "ns3/wsn-server-mac.h"

#include <optional>
#include <unordered_set>

namespace ns3::wsn
{

/// The timing of reliable rounds, which the server and its sensors share.
struct RoundTiming
{
    Time replySlot;         //!< The air time that one reply is given, with room for contention.
    Time guard;             //!< Covers a poll's way out and a reply's way back.
    uint32_t quietPolls{4}; //!< The fewest polls in a row without a reply that end a round.
};

/**
 * A sensor's end of a PollingMac. It answers each poll, after a random delay, until it is
 * acknowledged, and keeps its receiver off whenever it knows that nothing will concern it.
 */
class PolledSensorMac : public SensorMac
{
  public:
    PolledSensorMac(SensorApplication& application,
                    RoundTiming timing,
                    Time patience,
                    uint64_t seed);
    ~PolledSensorMac() override;

    void WakeUp(uint64_t step);
    /// Only for the records: notes whether the server has all that this sensor owed it.
    void EndRound(uint8_t round, const std::unordered_set<uint32_t>& arrived);

  private:
    /// In its first step, a sensor waits this many times as long: it knows nothing of the link yet.
    static constexpr int FIRST_PATIENCE = 4;

    void Receive(Ptr<const Packet> packet, const Address& server);

    /// Works out the replies that a poll makes due.
    void Hear(const PollHeader& poll, Ptr<const Packet> packet);
    void Acknowledge(const std::vector<uint32_t>& acks);
    void SendReplies(Address server);

    void Listen();
    void CheckPatience();
    void Nap(Time duration);
    void FallAsleep();
    void SetAwake(bool awake);
    bool IsConcerned(const BroadcastChannel::Frame& frame) const;

    SensorApplication& m_application;
    SensorRecord& m_record;
    Sensor& m_sensor;
    RoundTiming m_timing;
    Time m_patience;   //!< How long it listens without hearing the server.
    Time m_longestNap; //!< That the server has promised.
    Random m_random;
    bool m_inStep{false};
    bool m_awake{false};
    uint32_t m_silentSteps{0}; //!< In a row, the present one included.
    bool m_wasCutOff{false};
    bool m_heardEver{false};
    bool m_missedAll{false};      //!< This step has had rounds, and it has heard none.
    bool m_lostReply{false};      //!< In this step.
    std::vector<uint32_t> m_owed; //!< The replies of its last round, as acknowledgements name them.
    uint64_t m_attempts{0};       //!< Replies sent, repeats included.
    std::optional<uint8_t> m_round;
    std::vector<Reply> m_reports;
    std::vector<Reply> m_pending;
    EventId m_send;
    EventId m_nap;
    EventId m_watch;
    std::optional<Time> m_giveUpAt; //!< While it listens.
};

} // namespace ns3::wsn

#endif // WSN_POLLED_SENSOR_MAC_H
