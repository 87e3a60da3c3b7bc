// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_BROADCAST_CHANNEL_H
#define WSN_BROADCAST_CHANNEL_H

#include "ns3/channel.h"
#include "ns3/data-rate.h"
#include "ns3/event-id.h"
#include "ns3/mac48-address.h"
#include "ns3/nstime.h"
#include "ns3/packet.h"
#include "ns3/random-variable-stream.h"
#include "ns3/traced-callback.h"
#include "ns3/wsn-link.h"
#include "ns3/wsn-random.h"

#include <cmath>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace ns3::wsn
{

class AirSchedule;
class BroadcastNetDevice;
class Reach;

/// What a frame is for.
enum class FrameUse : uint8_t
{
    CONTROL, //!< A request, a poll or an acknowledgement.
    DATA,    //!< Readings or partials.
    ROUTING, //!< Counts as control.
};

/**
 * The ideal channel: every device hears every other, under a perfectly scheduled MAC. Frames go out
 * in the order in which they were handed in, without collisions. A radio is on only for its own
 * frames and for those that it receives. With a range or links, frames that disturb none of each
 * other's receivers go out at once.
 */
class BroadcastChannel : public Channel
{
  public:
    static TypeId GetTypeId();
    BroadcastChannel();
    ~BroadcastChannel() override;

    /// A frame on its way.
    struct Frame
    {
        Ptr<Packet> packet;              //!< The payload.
        uint16_t protocol;               //!< Its protocol number.
        BroadcastNetDevice* sender;      //!< Null for a check or a call.
        Mac48Address destination;        //!< One device, or all.
        FrameUse use{FrameUse::CONTROL}; //!< Decides its length, if lengths are fixed.
        double reachM{NAN}; //!< How far a broadcast must carry, if not as far as it can.
    };

    /// Attaches a device and returns its address.
    Mac48Address Add(Ptr<BroadcastNetDevice> device);

    /// Queues a frame.
    void Send(Frame frame);

    /// Queues a time in which @p listeners check for a broadcast that does not come.
    void Check(std::vector<BroadcastNetDevice*> listeners);

    /// Calls @p action when all that is now queued is over, the gap after the last frame included.
    void Then(std::function<void()> action);

    /// The air time of a frame with this payload.
    Time GetFrameDuration(uint32_t payloadBytes, FrameUse use = FrameUse::CONTROL) const;

    /// Its bits on the air.
    uint64_t GetFrameBits(uint32_t payloadBytes, FrameUse use) const;

    /// Whether each reading or partial is one frame of DataBits.
    bool HasFixedData() const;

    /// Only these links exist. Call it when all devices are attached, and before the first frame.
    void SetLinks(const std::vector<Link>& links);

    /// Whether a range or links decide who hears whom.
    bool IsLimited() const;

    /// Whether every frame reaches all who are in range.
    bool IsLossless() const;

    /// The probability that a frame arrives, before LossRate.
    double GetDelivery(const BroadcastNetDevice& from, const BroadcastNetDevice& to);

    /// Whether anything has depended on the attributes that cannot change in mid-run.
    bool HasStarted() const;
    DataRate GetDataRate() const;
    uint32_t GetOverheadBytes() const;
    Time GetFrameGap() const;
    Time GetCheckDuration() const;
    double GetLossRate() const;

    /// How many frames have been queued. A tuned path can tell from it that others use the channel.
    uint64_t GetFramesQueued() const;

    /// Fires the trace source Change.
    void NotifyChange();

    int64_t AssignStreams(int64_t stream);

    std::size_t GetNDevices() const override;
    Ptr<NetDevice> GetDevice(std::size_t i) const override;

  private:
    /// A frame, a check or a call.
    struct Turn
    {
        Frame frame;
        std::vector<BroadcastNetDevice*> listeners;
        std::function<void()> action;
        std::vector<Link> links{}; //!< To those for whom a frame is, where not all hear it.
    };

    void DoDispose() override;

    // A tuned path must hear of a change to these.
    void SetDataRate(DataRate rate);
    void SetOverheadBytes(uint32_t bytes);
    void SetFrameGap(Time gap);
    void SetCheckDuration(Time duration);
    void SetLossRate(double rate);

    void Queue(Turn turn);
    void StartTurn();

    /// In place of the queue, where not everyone hears everyone.
    void Schedule(Turn turn);

    /// Returns how long the frame or the check takes, or nothing if its sender is dead.
    std::optional<Time> Begin(Turn& turn);
    void End(const Turn& turn);
    Reach& GetReach();
    /// Draws whether one receiver loses one frame.
    bool DrawLoss(double delivery);

    DataRate m_rate;
    uint32_t m_overheadBytes{0};
    Time m_gap;
    Time m_checkDuration;
    double m_lossRate{0};
    double m_rangeM{0};
    int64_t m_dataBits{-1};
    int64_t m_controlBits{-1};
    bool m_measured{false};
    bool m_flawed{false}; //!< A measured link loses frames, or works in one direction only.
    std::unique_ptr<Reach> m_reach;
    std::unique_ptr<AirSchedule> m_schedule;
    Ptr<UniformRandomVariable> m_stream{CreateObject<UniformRandomVariable>()};
    std::optional<Random> m_random;
    std::vector<Ptr<BroadcastNetDevice>> m_devices;
    std::deque<Turn> m_queue;
    Turn m_turn{};
    bool m_busy{false};
    uint64_t m_framesQueued{0};
    EventId m_event;
    TracedCallback<> m_changeTrace;
};

} // namespace ns3::wsn

#endif // WSN_BROADCAST_CHANNEL_H
