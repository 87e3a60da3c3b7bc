// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_ROUTING_HOST_H
#define WSN_ROUTING_HOST_H

#include "ns3/event-id.h"
#include "ns3/wsn-deployment.h"
#include "ns3/wsn-routing.h"

namespace ns3::wsn
{

/// Gives a Routing its nodes, and carries its frames at the start of each step.
class RoutingHost : public RoutingNetwork
{
  public:
    /// The endpoints must be open. @p seed is for the moments at which nodes speak.
    RoutingHost(Deployment& deployment, Endpoint& server, Routing& routing, uint64_t seed);
    ~RoutingHost() override;

    /// Runs the step's rounds, and calls @p done in a later event. Returns false if there are none.
    bool StartStep(uint64_t step, std::function<void()> done);

    uint32_t GetSize() const override;
    bool IsAlive(uint32_t node) const override;
    Vector GetPosition(uint32_t node) const override;
    double GetInitialEnergyJ(uint32_t node) const override;
    double GetRemainingEnergyJ(uint32_t node) const override;
    bool IsLossy() const override;
    void Broadcast(uint32_t from, std::span<const uint8_t> bytes, double reachM) override;
    void Send(uint32_t from, uint32_t to, std::span<const uint8_t> bytes) override;

  private:
    /// The routing's byte, and the sender.
    static constexpr uint32_t HEADER_BYTES = 5;

    struct Frame
    {
        uint32_t from;
        uint32_t to; //!< Or Routing::ANYONE.
        Ptr<Packet> packet;
        double reachM;
    };

    Endpoint& GetEndpoint(uint32_t node) const;
    Ptr<RadioEnergyModel> GetRadio(uint32_t node) const;
    void Queue(uint32_t from, uint32_t to, std::span<const uint8_t> bytes, double reachM);
    /// Returns whether there was another round.
    bool StartRound();
    void EndRound();
    void Transmit(const Frame& frame);
    /// The sender, if the node takes its frame.
    std::optional<uint32_t> Admit(uint32_t node, const Packet& packet) const;

    Deployment& m_deployment;
    Endpoint& m_server;
    Routing& m_routing;
    Random m_random;
    std::function<void()> m_done;
    std::optional<uint32_t> m_round; //!< While the routing talks.
    std::vector<Frame> m_frames;     //!< Of this round.
    std::vector<EventId> m_events;
};

} // namespace ns3::wsn

#endif // WSN_ROUTING_HOST_H
