// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_PLOT_H
#define WSN_PLOT_H

#include <filesystem>
#include <iosfwd>
#include <map>
#include <string>
#include <vector>

namespace ns3::wsn
{

/**
 * One figure, drawn by gnuplot in colours that colour-blind readers can tell apart. All names and
 * labels are plain text. NaN leaves a gap.
 */
class Plot
{
  public:
    /// Numbers along one axis.
    using Values = std::vector<double>;

    /// Put units into the labels.
    Plot(std::string title = "", std::string xLabel = "", std::string yLabel = "");

    /// One figure of several plots, row by row.
    static Plot Panels(std::string title, std::vector<Plot> panels, size_t columns);

    /// Makes the x axis logarithmic; points that are not positive are left out.
    Plot& LogX(bool on = true);
    /// Makes the y axis logarithmic.
    Plot& LogY(bool on = true);
    /// Fixes the y axis; NaN leaves an end automatic. Otherwise a linear one includes zero.
    Plot& YRange(double low, double high);
    /// Names the places 0, 1, 2, ... of the x axis.
    Plot& Categories(std::vector<std::string> names);

    /// A line. Beyond 4,000 points it keeps the extremes of each of 2,000 stretches.
    Plot& Line(std::string name, Values x, Values y);
    /// A staircase that holds each y until the next x, thinned like a line.
    Plot& Steps(std::string name, Values x, Values y);
    /// Unconnected points.
    Plot& Points(std::string name, Values x, Values y);
    /// Points with bars from y - halfWidth to y + halfWidth, connected unless x has categories.
    Plot& ErrorBars(std::string name, Values x, Values y, Values halfWidth);
    /// The same with bars from @p low to @p high.
    Plot& ErrorBars(std::string name, Values x, Values y, Values low, Values high);
    /// Gives each point of the last ErrorBars a box from one quartile to the other, and its median.
    Plot& Quartiles(Values lower, Values median, Values upper);
    /// A dashed black line, for a bound or a theory.
    Plot& Bound(std::string name, Values x, Values y);
    /// One layer of stacked bars, with a height for each category.
    Plot& Bars(std::string name, Values heights);
    /// The share of the samples at or below each value. One that is NaN is above them all.
    Plot& Distribution(std::string name, Values samples);
    /// Thin grey lines, each from a point to another.
    Plot& Segments(std::string name, Values x, Values y, Values toX, Values toY);

    /// Points on equal axes, coloured by a value that @p label names; at most 20,000 are drawn.
    Plot& Map(std::string label, Values x, Values y, Values value);

    /**
     * Puts a red sign, which the key explains as @p meaning, and a short @p text at a point of the
     * last series. Either may be empty. A point without a value has them at the foot of the plot.
     */
    Plot& Mark(size_t point, std::string meaning, std::string text = "");
    /// Adds to a red line below the title.
    Plot& Warn(const std::string& text);

    /**
     * Writes STEM.dat, STEM.gp and an image for each of the comma-separated @p formats (png, svg,
     * pdf), whole or not at all. `gnuplot STEM.gp` in that folder draws the images again. Throws
     * Error if one of those files is there, and is not as the module wrote it.
     * @return false if gnuplot is not installed; the data and the script are still written.
     */
    bool Save(const std::filesystem::path& stem, const std::string& formats = "png") const;

    /// Throws Error unless Save knows these formats.
    static void CheckFormats(const std::string& formats);

    /// Writes what the script reads.
    void WriteData(std::ostream& out) const;

    /// The gnuplot commands that draw it from @p dataFile.
    std::string GetCommands(const std::string& dataFile) const;

    /// Width and height.
    std::pair<double, double> GetSizeInches() const;

    bool HasPanels() const;

    /// A gnuplot string that says @p text and does nothing else.
    static std::string Literal(std::string_view text);

  private:
    enum class Style
    {
        LINE,
        STEPS,
        POINTS,
        ERROR_BARS,
        BOUND,
        BARS,
        SEGMENTS,
        MAP
    };

    struct Sign
    {
        size_t point;
        std::string meaning;
        std::string text;
    };

    struct Series
    {
        Style style;
        std::string name;
        Values x;
        Values y;
        /// The ends of error bars and then any quartiles, the bars' lower ends, or the map's
        /// values.
        std::vector<Values> extra{};
        std::vector<Sign> signs{};
    };

    Plot& Add(Series series);
    bool Has(Style style) const;
    bool IsDrawable(const Series& series, size_t i) const;
    std::vector<const Series*> GetDrawable() const;
    std::string GetAxes(bool isPanel) const;
    /// How far a series stands beside its category, clear of the others.
    double GetShift(const Series& series) const;
    /// Returns the labels that draw the signs, and adds their entries in the key to @p curves.
    std::string GetSigns(std::vector<std::string>& curves) const;
    std::string GetCurves(const std::string& dataFile, size_t& index) const;
    std::string GetCommands(const std::string& dataFile, size_t& index, bool isPanel) const;

    std::string m_title;
    std::string m_warning;
    std::string m_xLabel;
    std::string m_yLabel;
    bool m_logX{false};
    bool m_logY{false};
    Values m_yRange;
    std::vector<std::string> m_categories;
    std::vector<Series> m_series;
    std::vector<Plot> m_panels;
    size_t m_panelColumns{1};
};

/// Plots by the stem of their file names.
using Plots = std::map<std::string, Plot>;

/**
 * Saves each plot in @p folder and says on @p out where they are, or that gnuplot is missing. Where
 * a user's file has a plot's name, the plot is saved as NAME-2.
 */
void SavePlots(const Plots& plots,
               const std::filesystem::path& folder,
               const std::string& formats,
               std::ostream& out);

} // namespace ns3::wsn

#endif // WSN_PLOT_H
