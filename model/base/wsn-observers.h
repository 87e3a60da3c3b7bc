// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_OBSERVERS_H
#define WSN_OBSERVERS_H

#include <cstdint>
#include <functional>
#include <memory>

namespace ns3::wsn
{

/**
 * Counts the moments at which something began to watch single frames. A tuned path compares the
 * count from time to time, and examines its nodes again only when it has changed.
 */
uint64_t GetObserverCount();

/// Adds one to GetObserverCount().
void NoteObserver();

/// Has NoteObserver() call @p action for as long as the result is kept.
[[nodiscard]] std::shared_ptr<void> CallOnObserver(std::function<void()> action);

} // namespace ns3::wsn

#endif // WSN_OBSERVERS_H
