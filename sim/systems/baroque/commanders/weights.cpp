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
    keys.key("fire", weights.fire, amount, "Worth of the harm that a shot does now");
    keys.key("prospect", weights.prospect, amount, "Worth of next turn's shot");
    keys.key("caution", weights.caution, amount, "Cost of the harm that the enemy's fire may do");
    keys.key("crossfire", weights.crossfire, share,
             "Share of that harm feared from an enemy who is not straight opposite");
    keys.key("melee", weights.melee, amount, "Worth of the harm done in a charge");
    keys.key("melee_risk", weights.melee_risk, amount, "Cost of the harm taken in a charge");
    keys.key("threat", weights.threat, amount,
             "Cost of standing where an enemy can charge at an advantage");
    keys.key("menace", weights.menace, amount,
             "Worth of standing where the unit can charge at an advantage");
    keys.key("advance", weights.advance, amount, "Worth of one move's progress toward the enemy");
    keys.key("impatience", weights.impatience, amount,
             "Further worth of that for each turn played, unless the army is ahead");
    keys.key("alignment", weights.alignment, amount,
             "How much a move's worth of wheeling counts, where one of marching is 1");
    keys.key("line", weights.line, amount, "Cost of each U that a unit runs ahead of the foot");
    keys.key("lead", weights.lead, amount,
             "How far a unit may be ahead of the foot at no cost, in U");
    keys.key("skirmish", weights.skirmish, amount,
             "How much more Reiters and light troops fear a charge");
    keys.key("spacing", weights.spacing, amount, "Room between units at deployment, in U");
    keys.key("pursuit", weights.pursuit, {-100, 100},
             "Worth of a pursuit, beyond that of the melee it may bring");
    return keys.finish();
}

} // namespace muster::baroque
