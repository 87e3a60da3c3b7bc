// SPDX-License-Identifier: GPL-2.0-only

// A rule of your own for choosing heads: SEP (Smaragdakis, Matta and Bestavros, 2004). This is
// wsn-monitor with one more routing. To compare it with LEACH:
//
//   wsn-sep --topology=random --side=50 --server-position=25,-100 --radio=leach-2000 --battery=0.5
//       --battery-spread=0.5 --data-bits=2000 --control-bits=0 --query=mean --protocol=tag
//       --until=first-death --routing=sep

#include "ns3/wsn-module.h"

using namespace ns3::wsn;

/**
 * A node is a head in proportion to the energy that it began with. Where a share m has 1 + a times
 * the others', that is the paper's P / (1 + a m) for the others, and 1 + a times that for them.
 */
class Sep : public LeachRouting
{
    void StartStep(uint64_t step) override
    {
        const RoutingNetwork& network = GetNetwork();
        for (uint32_t node = 0; step == 0 && node < network.GetSize(); ++node)
        {
            m_meanJ += network.GetInitialEnergyJ(node) / network.GetSize();
        }
        LeachRouting::StartStep(step);
    }

    double GetHeadProbability(uint32_t node) const override
    {
        const double weight = GetNetwork().GetInitialEnergyJ(node) / m_meanJ;
        return weight * LeachRouting::GetHeadProbability(node);
    }

    std::string GetName() const override
    {
        return "sep";
    }

    double m_meanJ{0};
};

int
main(int argc, char* argv[])
{
    RegisterRouting<Sep>("sep");
    MonitorExperiment experiment;
    return RunProgram(experiment, argc, argv);
}
