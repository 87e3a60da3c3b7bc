// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_REPORT_H
#define WSN_REPORT_H

#include "ns3/wsn-result-folder.h"
#include "ns3/wsn-study.h"

namespace ns3::wsn
{

/// Writes one HTML file that needs no other, with those of @p plots that are drawn in @p plotPath.
void WriteReport(const std::filesystem::path& file,
                 const Manifest& manifest,
                 const Study& study,
                 const Table& failures,
                 const Plots& plots,
                 const std::filesystem::path& plotPath);

} // namespace ns3::wsn

#endif // WSN_REPORT_H
