// Baroque's units, as a points formula sees them.

#include "scenarios/reader/schema/baroque/catalogue.hpp"
#include "scenarios/reader/schema/fieldcraft_keys.hpp"

namespace muster::baroque {
namespace {

std::string term_for_type(const std::string& type) { return fold("type-" + type); }
std::string term_for_weapon(const std::string& weapon) { return fold("weapon-" + weapon); }

} // namespace

FormulaProfile TroopDetails::formula_profile() const {
    FormulaProfile made{{"move", profile.move},
                        {"vd", profile.vd},
                        {term_for_type(type_names()[static_cast<int>(profile.type)]), 1}};
    made[profile.is(Type::artillery) ? "gun_vbu" : "vbu"] = profile.vbu;
    if (!profile.is(Type::artillery)) made["impetus"] = profile.impetus;
    if (!weapon.empty()) made[term_for_weapon(weapon)] = 1;
    if (!weapon.empty() && profile.has_musket_modifier())
        made["musket_modifier"] = profile.musket_modifier;
    add_fieldcraft(profile.fieldcraft, made);
    return made;
}

std::vector<FormulaTerm> Catalogue::formula_terms() const {
    std::vector<FormulaTerm> terms{{"vbu", "VBU, but for artillery", 1},
                                   {"gun_vbu", "VBU of artillery", 1},
                                   {"impetus", "Impetus", 1},
                                   {"move", "Move, in U", 1},
                                   {"vd", "VD", 1},
                                   {"musket_modifier", "Musket Modifier, if it has one", 1}};
    for (const std::string& type : type_names())
        terms.push_back({term_for_type(type), in_title_case(type)});
    for (const std::string& weapon : tables_.weapons.names())
        terms.push_back({term_for_weapon(weapon), in_title_case(weapon)});
    add_fieldcraft_terms(terms);
    return terms;
}

/// It has the type and the weapon of one of the catalogue's troops, and stats near to that one's.
std::optional<UnitType> Catalogue::draw_profile(Generator& generator) const {
    TroopDetails troop = generator.pick(troops_.all());
    troop.given.clear();
    Profile& profile = troop.profile;
    const auto vary = [&](int& stat, int least, int most) {
        stat = std::clamp(stat + generator.between(-1, 1), least, most);
    };
    // Below a VBU of 3 a unit is worth next to nothing, which no factor can say.
    vary(profile.vbu, std::min(profile.vbu, 3), max_vbu);
    vary(profile.vd, 1, profile.vd + 1);
    if (!profile.is(Type::artillery)) vary(profile.impetus, 0, profile.impetus + 1);
    if (profile.has_musket_modifier())
        vary(profile.musket_modifier, profile.musket_modifier - 1, profile.musket_modifier + 1);
    profile.move = std::round(profile.move * generator.between(0.8F, 1.2F));
    return type_if_legal(std::move(troop));
}

} // namespace muster::baroque
