// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_ADAPTIVE_PROTOCOL_H
#define WSN_ADAPTIVE_PROTOCOL_H

#include "ns3/wsn-protocol.h"
#include "ns3/wsn-ranking.h"

#include <array>
#include <map>
#include <optional>
#include <tuple>

namespace ns3::wsn
{

/// A sample whose key number @c index, from 1, is the answer to a select.
struct SamplePlan
{
    double rate;  //!< Each sensor is in the sample with this probability.
    size_t index; //!< The sample's keys up to this one must be found.
};

/// The plan with the least index whose key misses @p ranks with probability at most @p delta.
SamplePlan PlanSample(RankInterval ranks, uint64_t k, double delta);

/**
 * This module's own protocol. Top-k asks for everything below a threshold that the last answer
 * suggests, widens it while too few reply, and falls back on a walk if far too many or too few do.
 * A select walks to one key of a random sample.
 */
class AdaptiveProtocol : public MonitoringProtocol
{
  protected:
    Answer TopK(Session& session, const Query& query) override;
    Answer WeakSelect(Session& session, const Query& query) override;
    Answer StrongSelect(Session& session, const Query& query) override;

  private:
    /// What the last answer for one axis and k showed.
    struct Memory
    {
        std::optional<Key> threshold; //!< About k keys are below it.
        double spacing{0};            //!< The distance between neighbouring readings there.
    };

    /// Returns the best keys: at least @p k if there are that many.
    static std::vector<Key> Search(Session& session, size_t k, Memory& memory);
    /// The same where a broadcast is dear: nearly always in one round, and at most in three.
    static std::vector<Key> SearchTree(Session& session, size_t k, Memory& memory);
    Answer Select(Session& session, const Query& query, RankInterval ranks, double delta);

    std::map<std::pair<size_t, uint32_t>, Memory> m_memories;
    std::map<std::tuple<uint64_t, uint64_t, uint32_t, double>, SamplePlan> m_plans;
};

} // namespace ns3::wsn

#endif // WSN_ADAPTIVE_PROTOCOL_H
