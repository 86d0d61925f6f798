// Flintloque's figures and weapons, as a roster and a price list show them.

#include "core/flintloque/specials.hpp"
#include "scenarios/reader/schema/fieldcraft_keys.hpp"
#include "scenarios/reader/schema/flintloque/catalogue.hpp"

#include <fmt/core.h>

#include <cmath>

namespace muster::flintloque {
namespace {

std::string modifier_text(int modifier) {
    return modifier == 0 ? "0" : fmt::format("{:+}", modifier);
}

std::string marches_text(const MarchRates& rates, int percent) {
    const auto in_cm = [&](float rate) {
        return fmt::format("{:g}", std::round(rate * (100.0 + percent) / 10) / 10);
    };
    return joined(transformed(rates, in_cm), "/");
}

std::string trait_wording(const Trait& trait) {
    Names sentences;
    if (trait.leader_range > 0)
        sentences.push_back(fmt::format("Keeps within {:g} cm of the leader.", trait.leader_range));
    if (trait.initiative != 0)
        sentences.push_back(
            fmt::format("{:+} initiative while most of the section shares it.", trait.initiative));
    if (trait.charges) sentences.emplace_back("May charge when mounted.");
    if (!trait.aimed_fire) sentences.emplace_back("No Aimed Fire.");
    if (trait.interrupt_fire) sentences.emplace_back("May use Interrupt Fire.");
    if (trait.shaken_by_losses_within > 0)
        sentences.push_back(
            fmt::format("Shaken by any loss within {:g} cm.", trait.shaken_by_losses_within));
    Names fading;
    if (const int melee = trait.stats.whole(Summed::melee); melee != 0)
        fading.push_back(fmt::format("{:+} Melee", melee));
    if (trait.initiative != 0) fading.emplace_back("initiative");
    if (trait.interrupt_fire) fading.emplace_back("Interrupt Fire");
    if (trait.fades_after_turn < max_turns && !fading.empty())
        sentences.push_back(
            fmt::format("Loses the {} after turn {}.", listed(fading), trait.fades_after_turn));
    return joined(sentences, " ");
}

/// What a part adds to the profile.
std::string stats_wording(const Trait& trait) {
    static const std::vector<std::pair<Summed, const char*>> labels{
        {Summed::steady, " Steady"},         {Summed::wounds, " Wounds"},
        {Summed::melee, " Melee"},           {Summed::accuracy, "% Accuracy"},
        {Summed::discipline, " Discipline"}, {Summed::march_percent, "% to marches"}};
    Names changes;
    for (const auto& [stat, label] : labels) {
        if (trait.stats[stat] != 0)
            changes.push_back(modifier_text(trait.stats.whole(stat)) + label);
    }
    if (std::ranges::max(trait.stats.march()) > 0)
        changes.push_back("marches of " + marches_text(trait.stats.march(), 0));
    const std::string table = trait.item.substr(0, trait.item.find('.'));
    const char* replaced = table == "races" ? "race" : (table == "types" ? "type" : "experience");
    return (changes.empty() ? "No modifiers" : listed(changes)) +
           (table == "elite"
                ? "."
                : fmt::format(", in place of what the troop's own {} gives.", replaced));
}

std::string reputation_wording(Reputation reputation, const Rules& rules) {
    switch (reputation) {
    case Reputation::heroic:
        return fmt::format("{:+} to Morale Checks within {:g} cm. When morale holds him back, he "
                           "may charge on a D10 of {} or more. {:+} Impact when he wins a melee.",
                           rules["heroic_morale_bonus"], rules.real("heroic_range"),
                           rules["heroic_charge_from"], rules["heroic_impact_bonus"]);
    case Reputation::aggressive:
        return fmt::format("{:+} Melee for the whole section. {} must advance.",
                           rules["aggressive_melee_bonus"],
                           rules.is({"aggressive_advance", "leader"}) ? "He" : "The section");
    case Reputation::cowardly:
        return fmt::format("Reloads one more step on a D10 of {} or more. He never moves into "
                           "contact or starts a melee.",
                           rules["cowardly_reload_from"]);
    case Reputation::dastardly:
        return fmt::format(
            "Once a turn, he may pass the hits of one attack to a friend within {:g} cm.",
            rules.real("dastardly_range"));
    default: return "";
    }
}

Names weapon_row(const WeaponPart& arm, const SpecialRules& specials) {
    const Weapon& weapon = arm.weapon;
    Names row{arm.printed_name()};
    for (const Column& column : weapon.columns)
        row.push_back(
            fmt::format("{:g} cm: {}% / {}", column.range, column.accuracy, column.impact));
    row.resize(1 + max_columns);
    Names notes;
    if (weapon.shots > 1) notes.push_back(fmt::format("{} shots", weapon.shots));
    if (weapon.bursts()) notes.push_back(fmt::format("blast {:g} cm", weapon.blast));
    if (weapon.is_grenade() && weapon.ammo == 0) notes.emplace_back("thrown once");
    if (weapon.ammo > 0) notes.push_back(ammo_text(weapon.ammo));
    if (weapon.is_gun()) notes.push_back(fmt::format("crew of {} (house rules)", weapon.crew));
    for (const int place : arm.grants.specials) notes.push_back(specials[place].printed_name());
    for (const PrintedRule& rule : fieldcraft_rules(arm.grants.fieldcraft, specials.terms()))
        notes.push_back(rule.name);
    const bool reloads = weapon.reload_steps > 0 && !weapon.is_grenade();
    row.insert(row.end(), {reloads ? std::to_string(weapon.reload_steps) : "",
                           arm.melee != 0 ? modifier_text(arm.melee) : "", joined(notes, ", ")});
    return row;
}

/// A grenade without `ammo` has one box, which is ticked when it is thrown.
void add_boxes(const WeaponPart& arm, PrintedProfile& made) {
    const Weapon& weapon = arm.weapon;
    if (weapon.ammo > 0) made.ammunition.push_back({arm.printed_name(), weapon.ammo});
    const int throws = weapon.ammo > 0 ? 0 : 1;
    const int steps = weapon.is_grenade() ? throws : weapon.reload_steps;
    if (!weapon.columns.empty() && steps > 0) made.reloads.push_back({arm.printed_name(), steps});
}

} // namespace

PrintedProfile Unit::printed() const {
    const Profile own = profile();
    PrintedProfile made;
    made.stats = {std::to_string(own.body.steady),
                  std::to_string(own.body.wounds),
                  modifier_text(own.melee + own.weapon_melee),
                  modifier_text(own.accuracy) + "%",
                  modifier_text(own.discipline),
                  marches_text(own.body.march, own.march_percent)};
    made.harm.push_back({"", own.body.wounds});
    for (const Trait* trait : traits()) {
        made.make.push_back(trait->printed_name());
        if (std::string wording = trait_wording(*trait); !wording.empty())
            made.rules.push_back({trait->printed_name(), std::move(wording)});
    }
    if (own.always_mounted) made.make.emplace_back("counts as mounted");
    if (const float base = std::max(own.body.base, own.mount.base); base > 0)
        made.make.push_back(fmt::format("{:g} cm base", base));
    if (mount != nullptr) {
        made.mount = mount->printed_name();
        made.mount_stats = {std::to_string(own.mount.steady),
                            std::to_string(own.mount.wounds),
                            "",
                            "",
                            "",
                            marches_text(own.mount.march, own.march_percent)};
        made.harm.push_back({made.mount, own.mount.wounds});
    }
    for (const WeaponPart* arm : weapons) {
        made.weapons.push_back(arm->printed_name());
        add_boxes(*arm, made);
    }
    print_fieldcraft(fieldcraft(), special_terms(), made);
    const auto helps_in_melee = [](const WeaponSpecial& each) {
        return each.slots.has(melee_slot);
    };
    if (weapons.size() > 1 && std::ranges::any_of(weapon_specials(), helps_in_melee))
        made.make.push_back("fights with the " + melee_weapon()->printed_name());
    if (reputation != nullptr) {
        made.make.push_back(reputation->printed_name());
        const Rules& rules = dynamic_cast<const Catalogue&>(*catalogue).game_rules();
        if (std::string wording = reputation_wording(reputation->reputation, rules);
            !wording.empty())
            made.rules.push_back({reputation->printed_name(), std::move(wording)});
    }
    return made;
}

PrintTerms Catalogue::print_terms() const {
    PrintTerms terms;
    terms.roster_title = "Section Roster";
    terms.stats = {"Steady", "Wounds", "Melee", "Accuracy", "Discipline", "Marches"};
    terms.stats_legend =
        "Melee includes the best weapon. The marches are Double, Quick, Slow and Half Step, in cm.";
    terms.weapon_headings = {"Weapon"};
    for (int column = 1; column <= max_columns; ++column)
        terms.weapon_headings.push_back(fmt::format("Column {}", column));
    terms.weapon_headings.insert(terms.weapon_headings.end(), {">Reload", ">Melee", "Notes"});
    for (const WeaponPart& arm : parts_.weapons.all()) {
        terms.weapons.push_back(weapon_row(arm, specials));
    }
    for (const Trait* trait : parts_.traits())
        terms.part_effects[trait->item] = stats_wording(*trait);
    for (const Mount& mount : parts_.mounts.all())
        terms.part_effects[mount.item] =
            fmt::format("Steady {}, Wounds {}, Marches {}.", mount.body.steady, mount.body.wounds,
                        marches_text(mount.body.march, 0));
    for (const Part* part : parts_.all()) {
        const auto effect = terms.part_effects.find(part->item);
        if (effect == terms.part_effects.end()) continue;
        for (const PrintedRule& rule : fieldcraft_rules(part->grants.fieldcraft, special_terms()))
            effect->second += " " + rule.wording;
    }
    terms.weapons_legend =
        "Each column gives its longest range, the chance to hit, and the Impact.";
    const auto has_specials = [](const WeaponPart& arm) { return !arm.grants.specials.empty(); };
    if (std::ranges::any_of(parts_.weapons.all(), has_specials))
        terms.weapons_legend +=
            " A weapon's special helps no attack with another weapon, unless it is an aura.";
    return terms;
}

Names Catalogue::roster_facts(const Army& army) const {
    const int lost = army.size - rules_["break_percent"] * army.size / 100;
    return {fmt::format("Command Points: {}", rules_["command_points"]),
            fmt::format("All are Shaken when the leader falls, or when {} of {} are lost", lost,
                        army.size)};
}

} // namespace muster::flintloque
