#include "scenarios/reader/schema/flintloque/catalogue.hpp"

#include "scenarios/reader/schema/flintloque/rule_keys.hpp"
#include "scenarios/reader/schema/terrain.hpp"

namespace muster::flintloque {
namespace {

/// The part that a figure has if it names none, or else the table's first.
template <typename Entry> const Part* baseline_of(const Named<Entry>& table, const char* usual) {
    const Entry* found = table.find(usual);
    return found != nullptr || table.all().empty() ? found : table.all().data();
}

template <typename Test>
const Arm* draw_arm(const Named<Arm>& weapons, Generator& generator, Test test) {
    std::vector<const Arm*> fitting;
    for (const Arm& arm : weapons.all()) {
        if (test(arm.weapon)) fitting.push_back(&arm);
    }
    return fitting.empty() ? nullptr : generator.pick(fitting);
}

} // namespace

Catalogue::Catalogue(const Node& document) {
    Problems problems;
    Fields fields{document, problems};
    system = system_name;
    read_heading(*this, document, fields, system_name);
    rules = read_rules(rules_, fields["rules"]);
    size = {rules_.min_figures, rules_.max_figures};
    read_parts(parts_, fields, *this);
    terrain_ = read_terrain_kinds(
        fields["terrain"],
        {{Going::clear, Going::difficult, Going::bogging, Going::blocking, Going::linear},
         Cover::heavy,
         false});
    troops_.read(fields["troops"], [&](Fields& row) {
        Unit unit = read_unit(row, parts_, nullptr);
        unit.troop = row.table().key();
        return unit;
    });
    fields.finish();
    problems.throw_if_any();

    const std::array baselines{baseline_of(parts_.experience, "average"),
                               baseline_of(parts_.types, "regular"),
                               baseline_of(parts_.reputations, "professional")};
    for (const Part* part : parts_.all()) {
        const bool for_leader = part->item.starts_with("reputations.");
        parts.push_back({part->item, part->stats.whole(Summed::points),
                         std::ranges::find(baselines, part) != baselines.end(),
                         for_leader ? part->item : ""});
    }
    for (const Unit& unit : troops_.all()) troops.push_back(summary_of(unit, troops_));
}

/// At most one firearm, one melee weapon and one grenade, since a second of a kind adds little.
/// Some figures lack a firearm and some riders a mount, or those could not be told from the race.
std::string Catalogue::draw_troop(Generator& generator) const {
    Unit unit;
    const auto draw = [&](const auto& table) {
        return table.all().empty() ? nullptr : &generator.pick(table.all());
    };
    unit.race = draw(parts_.races);
    unit.experience = draw(parts_.experience);
    unit.type = draw(parts_.types);
    if (parts_.elite && generator.one_in(5)) unit.elite = &*parts_.elite;
    if (std::ranges::any_of(unit.traits(), &Trait::rides) && !generator.one_in(3)) {
        unit.mount = draw(parts_.mounts);
    }
    const auto arm = [&](bool wanted, auto test) {
        if (wanted) unit.weapons.push_back(draw_arm(parts_.weapons, generator, test));
    };
    arm(!generator.one_in(5),
        [](const Weapon& w) { return !w.columns.empty() && !w.is_grenade(); });
    arm(!generator.one_in(3), [](const Weapon& w) { return w.columns.empty(); });
    arm(generator.one_in(5), [](const Weapon& w) { return !w.columns.empty() && w.is_grenade(); });
    Names items;
    for (const Part* part : unit.parts()) items.push_back(part->item);
    return joined(items, "+");
}

} // namespace muster::flintloque
