// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_BENCH_H
#define WSN_BENCH_H

#include "ns3/wsn-table.h"

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ns3::wsn
{

/// Times things and reports the figures. Targets are ratios of times taken in the same run.
class Bench
{
  public:
    /// What a program took.
    struct Usage
    {
        double cpuSeconds;  ///< With its children's.
        double wallSeconds; ///< From start to exit.
        double peakBytes;   ///< Resident.
    };

    /// The measurements of one part of the module. Define one as a static object in its file.
    struct Area
    {
        Area(const std::string& name, std::function<void(Bench&)> measure);
    };

    /// By name.
    static std::map<std::string, std::function<void(Bench&)>>& GetAreas();

    /// @p self is the benchmark's own path, beside which the programs are.
    Bench(std::string self, bool quick);
    ~Bench();

    /// Measures one area.
    void Run(const std::string& area);
    /// All figures so far.
    const Table& GetFigures() const;

    /// With --quick, use tiny sizes: it only shows that the benchmark works, and has no targets.
    bool IsQuick() const;
    /// A folder for files, removed at the end.
    const std::filesystem::path& GetScratch() const;

    /// The least CPU seconds that @p work takes in some tries.
    static double Time(const std::function<void()>& work, int tries = 1);
    /// Runs one of the module's programs, or one on the PATH, without its output. Throws Error.
    Usage RunProgram(std::vector<std::string> command) const;

    /// Prints a figure and, if there is a target, whether it is met.
    void Report(const std::string& what,
                double value,
                const std::string& unit,
                std::optional<double> atLeast = {},
                std::optional<double> atMost = {});

  private:
    std::string m_self;
    bool m_quick;
    std::string m_area;
    std::filesystem::path m_scratch;
    Table m_figures{{"area", "case", "value", "unit", "at_least", "at_most", "met"}};
};

} // namespace ns3::wsn

#endif // WSN_BENCH_H
