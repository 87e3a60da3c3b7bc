// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_POSITIONS_H
#define WSN_POSITIONS_H

#include "ns3/vector.h"
#include "ns3/wsn-link.h"
#include "ns3/wsn-trace.h"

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
     * The place of each of a trace's sensors, in the trace's order. Letter case and leading
     * zeros do not count. Throws Error if a sensor has no place, or if the trace has only
     * column numbers and the positions are of a different set of ids.
     */
    std::vector<Vector> Join(const Trace& trace) const;

    std::vector<std::string> ids; ///< Of the sensors, in the file's order.
    std::vector<Vector> places;   ///< One for each id.
    std::optional<Vector> server; ///< From a row whose id is server, sink, gateway or base.
};

/// Reads a file with the columns id, x, y and perhaps z, or id, latitude and longitude.
struct PositionsReader
{
    /// Adds --positions and the options that settle an ambiguous file.
    void Declare(Options& options);

    /// Throws Error, naming the line and the cause or the option that settles it.
    Positions Read() const;

    /// Like Read, for text that is already in memory; `file` names it in messages.
    Positions Parse(std::string_view text) const;

    std::string file;    ///< --positions
    TextFormat format;   ///< --positions-separator and so on.
    std::string columns; ///< --positions-columns: those of id, x, y and perhaps z.
};

/// Who hears whom: what stands in for positions where the links were measured.
struct MeasuredLinks
{
    std::vector<std::string> ids; ///< Of the sensors.
    std::string server;           ///< Its id.
    std::vector<Link>
        links; ///< For NetworkHelper::SetLinks(): by the place in ids, and the server after those.
    std::string description; ///< What was read, left out and cut off, in whole lines.
};

/// Reads a file with a sender, a receiver and a probability or percentage in each row.
struct LinksReader
{
    /// Adds --links, --links-where, --server and the options that settle an ambiguous file.
    void Declare(Options& options);

    /// The sensors are the @p trace's, or without one the file's other nodes. Throws Error.
    MeasuredLinks Read(const Trace* trace = nullptr) const;

    /// Like Read, for text that is already in memory; `file` names it in messages.
    MeasuredLinks Parse(std::string_view text, const Trace* trace = nullptr) const;

    std::string file;  ///< --links
    TextFormat format; ///< --links-separator and so on.
    std::string
        columns;        ///< --links-columns: those of the sender, the receiver and the probability.
    std::string where;  ///< --links-where: only rows with COLUMN=VALUE.
    std::string server; ///< --server
};

} // namespace ns3::wsn

#endif // WSN_POSITIONS_H
