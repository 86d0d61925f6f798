#include "scenarios/reader/schema/baroque/catalogue.hpp"

#include "scenarios/reader/schema/terrain.hpp"

namespace muster::baroque {

Catalogue::Catalogue(const Node& document) {
    Problems problems;
    Fields fields{document, problems};
    system = system_name;
    read_heading(*this, document, fields, system_name);
    rules = read_rules(tables_.rules, fields["rules"]);
    size = {game_rules().min_units, game_rules().max_units};
    tables_.weapons.read(fields["weapons"], read_weapon);
    if (Fields gun{fields[gun_item]}; gun.table()) {
        tables_.gun_points = gun["points"].whole(point_limits).value_or(0);
        gun.finish();
    }
    const Value entries = fields["troops"].required();
    troops_.read(entries, [&](Fields& row) {
        Troop troop = read_troop(row, tables_);
        troop.place = static_cast<int>(troops_.all().size());
        return troop;
    });
    if (entries && troops_.all().empty()) entries.refuse("troops needs at least one troop");
    terrain_ = read_terrain_kinds(
        fields["terrain"],
        {{Going::clear, Going::broken, Going::difficult, Going::blocking}, Cover::light, true});
    fields.finish();
    problems.throw_if_any();

    for (const Troop& troop : troops_.all()) {
        parts.push_back({item_of(troops.emplace_back(type_of(troop))), troop.listed_points, 1});
    }
    if (tables_.gun_points) parts.push_back({gun_item, *tables_.gun_points});
}

/// The catalogue's parts are its troops, in order, and then the gun.
UnitType Catalogue::type_of(Troop troop) const {
    UnitType type{.name = troop.name,
                  .points = troop.profile.points,
                  .parts = {troop.place},
                  .surcharge = troop.profile.points - troop.listed_points,
                  .leads = troop.general};
    if (troop.profile.regimental_gun) {
        type.name += "+regimental-gun";
        type.parts.push_back(static_cast<int>(troops_.all().size()));
    }
    type.troop = type.name + (troop.general ? "+general" : "");
    type.hash = hash_of_parts(type);
    type.details = std::make_shared<const Troop>(std::move(troop));
    return type;
}

UnitType Catalogue::read_unit_type(Fields& row) const {
    return type_of(read_line(row, tables_, troops_));
}

std::string Catalogue::appoint_leader(Line& line) const {
    return "No general is named, so he rides with the dearest unit (" + line.unit.name + ").";
}

std::shared_ptr<const Scenario> Catalogue::read_scenario(const Node& document) const {
    Problems problems;
    Fields fields{document, problems};
    auto scenario = std::make_shared<Scenario>();
    read_scenario_keys(*scenario, document, fields,
                       {.system = system_name,
                        .terrain = terrain_,
                        .turns = 20,
                        .table = {180, 90},
                        .zone_depth = 25,
                        .size = size,
                        .unit = {game_rules().frontage, 6},
                        .read_seat = [](int /*seat*/, Fields& /*keys*/) {}});
    fields.finish();
    problems.throw_if_any();
    return scenario;
}

/// Half of the troops that may take a gun are given one, so that it can be told from them.
std::optional<UnitType> Catalogue::draw_unit(Generator& generator) const {
    Troop troop = generator.pick(troops_.all());
    if (tables_.gun_points && troop.profile.may_take_gun() && generator.one_in(2)) {
        troop.profile.regimental_gun = true;
        troop.profile.points = troop.listed_points += *tables_.gun_points;
    }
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
