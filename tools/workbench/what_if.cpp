#include "tools/workbench/what_if.hpp"

#include "scenarios/reader/schema/printed_names.hpp"

#include <fmt/core.h>

namespace muster::workbench {
namespace {

/// The points that a list whose cost has changed is refilled to. One that is dearer need only fit
/// its limit.
std::optional<int> budget_for(const Army& was, const Army& now) {
    if (!was.is_priced() || !now.is_priced()) return std::nullopt;
    if (now.points < was.points) return was.points;
    const int room = was.points_limit.value_or(was.points);
    return now.points > room ? std::optional{room} : std::nullopt;
}

/// Its options are in brackets, so that they are not taken for other units.
std::string unit_in_a_sentence(const Catalogue& catalogue, const UnitType& unit) {
    const std::string troop = printed_troop(catalogue, unit);
    const std::string line = printed_line(catalogue, unit);
    return line.starts_with(troop + ", ")
               ? fmt::format("{} ({})", troop, line.substr(troop.size() + 2))
               : line;
}

/// "drops 1 Gallopers, and gains 2 Musketeers", or nothing if it has the same units.
std::string units_changed(const Catalogue& catalogue, const Army& before, const Army& after) {
    std::map<std::string, int> gains;
    for (std::size_t at = 0; const Line& line : after.lines)
        gains[unit_in_a_sentence(catalogue, line.unit)] += line.count - before.lines[at++].count;
    Names phrases;
    for (const int sign : {-1, 1}) {
        Names units;
        for (const auto& [name, gain] : gains) {
            if (sign * gain > 0) units.push_back(fmt::format("{} {}", sign * gain, name));
        }
        if (!units.empty()) phrases.push_back((sign < 0 ? "drops " : "gains ") + listed(units));
    }
    return joined(phrases, ", and ");
}

} // namespace

Record what_if_data(const EditedCatalogue& edited, const InputNames& matchup, bool refill,
                    const Project& project) {
    if (matchup.lists.size() != 2) throw InputError("this takes two lists");
    const Inputs before{gather(matchup, project.documents())};
    const Inputs after = before.with(edited.edits);
    Names vary;
    Names costs;
    bool refillable = false;
    for (const Side side : both_sides) {
        const Army& was = *before.armies[side];
        const Army& now = *after.armies[side];
        if (was.points == now.points) continue;
        std::string& cost = costs.emplace_back(
            fmt::format("{} would cost {} instead of {}.", was.name, now.points, was.points));
        const std::optional<int> budget = budget_for(was, now);
        refillable |= budget.has_value();
        if (!budget || !refill) continue;
        const auto full =
            refilled(*after.catalogue, now, *budget, after.legal_sizes(side).most, {}, &was);
        for (std::size_t at = 0; at < now.lines.size(); ++at) {
            if (const int count = full->lines[at].count; count != now.lines[at].count)
                vary.push_back(Setting::of({"units", std::to_string(at + 1), "count"},
                                           Node::of_number(count), Setting::Input::list, side)
                                   .text());
        }
        if (const std::string change = units_changed(*after.catalogue, now, *full); !change.empty())
            cost += fmt::format(" To fit {} points, it {}, and then costs {}.", *budget, change,
                                full->points);
    }
    costs.erase(std::unique(costs.begin(), costs.end()), costs.end());
    return {{"vary", vary}, {"costs", costs}, {"refillable", refillable}};
}

} // namespace muster::workbench
