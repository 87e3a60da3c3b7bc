// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_AIR_SCHEDULE_H
#define WSN_AIR_SCHEDULE_H

#include "ns3/nstime.h"
#include "ns3/wsn-broadcast-channel.h"

#include <span>

namespace ns3::wsn
{

/// Gives each frame the first time at which it disturbs no receiver, and none of its own is
/// disturbed.
class AirSchedule
{
  public:
    /**
     * Returns the start, not before now.
     * @param from the sender
     * @param heard all who hear it
     * @param meant those of them for whom it is
     * @param duration with the gap after it
     */
    Time Reserve(uint32_t from,
                 std::span<const Link> heard,
                 std::span<const Link> meant,
                 Time duration);

    /// The same for a time in which some nodes listen.
    Time Reserve(std::span<const uint32_t> listeners, Time duration);

    /// When all that has been reserved is over.
    Time GetEnd() const;

  private:
    /// In steps of Time.
    struct Place
    {
        int64_t busyUntil{0};  //!< It sends or receives.
        int64_t quietUntil{0}; //!< It receives, so that its neighbours must not send.
        int64_t noisyUntil{0}; //!< A neighbour sends.
    };

    Place& At(uint32_t node);

    std::vector<Place> m_places;
    int64_t m_end{0};
};

} // namespace ns3::wsn

#endif // WSN_AIR_SCHEDULE_H
