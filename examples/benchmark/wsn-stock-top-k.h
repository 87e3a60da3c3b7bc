// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_STOCK_TOP_K_H
#define WSN_STOCK_TOP_K_H

#include <cstdint>

namespace ns3::wsn
{

/// CPU seconds of the baseline.
struct StockTimes
{
    double setUpPerNode; //!< Creating a node.
    double perQuery;     //!< Answering a query.
};

/**
 * One-shot Top-10 on static readings, built the ordinary way from ns-3's own parts: a
 * SimpleChannel, a BasicEnergySource and a SimpleDeviceEnergyModel on each node, and a 10 ms round.
 */
StockTimes TimeStockTopK(uint32_t sensors, uint32_t queries);

} // namespace ns3::wsn

#endif // WSN_STOCK_TOP_K_H
