// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_SLOTTED_NODE_H
#define WSN_SLOTTED_NODE_H

#include "ns3/event-id.h"
#include "ns3/wsn-reply-frames.h"
#include "ns3/wsn-server-mac.h"
#include "ns3/wsn-tree-routing.h"

#include <map>

namespace ns3::wsn
{

/// What all nodes of a SlottedMac were programmed with.
struct SlotPlan
{
    /// Room for a backoff and a frame, and as much for the acknowledgement.
    static constexpr int64_t SLOT_NS = 10000000;

    /// The time until the node's next slot. It has one in each slotframe, at a place that changes.
    Time GetWait(uint32_t node) const;

    /// The slotframes after which a neighbour at this cost is given up.
    uint32_t GetPatience(double cost) const;

    Endpoint& GetEndpoint(uint32_t node) const;

    Deployment& deployment; //!< The sensors.
    Endpoint& server;       //!< Its end.
    Routing& routing;       //!< Not the star.
    uint32_t slots;         //!< In a slotframe.
    uint64_t seed;          //!< Of the places.
};

/**
 * One node's end of a SlottedMac. It sends only in its own slots, and listens only at the start of
 * those of the neighbours from whom it expects something. It repeats a request until every child
 * has answered, and then its own answer until that is acknowledged.
 */
class SlottedNode : public SensorMac
{
  public:
    /// @p self may be the server.
    SlottedNode(std::shared_ptr<const SlotPlan> plan, uint32_t self);
    ~SlottedNode() override;

    /// Starts a step.
    void WakeUp(uint64_t step, uint32_t parent, const std::vector<uint32_t>& children);

    /// Takes up a round that has come down, or at the server, starts it.
    void Begin(const HopHeader& down, Ptr<const Packet> request);

    /// Gives up whatever it still waits for.
    void EndStep();

    /// At the server: called when a round is over, with the replies and how many sensors were
    /// heard.
    void SetDone(std::function<void(const Replies&, uint32_t)> done);

  private:
    enum class State : uint8_t
    {
        ASLEEP,     //!< But for acknowledgements that may have been lost.
        WAITING,    //!< For the next round.
        GATHERING,  //!< Its children's answers.
        SENDING,    //!< Its own.
        DISMISSING, //!< Its children, to sleep.
    };

    struct Child
    {
        bool owes{false};      //!< Its answer in this round.
        bool working{false};   //!< It is known to have the request.
        uint32_t slotsLeft{0}; //!< In which it is listened for.
        uint16_t frames{0};    //!< That have arrived.
        Bundle bundle;
        Replies replies;
        EventId watch;
    };

    bool IsServer() const;
    bool IsAlive() const;
    TreeNode* GetTreeNode() const;
    double GetLinkCost(uint32_t neighbour) const;
    uint32_t GetPatienceWith(uint32_t child) const;
    void WatchParent();
    void WatchChild(uint32_t id);
    /// The round goes on without it.
    void DropChild(uint32_t id);
    void AwaitOwnSlot();
    void Speak();
    void SendUp();
    /// Ends the gathering if no child owes any more.
    void Conclude();
    void StopSending(bool acknowledged);
    bool Wants(const HopHeader& header) const;
    void Receive(Ptr<const Packet> packet, const Address& from);
    void ReceiveFromChild(const HopHeader& header, const Packet& payload);
    void OpenWindow();
    void StayAwakeUntil(Time time);

    std::shared_ptr<const SlotPlan> m_plan;
    uint32_t m_self;
    Endpoint& m_endpoint;
    SensorApplication* m_application; //!< Null at the server.
    std::function<void(const Replies&, uint32_t)> m_done;

    State m_state{State::ASLEEP};
    uint32_t m_parent{Routing::NO_ROUTE};
    std::map<uint32_t, Child> m_children;
    std::vector<Reply> m_reports; //!< Of the wake-up.
    bool m_heard{false};
    uint32_t m_parentSlotsLeft{0};

    // Of the present round.
    HopHeader m_down;
    Ptr<const Packet> m_request;
    Replies m_outbox;
    uint32_t m_covered{0};
    std::vector<Ptr<Packet>> m_frames;
    uint16_t m_frame{0};
    uint32_t m_attempts{0};

    Time m_windowEnd; //!< Of the last slot in which it listens.
    Time m_awakeUntil;
    EventId m_watch;
    EventId m_speak;
    EventId m_doze;
};

} // namespace ns3::wsn

#endif // WSN_SLOTTED_NODE_H
