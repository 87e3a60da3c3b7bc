// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_ENDPOINT_H
#define WSN_ENDPOINT_H

#include "ns3/address.h"
#include "ns3/callback.h"
#include "ns3/net-device.h"
#include "ns3/object.h"
#include "ns3/packet.h"
#include "ns3/simple-ref-count.h"
#include "ns3/socket.h"
#include "ns3/wsn-broadcast-channel.h"

#include <memory>

namespace ns3::wsn
{

/**
 * Lets an application put a device's receiver to sleep. Aggregate one to the NetDevice; a device
 * without one listens all the time.
 */
class RadioSwitch : public Object
{
  public:
    static TypeId GetTypeId()
    {
        static TypeId tid = TypeId("ns3::wsn::RadioSwitch").SetParent<Object>().SetGroupName("Wsn");
        return tid;
    }

    /// Whether the receiver is on between frames. Frames that wait to be sent still go out.
    virtual void SetAwake(bool awake) = 0;
};

/**
 * Where an application sends and receives: any broadcast-capable NetDevice, or a datagram socket.
 * Some devices lose the protocol number, so a receiver checks each packet's first byte.
 */
class Endpoint : public SimpleRefCount<Endpoint>
{
  public:
    /// The EtherType of this module's frames: IEEE 802's first local experimental one.
    static constexpr uint16_t PROTOCOL = 0x88b5;

    /// The first byte of a routing's frames.
    static constexpr uint8_t ROUTING_BYTE = 0x60;

    /// On the ideal channel, says whether the radio is on for a frame.
    using Filter = Callback<bool, const BroadcastChannel::Frame&>;

    /// Gets a packet and its sender's address.
    using Receiver = Callback<void, Ptr<const Packet>, const Address&>;

    /// Sends straight over a device.
    explicit Endpoint(Ptr<NetDevice> device);

    /// Sends through a bound socket, on which @p everyone reaches all other nodes.
    Endpoint(Ptr<Socket> socket, const Address& everyone);

    /// Comes before all below. Delivers packets, in place of any earlier receiver. The endpoint
    /// must outlive the simulation's events.
    void Open(Receiver receiver, Filter filter = {});

    /// After that, the same for a routing's frames.
    void OpenRouting(Receiver receiver, Filter filter);
    /// With an amplifier, the frame carries @p reachM, or else as far as it can.
    void Broadcast(Ptr<Packet> packet, FrameUse use = FrameUse::CONTROL, double reachM = NAN);
    void SendTo(Ptr<Packet> packet, const Address& destination, FrameUse use = FrameUse::CONTROL);

    /// For one receiver, but once only: where a MAC would acknowledge and repeat it, as a
    /// broadcast.
    void SendOnce(Ptr<Packet> packet, const Endpoint& receiver, FrameUse use);

    /// Begins to count frames, from @p before.
    void StartCounting(uint64_t before);

    /// Those on the air, acknowledgements included; of another link than ours and lr-wpan, the
    /// packets.
    std::optional<uint64_t> CountFrames() const;

    /// For a device: throws Error if it would drop a frame of this size.
    void RequireRoom(uint32_t bytes) const;

    /// Uses the device's RadioSwitch, if it has one. A socket's node may be a relay, and stays on.
    void SetAwake(bool awake);
    /// The same for a device, which may be null, whose application starts later.
    static void PutToSleep(Ptr<NetDevice> device);

    /// Null unless the device is on the ideal channel.
    BroadcastNetDevice* GetIdealDevice() const;

    /// Likewise.
    BroadcastChannel* GetIdealChannel() const;

    /// Null for a socket.
    Ptr<NetDevice> GetDevice() const;

  private:
    void ReceiveFromDevice(Ptr<NetDevice> device,
                           Ptr<const Packet> packet,
                           uint16_t protocol,
                           const Address& from,
                           const Address& to,
                           NetDevice::PacketType type);
    void ReceiveFromSocket(Ptr<Socket> socket);
    bool IsConcerned(const BroadcastChannel::Frame& frame) const;
    void Send(Ptr<Packet> packet, const Address& destination, FrameUse use, double reachM);
    void CountFrame(Ptr<const Packet> frame);

    /// Kept apart, since the tuned path never opens its million endpoints.
    struct Port
    {
        Ptr<Socket> socket;
        Address everyone;
        RadioSwitch* radioSwitch{nullptr}; //!< Aggregated to the device.
        Receiver receiver;
        BroadcastNetDevice* ideal{nullptr};
        Filter filter{};
        Receiver router{};
        Filter routerFilter{};
        std::optional<uint64_t> frames{}; //!< Without those that an ideal device counts.
        bool countsPackets{false};
    };

    Ptr<NetDevice> m_device;
    std::unique_ptr<Port> m_port;
};

} // namespace ns3::wsn

#endif // WSN_ENDPOINT_H
