// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-experiment.h"

#include "ns3/rng-seed-manager.h"
#include "ns3/simulator.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-machine.h"
#include "ns3/wsn-progress-bar.h"

#include <iostream>

namespace ns3::wsn
{
namespace
{

/// Leaves the simulator and the run number as they were, also when a run throws.
class RunScope
{
  public:
    explicit RunScope(uint64_t run)
    {
        RngSeedManager::SetRun(run);
    }

    ~RunScope()
    {
        Simulator::Destroy();
        RngSeedManager::SetRun(m_before);
    }

  private:
    uint64_t m_before{RngSeedManager::GetRun()};
};

/// The rows of @p table, each preceded by the cells of the single row @p front that it lacks.
Table
Prefixed(const Table& front, const Table& table)
{
    std::vector<size_t> added;
    std::vector<std::string> columns;
    for (size_t i = 0; i < front.GetColumns().size(); ++i)
    {
        if (!table.Has(front.GetColumns()[i]))
        {
            added.push_back(i);
            columns.push_back(front.GetColumns()[i]);
        }
    }
    const size_t width = table.GetColumns().size();
    columns.insert(columns.end(), table.GetColumns().begin(), table.GetColumns().end());
    Table result(std::move(columns));
    result.Reserve(table.GetRowCount());
    for (size_t row = 0, rows = table.GetRowCount(); row < rows; ++row)
    {
        for (size_t i : added)
        {
            result.AddFrom(front, 0, i);
        }
        for (size_t i = 0; i < width; ++i)
        {
            result.AddFrom(table, row, i);
        }
    }
    return result;
}

Results
RunAll(Experiment& experiment, RunRequest request, uint32_t runs)
{
    Results all;
    ProgressBar progress;
    for (uint32_t i = 0; i < runs; ++i, ++request.run)
    {
        for (auto& [name, table] : RunOnce(experiment, request))
        {
            if (i == 0)
            {
                all[name] = std::move(table);
                continue;
            }
            all[name].Append(table);
        }
        if (i == 0 && runs > 1)
        {
            double cells = 0;
            for (const auto& [name, table] : all)
            {
                cells += static_cast<double>(table.GetRowCount() * table.GetColumns().size());
            }
            RequireMemory(20 * cells * runs, fmt::format("keeping the results of {} runs", runs));
        }
        if (runs > 1)
        {
            progress.Update((i + 1.0) / runs, fmt::format("run {} of {}", i + 1, runs));
        }
    }
    return all;
}

} // namespace

Table
GetSettings(const Options& options)
{
    Table settings;
    for (const Option& option : options.GetAll())
    {
        if (option.IsSetting() && option.GetName() != "runs")
        {
            settings.Put(option.GetColumn(), option.GetValue());
        }
    }
    for (const auto& [name, value] : options.GetAttributes())
    {
        settings.Put(name, value);
    }
    return settings.Put("seed", RngSeedManager::GetSeed());
}

Results
RunOnce(Experiment& experiment, const RunRequest& request)
{
    Results results;
    {
        const RunScope scope(request.run);
        results = experiment.Run(request);
    }
    if (results["summary"].GetRowCount() != 1)
    {
        throw Error("a run of {} must return a summary of one row", experiment.GetName());
    }
    const Table run = Table().Put("run", request.run);
    for (auto& [name, table] : results)
    {
        if (!table.Has("run"))
        {
            table = Prefixed(run, table);
        }
    }
    return results;
}

Table
WithSettings(const Table& settings, const Table& summary)
{
    return Prefixed(settings, summary);
}

int
RunProgram(Experiment& experiment, int argc, char* argv[])
{
    return ReportErrors(experiment.GetName(), [&] {
        uint32_t runs = 1;
        std::string out;
        bool overwrite = false;
        bool plot = true;
        std::string formats = "png";
        Options options(experiment.GetName(), experiment.GetUsage());
        experiment.Declare(options);
        options.Add("runs", "Independent runs, numbered from --RngRun", runs).AtLeast(1);
        options.Add("out", "Folder for the CSV files and plots", out).NotASetting();
        options.Add("overwrite", "Replace another experiment in --out", overwrite).NotASetting();
        options.Add("plot", "Draw plots into --out", plot).NotASetting();
        options.Add("formats", "Of the plots: any of png,svg,pdf", formats).NotASetting();
        options.Parse(std::vector<std::string>(argv + 1, argv + argc));
        Plot::CheckFormats(formats);

        experiment.Prepare(options, std::cout);
        RequireMemory(experiment.EstimateMemory(!out.empty()), "this run");
        std::optional<ResultFolder> folder;
        if (!out.empty())
        {
            folder.emplace(out, Manifest(options), overwrite);
        }
        std::cout.flush();

        const Table settings = GetSettings(options);
        Results results =
            RunAll(experiment, {RngSeedManager::GetRun(), !out.empty(), runs == 1, out}, runs);
        results["summary"] = WithSettings(settings, results["summary"]);
        experiment.Print(results["summary"], std::cout);
        if (folder)
        {
            folder->Save(results);
            std::cout << "Results are in " << out << "\n";
            if (plot)
            {
                SavePlots(experiment.GetPlots(results), folder->GetPlotPath(), formats, std::cout);
            }
        }
    });
}

} // namespace ns3::wsn
