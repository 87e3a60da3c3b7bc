// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_COLUMN_POOL_H
#define WSN_COLUMN_POOL_H

#include "ns3/wsn-column-traits.h"

#include <functional>
#include <set>

namespace ns3::wsn
{

/// Whether a column's name is one word, and one of @p words.
bool IsNamed(const TextTable::Column& column, const std::set<std::string>& words);

/// The columns of a table, while they are given their roles one by one.
class ColumnPool
{
  public:
    /// @p table must outlive the pool.
    explicit ColumnPool(const TextTable& table);

    const TextTable& GetTable() const;
    ColumnShape ShapeOf(size_t column) const;
    /// Whether a cell of the column's sample is @p wanted.
    bool HasCell(size_t column, const std::function<bool(const std::string&)>& wanted) const;

    /// Whether there is such a column, and it has no role yet.
    bool IsFree(size_t column) const;
    /// The columns without a role that are @p wanted.
    std::vector<size_t> Free(const std::function<bool(size_t)>& wanted) const;
    /// The columns without a role whose cells are of this kind.
    std::vector<size_t> Free(CellParser::Kind kind) const;
    /// The columns without a role for which IsNamed holds.
    std::vector<size_t> Named(const std::set<std::string>& words) const;

    /// Gives the column a role, and returns it.
    size_t Take(size_t column);
    /// Takes the column that the user named in --option. Throws Error if it has a role.
    size_t Take(const std::string& name, const std::string& option);

  private:
    const TextTable& m_table;
    std::vector<bool> m_taken;
};

} // namespace ns3::wsn

#endif // WSN_COLUMN_POOL_H
