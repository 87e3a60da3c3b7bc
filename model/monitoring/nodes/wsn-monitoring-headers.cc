// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-monitoring-headers.h"

#include "ns3/wsn-wire.h"

#include <algorithm>
#include <ranges>
#include <span>
#include <utility>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(ReplyHeader);
NS_OBJECT_ENSURE_REGISTERED(PollHeader);

namespace
{

constexpr uint8_t PLANAR_BIT = 8;    //!< Beside a reply's kind.
constexpr uint8_t LAST_POLL_BIT = 8; //!< Beside a poll's purpose, or a hop's type.

uint8_t
FirstByte(PacketKind kind, uint8_t lowBits)
{
    return static_cast<uint8_t>(kind) << 4 | lowBits;
}

constexpr uint8_t FIRST_BIT = 1; //!< Of a bundle's frame.
constexpr uint8_t LAST_BIT = 2;
constexpr uint8_t DOUBT_BIT = 4;

template <typename Wire>
void
CodeReply(Wire& wire, auto& reply, uint8_t kind)
{
    if constexpr (Wire::READS)
    {
        reply.kind = static_cast<Reply::Kind>(kind & 7);
        reply.planar = kind & PLANAR_BIT;
    }
    wire(reply.instance, reply.key.sensor);
    CodeIf(wire, reply.kind != Reply::Kind::TICK, reply.key.value);
    CodeIf(wire, reply.planar, reply.y);
}

uint8_t
GetKindBits(const Reply& reply)
{
    return std::to_underlying(reply.kind) | (reply.planar ? PLANAR_BIT : 0);
}

void
CodeBundle(auto& wire, auto& replies)
{
    wire(replies.absorbed);
    CodeList<uint32_t>(wire, replies.list, [&](auto& reply) {
        uint8_t kind = GetKindBits(reply);
        wire(kind);
        CodeReply(wire, reply, kind);
    });
    CodeList<uint32_t>(wire, replies.merged, [&](auto& partial) {
        uint8_t planar =
            std::ranges::any_of(partial.readings, [](const Reading& r) { return r.y != 0; });
        wire(planar);
        CodeList<uint32_t>(wire, partial.readings, [&](auto& reading) {
            wire(reading.sensor, reading.value);
            CodeIf(wire, planar, reading.y);
        });
        CodeList<uint32_t>(wire, partial.sums, [&](auto& sum) { wire(sum); });
    });
}

} // namespace

PacketKind
GetPacketKind(const Packet& packet)
{
    uint8_t start[PollHeader::FIXED_BYTES] = {};
    packet.CopyData(start, sizeof start);
    const auto kind = static_cast<PacketKind>(start[0] >> 4);
    uint32_t leastBytes = UINT32_MAX;
    if (kind == PacketKind::REQUEST)
    {
        leastBytes = 5;
    }
    else if (kind == PacketKind::REPLY)
    {
        leastBytes = ReplyHeader::SizeOf({.kind = static_cast<Reply::Kind>(start[0] & 7),
                                          .planar = (start[0] & PLANAR_BIT) != 0});
    }
    else if (kind == PacketKind::BUNDLE)
    {
        leastBytes = 2;
    }
    else if (kind == PacketKind::HOP)
    {
        leastBytes = sizeof(HopHeader);
    }
    else if (kind == PacketKind::POLL)
    {
        leastBytes = sizeof start + start[sizeof start - 1] * PollHeader::ACK_BYTES;
    }
    return packet.GetSize() >= leastBytes ? kind : PacketKind::OTHER;
}

ReplyHeader::ReplyHeader(Reply reply, uint8_t round)
    : m_reply(reply),
      m_round(round)
{
}

TypeId
ReplyHeader::GetTypeId()
{
    static TypeId tid = TypeId("ns3::wsn::ReplyHeader")
                            .SetParent<Header>()
                            .SetGroupName("Wsn")
                            .AddConstructor<ReplyHeader>();
    return tid;
}

TypeId
ReplyHeader::GetInstanceTypeId() const
{
    return GetTypeId();
}

uint32_t
ReplyHeader::SizeOf(const Reply& reply)
{
    return 7 + 8 * ((reply.kind != Reply::Kind::TICK) + reply.planar);
}

uint32_t
ReplyHeader::GetSerializedSize() const
{
    return SizeOf(m_reply);
}

void
ReplyHeader::Serialize(Buffer::Iterator start) const
{
    WireWriter wire{start};
    wire(FirstByte(PacketKind::REPLY, GetKindBits(m_reply)), m_round);
    CodeReply(wire, m_reply, 0);
}

uint32_t
ReplyHeader::Deserialize(Buffer::Iterator start)
{
    WireReader wire{start};
    uint8_t first = 0;
    wire(first, m_round);
    CodeReply(wire, m_reply = {}, first);
    return GetSerializedSize();
}

void
ReplyHeader::Print(std::ostream& os) const
{
    os << "kind=" << static_cast<int>(m_reply.kind) << " round=" << +m_round
       << " instance=" << +m_reply.instance << " key=" << m_reply.key.value << '@'
       << m_reply.key.sensor;
}

const Reply&
ReplyHeader::GetReply() const
{
    return m_reply;
}

uint8_t
ReplyHeader::GetRound() const
{
    return m_round;
}

std::vector<Ptr<Packet>>
Bundle::Split(const Replies& replies, uint32_t mtu)
{
    const std::vector<uint8_t> all = Encode([&](auto& wire) { CodeBundle(wire, replies); });
    std::vector<Ptr<Packet>> frames;
    for (const auto piece : all | std::views::chunk(std::max(mtu, 2U) - 1))
    {
        std::vector<uint8_t> frame{FirstByte(PacketKind::BUNDLE,
                                             (frames.empty() ? FIRST_BIT : 0) |
                                                 (piece.end() == all.end() ? LAST_BIT : 0) |
                                                 (replies.doubtful ? DOUBT_BIT : 0))};
        frame.append_range(piece);
        frames.push_back(ToPacket(frame));
    }
    return frames;
}

void
Bundle::Receive(const Packet& frame, Replies& replies)
{
    const std::vector<uint8_t> data = ToBytes(frame);
    // The bundle before may have been cut short by its sender's death.
    bytes.resize(data.front() & FIRST_BIT ? 0 : bytes.size());
    bytes.append_range(std::span(data).subspan(1));
    if (data.front() & LAST_BIT)
    {
        Replies arrived;
        Decode(bytes, [&](auto& wire) { CodeBundle(wire, arrived); });
        arrived.doubtful = data.front() & DOUBT_BIT;
        replies.Append(arrived);
    }
}

HopHeader::HopHeader(Type type, bool last)
    : first(FirstByte(PacketKind::HOP, std::to_underlying(type) | (last ? LAST_POLL_BIT : 0)))
{
}

HopHeader
HopHeader::Peek(const Packet& packet)
{
    std::array<uint8_t, sizeof(HopHeader)> bytes{};
    packet.CopyData(bytes.data(), bytes.size());
    return std::bit_cast<HopHeader>(bytes);
}

Ptr<Packet>
HopHeader::Wrap(Ptr<const Packet> payload) const
{
    std::vector<uint8_t> bytes(std::from_range,
                               std::bit_cast<std::array<uint8_t, sizeof(HopHeader)>>(*this));
    if (payload)
    {
        bytes.append_range(ToBytes(*payload));
    }
    return ToPacket(bytes);
}

HopHeader::Type
HopHeader::GetType() const
{
    return static_cast<Type>(first & 7);
}

bool
HopHeader::IsLast() const
{
    return first & LAST_POLL_BIT;
}

uint32_t
PollHeader::AckFor(const Reply& reply)
{
    // Only keys have instances, and they never share a round with the other kinds.
    return reply.key.sensor << 8 | (reply.instance + static_cast<uint8_t>(reply.kind));
}

TypeId
PollHeader::GetTypeId()
{
    static TypeId tid = TypeId("ns3::wsn::PollHeader")
                            .SetParent<Header>()
                            .SetGroupName("Wsn")
                            .AddConstructor<PollHeader>();
    return tid;
}

TypeId
PollHeader::GetInstanceTypeId() const
{
    return GetTypeId();
}

uint32_t
PollHeader::GetSerializedSize() const
{
    return FIXED_BYTES + acks.size() * ACK_BYTES;
}

void
PollHeader::Serialize(Buffer::Iterator start) const
{
    start.WriteU8(
        FirstByte(PacketKind::POLL, std::to_underlying(purpose) | (last ? LAST_POLL_BIT : 0)));
    start.WriteU8(round);
    start.WriteU8(slot);
    start.WriteHtonU16(window);
    start.WriteHtonU32(napUs);
    start.WriteU8(acks.size());
    for (uint32_t ack : acks)
    {
        start.WriteHtonU32(ack);
    }
}

uint32_t
PollHeader::Deserialize(Buffer::Iterator start)
{
    const uint8_t first = start.ReadU8();
    purpose = static_cast<Purpose>(first & 7);
    last = first & LAST_POLL_BIT;
    round = start.ReadU8();
    slot = start.ReadU8();
    window = start.ReadNtohU16();
    napUs = start.ReadNtohU32();
    acks.resize(start.ReadU8());
    for (uint32_t& ack : acks)
    {
        ack = start.ReadNtohU32();
    }
    return GetSerializedSize();
}

void
PollHeader::Print(std::ostream& os) const
{
    os << "purpose=" << static_cast<int>(purpose) << " round=" << +round << " slot=" << +slot
       << " window=" << window << " nap=" << napUs << "us acks=" << acks.size();
}

} // namespace ns3::wsn
