#include "sim/lists/random_matchups.hpp"

#include "sim/lists/list_draw.hpp"

namespace muster {
namespace {

/// Each leads with one of the parts that are for leaders, or with none.
std::vector<ListTroop> invented_troops(const Catalogue& catalogue, int count,
                                       Generator& generator) {
    std::vector<std::optional<int>> leader_parts{std::nullopt};
    for (int part = 0; part < std::ssize(catalogue.parts); ++part) {
        if (!catalogue.is_for_leaders(part)) continue;
        // A baseline part stands for having none.
        (catalogue.parts[part].baseline ? leader_parts.front() : leader_parts.emplace_back()) =
            part;
    }
    std::vector<ListTroop> troops;
    for (int drawn = 0; drawn < count; ++drawn) {
        const std::optional<UnitType> unit = catalogue.draw_unit(generator);
        if (!unit) continue;
        std::optional<UnitType> leader = catalogue.as_leader(*unit, generator.pick(leader_parts));
        if (!leader) leader = catalogue.as_leader(*unit, std::nullopt);
        troops.push_back({.unit = *unit, .fills = false, .leader = leader.value_or(*unit)});
    }
    return troops;
}

} // namespace

RandomMatchups::RandomMatchups(Inputs inputs, int invented, Generator generator, const Worth& worth)
    : inputs_(std::move(inputs)),
      space_(lists_of(inputs_, invented_troops(*inputs_.catalogue, invented, generator))) {
    for (int troop = 0; troop < std::ssize(space_.troops()); ++troop) {
        if (space_.troops()[troop].leader.has_value() == (invented > 0)) pool_.push_back(troop);
    }
    space_.close_with_leaders(pool_);
    const auto cost_of = [&](const UnitType& unit) { return std::max(worth(unit), 1.0); };
    costs_ =
        transformed(space_.forms().all(), [&](const UnitForm& form) { return cost_of(form.unit); });
    std::vector<double> typical = transformed(inputs_.catalogue->troops, cost_of);
    if (typical.empty()) typical = costs_;
    std::ranges::sort(typical);
    if (!typical.empty()) usual_points_ = usual_size(space_.sizes()) * typical[typical.size() / 2];
}

std::optional<Matchup> RandomMatchups::draw(Generator& generator, double most_tilt) const {
    const int scenario = generator.below(static_cast<int>(inputs_.scenarios.size()));
    const std::optional<PerSide<List>> lists =
        ListDraw{space_, pool_, costs_}.pair(usual_points_, most_tilt, generator);
    if (!lists) return std::nullopt;
    return inputs_.matchup(space_.army((*lists)[0]), space_.army((*lists)[1]), scenario);
}

} // namespace muster
