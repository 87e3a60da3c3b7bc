// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_TREE_NODE_H
#define WSN_TREE_NODE_H

#include "ns3/wsn-routing.h"

#include <map>

namespace ns3::wsn
{

/// A frame of TreeRouting.
struct Beacon
{
    /// How well the sender hears a neighbour.
    struct Heard
    {
        uint32_t node{0};  //!< The neighbour.
        uint8_t probes{0}; //!< Of TreeNode::PROBES.
    };

    std::vector<uint8_t> ToBytes() const;
    static Beacon FromBytes(std::span<const uint8_t> bytes);

    uint32_t parent{Routing::NO_ROUTE}; //!< The sender's, which so learns of its child.
    uint32_t version{0};  //!< How lately the sender's route has carried word from the server.
    float cost{INFINITY}; //!< Of that route: hops, or expected transmissions.
    uint8_t crowd{0};     //!< The offers that the sender chose among: few at the rim of a level.
    bool offers{false};   //!< The route is good, as far as the sender knows.
    bool asks{false};     //!< Whoever has a better one should say so.
    bool lost{false};     //!< It has found none, so its children must look too.
    bool joins{false};    //!< The parent should confirm that it has heard this.
    bool news{false};     //!< A node below is back, which the server must learn.
    std::vector<uint32_t> confirmed; //!< Children that have joined.
    std::vector<Heard> heard;        //!< Only while the tree is set up.
};

/**
 * One node's part in the tree. It knows only what it has heard.
 *
 * A route's version grows with each flood from the server, and descendants hear floods only through
 * their ancestors. So a neighbour with a later version, or the same and a lower cost, is no
 * descendant, and only such a one may become the parent. A loop that lost frames still cause gets
 * no new version, so that its nodes leave it.
 */
class TreeNode
{
  public:
    /// On lossy links, the beacons by which neighbours measure each other before anyone chooses.
    static constexpr uint32_t PROBES = 16;

    /// A new parent must save this much.
    static constexpr float LEAST_GAIN = 1.5;

    /// What all nodes know by their clocks and their programming.
    struct Phase
    {
        uint64_t step{0};  //!< In step 0 the tree is set up.
        uint32_t round{0}; //!< Of beacons.
        bool lossy{false}; //!< The links are.
    };

    TreeNode(uint32_t self, const Phase& phase);

    void StartStep();

    /// Chooses among the offers so far, and returns this round's beacon, if it has one.
    std::optional<Beacon> Talk();

    void Hear(uint32_t from, const Beacon& beacon);

    /// The step's last round of beacons is over.
    void Conclude();

    bool Listens() const;

    uint32_t GetParent() const;
    const std::vector<uint32_t>& GetChildren() const;
    float GetCost() const;

    /// The expected transmissions to a neighbour.
    float GetLinkCost(uint32_t neighbour) const;

    /// The steps since a flood last came this way.
    uint64_t GetSilence() const;

    /// The parent has passed on a flood, with its own cost if the frame has that.
    void NoteFlood(std::optional<float> parentCost = {});

    /// The parent has acknowledged a frame at this attempt.
    void NoteDelivered(uint32_t attempts);

    /// It has not, but is still there.
    void NoteUnconfirmed();

    /// The parent, or its route, seems to be gone.
    void NoteLost();

    void DropChild(uint32_t child);

    /// At the server: whether a node has come back in this step.
    bool HasNews() const;

  private:
    struct Neighbour
    {
        uint8_t probes{0}; //!< Of its own, that this node heard.
        float cost{0};     //!< 0 until it is known.
    };

    struct Offer
    {
        uint32_t parent;
        uint32_t version;
        float cost;
        uint8_t crowd;
    };

    bool IsServer() const;
    bool IsProbing() const;
    void MeasureLink(uint32_t from, const Beacon& beacon);
    void Consider(uint32_t from, const Beacon& beacon);
    void Adopt(const Offer& offer);
    void GiveUpJoining();
    bool IsTired() const;
    bool IsAsking();
    void Announce();

    uint32_t m_self;
    const Phase& m_phase;
    uint32_t m_parent{Routing::NO_ROUTE};
    uint32_t m_version{0};
    float m_cost{INFINITY};
    bool m_doubts{true};
    uint8_t m_offersHeard{0}; //!< While it had no route.
    std::vector<uint32_t> m_children;
    std::map<uint32_t, Neighbour> m_neighbours; //!< On lossy links.
    float m_chosenLinkCost{1};                  //!< When it last looked for a better parent.
    uint32_t m_joinsLeft{0};   //!< Until it gives up on a parent that does not confirm.
    uint32_t m_unconfirmed{0}; //!< Answers in a row that the parent has not acknowledged.
    uint32_t m_failures{0};    //!< Steps in a row in which it found no route.
    uint64_t m_beaconInterval{0};
    uint64_t m_beaconStep{0};

    // Of the present step.
    std::optional<Offer> m_offer;
    std::optional<Offer>
        m_fallback; //!< The route that it keeps until a better parent has confirmed.
    std::vector<uint32_t> m_confirmed;
    uint32_t m_beaconsLeft{0};
    uint32_t m_asked{0};
    uint32_t m_awakeUntil{0};
    bool m_shops{false};
    bool m_news{false};
    bool m_newsTold{false};
};

} // namespace ns3::wsn

#endif // WSN_TREE_NODE_H
