// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_COUNTS_METHOD_H
#define WSN_COUNTS_METHOD_H

#include "ns3/wsn-census.h"
#include "ns3/wsn-samplers.h"

namespace ns3::wsn
{

/// What the methods of CountsSimulator share. Each moves it on by some interactions, exactly.
struct CountsState
{
    CountsState(StateTable& states, uint64_t seed)
        : n(states.GetProtocol().GetSize()),
          table(states),
          census(table),
          random(seed)
    {
    }

    uint64_t n;
    StateTable& table;
    Census census;
    Random random;
    uint64_t interactions{0};
    uint64_t changes{0}; ///< The interactions that changed an agent; partly an estimate.
};

// Every method has Run(limit, goal), which does a bounded amount of work and at most `limit`
// interactions. If they reach the goal, it stops at the interaction that did and returns true.
// Every method also has GetCost, its work per interaction in units of roughly a nanosecond. Costs
// come from counts and never from a clock, so that a seed decides the whole run.

/// One array element per agent: the quickest method for small populations.
class ArrayMethod
{
  public:
    explicit ArrayMethod(CountsState& state);

    /// @param span the interactions between two looks at the census
    double GetCost(uint64_t span) const;
    bool Run(uint64_t limit, const Goal& goal);

  private:
    struct Pairs;

    uint64_t GetChunk() const;
    void Interact(Pairs& pairs, uint64_t count);
    void TakeCensus();

    CountsState& m_state;
    std::vector<StateId> m_agents;
    uint64_t m_filledAt{~uint64_t{0}}; ///< The interaction count at which m_agents is valid.
    std::vector<StateId> m_saved;
    std::vector<uint32_t> m_tallies;
};

/// Jumps over the interactions that change nothing: the quickest method when nearly all do.
class SkipMethod
{
  public:
    /// The cost of one change when a single rule can fire.
    static constexpr double LEAST_COST = 30;

    explicit SkipMethod(CountsState& state);

    /// Lists the rules that can fire, which can take time quadratic in the occupied states.
    void Prepare();

    /// This and Run need a Prepare after any other method has run.
    double GetCost();
    bool Run(uint64_t limit, const Goal& goal);

  private:
    struct Rule
    {
        StatePair before;
        StatePair after;
        double probability;
        double cumulativeWeight;
    };

    void Include(StateId state);
    void AddRules(StateId initiator, StateId responder);
    /// The probability that the next interaction changes an agent.
    double Weigh();

    CountsState& m_state;
    std::vector<Rule> m_rules;
    Census m_included; ///< The states whose rules are listed.
};

} // namespace ns3::wsn

#endif // WSN_COUNTS_METHOD_H
