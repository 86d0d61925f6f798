#include "sim/systems/common/branches.hpp"

#include <fmt/core.h>

namespace muster {

DiceEnumerator enumerator_for(const SpecialTable& specials) {
    return specials.triggers().any() ? DiceEnumerator{max_odds_paths} : DiceEnumerator{};
}

double Sightings::share_of(Kind kind, int which) const {
    const auto found = shares_.find({kind, which});
    return found == shares_.end() ? 0 : found->second;
}

void Sightings::blend(const Sightings& other, double weight) {
    for (auto& [key, share] : shares_) share *= 1 - weight;
    for (const auto& [key, share] : other.shares_) shares_[key] += share * weight;
}

void Sightings::report(Odds& odds, const SpecialTable& specials) const {
    for (const auto& [key, share] : shares_) {
        const auto [kind, place] = key;
        if (kind == Kind::own) continue;
        (kind == Kind::trigger ? odds.triggers : odds.states_given)
            .push_back({std::string(specials[place].name), side_of(place), share});
    }
}

void require_attackers_within(int attackers, int most, const std::string& attack) {
    if (attackers > most)
        throw over_limit({}, fmt::format("odds takes at most {} attackers for {}", most, attack));
}

void require_exposed(const std::string& target, float exposure, float range, const char* length) {
    if (range <= exposure + tolerance) return;
    throw InputError(
        fmt::format("{} is hidden: until it has attacked, it cannot be shot at from beyond {} {}",
                    target, exposure, length));
}

} // namespace muster
