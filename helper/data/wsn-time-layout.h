// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_TIME_LAYOUT_H
#define WSN_TIME_LAYOUT_H

#include "ns3/wsn-column-pool.h"

namespace ns3::wsn
{

/// Whether a word of the column's name is time, date or the like.
bool IsTimeName(const TextTable::Column& column);

/**
 * Takes the columns that make up a row's time, and returns them, largest part first. With
 * @p mayGuess, a nameless column that counts the rows will do. Throws Error if it is unclear.
 */
std::vector<size_t> TakeTimeColumns(ColumnPool& pool, bool mayGuess);

/// Takes the other columns that tell of time, so that none passes for a sensor.
void SetAsideTimeColumns(ColumnPool& pool);

} // namespace ns3::wsn

#endif // WSN_TIME_LAYOUT_H
