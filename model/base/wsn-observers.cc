// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-observers.h"

namespace ns3::wsn
{

static uint64_t g_observerCount = 0;

uint64_t
GetObserverCount()
{
    return g_observerCount;
}

void
NoteObserver()
{
    ++g_observerCount;
}

} // namespace ns3::wsn
