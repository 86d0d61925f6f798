#include "scenarios/reader/schema/baroque/catalogue.hpp"

#include "scenarios/reader/schema/baroque/rule_keys.hpp"
#include "scenarios/reader/schema/terrain.hpp"

namespace muster::baroque {

Catalogue::Catalogue(const Node& document) {
    Problems problems;
    Fields fields{document, problems};
    system = system_name;
    read_heading(*this, document, fields, system_name);
    rules = read_rules(tables_.rules, fields["rules"]);
    size = {game_rules().min_units, game_rules().max_units};
    tables_.weapons.read(fields["weapons"], [&](Fields& row) { return read_weapon(row, *this); });
    if (Fields gun{fields[gun_item]}; gun.table()) {
        tables_.gun_points = gun["points"].whole(point_limits).value_or(0);
        gun.finish();
    }
    const Value entries = fields["troops"].required();
    troops_.read(entries, [&](Fields& row) { return read_troop(row, tables_, *this); });
    if (entries && troops_.all().empty()) entries.refuse("troops needs at least one troop");
    terrain_ = read_terrain_kinds(
        fields["terrain"],
        {{Going::clear, Going::broken, Going::difficult, Going::blocking}, Cover::light, true});
    fields.finish();
    problems.throw_if_any();

    for (const Troop& troop : troops_.all()) {
        troops.push_back(summary_of(troop));
        parts.push_back({troops.back().parts.front(), troop.listed_points});
    }
    if (tables_.gun_points) parts.push_back({gun_item, *tables_.gun_points});
}

std::shared_ptr<const muster::Army> Catalogue::read_army(const Node& list) const {
    Problems problems;
    Fields fields{list, problems};
    auto army = std::make_shared<Army>();
    read_heading(*army, list, fields, system_name);
    const std::vector<Value> entries = unit_entries(fields);
    for (const Value& entry : entries) {
        Fields row{entry};
        const Troop& troop = army->units.emplace_back(read_line(row, tables_, troops_));
        army->lines.push_back(read_line_keys(row, summary_of(troop), troop.general));
    }
    fields.finish();
    if (close_army(*army, entries, problems)) {
        const Line& line = *std::ranges::find(army->lines, true, &Line::leader);
        army->notes.push_back("No general is named, so he rides with the dearest unit (" +
                              line.unit.name + ").");
    }
    return army;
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
std::string Catalogue::draw_troop(Generator& generator) const {
    Troop troop = generator.pick(troops_.all());
    troop.profile.regimental_gun =
        tables_.gun_points && troop.profile.may_take_gun() && generator.one_in(2);
    return summary_of(troop).troop;
}

void Army::enlist(Side side, Setup& setup) const {
    UnitId unit = first_unit(side);
    for (std::size_t at = 0; at < lines.size(); ++at) {
        if (lines[at].leader) setup.generals[side] = unit;
        for (const UnitId end = unit + lines[at].count; unit < end; ++unit) {
            setup.profiles[unit] = units[at].profile;
            setup.units.add(unit);
        }
    }
}

} // namespace muster::baroque
