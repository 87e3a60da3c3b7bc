// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/wsn-search.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{

GuardedReplies
GuardedAsk(Session& session, Request request, size_t expected)
{
    // Even if all n sensors are in the range, only a few are expected in the first slot.
    const double firstSlotReplies = 8;
    double rate = 1;
    for (request.slots = 1; !session.IsBroadcastDear() &&
                            session.GetHeights().GetSensorCount() * rate > firstSlotReplies;
         ++request.slots)
    {
        rate /= Request::SLOT_BASE;
    }

    // Up to this many replies cost about what a walk would.
    const double affordable = 1.5 * expected + session.GetHeights().Lg();
    std::vector<Key> keys = session.Ask(request);
    for (; rate < 1; rate *= Request::SLOT_BASE)
    {
        const double mean = affordable * rate;
        if (keys.size() > mean + 2 * std::sqrt(mean) + 1)
        {
            break;
        }
        const std::vector<Key> more = session.NextSlot();
        const auto middle = keys.insert(keys.end(), more.begin(), more.end());
        std::inplace_merge(keys.begin(), middle, keys.end());
    }
    return {keys, rate};
}

std::vector<Key>
AskBest(Session& session, Request request, size_t count)
{
    request.best = count;
    std::vector<Key> keys = session.Ask(std::move(request));
    keys.resize(std::min(keys.size(), count));
    return keys;
}

Ladder
MakeCheapestLadder(uint32_t sensors, size_t count, double bottomRate)
{
    // With base b, the descent costs b messages a level, and the keys count / (b - 1) probes.
    const double logSample = std::log(std::max(sensors * bottomRate, 2.0));
    auto cost = [&](double base) { return base * logSample / std::log(base) + count / (base - 1); };
    double base = 3;
    while (cost(base + 1) < cost(base))
    {
        ++base;
    }
    return {sensors, base, bottomRate};
}

double
GetSpacing(const std::vector<Key>& keys)
{
    if (keys.size() < 2)
    {
        return 0;
    }
    // The very best readings are often outliers, so they count only if all the others tie.
    const size_t last = keys.size() - 1;
    const size_t first = keys[last / 2].value < keys[last].value ? last / 2 : 0;
    return (keys[last].value - keys[first].value) / (last - first);
}

Key
Advance(Key key, double distance)
{
    // Readings lie on a grid. A bound exactly on it would fall to one side or the other by
    // rounding, and so make the cost depend on their unit.
    const double offGrid = 1.0137035999;
    const Key advanced{key.value + distance * offGrid, 0};
    return advanced.IsFinite() ? std::max(advanced, key.Next()) : Key::Highest();
}

} // namespace ns3::wsn
