// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-script-results.h"

#include "ns3/rng-seed-manager.h"
#include "ns3/wsn-experiment.h"

#include <iostream>

namespace ns3::wsn
{

void
SaveScriptResults(const std::filesystem::path& path, const Results& results, const Plots& plots)
{
    const std::string program = "script";
    const bool replacing = std::filesystem::exists(path / "manifest.csv") &&
                           Manifest::Load(path).Get("program") == program;
    ResultFolder folder(path, Manifest(program, ""), replacing);
    folder.Save(WithRun(results, RngSeedManager::GetRun()));
    std::cout << "Results are in " << path.string()
              << (replacing ? ", in place of the earlier ones\n" : "\n");
    SavePlots(plots, folder.GetPlotPath(), "png", std::cout);
}

} // namespace ns3::wsn
