// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/wsn-random.h"

#include <cmath>
#include <gtest/gtest.h>

using namespace ns3::wsn;

TEST(Random, CounterDrawIsSplitMix64)
{
    // The published first outputs for seed 0.
    EXPECT_EQ(CounterDraw(0, 0), 0xe220a8397b1dcdaf);
    EXPECT_EQ(CounterDraw(0, 1), 0x6e789e6aa1b965f4);
}

TEST(Random, BelowIsUniformWhereMultiplyingAloneIsNot)
{
    // Without rejection, half of the draws below 3 * 2^62 would be multiples of three.
    Random random(1);
    const int draws = 30000;
    int multiples = 0;
    for (int i = 0; i < draws; ++i)
    {
        multiples += random.Below(3ULL << 62) % 3 == 0;
    }
    EXPECT_NEAR(multiples, draws / 3.0, 4 * std::sqrt(draws * 2.0 / 9));
}
