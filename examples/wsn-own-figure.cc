// SPDX-License-Identifier: GPL-2.0-only

// Runs a small study in a script, and draws it with a line of its own.

#include "ns3/wsn-module.h"

#include <iostream>

using namespace ns3::wsn;

int
main(int argc, char* argv[])
{
    std::string out = "results/own-figure";
    Options options(__FILE__);
    options.Add("out", "The figure's path, without an extension", out);
    options.Parse(argc, argv);

    return ReportErrors("wsn-own-figure", [&] {
        Grid grid({[] { return std::make_unique<MonitorExperiment>(); }},
                  {{"protocol", "one-shot,adaptive"}, {"k", "1,5,10,20"}, {"steps", "10"}});
        grid.Prepare(std::cout);
        Table summary;
        for (size_t point = 0; point < grid.GetPoints().size(); ++point)
        {
            for (uint64_t run = 1; run <= 5; ++run)
            {
                summary.Append(
                    WithSettings(grid.GetPoints()[point].settings, grid.Run(point, run)));
            }
        }
        const Study study(summary); // Study::Load reads result folders instead.
        Figure figure;
        figure.y = "messages/queries";
        study.Draw(figure).Bound("the floor, k + 1", {1, 20}, {2, 21}).Save(out, "png,pdf");
        study.GetOverview().Print(std::cout);
    });
}
