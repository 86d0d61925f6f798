#pragma once

#include "core/baroque/referee.hpp"
#include "sim/systems/baroque/game.hpp"
#include "sim/systems/common/branches.hpp"

// What the exact odds of a shot and of a melee share.
namespace muster::baroque {

/// The first attacker, and the target.
constexpr PerSide<UnitId> odds_pair{first_unit(0), first_unit(1)};

struct AttackMarks {
    int hits = 0;               ///< of one volley. Of several, 1 if any hit
    int healed = 0;             ///< the VBU that the target has regained
    std::optional<Side> winner; ///< of the melee, if there has been one

    bool operator<(const AttackMarks& other) const {
        return std::tie(hits, healed, winner) < std::tie(other.hits, other.healed, other.winner);
    }
};

using AttackBranch = Branch<Battle, AttackMarks>;
using Branches = std::vector<AttackBranch>;

/// Takes an attack through its steps, over all the dice.
class AttackSteps {
public:
    using Step = std::function<void(AttackBranch&, const Referee&)>;
    using Ends = BranchMerger<Battle, AttackMarks, BranchKey (*)(const Battle&)>;

    explicit AttackSteps(const Battle& start) : faces_(enumerator_for(start.specials())) {}

    DiceEnumerator& faces() { return faces_; }
    BattleStats& stats() { return stats_; }

    /// For a step that differs from branch to branch.
    Ends no_ends() const;
    void add_paths(Ends& ends, const AttackBranch& before, const Step& step);

    Branches after(const Branches& branches, const Step& step);
    Branches at_end_of_turn(const Branches& branches);
    /// Sets what the odds say of specials.
    void report(Odds& odds, const Branches& ends) const;

private:
    DiceEnumerator faces_;
    BattleStats stats_;
};

/// The battle has the units face to face.
Odds melee_odds(const Matchup& matchup, Battle& battle, const Attack& attack);

} // namespace muster::baroque
