// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-energy-meter.h"

#include <algorithm>
#include <utility>

namespace ns3::wsn
{

void
EnergyMeter::Add(RadioState state, double powerW, int64_t durationNs, int64_t count)
{
    // Converting to 128 bits is slow, and only kilowatts need it.
    const double femtowatts = powerW * 1e15 + 0.5;
    const __uint128_t whole =
        femtowatts < 9e18 ? static_cast<int64_t>(femtowatts) : static_cast<__uint128_t>(femtowatts);
    m_sums.at(std::to_underlying(state)) += whole * durationNs * count;
}

void
EnergyMeter::Add(const RadioEnergyModel& radio, int64_t count)
{
    for (RadioState state : {RadioState::SEND, RadioState::RECEIVE, RadioState::LISTEN})
    {
        Add(state, radio.GetPowerW(state), radio.GetTimeIn(state).GetNanoSeconds(), count);
        if (const double otherJ = radio.GetLumpsJ(state) - radio.GetOverdraftJ(state); otherJ != 0)
        {
            m_sums[std::to_underlying(state)] += static_cast<__int128_t>(otherJ * 1e24) * count;
        }
    }
}

RadioEnergy
EnergyMeter::Since(const EnergyMeter& earlier) const
{
    auto joules = [&](RadioState state) {
        const auto i = std::to_underlying(state);
        // An overdraft is rounded, and so may exceed the nanosecond that it is taken from.
        const auto difference = std::max<__int128_t>(m_sums[i] - earlier.m_sums[i], 0);
        return static_cast<double>(static_cast<long double>(difference) / 1e24L);
    };
    return {joules(RadioState::SEND), joules(RadioState::RECEIVE), joules(RadioState::LISTEN)};
}

} // namespace ns3::wsn
