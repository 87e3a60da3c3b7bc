// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-random.h"

#include "ns3/random-variable-stream.h"

namespace ns3::wsn
{

uint64_t
DrawSeed(UniformRandomVariable& stream)
{
    // One draw of ns-3's generator holds just under 32 bits.
    uint64_t seed = 0;
    for (int i = 0; i < 3; ++i)
    {
        seed = CounterDraw(seed, static_cast<uint64_t>(stream.GetValue(0, 0x1p32)));
    }
    return seed;
}

} // namespace ns3::wsn
