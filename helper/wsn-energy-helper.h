// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_ENERGY_HELPER_H
#define WSN_ENERGY_HELPER_H

#include "ns3/net-device-container.h"
#include "ns3/node.h"
#include "ns3/object-factory.h"
#include "ns3/wsn-battery.h"
#include "ns3/wsn-radio-energy-model.h"

#include <functional>
#include <string>

namespace ns3::wsn
{

/**
 * Gives devices a RadioEnergyModel, on the node's first energy source or else on a new Battery.
 * For any lr-wpan scenario, `EnergyHelper().Install(devices)` is all that it takes.
 */
class EnergyHelper
{
  public:
    void SetBatteryAttribute(const std::string& name, const AttributeValue& value);
    void SetRadioAttribute(const std::string& name, const AttributeValue& value);

    /// Gives each new battery joules of its own, by the place of its device in Install().
    void SetInitialEnergy(std::function<double(uint32_t)> joules);

    /// Takes the currents from FindRadioProfile(), in place of the attributes.
    void SetRadio(const std::string& profile);

    /// Where frames go, for a profile that depends on distance.
    void SetReceiver(Ptr<Node> receiver);

    /// For BroadcastNetDevices and LrWpanNetDevices, before the simulation runs.
    void Install(const NetDeviceContainer& devices) const;

    /// Only a battery, for a node whose radio has a model of its own.
    Ptr<energy::EnergySource> InstallBattery(Ptr<Node> node) const;

  private:
    ObjectFactory m_battery{Battery::GetTypeId().GetName()};
    ObjectFactory m_radio{RadioEnergyModel::GetTypeId().GetName()};
    std::string m_profile;
    std::function<double(uint32_t)> m_initialEnergy;
    Ptr<Node> m_receiver;
};

} // namespace ns3::wsn

#endif // WSN_ENERGY_HELPER_H
