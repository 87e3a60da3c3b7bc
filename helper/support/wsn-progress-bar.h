// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_PROGRESS_BAR_H
#define WSN_PROGRESS_BAR_H

#include <chrono>
#include <string>

namespace ns3::wsn
{

/// A bar on standard error, shown only in a terminal and after a second, and erased at the end.
class ProgressBar
{
  public:
    ProgressBar();
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// Redraws at most ten times a second. A @p share outside 0 to 1 shows the text alone.
    void Update(double share, const std::string& text);

  private:
    std::chrono::steady_clock::time_point m_start;
    std::chrono::steady_clock::time_point m_next;
    bool m_terminal;
    bool m_shown{false};
};

} // namespace ns3::wsn

#endif // WSN_PROGRESS_BAR_H
