// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_NODE_ENERGY_H
#define WSN_NODE_ENERGY_H

#include "ns3/wsn-radio-energy-model.h"

namespace ns3::wsn
{

/// The first source in the node's EnergySourceContainer; null for a mains-powered node.
Ptr<energy::EnergySource> FindEnergySource(Ptr<Node> node);

/**
 * The node's RadioEnergyModel. If another model pays for its radio, such as Wi-Fi's, this adds one
 * that draws nothing and only tells when the source is empty. Null for a mains-powered node.
 */
Ptr<RadioEnergyModel> WatchEnergy(Ptr<Node> node);

} // namespace ns3::wsn

#endif // WSN_NODE_ENERGY_H
