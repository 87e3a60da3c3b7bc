// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_MONITORING_HEADERS_H
#define WSN_MONITORING_HEADERS_H

#include "ns3/header.h"
#include "ns3/packet.h"
#include "ns3/wsn-request.h"

#include <boost/endian/arithmetic.hpp>
#include <vector>

namespace ns3::wsn
{

/// The high four bits of a monitoring packet's first byte.
enum class PacketKind : uint8_t
{
    OTHER = 0, //!< Not a monitoring packet, or a truncated one.
    REQUEST = 1,
    REPLY = 2,
    POLL = 3,
    BUNDLE = 4,
    HOP = 5, //!< A HopHeader.
};

PacketKind GetPacketKind(const Packet& packet);

/// A Reply on the air: kind (1), round (1), instance (1), sensor (4), and 8 for each coordinate.
class ReplyHeader : public Header
{
  public:
    ReplyHeader() = default;
    ReplyHeader(Reply reply, uint8_t round);

    static TypeId GetTypeId();
    TypeId GetInstanceTypeId() const override;
    uint32_t GetSerializedSize() const override;
    void Serialize(Buffer::Iterator start) const override;
    uint32_t Deserialize(Buffer::Iterator start) override;
    void Print(std::ostream& os) const override;

    static uint32_t SizeOf(const Reply& reply);

    const Reply& GetReply() const;
    uint8_t GetRound() const;

  private:
    Reply m_reply;
    uint8_t m_round{0};
};

/**
 * Replies that a relay sends at once: their counts (12 bytes), each reply without its round,
 * and each partial with 9 bytes of counts, 12 for each reading, 20 for a position and 8 for each
 * sum. Each frame of it starts with a byte of its own.
 */
struct Bundle
{
    /// Frames of at most @p mtu bytes.
    static std::vector<Ptr<Packet>> Split(const Replies& replies, uint32_t mtu);

    /// Adds a frame. With a bundle's last, it adds all the replies to @p replies.
    void Receive(const Packet& frame, Replies& replies);

    std::vector<uint8_t> bytes; //!< Of the bundle that is arriving.
};

/// What carries a round over one lossy hop of a tree: these 10 bytes, as they are.
struct HopHeader
{
    enum class Type : uint8_t
    {
        REQUEST, //!< Down the tree, with a RequestHeader.
        REPORTS, //!< Down: a standing rule's round.
        SLOT,    //!< Down: the last request's next slot.
        SLEEP,   //!< Down: the step is over.
        UP,      //!< With a frame of replies, or with none.
        ACK,     //!< Of that.
    };

    HopHeader() = default;
    HopHeader(Type type, bool last);

    /// The header at the start of a packet of this kind.
    static HopHeader Peek(const Packet& packet);

    /// A new packet: this header, and then @p payload, which may be null.
    Ptr<Packet> Wrap(Ptr<const Packet> payload) const;

    Type GetType() const;

    /// Down: no round follows. Up: no frame does.
    bool IsLast() const;

    uint8_t first{0};                      //!< The kind, the type, and whether it is the last.
    uint8_t round{0};                      //!< Modulo 256.
    boost::endian::big_uint16_t sender{0}; //!< The server is 65,535.
    boost::endian::big_uint16_t other{0};  //!< The sender's parent; of an ACK, the child.
    boost::endian::big_uint16_t number{0}; //!< The rule, the slot or the frame.
    boost::endian::big_uint16_t measure{
        0}; //!< Down: the route's cost in 16ths. Up: the sensors heard.
};

/// What makes a round reliable: 10 bytes, and 4 for each acknowledgement.
class PollHeader : public Header
{
  public:
    enum class Purpose : uint8_t
    {
        REQUEST, //!< A RequestHeader follows.
        REPORTS, //!< Asks for what the standing rules have to say.
        HOLD,    //!< Only acknowledges, and says how long the round will last.
        SLEEP,   //!< The step is over.
    };

    static constexpr uint32_t FIXED_BYTES = 10;
    static constexpr uint32_t ACK_BYTES = 4;

    /// What names a reply within its round.
    static uint32_t AckFor(const Reply& reply);

    static TypeId GetTypeId();
    TypeId GetInstanceTypeId() const override;
    uint32_t GetSerializedSize() const override;
    void Serialize(Buffer::Iterator start) const override;
    uint32_t Deserialize(Buffer::Iterator start) override;
    void Print(std::ostream& os) const override;

    Purpose purpose{Purpose::HOLD}; //!< Why the frame was sent.
    bool last{false};               //!< Who reports may then sleep until the next step.
    uint8_t round{0};               //!< Modulo 256.
    uint8_t slot{0};                //!< The request's slots up to this one are open; or the rule.
    uint16_t window{0};             //!< Replies spread over this many reply slots.
    uint32_t napUs{0};              //!< No other round begins before this has passed.
    std::vector<uint32_t> acks;     //!< The replies that have arrived.
};

} // namespace ns3::wsn

#endif // WSN_MONITORING_HEADERS_H
