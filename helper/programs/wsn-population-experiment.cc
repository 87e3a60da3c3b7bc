// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-population-experiment.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/simulator.h"
#include "ns3/wsn-edge-list.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-files.h"
#include "ns3/wsn-network-options.h"
#include "ns3/wsn-options.h"
#include "ns3/wsn-population-report.h"
#include "ns3/wsn-progress-bar.h"
#include "ns3/wsn-rules.h"
#include "ns3/wsn-text.h"

#include <ostream>

namespace ns3::wsn
{

namespace
{

/// Node ids are 32 bits.
constexpr uint64_t MAX_NODES = 1'000'000'000;

constexpr double MAX_SAMPLES = 1e6;

void
ShowProgress(Population& population, ProgressBar& bar, std::optional<double> time)
{
    const auto show = [&bar, time](const PopulationSample& sample) {
        std::string text = "parallel time " + FormatRounded(sample.parallelTime);
        if (sample.contenders)
        {
            text += ", " + FormatRounded(static_cast<double>(*sample.contenders)) + " contenders";
        }
        bar.Update(time ? sample.parallelTime / *time : -1, text);
    };
    population.TraceConnectWithoutContext("Sample", Callback<void, const PopulationSample&>(show));
}

} // namespace

PopulationExperiment::PopulationExperiment()
    : m_network(std::make_unique<NetworkOptions>())
{
}

PopulationExperiment::~PopulationExperiment() = default;

std::string
PopulationExperiment::GetName() const
{
    return "wsn-population";
}

std::string
PopulationExperiment::GetUsage() const
{
    return "Runs a population protocol by random pairing, and reports time, messages and energy.";
}

void
PopulationExperiment::Declare(Options& options)
{
    options.Add("protocol", "A built-in protocol", m_protocolName)
        .Choices(GetPopulationProtocolNames());
    options.Add("rules", "File with a protocol's counts and rules", m_rulesFile).InputFile();
    options.Add("n", "Agents", m_n).Range(2, MAX_AGENTS);
    options.Add("engine", "A Node for each agent, or counts of states", m_engine)
        .Choices({"auto", "nodes", "counts"});
    options.Add("time", "Run exactly this parallel time; without it, until converged", m_time)
        .Above(0);
    options.Add("max-time", "The parallel time at which a run gives up converging", m_maxTime)
        .Above(0)
        .Seldom();
    options
        .Add("cap-factor", "U of leader-election: counters stop past U lg n", m_settings.capFactor)
        .Range(1, LeaderElection::MAX_CAP_FACTOR)
        .Seldom();
    options.Add("share", "Of the agents that start as A in a majority protocol", m_settings.share)
        .Range(0, 1)
        .Seldom();
    options.Add("sample", "Parallel time between the samples of history.csv", m_sampleInterval)
        .Above(0)
        .Seldom();
    options
        .Add("history",
             "Group history.csv by a field of the state: role, phase, marker, flip or counter",
             m_field)
        .Seldom();
    options.Add("graph", "Who can meet whom", m_graphName)
        .Choices({"complete", "ring", "grid", "range", "edges"});
    options.Add("range", "Agents meet within this many metres", m_rangeM)
        .Above(0)
        .Column("range_m")
        .Seldom();
    options.Add("edges", "File with a row of two ids for each pair that can meet", m_edgesFile)
        .InputFile()
        .Seldom();
    m_edgesFormat.Declare(options, "edges-", "--edges");
    options.Add("path", "packets forces the packet-by-packet path", m_path)
        .Choices({"auto", "packets"});
    m_network->Declare(options);
    m_positions.Declare(options);
}

void
PopulationExperiment::Prepare(const Options& options, std::ostream& out)
{
    MakeProtocol(options, ReadAgents(options));
    m_protocol->GetLabel(m_protocol->GetInitialConfiguration()[0].first, m_field);
    CheckTimes();
    m_network->Prepare(options, m_n);
    ChooseEngine(options, out);
    MakeGraph(out);
}

std::optional<uint64_t>
PopulationExperiment::ReadAgents(const Options& options)
{
    for (const auto& [graph, given] :
         {std::pair("range", m_rangeM.has_value()), {"edges", !m_edgesFile.empty()}})
    {
        m_graphName =
            given && !options.IsGiven("graph") && m_graphName == "complete" ? graph : m_graphName;
        if (given != (m_graphName == graph))
        {
            throw Error("--graph={0} and --{0} go together, and with no other graph", graph);
        }
    }
    if (!m_edgesFile.empty() && !m_positions.file.empty())
    {
        throw Error("give --edges or --positions, not both");
    }
    if (!m_edgesFile.empty())
    {
        EdgeList list = EdgeList::Parse(ReadFile(m_edgesFile), m_edgesFile, m_edgesFormat);
        m_graph = std::move(list.graph);
        for (const uint64_t id : list.ids)
        {
            m_ids.push_back(std::to_string(id));
        }
    }
    if (!m_positions.file.empty())
    {
        Positions positions = m_positions.Read();
        m_ids = std::move(positions.ids);
        m_places = std::move(positions.places);
    }
    if (m_ids.empty())
    {
        return options.IsGiven("n") ? std::optional(m_n) : std::nullopt;
    }
    if (options.IsGiven("n") && m_n != m_ids.size())
    {
        throw Error("--n={}, but {} has {} agents",
                    m_n,
                    m_edgesFile + m_positions.file,
                    m_ids.size());
    }
    return m_ids.size();
}

void
PopulationExperiment::MakeProtocol(const Options& options, std::optional<uint64_t> n)
{
    if (m_rulesFile.empty())
    {
        m_protocol = MakePopulationProtocol(m_protocolName, n.value_or(m_n), m_settings);
    }
    else if (options.IsGiven("protocol"))
    {
        throw Error("give --protocol or --rules, not both");
    }
    else
    {
        m_protocol = ReadRules(m_rulesFile, n);
        m_protocolName = "rules";
    }
    m_n = m_protocol->GetSize();
    if (options.IsGiven("cap-factor") && m_protocolName != "leader-election")
    {
        throw Error("--cap-factor is for leader-election, not {}", m_protocolName);
    }
    if (options.IsGiven("share") && !m_protocolName.contains("majority"))
    {
        throw Error("--share is for the majority protocols, not {}", m_protocolName);
    }
}

void
PopulationExperiment::CheckTimes() const
{
    if (m_time && m_maxTime)
    {
        throw Error("--max-time limits a run until converged, so it does not go with --time");
    }
    const double longest = Population::GetLongestTime(
        m_n,
        GetAttribute<TimeValue>(*CreateObject<CountsPopulation>(), "TimeUnit"));
    if (m_time && *m_time > longest)
    {
        throw Error("--time={}: with {} agents the counters hold at most {:g}",
                    *m_time,
                    m_n,
                    longest);
    }
    if (m_time && m_sampleInterval && *m_time / *m_sampleInterval > MAX_SAMPLES)
    {
        throw Error("--sample={} gives more than a million samples", *m_sampleInterval);
    }
}

void
PopulationExperiment::ChooseEngine(const Options& options, std::ostream& out)
{
    const bool battery =
        options.IsGiven("battery") || options.IsGiven("ns3::wsn::Battery::InitialEnergyJ");
    std::string needsNodes;
    for (const auto& [option, given] : {std::pair("--pcap", m_network->pcap),
                                        {"--path=packets", m_path == "packets"},
                                        {"--positions", !m_places.empty()},
                                        {"an interaction graph", m_graphName != "complete"},
                                        {"--loss", m_network->loss > 0},
                                        {"--link=lr-wpan", m_network->link != LinkType::IDEAL},
                                        {"--battery", battery}})
    {
        needsNodes = given ? option : needsNodes;
    }
    if (m_engine == "counts" && !needsNodes.empty())
    {
        throw Error("{} needs --engine=nodes: the counts engine has no individual agents",
                    needsNodes);
    }
    if (m_graphName != "complete" && m_network->link != LinkType::IDEAL)
    {
        throw Error("an interaction graph needs --link=ideal; over a radio, its range decides");
    }
    std::string reason;
    if (m_engine == "auto")
    {
        const bool nodes = !needsNodes.empty() || m_n <= MOST_DEFAULT_NODES;
        m_engine = nodes ? "nodes" : "counts";
        reason = !needsNodes.empty() ? ", for " + needsNodes
                                     : Format(", as n is {} {}",
                                              nodes ? "at most" : "over",
                                              FormatRounded(MOST_DEFAULT_NODES));
    }
    if (m_engine == "nodes")
    {
        RequireMemory(EstimateMemory(false), Format("a Node for each of {} agents", m_n));
        if (m_n > MAX_NODES)
        {
            throw Error("the nodes engine takes at most 10^9 agents; try --engine=counts");
        }
    }
    out << Format("{} with {} agents on the {} engine{}\n",
                  m_rulesFile.empty() ? m_protocolName : OneLine(m_rulesFile),
                  m_n,
                  m_engine,
                  reason);
}

void
PopulationExperiment::MakeGraph(std::ostream& out)
{
    const auto n = static_cast<uint32_t>(m_n);
    if (m_graphName == "ring" || m_graphName == "grid")
    {
        m_graph = m_graphName == "ring" ? InteractionGraph::Ring(n) : InteractionGraph::Grid(n);
    }
    else if (m_graphName == "range")
    {
        for (auto i = static_cast<uint32_t>(m_places.size()); i < n; ++i)
        {
            m_places.push_back(NetworkHelper::GetGridPlace(i, n, m_network->sideM));
        }
        m_graph = InteractionGraph::WithinRange(m_places, *m_rangeM);
    }
    if (m_graph)
    {
        const uint32_t parts = m_graph->CountComponents();
        out << Format("The graph has {} edges{}\n",
                      m_graph->GetEdges().size(),
                      parts > 1 ? Format(", in {} parts that never meet", parts) : "");
    }
}

bool
PopulationExperiment::Writes(const std::string& file) const
{
    return file == "history.csv" || file == "contenders.csv" || file == "nodes.csv" ||
           m_network->Writes(file);
}

double
PopulationExperiment::EstimateMemory(bool details) const
{
    if (m_engine == "counts")
    {
        return 0;
    }
    const auto n = static_cast<double>(m_n);
    // On a radio, each agent also keeps a table of its neighbours.
    const double linkBytes = m_network->link == LinkType::LR_WPAN ? 130 * n : 0;
    return n * (m_network->EstimateNodeBytes() + 400 + linkBytes + (details ? 400 : 0) +
                (m_places.empty() ? 0 : 300));
}

std::shared_ptr<const uint64_t>
PopulationExperiment::InstallNodes(PopulationHelper& helper, const RunRequest& request) const
{
    RunIdly();
    const NodeContainer nodes(static_cast<uint32_t>(m_n));
    for (uint32_t i = 0; i < m_places.size(); ++i)
    {
        NetworkHelper::Place(nodes.Get(i), m_places[i]);
    }
    const auto devices =
        m_network->Install(m_network->MakeHelper(), nodes, nullptr, request.stage, request.run);
    NetworkHelper::AssignStreams(devices, 1);
    if (m_path == "packets")
    {
        helper.SetAttribute("ForcePackets", BooleanValue(true));
    }
    if (m_graph)
    {
        helper.SetGraph(*m_graph);
    }
    helper.Install(nodes);
    return m_network->link == LinkType::IDEAL ? nullptr : NetworkHelper::CountFrames(devices);
}

Results
PopulationExperiment::Run(const RunRequest& request)
{
    PopulationHelper helper(m_protocol);
    helper.SetAttribute("StopSimulator", BooleanValue(true));
    for (const auto& [attribute, value] : {std::pair("ParallelTime", m_time),
                                           {"MaxParallelTime", m_maxTime},
                                           {"SampleInterval", m_sampleInterval}})
    {
        if (value)
        {
            helper.SetAttribute(attribute, DoubleValue(*value));
        }
    }
    std::shared_ptr<const uint64_t> frames;
    if (m_engine == "nodes")
    {
        frames = InstallNodes(helper, request);
    }
    else
    {
        helper.InstallCounts()->SetRadio(m_network->GetProfile());
    }
    helper.AssignStreams(0);

    const Ptr<Population> population = helper.GetPopulation();
    std::optional<PopulationHistory> history;
    if (request.details)
    {
        history.emplace(population, m_field);
    }
    ProgressBar bar;
    if (request.interactive)
    {
        ShowProgress(*population, bar, m_time);
    }
    Simulator::Run();

    Results results{{"summary", GetPopulationSummary(population, frames)}};
    if (history)
    {
        results["history"] = history->GetStates();
        if (population->GetResult().contenders)
        {
            results["contenders"] = history->GetContenders();
        }
        if (const auto agents = DynamicCast<NodePopulation>(population))
        {
            results["nodes"] = GetAgentTable(*agents, m_ids);
        }
    }
    if (m_engine == "counts")
    {
        results["summary"].Put("battery_j", NAN); // In place of the setting, which has no effect.
    }
    return results;
}

void
PopulationExperiment::Print(const Table& summary, std::ostream& out) const
{
    PrintPopulationSummary(summary, out);
}

Plots
PopulationExperiment::GetPlots(const Results& results) const
{
    return GetPopulationPlots(results);
}

} // namespace ns3::wsn
