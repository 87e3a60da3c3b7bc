// SPDX-License-Identifier: GPL-2.0-only

// Every monitoring protocol on the same readings, as one table and one figure. It takes
// wsn-monitor's options, such as --trace, --k, --query and --link.

#include "ns3/core-module.h"
#include "ns3/wsn-module.h"

#include <iostream>

using namespace ns3;
using namespace ns3::wsn;

namespace
{

/// A row for each protocol. Traffic is per query, and energy per query and sensor.
Table
Compare(MonitorExperiment& experiment, Options& options)
{
    Table table({"protocol",
                 "correct",
                 "messages",
                 "rounds",
                 "latency_ms",
                 "send_uj",
                 "receive_uj",
                 "listen_uj",
                 "sleep_uj",
                 "worst_node_uj",
                 "lifetime_days"});
    for (const std::string& protocol : GetMonitoringProtocolNames())
    {
        options.Set("protocol", protocol);
        const Table summary =
            RunOnce(experiment, {RngSeedManager::GetRun(), false, false, ""}).at("summary");
        auto total = [&](const char* column) { return summary.GetNumber(0, column); };
        auto perQuery = [&](const char* column) { return total(column) / total("queries"); };
        auto perSensor = [&](const char* column) { return 1e6 * perQuery(column) / total("n"); };
        table.AddRow(protocol,
                     perQuery("correct"),
                     perQuery("messages"),
                     perQuery("rounds"),
                     1e3 * total("latency_s"),
                     perSensor("send_j"),
                     perSensor("receive_j"),
                     perSensor("listen_j"),
                     perSensor("sleep_j"),
                     1e6 * perQuery("max_node_j"),
                     total("lifetime_s") / 86400);
    }
    return table;
}

Plot
Draw(const Table& table)
{
    auto panel = [&](const char* title, const char* unit) {
        return Plot(title, "", unit).Categories(GetMonitoringProtocolNames());
    };
    auto bars = [&](const char* title, const char* unit, const char* column) {
        return panel(title, unit).Bars("", table.GetNumbers(column));
    };
    Plot energy = panel("Radio energy, sleep aside", "µJ per query and sensor");
    for (const std::string state : {"send", "receive", "listen"})
    {
        energy.Bars(state, table.GetNumbers(state + "_uj"));
    }
    return Plot::Panels("Monitoring protocols on the same readings",
                        {bars("Messages, upkeep included", "Per query", "messages"),
                         bars("Rounds", "Per query", "rounds"),
                         bars("Latency", "ms", "latency_ms"),
                         energy,
                         bars("Worst node, sleep included", "µJ per query", "worst_node_uj"),
                         bars("Time to the first death", "Days", "lifetime_days")},
                        3);
}

} // namespace

int
main(int argc, char* argv[])
{
    MonitorExperiment experiment;
    std::string out = "results/compare-protocols";
    Options options(__FILE__, "Compares all monitoring protocols on the same readings.");
    experiment.Declare(options);
    options.Add("out", "Folder for the table and the figure", out);
    options.Parse(argc, argv);
    return ReportErrors(options.GetProgram(), [&] {
        if (options.IsGiven("protocol") || options.IsGiven("pcap"))
        {
            throw Error("this runs every protocol; for --protocol and --pcap, use wsn-monitor");
        }
        experiment.Prepare(options, std::cout);
        RequireMemory(experiment.EstimateMemory(false), "this run");
        const Table table = Compare(experiment, options);
        table.Print(std::cout);
        SaveScriptResults(out, {{"comparison", table}}, {{"comparison", Draw(table)}});
    });
}
