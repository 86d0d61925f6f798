#include "sim/lists/random_matchups.hpp"

namespace muster {
namespace {

/// Each leads with one of the parts that are for leaders, or with none.
std::vector<ListTroop> invented_troops(const Catalogue& catalogue, int count,
                                       Generator& generator) {
    std::vector<std::optional<int>> leader_parts{std::nullopt};
    for (int part = 0; part < std::ssize(catalogue.parts); ++part) {
        if (!catalogue.is_for_leaders(part) || catalogue.is_only_given(part)) continue;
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

double worth_of(const UnitType& unit) { return std::max(unit.points, 1); }

} // namespace

ListSpace plain_lists(const Inputs& inputs, int invented, Generator generator) {
    ListSpace space = lists_of(inputs, invented_troops(*inputs.catalogue, invented, generator));
    std::vector<int> pool;
    for (int troop = 0; troop < std::ssize(space.troops()); ++troop) {
        if (space.troops()[troop].leader.has_value() == (invented > 0)) pool.push_back(troop);
    }
    space.close_with_leaders(pool);
    return space;
}

RandomMatchups::RandomMatchups(Inputs inputs, int invented, Generator generator)
    : inputs_(std::move(inputs)),
      space_(std::make_shared<const ListSpace>(plain_lists(inputs_, invented, generator))),
      lists_(*space_, transformed(space_->forms().all(),
                                  [](const UnitForm& form) { return worth_of(form.unit); })) {
    std::vector<double> typical = transformed(inputs_.catalogue->troops, worth_of);
    if (typical.empty())
        typical = transformed(space_->troops(),
                              [](const ListTroop& troop) { return worth_of(troop.unit); });
    std::ranges::sort(typical);
    if (!typical.empty()) usual_points_ = usual_size(space_->sizes()) * typical[typical.size() / 2];
}

std::optional<Matchup> RandomMatchups::draw(Generator& generator, double most_tilt) const {
    constexpr int most_tries = 60;
    constexpr double budget_spread = 0.28;
    const int scenario = generator.below(static_cast<int>(inputs_.scenarios.size()));
    for (int tries = 0; tries < most_tries; ++tries) {
        const PerSide<Recipe> recipes{Recipe::random(generator), Recipe::random(generator)};
        if (const auto lists =
                lists_.pair(recipes, {usual_points_, budget_spread, most_tilt}, generator))
            return inputs_.matchup(space_->army((*lists)[0]), space_->army((*lists)[1]), scenario);
    }
    return std::nullopt;
}

} // namespace muster
