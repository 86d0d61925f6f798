#pragma once

#include "core/referee.hpp"
#include "scenarios/reader/document/problems.hpp"
#include "sim/systems/common/dice_enumerator.hpp"
#include "sim/systems/odds.hpp"

#include <map>
#include <set>

// Exact odds over several rolls. Paths through the dice that end alike are merged after each step.

namespace muster {

/// One way in which a battle may have gone so far. `Marks` has what the battle does not record.
template <typename Battle, typename Marks> struct Branch {
    Battle battle;
    Marks marks{};
    double chance = 1;
};

/// Plays `step(branch, dice)` over every path from each branch. Those with the same marks and the
/// same `key_of(battle)` must have the same future.
template <typename Battle, typename Marks>
std::vector<Branch<Battle, Marks>> after_step(const std::vector<Branch<Battle, Marks>>& branches,
                                              auto step, auto key_of) {
    std::vector<Branch<Battle, Marks>> merged;
    std::map<std::pair<decltype(key_of(branches[0].battle)), Marks>, std::size_t> places;
    DiceEnumerator faces;
    for (const Branch<Battle, Marks>& before : branches) {
        faces.for_each_path([&](Dice& dice) {
            Branch<Battle, Marks> after = before;
            step(after, dice);
            after.chance *= faces.chance();
            const auto [place, fresh] =
                places.try_emplace({key_of(after.battle), after.marks}, merged.size());
            if (fresh) {
                merged.push_back(after);
            } else {
                merged[place->second].chance += after.chance;
            }
        });
    }
    return merged;
}

/// Keeps the latest event of one kind.
template <typename Game, typename Kind>
struct Latest final : BasicObserver<typename Game::Battle, typename Game::Event> {
    void see(const typename Game::Battle& /*battle*/, const typename Game::Event& seen) override {
        if (const auto* wanted = std::get_if<Kind>(&seen)) event = *wanted;
    }

    Kind event{};
};

/// The specials that were counted in these statistics.
Names specials_used(const SpecialTable& table, const auto& stats) {
    std::set<std::string> names;
    for (const int place : table.all()) {
        if (stats.special_uses[place] > 0) names.emplace(table[place].name);
    }
    return {names.begin(), names.end()};
}

inline void require_attackers_within(int attackers, int most, const std::string& attack) {
    if (attackers <= most) return;
    throw InputError(Place{},
                     "odds takes at most " + std::to_string(most) + " attackers for " + attack,
                     Problem::Kind::over_limit);
}

} // namespace muster
