// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/wsn-error.h"
#include "ns3/wsn-radio-energy-model.h"
#include "ns3/wsn-text.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{

namespace
{

RadioProfile
FirstOrder(Amplifier amplifier, const RadioConditions& conditions)
{
    const double amperesPerJoulePerBit = conditions.bitRate / conditions.voltageV;
    const double electronicsJ = 50e-9;
    const double amplifierJ = amplifier.GetJoulesPerBit(conditions.distanceM);
    amplifier.distanceM = conditions.distanceM;
    amplifier.currentA = amplifierJ * amperesPerJoulePerBit;
    return {(electronicsJ + amplifierJ) * amperesPerJoulePerBit,
            electronicsJ * amperesPerJoulePerBit,
            0,
            0,
            amplifier};
}

} // namespace

double
Amplifier::GetJoulesPerBit(double overM) const
{
    return std::max(freeSpaceJ * std::pow(overM, 2), multipathJ * std::pow(overM, 4));
}

std::vector<std::string>
GetRadioProfileNames()
{
    return {"cc2420", "at86rf231", "cc2538", "first-order", "leach-2000"};
}

RadioProfile
FindRadioProfile(const std::string& name, const RadioConditions& conditions)
{
    if (name == "cc2420")
    {
        return {};
    }
    if (name == "at86rf231")
    {
        return {14e-3, 12.3e-3, 12.3e-3, 0.02e-6};
    }
    if (name == "cc2538")
    {
        return {24e-3, 20e-3, 20e-3, 1.3e-6};
    }
    if (name == "first-order")
    {
        return FirstOrder({10e-12, 0.0013e-12, 5e-9}, conditions);
    }
    if (name == "leach-2000")
    {
        return FirstOrder({100e-12, 0, 5e-9}, conditions);
    }
    throw Error("unknown radio '{}'; choose from {}", name, Join(GetRadioProfileNames(), ", "));
}

} // namespace ns3::wsn
