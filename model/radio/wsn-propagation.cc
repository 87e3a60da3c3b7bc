// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-propagation.h"

#include "ns3/double.h"
#include "ns3/lr-wpan-error-model.h"
#include "ns3/lr-wpan-net-device.h"
#include "ns3/spectrum-channel.h"
#include "ns3/wsn-broadcast-net-device.h"

#include <boost/random/normal_distribution.hpp>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(ShadowingLossModel);
NS_OBJECT_ENSURE_REGISTERED(MeasuredLossModel);

TypeId
ShadowingLossModel::GetTypeId()
{
    static TypeId tid = TypeId("ns3::wsn::ShadowingLossModel")
                            .SetParent<PropagationLossModel>()
                            .SetGroupName("Wsn")
                            .AddConstructor<ShadowingLossModel>()
                            .AddAttribute("DeviationDb",
                                          "The standard deviation of the draw.",
                                          DoubleValue(4),
                                          MakeDoubleAccessor(&ShadowingLossModel::m_deviationDb),
                                          MakeDoubleChecker<double>(0));
    return tid;
}

double
ShadowingLossModel::DoCalcRxPower(double powerDbm, Ptr<MobilityModel> a, Ptr<MobilityModel> b) const
{
    m_seed = m_seed ? *m_seed : DrawSeed(*m_stream);
    const auto [low, high] =
        std::minmax({a->GetObject<Node>()->GetId(), b->GetObject<Node>()->GetId()});
    Random random(CounterDraw(*m_seed, uint64_t{low} << 32 | high));
    return powerDbm - m_deviationDb * boost::random::normal_distribution<double>()(random);
}

int64_t
ShadowingLossModel::DoAssignStreams(int64_t stream)
{
    m_stream->SetStream(stream);
    m_seed.reset();
    return 1;
}

TypeId
MeasuredLossModel::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::wsn::MeasuredLossModel").SetParent<PropagationLossModel>().SetGroupName("Wsn");
    return tid;
}

void
MeasuredLossModel::SetLinks(const NodeContainer& nodes, const std::vector<Link>& links)
{
    m_links = std::make_unique<LinkTable>(nodes.GetN(), links);
    for (uint32_t i = 0; i < nodes.GetN(); ++i)
    {
        m_indices[nodes.Get(i)->GetId()] = i;
    }
}

double
MeasuredLossModel::GetDelivery(const Node& from, const Node& to) const
{
    const auto sender = m_indices.find(from.GetId());
    const auto receiver = m_indices.find(to.GetId());
    return sender == m_indices.end() || receiver == m_indices.end()
               ? 0
               : m_links->GetDelivery(sender->second, receiver->second);
}

double
MeasuredLossModel::DoCalcRxPower(double powerDbm, Ptr<MobilityModel> a, Ptr<MobilityModel> b) const
{
    // Equal signals would survive each other in ns-3's error model, so they spread over 20 dB.
    const double delivery = GetDelivery(*a->GetObject<Node>(), *b->GetObject<Node>());
    const double draw = delivery > 0 ? m_stream->GetValue() : 1;
    return powerDbm - (draw < delivery ? 70 + 20 * draw / delivery : 300);
}

int64_t
MeasuredLossModel::DoAssignStreams(int64_t stream)
{
    m_stream->SetStream(stream);
    return 1;
}

double
EstimateDelivery(Ptr<NetDevice> from, Ptr<NetDevice> to)
{
    if (const auto ideal = DynamicCast<BroadcastNetDevice>(from))
    {
        return StaticCast<BroadcastChannel>(from->GetChannel())
            ->GetDelivery(*ideal, dynamic_cast<BroadcastNetDevice&>(*to));
    }
    const auto channel = DynamicCast<lrwpan::LrWpanNetDevice>(from)
                             ? DynamicCast<SpectrumChannel>(from->GetChannel())
                             : nullptr;
    const auto loss = channel ? channel->GetPropagationLossModel() : nullptr;
    if (const auto measured = DynamicCast<MeasuredLossModel>(loss))
    {
        return measured->GetDelivery(*from->GetNode(), *to->GetNode());
    }
    const auto a = loss ? from->GetNode()->GetObject<MobilityModel>() : nullptr;
    const auto b = loss ? to->GetNode()->GetObject<MobilityModel>() : nullptr;
    if (!a || !b)
    {
        return 1;
    }
    // At LrWpanPhy's default power of 0 dBm, against its thermal noise.
    const double noiseDbm = -106.99;
    const uint32_t bits = 8 * 45;
    const auto errors = CreateObject<lrwpan::LrWpanErrorModel>();
    return GetSuccessRate(*errors,
                          std::pow(10, (loss->CalcRxPower(0, a, b) - noiseDbm) / 10),
                          bits);
}

} // namespace ns3::wsn
