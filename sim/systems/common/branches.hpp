#pragma once

#include "core/referee.hpp"
#include "core/triggers.hpp"
#include "scenarios/reader/document/problems.hpp"
#include "sim/systems/common/dice_enumerator.hpp"
#include "sim/systems/odds.hpp"

#include <map>
#include <set>

// Exact odds over several rolls. Paths through the dice that end alike are merged after each step.

namespace muster {

/// The limits of an attack that has triggers. Without them, the number of attackers bounds it.
constexpr int max_odds_paths = 500'000;
constexpr int max_odds_branches = 3'000;

DiceEnumerator enumerator_for(const SpecialTable& specials);

/// For each thing that may have happened on the way to a branch, the share of its chance in which
/// it did. Such things have no bearing on what follows, so they keep no branches apart.
class Sightings {
public:
    /// A trigger that took effect and a state that was given go by their places. A system numbers
    /// its own.
    enum class Kind : std::uint8_t { trigger, state, own };

    void note(Kind kind, int which) { shares_[{kind, which}] = 1; }
    double share_of(Kind kind, int which) const;
    /// Makes this the mean of the two, in which the other has that weight out of 1.
    void blend(const Sightings& other, double weight);
    /// Sets the odds' `triggers` and `states_given`.
    void report(Odds& odds, const SpecialTable& specials) const;

private:
    std::map<std::pair<Kind, int>, double> shares_;
};

/// One way in which a battle may have gone so far. `Marks` has what the battle does not record.
template <typename Battle, typename Marks> struct Branch {
    Battle battle;
    Marks marks{};
    double chance = 1;
    Sightings seen;
};

/// Gathers branches, and merges those with the same marks and the same `key_of(battle)`, which must
/// have the same future.
template <typename Battle, typename Marks, typename KeyOf> class BranchMerger {
public:
    BranchMerger(const DiceEnumerator& faces, KeyOf key_of)
        : limited_(faces.is_limited()), key_of_(std::move(key_of)) {}

    void add(const Branch<Battle, Marks>& branch) {
        const auto [place, fresh] =
            places_.try_emplace({key_of_(branch.battle), branch.marks}, merged_.size());
        if (!fresh) {
            Branch<Battle, Marks>& same = merged_[place->second];
            same.chance += branch.chance;
            if (branch.chance > 0) same.seen.blend(branch.seen, branch.chance / same.chance);
            return;
        }
        if (limited_ && std::ssize(merged_) == max_odds_branches)
            refuse_large_attack(max_odds_branches, "different positions at once");
        merged_.push_back(branch);
    }

    /// Adds the end of `step(branch, dice)` on every path.
    void add_paths(const Branch<Battle, Marks>& before, DiceEnumerator& faces, const auto& step) {
        faces.for_each_path([&](Dice& dice) {
            Branch<Battle, Marks> after = before;
            step(after, dice);
            after.chance *= faces.chance();
            add(after);
        });
    }

    std::vector<Branch<Battle, Marks>> take() { return std::move(merged_); }

private:
    bool limited_;
    KeyOf key_of_;
    std::vector<Branch<Battle, Marks>> merged_;
    std::map<std::pair<std::invoke_result_t<KeyOf, const Battle&>, Marks>, std::size_t> places_;
};

/// Plays `step(branch, dice)` over every path from each branch, and merges the ends.
template <typename Battle, typename Marks>
std::vector<Branch<Battle, Marks>> after_step(const std::vector<Branch<Battle, Marks>>& branches,
                                              DiceEnumerator& faces, auto step, auto key_of) {
    BranchMerger<Battle, Marks, decltype(key_of)> ends{faces, key_of};
    for (const Branch<Battle, Marks>& before : branches) ends.add_paths(before, faces, step);
    return ends.take();
}

/// The chance of each sighting, over them all.
template <typename Battle, typename Marks>
Sightings sightings_of(const std::vector<Branch<Battle, Marks>>& branches) {
    Sightings all;
    double total = 0;
    for (const Branch<Battle, Marks>& branch : branches) {
        total += branch.chance;
        if (branch.chance > 0) all.blend(branch.seen, branch.chance / total);
    }
    return all;
}

/// The whole numbers that tell one branch from another.
class BranchKey {
public:
    template <std::integral... Numbers> void add(Numbers... numbers) {
        const std::array all{static_cast<std::int64_t>(numbers)...};
        numbers_.insert(numbers_.end(), all.begin(), all.end());
    }
    /// What specials have left on the unit: its spent uses, its states, and whether it hides.
    /// `blamed(unit)` stands for the enemy who gave it a state.
    void add_specials_of(const auto& battle, UnitId unit, auto blamed) {
        for (const int place : battle.specials().all() & units_of(side_of(unit)))
            add(battle.uses_spent[unit][place % max_side_specials], battle.given[place].has(unit));
        add(battle.unrevealed.has(unit),
            battle.afflicted.has(unit) ? blamed(battle.afflicted_by[unit]) : nobody);
    }

    bool operator<(const BranchKey& other) const { return numbers_ < other.numbers_; }

private:
    std::vector<std::int64_t> numbers_;
};

/// Notes the triggers that take effect, and the states that they give.
template <typename Game>
struct TriggerWatch : BasicObserver<typename Game::Battle, typename Game::Event> {
    explicit TriggerWatch(Sightings& sightings) : seen(sightings) {}

    void see(const typename Game::Battle& /*battle*/, const typename Game::Event& event) override {
        if (const auto* fired = std::get_if<TriggerFired>(&event); fired && fired->succeeded)
            seen.note(Sightings::Kind::trigger, fired->special);
        if (const auto* gained = std::get_if<StateGained>(&event))
            seen.note(Sightings::Kind::state, gained->special);
    }

    Sightings& seen;
};

/// The specials that were counted in these statistics.
Names specials_used(const SpecialTable& table, const auto& stats) {
    std::set<std::string> names;
    for (const int place : table.all()) {
        if (stats.special_uses[place] > 0) names.emplace(table[place].name);
    }
    return {names.begin(), names.end()};
}

void require_attackers_within(int attackers, int most, const std::string& attack);
/// `exposure` is the longest range at which the target can be shot at.
void require_exposed(const std::string& target, float exposure, float range, const char* length);

} // namespace muster
