// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_TRACE_H
#define WSN_TRACE_H

#include "ns3/nstime.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ns3::wsn
{

class Options;

/// Recorded readings, gathered into steps.
struct Trace
{
    /// The number of steps.
    size_t GetStepCount() const
    {
        return ids.empty() ? 0 : readings.size() / ids.size();
    }

    /// A step's reading for each sensor; NaN where the sensor has no new one.
    const double* GetStep(size_t step) const
    {
        return readings.data() + step * ids.size();
    }

    std::vector<std::string> ids;    ///< Of the sensors, as the file spells them.
    bool idsAreColumnNumbers{false}; ///< The file names no sensors, and neither did the user.
    std::optional<Time> period;      ///< Between steps, if the file's times or the user tell.
    std::vector<double> readings;    ///< Step after step; finite or NaN.
    std::string description;         ///< What was understood of the file, in lines for the user.
};

/// Reads a trace file. The fields are the options of the same names; empty ones are inferred.
struct TraceReader
{
    /// Adds --trace, --ids and the options that settle an ambiguous file.
    void Declare(Options& options);

    /// Throws Error, naming the line and the cause or the option that settles it.
    std::shared_ptr<const Trace> Read() const;

    std::string file; ///< --trace
    std::string ids;  ///< Names for the sensors of a wide file, such as "1-4,6,roof".
};

} // namespace ns3::wsn

#endif // WSN_TRACE_H
