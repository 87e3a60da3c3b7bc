// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-scratch-folder.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-positions.h"
#include "ns3/wsn-text.h"

#include <cstdlib>
#include <fstream>
#include <gtest/gtest.h>

using namespace ns3::wsn;

namespace
{

LinksReader
MakeLinksReader(const std::string& server = "0", const std::string& where = "")
{
    LinksReader reader;
    reader.file = "links";
    reader.server = server;
    reader.where = where;
    return reader;
}

std::string
ShowLinks(const MeasuredLinks& network)
{
    const auto id = [&](uint32_t node) {
        return node < network.ids.size() ? network.ids[node] : network.server;
    };
    std::string text;
    for (const Link& link : network.links)
    {
        text += Format("{}>{}:{:.3g} ", id(link.from), id(link.to), link.probability);
    }
    return text;
}

/// The links, or the error.
std::string
ReadLinks(const std::string& text,
          const LinksReader& reader = MakeLinksReader(),
          const Trace* trace = nullptr)
{
    try
    {
        return ShowLinks(reader.Parse(text, trace));
    }
    catch (const Error& error)
    {
        return error.what();
    }
}

} // namespace

TEST(Links, EveryWayToSaveThemReadsTheSame)
{
    for (const char* text :
         {"1 0 0.9\n0 1 0.8\n2 1 0.5\n1 2 0.25\n",
          "1 2 0.25\n1 1 0\n2 0 0\n2 1 0.4\n2 1 0.6\n0 1 0.8\n1 0 0.9\n2 1",
          "\xEF\xBB\xBFSurvey of "
          "May\r\n\r\nFrom;To;PRR\r\n1;0;0,9\r\n0;1;0,8\r\n;;\r\n2;1;0,5\r\n1;2;0,25\r\n",
          "pdr,dst,tx_count,src\n0.9,0,100,1\n0.8,1,100,0\n0.5,1,100,2\n0.25,2,100,1\n",
          "sender\treceiver\tdelivery\n1\t0\t90\n0\t1\t80\n2\t1\t50\n1\t2\t25\n",
          "a,b,pdr\n1,0,90%\n0,1,80 %\n2,1,50%\n1,2,25%\n",
          "1,0,90%\n0,1,80%\n2,1,50%\n1,2,25%\n",
          "{\"channels\": [11, 12], \"location\": "
          "\"lab\"}\nsrc,dst,pdr\n1,0,0.9\n0,1,0.8\n2,1,0.5\n1,2,0.25\n"})
    {
        EXPECT_EQ(ReadLinks(text), "1>2:0.25 1>0:0.9 2>1:0.5 0>1:0.8 ") << text;
    }
}

TEST(Links, RowsAreChosenAndTheSilentGetTheirIncomingLinks)
{
    const std::string text = "src,dst,channel,pdr\n1,Sink,11,0.2\n1,Sink,12,0.6\n1,sink,12,0.8\n";
    EXPECT_EQ(ReadLinks(text, MakeLinksReader("", "Channel=12")), "1>Sink:0.7 Sink>1:0.7 ");
    EXPECT_EQ(ReadLinks(text + "2,1,11,0.9\n1,2,12,0.9\n", MakeLinksReader("", "channel=12")),
              "1>2:0.9 1>Sink:0.7 Sink>1:0.7 ");
    EXPECT_HAS(ReadLinks(text, MakeLinksReader("", "channel=13")), "no link has channel=13");
}

TEST(Links, TheTraceSaysWhoTheSensorsAre)
{
    Trace trace;
    trace.ids = {"02", "7", "1"};
    const std::string text = "1 0 0.9\n2 1 0.5\n1 2 0.5\n3 0 1\n3 1\n";
    const MeasuredLinks network = MakeLinksReader().Parse(text, &trace);
    EXPECT_EQ(ShowLinks(network), "02>1:0.5 1>02:0.5 1>0:0.9 0>1:0.9 ");
    EXPECT_HAS(network.description, "Left out: 1 node");
    EXPECT_HAS(network.description, "Skipped: 1 row");
    EXPECT_HAS(network.description, "1 of 3 sensors (7)");
    EXPECT_HAS(ReadLinks(text, MakeLinksReader("1"), &trace), "one of the trace's sensors");
    trace.idsAreColumnNumbers = true;
    EXPECT_HAS(ReadLinks(text, MakeLinksReader(), &trace), "--ids");
}

TEST(Links, FaultsAreNamed)
{
    EXPECT_HAS(ReadLinks("1 0 0.9\n0 1 0.8\n2 1 1.5\n"), "line 3");
    EXPECT_HAS(ReadLinks("1 0 0.9\n0 1 -0.1\n2 1 0.5\n"), "line 2");
    EXPECT_HAS(ReadLinks("1 0 90\n0 1 120\n"), "line 2");
    EXPECT_HAS(ReadLinks("1 0 1.5\n0 1 1.2\n"), "line 1");
    EXPECT_HAS(ReadLinks("1 2 0.9\n2 1 0.9\n"), "lacks the server");
    EXPECT_HAS(ReadLinks("1 2 0.9\n2 1 0.9\n", MakeLinksReader("")), "--server");
    EXPECT_HAS(ReadLinks("1 0 0.9\n0 1 0\n0 2 0.9\n2 1 1\n"), "the sensors are 1, 2");
    EXPECT_HAS(ReadLinks("src,dst,loss\n1,0,0.1\n"), "--links-columns");
    EXPECT_HAS(ReadLinks("src,dst,snr\n1,0,12\n"), "--links-columns");
    EXPECT_HAS(ReadLinks("1 0 11 0.9\n0 1 11 0.9\n"), "--links-columns");
}

TEST(Links, ACompressedFileMustBeWhole)
{
    const ScratchFolder scratch;
    LinksReader reader = MakeLinksReader();
    reader.file = scratch.path / "links.GZ";
    std::ofstream(scratch.path / "links") << "1 0 0.9\n0 1 0.8\n";
    ASSERT_EQ(std::system(Format("gzip -S .GZ '{}'", (scratch.path / "links").string()).c_str()),
              0);
    EXPECT_EQ(ShowLinks(reader.Read()), "1>0:0.9 0>1:0.8 ");
    for (auto size = std::filesystem::file_size(reader.file); size-- > 0;)
    {
        std::filesystem::resize_file(reader.file, size);
        EXPECT_THROW(reader.Read(), Error) << size;
    }
}
