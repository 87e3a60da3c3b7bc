// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_CROWD_H
#define WSN_CROWD_H

#include "ns3/wsn-key-index.h"
#include "ns3/wsn-sensor-field.h"

#include <array>

namespace ns3::wsn
{

/// How a sensor stands towards the server's broadcasts.
enum class Attention : uint8_t
{
    ABSENT,    //!< Dead or not running.
    ASLEEP,    //!< Until the next step.
    WAITING,   //!< For the next operation's first request.
    ATTENDING, //!< To every request.
    QUEUED,    //!< Attending, and due to reply in a later slot.
};

/// Where a sensor stands once it has left @p operation.
inline Attention
AttentionAfter(const Operation& operation)
{
    return operation.last ? Attention::ASLEEP : Attention::WAITING;
}

/**
 * All sensors at once, on a lossless channel. A request visits only the sensors in its range and
 * those that it sends to sleep, yet each sensor's tally is as if it had heard every frame itself.
 */
class Crowd
{
  public:
    /// What one sensor has heard.
    struct Tally
    {
        int64_t weight{0};    //!< The sum of the requests' weights.
        uint32_t requests{0}; //!< Their number, modulo 2^32.
        uint32_t checks{0};   //!< Checks for a broadcast that did not come, likewise.
    };

    explicit Crowd(SensorField& field);

    /// Whether the sensor takes part: from the next WakeUp() if so, and at once if not.
    void SetPresent(uint32_t sensor, bool present);

    /// Starts a step. Replies come in the order of the sensors, here and below.
    void WakeUp(std::vector<Reply>& reports);

    /// A request begins to go out. The first of an operation brings back those who were waiting.
    void Announce(const Request& request);

    /// The request has been heard, at a cost of @p weight to each listener.
    void Hear(int64_t weight, std::vector<Reply>& replies);

    /// The queued sensors have checked for a break-in, and the next slot's reply.
    void PassSlot(std::vector<Reply>& replies);

    /// All who were not yet asleep have checked for a broadcast, and go to sleep.
    void FallAsleep();

    Attention GetAttention(uint32_t sensor) const
    {
        return m_attention[sensor];
    }

    /// How many sensors pay at least this much attention.
    size_t Count(Attention least) const;

    Tally GetTally(uint32_t sensor) const;

  private:
    KeyIndex& GetIndex();
    void Leave(uint32_t sensor, Attention attention);
    void AddReply(Key key, size_t instance, std::vector<Reply>& replies) const;

    /// Sorts the replies, and lets go of the senders that are done.
    void Finish(std::vector<Reply>& replies);

    SensorField& m_field;
    std::array<KeyIndex, Axis::COUNT> m_indexes;
    std::array<uint64_t, Axis::COUNT> m_indexed; //!< The version of the readings in each index.
    std::vector<Attention> m_attention;
    std::vector<Tally> m_tallies; //!< While a sensor attends, less m_heard.
    Tally m_heard;                //!< The tally of a sensor that never left.
    size_t m_awake{0};
    size_t m_attending{0};
    Request m_request;
    int m_slot{0};
    KeyRange m_stay;
    std::vector<Key> m_queue;
};

} // namespace ns3::wsn

#endif // WSN_CROWD_H
