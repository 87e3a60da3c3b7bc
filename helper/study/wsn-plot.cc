// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-plot.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-text.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace ns3::wsn
{
namespace
{

/// Keeps the ends, and the lowest and highest point of each stretch, which look like all of them.
void
Thin(Plot::Values& x, Plot::Values& y)
{
    const size_t stretches = 2000;
    if (x.size() <= 2 * stretches || x.size() != y.size())
    {
        return;
    }
    std::set<size_t> kept{0, x.size() - 1};
    for (size_t i = 0; i < stretches; ++i)
    {
        const auto [low, high] = std::minmax_element(y.data() + i * y.size() / stretches,
                                                     y.data() + (i + 1) * y.size() / stretches);
        kept.insert(low - y.data());
        kept.insert(high - y.data());
    }
    size_t count = 0;
    for (size_t i : kept)
    {
        x[count] = x[i];
        y[count++] = y[i];
    }
    x.resize(count);
    y.resize(count);
}

} // namespace

Plot::Plot(std::string title, std::string xLabel, std::string yLabel)
    : m_title(std::move(title)),
      m_xLabel(std::move(xLabel)),
      m_yLabel(std::move(yLabel))
{
}

Plot
Plot::Panels(std::string title, std::vector<Plot> panels, size_t columns)
{
    Plot figure(std::move(title));
    figure.m_panelColumns = std::clamp<size_t>(columns, 1, std::max<size_t>(panels.size(), 1));
    figure.m_panels = std::move(panels);
    return figure;
}

Plot&
Plot::LogX(bool on)
{
    m_logX = on;
    return *this;
}

Plot&
Plot::LogY(bool on)
{
    m_logY = on;
    return *this;
}

Plot&
Plot::YRange(double low, double high)
{
    m_yRange = {low, high};
    return *this;
}

Plot&
Plot::Categories(std::vector<std::string> names)
{
    m_categories = std::move(names);
    return *this;
}

Plot&
Plot::Add(Series series)
{
    const auto differs = [&](const Values& values) { return values.size() != series.x.size(); };
    if (differs(series.y) || std::ranges::any_of(series.extra, differs))
    {
        throw Error("the columns of the series {} differ in length", Quoted(series.name));
    }
    m_series.push_back(std::move(series));
    return *this;
}

Plot&
Plot::Line(std::string name, Values x, Values y)
{
    Thin(x, y);
    return Add({Style::LINE, std::move(name), std::move(x), std::move(y)});
}

Plot&
Plot::Steps(std::string name, Values x, Values y)
{
    Thin(x, y);
    return Add({Style::STEPS, std::move(name), std::move(x), std::move(y)});
}

Plot&
Plot::Segments(std::string name, Values x, Values y, Values toX, Values toY)
{
    return Add({Style::SEGMENTS,
                std::move(name),
                std::move(x),
                std::move(y),
                {std::move(toX), std::move(toY)}});
}

Plot&
Plot::Points(std::string name, Values x, Values y)
{
    return Add({Style::POINTS, std::move(name), std::move(x), std::move(y)});
}

Plot&
Plot::ErrorBars(std::string name, Values x, Values y, Values halfWidth)
{
    Values low(halfWidth.size());
    Values high(halfWidth.size());
    std::ranges::transform(y, halfWidth, low.begin(), std::minus());
    std::ranges::transform(y, halfWidth, high.begin(), std::plus());
    return ErrorBars(std::move(name), std::move(x), std::move(y), std::move(low), std::move(high));
}

Plot&
Plot::ErrorBars(std::string name, Values x, Values y, Values low, Values high)
{
    for (Values* end : {&low, &high})
    {
        std::ranges::transform(*end, y, end->begin(), [](double at, double middle) {
            return std::isnan(at) ? middle : at;
        });
    }
    return Add({Style::ERROR_BARS,
                std::move(name),
                std::move(x),
                std::move(y),
                {std::move(low), std::move(high)}});
}

Plot&
Plot::Quartiles(Values lower, Values median, Values upper)
{
    if (m_series.empty() || m_series.back().style != Style::ERROR_BARS)
    {
        throw Error("quartiles follow a series with error bars");
    }
    Series series = m_series.back();
    m_series.pop_back();
    series.extra.resize(2);
    series.extra.insert(series.extra.end(),
                        {std::move(lower), std::move(median), std::move(upper)});
    return Add(std::move(series));
}

Plot&
Plot::Mark(size_t point, std::string meaning, std::string text)
{
    if (m_series.empty() || point >= m_series.back().x.size())
    {
        throw Error("the last series has no point {} to mark", point);
    }
    m_series.back().signs.emplace_back(point, std::move(meaning), std::move(text));
    return *this;
}

Plot&
Plot::Warn(const std::string& text)
{
    m_warning += m_warning.empty() || text.empty() ? text : "; " + text;
    return *this;
}

Plot&
Plot::Bound(std::string name, Values x, Values y)
{
    return Add({Style::BOUND, std::move(name), std::move(x), std::move(y)});
}

Plot&
Plot::Bars(std::string name, Values heights)
{
    Series layer{Style::BARS, std::move(name), {}, {}, {Values(heights.size())}};
    Values& bottom = layer.extra[0];
    for (size_t i = 0; i < heights.size(); ++i)
    {
        for (const Series& below : m_series)
        {
            bottom[i] = below.style == Style::BARS && i < below.y.size() ? below.y[i] : bottom[i];
        }
        layer.x.push_back(static_cast<double>(i));
        layer.y.push_back(bottom[i] + (std::isnan(heights[i]) ? 0 : heights[i]));
    }
    return Add(std::move(layer));
}

Plot&
Plot::Distribution(std::string name, Values samples)
{
    const auto all = static_cast<double>(samples.size());
    std::erase_if(samples, [](double sample) { return !std::isfinite(sample); });
    std::ranges::sort(samples);
    Values x(samples.begin(), samples.begin() + (samples.empty() ? 0 : 1));
    Values share(x.size(), 0);
    for (size_t i = 1; i <= samples.size(); ++i)
    {
        if (i == samples.size() || samples[i] != samples[i - 1])
        {
            x.push_back(samples[i - 1]);
            share.push_back(static_cast<double>(i) / all);
        }
    }
    return YRange(0, 1.02).Steps(std::move(name), std::move(x), std::move(share));
}

Plot&
Plot::Map(std::string label, Values x, Values y, Values value)
{
    const size_t stride = (x.size() + 19999) / 20000;
    for (Values* values : {&x, &y, &value})
    {
        size_t count = 0;
        for (size_t i = 0; stride > 0 && i < values->size(); i += stride)
        {
            (*values)[count++] = (*values)[i];
        }
        values->resize(count);
    }
    return Add({Style::MAP, std::move(label), std::move(x), std::move(y), {std::move(value)}});
}

} // namespace ns3::wsn
