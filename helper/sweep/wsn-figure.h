// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_FIGURE_H
#define WSN_FIGURE_H

#include <optional>
#include <string>

namespace ns3::wsn
{

class Options;

/// What to draw of a study. The fields are wsn-plot's options; empty ones are chosen to suit.
struct Figure
{
    /// What a figure shows.
    enum class Kind
    {
        MEANS,       ///< The mean of y against x, with 95% intervals.
        ENERGY,      ///< Stacked bars of the joules in each radio state.
        DISTRIBUTION ///< The share of rows at or below each y.
    };

    /// Adds an option for each field.
    void Declare(Options& options);
    /// A name for its files, such as "messages-by-n".
    std::string GetFileName() const;

    Kind kind{Kind::MEANS};   ///< What it shows.
    std::string y;            ///< A column, a sum (a+b), a ratio (a/b), or radio_j: all but sleep.
    std::string per;          ///< A column to divide by, such as steps or n.
    std::string x;            ///< Any column; by default a setting that varies.
    std::string series;       ///< Columns that tell series apart, besides the settings that must.
    std::string where;        ///< Only the rows that match, as in "k=10,protocol=sketch".
    std::optional<bool> logX; ///< By default, if x spans a factor of 30.
    std::optional<bool> logY; ///< By default, if the means span a factor of 100.
    bool bound{true};         ///< Draw the paper's bound where it has one.
    bool sleep{false};        ///< Stack sleep too, which usually dwarfs the other states.
    std::string title;        ///< Above the plot.
    std::string xLabel;       ///< In place of the column's name and unit.
    std::string yLabel;       ///< Likewise.
};

} // namespace ns3::wsn

#endif // WSN_FIGURE_H
