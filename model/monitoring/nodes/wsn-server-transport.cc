// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-server-transport.h"

#include "ns3/log.h"
#include "ns3/simulator.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-propagation.h"
#include "ns3/wsn-request-header.h"
#include "ns3/wsn-slotted-mac.h"
#include "ns3/wsn-tdma-mac.h"

#include <utility>

namespace ns3::wsn
{

NS_LOG_COMPONENT_DEFINE("WsnServerTransport");

/// Each beacon would reach all the others.
constexpr uint32_t MAX_CROWDED_TREE = 5000;

ServerTransport::ServerTransport(Deployment& deployment,
                                 Endpoint& endpoint,
                                 Fiber& fiber,
                                 Settings settings)
    : m_deployment(deployment),
      m_endpoint(endpoint),
      m_fiber(fiber),
      m_settings(std::move(settings)),
      m_star(DynamicCast<StarRouting>(m_settings.routing))
{
}

Ptr<Routing>
ServerTransport::ChooseRouting(const Deployment& deployment, const Endpoint& server)
{
    const auto isNear = [&](const SensorRecord& record) {
        const auto device = record.application->GetEndpoint().GetDevice();
        return std::min(EstimateDelivery(device, server.GetDevice()),
                        EstimateDelivery(server.GetDevice(), device)) >= 0.9;
    };
    const BroadcastChannel* ideal = server.GetIdealChannel();
    const bool star = !server.GetDevice() || (ideal && !ideal->IsLimited()) ||
                      std::ranges::all_of(deployment.records, isNear);
    return MakeRouting(star ? "star" : "tree");
}

void
ServerTransport::ChooseMac()
{
    if (m_lossy)
    {
        return;
    }
    const BroadcastChannel* channel = m_endpoint.GetIdealChannel();
    m_lossy = !channel || !channel->IsLossless();
    if (!m_mac && !m_lossy && m_star && !m_settings.forcePackets)
    {
        m_mac = std::make_unique<TunedMac>(m_deployment, m_endpoint);
        m_mac->SetDone([this] { m_fiber.Resume(); });
        m_tuned = true;
    }
    if (m_mac && !m_lossy && (!m_tuned || static_cast<TunedMac&>(*m_mac).IsOpen()))
    {
        return;
    }
    NS_LOG_INFO("From now on packet by packet, " << (m_lossy ? "with repeats" : "by schedule"));
    if (std::exchange(m_tuned, false))
    {
        static_cast<TunedMac&>(*m_mac).HandOver();
    }
    m_mac.reset();
    m_mac = MakePacketMac();
    m_mac->SetDone([this] { m_fiber.Resume(); });
    if (!m_endpoint.CountFrames() && (m_lossy || !m_star || channel->IsLimited()))
    {
        StartCounting();
    }
    if (!m_star && !m_host)
    {
        m_host.emplace(m_deployment, m_endpoint, *m_settings.routing, DrawSeed(*m_settings.stream));
    }
}

std::unique_ptr<ServerMac>
ServerTransport::MakePacketMac()
{
    Routing& routing = *m_settings.routing;
    routing.CheckSize(m_deployment.records.size());
    if (!m_star && !m_endpoint.GetDevice())
    {
        throw Error(
            "over sockets, routing is the IP stack's job; give the server no routing but the star");
    }
    if (const BroadcastChannel* ideal = m_endpoint.GetIdealChannel();
        ideal && !ideal->IsLimited() && dynamic_cast<TreeRouting*>(&routing) &&
        m_deployment.records.size() > MAX_CROWDED_TREE)
    {
        throw Error("a tree in which all hear all takes up to {} sensors; give the channel a range",
                    MAX_CROWDED_TREE);
    }
    if (!m_lossy)
    {
        return std::make_unique<TdmaMac>(m_deployment,
                                         m_endpoint,
                                         routing,
                                         m_settings.heartbeatSteps);
    }
    const uint64_t seed = DrawSeed(*m_settings.stream);
    if (!m_star)
    {
        return std::make_unique<SlottedMac>(m_deployment, m_endpoint, routing, seed);
    }
    const RoundTiming& given = m_settings.timing;
    const RoundTiming usual = PollingMac::GetDefaultTiming(m_endpoint);
    const RoundTiming timing{given.replySlot.IsZero() ? usual.replySlot : given.replySlot,
                             given.guard.IsZero() ? usual.guard : given.guard,
                             given.quietPolls};
    return std::make_unique<PollingMac>(m_deployment, m_endpoint, timing, seed);
}

void
ServerTransport::StartCounting()
{
    // So far each message was one frame.
    m_endpoint.StartCounting(m_broadcasts);
    for (const SensorRecord& record : m_deployment.records)
    {
        record.application->GetEndpoint().StartCounting(record.uplinks);
    }
}

std::optional<uint64_t>
ServerTransport::CountFrames() const
{
    std::optional<uint64_t> frames = m_endpoint.CountFrames();
    for (size_t i = 0; frames && i < m_deployment.records.size(); ++i)
    {
        *frames += m_deployment.records[i].application->GetEndpoint().CountFrames().value_or(0);
    }
    return frames;
}

Fabric
ServerTransport::GetFabric() const
{
    if (m_star)
    {
        return Fabric::STAR;
    }
    if (m_lossy)
    {
        return Fabric::ACKNOWLEDGED;
    }
    return TdmaMac::Floods(*m_settings.routing, *m_endpoint.GetIdealChannel()) ? Fabric::FLOODED
                                                                               : Fabric::RELAYED;
}

void
ServerTransport::BeginRound()
{
    m_deployment.roundBeganNs = Simulator::Now().GetNanoSeconds();
}

void
ServerTransport::Route(uint64_t step)
{
    if (m_mac)
    {
        m_mac->EndStep();
    }
    ChooseMac();
    if (step == 0)
    {
        m_meter = m_mac->ReadMeter(); // What came before is no query's.
    }
    m_deployment.field.Latch();
    if (m_host && m_host->StartStep(step, [this] { m_fiber.Resume(); }))
    {
        m_fiber.Wait();
    }
}

const Replies&
ServerTransport::WakeUp(uint64_t step, bool reports)
{
    BeginRound();
    m_mac->WakeUp(step, reports || m_deployment.hasTriggers);
    return AwaitReplies();
}

const Replies&
ServerTransport::Exchange(Request& request)
{
    request.best = m_star ? 0 : request.best;
    if (!m_settings.broadcasts.IsEmpty())
    {
        m_fiber.CallOutside([&] { m_settings.broadcasts(request); });
    }
    NS_LOG_DEBUG("Request " << RequestHeader(request));
    ++m_broadcasts;
    BeginRound();
    m_mac->Exchange(request);
    return AwaitReplies();
}

const Replies&
ServerTransport::ExchangeSlot()
{
    m_mac->ExchangeSlot();
    return AwaitReplies();
}

const Replies&
ServerTransport::Listen(const Hearing& hearing)
{
    BeginRound();
    m_mac->Listen(hearing);
    return AwaitReplies();
}

void
ServerTransport::Close()
{
    m_mac->Close();
    AwaitReplies();
}

const Replies&
ServerTransport::AwaitReplies()
{
    m_fiber.Wait();
    m_deployment.EndRound();
    const Replies& replies = m_mac->GetReplies();
    for (size_t i = 0; !m_settings.uplinks.IsEmpty() && i < replies.list.size(); ++i)
    {
        m_fiber.CallOutside([&] { m_settings.uplinks(replies.list[i]); });
    }
    return replies;
}

void
ServerTransport::IdleUntil(Time time)
{
    m_mac->IdleUntil(time);
}

void
ServerTransport::Finish()
{
    if (m_mac)
    {
        m_mac->EndStep();
    }
    if (m_tuned)
    {
        m_mac.reset(); // Hands the radios back, and makes room for the results.
    }
}

void
ServerTransport::CloseAccount(Account account)
{
    if (m_mac)
    {
        const EnergyMeter earlier = std::exchange(m_meter, m_mac->ReadMeter());
        m_energy[std::to_underlying(account)] += m_meter.Since(earlier);
    }
}

RadioEnergy
ServerTransport::TakeEnergy(Account account)
{
    return std::exchange(m_energy[std::to_underlying(account)], {});
}

RadioEnergy
ServerTransport::GetOpenEnergy() const
{
    // A MAC's own meter is exact only between rounds.
    RadioEnergy open = m_deployment.ReadMeter().Since(m_meter);
    return (open += m_energy[0]) += m_energy[1];
}

Strength
ServerTransport::GetStrength() const
{
    return m_mac ? m_mac->GetStrength() : m_deployment.GetStrength();
}

void
ServerTransport::Settle(uint32_t sensor) const
{
    if (m_mac)
    {
        m_mac->Settle(sensor);
    }
}

bool
ServerTransport::IsTuned() const
{
    return m_tuned;
}

} // namespace ns3::wsn
