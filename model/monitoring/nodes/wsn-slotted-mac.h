// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_SLOTTED_MAC_H
#define WSN_SLOTTED_MAC_H

#include "ns3/wsn-head-count.h"
#include "ns3/wsn-slotted-node.h"
#include "ns3/wsn-tree.h"

#include <deque>

namespace ns3::wsn
{

/**
 * Rounds over several hops that lose frames. As in Orchestra (Duquennoy and others, 2015), a node's
 * slots follow from its number, so that no schedule need be sent. Every sensor answers in every
 * round, if only to say that it has nothing, and so the server knows how many it has heard.
 */
class SlottedMac : public ServerMac
{
  public:
    /// Frames name a node in 16 bits.
    static constexpr uint32_t MAX_SENSORS = 65000;

    SlottedMac(Deployment& deployment, Endpoint& server, Routing& routing, uint64_t seed);
    ~SlottedMac() override;

    void WakeUp(uint64_t step, bool reports) override;
    void Listen(const Hearing& hearing) override;
    void Exchange(const Request& request) override;
    void ExchangeSlot() override;
    void Close() override;
    void EndStep() override;

  private:
    void Begin(HopHeader::Type type, uint16_t number, Ptr<const Packet> request = nullptr);
    void EndRound(const Replies& replies, uint32_t covered);
    /// Only for the records.
    void NoteTouch(const std::vector<bool>& arrived);

    std::shared_ptr<const SlotPlan> m_plan;
    SlottedNode m_root;
    std::vector<SlottedNode*> m_sensors;
    std::optional<Tree> m_tree;
    uint8_t m_round{0};
    uint16_t m_slot{0};
    bool m_last{false}; //!< The sensors sleep after the present round.
    bool m_closing{false};
    bool m_everAsked{false};
    uint32_t m_rounds{0}; //!< In this step.
    HeadCount m_headCount;
    std::deque<uint32_t> m_usual; //!< The most that were heard in a round of each recent step.
    EventId m_event;
};

} // namespace ns3::wsn

#endif // WSN_SLOTTED_MAC_H
