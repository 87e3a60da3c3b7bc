// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-positions.h"

#include "ns3/wsn-column-traits.h"
#include "ns3/wsn-files.h"
#include "ns3/wsn-options.h"
#include "ns3/wsn-text.h"
#include "ns3/wsn-trace.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace ns3::wsn
{
namespace
{

using Column = TextTable::Column;

double
GetMetresPerUnit(const Column& column)
{
    const std::map<std::string, double> units{{"mm", 1e-3},
                                              {"cm", 1e-2},
                                              {"km", 1e3},
                                              {"ft", 0.3048},
                                              {"feet", 0.3048}};
    const auto words = column.GetWords();
    return !words.empty() && units.contains(words.back()) ? units.at(words.back()) : 1;
}

/// The columns of a positions file.
struct Layout
{
    std::optional<size_t> id;
    std::vector<size_t> axes;
    bool degrees{false};
};

bool
LooksLikeIds(const Column& column)
{
    return std::ranges::all_of(column.sample, [](const auto& cell) {
        return !CellParser::Guess(cell) ||
               CanonicalId(cell).find_first_not_of("0123456789") == std::string::npos;
    });
}

Layout
InferLayout(const TextTable& table, const std::string& given)
{
    const auto& columns = table.GetColumns();
    const auto east = FindByWord(table, {"lon", "long", "lng", "longitude"});
    const auto north = FindByWord(table, {"lat", "latitude"});
    Layout layout;
    if (!given.empty())
    {
        const auto names = Split(given, ',');
        if (names.size() != 3 && names.size() != 4)
        {
            throw Error("--positions-columns={}: must be the columns of id,x,y or id,x,y,z", given);
        }
        if (names[0] != "none")
        {
            layout.id = table.Find(names[0], "positions-columns");
        }
        for (size_t i = 1; i < names.size(); ++i)
        {
            layout.axes.push_back(table.Find(names[i], "positions-columns"));
        }
        if (layout.axes[0] == north && layout.axes[1] == east)
        {
            std::swap(layout.axes[0], layout.axes[1]);
        }
        layout.degrees = layout.axes[0] == east && layout.axes[1] == north;
        return layout;
    }
    const auto x = FindByWord(table, {"x", "easting"});
    const auto y = FindByWord(table, {"y", "northing"});
    layout.degrees = !(x && y) && east && north;
    if ((x && y) || layout.degrees)
    {
        layout.axes = {layout.degrees ? *east : *x, layout.degrees ? *north : *y};
        if (const auto z = FindByWord(table, {"z", "height", "altitude", "alt", "elevation"}))
        {
            layout.axes.push_back(*z);
        }
    }
    std::vector<size_t> others;
    for (size_t i = 0; i < columns.size(); ++i)
    {
        if (columns[i].kind != CellParser::Kind::MISSING && !std::ranges::contains(layout.axes, i))
        {
            others.push_back(i);
        }
    }
    if (!layout.axes.empty())
    {
        const auto named =
            std::ranges::find_if(others, [&](size_t i) { return IsIdName(columns[i]); });
        if (named != others.end() || others.size() <= 1)
        {
            layout.id = named != others.end() ? std::optional(*named)
                        : others.empty()      ? std::nullopt
                                              : std::optional(others[0]);
            return layout;
        }
    }
    else if (others.size() == 2 && !IsIdName(columns[others[0]]))
    {
        return {std::nullopt, others};
    }
    else if ((others.size() == 3 || (others.size() == 4 && !table.HasHeader())) &&
             LooksLikeIds(columns[others[0]]))
    {
        return {others[0], {others.begin() + 1, others.end()}};
    }
    throw table.Fail("which columns hold the id, x and y? Give --positions-columns=ID,X,Y, with "
                     "none for ID if the rows are the sensors 1, 2, 3 and so on");
}

/// From degrees to metres east and north of the south-west corner; good for a city.
void
Project(const TextTable& table, std::vector<Vector>& places)
{
    Vector low = places[0];
    Vector high = places[0];
    for (const Vector& place : places)
    {
        low = {std::min(low.x, place.x), std::min(low.y, place.y), 0};
        high = {std::max(high.x, place.x), std::max(high.y, place.y), 0};
    }
    if (low.y < -90 || high.y > 90 || high.x - low.x > 180)
    {
        throw table.Fail("its latitudes and longitudes are not degrees within one hemisphere");
    }
    const double radian = M_PI / 180;
    const double metres = 6371000 * radian;
    for (Vector& place : places)
    {
        place.x = (place.x - low.x) * metres * std::cos((low.y + high.y) / 2 * radian);
        place.y = (place.y - low.y) * metres;
    }
}

} // namespace

std::vector<Vector>
Positions::Join(const Trace& trace) const
{
    std::unordered_map<std::string, Vector> byId;
    for (size_t i = 0; i < ids.size(); ++i)
    {
        byId[CanonicalId(ids[i])] = places[i];
    }
    std::vector<Vector> joined;
    for (const auto& id : trace.ids)
    {
        const auto found = byId.find(CanonicalId(id));
        if (trace.idsAreColumnNumbers && (found == byId.end() || ids.size() != trace.ids.size()))
        {
            throw Error("the trace's {} sensors have only column numbers, and the {} positions are "
                        "of other ids; name the columns with --ids",
                        trace.ids.size(),
                        ids.size());
        }
        if (found == byId.end())
        {
            throw Error("the trace's sensor {} is not among the positions", Quoted(id));
        }
        joined.push_back(found->second);
    }
    return joined;
}

void
PositionsReader::Declare(Options& options)
{
    options.Add("positions", "File with a row of id, x and y in metres for each node", file)
        .InputFile();
    options.Add("positions-columns", "The columns of id,x,y or id,x,y,z in --positions", columns)
        .Seldom();
    format.Declare(options, "positions-", "--positions");
}

Positions
PositionsReader::Read() const
{
    return Parse(ReadFile(file));
}

Positions
PositionsReader::Parse(std::string_view text) const
{
    TextFormat prefixed = format;
    prefixed.prefix = "positions-";
    TextTable table(text, file, prefixed);
    const Layout layout = InferLayout(table, columns);
    table.LearnNumbers(layout.axes);
    std::vector<double> scales;
    scales.reserve(layout.axes.size());
    for (size_t axis : layout.axes)
    {
        scales.push_back(GetMetresPerUnit(table.GetColumns()[axis]));
    }
    Positions positions;
    std::unordered_set<std::string> seen;
    table.ForEachRow([&](const TextTable::Cells& cells, bool) {
        const std::string id =
            layout.id ? std::string(cells[*layout.id]) : std::to_string(positions.ids.size() + 1);
        const auto isMissing = [&](size_t axis) {
            return table.GetParser().IsMissing(cells[axis]);
        };
        if (table.GetParser().IsMissing(id) && std::ranges::all_of(layout.axes, isMissing))
        {
            return;
        }
        if (std::set<std::string>{"total", "sum", "mean", "average"}.contains(ToLower(id)))
        {
            throw Error("{} sums up the table and is no sensor; remove the row", Quoted(id));
        }
        if (id.empty() || !seen.insert(IsServerId(id) ? "server" : CanonicalId(id)).second)
        {
            throw id.empty() ? Error("it has no id")
                             : Error("{} has a position already", Quoted(id));
        }
        double place[3] = {};
        for (size_t i = 0; i < layout.axes.size(); ++i)
        {
            place[i] = table.GetParser().Parse(cells[layout.axes[i]]) * scales[i];
            if (std::isnan(place[i]))
            {
                throw Error("{} has no value in {}", Quoted(id), table.Label(layout.axes[i]));
            }
        }
        positions.ids.push_back(id);
        positions.places.emplace_back(place[0], place[1], place[2]);
    });
    if (layout.degrees && !positions.places.empty())
    {
        Project(table, positions.places);
    }
    if (seen.contains("server"))
    {
        const auto at = std::ranges::find_if(positions.ids, IsServerId) - positions.ids.begin();
        positions.server = positions.places[at];
        positions.ids.erase(positions.ids.begin() + at);
        positions.places.erase(positions.places.begin() + at);
    }
    if (positions.ids.empty())
    {
        throw table.Fail("there is no sensor's position");
    }
    return positions;
}

} // namespace ns3::wsn
