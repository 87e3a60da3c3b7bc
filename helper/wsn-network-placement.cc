// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-network-helper.h"

#include "ns3/constant-position-mobility-model.h"
#include "ns3/random-variable-stream.h"
#include "ns3/wsn-error.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{

namespace
{

std::vector<Vector>
DrawPlaces(uint32_t count, Topology topology, double sideM, int64_t stream)
{
    const auto random = CreateObject<UniformRandomVariable>();
    random->SetStream(stream);
    const auto draw = [&](double margin) {
        const double x = random->GetValue(margin, sideM - margin);
        return Vector(x, random->GetValue(margin, sideM - margin), 0);
    };
    std::vector<Vector> centres(
        topology == Topology::CLUSTERS ? std::max(1L, std::lround(std::sqrt(count) / 2)) : 0);
    std::ranges::generate(centres, [&] { return draw(sideM / 6); });
    std::vector<Vector> places;
    while (places.size() < count)
    {
        if (centres.empty())
        {
            places.push_back(draw(0));
            continue;
        }
        // Box and Muller's normal pair.
        const double radius = sideM / 12 * std::sqrt(-2 * std::log1p(-random->GetValue()));
        const double angle = random->GetValue(0, 2 * M_PI);
        const Vector place = centres[places.size() % centres.size()] +
                             Vector(radius * std::cos(angle), radius * std::sin(angle), 0);
        if (std::min(place.x, place.y) >= 0 && std::max(place.x, place.y) <= sideM)
        {
            places.push_back(place);
        }
    }
    return places;
}

} // namespace

void
NetworkHelper::Spread(const NodeContainer& nodes,
                      Ptr<Node> server,
                      Topology topology,
                      double sideM,
                      int64_t stream)
{
    if (!(sideM > 0) || std::isinf(sideM))
    {
        throw Error("the side of a field must be above 0 m, not {}", sideM);
    }
    const uint32_t count = nodes.GetN();
    const bool regular = topology == Topology::GRID || topology == Topology::LINE;
    const auto drawn = regular ? std::vector<Vector>() : DrawPlaces(count, topology, sideM, stream);
    Vector centre;
    for (uint32_t i = 0; i < count; ++i)
    {
        if (!nodes.Get(i)->GetObject<MobilityModel>())
        {
            Place(nodes.Get(i),
                  !regular                     ? drawn[i]
                  : topology == Topology::GRID ? GetGridPlace(i, count, sideM)
                                               : Vector(sideM * (i + 1) / count, 0, 0));
        }
        const Vector position = nodes.Get(i)->GetObject<MobilityModel>()->GetPosition();
        centre.x += position.x / count;
        centre.y += position.y / count;
        centre.z += position.z / count;
    }
    if (server && !server->GetObject<MobilityModel>())
    {
        Place(server, topology == Topology::LINE ? Vector() : centre);
    }
}

void
NetworkHelper::PlaceOnGrid(const NodeContainer& nodes, Ptr<Node> server, double sideM)
{
    Spread(nodes, server, Topology::GRID, sideM);
}

Vector
NetworkHelper::GetGridPlace(uint32_t index, uint32_t count, double sideM)
{
    const auto columns = static_cast<uint32_t>(std::ceil(std::sqrt(count)));
    const uint32_t row = index / columns;
    return {(index % columns + 0.5) * sideM / columns, (row + 0.5) * sideM / columns, 0};
}

void
NetworkHelper::Place(Ptr<Node> node, const Vector& position)
{
    if (!node->GetObject<MobilityModel>())
    {
        node->AggregateObject(CreateObject<ConstantPositionMobilityModel>());
    }
    node->GetObject<MobilityModel>()->SetPosition(position);
}

} // namespace ns3::wsn
