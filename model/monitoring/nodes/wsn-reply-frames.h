// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_REPLY_FRAMES_H
#define WSN_REPLY_FRAMES_H

#include "ns3/wsn-monitoring-headers.h"
#include "ns3/wsn-sensor-application.h"

namespace ns3::wsn
{

struct Deployment;

/// How a node sends what it holds in a round.
struct Packing
{
    bool relay{false};       //!< It has children.
    bool merges{true};       //!< As the routing says.
    uint32_t headerBytes{0}; //!< What the MAC adds to each frame.
};

/// The frames that carry @p replies, which are used up. A relay first merges them, and pays for
/// that.
std::vector<Ptr<Packet>> PackReplies(SensorApplication& application,
                                     Deployment& deployment,
                                     Replies& replies,
                                     const Packing& packing);

/// Adds one of those frames to @p replies.
void ReceiveReplies(const Packet& frame, Bundle& bundle, Replies& replies);

} // namespace ns3::wsn

#endif // WSN_REPLY_FRAMES_H
