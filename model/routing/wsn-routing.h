// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_ROUTING_H
#define WSN_ROUTING_H

#include "ns3/nstime.h"
#include "ns3/object.h"
#include "ns3/random-variable-stream.h"
#include "ns3/vector.h"

#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ns3::wsn
{

/// What a Routing may ask of the nodes, and do on them. A node is a sensor's index, or
/// Routing::SERVER.
class RoutingNetwork
{
  public:
    virtual ~RoutingNetwork() = default;

    /// The sensors, dead or not.
    virtual uint32_t GetSize() const = 0;

    /// Whether it has energy and is running.
    virtual bool IsAlive(uint32_t node) const = 0;

    /// Throws Error if it has none.
    virtual Vector GetPosition(uint32_t node) const = 0;

    /// Infinite on mains power.
    virtual double GetInitialEnergyJ(uint32_t node) const = 0;

    /// Likewise.
    virtual double GetRemainingEnergyJ(uint32_t node) const = 0;

    /// Whether frames can be lost between nodes that are in range.
    virtual bool IsLossy() const = 0;

    /// In Routing::Talk(): a frame for all who listen, which carries @p reachM or as far as it can.
    virtual void Broadcast(uint32_t from, std::span<const uint8_t> bytes, double reachM = NAN) = 0;

    /// Likewise, for one of them.
    virtual void Send(uint32_t from, uint32_t to, std::span<const uint8_t> bytes) = 0;
};

/**
 * Who each node's parent is. Requests flood down from the server through the nodes that have
 * children, and replies merge on their way up. Only GetParent() is required.
 */
class Routing : public Object
{
  public:
    static constexpr uint32_t SERVER = UINT32_MAX;       //!< As a parent.
    static constexpr uint32_t NO_ROUTE = UINT32_MAX - 1; //!< Likewise, of a node that is cut off.

    static constexpr uint32_t ANYONE = UINT32_MAX - 2; //!< As a sender.

    static TypeId GetTypeId();

    /// The index of a node's parent, SERVER or NO_ROUTE.
    virtual uint32_t GetParent(uint32_t node) const = 0;

    /// Parents may change now and in Talk(), and then hold for the step.
    virtual void StartStep(uint64_t step);

    /**
     * Sends the routing's own frames of one round, which the nodes pay for as upkeep. Returns how
     * long a real link is given for them, or nothing when there are no more rounds in this step.
     */
    virtual std::optional<Time> Talk(uint32_t round);

    /// Whether the node's receiver is on in the present round: for frames of @p from, or with
    /// ANYONE at all.
    virtual bool Listens(uint32_t node, uint32_t from) const;

    virtual void Hear(uint32_t node, uint32_t from, std::span<const uint8_t> bytes);

    /// If not, relays pass each reply on as it is.
    virtual bool Merges() const;

    /// If not, every node hears the server's requests itself, where the channel reaches all without
    /// loss.
    virtual bool Floods() const;

    /// If nodes take turns at the work, the steps in which all have had one; else 0. A lifetime is
    /// extrapolated from five.
    virtual uint64_t GetCycleSteps() const;

    /// The most sensors that it takes, if its work grows faster than they do.
    virtual uint32_t GetMaxSize() const;

    /// Throws Error beyond that.
    void CheckSize(uint32_t sensors) const;

    /// As the results give it.
    virtual std::string GetName() const;

    /// Fixes the random stream, and returns how many it used.
    virtual int64_t AssignStreams(int64_t stream);

    /// For the server: the nodes that it routes from now on, or null at the end.
    void Attach(RoutingNetwork* network);

    /// Whether it has been given its nodes, so that its attributes are fixed.
    bool HasStarted() const;

  protected:
    RoutingNetwork& GetNetwork() const;

  private:
    RoutingNetwork* m_network{nullptr};
    bool m_started{false};
};

/// The tree of depth one: everyone talks to the server.
class StarRouting final : public Routing
{
  public:
    static TypeId GetTypeId();

    uint32_t GetParent(uint32_t node) const override;
    std::string GetName() const override;
};

/**
 * LEACH (Heinzelman, Chandrakasan and Balakrishnan, 2000). In each step some nodes make themselves
 * heads, each once in a cycle. The others send to the nearest head, which merges and sends to the
 * server. Override GetHeadProbability() or IsHead() for a rule of your own.
 */
class LeachRouting : public Routing
{
  public:
    static TypeId GetTypeId();

    uint32_t GetParent(uint32_t node) const override;
    void StartStep(uint64_t step) override;
    std::optional<Time> Talk(uint32_t round) override;
    bool Listens(uint32_t node, uint32_t from) const override;
    bool Floods() const override;
    uint64_t GetCycleSteps() const override;
    uint32_t GetMaxSize() const override;
    std::string GetName() const override;
    int64_t AssignStreams(int64_t stream) override;

  protected:
    /// By default the attribute HeadProbability, P. The node's cycle has 1 / P steps.
    virtual double GetHeadProbability(uint32_t node) const;

    /// Called once for each living node in each step.
    virtual bool IsHead(uint32_t node, uint64_t step);

  private:
    double m_probability{0};
    Ptr<UniformRandomVariable> m_stream{CreateObject<UniformRandomVariable>()};
    std::vector<uint64_t> m_eligibleFrom; //!< By node, the first step of its next cycle.
    std::vector<uint32_t> m_heads;
    std::vector<uint32_t> m_parents;
    bool m_changed{false}; //!< The clusters are not those of the step before.
    uint32_t m_round{0};
};

/// `auto`, and then the built-in and registered routings.
std::vector<std::string> GetRoutingNames();

/// Null for `auto`: the star if all sensors have good links with the server, and otherwise `tree`.
Ptr<Routing> MakeRouting(const std::string& name);

/// Makes a routing selectable by name, in MakeRouting() and in --routing.
void RegisterRouting(const std::string& name, std::function<Ptr<Routing>()> factory);

/// The same, for a routing that takes no arguments.
template <typename Type>
void
RegisterRouting(const std::string& name)
{
    RegisterRouting(name, [] { return Ptr<Routing>(CreateObject<Type>()); });
}

} // namespace ns3::wsn

#endif // WSN_ROUTING_H
