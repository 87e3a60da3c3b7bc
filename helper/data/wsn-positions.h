// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_POSITIONS_H
#define WSN_POSITIONS_H

#include "ns3/vector.h"

#include <optional>
#include <string>
#include <vector>

namespace ns3::wsn
{

class Options;
struct Trace;

/// Where nodes stand, in metres.
struct Positions
{
    /**
     * The place of each of a trace's sensors, in the trace's order. Ids that are the same whole
     * number match (7 and 007). Throws Error if a sensor has no place, or if the trace has only
     * column numbers and the positions are of a different set of ids.
     */
    std::vector<Vector> Join(const Trace& trace) const;

    std::vector<std::string> ids; ///< Of the sensors, in the file's order.
    std::vector<Vector> places;   ///< One for each id.
    std::optional<Vector> server; ///< From a row whose id is server, sink, gateway or base.
};

/// Reads a file with the columns id, x, y and perhaps z.
struct PositionsReader
{
    /// Adds --positions and the options that settle an ambiguous file.
    void Declare(Options& options);

    /// Throws Error, naming the line and the cause or the option that settles it.
    Positions Read() const;

    std::string file; ///< --positions
};

} // namespace ns3::wsn

#endif // WSN_POSITIONS_H
