// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-monitoring-report.h"

#include "ns3/wsn-energy-report.h"
#include "ns3/wsn-metric.h"
#include "ns3/wsn-route-report.h"
#include "ns3/wsn-text.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ostream>

namespace ns3::wsn
{

namespace
{

double
Sum(const Table& table, const std::string& column)
{
    const std::vector<double> values = table.GetNumbers(column);
    return std::accumulate(values.begin(), values.end(), 0.0);
}

/// Cuts the steps into stretches, few enough for a line to be readable, and averages within them.
class StepAverages
{
  public:
    /// Of the first @p stepCount steps. Those that a run did not live to see count as failed.
    StepAverages(const Table& queries, size_t runs, size_t stepCount)
        : m_queries(queries),
          m_runs(runs),
          m_steps(queries.GetNumbers("step")),
          m_stepCount(stepCount),
          m_width((m_stepCount + 299) / 300)
    {
    }

    std::vector<double> GetCentres() const
    {
        std::vector<double> centres;
        for (size_t first = 0; first < m_stepCount; first += m_width)
        {
            centres.push_back(first + (GetWidth(first) - 1) / 2.0);
        }
        return centres;
    }

    /// The sum of the columns in a step, over the steps in which the network was whole.
    std::vector<double> GetCosts(const std::string& columns,
                                 const std::vector<double>& lastSteps) const
    {
        const auto values = Metric(m_queries, columns).GetValues(m_queries.GetAllRows());
        const auto counts = CountAbandoned(lastSteps);
        std::vector<double> sums(counts.size());
        std::vector<double> failed = counts;
        for (size_t row = 0; row < values.size(); ++row)
        {
            if (!std::isnan(values[row]))
            {
                sums[GetStretch(row)] += values[row];
            }
            else if (row == 0 || m_steps[row] != m_steps[row - 1] || m_stepCount == 1)
            {
                ++failed[GetStretch(row)];
            }
        }
        for (size_t i = 0; i < sums.size(); ++i)
        {
            sums[i] /= static_cast<double>(GetWidth(i * m_width) * m_runs) - failed[i];
        }
        return sums;
    }

    /// The mean of a share, over the queries that were asked.
    std::vector<double> GetShares(const std::string& column,
                                  const std::vector<double>& lastSteps) const
    {
        const auto values = m_queries.GetNumbers(column);
        std::vector<double> counts = CountAbandoned(lastSteps);
        std::vector<double> sums(counts.size());
        for (size_t row = 0; row < values.size(); ++row)
        {
            sums[GetStretch(row)] += values[row];
            ++counts[GetStretch(row)];
        }
        std::ranges::transform(sums, counts, sums.begin(), std::divides());
        return sums;
    }

    std::string GetLabel(const std::string& what) const
    {
        return what + (m_width > 1 ? Format(" (mean of {} steps)", m_width) : "");
    }

  private:
    size_t GetWidth(size_t first) const
    {
        return std::min(m_width, m_stepCount - first);
    }

    size_t GetStretch(size_t row) const
    {
        return static_cast<size_t>(m_steps[row]) / m_width;
    }

    /// For each stretch, its steps that come after a run's last.
    std::vector<double> CountAbandoned(const std::vector<double>& lastSteps) const
    {
        std::vector<double> counts;
        for (size_t first = 0; first < m_stepCount; first += m_width)
        {
            const auto width = static_cast<double>(GetWidth(first));
            counts.push_back(0);
            for (const double last : lastSteps)
            {
                counts.back() += std::clamp(first + width - 1 - last, 0.0, width);
            }
        }
        return counts;
    }

    const Table& m_queries;
    size_t m_runs;
    std::vector<double> m_steps;
    size_t m_stepCount;
    size_t m_width;
};

void
PrintAnswers(const Table& summary, std::ostream& out)
{
    const double asked = Sum(summary, "asked");
    out << Format("Correct answers    {:.0f} of {:.0f}\n", Sum(summary, "correct"), asked);
    if (const double coverage = Metric(summary, "coverage").Over().mean; coverage < 1)
    {
        out << Format("  among the living {:.0f}\n", Sum(summary, "correct_live"));
        out << Format("Coverage           {}% of the sensors were alive and in reach\n",
                      FormatRounded(std::min(100 * coverage, 99.99)));
    }
    if (const auto error = Estimate::Of(summary.GetNumbers("error"));
        error.count > 0 && error.mean > 1e-9)
    {
        out << "Mean error         " << error.ToString()
            << DescribeShare(error.count, summary.GetRowCount()) << "\n";
    }
    if (const double abandoned = asked - Sum(summary, "queries"); abandoned > 0)
    {
        out << Format("Not answered       {:.0f}: the last sensor had died\n", abandoned);
    }
    if (const double empty = Sum(summary, "empty") - asked + Sum(summary, "queries"); empty > 0)
    {
        out << Format("Empty answers      {:.0f}\n", empty);
    }
    if (const double flagged = Sum(summary, "flagged"); flagged > 0)
    {
        out << Format("Flagged answers    {:.0f}, which the server had reason to doubt\n", flagged);
    }
    if (const double late = Sum(summary, "late_steps"); late > 0)
    {
        out << Format("Late steps         {:.0f} of {:.0f} ended after the next was due\n",
                      late,
                      Sum(summary, "steps"));
    }
}

void
PrintCosts(const Table& summary, std::ostream& out)
{
    const double asked = Sum(summary, "asked");
    const double whole = Sum(summary, "whole_queries");
    if (asked == 0)
    {
        return;
    }
    const std::string per = whole > 0 ? "queries" : "";
    out << (whole == asked ? "Per query, upkeep included\n"
            : whole > 0
                ? Format(
                      "Per query, upkeep included, of the {:.0f} that the whole network answered\n",
                      whole)
                : "No query was answered by the whole network, so none has a cost. In all\n");
    for (const auto& [label, column] : {std::pair{"messages", "messages"},
                                        {"  uplinks", "uplinks"},
                                        {"  broadcasts", "broadcasts"},
                                        {"  for upkeep", "upkeep_messages"},
                                        {"rounds", "rounds"},
                                        {"frames on air", "frames"}})
    {
        if (const Estimate estimate = Metric(summary, column, per).Over();
            estimate.count > 0 && (column != std::string_view("frames") ||
                                   Sum(summary, "frames") != Sum(summary, "messages")))
        {
            out << Format("  {:<17}{}{}\n",
                          label,
                          estimate.ToString(),
                          DescribeShare(estimate.count, summary.GetRowCount()));
        }
    }
    if (whole > 0)
    {
        out << "  latency          " << Metric(summary, "latency_s").Over().ToString() << " s\n";
    }
}

void
PrintUnmet(const Table& summary, std::ostream& out)
{
    const std::map<std::string, const char*> columns{{"first-death", "first_death_s"},
                                                     {"half-dead", "half_dead_s"},
                                                     {"all-dead", "last_death_step"}};
    const auto until =
        summary.Has("until") ? columns.find(summary.GetText(0, "until")) : columns.end();
    if (until == columns.end())
    {
        return;
    }
    if (const size_t unmet =
            summary.GetRowCount() - Estimate::Of(summary.GetNumbers(until->second)).count;
        unmet > 0)
    {
        out << Format(
            "Not reached        {}{}: the steps ran out, or all who were left were cut off\n",
            until->first,
            DescribeShare(unmet, summary.GetRowCount()));
    }
}

void
AddStepPlots(const Table& summary, const Table& queries, Plots& plots)
{
    const std::string setting =
        Format(": {}, n = {}", summary.GetText(0, "protocol"), summary.GetText(0, "n"));
    std::vector<double> lastSteps; // Of the runs that ended early.
    for (size_t run = 0; run < summary.GetRowCount(); ++run)
    {
        if (summary.GetNumber(run, "asked") > summary.GetNumber(run, "queries"))
        {
            lastSteps.push_back(summary.GetNumber(run, "last_death_step"));
        }
    }
    const auto answered = static_cast<size_t>(std::ranges::max(queries.GetNumbers("step"))) + 1;
    const StepAverages costs(queries, summary.GetRowCount(), answered);
    const auto draw =
        [](Plot& plot, const char* name, const StepAverages& averages, const Plot::Values& y) {
            const auto drawn =
                std::ranges::count_if(y, [](double value) { return std::isfinite(value); });
            drawn > 1 ? plot.Line(name, averages.GetCentres(), y)
                      : plot.Points(name, averages.GetCentres(), y);
        };
    const auto drawCost = [&](Plot& plot, const char* name, const char* columns) {
        draw(plot, name, costs, costs.GetCosts(columns, lastSteps));
    };
    Plot& messages = plots["messages"] =
        Plot("Messages" + setting, "Step", costs.GetLabel("Messages per step"));
    drawCost(messages, "uplinks", "uplinks");
    drawCost(messages, "broadcasts", "broadcasts");
    Plot& rounds = plots["rounds"] =
        Plot("Rounds" + setting, "Step", costs.GetLabel("Rounds per step"));
    drawCost(rounds, "query", "rounds");
    if (Sum(summary, "upkeep_messages") > 0)
    {
        drawCost(messages, "upkeep, both kinds", "upkeep_uplinks+upkeep_broadcasts");
        drawCost(rounds, "upkeep", "upkeep_rounds");
    }

    if (std::min(Sum(summary, "correct"), Sum(summary, "whole_queries")) < Sum(summary, "asked"))
    {
        const auto asked = static_cast<size_t>(std::ranges::max(summary.GetNumbers("steps")));
        const StepAverages shares(queries, summary.GetRowCount(), std::max(asked, answered));
        Plot& answers = plots["answers"] =
            Plot("Answers" + setting, "Step", shares.GetLabel("Share")).YRange(-0.02, 1.02);
        draw(answers, "coverage", shares, shares.GetShares("coverage", lastSteps));
        draw(answers,
             "correct among the living",
             shares,
             shares.GetShares("correct_live", lastSteps));
        draw(answers, "correct", shares, shares.GetShares("correct", lastSteps));
    }
}

} // namespace

void
PrintMonitoringSummary(const Table& summary, std::ostream& out)
{
    const size_t runs = summary.GetRowCount();
    const auto [fewest, most] = std::ranges::minmax(summary.GetNumbers("steps"));
    out << Format("{} on {} sensors, {}{:.0f} steps{}, {} path\n",
                  summary.GetText(0, "protocol"),
                  summary.GetText(0, "n"),
                  fewest < most ? Format("{:.0f} to ", fewest) : "",
                  most,
                  runs > 1 ? Format(", {} runs", runs) : "",
                  summary.GetText(0, "path"));
    PrintRouting(summary, out);
    PrintAnswers(summary, out);
    if (const Estimate death = Estimate::Of(summary.GetNumbers("server_death_s")); death.count > 0)
    {
        out << "The server died    at " << death.ToString() << " s: it has a battery too\n";
    }
    PrintCosts(summary, out);
    const std::vector<double> delays = summary.GetNumbers("max_delay_s");
    if (const double longest = *std::ranges::max_element(delays); longest > 0)
    {
        out << "Longest wait       " << FormatRounded(longest)
            << " s from asking to the query's turn\n";
    }
    for (size_t run = 0; run < runs; ++run)
    {
        if (summary.GetNumber(run, "unreachable") > 0)
        {
            const std::string ids = summary.GetText(run, "unreachable_ids");
            const size_t cut = ids.find(' ', 60);
            out << Format("Unreachable        {} sensors{}: {}{}\n",
                          summary.GetText(run, "unreachable"),
                          runs > 1 ? " in run " + summary.GetText(run, "run") : "",
                          ids.substr(0, cut),
                          cut == std::string::npos ? "" : " ...");
            break;
        }
    }
    PrintEnergy(summary, out);
    if (const Estimate duty =
            summary.Has("duty_cycle") ? Estimate::Of(summary.GetNumbers("duty_cycle")) : Estimate();
        duty.count > 0)
    {
        out << Format("Radios on          {}% of the time\n", FormatRounded(100 * duty.mean));
    }
    PrintLifetime(summary, out);
    PrintUnmet(summary, out);
}

Plots
GetMonitoringPlots(const Results& results)
{
    Plots plots = GetEnergyPlots(results);
    const auto queries = results.find("queries");
    const Table& summary = results.at("summary");
    if (queries != results.end() && queries->second.GetRowCount() > 0)
    {
        AddStepPlots(summary, queries->second, plots);
    }
    if (const auto nodes = results.find("nodes");
        nodes != results.end() && nodes->second.Has("parent") &&
        Estimate::Of(nodes->second.GetNumbers("depth")).count > 0 &&
        summary.GetText(0, "routing_used") != "star")
    {
        const Table& all = nodes->second;
        plots["network"] = summary.GetRowCount() == 1
                               ? DrawNetwork(summary, all)
                               : DrawNetwork(summary, all.Where("run", all.GetText(0, "run")));
    }
    return WithWarning(std::move(plots), summary);
}

} // namespace ns3::wsn
