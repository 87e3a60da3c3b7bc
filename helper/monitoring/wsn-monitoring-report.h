// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_MONITORING_REPORT_H
#define WSN_MONITORING_REPORT_H

#include "ns3/wsn-plot.h"
#include "ns3/wsn-table.h"

#include <iosfwd>

namespace ns3::wsn
{

/// Prints the summary of one or more monitoring runs, with 95% intervals over the runs.
void PrintMonitoringSummary(const Table& summary, std::ostream& out);

/// Messages and rounds by step, the answers unless all were right, and the energy plots.
Plots GetMonitoringPlots(const Results& results);

} // namespace ns3::wsn

#endif // WSN_MONITORING_REPORT_H
