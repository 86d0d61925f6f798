// A catalogue's specials as parts of its units, and as the rules of a match-up.

#include "scenarios/reader/schema/catalogue.hpp"
#include "scenarios/reader/schema/special_wording.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

void bind_to_weapons(Special& special, int place, const Army& army, Side side) {
    for (const Line& line : army.lines) {
        const WeaponSpecial* own = find_weapon_special(line.unit.weapon_specials, place);
        if (own == nullptr) continue;
        const UnitSet units =
            units_where(army, side, [&](const Line& each) { return &each == &line; });
        special.by_weapon |= units;
        for (const int slot : own->slots) special.wielders[slot] |= units;
    }
}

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
    return specials.is_only_for_leaders(special) ? std::nullopt : std::optional{special};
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
        if (own != nullptr && own->idle.any()) {
            slips.push_back(
                fmt::format("{} can never apply{}, because it belongs to the {}, which {}",
                            rule.name, own->idle == rule.special.effects ? "" : " in full",
                            listed(own->weapons, "or"), own->why_idle));
        } else if (const auto cause = why_idle(rule, specials.terms(), facts)) {
            slips.push_back(rule.name + " " + *cause);
        }
    }
    return slips;
}

void enlist_specials(const Catalogue& catalogue, const Army& army, const Army& enemy, Side side,
                     SpecialTable& table) {
    for (const int place : army.specials) {
        const SpecialRule& rule = catalogue.specials[place];
        Special special = rule.special;
        special.name = rule.name;
        special.bearers = units_where(army, side, [&](const Line& line) {
            return std::ranges::count(line.unit.specials, place) > 0;
        });
        bind_to_weapons(special, place, army, side);
        for (const std::string& label : rule.against) {
            const auto is_meant = [&, id = fold(label)](const Line& line) {
                return catalogue.is_called(line.unit, id);
            };
            *special.against |=
                units_where(army, side, is_meant) | units_where(enemy, other(side), is_meant);
        }
        table.add(special);
    }
}

} // namespace muster
