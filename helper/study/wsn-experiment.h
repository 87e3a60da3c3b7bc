// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_EXPERIMENT_H
#define WSN_EXPERIMENT_H

#include "ns3/wsn-options.h"
#include "ns3/wsn-plot.h"
#include "ns3/wsn-table.h"

#include <filesystem>
#include <iosfwd>
#include <string>

namespace ns3::wsn
{

/// What the caller wants of one run.
struct RunRequest
{
    uint64_t run{1};         ///< Its number, which RngSeedManager already has.
    bool details{false};     ///< Whether tables other than the summary are kept.
    bool interactive{false}; ///< Whether a progress bar is welcome; not in a sweep.
    std::string folder;      ///< The result folder; empty if none.
    /// A folder to make for files such as pcap, which then join the results; empty if none.
    std::string stage{};
};

/**
 * A kind of simulation that RunProgram runs from a command line and a sweep runs over a grid. The
 * calls come in the order below. Bad input is reported by throwing Error.
 */
class Experiment
{
  public:
    virtual ~Experiment() = default;

    /// The program's name, such as "wsn-monitor".
    virtual std::string GetName() const = 0;

    /// What --help says above the options.
    virtual std::string GetUsage() const = 0;

    /// Adds its options; --runs, --out, --overwrite, --plot and --formats are the driver's.
    virtual void Declare(Options& options) = 0;

    /**
     * Checks the options against each other, loads input files and tells on @p out what it
     * understood. What it writes to the options' variables, such as a trace's n, is recorded.
     * It must not allocate much, nor create Nodes or events.
     */
    virtual void Prepare(const Options& options, std::ostream& out) = 0;

    /// Whether its result folder will have this file, so that one in the way is noticed at once.
    virtual bool Writes(const std::string& /* file */) const
    {
        return false;
    }

    /// The peak bytes of one run, its tables included.
    virtual double EstimateMemory(bool details) const = 0;

    /**
     * Simulates once. The result depends only on the options and on RngSeedManager, so every
     * random variable needs an assigned stream. The table "summary" has one row (see Table::Put).
     * The driver adds the column `run` to every table, adds the settings to the summary unless it
     * has a column of that name, and calls Simulator::Destroy.
     */
    virtual Results Run(const RunRequest& request) = 0;

    /// Prints the summary of all runs, which has a row for each.
    virtual void Print(const Table& summary, std::ostream& out) const = 0;

    /// The plots of all runs' tables.
    virtual Plots GetPlots(const Results& results) const = 0;
};

/// One row with every setting's present value, the given attributes and the seed.
Table GetSettings(const Options& options);

/**
 * Runs a prepared experiment once under the request's run number, and labels the tables with it.
 * The summary has only the results; see WithSettings.
 */
Results RunOnce(Experiment& experiment, const RunRequest& request);

/// Puts the column `run` first in each table that has none.
Results WithRun(Results results, uint64_t run);

/// The rows of @p summary, each preceded by the @p settings; its own columns of those names win.
Table WithSettings(const Table& settings, const Table& summary);

/**
 * Writes a scenario script's tables and plots as a result folder, and says so on standard output.
 * What a script wrote there before is kept in earlier/1, earlier/2 and so on, unless it is the
 * same. Throws Error if the folder is a program's or a sweep's.
 */
void SaveScriptResults(const std::filesystem::path& path,
                       const Results& results,
                       const Plots& plots);

/// The whole of a program's main(): returns 0, or prints a one-line error and returns 1.
int RunProgram(Experiment& experiment, int argc, char* argv[]);

} // namespace ns3::wsn

#endif // WSN_EXPERIMENT_H
