// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_HEAD_COUNT_H
#define WSN_HEAD_COUNT_H

#include <algorithm>
#include <cstdint>
#include <utility>

namespace ns3::wsn
{

/**
 * Whether living sensors seem to be cut off, from how many are heard. Each fall in that count may
 * be one death. Any more who are missing, and any who were never heard, are taken to be alive.
 */
class HeadCount
{
  public:
    explicit HeadCount(uint32_t sensors)
        : m_least(sensors)
    {
    }

    void Note(uint32_t heard)
    {
        m_least -= heard < std::exchange(m_heard, heard);
        m_least = std::max({m_least, heard, 1U});
    }

    /// The last count.
    uint32_t GetHeard() const
    {
        return m_heard;
    }

    bool IsShort() const
    {
        return m_heard < m_least;
    }

  private:
    uint32_t m_least;
    uint32_t m_heard{0};
};

} // namespace ns3::wsn

#endif // WSN_HEAD_COUNT_H
