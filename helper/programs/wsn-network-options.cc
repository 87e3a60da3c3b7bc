// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-network-options.h"

#include "ns3/double.h"
#include "ns3/simulator.h"
#include "ns3/wsn-broadcast-channel.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-files.h"
#include "ns3/wsn-options.h"

namespace ns3::wsn
{

void
RunIdly()
{
    Simulator::Stop(Time(0)); // The real-time simulator would wait for ever.
    Simulator::Run();
}

void
NetworkOptions::Declare(Options& options)
{
    options.AddEnum("link",
                    "What carries the frames",
                    link,
                    {{"ideal", LinkType::IDEAL}, {"lr-wpan", LinkType::LR_WPAN}});
    options.Add("loss", "Probability that a receiver loses a frame", loss).Range(0, 1);
    options.Add("radio", "The radio's currents", radio).Choices(GetRadioProfileNames());
    options.Add("battery", "Each battery's joules", batteryJ)
        .Above(0)
        .AtMost(1e9)
        .Column("battery_j");
    options
        .Add("side",
             "Side, in metres, of the square in which nodes stand without --positions",
             sideM)
        .Above(0)
        .AtMost(1e6)
        .Column("side_m")
        .Seldom();
    options.Add("pcap", "Write each run's frames to a pcap file in --out", pcap).NotASetting();
}

void
NetworkOptions::Prepare(const Options& options, uint64_t nodes)
{
    radioGiven = options.IsGiven("radio");
    for (const auto& [attribute, value] : options.GetAttributes())
    {
        const char* option = attribute.contains("wsn::RadioEnergyModel::")         ? "radio"
                             : attribute == "ns3::wsn::Battery::InitialEnergyJ"    ? "battery"
                             : attribute == "ns3::wsn::BroadcastChannel::LossRate" ? "loss"
                                                                                   : nullptr;
        if (option && options.IsGiven(option))
        {
            throw Error("--{} would override --{}; give only one of them", option, attribute);
        }
    }
    if (!options.IsGiven("battery"))
    {
        batteryJ = GetAttribute<DoubleValue>(*CreateObject<Battery>(), "InitialEnergyJ");
    }
    if (!options.IsGiven("loss"))
    {
        loss = GetAttribute<DoubleValue>(*CreateObject<BroadcastChannel>(), "LossRate");
    }
    if (link == LinkType::LR_WPAN && nodes >= NetworkHelper::MAX_LR_WPAN_NODES)
    {
        throw Error("--link=lr-wpan has addresses for fewer than {} nodes, not {}",
                    NetworkHelper::MAX_LR_WPAN_NODES,
                    nodes);
    }
    if (pcap && !options.IsGiven("out"))
    {
        throw Error("--pcap needs --out");
    }
}

double
NetworkOptions::EstimateNodeBytes() const
{
    // Object has 32 bytes in ns-3.37, and 56 in 3.48.
    return 1720 + 12 * sizeof(Object) + (link == LinkType::LR_WPAN ? 20000 : 0);
}

bool
NetworkOptions::IsLossy() const
{
    return link != LinkType::IDEAL || loss > 0;
}

bool
NetworkOptions::Writes(const std::string& file) const
{
    return pcap && file.starts_with("frames-") && file.ends_with(".pcap");
}

RadioProfile
NetworkOptions::GetProfile(double distanceM) const
{
    auto current = [](const char* name) {
        return GetAttribute<DoubleValue>(*CreateObject<RadioEnergyModel>(), name);
    };
    const RadioConditions conditions{
        distanceM,
        static_cast<double>(CreateObject<BroadcastChannel>()->GetDataRate().GetBitRate()),
        CreateObject<Battery>()->GetSupplyVoltage()};
    return radioGiven ? FindRadioProfile(radio, conditions)
                      : RadioProfile{current("SendCurrentA"),
                                     current("ReceiveCurrentA"),
                                     current("ListenCurrentA"),
                                     current("SleepCurrentA")};
}

NetworkHelper
NetworkOptions::MakeHelper() const
{
    NetworkHelper helper(link);
    helper.SetLoss(loss);
    helper.SetBatteryAttribute("InitialEnergyJ", DoubleValue(batteryJ));
    if (radioGiven)
    {
        helper.SetRadio(radio);
    }
    return helper;
}

NetDeviceContainer
NetworkOptions::Install(const NetworkHelper& helper,
                        const NodeContainer& nodes,
                        Ptr<Node> server,
                        const std::string& folder,
                        uint64_t run) const
{
    if (link == LinkType::LR_WPAN || FindRadioProfile(radio).amplifier)
    {
        NetworkHelper::PlaceOnGrid(nodes, server, sideM);
    }
    NetDeviceContainer devices = helper.Install(nodes, server);
    if (pcap && !folder.empty())
    {
        CreateFolder(folder);
        NetworkHelper::EnablePcap(Format("{}/frames-{}.pcap", folder, run), devices);
    }
    return devices;
}

} // namespace ns3::wsn
