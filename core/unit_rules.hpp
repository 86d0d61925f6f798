// The specials that change a rule for the units that they reach.
#pragma once

#include "core/specials.hpp"

#include <new>

namespace muster {

/// The rules as they stand for one unit: the game's, with the changes of its specials.
template <typename Rules> class UnitRules {
public:
    [[gnu::always_inline]] UnitRules(const auto& battle, UnitId unit, const Circumstances& now)
        : rules_(battle.specials().may_change_rules(unit)
                     ? changed(battle, unit, now.copy(), storage_)
                     : &battle.rules()) {}
    UnitRules(const UnitRules&) = delete;

    const Rules& operator*() const { return *rules_; }
    const Rules* operator->() const { return rules_; }
    int operator[](typename Rules::Whole rule) const { return (*rules_)[rule]; }

private:
    using Storage = std::array<std::byte, sizeof(Rules)>;

    [[gnu::noinline]] static const Rules* changed(const auto& battle, UnitId unit,
                                                  const Circumstances& now, Storage& storage) {
        const SpecialTable& table = battle.specials();
        auto* rules = new (storage.data()) Rules{battle.rules()};
        const SpecialSet found =
            applying_among(battle, unit, table.reaching(unit) & table.changing_rules(), {}, now);
        // No list can rule out a clash with an enemy's aura, so the unit's own side prevails.
        for (const Side side : {other(side_of(unit)), side_of(unit)}) {
            for (const int place : found& units_of(side)) {
                const bool withheld =
                    table.withheld(unit, now.weapon, table[place].effects).has(place);
                for (const RuleChange& each : table[place].rule_changes) {
                    if (!each.of_attack || !withheld) rules->values[each.row] = each.value;
                }
            }
        }
        return rules;
    }

    alignas(Rules) Storage storage_;
    const Rules* rules_;
};

template <typename Battle>
[[gnu::always_inline]] inline auto rules_for(const Battle& battle, UnitId unit,
                                             const Circumstances& now = {}) {
    return UnitRules<decltype(battle.setup->rules)>{battle, unit, now};
}

} // namespace muster
