// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_RADIO_PROFILE_H
#define WSN_RADIO_PROFILE_H

#include <string>
#include <vector>

namespace ns3::wsn
{

/// The current that a radio draws in each state. The defaults are a CC2420's at 0 dBm.
struct RadioProfile
{
    double sendA{17.4e-3};    //!< While a frame goes out.
    double receiveA{18.8e-3}; //!< While a frame comes in.
    double listenA{18.8e-3};  //!< With the receiver on and no frame coming in.
    double sleepA{20e-6};     //!< Otherwise.
};

/// The names that FindRadioProfile() knows.
std::vector<std::string> GetRadioProfileNames();

/// What turns an energy per bit into a current.
struct RadioConditions
{
    double distanceM{0};   //!< To the receiver.
    double bitRate{250e3}; //!< In bits a second.
    double voltageV{3};    //!< Of the supply.
};

/**
 * The profile of a data sheet, or `first-order`: the LEACH literature's energy per bit. Only that
 * one depends on the conditions.
 */
RadioProfile FindRadioProfile(const std::string& name, const RadioConditions& conditions = {});

} // namespace ns3::wsn

#endif // WSN_RADIO_PROFILE_H
