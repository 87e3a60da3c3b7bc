// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-adaptive-protocol.h"

#include "ns3/wsn-registry.h"
#include "ns3/wsn-search.h"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/tools/minima.hpp>

namespace ns3::wsn
{

namespace
{

/// P(Binomial(trials, rate) >= count).
double
AtLeast(uint64_t trials, double rate, size_t count)
{
    return count > trials ? 0 : boost::math::ibeta(count, trials - count + 1, rate);
}

const Registration g_adaptive{RegisterMonitoringProtocol<AdaptiveProtocol>, "adaptive"};

} // namespace

SamplePlan
PlanSample(RankInterval ranks, uint64_t k, double delta)
{
    auto bestRate = [&](size_t index) {
        auto miss = [&](double rate) {
            const double tooGood = AtLeast(ranks.least - 1, rate, index);
            const double tooBad = 1 - AtLeast(ranks.greatest, rate, index);
            // With only k sensors the sample may fall short, and then its worst key is the answer.
            const double shortOfIt = std::pow(1 - rate, k - ranks.least + 1);
            return tooGood + tooBad + shortOfIt;
        };
        const double low = 0.5 * index / ranks.greatest;
        const double high = std::min(1.0, 1.0 * index / ranks.least);
        // Scaled, because the search's tolerance is absolute and rates can be tiny.
        const auto [x, probability] = boost::math::tools::brent_find_minima(
            [&](double t) { return std::log(miss(low + t * (high - low)) + 1e-300); },
            0.0,
            1.0,
            20);
        return std::pair(low + x * (high - low), std::exp(probability));
    };

    SamplePlan plan{1, ranks.least}; // Everyone in the sample: exact.
    for (size_t tooFew = 0; tooFew + 1 < plan.index;)
    {
        const size_t index = (tooFew + plan.index) / 2;
        const auto [rate, miss] = bestRate(index);
        if (miss <= delta)
        {
            plan = {rate, index};
        }
        else
        {
            tooFew = index;
        }
    }
    return plan;
}

Answer
AdaptiveProtocol::TopK(Session& session, const Query& query)
{
    session.Begin({query.axis, true, true});
    std::vector<Key> best = Search(session, query.k, m_memories[{query.axis.Index(), query.k}]);
    best.resize(std::min<size_t>(best.size(), query.k));
    return {best};
}

std::vector<Key>
AdaptiveProtocol::SearchTree(Session& session, size_t k, Memory& memory)
{
    Request request;
    if (session.GetFabric() == Fabric::ACKNOWLEDGED)
    {
        request.stay = KeyRange::None();
        return AskBest(session, request, k); // Every node sends a frame anyway.
    }
    // A few replies too many cost less than a second flood.
    const size_t wanted = k + 3 + k / 8;
    std::vector<Key> best;
    request.range.to = memory.threshold.value_or(Key::Highest());
    for (double spacing = memory.spacing; best.size() < k && !request.range.IsEmpty(); spacing = 0)
    {
        request.stay = {request.range.to, Key::Highest()};
        best.append_range(AskBest(session, request, wanted + 1 - best.size()));
        const Key asked = request.range.to;
        memory.threshold = asked;
        request.range = {
            asked,
            spacing > 0 ? Advance(asked, 3 * spacing * (wanted - std::min(wanted, best.size())))
                        : Key::Highest()};
    }
    const double seen = GetSpacing(best);
    memory.spacing = seen > 0 ? seen : memory.spacing;
    memory.threshold = best.size() > wanted ? best.back()
                                            : Advance(*memory.threshold,
                                                      memory.spacing * (wanted - best.size()) / 2);
    return best;
}

std::vector<Key>
AdaptiveProtocol::Search(Session& session, size_t k, Memory& memory)
{
    if (session.IsBroadcastDear())
    {
        return SearchTree(session, k, memory);
    }
    const uint32_t n = session.GetHeights().GetSensorCount();
    // Widening may waste a small share of what the walk's descent costs.
    const int attempts = 2 + static_cast<int>(session.GetHeights().Lg() / 4);

    // Every key below range.from is in best. A walk finds one key more, as the next threshold.
    std::vector<Key> best;
    KeyRange range{Key::Lowest(), memory.threshold.value_or(Key::Lowest())};
    double spacing = memory.spacing;
    for (int attempt = 0; attempt < attempts && best.size() < k && !range.IsEmpty(); ++attempt)
    {
        const size_t missing = k - best.size();
        Request request;
        request.range = range;
        request.stay.from = range.from;
        GuardedReplies replies = GuardedAsk(session, request, missing);
        if (replies.rate < 1)
        {
            const Ladder ladder = MakeCheapestLadder(n, missing);
            replies.keys = Walk(session,
                                ladder,
                                range,
                                ladder.LevelBelow(replies.rate),
                                missing + 1,
                                replies.keys);
        }
        best.append_range(replies.keys);
        memory.threshold = range.to;
        const double stillMissing = k - std::min(k, best.size());
        range = {range.to, spacing > 0 ? Advance(range.to, spacing * stillMissing) : range.to};
        spacing *= 2;
    }
    if (best.size() < k && range.from < Key::Highest())
    {
        const size_t missing = k - best.size();
        const Ladder ladder = MakeCheapestLadder(n, missing);
        best.append_range(
            Walk(session, ladder, {range.from, Key::Highest()}, ladder.Top(), missing + 1));
        memory.threshold = Key::Highest();
    }

    if (best.size() > k)
    {
        best.resize(k + 1);
        memory.threshold = best[k];
    }
    const double seen = GetSpacing(best);
    memory.spacing = seen > 0 ? seen : memory.spacing;
    return best;
}

Answer
AdaptiveProtocol::WeakSelect(Session& session, const Query& query)
{
    const double lg = session.GetHeights().Lg();
    const auto greatest = static_cast<uint64_t>(query.k * lg * lg);
    const uint64_t n = session.GetHeights().GetSensorCount();
    // Aim low in the interval, since the sample must reach it among n sensors.
    Query aimed = query;
    aimed.k = std::min({greatest, n, static_cast<uint64_t>(query.k * lg)});
    return Select(session, aimed, {query.k, greatest}, std::min(0.5, 1 / lg));
}

Answer
AdaptiveProtocol::StrongSelect(Session& session, const Query& query)
{
    return Select(session, query, RankInterval::Around(query.k, query.epsilon), query.delta);
}

Answer
AdaptiveProtocol::Select(Session& session, const Query& query, RankInterval ranks, double delta)
{
    const auto [cached, isNew] = m_plans.try_emplace({ranks.least, ranks.greatest, query.k, delta});
    if (isNew)
    {
        cached->second = PlanSample(ranks, query.k, delta);
    }
    const SamplePlan plan = cached->second;
    std::vector<Key> sample;
    if (plan.rate < 1 && session.IsBroadcastDear())
    {
        session.Begin({query.axis, true, true});
        Request request;
        request.rate = static_cast<float>(plan.rate);
        sample = AskBest(session, request, plan.index);
    }
    else if (plan.rate < 1)
    {
        const Ladder ladder =
            MakeCheapestLadder(session.GetHeights().GetSensorCount(), plan.index, plan.rate);
        session.Begin({query.axis, true, true});
        sample = Walk(session, ladder, {}, ladder.Top(), plan.index);
    }
    if (!sample.empty())
    {
        return ToSelected(query, sample.back());
    }
    // Nobody has been sent to sleep, so the same operation can go on with everyone in the sample.
    if (plan.rate == 1)
    {
        session.Begin({query.axis, true, true});
    }
    const auto k = static_cast<uint32_t>(ranks.least);
    sample = Search(session, k, m_memories[{query.axis.Index(), k}]);
    return sample.empty() ? Answer{}
                          : ToSelected(query, sample[std::min<size_t>(k, sample.size()) - 1]);
}

} // namespace ns3::wsn
