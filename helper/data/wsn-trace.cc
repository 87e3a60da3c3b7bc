// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-trace.h"

#include "ns3/wsn-files.h"
#include "ns3/wsn-options.h"
#include "ns3/wsn-row-reader.h"
#include "ns3/wsn-text.h"

#include <cmath>

namespace ns3::wsn
{

void
TraceReader::Declare(Options& options)
{
    options.Add("trace", "File of recorded readings to replay", file).InputFile();
    options.Add("ids", "Names of a wide trace's sensors, such as 1-4,6-14", ids);
}

std::shared_ptr<const Trace>
TraceReader::Read() const
{
    const std::string text = ReadFile(file);
    RowReader rows(text, text.find(',') == std::string::npos ? ' ' : ',', file);
    auto trace = std::make_shared<Trace>();
    size_t first = 0;
    while (rows.Next())
    {
        const auto& cells = rows.GetCells();
        if (trace->ids.empty())
        {
            const bool header = !ParseNumber(cells[0]);
            first = header && ToLower(cells[0]).find("time") != std::string::npos ? 1 : 0;
            for (size_t i = first; i < cells.size(); ++i)
            {
                trace->ids.push_back(header ? std::string(cells[i]) : std::to_string(i + 1));
            }
            trace->idsAreColumnNumbers = !header && ids.empty();
            if (header)
            {
                continue;
            }
        }
        if (cells.size() != first + trace->ids.size())
        {
            throw rows.Fail("it has {} cells, not {}", cells.size(), first + trace->ids.size());
        }
        for (size_t i = first; i < cells.size(); ++i)
        {
            const auto value = cells[i].empty() ? NAN : ParseNumber(cells[i]);
            if (!value || std::isinf(*value))
            {
                throw rows.Fail("{} is not a number", Quoted(cells[i]));
            }
            trace->readings.push_back(*value);
        }
    }
    if (trace->readings.empty())
    {
        throw Error("{} has no readings", file);
    }
    if (!ids.empty())
    {
        std::vector<std::string> names;
        for (const auto& item : Split(ids, ','))
        {
            const auto ends = Split(item, '-');
            if (ends.size() != 2)
            {
                names.push_back(item);
                continue;
            }
            for (int id = std::stoi(ends[0]); id <= std::stoi(ends[1]); ++id)
            {
                names.push_back(std::to_string(id));
            }
        }
        if (names.size() != trace->ids.size())
        {
            throw Error("--ids names {} sensors, and {} has {}",
                        names.size(),
                        file,
                        trace->ids.size());
        }
        trace->ids = names;
    }
    trace->description =
        fmt::format("{}: {} sensors, {} steps\n", file, trace->ids.size(), trace->GetStepCount());
    return trace;
}

} // namespace ns3::wsn
