// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_LOSS_ESTIMATE_H
#define WSN_LOSS_ESTIMATE_H

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace ns3::wsn
{

/// How often a poll brings a reply that is due, from how many polls the recent replies took.
class LossEstimate
{
  public:
    /// More polls in a row than this are not worth waiting for.
    static constexpr uint32_t MOST_QUIET_POLLS = 150;

    void NoteReply(uint32_t polls)
    {
        m_replies = MEMORY * m_replies + 1;
        m_polls = MEMORY * m_polls + polls;
    }

    bool HasEvidence() const
    {
        return m_replies > 0;
    }

    /// The polls without a reply after which one that is due is unlikely. It may exceed the most.
    uint32_t GetQuietPolls() const
    {
        // Until there is evidence, assume that half of all frames are lost: one poll in four works.
        const double success = (m_replies + 0.5) / (m_polls + 2);
        return static_cast<uint32_t>(
            std::min(std::ceil(std::log(MISS) / std::log1p(-success)), 1e6));
    }

  private:
    static constexpr double MEMORY = 0.995; //!< About 200 replies.
    static constexpr double MISS = 2e-4;    //!< For each reply; a query may need dozens.

    double m_replies{0};
    double m_polls{0};
};

} // namespace ns3::wsn

#endif // WSN_LOSS_ESTIMATE_H
