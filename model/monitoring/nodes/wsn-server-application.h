// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_SERVER_APPLICATION_H
#define WSN_SERVER_APPLICATION_H

#include "ns3/application.h"
#include "ns3/random-variable-stream.h"
#include "ns3/traced-callback.h"
#include "ns3/wsn-endpoint.h"
#include "ns3/wsn-protocol.h"
#include "ns3/wsn-radio-energy-model.h"
#include "ns3/wsn-routing.h"

#include <optional>

namespace ns3::wsn
{

struct Deployment;
class Fiber;
struct SensorRecord;
class ServerTransport;
struct Strength;

/// Messages, rounds, and the energy that all sensors' radios spent awake.
struct Cost : Traffic
{
    Cost& operator+=(const Cost& other)
    {
        Traffic::operator+=(other);
        energy += other.energy;
        return *this;
    }

    RadioEnergy energy; //!< Sleep is not caused by a query, so sleepJ is 0.
};

/// A sensor and its reading.
struct Item
{
    uint32_t sensor; //!< The index.
    double value;    //!< The reading.
};

/// The answer to a query, and what it took.
struct QueryResult
{
    Query query;             //!< What was asked.
    Answer answer;           //!< What the protocol said.
    std::vector<Item> items; //!< The answer's keys as readings: in the same order.
    uint64_t step{0};        //!< The step whose readings it concerns.
    Time asked;              //!< When it was asked.
    Time started;            //!< When its turn came.
    Time answered;           //!< When the server knew the answer.
    Cost cost;               //!< Of the query itself.
    Cost upkeep;             //!< All else since the previous answer: the sketch, and idle wake-ups.
};

/**
 * The server. It keeps the network's clock: a step begins at each multiple of StepInterval after
 * its start at which it is not still busy. In a step the sensors wake, the protocol does its
 * upkeep, and the queries that wait are answered in turn.
 */
class ServerApplication : public Application
{
  public:
    /// How rounds are simulated on a lossless BroadcastChannel.
    enum Path
    {
        AUTO,    //!< The tuned path, unless someone could tell it from packets.
        PACKETS, //!< Packet by packet.
    };

    /// What ends the service before MaxSteps, without counting as a failure.
    enum Until
    {
        LAST_STEP, //!< Nothing does.
        FIRST_DEATH,
        HALF_DEAD,
        ALL_DEAD,
    };

    using ResultCallback = std::function<void(const QueryResult&)>;

    static TypeId GetTypeId();
    ServerApplication();
    ~ServerApplication() override;

    /// Makes this the network's server.
    void Join(Ptr<Deployment> deployment, Ptr<Endpoint> endpoint);

    /// Queues a query for the next wake-up; one asked at the instant of a wake-up is in time for
    /// it.
    void Ask(const Query& query, ResultCallback callback = {});

    /// Asks the query in every step from the next on, ahead of the queued ones.
    void AskEveryStep(const Query& query, ResultCallback callback = {});

    /// The traffic of all rounds that have ended, upkeep included.
    Traffic GetTraffic() const;

    /// What has been spent since the last answer.
    Cost GetOpenCost() const;
    /// The queries that will never be answered, because all sensors died before MaxSteps.
    uint64_t CountAbandoned() const;
    /// The steps whose work went on past the time at which the next was due.
    uint64_t GetLateSteps() const;
    /// The steps before the present one at their interval, and at most one more up to @p time.
    Time GetServed(Time time) const;
    Time GetInterval() const;
    /// 0 if there is no end.
    uint64_t GetMaxSteps() const;
    Strength GetStrength() const;
    /// The sensor's counts, up to date.
    const SensorRecord& GetRecord(uint32_t sensor) const;

    /// The one that was given or chosen; null until the start if it is to be chosen.
    Ptr<Routing> GetRouting() const;

    /// The frames that all nodes have sent, upkeep and acknowledgements included.
    uint64_t CountFrames() const;

    /// Whether the tuned path has run every step so far.
    bool IsTuned() const;

    /// Whether it has begun to serve, so that most attributes are fixed.
    bool HasStarted() const;

    int64_t AssignStreams(int64_t stream) WSN_ASSIGN_STREAMS_OVERRIDE;

    using StepCallback = void (*)(uint64_t step);               //!< Of the Step trace source.
    using AnswerCallback = void (*)(const QueryResult& result); //!< Of Answer.
    using RequestCallback = void (*)(const Request& request);   //!< Of Broadcast.
    using ReplyCallback = void (*)(const Reply& reply);         //!< Of Uplink.

  private:
    struct Waiting
    {
        Query query;
        ResultCallback callback;
        Time asked;
        bool everyStep;
    };

    void DoInitialize() override;
    void StartApplication() override;
    void StopApplication() override;
    void DoDispose() override;

    Deployment& GetDeployment() const;

    /// Resumes the fiber at @p time, after every event that is already due then.
    void WakeAt(Time time);

    /// The fiber's body.
    void Serve();
    /// Whether the attribute Until is met, or cannot be, because those who are left are cut off.
    bool HasServedEnough();
    void RunStep();
    void RunQuery(const Waiting& waiting, bool last);

    Cost TakeCost(Account account);

    std::string m_protocolName;
    double m_phi{0};
    Time m_interval;
    uint64_t m_maxSteps{0};
    uint16_t m_heartbeatSteps{0};
    Path m_path{AUTO};
    Until m_until{LAST_STEP};
    uint32_t m_unservedSteps{0}; //!< In a row, in which no sensor was in reach.
    Time m_replySlot;
    Time m_guard;
    uint32_t m_quietPolls{0};
    Ptr<Routing> m_routing;
    Ptr<UniformRandomVariable> m_stream;

    Ptr<Deployment> m_deployment;
    Ptr<Endpoint> m_endpoint;
    std::unique_ptr<Fiber> m_fiber;
    std::unique_ptr<ServerTransport> m_transport;
    std::optional<Session> m_session;
    EventId m_wake;
    bool m_stopping{false};

    Time m_firstWake;
    Time m_stepBegan;
    Time m_servedBefore; //!< The present step.
    uint64_t m_lateSteps{0};
    uint64_t m_abandoned{0};
    uint64_t m_step{0};
    std::vector<Waiting> m_standing;
    std::vector<Waiting> m_queue;
    Time m_turnBegan; //!< The wake-up, or the previous answer in this step.

    TracedCallback<uint64_t> m_stepTrace;
    TracedCallback<const QueryResult&> m_answerTrace;
    TracedCallback<const Request&> m_broadcastTrace;
    TracedCallback<const Reply&> m_uplinkTrace;
    TracedCallback<> m_setUpTrace;
    TracedCallback<> m_endedTrace;
    TracedCallback<> m_finishedTrace;
};

} // namespace ns3::wsn

#endif // WSN_SERVER_APPLICATION_H
