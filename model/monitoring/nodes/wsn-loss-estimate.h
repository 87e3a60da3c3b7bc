// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_LOSS_ESTIMATE_H
#define WSN_LOSS_ESTIMATE_H

#include <cstdint>

namespace ns3::wsn
{

/// How often a poll brings a reply that is due, from how many polls the recent replies took.
class LossEstimate
{
  public:
    /// More polls in a row than this are not worth waiting for.
    static constexpr uint32_t MOST_QUIET_POLLS = 150;

    LossEstimate()
    {
        Update();
    }

    void NoteReply(uint32_t polls)
    {
        m_replies = MEMORY * m_replies + 1;
        m_failures = MEMORY * m_failures + polls - 1;
        Update();
    }

    /// The polls without a reply after which one that is due is unlikely; or else the most and one.
    uint32_t GetQuietPolls() const
    {
        return m_quietPolls;
    }

  private:
    static constexpr double MEMORY = 0.995; //!< About 200 replies.

    void Update()
    {
        // A beta distribution whose prior has half of all frames lost, so that one poll in four
        // works.
        const double a = m_replies + 0.5;
        const double b = m_failures + 1.5;
        double atMean = 1;
        double overAll = m_replies > 0 ? 1 : 0; // The first few replies may have been lucky.
        for (m_quietPolls = 0;
             m_quietPolls <= MOST_QUIET_POLLS && (atMean > 2e-4 || overAll > 0.01);
             ++m_quietPolls)
        {
            atMean *= b / (a + b);
            overAll *= (b + m_quietPolls) / (a + b + m_quietPolls);
        }
    }

    double m_replies{0};
    double m_failures{0};
    uint32_t m_quietPolls{0};
};

} // namespace ns3::wsn

#endif // WSN_LOSS_ESTIMATE_H
