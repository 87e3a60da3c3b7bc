// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_SESSION_H
#define WSN_SESSION_H

#include "ns3/wsn-request.h"

#include <array>
#include <functional>
#include <vector>

namespace ns3::wsn
{

/// The paper's geometric heights for n sensors: P(height >= h) = phi^(h - 1), capped at Top().
class Heights
{
  public:
    Heights(uint32_t sensors, double phi);

    uint32_t GetSensorCount() const
    {
        return m_sensors;
    }

    double GetPhi() const
    {
        return m_phi;
    }

    /// H = ceil(log n / log(1 / phi)), at least 1.
    int Top() const
    {
        return static_cast<int>(m_probability.size());
    }

    /// P(height >= @p height).
    double Probability(int height) const;

    /// The lowest level whose best key has an expected rank of at least @p rank. It may exceed
    /// Top().
    int LevelOfRank(double rank) const;

    /// max(1, log2 n).
    double Lg() const;

  private:
    uint32_t m_sensors;
    double m_phi;
    std::vector<double> m_probability;
};

/// A protocol's own code on a sensor, for what a Request cannot express.
class SensorSide
{
  public:
    virtual ~SensorSide() = default;

    /**
     * Called once for each request that the sensor hears, with the replies that it would send at
     * once. It may change their values, drop them, or add one for each instance.
     */
    virtual void Hear(const Request& request, Key own, std::vector<Reply>& replies) = 0;
};

/**
 * A sensor's own condition for speaking first. It is asked once in each step in which the sensor
 * has a reading, and may keep state. If it says so, the sensor sends that reading as an ALARM.
 */
using Trigger = std::function<bool(double reading, uint64_t step)>;

/// What a cost is booked to.
enum class Account : uint8_t
{
    QUERY,  //!< The query at hand.
    UPKEEP, //!< A data structure that serves many queries.
};

/// What a round costs on this network: all that a protocol knows of it.
enum class Fabric : uint8_t
{
    STAR,         //!< The paper's model: a broadcast is one frame, and so is a reply.
    RELAYED,      //!< Replies take several hops.
    FLOODED,      //!< So do broadcasts, with a frame from every relay.
    ACKNOWLEDGED, //!< Every sensor sends in every round, since silence could be a lost frame.
};

/// Carries a Session's requests. Each call returns when the replies are in.
class Transport
{
  public:
    virtual ~Transport() = default;

    /// Broadcasts the request, less what is of no use to this network. Returns the first slot's
    /// replies.
    virtual const Replies& Exchange(Request& request) = 0;

    /// Lets the next slot of the last request pass.
    virtual const Replies& ExchangeSlot() = 0;

    /// Gathers the reports under a standing rule.
    virtual const Replies& Listen(const Hearing& hearing) = 0;

    virtual Fabric GetFabric() const
    {
        return Fabric::STAR;
    }

    /// Called when the costs of @p account come to an end, for now.
    virtual void CloseAccount(Account account [[maybe_unused]])
    {
    }
};

/// All that a protocol can do and know: ask, and get the replies.
class Session
{
  public:
    Session(const Heights& heights, Transport& transport);

    /// n, phi, and what follows from them.
    const Heights& GetHeights() const;

    Fabric GetFabric() const;

    /// Whether a broadcast takes so many frames that rounds matter more than replies.
    bool IsBroadcastDear() const;

    /// The time step, from 0.
    uint64_t GetStep() const;

    /// Starts an operation: sensors draw fresh heights, and all of them hear the next request.
    void Begin(Operation operation);

    /// One round. Returns the replies, best first.
    std::vector<Key> Ask(Request request);

    /// The same, with the replies as they came. They last until the next round.
    const Replies& Exchange(Request request);

    /// A round without a broadcast, between two operations: what sensors say under a standing rule.
    const Replies& Listen(Hearing hearing);

    /// One more round without a broadcast: the next slot of a request with several.
    std::vector<Key> NextSlot();

    /// One round of independent instances, each with its own upper bound, in as many frames as it
    /// takes.
    std::vector<std::vector<Key>> AskInstances(Request request, const std::vector<Key>& bounds);

    /// Books all that follows to @p account, and returns the previous one.
    Account SetAccount(Account account);

    /// While this is set, no operation counts as the last one. Returns the previous value.
    bool SetMoreFollows(bool more);

    /// For the server: a step has begun, and sensors have sent these reports unasked.
    void StartStep(uint64_t step, const Replies& reports);

    /// For the server: whether rule 0 has been sent, so that sensors may report at the wake-up.
    bool ExpectsReports() const;

    /// For the server: whether a round since the last call may have missed replies.
    bool TakeDoubt();

    /// Likewise, whether sensors may have missed requests, so that standing queries must start
    /// again.
    bool TakeDisturbance();

    /// For the server: the traffic booked to @p account since this was last called.
    Traffic TakeTraffic(Account account);

    /// The traffic that has not been taken.
    Traffic GetOpenTraffic() const;
    /// All traffic so far.
    Traffic GetTotalTraffic() const;

  private:
    void Check(const Request& request) const;
    const Replies& Broadcast(Request& request);
    const Replies& EndRound(const Replies& replies);
    const Replies& NoteTrouble(const Replies& replies);
    Traffic& GetTraffic();

    const Heights& m_heights;
    Transport& m_transport;
    uint64_t m_step{0};
    Operation m_operation;
    bool m_heard{false};  //!< Whether the operation has had a request.
    KeyRange m_listening; //!< Who has stayed through all of its requests.
    int m_slotsLeft{0};
    bool m_moreFollows{false};
    bool m_expectsReports{false};
    bool m_doubt{false};
    bool m_disturbed{false};
    Account m_account{Account::QUERY};
    std::array<Traffic, 2> m_traffic;
    Traffic m_taken;
};

} // namespace ns3::wsn

#endif // WSN_SESSION_H
