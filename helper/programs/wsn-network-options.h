// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_NETWORK_OPTIONS_H
#define WSN_NETWORK_OPTIONS_H

#include "ns3/wsn-network-helper.h"

namespace ns3::wsn
{

class Options;

/// The options that both programs have for the link, the radio and the battery.
struct NetworkOptions
{
    /// Adds --link, --loss, --radio, --battery, --side and --pcap.
    void Declare(Options& options);

    /// Checks them for a network of @p nodes, and takes over attribute defaults that were given.
    void Prepare(const Options& options, uint64_t nodes);

    /// The bytes that a node with its device, battery and application takes on this link.
    double EstimateNodeBytes() const;

    /// Whether frames can be lost, so that they outnumber messages.
    bool IsLossy() const;

    /// Whether a capture may get this name.
    bool Writes(const std::string& file) const;
    /// The currents of a radio that sends over @p distanceM.
    RadioProfile GetProfile(double distanceM = 0) const;

    /// With these options set.
    NetworkHelper MakeHelper() const;

    /**
     * NetworkHelper::Install(), with nodes placed if positions matter, and with --pcap a capture
     * of run number @p run in @p folder.
     */
    NetDeviceContainer Install(const NetworkHelper& helper,
                               const NodeContainer& nodes,
                               Ptr<Node> server,
                               const std::string& folder,
                               uint64_t run) const;

    LinkType link{LinkType::IDEAL}; //!< --link
    double loss{0};                 //!< --loss
    std::string radio{"cc2420"};    //!< --radio
    bool radioGiven{false};         //!< If not, RadioEnergyModel's attributes hold.
    double batteryJ{18720};         //!< --battery
    double sideM{40};               //!< --side
    bool pcap{false};               //!< --pcap
};

/// Runs the simulator for no time, because until then ns-3 keeps a record of every Time.
void RunIdly();

/// The value of an object's attribute; of a new object, the default that holds.
template <typename Value>
auto
GetAttribute(const Object& object, const std::string& name)
{
    Value value;
    object.GetAttribute(name, value);
    return value.Get();
}

} // namespace ns3::wsn

#endif // WSN_NETWORK_OPTIONS_H
