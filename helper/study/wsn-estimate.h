// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_ESTIMATE_H
#define WSN_ESTIMATE_H

#include <string>
#include <vector>

namespace ns3::wsn
{

/// A mean with its 95% confidence interval, from Student's t distribution.
struct Estimate
{
    /// Of the samples that are not NaN.
    static Estimate Of(const std::vector<double>& samples);

    /// "12.3 +- 0.4", or the mean alone if there is no spread.
    std::string ToString() const;

    size_t count;     ///< Samples.
    double mean;      ///< NaN without samples.
    double deviation; ///< Of one sample; NaN with fewer than two.
    double halfWidth; ///< Of the interval; NaN with fewer than two samples.
};

} // namespace ns3::wsn

#endif // WSN_ESTIMATE_H
