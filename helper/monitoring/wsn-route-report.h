// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_ROUTE_REPORT_H
#define WSN_ROUTE_REPORT_H

#include "ns3/wsn-deployment.h"
#include "ns3/wsn-plot.h"
#include "ns3/wsn-server-application.h"
#include "ns3/wsn-table.h"

#include <iosfwd>

namespace ns3::wsn
{

/// A sensor's way to the server.
struct Route
{
    uint32_t parent{Routing::NO_ROUTE}; //!< A sensor's index, or the server.
    std::optional<uint32_t> depth;      //!< Nothing if it is dead or cut off.
};

/// As of the last step.
Route GetRoute(const Deployment& deployment, uint32_t sensor);

/// The share of its replies that arrived, and at most the share of its steps in which it could be
/// asked.
double GetDelivery(const SensorRecord& record);

/// Adds routing_used, depth, max_node_awake_j, duty_cycle, server_x_m and server_y_m.
void PutRouteTotals(const ServerApplication& server, const Deployment& deployment, Table& summary);

/// Prints the routing of each row of @p summary, if it has one.
void PrintRouting(const Table& summary, std::ostream& out);

/// The first run's links to parents, server and remaining energy.
Plot DrawNetwork(const Table& summary, const Table& nodes);

} // namespace ns3::wsn

#endif // WSN_ROUTE_REPORT_H
