// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-column-traits.h"

#include "ns3/wsn-text.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace ns3::wsn
{
namespace
{

using Words = std::set<std::string>;

const Words ID_WORDS{"id",
                     "mote",
                     "node",
                     "sensor",
                     "station",
                     "device",
                     "site",
                     "name",
                     "mac",
                     "location",
                     "moteid",
                     "nodeid",
                     "room",
                     "address",
                     "channel",
                     "sensorid",
                     "deviceid",
                     "stationid",
                     "serial"};

} // namespace

ColumnShape::ColumnShape(const TextTable::Column& column, size_t headLength)
{
    std::vector<double> head;
    for (size_t i = 0; i < column.sample.size(); ++i)
    {
        if (const auto number = CellParser::Guess(column.sample[i]);
            number && std::isfinite(*number))
        {
            whole &= *number >= 0 && *number == std::floor(*number);
            const double digits = std::fmod(std::log10(*number), 3);
            unixTime &= *number >= 9e8 && (digits < 0.6 || digits > 2.95);
            if (i < headLength)
            {
                head.push_back(*number);
            }
        }
    }
    rows = head.size();
    whole &= rows > 0;
    unixTime &= rows > 0;
    size_t rises = 0;
    size_t falls = 0;
    for (size_t i = 1; i < rows; ++i)
    {
        rises += head[i] > head[i - 1] ? 1 : 0;
        falls += head[i] < head[i - 1] ? 1 : 0;
    }
    sorted = falls == 0 && rises > 0;
    monotone = (rises == 0 || falls == 0) && 5 * (rises + falls) >= 4 * (rows - 1) && rows > 2;
    std::vector<double> values = head;
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    distinct = values.size();
    evenlySpaced = distinct > 1;
    for (size_t i = 2; i < distinct; ++i)
    {
        const double step = values[1] - values[0];
        evenlySpaced &= std::abs(values[i] - values[i - 1] - step) < 0.01 * step;
    }
    periodic = distinct > 1 && rows >= 2 * distinct &&
               std::equal(head.begin() + distinct, head.end(), head.begin());
}

bool
IsIdName(const TextTable::Column& column)
{
    const auto words = column.GetWords();
    // A sensor may be called Room, but no id is 21.5.
    const auto hasFraction = [](const std::string& cell) {
        return std::fmod(CellParser::Guess(cell).value_or(0), 1) != 0;
    };
    if (words.empty() || words.back() == "id")
    {
        return !words.empty();
    }
    return ID_WORDS.contains(words[0]) &&
           (words.size() == 1 ||
            (words.size() == 2 &&
             Words{"name", "no", "nr", "number", "code"}.contains(words[1]))) &&
           std::ranges::none_of(column.sample, hasFraction);
}

std::string
CanonicalId(const std::string& id)
{
    if (id.find_first_not_of("0123456789.") != std::string::npos || !ParseNumber(id))
    {
        return ToLower(id);
    }
    const size_t point = std::min(id.find('.'), id.size());
    if (point == 0 || id.find_first_not_of(".0", point) != std::string::npos)
    {
        return id;
    }
    const size_t start = std::min(id.find_first_not_of('0'), point - 1);
    return id.substr(start, point - start);
}

std::vector<std::string>
ExpandRanges(const std::string& list, size_t most)
{
    std::vector<std::string> items;
    for (const auto& item : Split(list, ','))
    {
        const auto ends = Split(item, '-');
        if (ends.size() != 2 || ends[0].empty() || ends[1].empty() || item.size() > 31 ||
            item.find_first_not_of("0123456789-") != std::string::npos)
        {
            items.push_back(item);
            continue;
        }
        const double first = *ParseNumber(ends[0]);
        const double last = *ParseNumber(ends[1]);
        if (last < first || last - first >= static_cast<double>(most) || last > 1e15)
        {
            throw Error("the range {} is {}",
                        item,
                        last < first ? "backwards" : Format("longer than the file's {}", most));
        }
        for (auto i = static_cast<uint64_t>(first); i <= static_cast<uint64_t>(last); ++i)
        {
            items.push_back(Format("{:0{}}", i, ends[0].size()));
        }
    }
    return items;
}

std::optional<size_t>
FindByWord(const TextTable& table, const std::set<std::string>& words)
{
    for (size_t i = 0; i < table.GetColumns().size(); ++i)
    {
        for (const auto& word : table.GetColumns()[i].GetWords())
        {
            if (words.contains(word))
            {
                return i;
            }
        }
    }
    return std::nullopt;
}

bool
IsServerId(std::string_view id)
{
    return std::set<std::string>{"server", "sink", "gateway", "base"}.contains(ToLower(id));
}

} // namespace ns3::wsn
