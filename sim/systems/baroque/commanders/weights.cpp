#include "sim/systems/baroque/commanders/weights.hpp"

namespace muster::baroque {

std::vector<KeyInfo> read_weights(Weights& weights, const Value& table) {
    constexpr Limits amount{0, 100};
    constexpr Limits share{0, 1};
    KeyTable keys{table};
    keys.key("vd", weights.vd, amount, "Worth of each VD of a unit");
    keys.key("strength", weights.strength, amount, "Worth of each VBU of a unit");
    keys.key("general", weights.general, amount, "Further worth of the general's unit");
    keys.key("rout", weights.rout, share, "Share of a unit's worth that goes only when it routs");
    keys.key("disorder", weights.disorder, share,
             "Share of a unit's worth that disorder takes, near the enemy");
    keys.key("early_disorder", weights.early_disorder, amount,
             "How much disorder counts far from the enemy, where near him it is 1");
    keys.key("fire", weights.fire, amount, "Worth of the harm that a shot does now");
    keys.key("prospect", weights.prospect, amount, "Worth of next turn's shot");
    keys.key("caution", weights.caution, amount, "Cost of the harm that the enemy's fire may do");
    keys.key("crossfire", weights.crossfire, share,
             "Share of that harm feared from an enemy who is not straight opposite");
    keys.key("melee", weights.melee, amount, "Worth of the harm done in a charge");
    keys.key("melee_risk", weights.melee_risk, amount, "Cost of the harm taken in a charge");
    keys.key("threat", weights.threat, amount,
             "Cost of standing where an enemy can charge its front at an advantage");
    keys.key("flank_threat", weights.flank_threat, amount,
             "The same, where he can charge its flank or rear");
    keys.key("menace", weights.menace, amount,
             "Worth of standing where the unit can charge at an advantage");
    keys.key("advance", weights.advance, amount,
             "Worth of one move's progress toward the enemy, to units that shoot");
    keys.key("horse_advance", weights.horse_advance, amount,
             "The same for units that seek a charge");
    keys.key("impatience", weights.impatience, amount,
             "Further worth of that for each turn played, unless the army is ahead");
    keys.key("patience", weights.patience, amount, "Turns before that begins");
    keys.key("alignment", weights.alignment, amount,
             "How much a move's worth of wheeling counts, where one of marching is 1");
    keys.key("slack", weights.slack, amount,
             "How far to the side of its line of march a unit's goal may lie, in U");
    keys.key("sideways", weights.sideways, amount,
             "In choosing an enemy: how much 1 U to the side counts, where 1 U ahead is 1");
    keys.key("shun_pikes", weights.shun_pikes, amount,
             "How much further off pikes seem to horse, in U");
    keys.key("shun_horse", weights.shun_horse, amount,
             "How much further off horse seem to foot, in U");
    keys.key("hunt_guns", weights.hunt_guns, amount,
             "How much nearer artillery and Skirmishers seem, in U");
    keys.key("hunt_weak", weights.hunt_weak, amount,
             "How much nearer a unit seems once it has no VBU to spare, in U");
    keys.key("berth", weights.berth, amount, "How wide of a flank horse ride to turn it, in U");
    keys.key("overshoot", weights.overshoot, amount,
             "How far past the enemy's centre they ride, in U");
    keys.key("line", weights.line, amount,
             "Cost of each U that foot run ahead of the line of pikes");
    keys.key("lead", weights.lead, amount,
             "How far foot may be ahead of that line at no cost, in U");
    keys.key("skirmish", weights.skirmish, amount,
             "How much more Reiters and light troops fear a charge");
    keys.key("preserve", weights.preserve, amount,
             "How much less a unit presses on once it has no VBU to spare");
    keys.key("spacing", weights.spacing, amount, "Room between units at deployment, in U");
    keys.key("wing_gap", weights.wing_gap, amount,
             "Further room between the foot and each wing of horse, in U");
    keys.key("pursuit", weights.pursuit, amount,
             "Worth of a pursuit, beyond that of the melee it may bring");
    return keys.finish();
}

} // namespace muster::baroque
