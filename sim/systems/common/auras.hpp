#pragma once

#include "core/specials.hpp"

#include <span>

// What auras make a place worth to a commander.

namespace muster {

/// What a special's amounts and re-rolls come to, where +1 to a usual roll is one point.
inline float points_of(const Special& special, std::span<const EffectRow> rows) {
    float points = 0;
    for (const int effect : special.effects) {
        const auto [numerator, denominator] = rows[effect].worth;
        const int amount = special.amount(effect);
        points += numerator / denominator * static_cast<float>(amount != 0 ? amount : 1);
    }
    return points;
}

/// A commander's view of the auras in one match-up. Built-in ones are left to its other weights.
class AuraModel {
public:
    /// `point` and `healing` are the commander's weights `aura` and `healing`.
    AuraModel(const SpecialTable& table, std::span<const EffectRow> rows, float point,
              float healing) {
        for (const int place : table.all()) {
            const Special& special = table[place];
            if (special.aura == 0 || special.built_in || special.effects.empty()) continue;
            auras_.add(place);
            worths_[place] = point * points_of(special, rows);
            for (const int effect : special.effects) {
                if (rows[effect].kind != EffectRow::Kind::heal) continue;
                healing_.add(place);
                worths_[place] += healing * static_cast<float>(special.amount(effect));
            }
        }
    }

    bool is_empty() const { return auras_.empty(); }
    bool heals(const SpecialTable& table, UnitId unit) const {
        return (table.borne_by(unit) & healing_).any();
    }

    /// What the unit's auras do for its side in a turn, for each unit that they reach.
    float worth_borne(const SpecialTable& table, UnitId unit) const {
        float worth = 0;
        for (const int place : table.borne_by(unit) & auras_)
            worth += table[place].on_enemies ? -worths_[place] : worths_[place];
        return worth;
    }

    /// Of standing at `at`: the auras that the unit has there, and those that it brings to others.
    float worth_at(const auto& battle, UnitId unit, Point at) const {
        const SpecialTable& table = battle.specials();
        const Circumstances there{.at = &at};
        float worth = 0;
        for (const int place : auras_& table.reaching(unit)) {
            if (needs(battle, place, unit) && giver_of(battle, place, unit, there) != nobody)
                worth += worths_[place];
        }
        for (const int place : auras_& table.borne_by(unit)) {
            int reached = 0;
            for (const UnitId other : dependants(battle, place, unit))
                reached += gap_to_bearer(battle, other, unit, there) <= table[place].aura ? 1 : 0;
            if (healing_.has(place)) reached = std::min(reached, 1);
            worth += static_cast<float>(reached) *
                     (table[place].on_enemies ? -worths_[place] : worths_[place]);
        }
        return worth;
    }

    /// A unit to go near to, and how near.
    struct Attraction {
        UnitId to = nobody;
        float range = 0;
    };

    /// For a bearer, the nearest friend who lacks his aura. For others, the nearest bearer of an
    /// aura that they lack.
    Attraction attraction(const auto& battle, UnitId unit) const {
        const SpecialTable& table = battle.specials();
        Attraction best;
        float least = far_away;
        for (const int place : auras_& table.reaching(unit)) {
            if (worths_[place] <= 0) continue;
            const bool bears = table.borne_by(unit).has(place);
            if (!bears &&
                (!needs(battle, place, unit) || giver_of(battle, place, unit, {}) != nobody))
                continue;
            for (const UnitId other :
                 bears ? dependants(battle, place, unit) : able_bearers(battle, place)) {
                const float beyond = gap_to_bearer(battle, other, unit, {}) - table[place].aura;
                if (beyond <= 0 || beyond >= least) continue;
                least = beyond;
                best = {other, table[place].aura};
            }
        }
        return best;
    }

private:
    bool needs(const auto& battle, int place, UnitId unit) const {
        return !healing_.has(place) || battle.expects_hurt(unit);
    }

    /// The units that need the aura, and have it from no other bearer.
    UnitSet dependants(const auto& battle, int place, UnitId bearer) const {
        const Special& special = battle.specials()[place];
        const UnitSet bearers = able_bearers(battle, place);
        if (!bearers.has(bearer)) return {};
        UnitSet found = special.on_enemies ? battle.enemies_of(bearer) : battle.friends_of(bearer);
        for (const UnitId unit : UnitSet{found}) {
            found.set(unit, needs(battle, place, unit));
            for (const UnitId other : bearers.without(bearer)) {
                if (gap_to_bearer(battle, other, unit, {}) <= special.aura) found.remove(unit);
            }
        }
        return found;
    }

    SpecialSet auras_;
    SpecialSet healing_;                                ///< those of them that heal
    std::array<float, 2 * max_side_specials> worths_{}; ///< to a unit that each reaches
};

} // namespace muster
