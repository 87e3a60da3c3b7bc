// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-sweep.h"

#include "ns3/rng-seed-manager.h"
#include "ns3/wsn-cluster.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-file-batch.h"
#include "ns3/wsn-journal.h"
#include "ns3/wsn-machine.h"
#include "ns3/wsn-options.h"
#include "ns3/wsn-progress-bar.h"
#include "ns3/wsn-report.h"
#include "ns3/wsn-result-folder.h"
#include "ns3/wsn-stored-results.h"
#include "ns3/wsn-text.h"

#include <algorithm>
#include <csignal>
#include <iostream>
#include <sstream>
#include <thread>
#include <utility>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

constexpr uint64_t MAX_RUNS = 10000000;
constexpr const char* JOURNAL = "unfinished.journal";

constexpr const char* USAGE =
    "Runs a program over a grid of its options, on all cores or under mpirun:\n"
    "    wsn-sweep --n=100,1000,10000 --protocol=one-shot,adaptive --runs=30 --out=results/n\n"
    "Commas separate values; repeat an option that takes a path. The same command resumes.";

/// A task is one run of one point: point * runs + run - first run.
class Sweep
{
  public:
    Sweep(std::vector<ExperimentFactory> kinds, const std::vector<std::string>& arguments)
        : m_options(arguments[0], USAGE)
    {
        std::string program;
        m_options.Add("program",
                      "What to sweep; by default the first that knows the options",
                      program);
        m_options.Add("runs", "Of each combination, numbered from --RngRun", m_runs).AtLeast(1);
        m_options.Add("jobs", "Runs at a time; by default one per core, or per MPI process", m_jobs)
            .Range(1, 1000);
        m_output.formats = "png,svg";
        m_output.Declare(m_options);

        std::vector<std::string> own;
        Grid::Choice others;
        for (size_t i = 1; i < arguments.size(); ++i)
        {
            const auto option = Options::SplitArgument(arguments[i]);
            if (!option)
            {
                own.push_back(arguments[i].contains('=') ? arguments[i]
                                                         : "--program=" + arguments[i]);
            }
            else if (const std::string& name = option->first;
                     m_options.Find(name) || name == "RngRun" || name == "RngSeed" ||
                     name == "help" || name == "version" || name.starts_with("Print"))
            {
                own.push_back(arguments[i]);
            }
            else
            {
                others.push_back(*option);
            }
        }
        m_options.Parse(own);
        Plot::CheckFormats(m_output.formats);
        m_firstRun = RngSeedManager::GetRun();
        m_grid.emplace(program.empty() ? kinds : std::vector{FindKind(kinds, program)}, others);
    }

    void Run(Cluster& cluster)
    {
        std::ostringstream unheard;
        m_grid->Prepare(cluster.IsLeader() ? std::cout : unheard);
        const uint64_t total = m_grid->GetPoints().size() * m_runs;
        if (total > MAX_RUNS)
        {
            throw Error("a sweep has at most {} runs, and this one {}", MAX_RUNS, total);
        }
        WorkerPool pool(
            CountWorkers(cluster),
            [this](uint64_t task) {
                std::ostringstream csv;
                m_grid->Run(task / m_runs, m_firstRun + task % m_runs).WriteCsv(csv);
                return csv.str();
            },
            [this] { m_folder.reset(); }); // Or a dying worker would hold the folder's lock.
        if (!cluster.IsLeader())
        {
            cluster.Follow(pool);
            return;
        }
        RequireMemory(3000 * static_cast<double>(total), Format("keeping {} runs", total));
        m_summaries.resize(total);
        if (OpenFolder())
        {
            std::cout << "This sweep is complete already.\n";
            Study study;
            study.Load(m_output.out);
            PrintMeans(study);
            m_folder->Present(Show(study, Manifest::Load(m_output.out)));
            return;
        }
        Simulate(cluster, pool);
        Conclude();
    }

  private:
    static ExperimentFactory FindKind(const std::vector<ExperimentFactory>& kinds,
                                      const std::string& program)
    {
        std::vector<std::string> names;
        for (const auto& kind : kinds)
        {
            names.push_back(kind()->GetName());
            if (names.back() == program || names.back() == "wsn-" + program)
            {
                return kind;
            }
        }
        throw Error("--program={}: must be one of {}", program, Join(names, ", "));
    }

    size_t CountWorkers(const Cluster& cluster) const
    {
        double memory = 1;
        for (const auto& point : m_grid->GetPoints())
        {
            memory = std::max(memory, point.error.empty() ? point.memory : 0);
        }
        const double cores = cluster.GetSize() > 1 ? 1 : std::thread::hardware_concurrency();
        const double fitting = std::min(cores, 0.9 * GetMemoryLimit() / memory);
        return m_jobs.value_or(static_cast<uint32_t>(std::max(1.0, fitting)));
    }

    fs::path GetJournalPath() const
    {
        return fs::path(m_output.out) / JOURNAL;
    }

    /// Returns whether the folder holds the whole sweep already.
    bool OpenFolder()
    {
        if (m_output.out.empty())
        {
            return false;
        }
        m_manifest.emplace("wsn-sweep",
                           Format("{} {} --runs={} --RngSeed={} --RngRun={}",
                                  ShellQuote(m_options.GetProgram()),
                                  m_grid->GetArguments(),
                                  m_runs,
                                  RngSeedManager::GetSeed(),
                                  m_firstRun));
        m_grid->Describe(*m_manifest);
        m_manifest->Set("--runs", std::to_string(m_runs));
        const bool resumed = Journal::IsOf(GetJournalPath(), GetIdentity());
        m_folder.emplace(m_output.out,
                         *m_manifest,
                         resumed ? ResultFolder::Others::REPLACE : m_output.GetOthers());
        m_folder->RequireRoom([this](const std::string& file) {
            return file == "means.csv" || file == "failures.csv" ||
                   (file == JOURNAL && !m_folder->HasManifest());
        });
        if (!m_output.overwrite && !resumed && m_folder->HoldsSameExperiment() &&
            !StoredResults(m_output.out).Has("failures"))
        {
            return true;
        }
        if (!resumed && fs::exists(GetJournalPath()))
        {
            std::cout << JOURNAL
                      << " is not this sweep's, or not this release's, and is not used.\n";
            FileBatch batch(m_output.out);
            batch.Keep(JOURNAL);
            batch.Remove(JOURNAL);
            batch.Commit();
        }
        else if (m_output.overwrite)
        {
            fs::remove(GetJournalPath());
        }
        // Earlier results stay until the new ones are ready.
        if (!m_folder->HasResults())
        {
            m_folder->Save({});
        }
        return false;
    }

    /// The manifest, but for how the command was spelled.
    std::string GetIdentity() const
    {
        Manifest manifest = *m_manifest;
        manifest.Set("command", "");
        return manifest.ToCsv();
    }

    void Simulate(Cluster& cluster, WorkerPool& pool)
    {
        std::optional<Journal> journal;
        if (m_folder)
        {
            std::signal(SIGXFSZ, SIG_IGN); // A limit on file sizes is reported like a full disk.
            journal.emplace(
                GetJournalPath(),
                GetIdentity(),
                [this](uint64_t task, std::string_view text) { m_summaries.at(task) = text; });
        }
        std::vector<uint64_t> tasks;
        for (uint64_t task = 0; task < m_summaries.size(); ++task)
        {
            if (m_summaries[task].empty())
            {
                tasks.push_back(task);
            }
        }
        const auto& points = m_grid->GetPoints();
        std::cout << Format("{}: {} combination(s) x {} run(s)",
                            m_grid->GetProgram(),
                            points.size(),
                            m_runs);
        if (const size_t kept = m_summaries.size() - tasks.size(); kept > 0)
        {
            std::cout << "; resuming after " << kept;
        }
        std::cout << std::endl;
        // The large runs first, so that no core is left alone with one at the end.
        std::ranges::sort(tasks, [&](uint64_t a, uint64_t b) {
            return std::pair(-points[a / m_runs].memory, a) <
                   std::pair(-points[b / m_runs].memory, b);
        });
        ProgressBar progress;
        size_t ended = 0;
        cluster.Lead(pool, tasks, [&](TaskResult outcome) {
            if (!outcome.text)
            {
                m_errors[outcome.task] = outcome.text.error();
            }
            else
            {
                m_summaries[outcome.task] = std::move(*outcome.text);
                if (journal)
                {
                    journal->Add(outcome.task, m_summaries[outcome.task]);
                }
            }
            ++ended;
            progress.Update(
                static_cast<double>(ended) / static_cast<double>(tasks.size()),
                Format("{} of {} runs, {} failed", ended, tasks.size(), m_errors.size()));
        });
    }

    void Conclude()
    {
        const auto& points = m_grid->GetPoints();
        Table summary;
        for (size_t point = 0; point < points.size(); ++point)
        {
            Table runs;
            for (uint64_t task = point * m_runs; task < (point + 1) * m_runs; ++task)
            {
                if (!m_summaries[task].empty())
                {
                    runs.Append(Table::ReadCsv(std::exchange(m_summaries[task], {}), "a run"));
                }
            }
            if (runs.GetRowCount() > 0)
            {
                summary.Append(WithSettings(points[point].settings, runs));
            }
        }
        for (const auto& [task, error] : m_errors)
        {
            m_failures.AddRow(points[task / m_runs].name, m_firstRun + task % m_runs, error);
        }
        if (summary.GetRowCount() > 0)
        {
            Study study(summary);
            study.NoteFailedRuns(m_errors.size());
            PrintMeans(study);
            if (m_folder)
            {
                Results results;
                results["summary"] = std::move(summary);
                results["means"] = study.GetMeans();
                if (!m_errors.empty())
                {
                    results["failures"] = m_failures;
                }
                m_folder->Save(results, Show(study, *m_manifest));
            }
            if (m_folder && m_errors.empty())
            {
                fs::remove(GetJournalPath());
            }
        }
        if (!m_errors.empty())
        {
            throw Error("{} of {} runs failed, first run {} {}: {}",
                        m_errors.size(),
                        m_summaries.size(),
                        m_failures.GetText(0, "run"),
                        m_failures.GetText(0, "options"),
                        m_failures.GetText(0, "error"));
        }
    }

    static void PrintMeans(const Study& study)
    {
        std::cout << "Means with 95% confidence intervals:\n";
        study.GetOverview().Print(std::cout);
        for (const auto& remark : study.GetRemarks())
        {
            std::cout << remark << "\n";
        }
    }

    Presentation Show(const Study& study, const Manifest& manifest) const
    {
        return {m_output.plot ? study.DrawAll() : Plots(),
                m_output.formats,
                [this, &study, manifest](const auto& stems) {
                    return MakeReport(manifest, study, m_failures, stems);
                }};
    }

    Options m_options;
    OutputOptions m_output;
    uint32_t m_runs{1};
    uint64_t m_firstRun{1};
    std::optional<uint32_t> m_jobs;
    std::optional<Grid> m_grid;
    std::optional<Manifest> m_manifest;
    std::optional<ResultFolder> m_folder;
    std::vector<std::string> m_summaries; ///< As CSV, by task.
    std::map<uint64_t, std::string> m_errors;
    Table m_failures{{"options", "run", "error"}};
};

} // namespace

int
RunSweep(const std::vector<ExperimentFactory>& kinds,
         int argc,
         char* argv[],
         const ClusterLinkFactory& makeLink)
{
    // It outlives the error report, because ending MPI waits for the other processes.
    std::optional<Cluster> cluster;
    return ReportErrors("wsn-sweep", [&] {
        std::vector<std::string> arguments(argv, argv + argc);
        // An ns-3 tree calls the program ns3.43-wsn-sweep-debug.
        arguments[0] = arguments[0].contains("wsn-sweep") ? "wsn-sweep" : arguments[0];
        Sweep sweep(kinds, arguments);
        sweep.Run(cluster.emplace(makeLink));
    });
}

} // namespace ns3::wsn
