// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_MONITORING_H
#define WSN_MONITORING_H

#include "ns3/application-container.h"
#include "ns3/wsn-plot.h"
#include "ns3/wsn-server-application.h"
#include "ns3/wsn-table.h"
#include "ns3/wsn-workload.h"

#include <iosfwd>

namespace ns3::wsn
{

class ServiceRecord;

/// How an answer compares with the truth.
struct Score
{
    bool correct{false};          //!< It keeps the promise among all sensors, dead or not.
    bool correctLive{false};      //!< It does among those that woke for the step.
    std::optional<uint64_t> rank; //!< Of an answer that is one reading, among those.
    double error{NAN}; //!< Among all sensors, in the query's own measure, if that applies.
};

/**
 * An installed server with its sensors. It feeds them the workload, scores every answer against
 * the truth, and keeps the results. Read them before Simulator::Destroy().
 */
class Monitoring : public Object
{
  public:
    static TypeId GetTypeId();

    Monitoring();
    ~Monitoring() override;

    /// For MonitoringHelper. The object is aggregated to the server.
    void Attach(Ptr<ServerApplication> server,
                ApplicationContainer sensors,
                Ptr<Deployment> deployment,
                Ptr<Workload> workload);

    Ptr<ServerApplication> GetServer() const;
    const ApplicationContainer& GetSensors() const;

    /// Names the sensors in the results. By default they have a trace's ids, or count from 1.
    void SetIds(std::vector<std::string> ids);
    /// Names the server, as a parent. By default it is `server`.
    void SetServerId(std::string id);

    std::string GetId(uint32_t sensor) const;

    /// Counts all frames of the devices, other applications' too; see NetworkHelper::CountFrames().
    void SetFrameCount(std::shared_ptr<const uint64_t> frames);

    /// Fixes the workload's streams, then the server's, and returns how many it used.
    int64_t AssignStreams(int64_t stream);

    /// Whether the first step has begun.
    bool HasStarted() const;

    /// The sensors whose batteries are not empty.
    uint32_t CountAlive() const;

    /// One row of totals.
    Table GetSummary() const;

    /// The tables summary, queries and nodes.
    Results GetResults() const;

    /// Prints a readable summary.
    void Print(std::ostream& out) const;

    /// Writes the tables as CSV and the plots into a folder; see SaveScriptResults.
    void Save(const std::string& folder) const;

    using ScoreCallback = void (*)(const QueryResult& result, const Score& score); //!< Of Score.

  private:
    void DoDispose() override;
    void NotifyStep(uint64_t step);
    void NotifyEnd();
    void NotifyAnswer(const QueryResult& result);
    void Record(const QueryResult& result, const Score& score, double coverage, uint64_t frames);
    uint64_t CountFrames() const;
    /// Whether the radios tell their joules by state.
    bool KnowsJoules() const;
    Table GetQueries() const;
    Table GetNodes() const;

    bool m_keepQueries{true};
    ApplicationContainer m_sensors;
    Ptr<Deployment> m_deployment;
    Ptr<Workload> m_workload;
    std::vector<std::string> m_ids;
    std::string m_serverId{"server"};
    std::unique_ptr<ServiceRecord> m_service;
    std::shared_ptr<const uint64_t> m_frames;
    uint64_t m_recordedFrames{0};
    Table m_queries;
    uint64_t m_correct{0};
    uint64_t m_correctLive{0};
    uint64_t m_empty{0};
    uint64_t m_flagged{0};
    std::optional<Query> m_lastQuery;
    std::string m_parameters; //!< Of that query.
    double m_errorSum{0};     //!< NaN once one error is missing, or in another measure.
    Traffic m_ownTraffic;     //!< Of the answered queries, without upkeep.
    double m_maxDelayS{0};
    TracedCallback<const QueryResult&, const Score&> m_scoreTrace;
};

} // namespace ns3::wsn

#endif // WSN_MONITORING_H
