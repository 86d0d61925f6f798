#include "sim/studies/odds.hpp"

#include "scenarios/reader/formats/typed_list.hpp"

#include <fmt/format.h>
#include <set>

namespace muster {

OddsStudy study_odds(const Inputs& inputs, const PerSide<std::string>& troops, const Attack& attack,
                     std::vector<float> ranges) {
    if (ranges.size() > max_ranges)
        throw InputError(Place{}, fmt::format("odds takes at most {} ranges", max_ranges),
                         Problem::Kind::over_limit);
    if (ranges.empty()) ranges = {attack.range};
    std::ranges::sort(ranges);
    ranges.erase(std::ranges::unique(ranges).begin(), ranges.end());
    std::vector<Line> lines =
        inputs.catalogue->read_army(attackers_named(inputs, troops[0]))->lines;
    std::erase_if(lines, [](const Line& line) { return line.count == 0; });
    const auto attackers = inputs.catalogue->make_army(std::move(lines));
    const Matchup matchup =
        inputs.matchup(attackers, inputs.catalogue->make_army({{inputs.unit_named(troops[1])}}));
    OddsStudy study;
    study.basis.inputs = std::make_shared<const Inputs>(inputs);
    study.troops = {clean(troops[0]), clean(troops[1])};
    study.attack = attack;
    for (const float range : ranges) {
        Attack there = attack;
        there.range = range;
        OddsAtRange& result = study.ranges.emplace_back(OddsAtRange{range});
        try {
            result.odds = matchup.system->odds(matchup, there);
        } catch (const InputError& error) {
            // What the rules allow at a shorter range, they can forbid only for the range.
            if (range == ranges.front() || error.has(Problem::Kind::over_limit)) throw;
        }
    }
    std::set<int> places;
    for (const auto& army : matchup.armies)
        places.insert(army->specials.begin(), army->specials.end());
    for (const int place : places) {
        const SpecialRule& rule = inputs.catalogue->specials[place];
        const bool acts = rule.special.effects.any() || rule.special.trigger;
        if (acts && std::ranges::count(study.odds().specials, rule.name) == 0)
            study.idle_specials.push_back(rule.name);
    }
    return study;
}

Node attackers_named(const Inputs& inputs, const std::string& text) {
    // A troop's own name may look like a list, as "12 pounder" does.
    const std::size_t plus = std::min(text.find('+'), text.size());
    const bool one_troop = inputs.catalogue->find_troop(text.substr(0, plus)) &&
                           text.find(',', plus) == std::string::npos;
    return one_troop || !is_typed_list(text) ? list_of_one(text) : typed_list(text);
}

} // namespace muster
