// A catalogue's specials as parts of its units, and as the rules of a match-up.

#include "scenarios/reader/schema/catalogue.hpp"
#include "scenarios/reader/schema/special_wording.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

/// The specials of one match-up, as they are given their places in its table.
class Enlistment {
public:
    Enlistment(const Catalogue& catalogue, const PerSide<const Army*>& armies)
        : catalogue_(catalogue), armies_(armies) {
        for (const Side side : both_sides) {
            for (const int rule : armies[side]->specials) place_for(rule, side);
        }
        for (UnitSet done; (taken_ - done).any();) {
            const int place = (taken_ - done).first();
            done.add(place);
            add_states_of(place);
        }
    }

    void enter(SpecialTable& table) const {
        for (const int place : taken_) table.add(compiled(place), side_of(place));
    }

private:
    const SpecialRule& rule_at(int place) const { return catalogue_.specials[rules_[place]]; }

    int place_for(int rule, Side side) {
        for (const int place : taken_& units_of(side)) {
            if (rules_[place] == rule) return place;
        }
        const SpecialSet free = units_of(side) - taken_;
        if (free.empty()) throw too_many_specials(*armies_[side]);
        taken_.add(free.first());
        rules_[free.first()] = rule;
        return free.first();
    }

    /// A state has its place on the side of those to whom it is given.
    void add_states_of(int place) {
        const SpecialRule& rule = rule_at(place);
        if (!rule.gives) return;
        const Trigger& trigger = *rule.special.trigger;
        const bool lent_to_enemies = rule.special.on_enemies && !trigger.takes_all();
        const Side side =
            trigger.is_on_enemies() == lent_to_enemies ? side_of(place) : other(side_of(place));
        for (const int state : catalogue_.specials.of_unit({*rule.gives}).all)
            gives_[place].add(place_for(state, side));
        states_ |= gives_[place];
    }

    /// Calls `visit` with each line of the side, and its units.
    void each_line(Side side, auto visit) const {
        UnitId unit = first_unit(side);
        for (const Line& line : armies_[side]->lines) {
            UnitSet units;
            for (int left = line.count; left > 0; --left) units.add(unit++);
            visit(line.unit, units);
        }
    }

    void find_bearers(Special& special, int place) const {
        each_line(side_of(place), [&](const UnitType& unit, UnitSet units) {
            if (std::ranges::count(unit.specials, rules_[place]) > 0) special.bearers |= units;
            const WeaponSpecial* own = find_weapon_special(unit.weapon_specials, rules_[place]);
            if (own == nullptr) return;
            special.by_weapon |= units;
            for (const int slot : own->slots) special.wielders[slot] |= units;
        });
    }

    Wielders wielders_of(const Mentioned& weapons) const {
        Wielders found{};
        for (const Side side : both_sides) {
            each_line(side, [&](const UnitType& unit, UnitSet units) {
                const UnitFacts facts = unit.details->facts();
                for (const CarriedWeapon& each : *facts.weapons) {
                    for (const int slot : weapons.has(each.weapon) ? each.slots : IndexSet{})
                        found[slot] |= units;
                }
            });
        }
        return found;
    }

    Special compiled(int place) const {
        const SpecialRule& rule = rule_at(place);
        Special special = rule.special;
        special.name = rule.name;
        special.is_state = states_.has(place);
        if (special.trigger) special.trigger->gives = gives_[place];
        find_bearers(special, place);
        for (const std::string& label : rule.against) {
            const auto is_meant = [&, id = fold(label)](const Line& line) {
                return catalogue_.is_called(line.unit, id);
            };
            for (const Side side : both_sides)
                *special.against |= units_where(*armies_[side], side, is_meant);
        }
        if (rule.with) special.with = wielders_of(rule.with);
        if (rule.against_weapon) special.against_weapon = wielders_of(rule.against_weapon);
        for (const int other_place : taken_) {
            const SpecialRule& rival = rule_at(other_place);
            special.warded_by.set(other_place, rival.immune.has(rules_[place]));
            special.outranked_by.set(other_place, rival.outranks(rule));
        }
        return special;
    }

    const Catalogue& catalogue_;
    PerSide<const Army*> armies_;
    SpecialSet taken_;
    SpecialSet states_;
    std::array<int, SpecialSet::capacity> rules_{}; ///< each place's, in the catalogue
    std::array<SpecialSet, SpecialSet::capacity> gives_{};
};

} // namespace

void Catalogue::add_specials_to_parts() {
    for (const SpecialRule& rule : specials.all())
        parts.push_back({.item = rule.item,
                         .points = rule.points,
                         .least_points = -10'000,
                         .labels = rule.labels});
}

std::optional<int> Catalogue::draw_special(Generator& generator) const {
    if (specials.all().empty() || generator.one_in(2)) return std::nullopt;
    const int special = generator.below(static_cast<int>(specials.all().size()));
    if (specials.is_only_for_leaders(special) || is_only_given(part_of_special(special)))
        return std::nullopt;
    return special;
}

bool Catalogue::is_only_given(int part) const {
    const int special = part - part_of_special(0);
    return special >= 0 && specials[special].is_given && specials[special].points == 0 &&
           std::ranges::none_of(troops, [&](const UnitType& troop) {
               return std::ranges::count(troop.specials, special) > 0;
           });
}

int Catalogue::points_of_specials(const UnitType& unit) const {
    int points = 0;
    for (const int part : unit.parts) points += part >= part_of_special(0) ? parts[part].points : 0;
    return points;
}

Names Catalogue::idle_specials(const UnitType& unit, std::optional<bool> leads) const {
    if (unit.specials.empty()) return {};
    UnitFacts facts = unit.details->facts();
    if (leads) (*leads ? facts.always : facts.never).add(specials.terms().leader_condition);
    Names slips;
    for (const int special : unit.specials) {
        const SpecialRule& rule = specials[special];
        if (why_idle(rule, specials.terms())) continue; // that is said once, of the special
        const WeaponSpecial* own = find_weapon_special(unit.weapon_specials, special);
        if (own != nullptr && (own->idle.any() || own->idle_trigger)) {
            const bool wholly = own->idle == rule.special.effects &&
                                own->idle_trigger == rule.special.trigger.has_value();
            slips.push_back(fmt::format(
                "{} can never apply{}, because it belongs to the {}, which {}", rule.name,
                wholly ? "" : " in full", listed(own->weapons, "or"), own->why_idle));
        } else if (const auto cause = why_idle(rule, specials.terms(), facts)) {
            slips.push_back(rule.name + " " + *cause);
        }
    }
    return slips;
}

InputError too_many_specials(const Army& army) {
    return {army.place,
            fmt::format("{} would have more than {} different specials in this battle, which is "
                        "the limit. That counts its own, those that triggers can give it, and "
                        "those that its built-in rules need",
                        in_quotes(army.name), max_side_specials),
            Problem::Kind::over_limit};
}

void enlist_specials(const Catalogue& catalogue, const PerSide<const Army*>& armies,
                     SpecialTable& table) {
    Enlistment{catalogue, armies}.enter(table);
}

} // namespace muster
