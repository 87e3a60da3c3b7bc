// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_TABLE_H
#define WSN_TABLE_H

#include <cstdint>
#include <deque>
#include <filesystem>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace ns3::wsn
{

/// Some rows of a Table, by their numbers.
using Rows = std::vector<size_t>;

/**
 * Results in named columns, at nine bytes a cell. A cell is an integer, a bool (0 or 1), a double,
 * text, or empty (NaN or an empty std::optional).
 */
class Table
{
  public:
    Table() = default;
    /// An empty table with these columns.
    explicit Table(std::vector<std::string> columns);

    /// Adds a row with one value for each column.
    template <typename... Values>
    void AddRow(const Values&... values)
    {
        CheckRowLength(sizeof...(values));
        (Add(values), ...);
    }

    /// Adds the next cell, row by row.
    template <typename T>
    void Add(const T& value)
    {
        if constexpr (std::is_floating_point_v<T>)
        {
            AddReal(value);
        }
        else if constexpr (std::is_integral_v<T>)
        {
            static_assert(sizeof(T) <= sizeof(uint64_t), "Add a wider integer as text");
            Push(std::is_signed_v<T> ? SIGNED : UNSIGNED, static_cast<uint64_t>(value));
        }
        else
        {
            AddText(value);
        }
    }

    /// Adds the next cell, which may be empty.
    template <typename T>
    void Add(const std::optional<T>& value)
    {
        value ? Add(*value) : Push(EMPTY, 0);
    }

    /// Adds a column and its value to a table of one row, such as a run's summary.
    template <typename T>
    Table& Put(const std::string& column, const T& value)
    {
        CheckSingleRow(column);
        m_columns.push_back(column);
        Add(value);
        return *this;
    }

    /// Adds a copy of another table's cell as the next cell.
    void AddFrom(const Table& other, size_t row, size_t column);
    /// Adds the rows of @p other. Columns are matched by name, and missing cells are left empty.
    void Append(const Table& other);
    /// Changes a cell to a number; NaN empties it.
    void SetNumber(size_t row, std::string_view column, double value);

    /// Makes room for this many rows.
    void Reserve(size_t rows);

    /// The columns' names.
    const std::vector<std::string>& GetColumns() const;
    /// The number of complete rows.
    size_t GetRowCount() const;
    /// Whether there is such a column.
    bool Has(std::string_view column) const;
    /// A column's index. Throws Error if there is none.
    size_t GetIndex(std::string_view column) const;
    /// A cell as a number; NaN if it is empty or text that spells none.
    double GetNumber(size_t row, size_t column) const;
    /// A cell of the named column as a number.
    double GetNumber(size_t row, std::string_view column) const;
    /// A cell as text; a double reads back exactly.
    std::string GetText(size_t row, size_t column) const;
    /// A cell of the named column as text.
    std::string GetText(size_t row, std::string_view column) const;
    /// A whole column as numbers.
    std::vector<double> GetNumbers(std::string_view column) const;
    /// A cell as a number; NaN also if there is no such column.
    double FindNumber(size_t row, std::string_view column) const;

    /// The numbers of all rows.
    Rows GetAllRows() const;
    /// Those of @p rows that agree in all of @p columns, in the order of their first appearance.
    std::vector<Rows> Group(const Rows& rows, const std::vector<std::string>& columns) const;
    /// A copy of some rows.
    Table Select(const Rows& rows) const;
    /// The rows whose cell in @p column reads @p text.
    Table Where(std::string_view column, std::string_view text) const;

    /**
     * Writes RFC 4180 CSV with LF line ends. Text that a spreadsheet would run as a formula gets
     * a leading apostrophe, which ReadCsv removes.
     */
    void WriteCsv(std::ostream& out) const;
    /// Writes a CSV file, whole or not at all. With @p keep, one that is there goes to earlier/.
    void Save(const std::filesystem::path& file, bool keep = false) const;
    /// Prints aligned columns with rounded numbers, for a terminal.
    void Print(std::ostream& out) const;
    /// Reads what WriteCsv wrote; every cell is text. @p source names it in errors.
    static Table ReadCsv(std::string_view csv, const std::string& source);
    /// Reads what Save wrote.
    static Table Load(const std::filesystem::path& file);

  private:
    enum Kind : uint8_t
    {
        EMPTY,
        SIGNED,
        UNSIGNED,
        REAL,
        TEXT
    };

    void Push(Kind kind, uint64_t bits)
    {
        m_kinds.push_back(kind);
        m_bits.push_back(bits);
    }

    void AddReal(double value);
    void AddText(std::string_view text);
    void CheckRowLength(size_t length) const;
    void CheckSingleRow(const std::string& column) const;
    std::string_view TextAt(size_t cell) const;
    char* FormatNumberAt(size_t cell, char* out) const;

    std::vector<std::string> m_columns;
    std::vector<Kind> m_kinds;
    /// A number's bits, or an index into m_textStarts. In pieces, to fit where memory has been
    /// freed.
    std::deque<uint64_t> m_bits;
    std::vector<size_t> m_textStarts{0};
    std::string m_text;
};

/// Tables by name; "summary" is saved as summary.csv.
using Results = std::map<std::string, Table>;

} // namespace ns3::wsn

#endif // WSN_TABLE_H
