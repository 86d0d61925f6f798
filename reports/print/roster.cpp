#include "reports/print/roster.hpp"

#include "reports/numbers.hpp"
#include "scenarios/reader/schema/list_faults.hpp"

namespace muster::report {

Roster::Roster(const CheckedFile& list)
    : inputs(*list.inputs), army(*list.army), terms(inputs.catalogue->print_terms()),
      facts(inputs.catalogue->roster_facts(army)), weapons{terms.weapon_headings, {}} {
    const Catalogue& catalogue = *inputs.catalogue;
    const Node& units = *list.list.find("units");
    if (const auto trial = trial_text(catalogue, army, inputs.vocabulary().unit))
        facts.push_back("This list is " + *trial);
    Names carried;
    for (const Line& line : army.lines) {
        const std::size_t at = entries.size();
        const Node* written =
            units.is_list() ? &units.children[at] : units.find(std::to_string(at + 1));
        Entry& entry = entries.emplace_back(Entry{&line, written, line.unit.details->printed()});
        entry.equipment = equipment_of(catalogue, line.unit, entry.profile);
        if (line.count == 0) continue;
        carried.insert(carried.end(), entry.profile.weapons.begin(), entry.profile.weapons.end());
        add_rules(rules, entry.profile.rules);
    }
    for (const int special : army.specials) rules.push_back(printed_special(catalogue, special));
    std::ranges::copy_if(terms.weapons, std::back_inserter(weapons.rows),
                         [&](const Names& row) { return is_among(row[0], carried); });
    weapons = without_empty_columns(std::move(weapons));
}

std::string Roster::size_text() const {
    const std::string limit = army.points_limit ? " of " + grouped(*army.points_limit) : "";
    return counted(army.size, inputs.vocabulary().unit) +
           (army.is_priced() ? ", " + grouped(army.points) + limit + " points" : "");
}

} // namespace muster::report
