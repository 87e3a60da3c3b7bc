// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_TAG_PROTOCOL_H
#define WSN_TAG_PROTOCOL_H

#include "ns3/wsn-protocol.h"

namespace ns3::wsn
{

/// Asks once for the keys below @p bound, which merge on their way.
Answer Aggregate(Session& session, const Query& query, Key bound = Key::Highest());

/**
 * TAG (Madden, Franklin, Hellerstein and Hong, 2002). The query is sent once, and in each step
 * every node sends its parent one partial. It answers any query.
 */
class StandingAggregate : public StandingQuery
{
  public:
    StandingAggregate(const Query& query, uint8_t rule);

    Answer Update(Session& session) override;

  private:
    std::shared_ptr<const Query> m_query;
    uint8_t m_rule;
    std::optional<uint64_t> m_sentStep;
    size_t m_heard{0}; //!< In the last step.
};

/// TAG for every query.
class TagProtocol : public MonitoringProtocol
{
  protected:
    Answer TopK(Session& session, const Query& query) override;
    Answer Solve(Session& session, const Query& query) override;
    std::unique_ptr<StandingQuery> Stand(const Query& query, uint8_t rule) override;
};

} // namespace ns3::wsn

#endif // WSN_TAG_PROTOCOL_H
