#include "sim/systems/training.hpp"

#include <algorithm>

namespace muster {
namespace {

/// Added to each squared distance, so that the blend changes smoothly near a situation.
constexpr float tactic_softness = 0.1F;
/// Taken off every share, so that a blend has only a few tactics.
constexpr float least_tactic_share = 0.03F;

} // namespace

void add_scaled(WeightSet& sum, const WeightSet& other, float factor) {
    for (std::size_t feature = 0; feature < other.size(); ++feature)
        add_scaled(sum[feature], other[feature], factor);
}

TacticTable::Shares TacticTable::squared_distances(std::span<const float> features) const {
    Shares distances{};
    for (const auto& [feature, values] : situations) {
        const float own = features[feature];
        for (std::size_t at = 0; at < values.size(); ++at)
            distances[at] += (values[at] - own) * (values[at] - own);
    }
    return distances;
}

TacticTable::Shares TacticTable::shares(std::span<const float> features) const {
    Shares all = squared_distances(features);
    const std::span<float> own{all.data(), changes.size()};
    for (float& share : own) {
        const float squared = (share + tactic_softness) * (share + tactic_softness);
        share = 1 / (squared * squared);
    }
    float total = 0;
    for (const float share : own) total += share;
    for (float& share : own) share = std::max(share / total - least_tactic_share, 0.0F);
    return all;
}

Coefficients TacticTable::blend(std::span<const float> features) const {
    const Shares own = shares(features);
    Coefficients sum{};
    for (std::size_t at = 0; at < changes.size(); ++at) {
        if (own[at] > 0) add_scaled(sum, changes[at], own[at]);
    }
    return sum;
}

} // namespace muster
