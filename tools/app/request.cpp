#include "tools/app/request.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/loader/name_or_path.hpp"
#include "sim/systems/system.hpp"

#include <fmt/core.h>

#include <cmath>

namespace muster::app {
namespace {

/// Reads the values of one option by its type.
class OptionReader {
public:
    OptionReader(const Option& option, OptionValues& values)
        : option_(option), flag_("--" + option.name), values_(values) {}

    /// A list of values, where the option takes one, stands for them with commas between.
    void read(const std::vector<Node>& given) {
        using enum ValueType::Kind;
        const ValueType::Kind kind = option_.type.kind;
        if (given.size() > 1 && option_.takes == Option::Takes::one && kind != names) {
            if (kind == whole || kind == real) throw InputError(flag_ + " is given twice");
            return read({Node::of_text(joined(transformed(given, word_of), ","))});
        }
        for (const Node& value : given) {
            const std::string word = word_of(value);
            if (word.empty() || word.starts_with("--"))
                throw InputError(flag_ + " needs a value: " + option_.shown);
            if (kind == whole || kind == real) {
                values_.numbers.push_back(number(value, option_.type.limits, kind == whole));
                values_.texts.push_back(fmt::format("{}", values_.numbers.back()));
                continue;
            }
            for (const std::string& item :
                 kind == names || kind == states ? items_in(word) : Names{word})
                values_.texts.push_back(read_word(item));
        }
        if (kind == band) read_band();
    }

private:
    static Names items_in(const std::string& word) {
        std::error_code ignored;
        if (word.find(',') == std::string::npos || std::filesystem::exists(word, ignored))
            return {word};
        return transformed(split_exactly(word, ','),
                           [](const std::string& item) { return name_or_path(item); });
    }

    double number(const Node& given, Limits limits, bool whole) const {
        if (!limits.percent && given.text.ends_with('%')) {
            throw InputError(fmt::format("{} takes a plain number, and {} is a percentage", flag_,
                                         in_quotes(given.text)));
        }
        const double value = given.kind == Node::Kind::number
                                 ? given.number
                                 : number_in(given.text).value.value_or(NAN);
        if (value >= limits.low && value <= limits.high && (!whole || value == std::floor(value)))
            return value;
        throw InputError(fmt::format("{} must be a {}number from {} to {}, not {}", flag_,
                                     whole ? "whole " : "", limits.low, limits.high,
                                     in_quotes(word_of(given))));
    }

    double number(const std::string& word, bool whole) const {
        return number(Node::of_text(word), option_.type.limits, whole);
    }

    /// Returns the word in one spelling, by which two requests can be compared.
    std::string read_word(const std::string& word) {
        using enum ValueType::Kind;
        switch (option_.type.kind) {
        case setting: return values_.settings.emplace_back(Setting::parse(word, flag_)).text();
        case axis: return values_.axes.emplace_back(Axis::parse(word, flag_)).text;
        case limit: return read_limit(word).text();
        case choice: read_choice(word); break;
        case states: read_state(word); break;
        case lengths:
            for (const std::string& length : values_in(word, Place::in(flag_)))
                values_.numbers.push_back(number(length, false));
            break;
        default: break;
        }
        return word;
    }

    void read_choice(const std::string& word) {
        const Names& choices = option_.type.choices;
        const auto found = std::ranges::find(choices, fold(word), fold);
        if (found == choices.end()) throw InputError(unknown(flag_, word, choices));
        values_.numbers.push_back(static_cast<double>(found - choices.begin()));
    }

    void read_band() {
        const Names ends = split(values_.texts.at(0), ',');
        if (ends.size() != 2)
            throw InputError(flag_ + " must be LOW,HIGH in percent, such as 45,55");
        values_.numbers = {number(ends[0], false), number(ends[1], false)};
        if (values_.numbers[0] >= values_.numbers[1])
            throw InputError(flag_ + " must give the lower end first, such as 45,55");
        if (values_.numbers[1] <= 1) throw InputError(flag_ + " is in percent, such as 45,55");
    }

    const ListLimit& read_limit(const std::string& word) {
        const std::size_t sign = word.rfind('=');
        if (sign == std::string::npos)
            throw InputError(flag_ +
                             " must be PART=N, such as rifle=2, or a share such as rifle=25%");
        ListLimit& limit =
            values_.limits.emplace_back(ListLimit{clean(word.substr(0, sign)), Place::in(flag_)});
        const Node amount = Node::of_text(word.substr(sign + 1));
        const bool is_most = option_.name == "max";
        if (amount.text.ends_with('%')) {
            (is_most ? limit.max_share : limit.min_share) = number(amount, {0, 100, true}, false);
        } else {
            (is_most ? limit.max : limit.min) = static_cast<int>(number(amount.text, true));
        }
        return limit;
    }

    /// A system refuses the states that are only another's.
    void read_state(const std::string& word) {
        const std::size_t sign = word.find('=');
        UnitState& state = values_.states.emplace_back(UnitState{clean(word.substr(0, sign))});
        const std::vector<StateTerm> terms = all_states();
        const auto term = std::ranges::find(terms, fold(state.name), &StateTerm::name);
        if (term == terms.end())
            throw InputError(flag_ + ": " +
                             unknown("state", state.name, transformed(terms, &StateTerm::name)));
        if (sign == std::string::npos) return;
        if (!term->counted)
            throw InputError(fmt::format("{}: {} takes no number", flag_, state.name));
        state.count = static_cast<int>(number(word.substr(sign + 1), true));
    }

    const Option& option_;
    std::string flag_;
    OptionValues& values_;
};

} // namespace

Request::Request(const Invocation& call)
    : command_(&command_named(call.command)), operands_(call.operands) {
    for (const auto& [name, given] : call.options) {
        if (!command_->takes(name)) throw InputError(command_->unknown_flag("--" + name));
        const Option& option = option_named(name);
        if (has(name) && option.takes == Option::Takes::one && !option.is_flag())
            throw InputError("--" + name + " is given twice");
        OptionReader{option, values_[name]}.read(given);
    }
    check_operands();
    for (const std::string& name : command_->options) check_together(option_named(name));
    for (const std::string& name : command_->required) {
        const Option& option = option_named(name);
        if (!has(name) && (option.only_for.empty() || option.only_for == operands_.front()))
            throw InputError(fmt::format("{} needs --{} {}", command_->name, name, option.shown));
    }
}

void Request::check_operands() {
    const std::size_t count = operands_.size();
    const std::size_t most = command_->most_operands();
    if (std::ranges::count(operands_, "") > 0) throw InputError("an argument is empty");
    if (count > 0 && most == 0) {
        throw InputError(
            fmt::format("muster {0} takes only flags, and was given {1}; see 'muster {0} --help'",
                        command_->name, in_quotes(operands_.front())));
    }
    if (count < command_->fewest_operands || count > most) {
        throw InputError(fmt::format(
            "usage: muster {0} {1}. It was given {2} argument{3}{4}. A list typed in place goes in "
            "quotes; see 'muster {0} --help'",
            command_->name, command_->usage(), count, count == 1 ? "" : "s",
            most > 2 && count > most ? fmt::format(", and the limit is {}", most) : ""));
    }
    if (count == 0 || command_->operands.front().choices.empty()) return;
    const Operand& operand = command_->operands.front();
    operands_.front() = fold(operands_.front());
    if (!is_among(operands_.front(), operand.choices))
        throw InputError(unknown(fold(operand.label), operands_.front(), operand.choices));
}

void Request::check_together(const Option& option) const {
    if (!has(option.name)) return;
    if (has(option.excludes))
        throw InputError(fmt::format("give --{} or --{}, not both", option.name, option.excludes));
    if (!option.only_for.empty() && option.only_for != operands_.front())
        throw InputError(
            fmt::format("--{} does not apply to a {}", option.name, operands_.front()));
}

const OptionValues& Request::operator[](const std::string& option) const {
    static const OptionValues none;
    return has(option) ? values_.at(option) : none;
}

std::optional<double> Request::real(const std::string& option) const {
    return has(option) ? std::optional{values_.at(option).numbers.at(0)} : std::nullopt;
}

} // namespace muster::app
