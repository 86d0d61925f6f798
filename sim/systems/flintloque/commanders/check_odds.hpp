// The chances of a Steady Check and of a melee, from the rules' own tables.
#pragma once

#include "core/flintloque/steady.hpp"

namespace muster::flintloque {

/// A number for each result of a Steady Check: 0 to 4 hits, then Out of Action.
using ByResult = std::array<float, 6>;
constexpr int out_of_action = 5;

/// A place in a table by Impact.
inline int impact_place(int impact) { return std::clamp(impact, 0, max_impact); }

/// Keeps a modifier of a Steady Check small enough for a `Memo`. No row of the table lies beyond.
inline int within_tables(int modifier) { return std::clamp(modifier, -160, 160); }

/// Of a check whose modifiers, with the Impact, have this total.
inline ByResult steady_odds(int total, const Rules& rules) {
    ByResult odds{};
    for (int die = 1; die <= 10; ++die) {
        const SteadyResult result = steady_result(die + total, rules);
        odds[result.out_of_action ? out_of_action : result.hits] += 0.1F;
    }
    return odds;
}

/// The same, if a check that would give hits is rolled again.
inline ByResult with_steady_reroll(ByResult odds) {
    const float passed = odds[0];
    for (float& chance : odds) chance *= 1 - passed;
    odds[0] += passed;
    return odds;
}

/// Whether a fighter, and then his opponent, may roll a losing die again.
using MeleeRerolls = std::array<bool, 2>;

/// The chance of each difference of the two dice, from -9 to 9, once whoever is losing has had his
/// second roll. The first fighter's modifiers are `lead` higher.
using ByDifference = std::array<float, 19>;
ByDifference melee_differences(int lead, MeleeRerolls rerolls);

/// The chances that the first fighter wins, and that the loser's check has each result.
/// `check_at(margin)` gives the odds of that check.
ByResult melee_odds_by(int lead, MeleeRerolls rerolls, auto check_at) {
    const ByDifference chances = melee_differences(lead, rerolls);
    ByResult odds{};
    for (int difference = std::max(1 - lead, -9); difference <= 9; ++difference) {
        const ByResult& check = check_at(lead + difference);
        for (int result = 0; result <= out_of_action; ++result)
            odds[result] += chances[difference + 9] * check[result];
    }
    return odds;
}

} // namespace muster::flintloque
