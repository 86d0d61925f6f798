#include "scenarios/reader/schema/key_table.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

std::optional<RuleValue> read_rule_value(const Value& given, const RuleRow& row,
                                         const Names& options) {
    if (row.kind == RuleRow::Kind::whole) return given.whole(row.limits);
    if (row.kind == RuleRow::Kind::flag) return given.flag();
    if (row.kind == RuleRow::Kind::choice) return given.choice(options);
    const std::optional<float> real = given.real(row.limits);
    return real ? std::optional{std::bit_cast<RuleValue>(*real)} : std::nullopt;
}

float rule_number(const RuleRow& row, RuleValue value) {
    return row.kind == RuleRow::Kind::real ? std::bit_cast<float>(value)
                                           : static_cast<float>(value);
}

std::string rule_text(const RuleRow& row, RuleValue value) {
    if (row.kind == RuleRow::Kind::flag) return value != 0 ? "true" : "false";
    if (row.kind == RuleRow::Kind::choice) return std::string(row.options[value]);
    return fmt::format("{}", rule_number(row, value));
}

KeyInfo read_rule(Fields& fields, const RuleRow& row, RuleValue& value) {
    KeyInfo key{.key = std::string(row.key),
                .standard = rule_text(row, value),
                .meaning = row.meaning,
                .ruling = row.ruling};
    for (const std::string_view option : row.options) {
        if (!option.empty()) key.options.emplace_back(option);
    }
    key.choice = !key.options.empty();
    key.allowed = key.choice ? listed(key.options, "or")
                             : fmt::format("{} to {}", row.limits.low, row.limits.high);
    value = read_rule_value(fields[key.key], row, key.options).value_or(value);
    key.value = rule_text(row, value);
    return key;
}

} // namespace

std::string KeyInfo::description() const {
    return fmt::format("{} ({}{}; by default {})", meaning, ruling ? "our ruling: " : "", allowed,
                       standard);
}

std::vector<KeyInfo> read_rules(const Value& table, std::span<const RuleRow> rows,
                                std::span<RuleValue> values) {
    Fields fields{table};
    std::vector<KeyInfo> keys;
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const RuleRow& row = rows[at];
        const KeyInfo& key = keys.emplace_back(read_rule(fields, row, values[at]));
        if (row.rising &&
            rule_number(rows[at - 1], values[at - 1]) > rule_number(row, values[at])) {
            const KeyInfo& low = keys[at - 1];
            fields[fields[low.key] ? low.key : key.key].refuse(fmt::format(
                "{} ({}) must not be above {} ({})", low.key, low.value, key.key, key.value));
        }
        const auto [choice, needed] = row.needs;
        if (!choice.empty() && fields[key.key] && values[at] != row.standard &&
            std::ranges::find(keys, choice, &KeyInfo::key)->value != needed)
            fields[key.key].warn(
                fmt::format("{} has no effect unless {} is '{}'", key.key, choice, needed));
    }
    fields.finish();
    return keys;
}

} // namespace muster
