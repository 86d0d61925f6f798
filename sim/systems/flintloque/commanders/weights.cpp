#include "sim/systems/flintloque/commanders/weights.hpp"

namespace muster::flintloque {
namespace {

constexpr Limits amount{0, 100};
constexpr Limits share{0, 1};

void worth_keys(KeyTable& keys, Weights& weights) {
    keys.key("leader", weights.leader, amount, "What the leader is worth beyond any other figure");
    keys.key("wound", weights.wound, share,
             "Share of a figure's worth that goes with its wounds, short of killing it");
    keys.key("shake", weights.shake, share,
             "Share of a figure's worth that it loses by being hit or Shaken");
    keys.key("mount", weights.mount, share, "Share of a rider's worth that is his mount");
    keys.key("durability", weights.durability, amount,
             "How far a tough figure is valued above a frail one");
    keys.key("disrupt", weights.disrupt, amount,
             "Extra worth of hitting a loaded enemy before he acts");
    keys.key("holder", weights.holder, amount,
             "Extra worth of hitting an enemy on an objective, by the last turn");
    keys.key("loaded", weights.loaded, amount, "Worth of a loaded firearm, for each reload step");
    keys.key("loaded_unaimed", weights.loaded_unaimed, share,
             "Share of that worth left to a figure that cannot aim");
    keys.key("grenade", weights.grenade, amount, "Worth of a grenade in hand");
    keys.key("reload", weights.reload, amount, "Worth of a reload step");
    keys.key("reload_beyond", weights.reload_beyond, amount,
             "Distance from the enemy, in cm, beyond which an empty figure simply reloads");
    keys.key("rest_beyond", weights.rest_beyond, amount,
             "The same for a figure whose checks leave it no attack, which simply stands");
    keys.key("patience", weights.patience, amount,
             "Worth of an aimed shot later against the same shot now");
    keys.key("shot_after_move", weights.shot_after_move, share,
             "Share of a shot's worth that is trusted before the move to it is made");
    keys.key("interruption", weights.interruption, amount,
             "How much the chance of being hit first counts against waiting");
    keys.key("ambush", weights.ambush, amount,
             "Least worth of a shot that a Guerrilla interrupts for");
    keys.key("prospect", weights.prospect, amount, "Worth of next turn's shot, when loaded");
    keys.key("prospect_unloaded", weights.prospect_unloaded, amount,
             "Worth of a later shot, when empty");
}

void melee_keys(KeyTable& keys, Weights& weights) {
    keys.key("melee", weights.melee, amount, "Worth of harm done in melee");
    keys.key("melee_risk", weights.melee_risk, amount, "Cost of harm taken in melee");
    keys.key("pin", weights.pin, amount, "Worth of touching a loaded enemy, who then cannot fire");
    keys.key("loaded_melee", weights.loaded_melee, amount,
             "Cost of going into melee with a shot in hand");
    keys.key("mounted_melee", weights.mounted_melee, amount,
             "Worth of beginning a melee, to a rider");
    keys.key("contact_shelter", weights.contact_shelter, share,
             "Share of the enemy's fire still feared when in contact");
    keys.key("contact", weights.contact, amount, "Worth of ending in contact");
    keys.key("momentum", weights.momentum, amount,
             "Worth of moving, to cavalry that could then charge");
}

void danger_keys(KeyTable& keys, Weights& weights) {
    keys.key("caution", weights.caution, amount, "Cost of the harm that the enemy may do");
    keys.key("leader_caution", weights.leader_caution, amount,
             "How much more the leader minds danger");
    keys.key("mounted_caution", weights.mounted_caution, amount, "How much more a rider minds it");
    keys.key("threat_spent", weights.threat_spent, amount,
             "Danger from a loaded enemy who has acted, where one yet to act is 1");
    keys.key("threat_reloading", weights.threat_reloading, amount,
             "Danger from an empty enemy who can reload in this turn");
    keys.key("threat_empty", weights.threat_empty, amount, "Danger from an empty enemy who cannot");
    keys.key("threat_troubled", weights.threat_troubled, share,
             "Share of that danger left when he is hit or Shaken");
    keys.key("threat_hidden", weights.threat_hidden, share,
             "Share of that danger left when he cannot see the place");
    keys.key("threat_advance", weights.threat_advance, share,
             "Share of a Quick March that he is expected to close");
    keys.key("threat_melee", weights.threat_melee, amount,
             "Danger from an enemy who could close and fight");
    keys.key("screening", weights.screening, amount,
             "Danger lost for each cm that a friend stands nearer to him");
    keys.key("screened", weights.screened, share, "Share of the danger that no friend can screen");
    keys.key("cover", weights.cover, amount, "How far cover is trusted");
    keys.key("last_turn_caution", weights.last_turn_caution, share,
             "Share of caution kept in the last turn");
    keys.key("attention", weights.attention, amount,
             "How far beyond the nearest enemy others are still weighed, in cm");
}

void ground_keys(KeyTable& keys, Weights& weights) {
    keys.key("advance", weights.advance, amount, "Worth of 10 cm toward the goal");
    keys.key("advance_late", weights.advance_late, amount,
             "Further worth of that by the last turn");
    keys.key("lateness", weights.lateness, amount,
             "Cost of each 10 cm that there will be no time to cover");
    keys.key("pace", weights.pace, share,
             "Share of a Quick March expected in each turn that is left");
    keys.key("objective", weights.objective, amount,
             "Worth of standing on an objective when it decides the game");
    keys.key("occupy", weights.occupy, amount, "Worth of standing on an objective in any turn");
    keys.key("sudden_death", weights.sudden_death, share,
             "Share of the deciding worth in every turn, where holding wins at once");
    keys.key("exit", weights.exit, amount, "Worth of leaving by the exit edge");
    keys.key("exit_advance", weights.exit_advance, amount, "Worth of 10 cm toward the exit edge");
    keys.key("hunt", weights.hunt, amount,
             "Worth of 10 cm toward the enemy, when there is no ground to take");
    keys.key("march_beyond", weights.march_beyond, amount,
             "Distance from the enemy, in cm, beyond which a figure out of range simply marches");
    keys.key("leader_advance", weights.leader_advance, amount,
             "How much more the leader is drawn to the goal");
    keys.key("mounted_advance", weights.mounted_advance, amount,
             "How much more a rider is drawn to it");
    keys.key("closing", weights.closing, amount,
             "Worth of 10 cm toward the nearest enemy, when loaded");
    keys.key("closing_empty", weights.closing_empty, amount, "The same, when empty");
    keys.key("poised", weights.poised, amount,
             "Worth of ending a move within a Double March of him");
    keys.key("poised_mounted", weights.poised_mounted, amount, "The same, for a rider");
    keys.key("bogged", weights.bogged, amount, "Cost of ending a move in bogging ground");
    keys.key("bogged_mounted", weights.bogged_mounted, amount, "The same, for a rider");
    keys.key("cohesion", weights.cohesion, amount, "Worth of staying near the leader");
    keys.key("inertia", weights.inertia, amount, "Cost of moving at all");
    keys.key("sidestep", weights.sidestep, amount, "Length of a step to one side, in cm");
    keys.key("spacing", weights.spacing, amount, "Room between bases at deployment, in cm");
}

void command_keys(KeyTable& keys, Weights& weights) {
    keys.key("command_point", weights.command_point, amount,
             "Worth of a Command Point, when two are held");
    keys.key("initiative", weights.initiative, amount,
             "Worth of going first, for each figure ready to fight");
    keys.key("retain", weights.retain, amount, "Worth of one more activation ahead of the enemy");
    keys.key("coordinate", weights.coordinate, amount, "The same, in a Coordinated Activation");
    keys.key("rally", weights.rally, amount, "Worth of removing a Shaken token");
    keys.key("steadying", weights.steadying, amount,
             "Worth of +1 Discipline to a figure that must take a check");
    keys.key("delay_empty", weights.delay_empty, amount,
             "How much later a figure with no shot acts, as cm from the enemy");
    keys.key("delay_hit", weights.delay_hit, amount, "The same for a figure with hits");
    keys.key("delay_shaken", weights.delay_shaken, amount, "The same for a Shaken figure");
    keys.key("leader_first_beyond", weights.leader_first_beyond, amount,
             "Distance from the enemy, in cm, beyond which the leader acts first");
    keys.key("alertness", weights.alertness, amount,
             "Distance in cm within which an oncoming enemy ends a figure's wait");
}

} // namespace

std::vector<KeyInfo> read_weights(Weights& weights, const Value& table) {
    KeyTable keys{table};
    worth_keys(keys, weights);
    melee_keys(keys, weights);
    danger_keys(keys, weights);
    ground_keys(keys, weights);
    command_keys(keys, weights);
    return keys.finish();
}

} // namespace muster::flintloque
