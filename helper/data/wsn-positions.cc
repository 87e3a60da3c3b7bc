// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-positions.h"

#include "ns3/wsn-files.h"
#include "ns3/wsn-options.h"
#include "ns3/wsn-row-reader.h"
#include "ns3/wsn-text.h"
#include "ns3/wsn-trace.h"

#include <unordered_map>

namespace ns3::wsn
{

std::vector<Vector>
Positions::Join(const Trace& trace) const
{
    std::unordered_map<std::string, Vector> byId;
    for (size_t i = 0; i < ids.size(); ++i)
    {
        byId[ids[i]] = places[i];
    }
    if (trace.idsAreColumnNumbers && ids.size() != trace.ids.size())
    {
        throw Error("the trace's sensors are column numbers; name them with --ids");
    }
    std::vector<Vector> joined;
    for (const auto& id : trace.ids)
    {
        if (byId.count(id) == 0)
        {
            throw Error("the sensor {} has no position", Quoted(id));
        }
        joined.push_back(byId[id]);
    }
    return joined;
}

void
PositionsReader::Declare(Options& options)
{
    options.Add("positions", "File with a row of id, x and y in metres for each node", file)
        .InputFile();
}

Positions
PositionsReader::Read() const
{
    const std::string text = ReadFile(file);
    RowReader rows(text, text.find(',') == std::string::npos ? ' ' : ',', file);
    Positions positions;
    while (rows.Next())
    {
        const auto& cells = rows.GetCells();
        if (cells.size() != 3 || !ParseNumber(cells[1]) || !ParseNumber(cells[2]))
        {
            throw rows.Fail("it is not an id, x and y");
        }
        positions.ids.emplace_back(cells[0]);
        positions.places.emplace_back(*ParseNumber(cells[1]), *ParseNumber(cells[2]), 0);
    }
    return positions;
}

} // namespace ns3::wsn
