// Baroque's units and firing table, as an army sheet and a price list show them.

#include "core/baroque/victory.hpp"
#include "scenarios/reader/schema/baroque/catalogue.hpp"
#include "scenarios/reader/schema/fieldcraft_keys.hpp"

#include <fmt/core.h>

namespace muster::baroque {

PrintedProfile TroopDetails::printed() const {
    PrintedProfile made;
    made.make = {in_title_case(type_names()[static_cast<int>(profile.type)])};
    const int bases = profile.full_strength() / profile.vbu;
    made.stats = {fmt::format("{:g}", profile.move),
                  joined(Names(bases, std::to_string(profile.vbu)), " + "),
                  std::to_string(profile.impetus), std::to_string(profile.vd),
                  profile.has_musket_modifier() ? std::to_string(profile.musket_modifier) : ""};
    made.harm.assign(bases, {"", profile.vbu});
    if (const WeaponEntry* entry = weapon_entry()) {
        made.weapons.push_back(printed_name(*entry, *tables));
        if (entry->weapon.ammo > 0)
            made.ammunition.push_back({made.weapons.back(), entry->weapon.ammo});
    }
    const auto add_rule = [&](const std::string& rule, const std::string& wording) {
        made.weapons.push_back(rule);
        made.rules.push_back({rule, wording});
    };
    if (profile.has_pistols())
        add_rule("Point-blank Pistols",
                 fmt::format("{} dice when it charges or is charged in front, while it is Fresh.",
                             tables->rules["pistol_dice"]));
    if (profile.regimental_gun)
        add_rule("Regimental Gun", fmt::format("{:+} to the unit's firing dice.",
                                               tables->rules["regimental_gun_bonus"]));
    print_fieldcraft(profile.fieldcraft, special_terms(), made);
    return made;
}

PrintTerms Catalogue::print_terms() const {
    PrintTerms terms;
    terms.roster_title = "Army Sheet";
    terms.stats = {"M", "VBU", "I", "VD", "MM"};
    terms.stats_legend = "M is the move in U, I the Impetus, and MM the Musket Modifier.";
    terms.weapon_headings = {"Weapon"};
    for (int band = 1; band <= max_bands; ++band)
        terms.weapon_headings.push_back(fmt::format("Band {}", band));
    terms.weapon_headings.emplace_back("Notes");
    for (const WeaponEntry& entry : tables_.weapons.all()) {
        Names& row = terms.weapons.emplace_back(Names{printed_name(entry, tables_)});
        for (const RangeBand& band : entry.weapon.bands)
            row.push_back(fmt::format("{:g} U: {:+}", band.range, band.dice));
        row.resize(1 + max_bands);
        Names notes =
            transformed(entry.specials, [&](int each) { return specials[each].printed_name(); });
        if (entry.weapon.ammo > 0) notes.insert(notes.begin(), ammo_text(entry.weapon.ammo));
        row.push_back(joined(notes, ", "));
    }
    terms.weapons_legend = "Each band gives its longest range, and the dice that are added to VBU.";
    return terms;
}

Names Catalogue::roster_facts(const Army& army) const {
    int total = 0;
    for (const Line& line : army.lines) total += line.count * unit_of(line).profile.vd;
    return {fmt::format("Total VD: {}", total),
            fmt::format("Break point: {} VD lost", break_point(total, game_rules()))};
}

} // namespace muster::baroque
