// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_TDMA_MAC_H
#define WSN_TDMA_MAC_H

#include "ns3/wsn-head-count.h"
#include "ns3/wsn-tdma-sensor-mac.h"
#include "ns3/wsn-tree-routing.h"
#include "ns3/wsn-tree.h"

#include <map>

namespace ns3::wsn
{

/**
 * Rounds on a lossless BroadcastChannel, packet by packet. It stands for the perfect schedule: it
 * gives the nodes their turns, the deepest level first, knows when a round is over, and tells a
 * sender if a neighbour has not taken its frame.
 */
class TdmaMac : public ServerMac
{
  public:
    /// Under a standing rule, the nodes of a tree expect a flood every @p heartbeatSteps.
    TdmaMac(Deployment& deployment, Endpoint& server, Routing& routing, uint16_t heartbeatSteps);

    /// Whether relays must pass requests on.
    static bool Floods(const Routing& routing, const BroadcastChannel& channel);

    void WakeUp(uint64_t step, bool reports) override;
    void Listen(const Hearing& hearing) override;
    void Exchange(const Request& request) override;
    void ExchangeSlot() override;
    void Close() override;
    void EndStep() override;

  private:
    /// How a sensor stands with its parent in this step.
    struct Hop
    {
        bool linked{false};        //!< They are in range.
        bool sending{false};       //!< In this round.
        std::optional<bool> taken; //!< Whether the parent took the last that it sent.
    };

    std::vector<TdmaSensorMac::Role> CastRoles();
    BroadcastNetDevice& GetDevice(uint32_t node) const;
    void Receive(Ptr<const Packet> packet, const Address& from);
    /// Queues a check by the sensors that pay at least this much attention.
    void Check(Attention least);
    /// Calls @p then when the request has gone all the way down.
    void Flood(const Request& request, std::function<void()> then);
    void AwaitFlood(size_t hops, std::function<void()> then);
    /// The nodes that have passed a flood on give up the children that did not take it.
    void DropLostChildren();
    /// Lets the nodes of this @p depth send, and then those above them.
    void Gather(size_t depth);
    void NoteTaken(std::span<const uint32_t> level);
    /// Only for the records: who has an unbroken way to the server.
    void NoteTouch();
    /// Whether the server can tell that living sensors have no way to it.
    bool IsShort();
    /// The steps for which a tree may go without a flood.
    uint64_t GetFloodPeriod() const;
    void SendToSleep();

    Endpoint& m_server;
    Routing& m_routing;
    TreeRouting* m_selfBuilt; //!< The routing, if the nodes repair it.
    BroadcastChannel& m_channel;
    const bool m_plain; //!< A star in which all hear all.
    const bool m_floods;
    uint16_t m_heartbeatSteps;
    HeadCount m_headCount;
    std::vector<bool> m_served; //!< Who had a way to the server in the last step.
    std::vector<TdmaSensorMac*> m_sensors;
    std::vector<Hop> m_hops;
    std::map<Address, int64_t> m_arrivalsNs; //!< Of this round, by the server's child.
    std::optional<Tree> m_tree;
    Bundle m_bundle;
    int m_slot{0};
    bool m_asked{false};    //!< The present round has had a request.
    bool m_listened{false}; //!< In this step.
    bool m_allHeard{false}; //!< Likewise.
};

} // namespace ns3::wsn

#endif // WSN_TDMA_MAC_H
