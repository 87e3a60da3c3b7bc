// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-deployment.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-tree.h"

#include <ranges>
#include <utility>

namespace ns3::wsn
{

namespace
{

uint32_t
CheckSize(uint32_t sensors)
{
    if (sensors == 0 || sensors > Deployment::MAX_SENSORS)
    {
        throw Error("a network has 1 to {} sensors, not {}", Deployment::MAX_SENSORS, sensors);
    }
    return sensors;
}

} // namespace

Deployment::Deployment(uint32_t sensors)
    : field(CheckSize(sensors)),
      records(sensors),
      present(sensors)
{
}

EnergyMeter
Deployment::ReadMeter() const
{
    EnergyMeter meter;
    for (const SensorRecord& record : records)
    {
        if (record.radio)
        {
            meter.Add(*record.radio);
        }
    }
    return meter;
}

Strength
Deployment::GetStrength() const
{
    Strength strength;
    for (size_t i = 0; i < records.size(); ++i)
    {
        strength.alive += records[i].IsAlive();
        strength.covered += records[i].IsAlive() && present[i] && records[i].inTouch;
    }
    return strength;
}

void
Deployment::EndRound()
{
    for (const auto& [sensor, atNs] : arrivals)
    {
        SensorRecord& record = records[sensor];
        ++record.uplinks;
        record.latencyNs += atNs - roundBeganNs;
        record.lost -= record.lost > 0;
    }
    arrivals.clear();
}

void
Deployment::NoteTree(const Tree& tree)
{
    routes.resize(records.size());
    for (size_t i = 0; i < routes.size(); ++i)
    {
        routes[i].parent = tree.parents[i];
        routes[i].depth = tree.depths[i];
    }
    greatestDepth = std::max<uint32_t>(greatestDepth, tree.levels.size());
}

std::vector<bool>
Deployment::SettleRound(const Tree& tree)
{
    std::vector<bool> arrived(routes.size());
    for (const uint32_t sensor : tree.levels | std::views::join)
    {
        RouteRecord& route = routes[sensor];
        if (route.takenNs && route.parent != Routing::SERVER)
        {
            route.takenNs = routes[route.parent].takenNs;
        }
        arrived[sensor] = route.takenNs.has_value();
        for (size_t i = 0; route.takenNs && i < route.absorbed.size(); ++i)
        {
            NoteArrival(route.absorbed[i], *route.takenNs);
        }
    }
    for (RouteRecord& route : routes)
    {
        route.takenNs.reset();
        route.absorbed.clear();
    }
    return arrived;
}

bool
Deployment::CallRoll(uint32_t sensor)
{
    const SensorRecord& record = records[sensor];
    if (record.radio && record.radio->IsOn())
    {
        // A battery that runs out at this very instant may not have had its event yet.
        record.radio->GetEnergySource()->GetRemainingEnergy();
    }
    const bool woke = record.running && record.IsAlive();
    presentCount += woke - std::exchange(present[sensor], woke);
    return woke;
}

} // namespace ns3::wsn
