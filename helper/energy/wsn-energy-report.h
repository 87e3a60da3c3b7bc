// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_ENERGY_REPORT_H
#define WSN_ENERGY_REPORT_H

#include "ns3/node-container.h"
#include "ns3/wsn-lifetime.h"
#include "ns3/wsn-plot.h"
#include "ns3/wsn-table.h"

#include <iosfwd>

namespace ns3::wsn
{

/**
 * Puts the nodes' totals so far into a run's summary: duration_s, energy_j (what was consumed),
 * send_j, receive_j, listen_j, sleep_j, max_node_j, dead, first_death_s and half_dead_s; and the
 * @p lifetime, as lifetime_s and lifetime_measured.
 */
void PutEnergyTotals(const NodeContainer& nodes,
                     Table& summary,
                     const std::optional<Lifetime>& lifetime);

/// @p columns, followed by those that AddNodeEnergy() fills.
std::vector<std::string> WithNodeEnergyColumns(std::vector<std::string> columns);

/// Adds a node's position, joules by radio state, remaining joules and time of death to a row.
void AddNodeEnergy(Ptr<Node> node, Table& nodes);

/// Prints the joules that PutEnergyTotals() put into each row of @p summary.
void PrintEnergy(const Table& summary, std::ostream& out);

/// Prints its deaths and lifetimes.
void PrintLifetime(const Table& summary, std::ostream& out);

/// Energy by radio state; with a table "nodes", also by node, a map of what is left, and nodes
/// alive.
Plots GetEnergyPlots(const Results& results);

} // namespace ns3::wsn

#endif // WSN_ENERGY_REPORT_H
