#include "sim/systems/baroque/attack_steps.hpp"

#include "core/baroque/triggers.hpp"

namespace muster::baroque {
namespace {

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

BranchKey branch_key(const Battle& battle) {
    BranchKey key;
    key.add(battle.routed.bits(), battle.disordered.bits(), battle.with_general.bits(),
            battle.healed.bits(), battle.charging.bits(), battle.charged.bits());
    for (const UnitId unit : battle.setup->units) {
        key.add(battle.units[unit].strength);
        if (battle.specials().all().any()) key.add_specials_of(battle, unit, std::identity{});
    }
    return key;
}

} // namespace

AttackSteps::Ends AttackSteps::no_ends() const { return {faces_, branch_key}; }

void AttackSteps::add_paths(Ends& ends, const AttackBranch& before, const Step& step) {
    ends.add_paths(before, faces_, [&](AttackBranch& branch, Dice& dice) {
        AttackWatch watch{branch};
        step(branch, {dice, stats_, &watch});
    });
}

Branches AttackSteps::after(const Branches& branches, const Step& step) {
    Ends ends = no_ends();
    for (const AttackBranch& branch : branches) add_paths(ends, branch, step);
    return ends.take();
}

Branches AttackSteps::at_end_of_turn(const Branches& branches) {
    if (branches[0].battle.specials().triggers().empty()) return branches; // nothing else does harm
    return after(branches, [](AttackBranch& branch, const Referee& referee) {
        resolve_turn_end(branch.battle, referee);
    });
}

void AttackSteps::report(Odds& odds, const Branches& ends) const {
    odds.specials = specials_used(ends[0].battle.specials(), stats_);
    sightings_of(ends).report(odds, ends[0].battle.specials());
}

} // namespace muster::baroque
