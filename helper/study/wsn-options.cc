// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-options.h"

#include "ns3/command-line.h"
#include "ns3/config.h"
#include "ns3/global-value.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/string.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-text.h"
#include "ns3/wsn-version.h"

#include <charconv>
#include <cmath>
#include <filesystem>
#include <iostream>
#include <map>
#include <sys/wait.h>
#include <unistd.h>

namespace ns3::wsn
{
namespace
{

/// The checker of a global value or of an attribute given as Type::Attribute; null if unknown.
Ptr<const AttributeChecker>
FindChecker(const std::string& name)
{
    for (auto global = GlobalValue::Begin(); global != GlobalValue::End(); ++global)
    {
        if ((*global)->GetName() == name)
        {
            return (*global)->GetChecker();
        }
    }
    const size_t colons = name.rfind("::");
    TypeId type;
    if (colons != std::string::npos && TypeId::LookupByNameFailSafe(name.substr(0, colons), &type))
    {
        for (size_t i = 0; i < type.GetAttributeN(); ++i)
        {
            if (type.GetAttribute(i).name == name.substr(colons + 2))
            {
                return type.GetAttribute(i).checker;
            }
        }
    }
    return nullptr;
}

/// ns-3 aborts on a malformed address, data rate or random variable, so a child tries it first.
bool
SurvivesParsing(const AttributeChecker& checker, const std::string& text)
{
    std::cout.flush();
    const pid_t child = fork();
    if (child == 0)
    {
        close(STDERR_FILENO);
        std::set_terminate([] { _exit(1); });
        _exit(checker.CreateValidValue(StringValue(text)) ? 0 : 1);
    }
    int status = 1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

} // namespace

Option&
Option::Range(double min, double max)
{
    return AtLeast(min).AtMost(max);
}

Option&
Option::AtLeast(double min)
{
    m_min = min;
    return *this;
}

Option&
Option::Above(double bound)
{
    m_minExcluded = true;
    return AtLeast(bound);
}

Option&
Option::Below(double bound)
{
    m_maxExcluded = true;
    return AtMost(bound);
}

Option&
Option::AtMost(double max)
{
    m_max = max;
    return *this;
}

Option&
Option::Choices(std::vector<std::string> words)
{
    m_choices = std::move(words);
    m_freeText = false;
    return *this;
}

Option&
Option::Column(std::string column)
{
    m_column = std::move(column);
    return *this;
}

Option&
Option::InputFile()
{
    m_inputFile = true;
    return *this;
}

Option&
Option::NotASetting()
{
    m_setting = false;
    return *this;
}

Option&
Option::Seldom()
{
    m_seldom = true;
    return *this;
}

const std::string&
Option::GetName() const
{
    return m_name;
}

const std::string&
Option::GetColumn() const
{
    return m_column;
}

std::string
Option::GetValue() const
{
    return m_show();
}

bool
Option::IsGiven() const
{
    return m_given.has_value();
}

bool
Option::IsSetting() const
{
    return m_setting && (!m_seldom || IsGiven());
}

bool
Option::IsInputFile() const
{
    return m_inputFile;
}

bool
Option::IsFreeText() const
{
    return m_freeText;
}

void
Option::Set(const std::string& text)
{
    const auto choice = std::find_if(m_choices.begin(), m_choices.end(), [&](const auto& word) {
        return ToLower(word) == ToLower(text);
    });
    if (!m_choices.empty() && choice == m_choices.end())
    {
        throw Error("must be one of {}", Join(m_choices, ", "));
    }
    m_read(m_choices.empty() ? text : *choice);
    m_given = text;
}

void
Option::CheckRange(double value) const
{
    if (value >= m_min && value <= m_max && !(m_minExcluded && value == m_min) &&
        !(m_maxExcluded && value == m_max))
    {
        return;
    }
    std::vector<std::string> limits;
    if (std::isfinite(m_min))
    {
        limits.push_back((m_minExcluded ? "above " : "at least ") + FormatNumber(m_min));
    }
    if (std::isfinite(m_max))
    {
        limits.push_back((m_maxExcluded ? "below " : "at most ") + FormatNumber(m_max));
    }
    throw Error("must be {}", Join(limits, " and "));
}

uint64_t
Option::ReadWhole(const std::string& text, uint64_t max) const
{
    const auto number = ParseNumber(text);
    if (!number || *number != std::floor(*number))
    {
        throw Error("must be a whole number");
    }
    CheckRange(*number);
    // Plain digits are read exactly, also beyond the 53 bits of a double.
    uint64_t whole = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
    const bool exact = error == std::errc() && end == text.data() + text.size();
    const bool fits = *number >= 0 && *number < 0x1p64;
    if (!exact && fits)
    {
        whole = static_cast<uint64_t>(*number);
    }
    if ((!exact && !fits) || whole > max)
    {
        throw Error("must be from 0 to {}", max);
    }
    return whole;
}

void
Option::Read(const std::string& text, bool& value) const
{
    const std::string word = ToLower(text);
    value = word.empty() || word == "true" || word == "t" || word == "1" || word == "yes";
    if (!value && word != "false" && word != "f" && word != "0" && word != "no")
    {
        throw Error("must be true or false");
    }
}

void
Option::Read(const std::string& text, double& value) const
{
    const auto number = ParseNumber(text);
    if (!number || !std::isfinite(*number))
    {
        throw Error("must be a number");
    }
    CheckRange(*number);
    value = *number;
}

void
Option::Read(const std::string& text, std::string& value) const
{
    if (text.empty())
    {
        throw Error("needs a value, as in --{}=VALUE", m_name);
    }
    value = text;
}

void
Option::Read(const std::string& text, Time& value) const
{
    static const std::map<std::string, double> units{{"", 1},
                                                     {"ns", 1e-9},
                                                     {"us", 1e-6},
                                                     {"ms", 1e-3},
                                                     {"s", 1},
                                                     {"min", 60},
                                                     {"h", 3600},
                                                     {"d", 86400},
                                                     {"y", 365 * 86400}};
    const size_t digits = text.find_last_of("0123456789.") + 1;
    const auto number = ParseNumber(text.substr(0, digits));
    const auto unit = units.find(std::string(Trim(text.substr(digits))));
    if (!number || unit == units.end())
    {
        throw Error("must be a time such as 30s; the units are ns, us, ms, s, min, h, d and y");
    }
    const double seconds = *number * unit->second;
    CheckRange(seconds);
    if (seconds < 0 || seconds >= Time::Max().GetSeconds())
    {
        throw Error("must be from 0 to {} s", FormatRounded(Time::Max().GetSeconds()));
    }
    value = Seconds(seconds);
    CheckRange(value.GetSeconds()); // It may have been rounded to zero.
}

void
Option::Read(const std::string& text, Vector& value) const
{
    const auto parts = Split(text, text.find(':') == std::string::npos ? ',' : ':');
    if (parts.size() != 2 && parts.size() != 3)
    {
        throw Error("must be x,y or x,y,z");
    }
    Read(parts[0], value.x);
    Read(parts[1], value.y);
    Read(parts.size() == 3 ? parts[2] : "0", value.z);
}

std::string
Option::Show(bool value)
{
    return value ? "true" : "false";
}

std::string
Option::Show(double value)
{
    return FormatNumber(value);
}

std::string
Option::Show(const std::string& value)
{
    return value;
}

std::string
Option::Show(const Time& value)
{
    return FormatNumber(static_cast<double>(value.GetNanoSeconds()) / 1e9);
}

std::string
Option::Show(const Vector& value)
{
    return fmt::format("{}:{}:{}", value.x, value.y, value.z);
}

Options::Options(const std::string& program, std::string usage)
    : m_program(std::filesystem::path(program.substr(0, program.rfind(".cc"))).filename().string()),
      m_usage(std::move(usage))
{
}

Option&
Options::Create(const std::string& name, const std::string& help)
{
    if (Find(name))
    {
        throw Error("--{} is declared twice", name);
    }
    Option& option = m_options.emplace_back();
    option.m_name = option.m_column = name;
    option.m_help = help;
    std::replace(option.m_column.begin(), option.m_column.end(), '-', '_');
    return option;
}

void
Options::AddArguments(std::vector<std::string>& arguments)
{
    m_arguments = &arguments;
}

void
Options::Parse(int argc, char* argv[])
{
    if (ReportErrors(m_program, [&] { Parse(std::vector<std::string>(argv + 1, argv + argc)); }))
    {
        std::exit(1);
    }
}

std::optional<std::pair<std::string, std::string>>
Options::SplitArgument(const std::string& argument)
{
    const size_t start = argument.find_first_not_of('-');
    if (start != 1 && start != 2)
    {
        return std::nullopt;
    }
    const size_t equals = std::min(argument.find('='), argument.size());
    return std::pair(argument.substr(start, equals - start),
                     argument.substr(std::min(equals + 1, argument.size())));
}

void
Options::Parse(const std::vector<std::string>& arguments)
{
    for (const auto& argument : arguments)
    {
        PrintAndExit(argument);
    }
    for (const auto& argument : arguments)
    {
        if (const auto option = SplitArgument(argument))
        {
            Set(option->first, option->second);
        }
        else if (m_arguments)
        {
            m_arguments->push_back(argument);
        }
        else
        {
            throw Error("{} is not an option; write --name=value", Quoted(argument));
        }
    }
}

void
Options::PrintAndExit(const std::string& argument) const
{
    const auto [name, value] =
        SplitArgument(argument).value_or(std::pair<std::string, std::string>());
    if (name == "version" || name == "PrintVersion")
    {
        std::cout << "wsn " WSN_VERSION " on ns-" WSN_NS3_VERSION "\n";
        std::exit(0);
    }
    if (name != "help" && name.rfind("Print", 0) != 0)
    {
        return;
    }
    if (TypeId type; name == "PrintAttributes" && !TypeId::LookupByNameFailSafe(value, &type))
    {
        throw Error("--PrintAttributes: there is no type {}", Quoted(value));
    }
    CommandLine commandLine(m_program);
    commandLine.Usage(m_usage);
    std::string unused;
    for (const Option& option : m_options)
    {
        std::string help = option.m_help;
        help += option.m_choices.empty() ? "" : " (" + Join(option.m_choices, "|") + ")";
        help += option.m_default.empty() ? "" : " [" + option.m_default + "]";
        commandLine.AddValue(option.m_name, help, unused);
    }
    commandLine.Parse({m_program, argument});
}

void
Options::Set(const std::string& name, const std::string& text)
{
    try
    {
        const auto option = std::find_if(m_options.begin(), m_options.end(), [&](const auto& o) {
            return o.m_name == name;
        });
        if (option != m_options.end())
        {
            option->Set(text);
        }
        else
        {
            SetAttribute(name, text);
        }
    }
    catch (const Error& error)
    {
        throw Error("--{}{}{}: {}", name, text.empty() ? "" : "=", text, error.what());
    }
}

void
Options::SetAttribute(const std::string& name, const std::string& text)
{
    const auto checker = FindChecker(name);
    if (!checker)
    {
        throw Error("there is no such option or attribute; --help lists the options");
    }
    const std::string type = checker->GetValueTypeName();
    Option reader;
    const auto respell = [&](auto value) {
        reader.Read(text, value);
        return Option::Show(value);
    };
    std::string value = text;
    if (name == "RngSeed")
    {
        reader.Range(1, 4294944442); // MRG32k3a aborts on any other seed.
    }
    if (type == "ns3::UintegerValue")
    {
        value = respell(uint64_t{});
    }
    else if (type == "ns3::DoubleValue")
    {
        value = respell(double{});
    }
    else if (type == "ns3::BooleanValue")
    {
        value = respell(bool{});
    }
    else if (type == "ns3::TimeValue")
    {
        value = respell(Time()) + "s";
    }
    else if (type != "ns3::StringValue" && !SurvivesParsing(*checker, text))
    {
        throw Error("must be a valid {}", checker->GetUnderlyingTypeInformation());
    }
    if (!Restore(name, value))
    {
        throw Error("is outside the range {}", checker->GetUnderlyingTypeInformation());
    }
    if (name != "RngSeed" && name != "RngRun")
    {
        std::map<std::string, std::string> sorted(m_attributes.begin(), m_attributes.end());
        sorted[name] = value;
        m_attributes.assign(sorted.begin(), sorted.end());
    }
}

bool
Options::Restore(const std::string& name, const std::string& value)
{
    return Config::SetGlobalFailSafe(name, StringValue(value)) ||
           Config::SetDefaultFailSafe(name, StringValue(value));
}

bool
Options::IsGiven(const std::string& name) const
{
    const Option* option = Find(name);
    return option ? option->IsGiven()
                  : std::any_of(m_attributes.begin(), m_attributes.end(), [&](const auto& given) {
                        return given.first == name;
                    });
}

const Option*
Options::Find(const std::string& name) const
{
    const auto option = std::find_if(m_options.begin(), m_options.end(), [&](const auto& o) {
        return o.m_name == name;
    });
    return option == m_options.end() ? nullptr : &*option;
}

const std::deque<Option>&
Options::GetAll() const
{
    return m_options;
}

const std::vector<std::pair<std::string, std::string>>&
Options::GetAttributes() const
{
    return m_attributes;
}

const std::string&
Options::GetProgram() const
{
    return m_program;
}

std::string
Options::GetCommand() const
{
    std::string command = ShellQuote(m_program);
    for (const Option& option : m_options)
    {
        if (option.m_given && option.m_setting)
        {
            command += " --" + option.m_name + "=" + ShellQuote(*option.m_given);
        }
    }
    for (const auto& [name, value] : m_attributes)
    {
        command += " " + ShellQuote("--" + name + "=" + value);
    }
    return fmt::format("{} --RngSeed={} --RngRun={}",
                       command,
                       RngSeedManager::GetSeed(),
                       RngSeedManager::GetRun());
}

int
ReportErrors(const std::string& program, const std::function<void()>& body)
{
    try
    {
        body();
        return 0;
    }
    catch (const std::bad_alloc&)
    {
        std::cerr << program << ": out of memory" << std::endl;
    }
    catch (const std::exception& error)
    {
        std::cerr << program << ": " << OneLine(error.what()) << std::endl;
    }
    return 1;
}

} // namespace ns3::wsn
