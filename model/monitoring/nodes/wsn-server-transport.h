// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_SERVER_TRANSPORT_H
#define WSN_SERVER_TRANSPORT_H

#include "ns3/random-variable-stream.h"
#include "ns3/traced-callback.h"
#include "ns3/wsn-fiber.h"
#include "ns3/wsn-polling-mac.h"
#include "ns3/wsn-routing-host.h"
#include "ns3/wsn-routing.h"
#include "ns3/wsn-tuned-mac.h"

namespace ns3::wsn
{

/// Carries a Session's requests through whichever MAC suits the link, and meters their energy.
class ServerTransport : public Transport
{
  public:
    /// From the server's attributes and trace sources.
    struct Settings
    {
        Ptr<Routing> routing;              //!< Not null.
        uint16_t heartbeatSteps;           //!< As the attribute.
        bool forcePackets;                 //!< Never take the tuned path.
        RoundTiming timing;                //!< A time of 0 is chosen to suit the link.
        Ptr<UniformRandomVariable> stream; //!< For the sensors' delays.
        const TracedCallback<const Request&>& broadcasts; //!< Each request.
        const TracedCallback<const Reply&>& uplinks;      //!< Each reply.
    };

    /// The star if all sensors have good links with the server, and otherwise the tree.
    static Ptr<Routing> ChooseRouting(const Deployment& deployment, const Endpoint& server);

    /// The functions that are not const must be called from @p fiber.
    ServerTransport(Deployment& deployment, Endpoint& endpoint, Fiber& fiber, Settings settings);

    /// Starts a step: the routing has its say.
    void Route(uint64_t step);

    /// Then wakes the sensors, and returns what they sent unasked.
    const Replies& WakeUp(uint64_t step, bool reports);

    const Replies& Exchange(Request& request) override;
    const Replies& ExchangeSlot() override;
    const Replies& Listen(const Hearing& hearing) override;
    void CloseAccount(Account account) override;
    Fabric GetFabric() const override;

    /// Sends the sensors to sleep.
    void Close();

    /// The next step begins at @p time.
    void IdleUntil(Time time);

    /// No step follows.
    void Finish();

    /// The energy booked to @p account since this was last called.
    RadioEnergy TakeEnergy(Account account);

    /// The energy that has not been taken.
    RadioEnergy GetOpenEnergy() const;

    Strength GetStrength() const;

    /// Brings the sensor's record up to date.
    void Settle(uint32_t sensor) const;

    /// Whether the tuned path has run every step so far.
    bool IsTuned() const;

    /// All frames so far, if they can differ from the messages.
    std::optional<uint64_t> CountFrames() const;

  private:
    void ChooseMac();
    std::unique_ptr<ServerMac> MakePacketMac();
    void StartCounting();
    void BeginRound();
    const Replies& AwaitReplies();

    Deployment& m_deployment;
    Endpoint& m_endpoint;
    Fiber& m_fiber;
    Settings m_settings;
    const bool m_star;
    std::unique_ptr<ServerMac> m_mac;
    std::optional<RoutingHost> m_host; //!< But for the star.
    uint64_t m_broadcasts{0};
    bool m_tuned{false};
    bool m_lossy{false}; //!< From the first step in which frames could be lost.
    EnergyMeter m_meter;
    std::array<RadioEnergy, 2> m_energy; //!< By Account.
};

} // namespace ns3::wsn

#endif // WSN_SERVER_TRANSPORT_H
