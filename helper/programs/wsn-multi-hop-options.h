// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_MULTI_HOP_OPTIONS_H
#define WSN_MULTI_HOP_OPTIONS_H

#include "ns3/wsn-network-options.h"
#include "ns3/wsn-positions.h"

namespace ns3::wsn
{

/// wsn-monitor's options for who hears whom, the routing, and the LEACH literature's accounting.
struct MultiHopOptions
{
    void Declare(Options& options);

    /// Checks them against the @p network, and reads --links for the @p trace, which may be null.
    void Prepare(const Options& options,
                 const NetworkOptions& network,
                 const Trace* trace,
                 std::ostream& out);

    /// Places the nodes that have no position, if positions matter, and returns the helper for
    /// them.
    NetworkHelper MakeHelper(const NetworkOptions& network,
                             const NodeContainer& sensors,
                             Ptr<Node> server) const;

    /// Whether the tuned path is out of the question.
    bool NeedsPackets() const;

    Topology topology{Topology::GRID};     //!< --topology
    bool alwaysPlaces{false};              //!< Whether or not the link needs positions.
    std::optional<double> rangeM;          //!< --range
    double shadowingDb{0};                 //!< --shadowing
    std::string routing{"auto"};           //!< --routing
    std::optional<uint32_t> dataBits;      //!< --data-bits
    std::optional<uint32_t> controlBits;   //!< --control-bits
    double batterySpread{0};               //!< --battery-spread
    LinksReader linksReader;               //!< --links
    std::optional<MeasuredLinks> measured; //!< What that read.
};

} // namespace ns3::wsn

#endif // WSN_MULTI_HOP_OPTIONS_H
