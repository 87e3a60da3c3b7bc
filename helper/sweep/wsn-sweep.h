// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_SWEEP_H
#define WSN_SWEEP_H

#include "ns3/wsn-grid.h"
#include "ns3/wsn-mpi-link.h"

namespace ns3::wsn
{

/**
 * The whole of wsn-sweep's main(): runs one of the @p kinds of experiment over a grid of options,
 * on all cores or under mpirun. A script with a protocol or an Experiment of its own calls it too.
 * @return 0, or 1 after a one-line error, which a failed run also is.
 */
int RunSweep(const std::vector<ExperimentFactory>& kinds,
             int argc,
             char* argv[],
             const Cluster::LinkFactory& makeLink = {});

/// RunSweep for experiments that are made without arguments; with MPI if WSN_WITH_MPI is defined.
template <typename... Kinds>
int
RunSweep(int argc, char* argv[])
{
    Cluster::LinkFactory makeLink;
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
