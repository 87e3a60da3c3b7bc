// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_POPULATION_REPORT_H
#define WSN_POPULATION_REPORT_H

#include "ns3/wsn-node-population.h"
#include "ns3/wsn-plot.h"
#include "ns3/wsn-result-folder.h"

#include <iosfwd>

namespace ns3::wsn
{

/**
 * One row of summary.csv. Call it as the run ends: the nodes' energy is read now.
 * @param frames from NetworkHelper::CountFrames, where frames outnumber messages
 */
Table GetPopulationSummary(Ptr<Population> population,
                           const std::shared_ptr<const uint64_t>& frames = nullptr);

/// The rows of nodes.csv. Without @p ids, agents are numbered from 1.
Table GetAgentTable(const NodePopulation& population, const std::vector<std::string>& ids = {});

/// Prints rows from GetPopulationSummary, one for each run, for a terminal.
void PrintPopulationSummary(const Table& summary, std::ostream& out);

/// The plots of the tables summary, history, contenders and nodes; all but the first are optional.
Plots GetPopulationPlots(const Results& results);

} // namespace ns3::wsn

#endif // WSN_POPULATION_REPORT_H
