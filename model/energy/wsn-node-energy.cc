// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-node-energy.h"

#include "ns3/energy-source-container.h"
#include "ns3/node.h"
#include "ns3/wsn-error.h"

namespace ns3::wsn
{
namespace
{

bool
HasLoad(Ptr<energy::EnergySource> source)
{
    // A source gives out its models only by their exact type.
    for (uint32_t i = 0; i < TypeId::GetRegisteredN(); ++i)
    {
        const TypeId type = TypeId::GetRegistered(i);
        if (type.IsChildOf(energy::DeviceEnergyModel::GetTypeId()) &&
            source->FindDeviceEnergyModels(type).GetN() > 0)
        {
            return true;
        }
    }
    return false;
}

} // namespace

Ptr<energy::EnergySource>
FindEnergySource(Ptr<Node> node)
{
    auto sources = node->GetObject<energy::EnergySourceContainer>();
    if (!sources && node->GetObject<energy::EnergySource>())
    {
        throw Error("the energy source of node {} must be in an EnergySourceContainer on the node, "
                    "where an EnergySourceHelper puts it",
                    node->GetId());
    }
    return sources && sources->GetN() > 0 ? sources->Get(0) : nullptr;
}

Ptr<RadioEnergyModel>
WatchEnergy(Ptr<Node> node)
{
    const auto sources = node->GetObject<energy::EnergySourceContainer>();
    if (sources && sources->GetN() > 1 && !HasLoad(sources->Get(sources->GetN() - 1)))
    {
        throw Error(
            "nothing draws on the last energy source of node {}; install it before the network",
            node->GetId());
    }
    auto radio = RadioEnergyModel::Find(node);
    if (auto source = radio ? nullptr : FindEnergySource(node))
    {
        radio = CreateObject<RadioEnergyModel>();
        radio->SetOnlyWatching();
        radio->Connect(source);
    }
    return radio;
}

} // namespace ns3::wsn
