// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-table.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-file-batch.h"
#include "ns3/wsn-files.h"
#include "ns3/wsn-row-reader.h"
#include "ns3/wsn-text.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <numeric>
#include <ostream>
#include <unordered_map>

namespace ns3::wsn
{
namespace
{

/// Apostrophes in front count too, so that adding one can be undone.
bool
LooksLikeFormula(std::string_view text)
{
    const size_t first = text.find_first_not_of('\'');
    return first != std::string_view::npos && std::string_view("=+-@\t\r").contains(text[first]) &&
           !ParseNumber(text.substr(first));
}

void
AppendCsvText(std::string& out, std::string_view text)
{
    const bool quote = Trim(text).size() != text.size() || std::ranges::any_of(text, [](char c) {
                           return c == ',' || c == '"' || c == '\n' || c == '\r';
                       });
    out.append(quote ? 1 : 0, '"').append(LooksLikeFormula(text) ? 1 : 0, '\'');
    if (!quote)
    {
        out += text;
        return;
    }
    for (char c : text)
    {
        out.append(c == '"' ? 2 : 1, c);
    }
    out += '"';
}

} // namespace

Table::Table(std::vector<std::string> columns)
    : m_columns(std::move(columns))
{
}

void
Table::AddReal(double value)
{
    Push(std::isnan(value) ? EMPTY : REAL, std::bit_cast<uint64_t>(value));
}

void
Table::AddText(std::string_view text)
{
    // A column of a million equal words keeps one.
    if (const size_t count = m_textStarts.size();
        count > 1 && std::string_view(m_text).substr(m_textStarts[count - 2]) == text)
    {
        Push(TEXT, count - 2);
        return;
    }
    Push(text.empty() ? EMPTY : TEXT, m_textStarts.size() - 1);
    if (!text.empty())
    {
        m_text += text;
        m_textStarts.push_back(m_text.size());
    }
}

void
Table::CheckRowLength(size_t length) const
{
    if (length != m_columns.size())
    {
        throw Error("a row of {} values does not fit {} columns", length, m_columns.size());
    }
}

void
Table::CheckSingleRow(const std::string& column) const
{
    if (m_kinds.size() != m_columns.size() || Has(column))
    {
        throw Error("cannot put {}: it must be a new column of a single row", Quoted(column));
    }
}

void
Table::AddFrom(const Table& other, size_t row, size_t column)
{
    const size_t cell = row * other.m_columns.size() + column;
    if (other.m_kinds.at(cell) == TEXT)
    {
        AddText(other.TextAt(cell));
    }
    else
    {
        Push(other.m_kinds[cell], other.m_bits[cell]);
    }
}

void
Table::Append(const Table& other)
{
    if (m_columns != other.m_columns)
    {
        std::vector<std::string> columns = m_columns;
        std::ranges::copy_if(other.m_columns,
                             std::back_inserter(columns),
                             [this](const auto& column) { return !Has(column); });
        if (columns.size() > m_columns.size())
        {
            Table wider(columns);
            wider.Append(*this);
            *this = std::move(wider);
        }
    }
    std::vector<std::optional<size_t>> sources;
    for (size_t i = 0; i < m_columns.size(); ++i)
    {
        if (i < other.m_columns.size() && other.m_columns[i] == m_columns[i])
        {
            sources.emplace_back(i);
        }
        else
        {
            sources.push_back(other.Has(m_columns[i]) ? std::optional(other.GetIndex(m_columns[i]))
                                                      : std::nullopt);
        }
    }
    for (size_t row = 0, rows = other.GetRowCount(); row < rows; ++row)
    {
        for (const auto& source : sources)
        {
            source ? AddFrom(other, row, *source) : Push(EMPTY, 0);
        }
    }
}

void
Table::SetNumber(size_t row, std::string_view column, double value)
{
    const size_t cell = row * m_columns.size() + GetIndex(column);
    m_kinds.at(cell) = std::isnan(value) ? EMPTY : REAL;
    m_bits[cell] = std::bit_cast<uint64_t>(value);
}

void
Table::Reserve(size_t rows)
{
    m_kinds.reserve(rows * m_columns.size());
}

const std::vector<std::string>&
Table::GetColumns() const
{
    return m_columns;
}

size_t
Table::GetRowCount() const
{
    return m_columns.empty() ? 0 : m_kinds.size() / m_columns.size();
}

bool
Table::Has(std::string_view column) const
{
    return std::ranges::contains(m_columns, column);
}

size_t
Table::GetIndex(std::string_view column) const
{
    const auto found = std::ranges::find(m_columns, column);
    if (found == m_columns.end())
    {
        throw Error("there is no column {}; there are {}", Quoted(column), Join(m_columns, ", "));
    }
    return found - m_columns.begin();
}

std::string_view
Table::TextAt(size_t cell) const
{
    const size_t start = m_textStarts[m_bits[cell]];
    return {m_text.data() + start, m_textStarts[m_bits[cell] + 1] - start};
}

char*
Table::FormatNumberAt(size_t cell, char* out) const
{
    switch (m_kinds[cell])
    {
    case SIGNED:
        return std::to_chars(out, out + NUMBER_LENGTH, static_cast<int64_t>(m_bits[cell])).ptr;
    case UNSIGNED:
        return std::to_chars(out, out + NUMBER_LENGTH, m_bits[cell]).ptr;
    case REAL:
        return WriteNumber(std::bit_cast<double>(m_bits[cell]), out);
    default:
        return out;
    }
}

double
Table::GetNumber(size_t row, size_t column) const
{
    const size_t cell = row * m_columns.size() + column;
    switch (m_kinds.at(cell))
    {
    case SIGNED:
        return static_cast<double>(static_cast<int64_t>(m_bits[cell]));
    case UNSIGNED:
        return static_cast<double>(m_bits[cell]);
    case REAL:
        return std::bit_cast<double>(m_bits[cell]);
    case TEXT:
        return ParseNumber(TextAt(cell)).value_or(NAN);
    default:
        return NAN;
    }
}

double
Table::GetNumber(size_t row, std::string_view column) const
{
    return GetNumber(row, GetIndex(column));
}

std::string
Table::GetText(size_t row, size_t column) const
{
    const size_t cell = row * m_columns.size() + column;
    if (m_kinds.at(cell) == TEXT)
    {
        return std::string(TextAt(cell));
    }
    char number[NUMBER_LENGTH];
    return {number, FormatNumberAt(cell, number)};
}

std::string
Table::GetText(size_t row, std::string_view column) const
{
    return GetText(row, GetIndex(column));
}

std::vector<double>
Table::GetNumbers(std::string_view column) const
{
    const size_t index = GetIndex(column);
    std::vector<double> numbers(GetRowCount());
    for (size_t row = 0; row < numbers.size(); ++row)
    {
        numbers[row] = GetNumber(row, index);
    }
    return numbers;
}

double
Table::FindNumber(size_t row, std::string_view column) const
{
    return Has(column) ? GetNumber(row, column) : NAN;
}

Rows
Table::GetAllRows() const
{
    Rows rows(GetRowCount());
    std::ranges::iota(rows, 0);
    return rows;
}

std::vector<Rows>
Table::Group(const Rows& rows, const std::vector<std::string>& columns) const
{
    std::vector<size_t> indices;
    indices.reserve(columns.size());
    for (const auto& column : columns)
    {
        indices.push_back(GetIndex(column));
    }
    std::vector<Rows> groups;
    std::unordered_map<std::string, size_t> byKey;
    std::string key;
    for (size_t row : rows)
    {
        key.clear();
        for (size_t index : indices)
        {
            key.append(GetText(row, index)).push_back('\0');
        }
        const size_t group = byKey.try_emplace(key, groups.size()).first->second;
        groups.resize(byKey.size());
        groups[group].push_back(row);
    }
    return groups;
}

Table
Table::Select(const Rows& rows) const
{
    Table selected(m_columns);
    for (size_t row : rows)
    {
        for (size_t i = 0; i < m_columns.size(); ++i)
        {
            selected.AddFrom(*this, row, i);
        }
    }
    return selected;
}

Table
Table::Where(std::string_view column, std::string_view text) const
{
    const size_t index = GetIndex(column);
    Rows rows = GetAllRows();
    std::erase_if(rows, [&](size_t row) { return GetText(row, index) != text; });
    return Select(rows);
}

void
Table::WriteCsv(std::ostream& out) const
{
    if (m_columns.empty())
    {
        return;
    }
    std::string buffer;
    for (const auto& column : m_columns)
    {
        AppendCsvText(buffer, column);
        buffer += ',';
    }
    buffer.back() = '\n';
    for (size_t row = 0, rows = GetRowCount(), cell = 0; row < rows; ++row)
    {
        for (size_t i = 0; i < m_columns.size(); ++i, ++cell)
        {
            char number[NUMBER_LENGTH];
            if (m_kinds[cell] == TEXT)
            {
                AppendCsvText(buffer, TextAt(cell));
            }
            char* end = FormatNumberAt(cell, number);
            *end++ = ',';
            buffer.append(number, end - number);
        }
        buffer.back() = '\n';
        if (buffer.size() > 1 << 16)
        {
            out << buffer;
            buffer.clear();
        }
    }
    out << buffer;
}

void
Table::Save(const std::filesystem::path& file, bool keep) const
{
    FileBatch batch(file.parent_path());
    if (keep)
    {
        batch.Keep(file.filename());
    }
    batch.Write(file.filename(), [this](std::ostream& out) { WriteCsv(out); });
    batch.Commit();
}

void
Table::Print(std::ostream& out) const
{
    std::vector<std::string> lines(GetRowCount() + 1);
    for (size_t column = 0; column < m_columns.size(); ++column)
    {
        std::vector<std::string> cells{m_columns[column]};
        size_t width = cells[0].size();
        for (size_t row = 0; row + 1 < lines.size(); ++row)
        {
            const Kind kind = m_kinds[row * m_columns.size() + column];
            cells.push_back(kind == TEXT || kind == EMPTY ? OneLine(GetText(row, column))
                                                          : FormatRounded(GetNumber(row, column)));
            width = std::max(width, cells.back().size());
        }
        for (size_t line = 0; line < lines.size(); ++line)
        {
            lines[line] += column == 0 ? Format("{:<{}}", cells[line], width)
                                       : Format("  {:>{}}", cells[line], width);
        }
    }
    out << Join(lines, "\n") << "\n";
}

Table
Table::ReadCsv(std::string_view csv, const std::string& source)
{
    const auto original = [](std::string_view cell) {
        return cell.substr(!cell.empty() && cell[0] == '\'' && LooksLikeFormula(cell) ? 1 : 0);
    };
    Table table;
    RowReader rows(csv, ',', source);
    if (rows.Next())
    {
        for (std::string_view cell : rows.GetCells())
        {
            table.m_columns.emplace_back(original(cell));
        }
    }
    while (rows.Next())
    {
        if (rows.GetCells().size() != table.m_columns.size())
        {
            throw rows.Fail("it has {} cells, and the header {}",
                            rows.GetCells().size(),
                            table.m_columns.size());
        }
        for (std::string_view cell : rows.GetCells())
        {
            table.AddText(original(cell));
        }
    }
    return table;
}

Table
Table::Load(const std::filesystem::path& file)
{
    return ReadCsv(ReadFile(file), file.string());
}

} // namespace ns3::wsn
