// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_SERVICE_RECORD_H
#define WSN_SERVICE_RECORD_H

#include "ns3/wsn-deployment.h"
#include "ns3/wsn-lifetime.h"
#include "ns3/wsn-server-application.h"
#include "ns3/wsn-table.h"

namespace ns3::wsn
{

/// How much of the service that was asked for a network has given, and what its whole part cost.
class ServiceRecord
{
  public:
    /// Both must outlive the record.
    ServiceRecord(const ServerApplication& server, const Deployment& deployment);

    /// A step is about to begin. Before the first, the records must have their radios.
    void NoteStep();
    /// The service starts now: what has been spent so far does not recur.
    void NoteStart();

    /// No step follows.
    void NoteEnd();
    /// Returns the share of the sensors that are alive and in touch with the server.
    double NoteAnswer(const QueryResult& result, uint64_t frames);

    /// The steps that have begun, or all that were asked for if the sensors died before them.
    uint64_t GetSteps() const;
    /// The queries that were answered.
    uint64_t GetAnswers() const;
    /// When the server's battery ran out, if it has one and that has.
    std::optional<Time> GetServerDeath() const;
    std::optional<Lifetime> GetLifetime() const;

    /// Adds coverage, late_steps, the steps of the deaths, latency_s and the columns whole_*.
    void Put(Table& summary, uint64_t frames, bool joulesKnown) const;

  private:
    /// The steps in which the first sensor and the last died, and the lifetime that this gives.
    struct Deaths
    {
        std::optional<uint64_t> firstStep;
        std::optional<uint64_t> lastStep;
        std::optional<Lifetime> lifetime;
    };

    /// m_deaths, with those of the present step.
    Deaths FindDeaths() const;
    std::optional<Lifetime> ReadGauge() const;
    double GetCoverage() const;

    const ServerApplication& m_server;
    const Deployment& m_deployment;
    Ptr<RadioEnergyModel> m_serverRadio;
    std::optional<LifetimeGauge> m_gauge; ///< From the first step to the end of the last.
    Deaths m_deaths;
    uint64_t m_steps{0};
    uint64_t m_answers{0};
    uint64_t m_shortAnswers{0}; ///< Of steps for which not every sensor woke.
    std::optional<Time> m_ended;
    double m_coverageSum{0};
    uint64_t m_frames{0}; ///< Up to the last answer.

    // Of the queries that the whole network answered, with their upkeep.
    uint64_t m_wholeQueries{0};
    Cost m_wholeCost;
    uint64_t m_wholeUpkeepMessages{0};
    uint64_t m_wholeFrames{0};
    double m_wholeLatencyS{0};
};

} // namespace ns3::wsn

#endif // WSN_SERVICE_RECORD_H
