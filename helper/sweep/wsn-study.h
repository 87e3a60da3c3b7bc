// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_STUDY_H
#define WSN_STUDY_H

#include "ns3/wsn-figure.h"
#include "ns3/wsn-plot.h"
#include "ns3/wsn-table.h"

#include <optional>

namespace ns3::wsn
{

/// Rows of results with their settings, from any number of runs, sweeps and result folders.
class Study
{
  public:
    Study() = default;
    /// Of a summary: its columns before `run` are settings, and those after it results.
    explicit Study(const Table& summary);

    /// Adds the rows of a summary. A run that the study already has is not counted again.
    void Add(const Table& summary);
    /// Adds a result folder's summary, or the rows of another of its tables, such as "queries".
    void Load(const std::filesystem::path& folder, const std::string& table = "summary");

    /// All rows.
    const Table& GetRows() const;
    /// The settings with more than one value.
    std::vector<std::string> GetVaried() const;
    /// The columns of results that are numbers.
    const std::vector<std::string>& GetMetrics() const;
    /// The few of them that reports show, the most telling first.
    std::vector<std::string> GetMainMetrics() const;
    /// A row for each combination of settings: `runs`, and each metric's _count, _mean, _sd, _ci95.
    Table GetMeans() const;
    /// The varied settings and the main metrics as "mean +- interval", for people.
    Table GetOverview() const;

    /// One figure. Rows of different settings are never averaged: each gets a series.
    Plot Draw(const Figure& figure) const;
    /// The figures that a sweep ends with.
    Plots DrawAll() const;

  private:
    using Rows = std::vector<size_t>;

    Rows GetAll() const;
    Rows Select(const std::string& where) const;
    std::vector<Rows> Group(const Rows& rows, const std::vector<std::string>& columns) const;
    std::vector<std::string> GetSplitting(const Rows& rows, std::vector<std::string> columns) const;
    std::vector<double> GetValues(const Rows& rows,
                                  const std::string& column,
                                  const std::string& per = "") const;
    std::vector<size_t> GetTerms(const std::string& column) const;
    bool Differ(const Rows& rows, const std::string& column) const;
    std::vector<std::string> FindMetrics() const;
    bool IsNumeric(const Rows& rows, const std::string& column) const;
    std::string GetUsualDivisor(const std::string& metric) const;
    std::string ChooseX(const Rows& rows) const;
    std::string Name(size_t row, const std::vector<std::string>& columns) const;
    std::string DescribeRuns(const Rows& rows, const Figure& figure) const;
    Plot DrawMeans(const Rows& rows, Figure figure) const;
    void DrawBound(Plot& plot, const Rows& rows, const Figure& figure) const;
    Plot DrawEnergy(const Rows& rows, const Figure& figure) const;
    Plot DrawDistribution(const Rows& rows, const Figure& figure) const;

    Table m_rows;
    std::vector<std::string> m_settings;
    std::vector<std::string> m_unequal; ///< The settings that differ between rows.
    std::vector<std::string> m_metrics;
    bool m_detailed{false}; ///< A run has many rows.
};

/// A column's name as an axis shows it: "latency (s)" for latency_s.
std::string LabelOf(const std::string& column);

} // namespace ns3::wsn

#endif // WSN_STUDY_H
