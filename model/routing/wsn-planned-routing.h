// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_PLANNED_ROUTING_H
#define WSN_PLANNED_ROUTING_H

#include "ns3/wsn-routing.h"

namespace ns3::wsn
{

/// A routing that is worked out from all positions, anew after a death or a move, and sends no
/// frames for that.
class PlannedRouting : public Routing
{
  public:
    uint32_t GetParent(uint32_t node) const override;
    void StartStep(uint64_t step) override;
    bool Floods() const override;
    uint32_t GetMaxSize() const override;

  protected:
    /// A living node.
    struct Place
    {
        uint32_t node;   //!< Its index.
        Vector position; //!< Now.
    };

    /// Sets the parents of the living, all of which are NO_ROUTE before.
    virtual void Plan(std::vector<Place> living, const Vector& server) = 0;

    std::vector<uint32_t> m_parents; //!< By node.

  private:
    std::vector<Place> m_living; //!< Of the last plan.
};

} // namespace ns3::wsn

#endif // WSN_PLANNED_ROUTING_H
