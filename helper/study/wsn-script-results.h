// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_SCRIPT_RESULTS_H
#define WSN_SCRIPT_RESULTS_H

#include "ns3/wsn-plot.h"
#include "ns3/wsn-result-folder.h"

namespace ns3::wsn
{

/**
 * Writes a scenario script's tables and plots as a result folder, and says so on standard output.
 * What a script wrote there before is kept in earlier/1, earlier/2 and so on, unless it is the
 * same. Throws Error if the folder is a program's or a sweep's.
 */
void SaveScriptResults(const std::filesystem::path& path,
                       const Results& results,
                       const Plots& plots);

} // namespace ns3::wsn

#endif // WSN_SCRIPT_RESULTS_H
