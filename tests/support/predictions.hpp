#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

// Compares the harm that a commander predicts with the exact odds, on seeded random attacks.
namespace muster::test {

/// Weights with these values, and 0 for the rest.
template <typename Weights> Weights weights_with(const std::map<std::string, float>& values) {
    Weights weights;
    for (int at = 0; float& value : weights.values) {
        const auto given = values.find(Weights::rows[at++].key);
        value = given == values.end() ? 0 : given->second;
    }
    return weights;
}

/// `Attack{seed}` is a random attack under random rules. Its `predictions` must all be within its
/// `tolerance` of its `exact` harm.
///
/// For each of `keys`, a commander who took the key at its default must be wrong about some attack.
/// That shows that the comparison would catch one who ignored the key.
template <typename Attack, typename Rules>
void check_predictions(int cases, std::vector<typename Rules::Whole> keys) {
    for (int seed = 0; seed < cases; ++seed) {
        Attack attack{static_cast<std::uint64_t>(seed)};
        const double exact = attack.exact();
        const double tolerance = attack.tolerance();
        const auto is_wrong = [&](float predicted) {
            return std::abs(predicted - exact) > tolerance;
        };
        for (const float predicted : attack.predictions()) {
            CHECK_MESSAGE(!is_wrong(predicted), "seed ", seed, ": ", predicted, " against ", exact);
        }
        std::erase_if(keys, [&](const auto& key) {
            int& value = attack.setup.rules[key];
            const int actual = std::exchange(value, Rules{}[key]);
            const bool caught = std::ranges::all_of(attack.predictions(), is_wrong);
            value = actual;
            return caught;
        });
    }
    for (const auto& key : keys) FAIL_CHECK("no attack shows the effect of ", Rules::rows[key].key);
}

} // namespace muster::test
