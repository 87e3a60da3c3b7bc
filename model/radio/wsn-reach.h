// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_REACH_H
#define WSN_REACH_H

#include "ns3/mobility-model.h"
#include "ns3/wsn-broadcast-channel.h"

#include <unordered_map>

namespace ns3::wsn
{

/// Who hears whom, where not everyone does. Nodes go by their index on the channel.
class Reach
{
  public:
    virtual ~Reach() = default;

    /// The probability that a frame arrives.
    virtual double GetDelivery(uint32_t from, uint32_t to) = 0;

    /// The links from a node whose probability is above 0.
    virtual std::vector<Link> GetLinks(uint32_t from) = 0;
};

/// Measured links.
class LinkTable : public Reach
{
  public:
    /// Throws Error for a node that is not there, or a probability out of range.
    LinkTable(uint32_t nodes, const std::vector<Link>& links);

    double GetDelivery(uint32_t from, uint32_t to) override;
    std::vector<Link> GetLinks(uint32_t from) override;

  private:
    std::vector<std::vector<Link>> m_links; //!< By sender.
};

/// Everyone within a range. The places of moving nodes are up to a tenth of a second old.
class Disc : public Reach
{
  public:
    Disc(std::vector<Ptr<MobilityModel>> nodes, double rangeM);
    ~Disc() override;

    double GetDelivery(uint32_t from, uint32_t to) override;
    std::vector<Link> GetLinks(uint32_t from) override;

  private:
    void NotifyCourseChange(Ptr<const MobilityModel> node);
    void Refresh();
    bool IsWithin(uint32_t a, uint32_t b) const;

    /// Of a square of the range's side, this many squares from the one that holds @p place.
    uint64_t GetCell(const Vector& place, int dx = 0, int dy = 0) const;

    std::vector<Ptr<MobilityModel>> m_nodes;
    double m_rangeM;
    std::vector<Vector> m_places;
    std::unordered_map<uint64_t, std::vector<uint32_t>> m_cells;
    Time m_validUntil{-1};
};

} // namespace ns3::wsn

#endif // WSN_REACH_H
