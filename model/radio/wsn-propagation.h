// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_PROPAGATION_H
#define WSN_PROPAGATION_H

#include "ns3/net-device.h"
#include "ns3/node-container.h"
#include "ns3/propagation-loss-model.h"
#include "ns3/wsn-reach.h"

#include <unordered_map>

namespace ns3::wsn
{

/// Adds one normal draw to the loss between each pair of nodes, the same both ways and for all
/// time.
class ShadowingLossModel : public PropagationLossModel
{
  public:
    static TypeId GetTypeId();

  private:
    double DoCalcRxPower(double powerDbm,
                         Ptr<MobilityModel> a,
                         Ptr<MobilityModel> b) const override;
    int64_t DoAssignStreams(int64_t stream) override;

    double m_deviationDb{0};
    Ptr<UniformRandomVariable> m_stream{CreateObject<UniformRandomVariable>()};
    mutable std::optional<uint64_t> m_seed;
};

/// Lets each frame through, strong enough to collide, with its link's measured probability.
class MeasuredLossModel : public PropagationLossModel
{
  public:
    static TypeId GetTypeId();

    /// The links go by the places of the @p nodes.
    void SetLinks(const NodeContainer& nodes, const std::vector<Link>& links);

    double GetDelivery(const Node& from, const Node& to) const;

  private:
    double DoCalcRxPower(double powerDbm,
                         Ptr<MobilityModel> a,
                         Ptr<MobilityModel> b) const override;
    int64_t DoAssignStreams(int64_t stream) override;

    std::unordered_map<uint32_t, uint32_t> m_indices; //!< By Node::GetId().
    std::unique_ptr<LinkTable> m_links;
    Ptr<UniformRandomVariable> m_stream{CreateObject<UniformRandomVariable>()};
};

/// The share of short frames that arrive on a quiet channel, before any added loss; 1 if unknown.
double EstimateDelivery(Ptr<NetDevice> from, Ptr<NetDevice> to);

} // namespace ns3::wsn

#endif // WSN_PROPAGATION_H
