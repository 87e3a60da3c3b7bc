// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-monitor-experiment.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/random-walk-2d-mobility-model.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"
#include "ns3/wsn-column-traits.h"
#include "ns3/wsn-deployment.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-machine.h"
#include "ns3/wsn-monitoring-helper.h"
#include "ns3/wsn-monitoring-report.h"
#include "ns3/wsn-multi-hop-options.h"
#include "ns3/wsn-options.h"
#include "ns3/wsn-text.h"
#include "ns3/wsn-workload.h"

#include <ostream>

namespace ns3::wsn
{

namespace
{

// Fixed apart, so that every protocol and link sees the same readings in the same run.
constexpr int64_t MONITORING_STREAMS = 0;
constexpr int64_t NETWORK_STREAMS = 10;
constexpr int64_t MOBILITY_STREAMS = 1000000;

/// What Time can hold, with room to spare.
constexpr double MAX_YEARS = 100;

/// Attributes that this program sets, or that would upset it, each with the option to use.
constexpr std::pair<const char*, const char*> OWN_ATTRIBUTES[] = {
    {"ns3::wsn::ServerApplication::Protocol", "protocol"},
    {"ns3::wsn::ServerApplication::Phi", "phi"},
    {"ns3::wsn::ServerApplication::StepInterval", "interval"},
    {"ns3::wsn::ServerApplication::MaxSteps", "steps"},
    {"ns3::wsn::ServerApplication::HeartbeatSteps", "heartbeat"},
    {"ns3::wsn::ServerApplication::Path", "path"},
    {"ns3::wsn::ServerApplication::Until", "until"},
    {"ns3::wsn::ServerApplication::Routing", "routing"},
    {"ns3::wsn::BroadcastChannel::Range", "range"},
    {"ns3::wsn::SyntheticWorkload::Model", "workload"},
    {"ns3::wsn::SyntheticWorkload::Updates", "updates"},
    {"ns3::wsn::SyntheticWorkload::Dimensions", "query"},
    {"ns3::wsn::SyntheticWorkload::AgainstLargest", "order"},
    {"ns3::wsn::TraceWorkload::MaxAge", "max-age"},
    {"ns3::wsn::Monitoring::KeepQueries", "out"},
    {"ns3::Application::StopTime", "steps"},
};

} // namespace

MonitorExperiment::MonitorExperiment()
    : m_network(std::make_unique<NetworkOptions>()),
      m_hops(std::make_unique<MultiHopOptions>())
{
}

MonitorExperiment::~MonitorExperiment() = default;

std::string
MonitorExperiment::GetName() const
{
    return "wsn-monitor";
}

std::string
MonitorExperiment::GetUsage() const
{
    return "Sensors and a server answer a query in each step. Every answer is checked against "
           "the truth.";
}

void
MonitorExperiment::ReadDefaults()
{
    const auto server = CreateObject<ServerApplication>();
    m_protocol = GetAttribute<StringValue>(*server, "Protocol");
    m_phi = GetAttribute<DoubleValue>(*server, "Phi");
    m_interval = GetAttribute<TimeValue>(*server, "StepInterval");
    m_heartbeatSteps = GetAttribute<UintegerValue>(*server, "HeartbeatSteps");
    m_path = GetAttribute<StringValue>(*server, "Path") == "Auto" ? ServerApplication::AUTO
                                                                  : ServerApplication::PACKETS;
    if (const uint64_t steps = GetAttribute<UintegerValue>(*server, "MaxSteps"); steps > 0)
    {
        m_steps = steps;
    }

    const auto synthetic = CreateObject<SyntheticWorkload>();
    m_workload = GetAttribute<StringValue>(*synthetic, "Model");
    if (const uint64_t updates = GetAttribute<UintegerValue>(*synthetic, "Updates");
        updates != UINT32_MAX)
    {
        m_updates = updates;
    }
    m_maxAge = GetAttribute<UintegerValue>(*CreateObject<TraceWorkload>(std::make_shared<Trace>()),
                                           "MaxAge");
}

void
MonitorExperiment::Declare(Options& options)
{
    ReadDefaults();
    std::vector<std::string> workloads = SyntheticWorkload::GetModelNames();
    workloads.emplace_back("mobility");
    options.Add("n", "Sensors", m_n).Range(1, Deployment::MAX_SENSORS);
    options.Add("protocol", "The protocol", m_protocol).Choices(GetMonitoringProtocolNames());
    options.Add("query", "The query; or several, joined by +", m_query.name)
        .Choices(GetQueryNames())
        .Several();
    options.Add("k", "How many readings, or which rank", m_query.k).AtLeast(1);
    options.AddEnum("order",
                    "Which readings are the best",
                    m_query.axis.order,
                    {{"largest", Order::LARGEST}, {"smallest", Order::SMALLEST}});
    options.Add("phi", "P(height >= h) = phi^(h-1), in the paper's protocols", m_phi)
        .Above(0)
        .AtMost(0.5);
    options
        .Add("epsilon",
             "The error in rank: of Strong Select relative to k, of a quantile to n",
             m_query.epsilon)
        .AtLeast(0)
        .Below(1);
    options.Add("delta", "Probability that Strong Select misses", m_query.delta).Above(0).Below(1);
    options.Add("threshold", "above and count take the readings beyond this", m_query.threshold)
        .Seldom();
    options.Add("quantile", "Which quantile, from 0 to 1", m_query.quantile).Range(0, 1).Seldom();
    options
        .Add("tolerance", "How far a value of top-k, mean or values may be off", m_query.tolerance)
        .AtLeast(0)
        .Seldom();
    options.Add("heartbeat", "Steps for which a filter's members may be silent", m_heartbeatSteps)
        .AtLeast(1);
    m_stepsOption =
        &options.Add("steps", "Steps; of a trace, all by default", m_steps).Range(1, 1e9);
    options
        .AddEnum("until",
                 "Ends the run; without --steps, after however many",
                 m_until,
                 {{"last-step", ServerApplication::LAST_STEP},
                  {"first-death", ServerApplication::FIRST_DEATH},
                  {"half-dead", ServerApplication::HALF_DEAD},
                  {"all-dead", ServerApplication::ALL_DEAD}})
        .Seldom();
    options.Add("interval", "Time between steps; by default a trace's own", m_interval)
        .Above(0)
        .AtMost(1e8);
    options
        .Add("workload",
             "The readings, without --trace; mobility by default for a box or a hull",
             m_workload)
        .Choices(workloads);
    options.Add("updates",
                "Readings that change in a step; by default all, or k for the adversary",
                m_updates);
    m_traceReader.Declare(options);
    options.Add("max-age", "Steps for which a trace's sensor keeps its last reading", m_maxAge);
    m_positionsReader.Declare(options);
    options
        .Add("server-position", "x,y in metres; by default the sensors' centre", m_serverPosition)
        .Seldom();
    m_network->Declare(options);
    m_hops->Declare(options);
    options.AddEnum("path",
                    "packets forces the packet-by-packet path",
                    m_path,
                    {{"auto", ServerApplication::AUTO}, {"packets", ServerApplication::PACKETS}});
}

void
MonitorExperiment::Prepare(const Options& options, std::ostream& out)
{
    for (const auto& [attribute, option] : OWN_ATTRIBUTES)
    {
        if (options.IsGiven(attribute))
        {
            throw Error("give --{} in place of --{}", option, attribute);
        }
    }
    PrepareQueries();
    if (!m_traceReader.file.empty())
    {
        PrepareTrace(options, out);
    }
    PrepareLinks(options, out);
    PreparePositions(options);
    PrepareWorkload(options);
    m_network->Prepare(options, m_n);
    if (const auto routing = MakeRouting(m_hops->routing))
    {
        routing->CheckSize(m_n);
    }
    m_openEnded = m_until != ServerApplication::LAST_STEP && !options.IsGiven("steps") && !m_trace;
    if (m_until != ServerApplication::LAST_STEP)
    {
        m_stepsOption->Column("max_steps"); // The column steps is then an outcome.
    }
    if (m_openEnded && m_network->batteryJ > 1000)
    {
        out << Format("Batteries of {} J can last for millions of steps; --battery sets them.",
                      m_network->batteryJ)
            << std::endl;
    }
    if (m_openEnded)
    {
        m_stepsOption->NotASetting();
        m_steps =
            static_cast<uint64_t>(std::min(1e9, MAX_YEARS * 365 * 86400 / m_interval.GetSeconds()));
    }
    if (m_interval.GetSeconds() * m_steps > MAX_YEARS * 365 * 86400)
    {
        throw Error("{} steps of {} s are more than the limit of {} years",
                    m_steps,
                    m_interval.GetSeconds(),
                    MAX_YEARS);
    }
}

void
MonitorExperiment::PrepareQueries()
{
    m_queries.clear();
    for (const std::string& name : Split(m_query.name, '+'))
    {
        Query& query = m_queries.emplace_back(m_query);
        query.name = name;
        query.Validate();
        m_planar = m_queries.front().GetType().IsPlanar();
        if (query.GetType().IsPlanar() != m_planar)
        {
            throw Error("{} and {} do not go together: one is about positions, and the other about "
                        "readings",
                        m_queries.front().name,
                        name);
        }
    }
}

void
MonitorExperiment::PrepareTrace(const Options& options, std::ostream& out)
{
    for (const char* option : {"workload", "updates"})
    {
        if (options.IsGiven(option))
        {
            throw Error("--{} does not go with --trace, which gives the readings", option);
        }
    }

    m_trace = m_traceReader.Read();
    if (options.IsGiven("n") && m_n != m_trace->ids.size())
    {
        throw Error("--n={}, but the trace has {} sensors", m_n, m_trace->ids.size());
    }
    if (options.IsGiven("steps") && m_steps > m_trace->GetStepCount())
    {
        throw Error("--steps={}, but the trace has only {}", m_steps, m_trace->GetStepCount());
    }
    m_n = m_trace->ids.size();
    m_steps = options.IsGiven("steps") ? m_steps : m_trace->GetStepCount();
    m_interval = options.IsGiven("interval") ? m_interval : m_trace->period.value_or(m_interval);
    m_workload = "trace";
    out << m_trace->description;
    if (m_planar)
    {
        out << "The trace gives the sensors and the steps. Their positions are a random walk.\n";
    }
}

void
MonitorExperiment::PrepareLinks(const Options& options, std::ostream& out)
{
    m_hops->Prepare(options, *m_network, m_trace.get(), out);
    if (const auto& measured = m_hops->measured)
    {
        if (options.IsGiven("n") && m_n != measured->ids.size())
        {
            throw Error("--n={}, but --links has {} sensors", m_n, measured->ids.size());
        }
        m_n = measured->ids.size();
    }
}

void
MonitorExperiment::PreparePositions(const Options& options)
{
    if (!m_positionsReader.file.empty())
    {
        m_positions = m_positionsReader.Read();
        if (const auto& measured = m_hops->measured)
        {
            const auto server =
                std::ranges::find(m_positions.ids, CanonicalId(measured->server), CanonicalId);
            m_positions.server = server == m_positions.ids.end()
                                     ? m_positions.server
                                     : m_positions.places[server - m_positions.ids.begin()];
            Trace sensors;
            sensors.ids = measured->ids;
            m_positions.places = m_positions.Join(sensors);
        }
        else if (m_trace)
        {
            m_positions.places = m_positions.Join(*m_trace);
        }
        else if (options.IsGiven("n") && m_n != m_positions.places.size())
        {
            throw Error("--n={}, but --positions has {} sensors", m_n, m_positions.places.size());
        }
        m_n = m_positions.places.size();
    }
    m_positions.server = m_serverPosition ? m_serverPosition : m_positions.server;
}

void
MonitorExperiment::PrepareWorkload(const Options& options)
{
    if (m_planar && !options.IsGiven("workload"))
    {
        m_workload = "mobility";
    }
    if (m_updates && (m_workload == "mobility" || m_workload == "static"))
    {
        throw Error("--updates does not go with --workload={}", m_workload);
    }

    if (m_workload == "adversary" && !m_updates)
    {
        m_updates = m_query.k;
    }
}

bool
MonitorExperiment::Writes(const std::string& file) const
{
    return file == "queries.csv" || file == "nodes.csv" || m_network->Writes(file);
}

double
MonitorExperiment::EstimateMemory(bool details) const
{
    const bool packets = m_network->IsLossy() || m_hops->NeedsPackets() || m_network->pcap ||
                         m_path == ServerApplication::PACKETS;
    const double sensorBytes = m_network->EstimateNodeBytes() + (packets ? 1200 : 0) +
                               (m_workload == "mobility" ? 1500 : 0);
    const double neighbourBytes = m_hops->NeedsPackets() || m_network->IsLossy() ? 1000 : 0;
    return m_n * (sensorBytes + neighbourBytes + 100 * m_queries.size()) +
           (details && !m_openEnded ? m_steps * EstimateStepBytes() : 0);
}

double
MonitorExperiment::EstimateStepBytes() const
{
    double stepBytes = 0;
    for (const Query& query : m_queries)
    {
        const double items = query.name.starts_with("top-k") ? std::min(query.k, m_n)
                             : query.name == "values"        ? m_n
                             : query.name == "convex-hull"   ? 60
                                                             : 4;
        stepBytes += 240 + 28 * items;
    }
    // A growing table, and its copy in the results.
    return 3 * stepBytes;
}

void
MonitorExperiment::Place(const NodeContainer& sensors, Ptr<Node> server) const
{
    if (m_workload == "mobility")
    {
        StartWalks(sensors);
    }
    for (uint32_t i = 0; i < m_positions.places.size(); ++i)
    {
        NetworkHelper::Place(sensors.Get(i), m_positions.places[i]);
    }
    if (m_positions.server)
    {
        NetworkHelper::Place(server, *m_positions.server);
    }
}

void
MonitorExperiment::StartWalks(const NodeContainer& sensors) const
{
    // The square of --side, or the least that is as large and holds all of --positions.
    const std::vector<Vector>& places = m_positions.places;
    Vector corner;
    double side = m_network->sideM;
    if (!places.empty())
    {
        const auto [left, right] = std::ranges::minmax(places, {}, &Vector::x);
        const auto [bottom, top] = std::ranges::minmax(places, {}, &Vector::y);
        // With a margin, since ns-3's walk cannot start on its bounds.
        const double margin = 1e-3 * std::max({side, right.x - left.x, top.y - bottom.y});
        corner = {left.x - margin, bottom.y - margin, 0};
        side = 1002 * margin;
    }
    ObjectFactory walk("ns3::RandomWalk2dMobilityModel");
    walk.Set("Mode",
             StringValue("Time"),
             "Time",
             TimeValue(m_interval),
             "Bounds",
             RectangleValue({corner.x, corner.x + side, corner.y, corner.y + side}));
    // A hundredth of the square in each step.
    walk.Set("Speed",
             StringValue(Format("ns3::ConstantRandomVariable[Constant={}]",
                                side / 100 / m_interval.GetSeconds())));
    int64_t stream = MOBILITY_STREAMS;
    const auto start = CreateObject<UniformRandomVariable>();
    start->SetStream(stream++);
    for (auto node = sensors.Begin(); node != sensors.End(); ++node)
    {
        const auto model = walk.Create<MobilityModel>();
        stream += model->AssignStreams(stream);
        model->SetPosition(corner + Vector{start->GetValue(0, side), start->GetValue(0, side), 0});
        (*node)->AggregateObject(model);
    }
}

Ptr<Workload>
MonitorExperiment::MakeWorkload(const NodeContainer& sensors) const
{
    if (m_workload == "trace")
    {
        auto replay = CreateObject<TraceWorkload>(m_trace);
        replay->SetAttribute("MaxAge", UintegerValue(m_maxAge));
        return replay;
    }
    if (m_workload == "mobility")
    {
        return CreateObject<MobilityWorkload>(sensors);
    }
    return CreateObjectWithAttributes<SyntheticWorkload>(
        "Model",
        StringValue(m_workload),
        "Updates",
        UintegerValue(m_updates.value_or(UINT32_MAX)),
        "Dimensions",
        UintegerValue(m_planar ? 2 : 1),
        "AgainstLargest",
        BooleanValue(m_query.axis.order == Order::LARGEST));
}

Ptr<Monitoring>
MonitorExperiment::Install(const RunRequest& request) const
{
    const NodeContainer sensors(m_n);
    const auto server = CreateObject<Node>();
    Place(sensors, server);
    const NetDeviceContainer devices =
        m_network->Install(m_hops->MakeHelper(*m_network, sensors, server),
                           sensors,
                           server,
                           request.stage,
                           request.run);
    NetworkHelper::AssignStreams(devices, NETWORK_STREAMS);

    MonitoringHelper helper(m_protocol);
    helper.SetWorkload(MakeWorkload(sensors));
    helper.SetAttribute("Phi", DoubleValue(m_phi));
    helper.SetAttribute("StepInterval", TimeValue(m_interval));
    helper.SetAttribute("MaxSteps", UintegerValue(m_steps));
    helper.SetAttribute("HeartbeatSteps", UintegerValue(m_heartbeatSteps));
    helper.SetAttribute("Path", EnumValue(m_path));
    helper.SetAttribute("Until", EnumValue(m_until));
    helper.SetRouting(MakeRouting(m_hops->routing));
    const Ptr<Monitoring> monitoring = helper.Install(devices);
    monitoring->SetAttribute("KeepQueries", BooleanValue(request.details));
    monitoring->AssignStreams(MONITORING_STREAMS);
    if (const auto& measured = m_hops->measured)
    {
        monitoring->SetIds(measured->ids);
        monitoring->SetServerId(measured->server);
    }
    else if (const auto& ids = m_trace ? m_trace->ids : m_positions.ids; !ids.empty())
    {
        monitoring->SetIds(ids);
    }
    if (m_network->pcap)
    {
        monitoring->SetFrameCount(NetworkHelper::CountFrames(devices));
    }
    if (m_openEnded && request.details)
    {
        const double most = GetMemoryLimit() / EstimateStepBytes() / 2;
        monitoring->GetServer()->TraceConnectWithoutContext(
            "Step",
            Callback<void, uint64_t>([most](uint64_t step) {
                if (step > most)
                {
                    throw Error("--until is not met after {} steps, and memory holds no more rows; "
                                "give a smaller --battery, or leave out --out",
                                step);
                }
            }));
    }

    for (const Query& query : m_queries)
    {
        monitoring->GetServer()->AskEveryStep(query);
    }
    monitoring->GetServer()->TraceConnectWithoutContext("Finished",
                                                        Callback<void>([] { Simulator::Stop(); }));
    return monitoring;
}

Results
MonitorExperiment::Run(const RunRequest& request)
{
    RunIdly();
    const Ptr<Monitoring> monitoring = Install(request);
    Simulator::Run();
    return request.details ? monitoring->GetResults()
                           : Results{{"summary", monitoring->GetSummary()}};
}

void
MonitorExperiment::Print(const Table& summary, std::ostream& out) const
{
    PrintMonitoringSummary(summary, out);
}

Plots
MonitorExperiment::GetPlots(const Results& results) const
{
    return GetMonitoringPlots(results);
}

} // namespace ns3::wsn
