// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_WIRE_H
#define WSN_WIRE_H

#include "ns3/buffer.h"
#include "ns3/packet.h"

#include <array>
#include <bit>
#include <boost/endian/conversion.hpp>
#include <span>
#include <vector>

namespace ns3::wsn
{

// A header's layout is one function that names its fields to a wire: each of these three in turn.

/// Counts the bytes.
struct WireSizer
{
    static constexpr bool READS = false;

    void operator()(const auto&... fields)
    {
        bytes += (sizeof fields + ...);
    }

    uint32_t bytes{0}; //!< So far.
};

/// Writes numbers in network order.
struct WireWriter
{
    static constexpr bool READS = false;

    void operator()(const auto&... fields)
    {
        (Write(fields), ...);
    }

    template <typename Number>
    void Write(Number number)
    {
        std::array<uint8_t, sizeof number> bytes;
        boost::endian::endian_store<Number, sizeof number, boost::endian::order::big>(bytes.data(),
                                                                                      number);
        place.Write(bytes.data(), bytes.size());
    }

    Buffer::Iterator place; //!< Of the next.
};

/// Reads them back. Beyond the buffer's end they are 0.
struct WireReader
{
    static constexpr bool READS = true;

    void operator()(auto&... fields)
    {
        (Read(fields), ...);
    }

    template <typename Number>
    void Read(Number& number)
    {
        std::array<uint8_t, sizeof number> bytes{};
        place.Read(bytes.data(), std::min<uint32_t>(bytes.size(), place.GetRemainingSize()));
        number = boost::endian::endian_load<Number, sizeof number, boost::endian::order::big>(
            bytes.data());
    }

    Buffer::Iterator place; //!< Of the next.
};

/// The bytes of a layout, which is a function of a wire.
std::vector<uint8_t>
Encode(auto layout)
{
    WireSizer sizer;
    layout(sizer);
    Buffer buffer;
    buffer.AddAtStart(sizer.bytes);
    WireWriter writer{buffer.Begin()};
    layout(writer);
    return {buffer.PeekData(), buffer.PeekData() + sizer.bytes};
}

/// Reads them back, and returns how many the layout took.
size_t
Decode(std::span<const uint8_t> bytes, auto layout)
{
    Buffer buffer;
    buffer.AddAtStart(bytes.size());
    buffer.Begin().Write(bytes.data(), bytes.size());
    WireReader reader{buffer.Begin()};
    layout(reader);
    return bytes.size() - reader.place.GetRemainingSize();
}

inline std::vector<uint8_t>
ToBytes(const Packet& packet)
{
    std::vector<uint8_t> bytes(packet.GetSize());
    packet.CopyData(bytes.data(), bytes.size());
    return bytes;
}

inline Ptr<Packet>
ToPacket(std::span<const uint8_t> bytes)
{
    return Create<Packet>(bytes.data(), bytes.size());
}

/// Fields that are there only sometimes, and otherwise keep their defaults.
void
CodeIf(auto& wire, bool present, auto&... fields)
{
    if (present)
    {
        wire(fields...);
    }
}

/// A length of type @p Length, and then each element through @p code.
template <typename Length, typename Wire>
void
CodeList(Wire& wire, auto& list, auto code)
{
    auto length = static_cast<Length>(list.size());
    wire(length);
    if constexpr (Wire::READS)
    {
        list.resize(std::min<size_t>(length, wire.place.GetRemainingSize()));
    }
    for (auto& element : list)
    {
        code(element);
    }
}

} // namespace ns3::wsn

#endif // WSN_WIRE_H
