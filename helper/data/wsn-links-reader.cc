// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-positions.h"

#include "ns3/wsn-column-traits.h"
#include "ns3/wsn-files.h"
#include "ns3/wsn-options.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <unordered_map>

namespace ns3::wsn
{

namespace
{

/// The rows of a file, averaged by pair. Nodes are numbered as they appear.
struct LinkRows
{
    uint32_t Number(std::string_view id)
    {
        const auto [entry, isNew] = numbers.try_emplace(CanonicalId(std::string(id)), ids.size());
        if (isNew)
        {
            ids.emplace_back(id);
        }
        return entry->second;
    }

    std::optional<uint32_t> Find(const std::string& id) const
    {
        const auto entry = numbers.find(CanonicalId(id));
        return entry == numbers.end() ? std::nullopt : std::optional(entry->second);
    }

    std::vector<std::string> ids;
    std::unordered_map<std::string, uint32_t> numbers;
    std::map<std::pair<uint32_t, uint32_t>, std::pair<double, size_t>> sums; ///< With their rows.
    std::set<uint32_t> senders; ///< In any row, chosen or not.
    std::string source;         ///< The column and its unit, in words.
    size_t cutShort{0};
};

std::string
ListSome(const std::vector<std::string>& ids)
{
    constexpr size_t most = 12;
    return Join({std::from_range, ids | std::views::take(most)}, ", ") +
           (ids.size() > most ? ", ..." : "");
}

/// The sender's, the receiver's and the probability's.
std::vector<size_t>
FindLinkColumns(const TextTable& table, const std::string& given)
{
    std::vector<size_t> found;
    if (!given.empty())
    {
        for (const std::string& name : Split(given, ','))
        {
            found.push_back(table.Find(name, "links-columns"));
        }
        if (found.size() != 3 || std::set(std::from_range, found).size() != 3)
        {
            throw Error(
                "--links-columns={}: must be the three columns of sender,receiver,probability",
                given);
        }
        return found;
    }
    // The plain words first, since a file may have tx_count beside src.
    const auto find = [&](const std::set<std::string>& plain, const std::set<std::string>& vague) {
        return FindByWord(table, plain).or_else([&] { return FindByWord(table, vague); });
    };
    const std::array named{
        find({"src", "source", "sender", "transmitter", "from"}, {"tx"}),
        find({"dst", "dest", "destination", "target", "receiver", "to"}, {"rx"}),
        find({"pdr", "prr", "probability", "prob"},
             {"p", "delivery", "success", "reception", "ratio", "percent", "percentage"})};
    for (size_t i = 0; i < table.GetColumns().size(); ++i)
    {
        if (table.GetColumns()[i].kind != CellParser::Kind::MISSING)
        {
            found.push_back(i);
        }
    }
    const auto other = FindByWord(table, {"loss", "lost", "error", "per", "plr", "ber"});
    // A name that is not known may be that of a loss rate.
    bool inOrder = found.size() == 3 && (named[2] || !table.HasHeader());
    for (size_t i = 0; inOrder && i < named.size(); ++i)
    {
        inOrder = named[i].value_or(found[i]) == found[i];
    }
    if (named[0] && named[1] && named[2] && std::set(std::from_range, named).size() == 3)
    {
        found = {*named[0], *named[1], *named[2]};
        inOrder = true;
    }
    if (!inOrder || found[2] == other)
    {
        throw table.Fail("which columns hold the sender, the receiver and the probability that a "
                         "frame arrives? Give --links-columns=SENDER,RECEIVER,PROBABILITY");
    }
    return found;
}

/// By its name, or because most of its numbers are well above 1.
bool
HoldsPercentages(const TextTable::Column& column)
{
    int64_t balance = 0;
    for (const std::string& cell : column.sample)
    {
        const double number = CellParser::Guess(cell).value_or(0);
        balance += number > 2 ? 1 : -(number > 0);
    }
    return balance > 0 ||
           std::ranges::any_of(column.sample,
                               [](const std::string& cell) { return cell.ends_with('%'); }) ||
           column.name.contains('%') || ToLower(column.name).contains("percent");
}

LinkRows
ReadLinkRows(TextTable& table, const LinksReader& reader)
{
    const std::vector<size_t> columns = FindLinkColumns(table, reader.columns);
    table.LearnNumbers({columns[2]});
    const bool percentages = HoldsPercentages(table.GetColumns()[columns[2]]);
    const size_t equals = reader.where.find('=');
    if (!reader.where.empty() && equals == std::string::npos)
    {
        throw Error("--links-where={}: must be COLUMN=VALUE", reader.where);
    }
    const auto chooser =
        reader.where.empty()
            ? std::nullopt
            : std::optional(table.Find(reader.where.substr(0, equals), "links-where"));
    const std::string chosen = CanonicalId(reader.where.substr(equals + 1));

    LinkRows rows;
    rows.source =
        Format("{} in {}", percentages ? "percentages" : "probabilities", table.Label(columns[2]));
    table.ForEachRow([&](const TextTable::Cells& cells, bool cutShort) {
        if (cutShort || std::ranges::any_of(columns, [&](size_t i) {
                return table.GetParser().IsMissing(cells[i]);
            }))
        {
            ++rows.cutShort;
            return;
        }
        // A node is part of the network even if it has no link among the chosen rows.
        const uint32_t from = rows.Number(cells[columns[0]]);
        const uint32_t to = rows.Number(cells[columns[1]]);
        if (from != to)
        {
            rows.senders.insert(from);
        }
        if (chooser && CanonicalId(std::string(cells[*chooser])) != chosen)
        {
            return;
        }
        const std::string_view cell = cells[columns[2]];
        const double whole = percentages || cell.ends_with('%') ? 100 : 1;
        const double value =
            table.GetParser().Parse(cell.substr(0, cell.find_last_not_of("% ") + 1));
        if (!(value >= 0 && value <= whole))
        {
            throw Error("{} is not a {} from 0 to {}",
                        Quoted(cell),
                        whole > 1 ? "percentage" : "probability",
                        whole);
        }
        if (from != to)
        {
            auto& [sum, count] = rows.sums[{from, to}];
            sum += value / whole;
            ++count;
        }
    });
    if (rows.sums.empty())
    {
        throw chooser ? table.Fail("no link has {}", reader.where) : table.Fail("there is no link");
    }
    return rows;
}

uint32_t
FindServer(const TextTable& table, const LinkRows& rows, const std::string& given)
{
    if (!given.empty())
    {
        if (const auto server = rows.Find(given))
        {
            return *server;
        }
        throw table.Fail("it lacks the server {}; its nodes are {}",
                         Quoted(given),
                         ListSome(rows.ids));
    }
    if (std::ranges::count_if(rows.ids, IsServerId) != 1)
    {
        throw table.Fail("which node is the server? Give --server with one of {}",
                         ListSome(rows.ids));
    }
    return std::ranges::find_if(rows.ids, IsServerId) - rows.ids.begin();
}

std::vector<std::string>
ChooseSensors(const TextTable& table, const LinkRows& rows, uint32_t server, const Trace* trace)
{
    if (!trace)
    {
        std::vector<std::string> ids = rows.ids;
        ids.erase(ids.begin() + server);
        // So that the order of the rows does not matter, and 9 comes before 10.
        std::ranges::sort(ids, {}, [](const std::string& id) {
            return std::pair(CanonicalId(id).size(), CanonicalId(id));
        });
        return ids;
    }
    if (trace->idsAreColumnNumbers && (trace->ids.size() + 1 != rows.ids.size() ||
                                       !std::ranges::all_of(trace->ids, [&](const std::string& id) {
                                           return rows.Find(id).value_or(server) != server;
                                       })))
    {
        throw Error("the trace's {} sensors have only column numbers, and the links are of {} "
                    "nodes; name the columns with --ids",
                    trace->ids.size(),
                    rows.ids.size());
    }
    if (std::ranges::any_of(trace->ids,
                            [&](const std::string& id) { return rows.Find(id) == server; }))
    {
        throw table.Fail("the server {} is one of the trace's sensors; choose another node, or "
                         "leave it out of the trace",
                         Quoted(rows.ids[server]));
    }
    return trace->ids;
}

/// The sensors without a chain of links to the server that work both ways.
std::vector<std::string>
FindCutOff(const MeasuredLinks& network)
{
    std::vector<std::set<uint32_t>> hearers(network.ids.size() + 1);
    for (const Link& link : network.links)
    {
        hearers[link.from].insert(link.to);
    }
    std::vector<bool> reached(hearers.size());
    reached.back() = true;
    for (std::vector<uint32_t> open(1, network.ids.size()); !open.empty();)
    {
        const uint32_t node = open.back();
        open.pop_back();
        for (const uint32_t next : hearers[node])
        {
            if (!reached[next] && hearers[next].contains(node))
            {
                reached[next] = true;
                open.push_back(next);
            }
        }
    }
    std::vector<std::string> cutOff;
    for (size_t i = 0; i < network.ids.size(); ++i)
    {
        if (!reached[i])
        {
            cutOff.push_back(network.ids[i]);
        }
    }
    return cutOff;
}

/// Those between the network's nodes, under its numbers.
std::vector<Link>
SelectLinks(const LinkRows& rows, const MeasuredLinks& network)
{
    std::vector<std::optional<uint32_t>> places(rows.ids.size());
    for (uint32_t i = 0; i <= network.ids.size(); ++i)
    {
        if (const auto number = rows.Find(i < network.ids.size() ? network.ids[i] : network.server))
        {
            places[*number] = i;
        }
    }
    std::vector<Link> links;
    for (const auto& [pair, sum] : rows.sums)
    {
        if (const auto from = places[pair.first], to = places[pair.second];
            from && to && sum.first > 0)
        {
            const double probability = sum.first / static_cast<double>(sum.second);
            links.push_back({*from, *to, probability});
            if (!rows.senders.contains(pair.second))
            {
                links.push_back({*to, *from, probability});
            }
        }
    }
    std::ranges::sort(links, {}, [](const Link& link) { return std::pair(link.from, link.to); });
    return links;
}

} // namespace

void
LinksReader::Declare(Options& options)
{
    options
        .Add("links",
             "File with a sender, a receiver and the probability that a frame arrives in each row",
             file)
        .InputFile()
        .Seldom();
    options.Add("links-where", "Only the rows of --links with COLUMN=VALUE", where).Seldom();
    options.Add("links-columns", "The columns of sender,receiver,probability in --links", columns)
        .Seldom();
    options.Add("server", "Which node of --links is the server", server).Seldom();
    format.Declare(options, "links-", "--links");
}

MeasuredLinks
LinksReader::Read(const Trace* trace) const
{
    return Parse(ReadFile(file), trace);
}

MeasuredLinks
LinksReader::Parse(std::string_view text, const Trace* trace) const
{
    // The K7 format has a line of JSON above the header.
    if (text.substr(0, 4).contains('{'))
    {
        text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
    }
    TextFormat prefixed = format;
    prefixed.prefix = "links-";
    TextTable table(text, file, prefixed);
    const LinkRows rows = ReadLinkRows(table, *this);
    const uint32_t root = FindServer(table, rows, server);
    MeasuredLinks network{ChooseSensors(table, rows, root, trace), rows.ids[root], {}, {}};
    network.links = SelectLinks(rows, network);

    const std::vector<std::string> cutOff = FindCutOff(network);
    if (cutOff.size() == network.ids.size())
    {
        throw table.Fail(
            "no sensor has a link with the server {} that works both ways; the sensors are {}",
            Quoted(network.server),
            ListSome(cutOff));
    }
    const size_t known = std::ranges::count_if(network.ids, [&](const std::string& id) {
        return rows.Find(id).has_value();
    });
    std::string& words = network.description =
        Format("{}: {} links among {} sensors and the server {}, from {}.\n",
               file,
               network.links.size(),
               network.ids.size(),
               network.server,
               rows.source);
    std::vector<std::string> silent;
    for (uint32_t node = 0; node < rows.ids.size(); ++node)
    {
        if (!rows.senders.contains(node))
        {
            silent.push_back(rows.ids[node]);
        }
    }
    words +=
        silent.empty()
            ? ""
            : Format("Never sending, and so given the probabilities of their incoming links: {}.\n",
                     ListSome(silent));
    words += known + 1 < rows.ids.size() ? Format("Left out: {} node(s) that the trace lacks.\n",
                                                  rows.ids.size() - known - 1)
                                         : "";
    words +=
        rows.cutShort > 0 ? Format("Skipped: {} row(s) that are cut short.\n", rows.cutShort) : "";
    words += cutOff.empty() ? ""
                            : Format("Cut off from the server: {} of {} sensors ({}).\n",
                                     cutOff.size(),
                                     network.ids.size(),
                                     ListSome(cutOff));
    return network;
}

} // namespace ns3::wsn
