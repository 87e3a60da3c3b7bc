// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/wsn-error.h"
#include "ns3/wsn-manifest.h"
#include "ns3/wsn-options.h"
#include "ns3/wsn-sweep.h"
#include "ns3/wsn-text.h"

#include <algorithm>
#include <ostream>
#include <set>
#include <sstream>

namespace ns3::wsn
{

Grid::Grid(const std::vector<ExperimentFactory>& kinds, const Choice& arguments)
{
    std::string likeliest = "there is no program to sweep";
    size_t fewest = SIZE_MAX;
    for (const auto& kind : kinds)
    {
        std::string error;
        const size_t faults = TryKind(kind, arguments, error);
        if (faults == 0)
        {
            m_kind = kind;
            return;
        }
        likeliest = faults < fewest ? error : likeliest;
        fewest = std::min(fewest, faults);
    }
    throw Error("{}", likeliest);
}

size_t
Grid::TryKind(const ExperimentFactory& kind, const Choice& arguments, std::string& error)
{
    const auto experiment = kind();
    Options options(experiment->GetName());
    experiment->Declare(options);
    m_axes.clear();
    size_t faults = 0;
    for (const auto& argument : arguments)
    {
        const auto& [name, text] = argument;
        const Option* option = options.Find(name);
        auto axis = std::ranges::find_if(m_axes, [&](const Axis& other) {
            return other.name == argument.first;
        });
        if (axis == m_axes.end())
        {
            axis = m_axes.insert(axis, {name, {}, {}});
            // A random variable is written as ns3::Type[Min=0|Max=1].
            axis->freeText = option ? option->IsFreeText() : text.contains('[');
            axis->inputFile = option && option->IsInputFile();
        }
        const auto values = axis->freeText || text.empty() ? std::vector{text} : Split(text, ',');
        for (const auto& value : values)
        {
            try
            {
                options.Set(name, value);
                const std::string spelling = option ? option->GetValue() : value;
                if (std::ranges::count(axis->spellings, spelling) > 0)
                {
                    throw Error("--{} has the value {} twice", name, spelling);
                }
                axis->values.push_back(value);
                axis->spellings.push_back(spelling);
            }
            catch (const Error& refusal)
            {
                error = faults++ == 0 ? refusal.what() : error;
            }
        }
    }
    return faults;
}

Grid::Point
Grid::MakePoint(size_t index, std::ostream& out) const
{
    Point point;
    point.experiment = m_kind();
    Options options(point.experiment->GetName());
    point.experiment->Declare(options);
    for (auto axis = m_axes.rbegin(); axis != m_axes.rend(); ++axis)
    {
        const std::string& value = axis->values[index % axis->values.size()];
        index /= axis->values.size();
        options.Set(axis->name, value);
        if (axis->values.size() > 1)
        {
            point.name = Trim(Format("--{}={} {}", axis->name, value, point.name));
        }
    }
    try
    {
        point.experiment->Prepare(options, out);
        point.memory = point.experiment->EstimateMemory(false);
        RequireMemory(point.memory, "a run");
    }
    catch (const Error& error)
    {
        point.error = error.what();
    }
    point.attributes = options.GetAttributes();
    point.settings = GetSettings(options);
    return point;
}

void
Grid::Prepare(std::ostream& out)
{
    size_t count = 1;
    for (const Axis& axis : m_axes)
    {
        count *= axis.values.size();
        if (count > MAX_POINTS)
        {
            throw Error("the grid has more than {} combinations", MAX_POINTS);
        }
    }
    std::set<std::string> said;
    for (size_t i = 0; i < count; ++i)
    {
        std::ostringstream notes;
        m_points.push_back(MakePoint(i, notes));
        out << (said.insert(notes.str()).second ? notes.str() : "");
    }
    if (std::ranges::none_of(m_points, [](auto& p) { return p.error.empty(); }))
    {
        throw Error("{}", m_points[0].error);
    }
}

Table
Grid::Run(size_t index, uint64_t run) const
{
    const Point& point = m_points.at(index);
    if (!point.error.empty())
    {
        throw Error("{}", point.error);
    }
    for (const auto& [name, value] : point.attributes)
    {
        Options::Restore(name, value);
    }
    return std::move(RunOnce(*point.experiment, {run, false, false, ""})["summary"]);
}

const std::vector<Grid::Point>&
Grid::GetPoints() const
{
    return m_points;
}

std::string
Grid::GetProgram() const
{
    return m_kind()->GetName();
}

std::string
Grid::GetArguments() const
{
    std::string words = "--program=" + ShellQuote(GetProgram());
    for (const Axis& axis : m_axes)
    {
        const auto values = axis.freeText ? axis.values : std::vector{Join(axis.values, ",")};
        for (const auto& value : values)
        {
            words += " --" + axis.name + "=" + ShellQuote(value);
        }
    }
    return words;
}

void
Grid::Describe(Manifest& manifest) const
{
    // The order of the options is that of the rows, and of the runs in the journal.
    std::vector<std::string> varied;
    manifest.Set("--program", GetProgram());
    for (const Axis& axis : m_axes)
    {
        manifest.Set("--" + axis.name, Join(axis.spellings, ","));
        for (size_t i = 0; axis.inputFile && i < axis.values.size(); ++i)
        {
            manifest.AddInput(axis.name, axis.values[i]);
        }
        if (axis.values.size() > 1)
        {
            varied.push_back(axis.name);
        }
    }
    manifest.Set("order of the grid", Join(varied, " "));
}

} // namespace ns3::wsn
