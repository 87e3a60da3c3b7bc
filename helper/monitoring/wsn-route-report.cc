// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-route-report.h"

#include "ns3/mobility-model.h"
#include "ns3/node.h"
#include "ns3/simulator.h"
#include "ns3/wsn-sensor-application.h"
#include "ns3/wsn-text.h"
#include "ns3/wsn-tree-routing.h"

#include <algorithm>
#include <map>
#include <ostream>
#include <ranges>
#include <set>

namespace ns3::wsn
{

namespace
{

/// Without positions: the server in the middle, each subtree in a sector, and a ring for each
/// depth.
void
LayOutRings(const std::vector<size_t>& parents,
            const Plot::Values& depths,
            Plot::Values& x,
            Plot::Values& y)
{
    const size_t server = parents.size();
    std::vector<std::vector<size_t>> children(server + 2); // The last has those without a parent.
    double deepest = 0;
    for (size_t node = 0; node < server; ++node)
    {
        children[parents[node]].push_back(node);
        deepest = std::fmax(deepest, depths[node]);
    }
    std::vector<size_t> order; // Depth first.
    for (std::vector<size_t> open{server + 1, server}; !open.empty();)
    {
        order.push_back(open.back());
        open.pop_back();
        open.append_range(children[order.back()]);
    }
    const auto leaves =
        static_cast<double>(std::ranges::count(children, 0, &std::vector<size_t>::size));
    std::vector<double> angles(children.size());
    double leaf = 0;
    for (const size_t node : order | std::views::reverse)
    {
        angles[node] = children[node].empty()
                           ? 2 * M_PI * leaf++ / leaves
                           : (angles[children[node].front()] + angles[children[node].back()]) / 2;
    }
    for (size_t node = 0; node <= server; ++node)
    {
        const double radius =
            node == server ? 0 : (std::isnan(depths[node]) ? deepest + 1 : depths[node]);
        x[node] = radius * std::cos(angles[node]);
        y[node] = radius * std::sin(angles[node]);
    }
}

} // namespace

Route
GetRoute(const Deployment& deployment, uint32_t sensor)
{
    const SensorRecord& record = deployment.records[sensor];
    if (!record.IsAlive() || !record.running)
    {
        return {};
    }
    if (deployment.routes.empty())
    {
        return record.unreachable && !record.inTouch ? Route() : Route{Routing::SERVER, 1};
    }
    const RouteRecord& route = deployment.routes[sensor];
    const bool lost = route.parent == Routing::NO_ROUTE ||
                      (route.depth == 1 && record.unreachable && !record.inTouch);
    return lost ? Route() : Route{route.parent, route.depth};
}

double
GetDelivery(const SensorRecord& record)
{
    const auto made = static_cast<double>(record.uplinks + record.lost);
    const auto steps = static_cast<double>(record.application->CountSteps());
    return std::fmin(made > 0 ? record.uplinks / made : NAN,
                     record.missedSteps > 0 ? 1 - record.missedSteps / steps : NAN);
}

void
PutRouteTotals(const ServerApplication& server, const Deployment& deployment, Table& summary)
{
    uint32_t depth = 0;
    double awakeJ = NAN;
    double dutySum = 0;
    size_t metered = 0;
    for (uint32_t sensor = 0; sensor < deployment.records.size(); ++sensor)
    {
        depth = std::max(depth, GetRoute(deployment, sensor).depth.value_or(0));
        const auto& radio = deployment.records[sensor].radio;
        if (radio && !radio->IsOnlyWatching())
        {
            awakeJ = std::fmax(awakeJ, radio->GetEnergy().ActiveJ());
            const Time awake = radio->GetTimeIn(RadioState::SEND) +
                               radio->GetTimeIn(RadioState::RECEIVE) +
                               radio->GetTimeIn(RadioState::LISTEN);
            const Time life = radio->IsOn() ? Simulator::Now() : *radio->GetTimeOfDeath();
            dutySum += life.IsZero() ? 0
                                     : static_cast<double>(awake.GetTimeStep()) /
                                           static_cast<double>(life.GetTimeStep());
            ++metered;
        }
    }
    const auto mobility = server.GetNode()->GetObject<MobilityModel>();
    const Vector at = mobility ? mobility->GetPosition() : Vector(NAN, NAN, NAN);
    // Given routes may differ from step to step, and the last is no more typical than another.
    const bool settled = depth > 0 && DynamicCast<TreeRouting>(server.GetRouting());
    summary.Put("routing_used", server.GetRouting() ? server.GetRouting()->GetName() : "auto")
        .Put("depth", settled ? depth : (deployment.routes.empty() ? 1 : deployment.greatestDepth))
        .Put("max_node_awake_j", awakeJ)
        .Put("duty_cycle", metered > 0 ? dutySum / metered : NAN)
        .Put("server_x_m", at.x)
        .Put("server_y_m", at.y);
}

void
PrintRouting(const Table& summary, std::ostream& out)
{
    if (!summary.Has("routing_used"))
    {
        return;
    }
    std::set<std::string> names;
    for (size_t run = 0; run < summary.GetRowCount(); ++run)
    {
        names.insert(summary.GetText(run, "routing_used"));
    }
    const auto [least, most] = std::ranges::minmax(summary.GetNumbers("depth"));
    out << "Routing            " << Join({std::from_range, names}, " or ");
    out << (most > 1 ? Format(", {}{:.0f} hops deep\n",
                              least < most ? Format("{:.0f} to ", least) : "",
                              most)
                     : "\n");
}

Plot
DrawNetwork(const Table& summary, const Table& nodes)
{
    const size_t server = nodes.GetRowCount();
    const Plot::Values depths = nodes.GetNumbers("depth");
    std::map<std::string, size_t> rows;
    for (size_t row = 0; row < server; ++row)
    {
        rows[nodes.GetText(row, "id")] = row;
    }
    std::vector<size_t> parents(server, server + 1);
    for (size_t row = 0; row < server; ++row)
    {
        // A parent that has died since is still drawn as one.
        if (const auto parent = rows.find(nodes.GetText(row, "parent")); depths[row] >= 1)
        {
            parents[row] = depths[row] == 1 || parent == rows.end() ? server : parent->second;
        }
    }

    Plot::Values x = nodes.GetNumbers("x_m");
    Plot::Values y = nodes.GetNumbers("y_m");
    x.push_back(summary.GetNumber(0, "server_x_m"));
    y.push_back(summary.GetNumber(0, "server_y_m"));
    const auto given = [&](const char* option) {
        return summary.Has(option) && !summary.GetText(0, option).empty();
    };
    const bool placed =
        !std::isnan(x.front()) && !std::isnan(x.back()) && (!given("links") || given("positions"));
    if (!placed)
    {
        LayOutRings(parents, depths, x, y);
    }
    Plot::Values fromX;
    Plot::Values fromY;
    Plot::Values toX;
    Plot::Values toY;
    for (size_t row = 0; row < server; ++row)
    {
        if (parents[row] <= server)
        {
            fromX.push_back(x[row]);
            fromY.push_back(y[row]);
            toX.push_back(x[parents[row]]);
            toY.push_back(y[parents[row]]);
        }
    }
    Plot plot(
        Format("The network at the end: {}, n = {}", summary.GetText(0, "routing_used"), server),
        placed ? "x (m)" : "Hops from the server",
        placed ? "y (m)" : "");
    plot.Segments("", fromX, fromY, toX, toY);
    plot.Map("Remaining energy (J)",
             {x.begin(), x.end() - 1},
             {y.begin(), y.end() - 1},
             nodes.GetNumbers("remaining_j"));
    return plot.Points("", {x.back()}, {y.back()}).Mark(0, "server");
}

} // namespace ns3::wsn
