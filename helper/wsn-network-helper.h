// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_NETWORK_HELPER_H
#define WSN_NETWORK_HELPER_H

#include "ns3/net-device-container.h"
#include "ns3/node-container.h"
#include "ns3/propagation-loss-model.h"
#include "ns3/vector.h"
#include "ns3/wsn-broadcast-channel.h"
#include "ns3/wsn-energy-helper.h"

#include <memory>
#include <string>

namespace ns3::wsn
{

/// What carries the frames.
enum class LinkType
{
    IDEAL,   //!< A BroadcastChannel.
    LR_WPAN, //!< ns-3's IEEE 802.15.4, with unslotted CSMA/CA and acknowledged unicast.
};

/// Where nodes stand within a square.
enum class Topology
{
    GRID,
    RANDOM,   //!< Uniformly.
    LINE,     //!< Evenly along one side, from a server in the corner.
    CLUSTERS, //!< Normally around sqrt(n) / 2 random centres, with a deviation of a twelfth of the
              //!< side.
};

/// Puts nodes on one channel, and gives each a battery and a radio that draws on it.
class NetworkHelper : public EnergyHelper
{
  public:
    /// The most nodes on lr-wpan, whose short addresses from 0x8000 are multicast.
    static constexpr uint32_t MAX_LR_WPAN_NODES = 0x7fff;

    explicit NetworkHelper(LinkType link = LinkType::IDEAL);

    /// Adds a loss that is independent for each frame and receiver.
    void SetLoss(double probability);

    /// On the ideal channel, nodes hear each other only within this distance.
    void SetRange(double metres);

    /// On lr-wpan, adds one normal draw of this deviation to the loss between each pair of nodes.
    void SetShadowing(double deviationDb);

    /// Only these links exist. They number the nodes as Install() does, so that the server is last.
    void SetLinks(std::vector<Link> links);

    /// Sets an attribute of the ideal channel.
    void SetChannelAttribute(const std::string& name, const AttributeValue& value);

    /**
     * Returns the devices of @p nodes, and last that of @p server, which is mains-powered and
     * optional. On lr-wpan or with a range, nodes that have no mobility model at the start are
     * placed by PlaceOnGrid().
     */
    NetDeviceContainer Install(const NodeContainer& nodes, Ptr<Node> server = nullptr) const;

    /// Fixes the random streams of devices that Install() returned; returns how many it used.
    static int64_t AssignStreams(const NetDeviceContainer& devices, int64_t stream);

    /// Writes each frame that one of the devices sends, once, into one pcap file. It appears at
    /// Simulator::Destroy().
    static void EnablePcap(const std::string& path, const NetDeviceContainer& devices);

    /// A count of the frames that the devices will put on the air, acknowledgements included.
    static std::shared_ptr<const uint64_t> CountFrames(const NetDeviceContainer& devices);

    /**
     * Spreads the nodes that have no mobility model over a square of @p sideM metres, and puts a
     * server without one at the nodes' centre. At the default size, all are in lr-wpan's range.
     */
    static void PlaceOnGrid(const NodeContainer& nodes,
                            Ptr<Node> server = nullptr,
                            double sideM = 40);

    /// The same for any topology. One that is random draws from @p stream, or with -1 from a new
    /// one.
    static void Spread(const NodeContainer& nodes,
                       Ptr<Node> server,
                       Topology topology,
                       double sideM,
                       int64_t stream = -1);

    /// Where PlaceOnGrid() puts node @p index of @p count.
    static Vector GetGridPlace(uint32_t index, uint32_t count, double sideM);

    /// Gives the node a fixed position.
    static void Place(Ptr<Node> node, const Vector& position);

  private:
    NetDeviceContainer InstallIdeal(const NodeContainer& nodes) const;
    NetDeviceContainer InstallLrWpan(const NodeContainer& nodes) const;
    Ptr<PropagationLossModel> MakePropagation(const NodeContainer& nodes) const;

    LinkType m_link;
    double m_loss{0};
    bool m_hasRange{false};
    double m_shadowingDb{0};
    std::optional<std::vector<Link>> m_links;
    ObjectFactory m_channel{"ns3::wsn::BroadcastChannel"};
};

} // namespace ns3::wsn

#endif // WSN_NETWORK_HELPER_H
