#pragma once

#include "sim/systems/common/branches.hpp"
#include "sim/systems/flintloque/odds_table.hpp"

namespace muster::flintloque {

struct AttackMarks {
    std::optional<Side> first_winner; ///< of the first attacker's fight, if he has had one
    int attackers_lost = 0;           ///< by the end of the turn

    bool operator<(const AttackMarks& other) const {
        return std::tie(first_winner, attackers_lost) <
               std::tie(other.first_winner, other.attackers_lost);
    }
};

/// Takes an attack through its steps, over all the dice, to the end of the turn. Each shot's result
/// is among the sightings, under its `ShotResult`.
///
/// The attackers' fates would multiply the branches. So if nothing that one of them does or suffers
/// can bear on another, each one's turn is ended as soon as he has attacked, and he is forgotten.
class AttackSteps {
public:
    using Branches = std::vector<Branch<Battle, AttackMarks>>;
    using Step = std::function<void(Battle&, const Referee&)>;
    using Ends = BranchMerger<Battle, AttackMarks, std::function<BranchKey(const Battle&)>>;

    explicit AttackSteps(const OddsTable& table);

    /// Whether every attacker must be followed to the end.
    bool is_entangled() const { return entangled_; }
    DiceEnumerator& faces() { return faces_; }
    Names specials_in_play() const { return specials_used(table_.battle().specials(), stats_); }

    /// A step of the attacker's.
    Branches after(const Branches& branches, UnitId attacker, const Step& step);
    /// For gathering his branches, where his steps differ between them.
    Ends no_ends(UnitId attacker) const;
    /// Call this after his last step.
    Branches without(const Branches& branches, UnitId attacker);
    Branches at_end_of_turn(const Branches& branches);

private:
    BranchKey key_of(const Battle& battle, UnitId attacker) const;
    void add_figure(BranchKey& key, const Battle& battle, UnitId figure) const;
    void end_turn(Battle& battle, UnitSet figures, Sightings& seen, Dice& dice);

    const OddsTable& table_;
    DiceEnumerator faces_;
    BattleStats stats_{};
    bool triggers_;
    bool recalls_;
    bool entangled_;
    bool tests_morale_ = false;
    UnitSet aura_bearers_;
    PerUnit<UnitId> blamed_{}; ///< who stands for each figure as the cause of a wound or a state
};

} // namespace muster::flintloque
