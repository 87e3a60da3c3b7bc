// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_PROTOCOL_H
#define WSN_PROTOCOL_H

#include "ns3/wsn-session.h"

#include <functional>
#include <memory>
#include <string>

namespace ns3::wsn
{

class HullSearch;

/// What the server's attributes tell a protocol.
struct MonitoringSettings
{
    uint16_t heartbeatSteps{10}; //!< How long a filter's members may be silent.
};

/// The server's side of a query that stays installed on the sensors, as a standing rule.
class StandingQuery
{
  public:
    virtual ~StandingQuery() = default;

    /// Called once in each step. The first call installs the rule.
    virtual Answer Update(Session& session) = 0;
};

/**
 * A monitoring protocol: straight-line code against a Session. Only TopK() is required. The selects
 * and the bounding box fall back on it, and all else on TAG.
 */
class MonitoringProtocol
{
  public:
    /// More queries than this are asked afresh in each step.
    static constexpr size_t MAX_STANDING = 32;

    /// The rules below this number are left to the protocol's own use.
    static constexpr uint8_t FIRST_STANDING_RULE = 32;

    MonitoringProtocol();
    virtual ~MonitoringProtocol();

    /// Called at the start of each step, with what sensors sent under rule 0 and their triggers.
    virtual void Maintain(Session& session, const std::vector<Reply>& reports);

    /// Null unless the protocol brings its own sensor side. Called once for each sensor.
    virtual std::unique_ptr<SensorSide> MakeSensorSide() const;

    /// Likewise, empty unless its sensors speak first on a condition of their own.
    virtual Trigger MakeTrigger() const;

    /// For the server, before the first step.
    void Configure(const MonitoringSettings& settings);

    /// For the server: starts a step in which @p queries will be asked, and withdraws all others.
    void StartStep(Session& session,
                   uint64_t step,
                   const Replies& reports,
                   std::vector<Query> queries);

    /// For the server. A query may stand if it is for @p everyStep, or was asked in the last one
    /// too.
    Answer Run(Session& session, const Query& query, bool everyStep);

  protected:
    /// Serves top-k and top-k-set.
    virtual Answer TopK(Session& session, const Query& query) = 0;
    virtual Answer WeakSelect(Session& session, const Query& query);
    virtual Answer StrongSelect(Session& session, const Query& query);

    /// Four Top-1 queries.
    virtual Answer BoundingBox(Session& session, const Query& query);

    /// A search that starts from the last answer's corners.
    virtual Answer ConvexHull(Session& session, const Query& query);

    /// Answers any query afresh: through one of the functions above, or else by one aggregation.
    virtual Answer Solve(Session& session, const Query& query);

    /// Null if the query is better asked afresh. By default, TAG's for those that Solve()
    /// aggregates.
    virtual std::unique_ptr<StandingQuery> Stand(const Query& query, uint8_t rule);

    const MonitoringSettings& GetSettings() const;

  private:
    using Search = Answer (MonitoringProtocol::*)(Session&, const Query&);

    /// A query that stands.
    struct Entry
    {
        Query query;
        uint8_t rule;
        std::unique_ptr<StandingQuery> standing;
        std::optional<Answer> answer{}; //!< Of this step, if it is asked twice.
    };

    /// With a k of at most n.
    static Query Limit(const Session& session, Query query);
    /// Null for a query to which every reading matters.
    static Search FindSearch(const Query& query);

    /// One request, to which the sensors beyond the threshold reply.
    Answer AskBeyond(Session& session, const Query& query);

    MonitoringSettings m_settings;
    std::vector<Entry> m_standing;
    uint8_t m_lastRule{UINT8_MAX};
    std::vector<Query> m_asked;       //!< In this step.
    std::vector<Query> m_askedBefore; //!< In the last.
    std::unique_ptr<HullSearch> m_hull;
};

using ProtocolFactory =
    std::function<std::unique_ptr<MonitoringProtocol>(const MonitoringSettings&)>;

/// Makes a protocol selectable by name, in the server's Protocol attribute and in --protocol.
void RegisterMonitoringProtocol(const std::string& name, ProtocolFactory factory);

/// The same, for a protocol that takes no arguments.
template <typename Protocol>
void
RegisterMonitoringProtocol(const std::string& name)
{
    RegisterMonitoringProtocol(name, [](const MonitoringSettings&) {
        return std::make_unique<Protocol>();
    });
}

/// Built-in and registered, in alphabetical order.
std::vector<std::string> GetMonitoringProtocolNames();

std::unique_ptr<MonitoringProtocol> MakeMonitoringProtocol(const std::string& name,
                                                           const MonitoringSettings& settings = {});

} // namespace ns3::wsn

#endif // WSN_PROTOCOL_H
