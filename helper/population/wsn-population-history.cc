// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-population-history.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>

namespace ns3::wsn
{

namespace
{

/// The lines that a plot can show in colours that differ.
constexpr size_t MAX_LINES = 6;

const std::string TIME_LABEL = "Parallel time (interactions / n)";

} // namespace

struct PopulationHistory::Record
{
    struct Sample
    {
        uint64_t interactions;
        double parallelTime;
        std::optional<uint64_t> contenders;
        uint64_t dead;
        std::vector<std::pair<uint32_t, uint64_t>> counts; ///< By index into labels.
    };

    uint32_t FindGroup(StateCode state)
    {
        const auto [group, added] = groupOfState.emplace(state, 0);
        if (added)
        {
            const std::string label = protocol->GetLabel(state, field);
            group->second = groupOfLabel.emplace(label, labels.size()).first->second;
            labels.resize(groupOfLabel.size(), label);
        }
        return group->second;
    }

    void Add(const PopulationSample& sample)
    {
        std::map<uint32_t, uint64_t> counts;
        for (const auto& [state, count] : sample.configuration)
        {
            counts[FindGroup(state)] += count;
        }
        if (!samples.empty() && samples.back().interactions == sample.interactions)
        {
            samples.pop_back();
        }
        samples.push_back({sample.interactions,
                           sample.parallelTime,
                           sample.contenders,
                           sample.dead,
                           {counts.begin(), counts.end()}});
    }

    const PopulationProtocol* protocol;
    uint64_t n;
    std::string field;
    std::unordered_map<StateCode, uint32_t> groupOfState;
    std::unordered_map<std::string, uint32_t> groupOfLabel;
    std::vector<std::string> labels;
    std::vector<Sample> samples;
};

PopulationHistory::PopulationHistory(Ptr<Population> population, const std::string& field)
    : m_record(std::make_shared<Record>())
{
    m_record->protocol = &population->GetProtocol();
    m_record->n = population->GetSize();
    m_record->field = field;
    m_record->FindGroup(population->GetSample().configuration.at(0).first); // Checks the field.
    population->TraceConnectWithoutContext(
        "Sample",
        Callback<void, const PopulationSample&>(
            [record = m_record](const PopulationSample& sample) { record->Add(sample); }));
}

Table
PopulationHistory::GetStates() const
{
    Table table({"parallel_time", "state", "count"});
    for (const auto& sample : m_record->samples)
    {
        for (const auto& [group, count] : sample.counts)
        {
            table.AddRow(sample.parallelTime, m_record->labels[group], count);
        }
        if (sample.dead > 0)
        {
            table.AddRow(sample.parallelTime, "(dead)", sample.dead);
        }
    }
    return table;
}

Table
PopulationHistory::GetContenders() const
{
    Table table({"parallel_time", "interactions", "contenders", "alive"});
    for (const auto& sample : m_record->samples)
    {
        if (sample.contenders)
        {
            table.AddRow(sample.parallelTime,
                         sample.interactions,
                         sample.contenders,
                         m_record->n - sample.dead);
        }
    }
    return table;
}

Plot
PopulationHistory::PlotStates(const Table& states)
{
    const auto rowTimes = states.GetNumbers("parallel_time");
    const auto counts = states.GetNumbers("count");
    const size_t stateColumn = states.GetIndex("state");

    // Lines go to the states that hold the most agents over the whole run.
    std::vector<std::string> names;
    std::map<std::string, double> weights;
    for (size_t row = 0; row < counts.size(); ++row)
    {
        const auto [entry, added] = weights.emplace(states.GetText(row, stateColumn), 0);
        entry->second += counts[row];
        if (added)
        {
            names.push_back(entry->first);
        }
    }
    const size_t shown = names.size() <= MAX_LINES ? names.size() : MAX_LINES - 1;
    if (shown < names.size())
    {
        std::stable_sort(names.begin(), names.end(), [&](const auto& a, const auto& b) {
            return weights[a] > weights[b];
        });
        names[shown] = "the other " + std::to_string(names.size() - shown);
        names.resize(MAX_LINES);
    }

    Plot::Values times = rowTimes;
    times.erase(std::unique(times.begin(), times.end()), times.end());
    std::vector<Plot::Values> lines(names.size(), Plot::Values(times.size()));
    for (size_t row = 0, sample = 0; row < counts.size(); ++row)
    {
        sample += rowTimes[row] != times[sample];
        const auto last = names.begin() + static_cast<ptrdiff_t>(shown);
        const auto name = std::find(names.begin(), last, states.GetText(row, stateColumn));
        lines[name - names.begin()][sample] += counts[row];
    }
    Plot plot("Agents by state", TIME_LABEL, "Agents");
    for (size_t i = 0; i < names.size(); ++i)
    {
        plot.Line(names[i], times, lines[i]);
    }
    return plot;
}

Plot
PopulationHistory::PlotContenders(const Table& contenders)
{
    Plot plot("Contenders over time", TIME_LABEL, "Contenders");
    const auto draw = [&](const std::string& name, const Table& rows) {
        plot.Line(name, rows.GetNumbers("parallel_time"), rows.GetNumbers("contenders"));
    };
    if (!contenders.Has("run"))
    {
        draw("", contenders);
        return plot.LogY();
    }
    for (size_t row = 0, lines = 0; row < contenders.GetRowCount() && lines < MAX_LINES; ++lines)
    {
        const std::string run = contenders.GetText(row, "run");
        const Table rows = contenders.Where("run", run);
        draw("run " + run, rows);
        row += rows.GetRowCount();
    }
    return plot.LogY();
}

} // namespace ns3::wsn
