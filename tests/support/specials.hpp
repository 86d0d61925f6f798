#pragma once

#include "core/special_table.hpp"

#include <cstring>

namespace muster::test {

/// A special of one unit, with one effect.
Special special_of(UnitId bearer, auto effect, int amount) {
    Special special{.name = "special", .bearers = UnitSet::only(bearer)};
    special.set(effect, amount);
    return special;
}

/// A special of one unit that changes a rule, and is counted under `effect`.
template <typename Rules, typename Number>
Special rule_of(UnitId bearer, auto effect, Number Rules::*key, Number value) {
    const Rules rules{};
    const auto address = [](const auto& object) {
        return reinterpret_cast<const std::byte*>(&object);
    };
    RuleChange change{
        static_cast<std::uint16_t>(address(rules.*key) - address(rules)), sizeof value, {}};
    std::memcpy(change.value.data(), &value, sizeof value);
    return {.name = "special",
            .effects = set_of(effect),
            .rule_changes = {change},
            .bearers = UnitSet::only(bearer)};
}

} // namespace muster::test
