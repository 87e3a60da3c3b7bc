// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/rng-seed-manager.h"
#include "ns3/wsn-experiment.h"
#include "ns3/wsn-result-folder.h"

namespace ns3::wsn
{

void
SaveScriptResults(const std::filesystem::path& path, const Results& results, const Plots& plots)
{
    // Nothing tells which settings a script had, so only the bytes show that it is the same run.
    ResultFolder(path, Manifest("script", ""), ResultFolder::Others::KEEP)
        .Save(WithRun(results, RngSeedManager::GetRun()), {plots});
}

} // namespace ns3::wsn
