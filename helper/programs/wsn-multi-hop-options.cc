// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-multi-hop-options.h"

#include "ns3/integer.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-options.h"
#include "ns3/wsn-routing.h"

#include <ostream>

namespace ns3::wsn
{

namespace
{

// Apart from all others, so that every protocol and routing has the same field in the same run.
constexpr int64_t TOPOLOGY_STREAM = 999998;
constexpr int64_t BATTERY_STREAM = 999999;

} // namespace

void
MultiHopOptions::Declare(Options& options)
{
    options
        .AddEnum("topology",
                 "Where sensors stand within --side, without --positions",
                 topology,
                 {{"grid", Topology::GRID},
                  {"random", Topology::RANDOM},
                  {"line", Topology::LINE},
                  {"clusters", Topology::CLUSTERS}})
        .Seldom();
    options
        .Add("range",
             "Metres within which the ideal channel is heard; by default everywhere",
             rangeM)
        .Above(0)
        .AtMost(1e7)
        .Column("range_m")
        .Seldom();
    options
        .Add("shadowing",
             "Deviation, in dB, of a fixed loss that lr-wpan adds to each pair",
             shadowingDb)
        .Range(0, 100)
        .Column("shadowing_db")
        .Seldom();
    linksReader.Declare(options);
    options
        .Add("routing",
             "Who sends to whom; auto is star if all are in range, and otherwise tree",
             routing)
        .Choices(GetRoutingNames())
        .Seldom();
    options.Add("data-bits", "Each reading or partial is one frame of this many bits", dataBits)
        .Range(1, 1e6)
        .Seldom();
    options
        .Add("control-bits", "Every other frame has this many bits; 0 makes them free", controlBits)
        .Range(0, 1e6)
        .Seldom();
    options
        .Add("battery-spread",
             "Batteries differ from --battery by up to this share, uniformly",
             batterySpread)
        .AtLeast(0)
        .Below(1)
        .Seldom();
}

void
MultiHopOptions::Prepare(const Options& options,
                         const NetworkOptions& network,
                         const Trace* trace,
                         std::ostream& out)
{
    const bool ideal = network.link == LinkType::IDEAL;
    const bool hasLinks = !linksReader.file.empty();
    const auto require =
        [&](bool met, const char* condition, std::initializer_list<const char*> names) {
            for (const char* name : names)
            {
                if (!met && options.IsGiven(name))
                {
                    throw Error("--{} {}", name, condition);
                }
            }
        };
    require(ideal, "needs --link=ideal", {"range", "data-bits", "control-bits"});
    require(!ideal, "needs --link=lr-wpan", {"shadowing"});
    require(hasLinks, "needs --links", {"server", "links-where", "links-columns"});
    require(!hasLinks,
            "does not go with --links, which says who hears whom",
            {"range", "shadowing"});
    require(!options.IsGiven("positions"), "does not go with --positions", {"topology"});
    const bool placed = options.IsGiven("topology") || options.IsGiven("positions");
    const auto chosen = MakeRouting(routing);
    const char* cause = "goes by distance, so that --links needs --positions beside it";
    require(!hasLinks || placed || !FindRadioProfile(network.radio).amplifier, cause, {"radio"});
    require(!hasLinks || placed || !chosen || chosen->Floods(), cause, {"routing"});
    alwaysPlaces = options.IsGiven("topology") || (hasLinks && placed);
    if (hasLinks)
    {
        measured = linksReader.Read(trace);
        out << measured->description;
    }
}

bool
MultiHopOptions::NeedsPackets() const
{
    return rangeM || measured || (routing != "auto" && routing != "star");
}

NetworkHelper
MultiHopOptions::MakeHelper(const NetworkOptions& network,
                            const NodeContainer& sensors,
                            Ptr<Node> server) const
{
    if (alwaysPlaces || (NeedsPackets() && !measured))
    {
        NetworkHelper::Spread(sensors, server, topology, network.sideM, TOPOLOGY_STREAM);
    }
    NetworkHelper helper = network.MakeHelper();
    if (rangeM)
    {
        helper.SetRange(*rangeM);
    }
    if (shadowingDb > 0)
    {
        helper.SetShadowing(shadowingDb);
    }
    if (measured)
    {
        helper.SetLinks(measured->links);
    }
    for (const auto& [attribute, bits] :
         {std::pair("DataBits", dataBits), {"ControlBits", controlBits}})
    {
        if (bits)
        {
            helper.SetChannelAttribute(attribute, IntegerValue(*bits));
        }
    }
    if (batterySpread > 0)
    {
        const auto random = CreateObject<UniformRandomVariable>();
        random->SetStream(BATTERY_STREAM);
        helper.SetInitialEnergy(
            [random, joules = network.batteryJ, spread = batterySpread](uint32_t) {
                return joules * random->GetValue(1 - spread, 1 + spread);
            });
    }
    return helper;
}

} // namespace ns3::wsn
