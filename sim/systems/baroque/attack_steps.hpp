#pragma once

#include "core/baroque/triggers.hpp"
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

    auto operator<=>(const AttackMarks&) const = default;
};

using AttackBranch = Branch<Battle, AttackMarks>;
using Branches = std::vector<AttackBranch>;

struct AttackWatch final : TriggerWatch<Game> {
    explicit AttackWatch(AttackBranch& branch) : TriggerWatch(branch.seen), marks(branch.marks) {}

    void see(const Battle& battle, const Event& event) override {
        TriggerWatch::see(battle, event);
        if (const auto* volley = std::get_if<VolleyFired>(&event)) {
            const int hits = volley->pool.hits();
            const bool several = battle.force(0).size() > 1;
            marks.hits = several ? std::max(marks.hits, std::min(hits, 1)) : hits;
        }
        const auto* healed = std::get_if<Healed>(&event);
        if (healed != nullptr && healed->unit == odds_pair[1]) marks.healed += healed->amount;
    }

    AttackMarks& marks;
};

/// Takes an attack through its steps, over all the dice.
struct AttackSteps {
    explicit AttackSteps(const Battle& start)
        : faces(enumerator_for(start.specials())), triggers(start.specials().triggers().any()) {}

    Branches after(const Branches& branches,
                   const std::function<void(AttackBranch&, const Referee&)>& step) {
        const auto watched = [&](AttackBranch& branch, Dice& dice) {
            AttackWatch watch{branch};
            step(branch, {dice, stats, &watch});
        };
        return after_step(branches, faces, watched, branch_key);
    }

    /// Only a trigger can do harm as the turn ends.
    Branches at_end_of_turn(const Branches& branches) {
        if (!triggers) return branches;
        return after(branches, [](AttackBranch& branch, const Referee& referee) {
            resolve_turn_end(branch.battle, referee);
        });
    }

    static BranchKey branch_key(const Battle& battle) {
        BranchKey key;
        key.add(battle.routed.bits(), battle.disordered.bits(), battle.with_general.bits(),
                battle.healed.bits(), battle.charging.bits(), battle.charged.bits());
        for (const UnitId unit : battle.setup->units) {
            key.add(battle.units[unit].strength);
            if (battle.specials().all().any()) key.add_specials_of(battle, unit, std::identity{});
        }
        return key;
    }

    void report(Odds& odds, const Branches& ends) const {
        odds.specials = specials_used(ends[0].battle.specials(), stats);
        sightings_of(ends).report(odds, ends[0].battle.specials());
    }

    DiceEnumerator faces;
    bool triggers;
    BattleStats stats;
};

/// The battle has the units face to face.
Odds melee_odds(const Matchup& matchup, Battle& battle, const Attack& attack);

} // namespace muster::baroque
