#pragma once

#include "core/special_table.hpp"

namespace muster {

using On = Trigger::Event;
using To = Trigger::Target;

/// Either system's fixture, with ways to enter specials. Each returns the special's place.
template <typename Fixture> struct Granting : Fixture {
    using Key = typename decltype(Fixture::battle)::EffectKey;

    int grant(UnitId bearer, Special special) {
        special.bearers.add(bearer);
        const int place = enter(side_of(bearer), special);
        this->battle.note_fieldcraft(bearer);
        return place;
    }
    int grant(UnitId bearer, const Trigger& trigger, Special limits = {}) {
        limits.trigger = trigger;
        return grant(bearer, limits);
    }
    int grant_fieldcraft(UnitId bearer, const Fieldcraft& fieldcraft) {
        return grant(bearer, {.effects = set_of(Key{"fieldcraft"}), .fieldcraft = fieldcraft});
    }
    int grant_immunity(UnitId bearer) { return grant(bearer, {.effects = set_of(Key{"immune"})}); }
    /// One that triggers may give to the side's units.
    int state(Side side, Special special) {
        special.is_state = true;
        return enter(side, special);
    }

    /// The special, with an effect.
    static Special adding(Key effect, int amount, Special special = {}) {
        special.set(effect, amount);
        return special;
    }
    /// Every row of the system's modifiers that has this key.
    static IndexSet modifiers_named(std::string_view key) {
        IndexSet found;
        for (int place = 0; const Row& row : decltype(Fixture::battle)::Modifiers::rows)
            found.set(place++, row.key == key);
        return found;
    }
    static Wielders wielding(UnitId unit, int slot) {
        Wielders wielders{};
        wielders[slot].add(unit);
        return wielders;
    }

    int uses(int place) const { return this->stats.special_uses[place]; }

private:
    int enter(Side side, const Special& special) {
        const int place = (units_of(side) - this->setup.specials.all()).first();
        this->setup.specials.add(special, side);
        return place;
    }
};

} // namespace muster
