#include "tools/muster/arguments.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/loader/name_or_path.hpp"

#include <boost/program_options.hpp>
#include <fmt/core.h>

#include <filesystem>

namespace muster::cli {
namespace {

namespace po = boost::program_options;

po::options_description description_of(const Command& command) {
    po::options_description description;
    for (const std::string& name : command.flags) {
        const Flag::Takes takes = flag_named(name).takes;
        // Every value is taken as text: the library would read -5 into an unsigned number.
        po::typed_value<Names>* value = po::value<Names>();
        if (takes == Flag::Takes::nothing) value->zero_tokens();
        if (takes == Flag::Takes::several) value->multitoken();
        description.add_options()(name == "help" ? "help,h" : name.c_str(), value);
    }
    return description;
}

std::vector<po::option> parse(const Command& command, const Names& words) {
    const po::options_description description = description_of(command);
    constexpr int style =
        po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    try {
        return po::command_line_parser(words).options(description).style(style).run().options;
    } catch (const po::unknown_option& error) {
        throw InputError(unknown_flag(command, error.get_option_name()));
    } catch (const po::error& error) {
        throw InputError(clean(error.what()));
    }
}

} // namespace

Arguments::Arguments(const Command& command, const Names& words) : command_(command) {
    for (const po::option& option : parse(command, words)) add(option.string_key, option.value);
    check_operands();
}

Arguments::Arguments(const Invocation& call) : command_(command_named(call.command)) {
    add("", call.operands);
    for (const auto& [flag, values] : call.options) add(flag, values);
    check_operands();
}

/// Without a flag, they are operands.
void Arguments::add(const std::string& flag, const Names& given) {
    if (!flag.empty() && has(flag) && flag_named(flag).takes == Flag::Takes::one)
        throw InputError("--" + flag + " is given twice");
    Names& values = flag.empty() ? operands_ : values_[flag];
    for (const std::string& value : given) {
        if (value.empty() || (!flag.empty() && value.starts_with("--"))) {
            throw InputError(flag.empty()
                                 ? "an argument is empty"
                                 : "--" + flag + " needs a value: " + flag_named(flag).value);
        }
        values.push_back(value);
    }
}

void Arguments::check_operands() const {
    const std::size_t count = operands_.size();
    if (has("help") || (count >= command_.fewest_operands && count <= command_.most_operands))
        return;
    if (command_.most_operands == 0)
        throw InputError(
            fmt::format("muster {0} takes only flags, and was given {1}; see 'muster {0} --help'",
                        command_.name, in_quotes(operands_.front())));
    const bool many = command_.most_operands > 2 && count > command_.most_operands;
    throw InputError(fmt::format(
        "usage: muster {} {}. It was given {} argument{}{}. A list typed in place goes in "
        "quotes; see 'muster {} --help'",
        command_.name, command_.operands, count, count == 1 ? "" : "s",
        many ? fmt::format(", and the limit is {}", command_.most_operands) : "", command_.name));
}

Names Arguments::all(const std::string& flag) const {
    return has(flag) ? values_.at(flag) : Names{};
}

Names Arguments::items(const std::string& flag) const {
    Names found;
    for (const std::string& value : all(flag)) {
        std::error_code ignored;
        const bool whole =
            value.find(',') == std::string::npos || std::filesystem::exists(value, ignored);
        if (whole) {
            found.push_back(value);
            continue;
        }
        for (const std::string& item : split_exactly(value, ','))
            found.push_back(name_or_path(item));
    }
    return found;
}

std::string Arguments::text(const std::string& flag) const {
    return has(flag) ? values_.at(flag).at(0) : "";
}

std::optional<double> Arguments::real(const std::string& flag, Limits limits) const {
    return has(flag) ? std::optional{number_of(flag, text(flag), limits, false)} : std::nullopt;
}

std::optional<std::int64_t> Arguments::whole(const std::string& flag, Limits limits) const {
    if (!has(flag)) return std::nullopt;
    return static_cast<std::int64_t>(number_of(flag, text(flag), limits, true));
}

std::optional<int> Arguments::choice(const std::string& flag, const Names& options) const {
    if (!has(flag)) return std::nullopt;
    const auto found = std::ranges::find(options, fold(text(flag)), fold);
    if (found == options.end()) throw InputError(unknown("--" + flag, text(flag), options));
    return static_cast<int>(found - options.begin());
}

void Arguments::require(const std::string& flag) const {
    if (!has(flag))
        throw InputError(
            fmt::format("{} needs --{} {}", command_.name, flag, flag_named(flag).value));
}

void Arguments::forbid_both(const std::string& flag, const std::string& other) const {
    if (has(flag) && has(other))
        throw InputError(fmt::format("give --{} or --{}, not both", flag, other));
}

std::string unknown_flag(const Command& command, const std::string& written) {
    const std::string word = written.substr(0, written.find('='));
    Names own;
    for (const std::string& name : command.flags) own.push_back("--" + name);
    for (const Command& other : commands()) {
        if (word.size() < 3 || std::ranges::count(other.flags, word.substr(2)) == 0) continue;
        return fmt::format("{} does not apply to {}. {}", word, command.name,
                           suggestion(word, own));
    }
    return unknown("flag", word, own);
}

double number_of(const std::string& flag, const std::string& text, Limits limits, bool whole) {
    if (!limits.percent && clean(text).ends_with('%'))
        throw InputError(fmt::format("--{} takes a plain number, and {} is a percentage", flag,
                                     in_quotes(text)));
    const double value = number_in(text).value.value_or(NAN);
    if (value >= limits.low && value <= limits.high && (!whole || value == std::floor(value)))
        return value;
    throw InputError(fmt::format("--{} must be a {}number from {} to {}, not {}", flag,
                                 whole ? "whole " : "", limits.low, limits.high, in_quotes(text)));
}

} // namespace muster::cli
