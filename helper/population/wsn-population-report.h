// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_POPULATION_REPORT_H
#define WSN_POPULATION_REPORT_H

#include "ns3/wsn-node-population.h"
#include "ns3/wsn-plot.h"
#include "ns3/wsn-population.h"
#include "ns3/wsn-table.h"

#include <iosfwd>
#include <memory>

namespace ns3::wsn
{

/// Records a population's samples, and draws them.
class PopulationHistory
{
  public:
    /// What GetStates calls the agents whose battery is empty.
    static constexpr const char* DEAD = "(dead)";
    /// And those whose application has stopped.
    static constexpr const char* STOPPED = "(stopped)";

    /// @param field groups the states, as "role" does; with none, each state stands alone
    explicit PopulationHistory(Ptr<Population> population, const std::string& field = "");

    /// parallel_time, state, count: a row for each sample and occupied state.
    Table GetStates() const;

    /// parallel_time, interactions, contenders, alive: a row for each sample of an election.
    Table GetContenders() const;

    /// Draws a table of one run from GetStates: a plot for each field that its states name.
    static Plots PlotStates(const Table& states);

    /// A table from GetContenders; with a column `run`, a line for each of the first runs.
    static Plot PlotContenders(const Table& contenders);

  private:
    struct Record;

    std::shared_ptr<Record> m_record; ///< Shared with the trace sink, which may outlive this.
};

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
