#include "scenarios/reader/schema/baroque/catalogue.hpp"

#include "scenarios/reader/schema/special_wording.hpp"
#include "scenarios/reader/schema/terrain.hpp"

namespace muster::baroque {

Catalogue::Catalogue(const Node& document, KeyLog* log) {
    Problems problems;
    Fields fields{document, problems, log};
    system = system_name;
    read_heading(*this, document, fields, system_name);
    rules = read_rules(fields["rules"], rule_table::rows, tables_.rules.values);
    size = {game_rules()["min_units"], game_rules()["max_units"]};
    specials.read(fields["specials"], special_terms(), tables_.rules.values);
    tables_.specials = &specials;
    tables_.catalogue = this;
    Labels gun_labels;
    std::vector<Mentionable> weapons;
    tables_.weapons.read(fields["weapons"], [&](Fields& row) {
        WeaponEntry entry{read_weapon(row)};
        specials.read_given(row, entry.specials);
        entry.labels.read(row);
        weapons.push_back({row.table().key(), entry.labels});
        return entry;
    });
    specials.resolve_weapons(weapons);
    if (Fields gun{fields[gun_item]}; gun.table()) {
        tables_.gun_points =
            gun.key("points", "What it adds to a unit's price.").whole(point_limits).value_or(0);
        gun_labels.read(gun);
        specials.read_given(gun, tables_.gun_specials);
        gun.finish();
    }
    const Value entries = fields["troops"].required();
    troops_.read(
        entries,
        [&](Fields& row) {
            TroopDetails troop = read_troop(row, tables_, static_cast<int>(troops_.all().size()));
            allow_troop_rules(row);
            return troop;
        },
        true);
    if (entries && troops_.all().empty()) entries.refuse("troops needs at least one troop");
    terrain_ = read_terrain_kinds(fields["terrain"],
                                  {{Going::clear, Going::broken, Going::difficult, Going::blocking},
                                   Cover::light,
                                   Sight::open});
    const Value pairs = fields["surcharges"];
    formula = read_formula(fields[formula_table], Catalogue::formula_terms());
    finish_keys(fields);

    for (const TroopDetails& troop : troops_.all())
        parts.push_back({.item = "troops." + troop.name,
                         .points = troop.listed_points,
                         .least_points = 1,
                         .labels = {troop.labels.title}});
    if (tables_.gun_points)
        parts.push_back({.item = gun_item, .points = *tables_.gun_points, .labels = gun_labels});
    add_specials_to_parts();
    allow_swaps_in({"specials"});
    for (const std::string& weapon : tables_.weapons.names())
        swap_table.add({"weapons." + weapon, in_title_case(weapon)});
    surcharges = read_surcharges(pairs, *this);
    for (int at = 0; at < std::ssize(troops_.all()); ++at) {
        TroopDetails& troop = troops_[at];
        troop.profile.points = troop.sum_of_parts();
        if (const auto cause = illegality(troop)) pairs.refuse(troop.name + " " + *cause);
        troops.push_back(type_of(troop));
    }
    read_list_rules(fields);
}

/// The catalogue's parts are its troops, in order, the gun, and the specials.
UnitType Catalogue::type_of(TroopDetails troop) const {
    UnitType type{.name = troop.name,
                  .points = troop.profile.points,
                  .adjustment = troop.profile.points - troop.sum_of_parts(),
                  .leads = troop.general,
                  .base = troop.place,
                  .labels = troop.labels};
    if (troop.place) type.parts.push_back(*troop.place);
    type.swaps = troop.swaps;
    for (const Swap& swap : troop.swaps) type.name += "+" + swap.name;
    if (troop.profile.regimental_gun) {
        type.name += "+regimental-gun";
        type.parts.push_back(static_cast<int>(troops_.all().size()));
        type.additions.push_back(type.parts.back());
    }
    const UnitSpecials own = troop.specials();
    TroopDetails without = troop;
    without.given =
        troop.place ? after_swaps(troops_[*troop.place], troop).given : std::vector<int>{};
    const std::vector<int> had = without.specials().all;
    type.specials = own.all;
    type.weapon_specials = troop.weapon_specials();
    for (const int special : own.paid) {
        type.parts.push_back(part_of_special(special));
        if (std::ranges::count(had, special) > 0) continue;
        type.name += "+" + specials[special].name;
        type.additions.push_back(type.parts.back());
    }

    type.troop = type.name + (troop.general ? "+general" : "");
    type.hash = hash_of_parts(type);
    type.details = std::make_shared<const TroopDetails>(std::move(troop));
    return type;
}

UnitType Catalogue::read_unit_type(Fields& row) const {
    return type_of(read_line(row, tables_, troops_));
}

std::string Catalogue::appoint_leader(Line& line) const {
    if (!line.unit.is_priced())
        return "No general is named, so he rides with the unit whose name comes first (" +
               line.unit.name + ").";
    return "No general is named, so he rides with the dearest unit (" + line.unit.name + ").";
}

std::shared_ptr<const Scenario> Catalogue::read_scenario(const Node& document,
                                                         const Node& own) const {
    Problems problems;
    Fields fields{document, problems};
    auto scenario = std::make_shared<Scenario>();
    const auto read_catalogue = [](const Node& changed) {
        return std::make_shared<const Catalogue>(changed);
    };
    read_scenario_keys(
        *scenario, document, fields,
        {.catalogue = *this,
         .catalogue_document = own,
         .terrain = terrain_,
         .turns = 20,
         .table = {180, 90},
         .zone_depth = 25,
         .unit = {game_rules().real("frontage"), 6},
         .die = Battle::usual_die,
         .leader_noun = "general",
         .list_rules = {"min_units", "max_units", "musket_modifier_under_one",
                        "musket_modifier_one", "musket_modifier_two", "musket_modifier_three"},
         .read_catalogue = read_catalogue});
    fields.finish();
    problems.throw_if_any();
    return scenario;
}

/// Half of the troops that may take a gun are given one, so that it can be told from them.
std::optional<UnitType> Catalogue::draw_unit(Generator& generator) const {
    TroopDetails troop = generator.pick(troops_.all());
    troop.profile.regimental_gun =
        tables_.gun_points && troop.profile.may_take_gun() && generator.one_in(2);
    const std::optional<int> special = draw_special(generator);
    if (special && !why_idle(specials[*special], specials.terms(), troop.facts()))
        troop.given.push_back(*special);
    return type_if_legal(std::move(troop));
}

std::optional<UnitType> Catalogue::as_leader(const UnitType& unit, std::optional<int> part) const {
    TroopDetails troop = dynamic_cast<const TroopDetails&>(*unit.details);
    troop.general = true;
    if (part) troop.given.push_back(*part - part_of_special(0));
    return type_if_legal(std::move(troop));
}

std::optional<UnitType> Catalogue::type_if_legal(TroopDetails troop) const {
    troop.profile.points = troop.sum_of_parts();
    if (illegality(troop)) return std::nullopt;
    return type_of(std::move(troop));
}

void enlist(const Army& army, Side side, Setup& setup) {
    UnitId unit = first_unit(side);
    for (const Line& line : army.lines) {
        if (line.leader) setup.generals[side] = unit;
        const Profile& profile = unit_of(line).profile;
        for (const UnitId end = unit + line.count; unit < end; ++unit) {
            setup.profiles[unit] = profile;
            setup.units.add(unit);
        }
    }
}

} // namespace muster::baroque
