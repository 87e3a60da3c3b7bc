// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_COMPAT_H
#define WSN_COMPAT_H

// Every difference between the supported ns-3 releases is in this header.

#include "ns3/enum.h"
#include "ns3/wsn-version.h"

/// Application::AssignStreams is virtual from ns-3.42.
#if WSN_NS3_MINOR >= 42
#define WSN_ASSIGN_STREAMS_OVERRIDE override
#else
#define WSN_ASSIGN_STREAMS_OVERRIDE
#endif

namespace ns3
{

#if WSN_NS3_MINOR >= 42
namespace energy
{
}

namespace lrwpan
{
}
#endif

namespace wsn
{

// Write energy::EnergySource and lrwpan::LrWpanPhy with every release.
#if WSN_NS3_MINOR >= 42
namespace energy = ::ns3::energy;
namespace lrwpan = ::ns3::lrwpan;
#else
namespace energy = ::ns3;
namespace lrwpan = ::ns3;
#endif

/// The type of LrWpanPhy's states, for code that includes lr-wpan-phy.h.
#define WSN_LR_WPAN_PHY_STATE decltype(::ns3::wsn::lrwpan::IEEE_802_15_4_PHY_RX_ON)

/// The share of frames that an LrWpanErrorModel passes at 2.4 GHz. After ns-3.48 it takes the
/// rates.
double
GetSuccessRate(const auto& errors, double snr, uint32_t bits)
{
    if constexpr (requires { errors.GetChunkSuccessRate(snr, bits); })
    {
        return errors.GetChunkSuccessRate(snr, bits);
    }
    else
    {
        return errors.GetChunkSuccessRateOQPSK(snr, bits, 2000, 62.5);
    }
}

/// MakeEnumAccessor for a member of an unscoped enum type. Set such attributes as strings.
template <typename Enum, typename Owner>
Ptr<const AttributeAccessor>
MakeEnumMemberAccessor(Enum Owner::* member)
{
#if WSN_NS3_MINOR >= 41
    return MakeEnumAccessor<Enum>(member);
#else
    return MakeEnumAccessor(member);
#endif
}

} // namespace wsn
} // namespace ns3

#endif // WSN_COMPAT_H
