#pragma once

#include "tests/support/random_specials.hpp"

#include <doctest/doctest.h>

namespace muster::test {

/// One to three attackers of two kinds against one target, all of these troops with random
/// specials.
inline Matchup random_attack(const Inputs& inputs, const Names& troops, int specials,
                             Generator& generator) {
    const auto line = [&](int count) {
        return Line{
            inputs.unit_named(with_some_specials(generator.pick(troops), specials, generator)),
            count};
    };
    std::vector<Line> attackers{line(generator.between(1, 2))};
    if (generator.one_in(2)) attackers.push_back(line(1));
    const auto target = inputs.catalogue->make_army({line(1)});
    return inputs.matchup(inputs.catalogue->make_army(attackers), target);
}

/// `happens` rolls the attack once. Its rate must lie within four standard errors of the chance.
void check_sampled(const Odds& odds, const std::string& key, auto happens) {
    constexpr int samples = 4000;
    const double exact = std::ranges::find(odds.chances, key, &Odds::Chance::key)->chance;
    Dice dice{Generator{1}};
    int count = 0;
    for (int sample = 0; sample < samples; ++sample) count += happens(dice) ? 1 : 0;
    INFO(odds.situation, " with ", joined(odds.specials, ", "));
    CHECK(std::abs(1.0 * count / samples - exact) <=
          4 * std::sqrt(std::max(exact * (1 - exact), 0.0) / samples) + 1.0 / samples);
}

} // namespace muster::test
