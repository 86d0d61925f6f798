// A space's one test of whether a list is legal.

#include "scenarios/reader/schema/rule_clashes.hpp"
#include "scenarios/reader/schema/scenario_forces.hpp"
#include "sim/lists/list_space.hpp"

namespace muster {

int ListSpace::breaches_of_bounds(const List& list) const {
    int breaches = 0;
    for (const int troop : bounded_troops_) {
        int count = 0;
        for (const auto& line : list.lines)
            count += forms_[line.form].troop == troop ? line.count : 0;
        const int fewest = admits(list.faction, troop) ? troops_[troop].fewest : 0;
        breaches += std::max({fewest - count, count - troops_[troop].most, 0});
    }
    return breaches;
}

/// The units that repeat a unique troop, and the allies that are not from its main ally.
int ListSpace::breaches_of_exclusions(const List& list) const {
    int breaches = 0;
    int allies = 0;
    std::array<int, max_allies> from{};
    for (auto line = list.lines.begin(); line != list.lines.end(); ++line) {
        const Counting own = counting_of(list.faction, line->form);
        const auto is_him = [&](const List::Units& other) {
            return counting_of(list.faction, other.form).unique == own.unique;
        };
        if (own.unique)
            breaches += line->count - (std::any_of(list.lines.begin(), line, is_him) ? 0 : 1);
        if (!own.is_ally()) continue;
        allies += line->count;
        for (const int ally : own.allies) from[ally] += line->count;
    }
    return breaches + allies - std::ranges::max(from);
}

int ListSpace::breaches_of_rules(const List& list, const Budget& prices) const {
    const ListRules& rules = factions_[list.faction].rules;
    Holdings holdings{};
    Holding whole;
    const auto add = [&](IndexSet limits, int units, double points) {
        whole = {whole.units + units, whole.points + points};
        for (const int limit : limits)
            holdings[limit] = {holdings[limit].units + units, holdings[limit].points + points};
    };
    int breaches = 0;
    for (const auto& [form, count] : list.lines) {
        const Admission& own = admission(list.faction, form);
        add(own ? own->limits : IndexSet{}, count,
            rules.weighs_points() ? count * cost(form, prices) : 0);
        if (!own) breaches += max_side_size * count;
    }
    const bool pays_for_leader = appointment_points_ != 0 && rules.weighs_points() &&
                                 holdings[ListRules::leader_limit].units == 0;
    if (const auto made = pays_for_leader ? army(list) : nullptr) {
        const auto led = std::ranges::find_if(made->lines, &Line::leader) - made->lines.begin();
        add(limits_of(list.faction, list.lines[led].form), 0, appointment_points_);
    }
    if (rules.has_exclusions()) breaches += breaches_of_exclusions(list);
    return breaches + rules.excess(holdings, whole);
}

/// Whether it has too many specials, or an aura that would give a unit two values for one rule.
bool ListSpace::has_clash(const List& list) const {
    const SpecialRules& all = catalogue_->specials;
    if (all.all().size() <= max_list_specials && !all.auras_change_rules() && givers_.empty())
        return false;
    std::vector<int> specials;
    for (const List::Units& line : list.lines) {
        for (const int special : forms_[line.form].unit.specials) {
            if (std::ranges::count(specials, special) == 0) specials.push_back(special);
        }
    }
    const auto has_no_room = [&](const auto& scenario) {
        return why_unseated(specials, *scenario, 0) || why_unseated(specials, *scenario, 1);
    };
    return specials.size() > max_list_specials || clash_in_list(all, specials) ||
           std::ranges::any_of(givers_, has_no_room);
}

int ListSpace::faults(const List& list, const Budget& budget) const {
    const int size = list.size();
    int found = std::max({sizes_.fewest - size, size - sizes_.most, 0}) + breaches_of_bounds(list);
    if (terms_.marks_leader && !leader_of(list)) ++found;
    if (cost(list, budget) > budget.points) ++found;
    if (has_clash(list)) ++found;
    return found + breaches_of_rules(list, budget);
}

} // namespace muster
