// SPDX-License-Identifier: GPL-2.0-only

// How a Plot becomes gnuplot's data and commands.

#include "wsn-plot.h"

#include "ns3/wsn-text.h"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>

namespace ns3::wsn
{
namespace
{

/// Okabe and Ito's palette, with yellow last because it is faint on white.
constexpr std::array
    COLOURS{"#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#555555", "#F0E442"};
constexpr std::array POINT_TYPES{7, 5, 9, 13, 11, 6, 4, 8, 12};

constexpr std::array SIGN_TYPES{2, 6, 4, 8, 10, 1};
constexpr const char* ALARM = "#C00000";

/// The lowest and highest of some values.
struct Extent
{
    void Include(double value)
    {
        low = std::fmin(low, value);
        high = std::fmax(high, value);
    }

    double low{NAN};
    double high{NAN};
};

std::string
Superscript(int number)
{
    const std::array digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    std::string text;
    for (char c : std::to_string(number))
    {
        text += c == '-' ? "⁻" : digits.at(c - '0');
    }
    return text;
}

/// A logarithmic axis with a margin, labelled at 1, 2 and 5 where it spans few decades.
std::string
LogAxis(char axis, Extent extent)
{
    const double margin = std::max(1.1, std::pow(extent.high / extent.low, 0.04));
    const double low = extent.low / margin;
    const double high = extent.high * margin;
    std::string script =
        Format("set logscale {0}\nset {0}range [{1:.6e}:{2:.6e}]\n", axis, low, high);
    if (high / low < 200)
    {
        std::vector<std::string> tics;
        const auto digits = high / low < 8 ? Plot::Values{1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8}
                                           : Plot::Values{1, 2, 5};
        for (int i = 0; i < 4; ++i)
        {
            for (double digit : digits)
            {
                const double tic = digit * std::pow(10, std::floor(std::log10(low)) + i);
                if (tic >= low && tic <= high)
                {
                    tics.push_back(Format("{:.1e}", tic));
                }
            }
        }
        script += Format("set {}tics ({})\n", axis, Join(tics, ", "));
    }
    else if (high >= 1e6 || low <= 1e-5)
    {
        // Powers of ten throughout, where gnuplot would follow 100000 with 1e+06.
        std::vector<std::string> tics;
        const int first = static_cast<int>(std::ceil(std::log10(low)));
        const int last = static_cast<int>(std::floor(std::log10(high)));
        for (int power = first; power <= last; power += (last - first) / 10 + 1)
        {
            tics.push_back(Format("'10{}' 1e{}", Superscript(power), power));
        }
        script += Format("set {}tics ({})\n", axis, Join(tics, ", "));
    }
    return script;
}

} // namespace

/**
 * A gnuplot expression for a text. Single quotes should stop macros and backticks, but gnuplot 5
 * loses track of them after a doubled quote, so those characters are written as numbers.
 */
std::string
Plot::Literal(std::string_view text)
{
    std::vector<std::string> pieces;
    while (!text.empty())
    {
        const size_t plain = std::min(text.find_first_of("'@`"), text.size());
        pieces.push_back(plain > 0 ? "'" + OneLine(text.substr(0, plain)) + "'"
                                   : Format("sprintf('%c',{})", int{text[0]}));
        text.remove_prefix(std::max<size_t>(plain, 1));
    }
    return pieces.empty() ? "\"\"" : Join(pieces, ".");
}

bool
Plot::Has(Style style) const
{
    return std::ranges::any_of(m_series,
                               [style](const Series& series) { return series.style == style; });
}

bool
Plot::IsDrawable(const Series& series, size_t i) const
{
    return std::isfinite(series.x[i]) && std::isfinite(series.y[i]) &&
           (!m_logX || series.x[i] > 0) && (!m_logY || series.y[i] > 0);
}

std::vector<const Plot::Series*>
Plot::GetDrawable() const
{
    std::vector<const Series*> drawable;
    for (const Series& series : m_series)
    {
        for (size_t i = 0; i < series.x.size(); ++i)
        {
            if (IsDrawable(series, i))
            {
                drawable.push_back(&series);
                break;
            }
        }
    }
    return drawable;
}

void
Plot::WriteData(std::ostream& out) const
{
    for (const Plot& panel : m_panels)
    {
        panel.WriteData(out);
    }
    for (const Series* series : GetDrawable())
    {
        const char* extra = series->style == Style::ERROR_BARS ? "; the bar's ends; any quartiles"
                            : series->style == Style::BARS     ? " at the top; at the bottom"
                            : series->style == Style::MAP      ? "; value"
                            : series->style == Style::SEGMENTS ? "; the other end"
                                                               : "";
        out << OneLine(Format("# {}: {}; {}{}", series->name, m_xLabel, m_yLabel, extra));
        for (size_t i = 0; i < series->x.size(); ++i)
        {
            out << '\n' << FormatNumber(series->x[i]) << ' ' << FormatNumber(series->y[i]);
            for (const Values& extra : series->extra)
            {
                out << ' ' << FormatNumber(extra[i]);
            }
        }
        out << "\n\n\n";
    }
}

std::string
Plot::GetAxes(bool isPanel) const
{
    Extent x;
    Extent y;
    Extent colour;
    for (const Series& series : m_series)
    {
        for (size_t i = 0; i < series.x.size(); ++i)
        {
            if (IsDrawable(series, i))
            {
                x.Include(series.x[i]);
                y.Include(series.y[i]);
                for (const Values& extra : series.extra)
                {
                    const bool shown =
                        series.style == Style::ERROR_BARS && (!m_logY || extra[i] > 0);
                    y.Include(shown ? extra[i] : NAN);
                    colour.Include(series.style == Style::MAP ? extra[i] : NAN);
                }
            }
        }
        for (const Sign& sign : series.signs)
        {
            x.Include(!m_logX || series.x[sign.point] > 0 ? series.x[sign.point] : NAN);
        }
    }
    if (std::isnan(y.low))
    {
        return "set xrange [0:1]\nset yrange [0:1]\nset label 'no data' at 0.5,0.5 center\n";
    }
    // Explicit ranges, because gnuplot warns or stops when all values are equal.
    const auto linear = [](const char* axis, Extent extent, double below, double above) {
        const double span = extent.high - extent.low > 1e-9 * std::abs(extent.high)
                                ? extent.high - extent.low
                                : std::max(std::abs(extent.high), 1.0);
        return Format("set {}range [{:.12e}:{:.12e}]\n",
                      axis,
                      extent.low - below * span,
                      extent.high + above * span);
    };
    // On equal axes, a narrow map would leave no room for its labels.
    const auto widen = [](Extent& extent, double least) {
        const double more = std::max(0.0, least - (extent.high - extent.low)) / 2;
        extent = {extent.low - more, extent.high + more};
    };
    if (Has(Style::MAP))
    {
        widen(x, 0.8 * (y.high - y.low));
        widen(y, 0.4 * (x.high - x.low));
    }
    std::string script;
    if (!m_categories.empty() || Has(Style::BARS))
    {
        std::vector<std::string> tics;
        size_t longest = 0;
        for (const auto& name : m_categories)
        {
            // A tic's label is a printf format.
            tics.push_back(
                Format("{} {}", Literal(boost::replace_all_copy(name, "%", "%%")), tics.size()));
            longest = std::max(longest, name.size());
        }
        x.Include(static_cast<double>(tics.size()) - 1);
        script = Format("set xrange [-0.6:{:.0f}.6]\nset xtics scale 0 {}({})\nset grid noxtics\n",
                        std::max(x.high, 0.0),
                        longest * tics.size() > (isPanel ? 36 : 60) ? "rotate by 35 right " : "",
                        Join(tics, ", "));
    }
    else
    {
        script = m_logX ? LogAxis('x', x) : linear("x", x, 0.03, 0.03);
    }
    if (Has(Style::MAP))
    {
        return script + linear("y", y, 0.05, 0.05) + linear("cb", colour, 1e-3, 1e-3) +
               "set size ratio -1\nset palette defined (0 '#440154', 1 '#3B528B', 2 '#21918C', "
               "3 '#5EC962', 4 '#FDE725')\n";
    }
    // A panel has its key inside, above the data.
    const bool keyed = !m_series.back().name.empty() || !m_series.back().signs.empty();
    if (!m_logY && m_yRange.empty())
    {
        y.Include(0);
    }
    script += m_logY ? LogAxis('y', y)
                     : linear("y", y, y.low == 0 ? 0 : 0.05, isPanel && keyed ? 0.4 : 0.05);
    if (!m_yRange.empty())
    {
        const auto end = [](double value) {
            return std::isnan(value) ? "" : Format("{:e}", value);
        };
        script += Format("set yrange [{}:{}]\n", end(m_yRange[0]), end(m_yRange[1]));
    }
    return script;
}

double
Plot::GetShift(const Series& series) const
{
    const auto barred = [](const Series& other) { return other.style == Style::ERROR_BARS; };
    const double before = std::count_if(m_series.data(), &series, barred);
    return m_categories.empty() || !barred(series)
               ? 0
               : 0.6 * ((before + 0.5) / std::ranges::count_if(m_series, barred) - 0.5);
}

std::string
Plot::GetSigns(std::vector<std::string>& curves) const
{
    std::vector<std::string> meanings;
    std::string labels;
    for (const Series& series : m_series)
    {
        for (const auto& [point, meaning, text] : series.signs)
        {
            std::string shape = "nopoint";
            if (!meaning.empty())
            {
                const size_t kind = std::ranges::find(meanings, meaning) - meanings.begin();
                shape = Format("pt {} ps 2.2 lw 1.3 lc rgb '{}'",
                               SIGN_TYPES[kind % SIGN_TYPES.size()],
                               ALARM);
                if (kind == meanings.size())
                {
                    meanings.push_back(meaning);
                    curves.push_back(
                        Format("keyentry with points {} title {}", shape, Literal(meaning)));
                }
                shape = "point " + shape;
            }
            labels += Format(
                "set label {} at first {:.12e}, {} center front font ',9' tc rgb '{}' "
                "{} offset 0,1\n",
                Literal(!text.empty() || IsDrawable(series, point) ? text
                        : std::isnan(series.y[point]) ? "no value"
                                                      : FormatRounded(series.y[point])),
                series.x[point] + GetShift(series),
                IsDrawable(series, point) ? Format("first {:.12e}", series.y[point]) : "graph 0",
                ALARM,
                shape);
        }
    }
    return labels;
}

std::string
Plot::GetCurves(const std::string& dataFile, size_t& index) const
{
    const auto drawable = GetDrawable();
    std::string setup;
    std::vector<std::string> curves;
    size_t colours = 0;
    size_t bounds = 0;
    for (const Series* series : drawable)
    {
        const std::string colour = Format("lc rgb '{}'", COLOURS[colours % COLOURS.size()]);
        const std::string pen = Format("{} dt {}", colour, 1 + colours / COLOURS.size());
        const int point = POINT_TYPES[colours % POINT_TYPES.size()];
        std::string title = series->name.empty() ? "notitle" : "title " + Literal(series->name);
        std::string how;
        switch (series->style)
        {
        case Style::LINE:
        case Style::STEPS:
            how = Format("1:2 with {} lw {} {}",
                         series->style == Style::LINE ? "lines" : "steps",
                         series->x.size() > 500 && series->style == Style::LINE ? 1 : 2,
                         pen);
            break;
        case Style::POINTS:
            how = Format("1:2 with points pt {} {}", point, colour);
            break;
        case Style::ERROR_BARS: {
            const std::string at = Format("($1{:+.3f})", GetShift(*series));
            if (series->extra.size() > 2)
            {
                const std::string from =
                    Format("{} index {} using {}", Literal(dataFile), index, at);
                const bool first = std::ranges::none_of(curves, [](const auto& curve) {
                    return curve.contains("with vectors");
                });
                curves.push_back(
                    Format("{}:5:(0):($7-$5) with vectors nohead lw 11 lc rgb '#A0{}' {}",
                           from,
                           COLOURS[colours % COLOURS.size()] + 1,
                           first ? "title 'quartiles'" : "notitle"));
                curves.push_back(Format("{}:6 with points pt 12 ps 1.3 lc rgb 'black' {}",
                                        from,
                                        first ? "title 'median'" : "notitle"));
            }
            how = Format("{}:2:3:4 with {} lw 1.5 pt {} {}",
                         at,
                         m_categories.empty() ? "yerrorlines" : "yerrorbars",
                         point,
                         m_categories.empty() ? pen : colour);
        }
        break;
        case Style::BOUND:
            how = Format("1:2 with lines lw 1.5 dt {} lc rgb 'black'", 2 + bounds++);
            break;
        case Style::BARS:
            how = "1:2:($1-0.35):($1+0.35):3:2 with boxxyerror fs solid noborder " + colour;
            break;
        case Style::SEGMENTS:
            how = "1:2:($3-$1):($4-$2) with vectors nohead lw 0.8 lc rgb '#888888'";
            break;
        case Style::MAP:
            how = Format("1:2:3 with points pt 7 ps {} palette",
                         series->x.size() > 1000 ? 0.5 : (series->x.size() > 100 ? 0.9 : 1.6));
            setup += "set cblabel " + Literal(series->name) + "\n";
            title = "notitle";
            break;
        }
        colours += series->style == Style::BOUND ? 0 : 1;
        curves.push_back(Format("{} index {} using {} {}", Literal(dataFile), index++, how, title));
    }
    setup += curves.empty() ? "" : GetSigns(curves);
    return setup + "plot " + (curves.empty() ? "NaN notitle" : Join(curves, ", \\\n     ")) + "\n";
}

std::string
Plot::GetCommands(const std::string& dataFile, size_t& index, bool isPanel) const
{
    if (!m_panels.empty())
    {
        std::string commands = Format("set multiplot layout {},{} title {}\n",
                                      (m_panels.size() - 1) / m_panelColumns + 1,
                                      m_panelColumns,
                                      Literal(m_title));
        for (const Plot& panel : m_panels)
        {
            commands += panel.GetCommands(dataFile, index, true);
        }
        return commands + "unset multiplot\n";
    }
    const bool longNames =
        std::ranges::any_of(m_series, [](const Series& series) { return series.name.size() > 26; });
    std::vector<std::string> warning;
    const std::string lines = m_warning.empty() ? " " : m_warning;
    for (const auto& line : Split(lines, ';'))
    {
        warning.push_back(Literal(line));
    }
    // Each panel undoes what the one before may have set; "reset" would also undo the layout.
    return Format(
        "{}set title {}\nset x2label {} font ',10' tc rgb '{}'\nset xlabel {}\nset ylabel {}\n"
        "set border 3\nset tics nomirror out\nset format '%.9g'\n"
        "set grid xtics ytics lt 1 lc rgb '#E4E4E4'\nset key {} Left reverse samplen 2 {}\n{}{}",
        isPanel ? "unset logscale\nunset label\nset size noratio\nset tics norotate scale 1\n"
                  "set xtics autofreq center\nset ytics autofreq\n"
                : "",
        Literal(m_title),
        Join(warning, ".\"\\n\"."),
        ALARM,
        Literal(m_xLabel),
        Literal(m_yLabel),
        isPanel     ? "inside right top"
        : longNames ? "below height 1"
                    : "outside right top",
        Has(Style::BARS) ? "invert" : "noinvert",
        GetAxes(isPanel),
        GetCurves(dataFile, index));
}

std::string
Plot::GetCommands(const std::string& dataFile) const
{
    size_t index = 0;
    return GetCommands(dataFile, index, false);
}

std::pair<double, double>
Plot::GetSizeInches() const
{
    const size_t rows = (m_panels.size() + m_panelColumns - 1) / m_panelColumns;
    return HasPanels() ? std::pair(3.4 * m_panelColumns, 2.8 * rows) : std::pair(6.0, 3.6);
}

bool
Plot::HasPanels() const
{
    return !m_panels.empty();
}

} // namespace ns3::wsn
