#include "scenarios/reader/schema/flintloque/catalogue.hpp"

#include "core/flintloque/effects.hpp"

#include <map>

namespace muster::flintloque {

void enlist(const Army& army, Side side, Setup& setup) {
    Section& section = setup.sections[side];
    section = {};
    section.reputation = Reputation::professional;
    std::map<std::string, InitiativeGroup> groups;
    UnitId figure = first_unit(side);
    for (const Line& line : army.lines) {
        const Unit& unit = unit_of(line);
        const Profile made = unit.profile();
        const UnitId first = figure;
        UnitSet figures;
        for (; figure < first + line.count; ++figure) {
            setup.profiles[figure] = made;
            figures.add(figure);
        }
        section.figures |= figures;
        if (line.leader) {
            section.leader = first;
            if (unit.reputation != nullptr) section.reputation = unit.reputation->reputation;
            setup.profiles[first].points += line.points - line.count * made.points;
        }
        for (const Trait* trait : unit.traits()) {
            if (trait->initiative == 0) continue;
            InitiativeGroup& group = groups[trait->initiative_group];
            group.modifier = trait->initiative;
            (trait->fades_after_turn < max_turns ? group.fading : group.lasting) |= figures;
        }
    }
    for (const auto& group : groups) section.initiative_groups.push_back(group.second);
}

bool add_flying_mounts(const Army& army, Side side, Setup& setup) {
    const UnitSet riders = units_where(army, side, [](const Line& line) {
        const Mount* mount = unit_of(line).mount;
        return mount != nullptr && mount->grants.fieldcraft.flies;
    });
    return riders.empty() || setup.specials.add({.name = "flying mount",
                                                 .effects = set_of(Effect{"fieldcraft"}),
                                                 .fieldcraft = {.flies = true},
                                                 .when = set_of(Condition{"mounted"}),
                                                 .bearers = riders,
                                                 .built_in = true});
}

} // namespace muster::flintloque
