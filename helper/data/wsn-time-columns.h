// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_TIME_COLUMNS_H
#define WSN_TIME_COLUMNS_H

#include "ns3/wsn-text-table.h"
#include "ns3/wsn-time-parser.h"

namespace ns3::wsn
{

/// Reads the time of each row of a file, from one column or several.
class TimeColumns
{
  public:
    /// @p format is the value of --time-format. Throws Error if the order of a date is unclear.
    TimeColumns(const TextTable& table, std::vector<size_t> columns, const std::string& format);

    /// A row's time; NaN if a cell is missing. Throws Error if it is no time.
    double Read(const TextTable::Cells& cells);
    /// Carries times of day without a date over midnight.
    void Unwrap(std::vector<double>& times) const;
    /// Whether times are in seconds, and not in a unit that the file leaves open.
    bool AreSeconds() const;
    /// How the times are written, in words.
    std::string Describe() const;

  private:
    std::string_view JoinCells(const TextTable::Cells& cells);
    void ChooseUnit(const std::vector<std::string>& sample);
    void ChooseOrder(const std::vector<std::string>& sample);

    const TextTable& m_table;
    std::vector<size_t> m_columns;
    std::vector<std::string> m_joints; ///< What follows each cell in the joined text.
    std::string m_joined;
    std::optional<TimeParser> m_parser; ///< None for numbers.
    std::optional<double> m_unitsPerSecond;
    std::string m_description;
};

} // namespace ns3::wsn

#endif // WSN_TIME_COLUMNS_H
