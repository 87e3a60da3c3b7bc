// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-network-helper.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/error-model.h"
#include "ns3/global-value.h"
#include "ns3/lr-wpan-csmaca.h"
#include "ns3/lr-wpan-mac.h"
#include "ns3/lr-wpan-net-device.h"
#include "ns3/lr-wpan-phy.h"
#include "ns3/pcap-file-wrapper.h"
#include "ns3/pointer.h"
#include "ns3/propagation-delay-model.h"
#include "ns3/propagation-loss-model.h"
#include "ns3/simulator.h"
#include "ns3/single-model-spectrum-channel.h"
#include "ns3/trace-helper.h"
#include "ns3/wsn-broadcast-net-device.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-file-batch.h"
#include "ns3/wsn-files.h"
#include "ns3/wsn-propagation.h"

#include <boost/endian/conversion.hpp>
#include <cerrno>
#include <cstring>
#include <filesystem>

namespace ns3::wsn
{

namespace
{

void
TraceFrames(const NetDeviceContainer& devices, Callback<void, Ptr<const Packet>> sink)
{
    for (auto device = devices.Begin(); device != devices.End(); ++device)
    {
        auto lrWpan = DynamicCast<lrwpan::LrWpanNetDevice>(*device);
        if (!(lrWpan ? lrWpan->GetPhy()->TraceConnectWithoutContext("PhyTxBegin", sink)
                     : (*device)->TraceConnectWithoutContext("Tx", sink)))
        {
            throw Error("cannot trace the frames of a {}",
                        (*device)->GetInstanceTypeId().GetName());
        }
    }
}

void
CheckPcap(Ptr<PcapFileWrapper> file, const std::string& partial, const std::string& path)
{
    if (file->Fail())
    {
        const int cause = errno;
        std::filesystem::remove(partial);
        throw Error("cannot write {}: {}",
                    std::filesystem::path(path).filename().string(),
                    std::strerror(cause));
    }
}

void
FinishPcap(Ptr<PcapFileWrapper> file, std::string partial, std::string path)
{
    // If it has failed, that was reported; and this may run while that exception unwinds.
    if (!file->Fail())
    {
        file->Close();
        CheckPcap(file, partial, path);
        Sync(partial);
        std::filesystem::rename(partial, path);
    }
}

} // namespace

NetworkHelper::NetworkHelper(LinkType link)
    : m_link(link)
{
}

void
NetworkHelper::SetLoss(double probability)
{
    if (!(probability >= 0 && probability <= 1))
    {
        throw Error("the loss must be between 0 and 1, not {}", probability);
    }
    m_loss = probability;
    m_channel.Set("LossRate", DoubleValue(probability));
}

void
NetworkHelper::SetRange(double metres)
{
    if (m_link != LinkType::IDEAL || m_links)
    {
        throw Error("only the ideal channel takes a range, and then no measured links");
    }
    if (!(metres > 0) || std::isinf(metres))
    {
        throw Error("the range must be above 0 m, not {}", metres);
    }
    m_channel.Set("Range", DoubleValue(metres));
    m_hasRange = true;
}

void
NetworkHelper::SetShadowing(double deviationDb)
{
    if (m_link != LinkType::LR_WPAN || m_links)
    {
        throw Error("only lr-wpan takes shadowing, and then no measured links");
    }
    if (!(deviationDb >= 0 && deviationDb <= 100))
    {
        throw Error("the shadowing must be from 0 to 100 dB, not {}", deviationDb);
    }
    m_shadowingDb = deviationDb;
}

void
NetworkHelper::SetLinks(std::vector<Link> links)
{
    if (m_hasRange || m_shadowingDb > 0)
    {
        throw Error("measured links do not go with a range or shadowing");
    }
    m_links = std::move(links);
}

void
NetworkHelper::SetChannelAttribute(const std::string& name, const AttributeValue& value)
{
    m_channel.Set(name, value);
}

NetDeviceContainer
NetworkHelper::Install(const NodeContainer& nodes, Ptr<Node> server) const
{
    const NodeContainer all = server ? NodeContainer(nodes, server) : nodes;

    NetDeviceContainer devices = m_link == LinkType::IDEAL ? InstallIdeal(all) : InstallLrWpan(all);

    if (m_link == LinkType::LR_WPAN)
    {
        // Not before the start, or a MobilityHelper that comes later would find its place taken.
        Simulator::ScheduleNow([=] {
            PlaceOnGrid(nodes, server);
            for (auto device = devices.Begin(); device != devices.End(); ++device)
            {
                StaticCast<lrwpan::LrWpanNetDevice>(*device)->GetPhy()->SetMobility(
                    (*device)->GetNode()->GetObject<MobilityModel>());
            }
        });
    }
    else if (m_hasRange)
    {
        Simulator::ScheduleNow([=] { PlaceOnGrid(nodes, server); });
    }
    NetDeviceContainer onBatteries;
    for (uint32_t i = 0; i < nodes.GetN(); ++i)
    {
        onBatteries.Add(devices.Get(i));
    }
    EnergyHelper energy = *this;
    if (server)
    {
        energy.SetReceiver(server);
    }
    energy.Install(onBatteries);
    return devices;
}

NetDeviceContainer
NetworkHelper::InstallIdeal(const NodeContainer& nodes) const
{
    auto channel = m_channel.Create<BroadcastChannel>();
    const auto prototype = CreateObject<BroadcastNetDevice>();
    NetDeviceContainer devices;
    for (auto node = nodes.Begin(); node != nodes.End(); ++node)
    {
        auto device = CopyObject(prototype);
        device->SetChannel(channel);
        (*node)->AddDevice(device);
        devices.Add(device);
    }
    if (m_links)
    {
        channel->SetLinks(*m_links);
    }
    return devices;
}

Ptr<PropagationLossModel>
NetworkHelper::MakePropagation(const NodeContainer& nodes) const
{
    if (m_links)
    {
        const auto measured = CreateObject<MeasuredLossModel>();
        measured->SetLinks(nodes, *m_links);
        return measured;
    }
    const auto distance = CreateObject<LogDistancePropagationLossModel>();
    if (m_shadowingDb > 0)
    {
        distance->SetNext(
            CreateObjectWithAttributes<ShadowingLossModel>("DeviationDb",
                                                           DoubleValue(m_shadowingDb)));
    }
    return distance;
}

NetDeviceContainer
NetworkHelper::InstallLrWpan(const NodeContainer& nodes) const
{
    if (nodes.GetN() > MAX_LR_WPAN_NODES)
    {
        throw Error("lr-wpan has addresses for {} nodes, not {}", MAX_LR_WPAN_NODES, nodes.GetN());
    }
    // LrWpanHelper would dispose of the channel when it goes out of scope.
    auto channel = CreateObject<SingleModelSpectrumChannel>();
    channel->AddPropagationLossModel(MakePropagation(nodes));
    channel->SetPropagationDelayModel(CreateObject<ConstantSpeedPropagationDelayModel>());
    Ptr<RateErrorModel> loss;
    if (m_loss > 0)
    {
        loss = CreateObject<RateErrorModel>();
        loss->SetUnit(RateErrorModel::ERROR_UNIT_PACKET);
        loss->SetRate(m_loss);
    }

    NetDeviceContainer devices;
    for (auto node = nodes.Begin(); node != nodes.End(); ++node)
    {
        auto device = CreateObject<lrwpan::LrWpanNetDevice>();
        device->SetChannel(channel);
        (*node)->AddDevice(device);
        devices.Add(device);

        uint8_t bytes[2];
        boost::endian::store_big_u16(bytes, devices.GetN());
        Mac16Address address;
        address.CopyFrom(bytes);
        device->GetMac()->SetPanId(1);
        device->GetMac()->SetShortAddress(address);

        device->GetPhy()->SetPostReceptionErrorModel(loss);
    }
    return devices;
}

int64_t
NetworkHelper::AssignStreams(const NetDeviceContainer& devices, int64_t stream)
{
    if (devices.GetN() == 0)
    {
        return 0;
    }
    if (auto channel = DynamicCast<BroadcastChannel>(devices.Get(0)->GetChannel()))
    {
        return channel->AssignStreams(stream);
    }
    int64_t next = stream;
    auto sequenceNumbers = CreateObject<UniformRandomVariable>();
    sequenceNumbers->SetStream(next++);
    for (auto device = devices.Begin(); device != devices.End(); ++device)
    {
        if (auto lrWpan = DynamicCast<lrwpan::LrWpanNetDevice>(*device))
        {
            next += lrWpan->AssignStreams(next);
            // The device gives its PHY and its CSMA/CA the same stream.
            next += lrWpan->GetCsmaCa()->AssignStreams(next);
            lrWpan->GetMac()->m_macDsn = SequenceNumber8(sequenceNumbers->GetInteger(0, 255));
            PointerValue loss;
            lrWpan->GetPhy()->GetAttribute("PostReceptionErrorModel", loss);
            if (auto model = loss.Get<RateErrorModel>())
            {
                next += model->AssignStreams(next);
            }
        }
    }
    if (const auto channel = DynamicCast<SpectrumChannel>(devices.Get(0)->GetChannel());
        channel && channel->GetPropagationLossModel())
    {
        next += channel->GetPropagationLossModel()->AssignStreams(next);
    }
    return next - stream;
}

void
NetworkHelper::EnablePcap(const std::string& path, const NetDeviceContainer& devices)
{
    const bool lrWpan = devices.GetN() > 0 && DynamicCast<lrwpan::LrWpanNetDevice>(devices.Get(0));
    const uint32_t userLinkType = 147; // DLT_USER0: the ideal channel's frames are bare payloads.
    auto file = CreateObject<PcapFileWrapper>();
    const std::filesystem::path target = path;
    const std::string partial =
        target.parent_path() / (FileBatch::PREFIX + target.filename().string());
    file->Open(partial, std::ios::out);
    CheckPcap(file, partial, path);
    file->Init(lrWpan ? uint32_t{PcapHelper::DLT_IEEE802_15_4} : userLinkType);
    // Readers stop at a frame whose check sequence is wrong.
    GlobalValue::Bind("ChecksumEnabled", BooleanValue(true));
    TraceFrames(devices, {[=](Ptr<const Packet> frame) {
                    file->Write(Simulator::Now(), frame);
                    CheckPcap(file, partial, path);
                }});
    Simulator::ScheduleDestroy(&FinishPcap, file, partial, path);
}

std::shared_ptr<const uint64_t>
NetworkHelper::CountFrames(const NetDeviceContainer& devices)
{
    auto count = std::make_shared<uint64_t>(0);
    TraceFrames(devices, {[count](Ptr<const Packet>) { ++*count; }});
    return count;
}

} // namespace ns3::wsn
