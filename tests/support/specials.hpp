#pragma once

#include "core/special_table.hpp"

namespace muster::test {

/// A special of one unit, with one effect.
Special special_of(UnitId bearer, auto effect, int amount) {
    Special special{.name = "special", .bearers = UnitSet::only(bearer)};
    special.set(effect, amount);
    return special;
}

/// A special of one unit that changes a rule, and is counted under `effect`.
inline Special rule_of(UnitId bearer, int effect, int rule, RuleValue value) {
    return {.name = "special",
            .effects = set_of(effect),
            .rule_changes = {RuleChange{rule, value}},
            .bearers = UnitSet::only(bearer)};
}

template <typename Rules> void adopt(Rules& rules, typename Rules::Ruling ruling) {
    rules.values[ruling.row] = ruling.option;
}

} // namespace muster::test
