// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_STANDING_FILTER_H
#define WSN_STANDING_FILTER_H

#include "ns3/wsn-protocol.h"

namespace ns3::wsn
{

/// A threshold that has @p inside below it and @p outside not, as far from both as can be.
Key Between(Key inside, Key outside);

/**
 * The server's side of a threshold that stays on the sensors. They report when they cross it. Those
 * below it, the members, also report when they have moved by more than a tolerance, and, since a
 * dead one is silent too, when they have been silent for the heartbeat's period.
 */
class StandingFilter : public StandingQuery
{
  public:
    StandingFilter(const Query& query, uint8_t rule, uint16_t heartbeatSteps);

  protected:
    /// This step's reports; none before the rule has been sent.
    const std::vector<Reply>& Listen(Session& session, uint32_t expected = 0) const;

    /// Begins an operation, and returns its request: it moves the threshold, and whoever it passes
    /// replies.
    Request Move(Session& session, Key threshold);

    /// The same where the server knows who is on which side, so that nobody replies.
    Request Set(Session& session, Key threshold);

    /// Sends a threshold that has stood for a heartbeat's period again, for sensors that missed it.
    void Repeat(Session& session);

    bool IsRepeatDue(const Session& session) const;

    /// Whether a member that was last heard in step @p heard has missed its heartbeat.
    bool IsOverdue(const Session& session, uint64_t heard) const;

    /// Whether the server always has its members' very readings.
    bool IsExact() const;

    const Query m_query;            //!< What stands.
    Key m_threshold{Key::Lowest()}; //!< As last sent.

  private:
    StandingRule m_rule;
    std::optional<uint64_t> m_sentStep;
};

} // namespace ns3::wsn

#endif // WSN_STANDING_FILTER_H
