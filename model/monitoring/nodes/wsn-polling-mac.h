// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_POLLING_MAC_H
#define WSN_POLLING_MAC_H

#include "ns3/wsn-loss-estimate.h"
#include "ns3/wsn-polled-sensor-mac.h"

#include <deque>
#include <unordered_set>

namespace ns3::wsn
{

/**
 * Rounds over anything that loses frames. The protocols take silence to mean "no such sensor", so
 * the server repeats each request as a poll, which acknowledges the replies so far and gives the
 * rest a window to spread over. The round ends after several polls in a row without a reply.
 */
class PollingMac : public ServerMac
{
  public:
    /// The timing that suits the server's endpoint.
    static RoundTiming GetDefaultTiming(const Endpoint& server);

    PollingMac(Deployment& deployment, Endpoint& server, RoundTiming timing, uint64_t seed);
    ~PollingMac() override;

    void WakeUp(uint64_t step, bool reports) override;
    void Listen(const Hearing& hearing) override;
    void Exchange(const Request& request) override;
    void ExchangeSlot() override;
    void Close() override;

  private:
    /// Starts a round when the sensors' nap is over. @p expected is a guess at its replies.
    void OpenRound(PollHeader::Purpose purpose, double expected);
    void Poll();
    void EndPoll();

    /// Tells the sensors how long the round will last at least, when they come back to ask.
    void RenewPromise();
    void Hold();
    void SendSleep(uint32_t copies);
    void Send(PollHeader::Purpose purpose);
    void Receive(Ptr<const Packet> packet, const Address& from);

    /// The polls without a reply that end a round, by the loss that has been seen.
    uint32_t GetQuietPolls() const;
    uint32_t GetAckRoom(PollHeader::Purpose purpose) const;
    Time GetPollDuration(uint32_t window) const;
    Time GetNapLeft() const;

    Endpoint& m_server;
    RoundTiming m_timing;
    std::vector<PolledSensorMac*> m_sensors;

    PollHeader::Purpose m_purpose{PollHeader::Purpose::SLEEP};
    Request m_request;
    Hearing m_hearing;
    uint8_t m_round{0};
    uint8_t m_slot{0};
    bool m_open{false};
    bool m_certain{false}; //!< Every sensor that has a reading must reply.
    LossEstimate m_loss;
    uint32_t m_slotPolls{0}; //!< In this slot.
    uint32_t m_lastNews{0};  //!< The poll that last brought a new reply.
    uint32_t m_window{0};
    uint32_t m_polls{0};    //!< In this round.
    uint32_t m_quiet{0};    //!< Polls in a row without a reply.
    uint32_t m_arrivals{0}; //!< Since the last poll, repeats included.
    std::unordered_set<uint32_t> m_heard;
    std::vector<uint32_t> m_acks;
    std::deque<uint32_t> m_sentAcks; //!< Of this round, the longest ago first.
    Time m_deadline;                 //!< Of this poll.
    Time m_promised;                 //!< No round begins before this.
    EventId m_event;
    EventId m_hold;
};

} // namespace ns3::wsn

#endif // WSN_POLLING_MAC_H
