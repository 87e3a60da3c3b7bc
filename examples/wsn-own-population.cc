// SPDX-License-Identifier: GPL-2.0-only

// A population protocol of your own, on the counts engine: a billion agents average their values.

#include "ns3/core-module.h"
#include "ns3/wsn-module.h"

#include <iostream>

using namespace ns3;

struct Averaging : wsn::SymmetricProtocol<uint16_t>
{
    using SymmetricProtocol::SymmetricProtocol;

    State Update(State self, State partner) const override
    {
        return (self + partner + (self > partner)) / 2; // The richer one keeps an odd unit.
    }
};

int
main(int argc, char* argv[])
{
    wsn::Options(__FILE__).Parse(argc, argv);
    const wsn::StateCounts<uint16_t> values{{0, 750'000'000}, {42, 250'000'000}};
    const auto population =
        wsn::PopulationHelper(std::make_shared<Averaging>(values)).InstallCounts();
    Simulator::Run(); // Until no rule can fire.

    const wsn::PopulationResult result = population->GetResult();
    for (const auto& [state, count] : result.configuration)
    {
        std::cout << count << " agents hold " << Averaging::Decode(state) << "\n";
    }
    std::cout << "after parallel time " << result.parallelTime << "\n";
    Simulator::Destroy();
}
