// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_LINK_H
#define WSN_LINK_H

#include <cstdint>

namespace ns3::wsn
{

/// One direction between two nodes, which go by the order of their devices.
struct Link
{
    uint32_t from;      //!< The sender.
    uint32_t to;        //!< The receiver.
    double probability; //!< That a frame arrives.
};

} // namespace ns3::wsn

#endif // WSN_LINK_H
