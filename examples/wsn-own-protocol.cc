// SPDX-License-Identifier: GPL-2.0-only

// A monitoring protocol of your own, with all of wsn-monitor's options, scoring and reports:
//   wsn-own-protocol --protocol=sample-first --n=10000 --k=5

#include "ns3/wsn-module.h"

using namespace ns3::wsn;

/// Two rounds: a random sample gives a bound, and then everyone below the bound replies.
class SampleFirst : public MonitoringProtocol
{
    Answer TopK(Session& session, const Query& query) override
    {
        const double n = session.GetHeights().GetSensorCount();
        session.Begin({query.axis});

        Request sample;
        sample.rate = static_cast<float>(std::sqrt(query.k / n));
        const std::vector<Key> sampled = session.Ask(sample);

        // At least k keys lie at or below the sample's k-th.
        Request rest;
        if (sampled.size() >= query.k)
        {
            rest.range.to = sampled[query.k - 1].Next();
        }
        std::vector<Key> best = session.Ask(rest);
        best.resize(std::min<size_t>(best.size(), query.k));
        return {best};
    }
};

int
main(int argc, char* argv[])
{
    RegisterMonitoringProtocol<SampleFirst>("sample-first");

    // In a scenario script, it is now MonitoringHelper("sample-first").
    MonitorExperiment experiment;
    return RunProgram(experiment, argc, argv);
}
