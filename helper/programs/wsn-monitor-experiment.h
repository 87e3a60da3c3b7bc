// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_MONITOR_EXPERIMENT_H
#define WSN_MONITOR_EXPERIMENT_H

#include "ns3/node-container.h"
#include "ns3/wsn-experiment.h"
#include "ns3/wsn-positions.h"
#include "ns3/wsn-query.h"
#include "ns3/wsn-server-application.h"
#include "ns3/wsn-trace.h"
#include "ns3/wsn-workload.h"

namespace ns3::wsn
{

class Monitoring;
class Option;
struct MultiHopOptions;
struct NetworkOptions;

/// The program wsn-monitor: the same queries in each step.
class MonitorExperiment : public Experiment
{
  public:
    MonitorExperiment();
    ~MonitorExperiment() override;

    std::string GetName() const override;
    std::string GetUsage() const override;
    void Declare(Options& options) override;
    void Prepare(const Options& options, std::ostream& out) override;
    bool Writes(const std::string& file) const override;
    double EstimateMemory(bool details) const override;
    Results Run(const RunRequest& request) override;
    void Print(const Table& summary, std::ostream& out) const override;
    Plots GetPlots(const Results& results) const override;

  private:
    /// Takes the defaults of the attributes that options stand for, as NS_ATTRIBUTE_DEFAULT may set
    /// them.
    void ReadDefaults();
    void PrepareQueries();
    void PrepareTrace(const Options& options, std::ostream& out);
    void PreparePositions(const Options& options);
    void PrepareLinks(const Options& options, std::ostream& out);
    void PrepareWorkload(const Options& options);
    /// What a step adds to the table of queries.
    double EstimateStepBytes() const;
    void Place(const NodeContainer& sensors, Ptr<Node> server) const;
    void StartWalks(const NodeContainer& sensors) const;
    Ptr<Workload> MakeWorkload(const NodeContainer& sensors) const;

    Ptr<Monitoring> Install(const RunRequest& request) const;

    uint32_t m_n{100};
    std::string m_protocol;
    Query m_query; ///< Its name may be several, joined by +.
    std::vector<Query> m_queries;
    bool m_planar{false}; ///< The queries are about positions.
    double m_phi{0};
    uint64_t m_steps{100};
    Time m_interval;
    uint16_t m_heartbeatSteps{0};
    std::string m_workload;
    std::optional<uint32_t> m_updates;
    uint64_t m_maxAge{0};
    ServerApplication::Path m_path{ServerApplication::AUTO};
    ServerApplication::Until m_until{ServerApplication::LAST_STEP};
    Option* m_stepsOption{nullptr}; ///< From Declare() to Prepare().
    bool m_openEnded{false};        ///< Only --until ends a run.
    std::unique_ptr<NetworkOptions> m_network;
    std::unique_ptr<MultiHopOptions> m_hops;
    TraceReader m_traceReader;
    std::shared_ptr<const Trace> m_trace;
    PositionsReader m_positionsReader;
    Positions m_positions;
    std::optional<Vector> m_serverPosition;
};

} // namespace ns3::wsn

#endif // WSN_MONITOR_EXPERIMENT_H
