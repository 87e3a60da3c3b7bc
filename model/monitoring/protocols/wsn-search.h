// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_SEARCH_H
#define WSN_SEARCH_H

#include "ns3/wsn-session.h"

#include <array>
#include <optional>
#include <vector>

namespace ns3::wsn
{

/// The rates at which a search thins the replies. Level 1 is the least thinned.
class Ladder
{
  public:
    /// The paper's heights.
    explicit Ladder(const Heights& heights);

    /// Level h has the rate @p bottomRate / @p base^(h - 1); about @p base sensors reach the top.
    Ladder(uint32_t sensors, double base, double bottomRate = 1);

    int Top() const
    {
        return m_top;
    }

    /// The highest level whose rate is above @p rate, at least 1.
    int LevelBelow(double rate) const;

    /// A request for the sensors in @p range that reach @p level.
    Request Probe(KeyRange range, int level) const;

  private:
    int m_top;
    double m_base;
    double m_bottomRate{1};
    bool m_usesHeights{false};
};

/**
 * The paper's Top-k: an in-order walk that returns the @p count best keys of @p range, or all if
 * there are fewer. It is exact whatever the heights, within an operation that has begun.
 *
 * @param session where to ask
 * @param ladder the rates
 * @param range where to look; keys above it keep listening until @p count keys are known
 * @param level where on the ladder to start
 * @param count how many keys to find
 * @param known keys of the range that have been heard already, best first
 * @return the keys, best first
 */
std::vector<Key> Walk(Session& session,
                      const Ladder& ladder,
                      KeyRange range,
                      int level,
                      size_t count,
                      const std::vector<Key>& known = {});

/**
 * The paper's CFS: probes @p range from height @p top down to @p bottom, each time below the best
 * key so far. Entry h - bottom of the result is that key after height h, or range.to if there is
 * none. The first request is @p first with the range and height filled in.
 */
std::vector<Key> ConstantFactorSelect(Session& session,
                                      KeyRange range,
                                      int top,
                                      int bottom,
                                      Request first = {});

/// The outcome of GuardedAsk().
struct GuardedReplies
{
    std::vector<Key> keys; //!< Best first.
    double rate; //!< The share of the range that has spoken: 1, unless the server broke in.
};

/**
 * Asks for all of a range that should hold about @p expected keys. They reply in slots of rising
 * rate, and the server breaks in as soon as the count is improbably high.
 */
GuardedReplies GuardedAsk(Session& session, Request request, size_t expected);

/// The @p count best keys that @p request asks for, in one round in which relays drop the others.
std::vector<Key> AskBest(Session& session, Request request, size_t count);

/// The ladder on which a walk for @p count keys takes the fewest messages, broadcasts included.
Ladder MakeCheapestLadder(uint32_t sensors, size_t count, double bottomRate = 1);

/// The mean distance between neighbouring values in the worse half of @p keys; 0 if there is none.
double GetSpacing(const std::vector<Key>& keys);

/// A bound that lies @p distance beyond @p key.
Key Advance(Key key, double distance);

/// The paper's data structure: for each height h, a key of rank about phi^(1 - h).
class Sketch
{
  public:
    /// A key of the sketch.
    struct Entry
    {
        Key key;      //!< Highest() if the sketch is empty.
        int level;    //!< Its height.
        bool flagged; //!< The level that was wanted had no key.

        /// As the answer to a Weak Select.
        Answer ToAnswer(const Query& query, double staleness) const;
    };

    /// Upd: counts the ticks, and runs Init again when there are lg n of them.
    void Update(Session& session, const std::vector<Reply>& reports);

    /// Weak Select. It sends nothing, unless this axis has no sketch yet.
    Entry Select(Session& session, Axis axis, double k);

    /// The estimated number of updates since Init.
    double GetStaleness(const Heights& heights) const;

    /// Init: CFS over all sensors, from the top height down to 1.
    static std::vector<Key> Init(Session& session, Operation operation, StandingRule rule = {});

    /// The entry of @p keys, as Init() made them, whose rank is likely between k and k lg^2 n.
    static Entry Pick(const Heights& heights, const std::vector<Key>& keys, double k);

  private:
    struct OnAxis
    {
        Axis axis;
        std::vector<Key> keys;
    };

    std::array<std::optional<OnAxis>, Axis::COUNT> m_axes;
    uint64_t m_ticks{0};
};

} // namespace ns3::wsn

#endif // WSN_SEARCH_H
