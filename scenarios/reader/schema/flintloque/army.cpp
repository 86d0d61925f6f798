#include "scenarios/reader/schema/flintloque/catalogue.hpp"

#include <map>

namespace muster::flintloque {

std::shared_ptr<const muster::Army> Catalogue::read_army(const Node& list) const {
    Problems problems;
    Fields fields{list, problems};
    auto army = std::make_shared<Army>();
    read_heading(*army, list, fields, system_name);
    const std::vector<Value> entries = unit_entries(fields);
    for (const Value& entry : entries) {
        Fields row{entry};
        const Unit& unit = army->units.emplace_back(read_unit(row, parts_, &troops_));
        const bool leads = unit.reputation != nullptr;
        army->lines.push_back(read_line_keys(row, summary_of(unit, troops_), leads));
        if (army->lines.back().leader) army->reputation = unit.reputation;
    }
    fields.finish();

    if (close_army(*army, entries, problems)) {
        Line& line = *std::ranges::find(army->lines, true, &Line::leader);
        army->reputation = parts_.reputations.find("professional");
        const int fee = army->reputation->stats.whole(Summed::points);
        line.points += fee;
        army->points += fee;
        army->notes.push_back("No leader is named, so the dearest figure (" + line.unit.name +
                              ") leads, as a Professional.");
    }
    return army;
}

void Army::enlist(Side side, Setup& setup) const {
    Section& section = setup.sections[side];
    section = {};
    section.reputation = reputation->reputation;
    std::map<std::string, InitiativeGroup> groups;
    UnitId figure = first_unit(side);
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const Line& line = lines[at];
        const Profile made = units[at].profile();
        const UnitId first = figure;
        UnitSet figures;
        for (; figure < first + line.count; ++figure) {
            setup.profiles[figure] = made;
            figures.add(figure);
        }
        section.figures |= figures;
        if (line.leader) {
            section.leader = first;
            setup.profiles[first].points += line.points - line.count * made.points;
        }
        for (const Trait* trait : units[at].traits()) {
            if (trait->initiative == 0) continue;
            InitiativeGroup& group = groups[trait->initiative_group];
            group.modifier = trait->initiative;
            (trait->fades_after_turn < max_turns ? group.fading : group.lasting) |= figures;
        }
    }
    for (const auto& group : groups) section.initiative_groups.push_back(group.second);
}

} // namespace muster::flintloque
