// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-energy-helper.h"

#include "ns3/double.h"
#include "ns3/mobility-model.h"
#include "ns3/simulator.h"
#include "ns3/wsn-broadcast-net-device.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-lr-wpan-radio.h"
#include "ns3/wsn-node-energy.h"
#include "ns3/wsn-power-supply.h"

namespace ns3::wsn
{

namespace
{

Ptr<energy::EnergySource>
AddSource(Ptr<Node> node, Ptr<energy::EnergySource> source, Ptr<PowerSupply> supply)
{
    source->SetNode(node);
    auto sources = CopyObject(supply);
    sources->Add(source);
    node->AggregateObject(sources);
    return source;
}

double
GetDistanceM(Ptr<Node> a, Ptr<Node> b)
{
    auto from = a->GetObject<MobilityModel>();
    auto to = b ? b->GetObject<MobilityModel>() : nullptr;
    return from && to ? from->GetDistanceFrom(to) : 0;
}

} // namespace

void
EnergyHelper::SetBatteryAttribute(const std::string& name, const AttributeValue& value)
{
    m_battery.Set(name, value);
}

void
EnergyHelper::SetInitialEnergy(std::function<double(uint32_t)> joules)
{
    m_initialEnergy = std::move(joules);
}

void
EnergyHelper::SetRadioAttribute(const std::string& name, const AttributeValue& value)
{
    m_radio.Set(name, value);
}

void
EnergyHelper::SetRadio(const std::string& profile)
{
    FindRadioProfile(profile); // Refuses an unknown name now.
    m_profile = profile;
}

void
EnergyHelper::SetReceiver(Ptr<Node> receiver)
{
    m_receiver = receiver;
}

void
EnergyHelper::Install(const NetDeviceContainer& devices) const
{
    RequireFineTime();
    // Copying is several times faster than setting the attributes of each object.
    const auto battery = m_battery.Create<Battery>();
    const auto supply = CreateObject<PowerSupply>();
    std::vector<std::pair<Ptr<RadioEnergyModel>, RadioConditions>> profiled;
    const auto prototype = m_radio.Create<RadioEnergyModel>();
    for (auto device = devices.Begin(); device != devices.End(); ++device)
    {
        Ptr<Node> node = (*device)->GetNode();
        const auto ideal = DynamicCast<BroadcastNetDevice>(*device);
        const auto lrWpan = DynamicCast<lrwpan::LrWpanNetDevice>(*device);
        if (!ideal && !lrWpan)
        {
            throw Error("EnergyHelper has no model for a {}",
                        (*device)->GetInstanceTypeId().GetName());
        }
        if (ideal ? bool(ideal->GetRadio()) : bool(lrWpan->GetObject<LrWpanRadio>()))
        {
            throw Error("the device of node {} has an energy model already", node->GetId());
        }

        auto source = FindEnergySource(node);
        if (!source)
        {
            source = AddSource(node, CopyObject(battery), supply);
            if (m_initialEnergy)
            {
                source->SetAttribute("InitialEnergyJ",
                                     DoubleValue(m_initialEnergy(device - devices.Begin())));
            }
        }
        auto radio = CopyObject(prototype);
        if (!m_profile.empty())
        {
            RadioConditions conditions;
            conditions.distanceM = m_receiver ? GetDistanceM(node, m_receiver) : 0;
            conditions.voltageV = source->GetSupplyVoltage();
            if (ideal)
            {
                conditions.bitRate =
                    StaticCast<BroadcastChannel>(ideal->GetChannel())->GetDataRate().GetBitRate();
            }
            radio->SetProfile(FindRadioProfile(m_profile, conditions));
            if (m_receiver && FindRadioProfile(m_profile).amplifier)
            {
                profiled.emplace_back(radio, conditions);
            }
        }
        radio->Connect(source);

        if (ideal)
        {
            ideal->SetRadio(radio);
        }
        else
        {
            auto follower = CreateObject<LrWpanRadio>();
            follower->Attach(lrWpan, radio);
            lrWpan->AggregateObject(follower);
        }
    }
    if (!profiled.empty())
    {
        // Once more at the start, since a script may place the nodes after this.
        Simulator::ScheduleNow([profiled, profile = m_profile, receiver = m_receiver] {
            for (auto [radio, conditions] : profiled)
            {
                const auto source = radio->GetEnergySource();
                conditions.distanceM = GetDistanceM(source->GetNode(), receiver);
                radio->SetProfile(FindRadioProfile(profile, conditions));
            }
        });
    }
}

Ptr<energy::EnergySource>
EnergyHelper::InstallBattery(Ptr<Node> node) const
{
    if (FindEnergySource(node))
    {
        throw Error("node {} has an energy source already", node->GetId());
    }
    return AddSource(node, m_battery.Create<Battery>(), CreateObject<PowerSupply>());
}

} // namespace ns3::wsn
