// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-trace-layout.h"

#include "ns3/wsn-column-traits.h"
#include "ns3/wsn-text.h"
#include "ns3/wsn-time-parser.h"
#include "ns3/wsn-trace.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace ns3::wsn
{
namespace
{

using Column = TextTable::Column;
using Kind = CellParser::Kind;
using Words = std::set<std::string>;

const Words TIME_WORDS{"time",
                       "timestamp",
                       "datetime",
                       "date",
                       "epoch",
                       "unixtime",
                       "timestep",
                       "zeit",
                       "datum",
                       "fecha",
                       "uhrzeit",
                       "zeitstempel"};
const Words CALENDAR_WORDS{"year", "month", "day", "hour", "minute", "second", "weekday"};
/// Names of counters that readings have too: T is a temperature, and s a sensor.
const Words COUNTER_WORDS{"t",     "ts",  "step",    "tick",    "round",  "sample", "reading",
                          "index", "idx", "row",     "no",      "nr",     "seq",    "sequence",
                          "sec",   "ms",  "seconds", "minutes", "hours",  "millis", "elapsed",
                          "cycle", "utc", "unix",    "counter", "unnamed"};

bool
HasWord(const Column& column, const Words& words)
{
    const auto own = column.GetWords();
    return std::any_of(own.begin(), own.end(), [&](auto& word) { return words.count(word) > 0; });
}

bool
IsNamed(const Column& column, const Words& words)
{
    const auto own = column.GetWords();
    return own.size() == 1 && words.count(own[0]) > 0;
}

size_t
CountDistinct(const std::vector<std::string>& cells)
{
    return std::set<std::string_view>(cells.begin(), cells.end()).size();
}

/// Gives each column its role, the most certain roles first.
class Inference
{
  public:
    Inference(const TextTable& table, const TraceReader& reader)
        : m_table(table),
          m_columns(table.GetColumns()),
          m_reader(reader),
          m_taken(m_columns.size())
    {
    }

    TraceLayout Run()
    {
        RefuseTransposed();
        TakeGivenColumns();
        if (m_reader.timeColumn.empty())
        {
            FindTime();
        }
        for (size_t i : Free([this](size_t c) { return IsAboutTime(c); }))
        {
            m_taken[i] = true;
        }
        if (!m_layout.id && !m_wide)
        {
            FindId();
        }
        if (m_layout.id)
        {
            FindValue();
        }
        else
        {
            FindSensors();
        }
        return m_layout;
    }

  private:
    ColumnShape ShapeOf(size_t column) const
    {
        return {m_columns[column], m_table.GetHeadLength()};
    }

    std::vector<size_t> Free(const std::function<bool(size_t)>& wanted) const
    {
        std::vector<size_t> found;
        for (size_t i = 0; i < m_columns.size(); ++i)
        {
            if (!m_taken[i] && wanted(i))
            {
                found.push_back(i);
            }
        }
        return found;
    }

    std::vector<size_t> Free(Kind kind) const
    {
        return Free([&](size_t c) { return m_columns[c].kind == kind; });
    }

    size_t Take(const std::string& name, const std::string& option)
    {
        const size_t column = m_table.Find(name, option);
        if (m_taken[column])
        {
            throw m_table.Fail("--{}: {} is already in use", option, m_table.Label(column));
        }
        m_taken[column] = true;
        return column;
    }

    void RefuseTransposed() const
    {
        const auto times = Free([this](size_t c) {
            const Column& column = m_columns[c];
            return column.kind == Kind::NUMBER &&
                   TimeParser::Recognises(m_table.HasHeader() ? column.name : column.sample[0]);
        });
        if (times.size() > 1 && 2 * times.size() > m_columns.size() &&
            m_columns[0].kind != Kind::TIME)
        {
            throw m_table.Fail("it has a column for each time; turn it so that each time is a row");
        }
    }

    void TakeGivenColumns()
    {
        const TraceReader& r = m_reader;
        m_wide = r.layout == "wide" || !r.sensorColumns.empty() || !r.ids.empty();
        m_long = r.layout == "long" || !r.idColumn.empty() || !r.valueColumn.empty();
        if (m_wide && m_long)
        {
            throw Error("--ids and --sensor-columns are for a wide trace, and --id-column and "
                        "--value-column for a long one");
        }
        for (const auto& name : Split(r.timeColumn == "none" ? "" : r.timeColumn, ','))
        {
            m_layout.time.push_back(Take(name, "time-column"));
        }
        if (!r.idColumn.empty())
        {
            m_layout.id = Take(r.idColumn, "id-column");
        }
        if (!r.valueColumn.empty())
        {
            m_layout.readings = {Take(r.valueColumn, "value-column")};
        }
        for (const auto& name : ExpandRanges(r.sensorColumns, m_columns.size()))
        {
            m_layout.readings.push_back(Take(name, "sensor-columns"));
        }
    }

    bool IsNamedCounter(size_t c) const
    {
        const auto words = m_columns[c].GetWords();
        if (words.empty() ? !m_table.HasHeader() || c > 0
                          : words.size() > 2 || COUNTER_WORDS.count(words[0]) == 0)
        {
            return false;
        }
        const ColumnShape shape = ShapeOf(c);
        // "Sample 1" and "t_2" are sensors; pandas calls its index "Unnamed: 0".
        const bool numbered = words.size() == 2 && ParseNumber(words[1]) && words[0] != "unnamed";
        return !numbered && shape.rows > 0 &&
               (c == 0 ? words != std::vector<std::string>{"t"} || shape.sorted || shape.whole ||
                             shape.evenlySpaced || shape.monotone
                       : shape.evenlySpaced && shape.whole && shape.distinct > 2);
    }

    bool IsAboutTime(size_t c) const
    {
        const Column& column = m_columns[c];
        return column.kind == Kind::TIME || HasWord(column, TIME_WORDS) ||
               IsNamed(column, CALENDAR_WORDS) || IsNamedCounter(c);
    }

    bool TakeTime(const std::vector<size_t>& candidates)
    {
        if (!candidates.empty())
        {
            m_layout.time.push_back(candidates[0]);
            m_taken[candidates[0]] = true;
        }
        return !candidates.empty();
    }

    std::vector<size_t> Named(const Words& words) const
    {
        return Free([&](size_t c) { return IsNamed(m_columns[c], words); });
    }

    bool HasCell(size_t c, const std::function<bool(const std::string&)>& wanted) const
    {
        return std::any_of(m_columns[c].sample.begin(), m_columns[c].sample.end(), wanted);
    }

    /// A year, a month and a day in the first three columns, under any names.
    bool FindUnnamedDate()
    {
        const auto within = [this](size_t c, double low, double high) {
            return c < m_columns.size() && !m_taken[c] && ShapeOf(c).whole &&
                   !HasCell(
                       c,
                       [=](const std::string& cell) {
                           const double number = CellParser::Guess(cell).value_or(low);
                           return number < low || number > high;
                       });
        };
        if (!within(0, 1900, 2100) || !within(1, 1, 12) || !within(2, 1, 31))
        {
            return false;
        }
        if (within(3, 0, 24) && Named({"hour"}).empty() && !IsIdName(m_columns[3]))
        {
            throw m_table.Fail("a date in three columns may be followed by an hour; give "
                               "--time-column=1,2,3, with ,4 for an hour and ,5 for a minute");
        }
        return TakeTime({0}) && TakeTime({1}) && TakeTime({2});
    }

    bool FindDateAndClock()
    {
        const auto hasColon = [](const auto& cell) { return cell.find(':') != std::string::npos; };
        const auto isClock = [](const auto& cell) {
            return TimeParser::ParseClock(cell).has_value();
        };
        const auto isBareClock = [&](const auto& cell) { return hasColon(cell) && isClock(cell); };
        const auto isHalf = [](auto& cell) {
            return ToLower(cell) == "am" || ToLower(cell) == "pm";
        };
        bool dated = TakeTime(Free([&](size_t c) {
            return (m_columns[c].kind == Kind::TIME && !HasCell(c, isBareClock)) ||
                   (m_columns[c].kind == Kind::NUMBER && IsNamed(m_columns[c], {"date"}));
        }));
        if (dated && HasCell(m_layout.time[0], hasColon))
        {
            return true;
        }
        if (!dated && !Named({"year"}).empty() && !Named({"month"}).empty() &&
            !Named({"day"}).empty())
        {
            for (const char* part : {"year", "month", "day"})
            {
                dated = TakeTime(Named({part}));
            }
        }
        dated = dated || FindUnnamedDate();
        if (TakeTime(Free(
                [&](size_t c) { return m_columns[c].kind == Kind::TIME && HasCell(c, isClock); })))
        {
            TakeTime(Free([&](size_t c) { return HasCell(c, isHalf); }));
            return true;
        }
        if (dated && TakeTime(Named({"hour"})) && TakeTime(Named({"minute"})))
        {
            TakeTime(Named({"second"}));
        }
        return dated;
    }

    void FindTime()
    {
        const auto isUnix = [this](size_t c) {
            return m_columns[c].kind == Kind::NUMBER && !IsIdName(m_columns[c]) &&
                   CellParser::Guess(m_columns[c].sample[0]).value_or(9e8) >= 9e8 &&
                   ShapeOf(c).unixTime;
        };
        const auto unixTime = Free(isUnix);
        if (FindDateAndClock() ||
            TakeTime(Free([&](size_t c) { return HasWord(m_columns[c], TIME_WORDS); })) ||
            (unixTime.size() == 1 && TakeTime(unixTime)) || TakeTime(Free([&](size_t c) {
                return IsNamedCounter(c) && !m_columns[c].name.empty();
            })) ||
            TakeTime(Named(CALENDAR_WORDS)) ||
            TakeTime(Free([this](size_t c) { return IsNamedCounter(c); })))
        {
            return;
        }
        // Nothing says so, but the first or the last column may still count the rows.
        const auto numbers = Free(Kind::NUMBER);
        if (numbers.size() < 2 || !m_layout.readings.empty())
        {
            return;
        }
        for (size_t column : {numbers.front(), numbers.back()})
        {
            const ColumnShape shape = ShapeOf(column);
            const bool counts = shape.IsCounter() && shape.rows >= 8;
            const bool bare = !m_table.HasHeader();
            if (counts && bare && column == numbers.front() && !ShapeOf(numbers[1]).monotone)
            {
                TakeTime({column});
                return;
            }
            const bool first = column == numbers.front();
            if (!IsIdName(m_columns[column]) &&
                (counts || (first && shape.monotone && shape.rows >= 12) ||
                 (first && bare && shape.IsCounter() && shape.sorted && shape.rows >= 4)))
            {
                throw m_table.Fail("{} runs steadily, so it may be a time or a sensor; give "
                                   "--time-column={} or --time-column=none",
                                   m_table.Label(column),
                                   column + 1);
            }
        }
    }

    std::vector<std::string> GetTimes() const
    {
        std::vector<std::string> times(m_table.GetHeadLength());
        for (size_t column : m_layout.time)
        {
            for (size_t row = 0; row < times.size(); ++row)
            {
                times[row] += m_columns[column].sample[row] + " ";
            }
        }
        return times;
    }

    /// Whether the first rows follow one another at one pace, as those of a wide file do.
    bool HasSteadyTimes() const
    {
        TimeParser parser(TimeParser::Order::DMY);
        std::multiset<double> gaps;
        double previous = 0;
        for (const auto& text : GetTimes())
        {
            const auto number = CellParser::Guess(Trim(text));
            const double time = number ? *number : parser.Parse(Trim(text)).value_or(0);
            gaps.insert(std::isfinite(time) ? std::round((time - previous) * 1000) : 0);
            previous = std::isfinite(time) ? time : previous;
        }
        const double median = *std::next(gaps.begin(), static_cast<ptrdiff_t>(gaps.size() / 2));
        return median != 0 && 3 * gaps.count(median) >= 2 * (gaps.size() - 1);
    }

    void FindId()
    {
        const size_t rows = m_table.GetHeadLength();
        if (rows == 1 && !m_table.HasHeader() &&
            HasWord({m_columns[0].sample[0], {}, {}}, TIME_WORDS))
        {
            throw m_table.Fail("there is no row below the header");
        }
        const bool timed = !m_layout.time.empty();
        const bool timesRepeat = timed && 3 * CountDistinct(GetTimes()) <= 2 * rows;
        const auto repeats = [&](size_t c) {
            return CountDistinct(m_columns[c].sample) < m_columns[c].sample.size();
        };
        // A column "id" without repeats may only number the rows.
        auto found = Free([&](size_t c) { return IsIdName(m_columns[c]) && repeats(c); });
        if (found.empty() && (m_long || timesRepeat || Free(Kind::NUMBER).size() <= 2))
        {
            found = Free([&](size_t c) { return IsIdName(m_columns[c]); });
        }
        if (found.empty() && (m_long || timesRepeat || Free(Kind::NUMBER).size() == 1))
        {
            found = Free(Kind::TEXT);
        }
        const auto numbers = Free(Kind::NUMBER);
        if (found.empty() && (m_long || timesRepeat) && !numbers.empty() &&
            numbers.size() + m_layout.readings.size() == 2 && ShapeOf(numbers[0]).whole &&
            (m_long || ShapeOf(numbers[0]).periodic || !ShapeOf(numbers[1]).whole))
        {
            found = {numbers[0]};
        }
        if (found.size() == 1)
        {
            m_layout.id = found[0];
            m_taken[found[0]] = true;
            return;
        }
        if (!found.empty() || m_long)
        {
            throw m_table.Fail("which column tells the sensors apart{}? Give --id-column",
                               found.empty() ? "" : ": " + m_table.Label(found));
        }
        RefuseHiddenId(timesRepeat);
    }

    /// Ids under an unknown name, or none, must not pass for a sensor's readings.
    void RefuseHiddenId(bool timesRepeat) const
    {
        const auto numbers = Free(Kind::NUMBER);
        const bool narrow = numbers.size() <= 12;
        const bool timed = !m_layout.time.empty();
        const bool bare = !m_table.HasHeader();
        const bool steady = timed && !timesRepeat && HasSteadyTimes();
        const bool fractions = std::any_of(numbers.begin(), numbers.end(), [this](size_t c) {
            return !ShapeOf(c).whole;
        });
        for (size_t c : Free([narrow](size_t c) { return narrow || c < 4; }))
        {
            const ColumnShape shape = ShapeOf(c);
            const size_t distinct = CountDistinct(m_columns[c].sample);
            const bool text = m_columns[c].kind == Kind::TEXT;
            const bool few = distinct > 1 && 2 * distinct <= m_columns[c].sample.size();
            const bool suspect = text ? !steady && timed
                                      : shape.whole && shape.rows >= 6 &&
                                            (shape.periodic || (!steady && bare && shape.sorted) ||
                                             (!steady && narrow && fractions && (bare || timed)));
            if ((few && suspect) || (text && bare))
            {
                throw m_table.Fail("{} may hold the ids of sensors; give --id-column and "
                                   "--value-column, or --layout=wide if each sensor has a column",
                                   m_table.Label(c));
            }
        }
    }

    void FindValue()
    {
        auto numbers = Free([this](size_t c) {
            return m_columns[c].kind == Kind::NUMBER && !IsIdName(m_columns[c]);
        });
        if (m_layout.readings.empty())
        {
            const auto named = Named({"value", "reading", "measurement"});
            m_layout.readings = named.size() == 1 ? named : numbers;
        }
        if (m_layout.readings.size() != 1)
        {
            throw m_table.Fail("the sensors are in {}; say with --value-column which column holds "
                               "their readings{}",
                               m_table.Label(*m_layout.id),
                               numbers.empty() ? "" : ": " + m_table.Label(numbers));
        }
        numbers.erase(std::remove(numbers.begin(), numbers.end(), m_layout.readings[0]),
                      numbers.end());
        if (m_layout.time.empty() && m_reader.timeColumn.empty() && !numbers.empty())
        {
            throw m_table.Fail("which column holds the time: {}? Give --time-column, or "
                               "--time-column=none to take each sensor's rows as its steps",
                               m_table.Label(numbers));
        }
    }

    void FindSensors()
    {
        if (m_layout.readings.empty())
        {
            const auto startsLikeNumber = [](const std::string& cell) {
                return cell.find_first_of("0123456789") <= 1;
            };
            m_layout.readings = Free([&](size_t c) {
                return !IsIdName(m_columns[c]) &&
                       (m_columns[c].kind != Kind::TEXT || HasCell(c, startsLikeNumber));
            });
        }
        if (m_layout.readings.empty())
        {
            throw m_table.Fail("no column holds readings");
        }
        if (!m_table.HasHeader() && !m_reader.format.header && MayStartWithIds())
        {
            throw m_table.Fail("the first row may be the sensors' ids or their readings; give "
                               "--header=true or --header=false");
        }
    }

    /// Whether the first row is distinct whole numbers and unlike the rows below it.
    bool MayStartWithIds() const
    {
        std::vector<std::vector<double>> rows(m_table.GetHeadLength());
        size_t outliers = 0;
        for (size_t c : m_layout.readings)
        {
            double low = NAN;
            double high = NAN;
            for (size_t r = 0; r < rows.size() && m_columns[c].kind == Kind::NUMBER; ++r)
            {
                rows[r].push_back(CellParser::Guess(m_columns[c].sample[r]).value_or(NAN));
                low = r > 0 ? std::fmin(low, rows[r].back()) : low;
                high = r > 0 ? std::fmax(high, rows[r].back()) : high;
            }
            outliers += !rows[0].empty() && (rows[0].back() < low || rows[0].back() > high) ? 1 : 0;
        }
        const auto isWhole = [](const std::vector<double>& row) {
            return std::all_of(row.begin(), row.end(), [](double x) {
                return !(x < 0) && !(x > std::floor(x));
            });
        };
        const auto rises = [](const std::vector<double>& row) {
            return std::adjacent_find(row.begin(), row.end(), std::greater_equal<>()) == row.end();
        };
        const std::vector<double>& first = rows[0];
        if (first.size() < 2 || rows.size() < 2 || !isWhole(first) ||
            std::any_of(first.begin(), first.end(), [](double x) { return std::isnan(x); }) ||
            std::set<double>(first.begin(), first.end()).size() < first.size())
        {
            return false;
        }
        const auto isRare = [&](const auto& property) {
            return 4 * static_cast<size_t>(std::count_if(rows.begin() + 1, rows.end(), property)) <
                   rows.size() - 1;
        };
        return isRare(isWhole) || (first.size() > 2 && rises(first) && isRare(rises)) ||
               (rows.size() > 3 && outliers == first.size());
    }

    const TextTable& m_table;
    const std::vector<Column>& m_columns;
    const TraceReader& m_reader;
    std::vector<bool> m_taken;
    bool m_wide{false};
    bool m_long{false};
    TraceLayout m_layout;
};

} // namespace

TraceLayout
TraceLayout::Infer(const TextTable& table, const TraceReader& reader)
{
    return Inference(table, reader).Run();
}

} // namespace ns3::wsn
