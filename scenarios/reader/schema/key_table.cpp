#include "scenarios/reader/schema/key_table.hpp"

#include "scenarios/reader/formats/cell.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace muster {
namespace {

template <typename Number>
KeyInfo number_key(const std::string& name, Number value, Number standard, Limits limits,
                   const std::string& meaning) {
    return {name, fmt::format("{}", value), fmt::format("{}", standard),
            fmt::format("{} to {}", limits.low, limits.high), meaning};
}

} // namespace

std::string KeyInfo::description() const {
    return fmt::format("{} ({}{}; by default {})", meaning, ruling ? "our ruling: " : "", allowed,
                       standard);
}

void KeyTable::key(const std::string& name, int& value, Limits limits, const std::string& meaning) {
    const int standard = std::exchange(value, fields_[name].whole(limits).value_or(value));
    listing_.push_back(number_key(name, value, standard, limits, meaning));
    note_change(&value, sizeof value);
}

void KeyTable::key(const std::string& name, float& value, Limits limits,
                   const std::string& meaning) {
    const float standard = std::exchange(value, fields_[name].real(limits).value_or(value));
    listing_.push_back(number_key(name, value, standard, limits, meaning));
    note_change(&value, sizeof value);
}

void KeyTable::ruling(const std::string& name, bool& value, const std::string& meaning) {
    const bool standard = std::exchange(value, fields_[name].flag().value_or(value));
    listing_.push_back({name,
                        fmt::format("{}", value),
                        fmt::format("{}", standard),
                        "true or false",
                        meaning,
                        true,
                        true,
                        {},
                        {"true", "false"}});
    note_change(&value, sizeof value);
}

int KeyTable::choose(const std::string& name, int standard, const Names& options,
                     const std::string& meaning) {
    const int chosen = fields_[name].choice(options).value_or(standard);
    listing_.push_back({name,
                        options[chosen],
                        options[standard],
                        listed(options, "or"),
                        meaning,
                        true,
                        true,
                        {},
                        options});
    return chosen;
}

void KeyTable::note_change(const void* value, std::size_t size) {
    if (rules_ == nullptr) return;
    RuleChange& change = listing_.back().change;
    change.offset = static_cast<std::uint16_t>(static_cast<const std::byte*>(value) - rules_);
    change.size = static_cast<std::uint8_t>(size);
    std::memcpy(change.value.data(), value, size);
}

void KeyTable::require_rising(const Names& names) {
    for (std::size_t at = 1; at < names.size(); ++at) {
        const KeyInfo& low = *std::ranges::find(listing_, names[at - 1], &KeyInfo::key);
        const KeyInfo& high = *std::ranges::find(listing_, names[at], &KeyInfo::key);
        if (number_in(low.value).value <= number_in(high.value).value) continue;
        const Value blamed = fields_[low.key] ? fields_[low.key] : fields_[high.key];
        blamed.refuse(fmt::format("{} ({}) must not be above {} ({})", low.key, low.value, high.key,
                                  high.value));
    }
}

std::vector<KeyInfo> KeyTable::finish() {
    fields_.finish();
    return std::move(listing_);
}

} // namespace muster
