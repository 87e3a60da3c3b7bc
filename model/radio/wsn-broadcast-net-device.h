// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_BROADCAST_NET_DEVICE_H
#define WSN_BROADCAST_NET_DEVICE_H

#include "ns3/net-device.h"
#include "ns3/wsn-broadcast-channel.h"
#include "ns3/wsn-radio-energy-model.h"
#include "ns3/wsn-sparse-trace.h"

namespace ns3::wsn
{

/// A node's radio on a BroadcastChannel.
class BroadcastNetDevice : public NetDevice
{
  public:
    static TypeId GetTypeId();

    /// The payload of an 802.15.4 frame with short addresses.
    static constexpr uint16_t DEFAULT_MTU = 114;

    /// Says whether the schedule wakes the radio for a frame.
    using Filter = Callback<bool, const BroadcastChannel::Frame&>;

    void SetChannel(Ptr<BroadcastChannel> channel);

    /// The model that pays for this device's frames. Without one, the node is mains-powered.
    void SetRadio(Ptr<RadioEnergyModel> radio);
    Ptr<RadioEnergyModel> GetRadio() const;

    /// Without a filter, the device receives every frame that is addressed to it.
    void SetFilter(Filter filter);

    /// Whether a trace sink or a callback of the user's would see this device's frames.
    bool IsObserved() const;

    /// Something has begun to watch the frames.
    void NotifyWatched();

    /// For the channel, as are the next three. Each returns whether the radio is on and takes part.
    bool SetRadioState(RadioState state);
    bool StartSending(const BroadcastChannel::Frame& frame,
                      const BroadcastNetDevice* receiver,
                      double reachM);
    bool StartReceiving(const BroadcastChannel::Frame& frame);
    void Receive(BroadcastChannel::Frame frame);

    /**
     * Hands a frame to @p receiver at this instant, past the channel's queue, as if the two had the
     * air to themselves. Both radios pay for its air time, even if it is @p lost.
     */
    void SendAtOnce(Ptr<Packet> packet, BroadcastNetDevice& receiver, uint16_t protocol, bool lost);

    /// As Send(), with what the channel and an amplifier need to know of the frame.
    bool SendFrame(BroadcastChannel::Frame frame);

    /// The frames that it has begun to send, apart from those of SendAtOnce().
    uint64_t CountFrames() const;

    /// Pays for a check for a frame, at this instant.
    void PayCheck();

    /// In metres; NaN if either has no position.
    double GetDistanceTo(const BroadcastNetDevice& other) const;

    bool Send(Ptr<Packet> packet, const Address& destination, uint16_t protocol) override;
    bool SendFrom(Ptr<Packet> packet,
                  const Address& source,
                  const Address& destination,
                  uint16_t protocol) override;
    bool SupportsSendFrom() const override;
    void SetReceiveCallback(ReceiveCallback callback) override;
    void SetPromiscReceiveCallback(PromiscReceiveCallback callback) override;
    void SetIfIndex(uint32_t index) override;
    uint32_t GetIfIndex() const override;
    Ptr<Channel> GetChannel() const override;
    void SetAddress(Address address) override;
    Address GetAddress() const override;
    bool SetMtu(uint16_t mtu) override;
    uint16_t GetMtu() const override;
    bool IsLinkUp() const override;
    void AddLinkChangeCallback(Callback<void> callback) override;
    bool IsBroadcast() const override;
    Address GetBroadcast() const override;
    bool IsMulticast() const override;
    Address GetMulticast(Ipv4Address group) const override;
    Address GetMulticast(Ipv6Address group) const override;
    bool IsBridge() const override;
    bool IsPointToPoint() const override;
    Ptr<Node> GetNode() const override;
    void SetNode(Ptr<Node> node) override;
    bool NeedsArp() const override;

  private:
    void DoDispose() override;

    Ptr<Node> m_node;
    Ptr<BroadcastChannel> m_channel;
    Ptr<RadioEnergyModel> m_radio;
    Mac48Address m_address;
    uint16_t m_mtu{DEFAULT_MTU};
    uint32_t m_ifIndex{0};
    bool m_observed{false};
    uint64_t m_frames{0};
    Filter m_filter;
    ReceiveCallback m_receive;
    PromiscReceiveCallback m_promiscuousReceive;
    SparseTrace<Ptr<const Packet>> m_txTrace;
    SparseTrace<Ptr<const Packet>> m_rxTrace;
};

} // namespace ns3::wsn

#endif // WSN_BROADCAST_NET_DEVICE_H
