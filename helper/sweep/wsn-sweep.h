// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_SWEEP_H
#define WSN_SWEEP_H

#include "ns3/wsn-cluster-link.h"
#include "ns3/wsn-experiment.h"

#include <memory>

namespace ns3::wsn
{

class Manifest;

/// Makes a fresh experiment of one kind.
using ExperimentFactory = std::function<std::unique_ptr<Experiment>()>;

/// Every combination of the values given for an experiment's options.
class Grid
{
  public:
    /// Options by name, each with one value.
    using Choice = std::vector<std::pair<std::string, std::string>>;

    /// The most combinations.
    static constexpr size_t MAX_POINTS = 10000;

    /// One combination, ready to run.
    struct Point
    {
        std::unique_ptr<Experiment> experiment; ///< Prepared, unless there is an error.
        Choice attributes;                      ///< Defaults to set before each run.
        Table settings;                         ///< Its columns of the summary.
        std::string name;                       ///< The options in which it differs from others.
        std::string error;                      ///< Why it cannot run.
        double memory{0};                       ///< The bytes of a run.
    };

    /**
     * Takes the first of @p kinds that accepts all @p arguments. Commas separate the values of an
     * option; one whose values may hold commas, such as a path, is repeated instead.
     */
    Grid(const std::vector<ExperimentFactory>& kinds, const Choice& arguments);

    /// Prepares every point, the last option changing fastest. Throws Error if none can run.
    void Prepare(std::ostream& out);
    /// Does one run of a point, and returns its summary without the settings.
    Table Run(size_t point, uint64_t run) const;

    /// The prepared points.
    const std::vector<Point>& GetPoints() const;
    /// The name of the program that is swept.
    std::string GetProgram() const;
    /// The program that is swept, and its options as shell words.
    std::string GetArguments() const;
    /// Records what tells this grid from others.
    void Describe(Manifest& manifest) const;

  private:
    struct Axis
    {
        std::string name;
        std::vector<std::string> values;
        std::vector<std::string> spellings; ///< Of the values as results have them.
        bool freeText{false};
        bool inputFile{false};
    };

    size_t TryKind(const ExperimentFactory& kind, const Choice& arguments, std::string& error);
    Point MakePoint(size_t index, std::ostream& out) const;

    ExperimentFactory m_kind;
    std::vector<Axis> m_axes;
    std::vector<Point> m_points;
};

/**
 * The whole of wsn-sweep's main(): runs one of the @p kinds of experiment over a grid of options,
 * on all cores or under mpirun. A script with a protocol or an Experiment of its own calls it too.
 * @return 0, or 1 after a one-line error, which a failed run also is.
 */
int RunSweep(const std::vector<ExperimentFactory>& kinds,
             int argc,
             char* argv[],
             const ClusterLinkFactory& makeLink = {});

/// RunSweep for experiments that are made without arguments; with MPI if WSN_WITH_MPI is defined.
template <typename... Kinds>
int
RunSweep(int argc, char* argv[])
{
    ClusterLinkFactory makeLink;
#ifdef WSN_WITH_MPI
    makeLink = [] { return std::make_unique<MpiLink>(); };
#endif
    return RunSweep({ExperimentFactory([] { return std::make_unique<Kinds>(); })...},
                    argc,
                    argv,
                    makeLink);
}

} // namespace ns3::wsn

#endif // WSN_SWEEP_H
