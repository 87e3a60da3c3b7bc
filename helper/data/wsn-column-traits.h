// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_COLUMN_TRAITS_H
#define WSN_COLUMN_TRAITS_H

#include "ns3/wsn-text-table.h"

#include <set>

namespace ns3::wsn
{

/// What the numbers in a column look like; their order is judged in the first rows.
struct ColumnShape
{
    /// @p headLength is TextTable::GetHeadLength.
    ColumnShape(const TextTable::Column& column, size_t headLength);

    /// Whether each row has its own one of evenly spaced values.
    bool IsCounter() const
    {
        return evenlySpaced && distinct == rows;
    }

    size_t rows{0};           ///< With a number.
    size_t distinct{0};       ///< Values.
    bool whole{true};         ///< None is negative or has a fraction.
    bool unixTime{true};      ///< From 1998 to 2096, in seconds or thousandths of them.
    bool sorted{false};       ///< They rise, and never fall.
    bool monotone{false};     ///< They move in one direction, in nearly every row.
    bool evenlySpaced{false}; ///< The distinct values are.
    bool periodic{false};     ///< They take turns in one order.
};

/// Whether a column's name says that it tells sensors apart: id, mote_id, Station and the like.
bool IsIdName(const TextTable::Column& column);

/// The first column whose name has one of these words.
std::optional<size_t> FindByWord(const TextTable& table, const std::set<std::string>& words);

/// Whether an id is server, sink, gateway or base.
bool IsServerId(std::string_view id);

/// One spelling for 7, 007 and 7.0, or Roof and roof, which spreadsheets and people mix up.
std::string CanonicalId(const std::string& id);

/// The items of "1-4,6,roof" with each range spelt out; 008-010 keeps its zeros. Throws Error.
std::vector<std::string> ExpandRanges(const std::string& list, size_t most);

} // namespace ns3::wsn

#endif // WSN_COLUMN_TRAITS_H
