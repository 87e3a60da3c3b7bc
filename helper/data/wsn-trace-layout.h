// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_TRACE_LAYOUT_H
#define WSN_TRACE_LAYOUT_H

#include "ns3/wsn-text-table.h"

#include <optional>
#include <string>
#include <vector>

namespace ns3::wsn
{

struct TraceReader;

/// Which columns of a trace file hold what.
struct TraceLayout
{
    /// From the reader's options, the columns' names and their cells. Throws Error if unclear.
    static TraceLayout Infer(const TextTable& table, const TraceReader& reader);

    std::vector<size_t> time;     ///< The parts of a row's time, largest first; perhaps none.
    std::optional<size_t> id;     ///< Only a long file has one.
    std::vector<size_t> readings; ///< One column in a long file, one for each sensor in a wide one.
};

} // namespace ns3::wsn

#endif // WSN_TRACE_LAYOUT_H
