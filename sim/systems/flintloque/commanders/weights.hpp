#pragma once

#include "sim/systems/common/weights.hpp"

namespace muster::flintloque {

/// What the heuristic player values. The shipped commander files hold the numbers.
struct Weights : WeightTable {
    using WeightTable::WeightTable;

    // What things are worth, where a typical fresh figure is 1
    float leader = amount("leader", "What the leader is worth beyond any other figure");
    float wound =
        share("wound", "Share of a figure's worth that goes with its wounds, short of killing it");
    float shake = share("shake", "Share of a figure's worth that it loses by being hit or Shaken");
    float mount = share("mount", "Share of a rider's worth that is his mount");
    float durability = amount("durability", "How far a tough figure is valued above a frail one");
    float disrupt = amount("disrupt", "Extra worth of hitting a loaded enemy before he acts");
    float disrupt_reload =
        amount("disrupt_reload", "Extra worth of hitting an empty enemy before he reloads");
    float disrupt_charge = amount(
        "disrupt_charge", "Extra worth of hitting an enemy who has no firearm before he acts");
    float holder =
        amount("holder", "Extra worth of hitting an enemy on an objective, by the last turn");
    float quarry = amount("quarry", "Extra worth of hitting a leader whose death wins the battle. "
                                    "A third of it counts unless the side would lose on time");
    float loaded = amount("loaded", "Worth of a loaded firearm, for each reload step");
    float loaded_unaimed =
        share("loaded_unaimed", "Share of that worth left to a figure that cannot aim");
    float grenade = amount("grenade", "Worth of a grenade in hand");
    float reload = amount("reload", "Worth of a reload step");
    float reload_beyond =
        amount("reload_beyond",
               "Distance from the enemy, in cm, beyond which an empty figure simply reloads");
    float rest_beyond = amount(
        "rest_beyond",
        "Distance in cm beyond which a figure left with no attack by its checks simply stands");
    float persistence = amount("persistence", "How far the nearest enemy may move, in cm, before a "
                                              "figure that chose to stand and aim thinks again");
    float reload_first =
        share("reload_first", "Share of a reload's worth that a melee must have, or an empty "
                              "figure simply reloads; with 0 it weighs every move");
    float imitation = amount("imitation", "Distance in cm within which a figure far from the enemy "
                                          "takes the plan of a like figure; 0 is never");
    float patience = amount("patience", "Worth of an aimed shot later against the same shot now");
    float shot_after_move = share(
        "shot_after_move", "Share of a shot's worth that is trusted before the move to it is made");
    float interruption =
        amount("interruption", "How much the chance of being hit first counts against waiting");
    float ambush = amount("ambush", "Least worth of a shot that a Guerrilla interrupts for");
    float ambush_pressed =
        share("ambush_pressed", "Share taken off that when the mover is about to fire");
    float prospect = amount("prospect", "Worth of next turn's shot, when loaded");
    float prospect_unloaded = amount("prospect_unloaded", "Worth of a later shot, when empty");

    // Melee
    float melee = amount("melee", "Worth of harm done in melee");
    float melee_risk = amount("melee_risk", "Cost of harm taken in melee");
    float pin = amount("pin", "Worth of touching a loaded enemy, who then cannot fire");
    float loaded_melee = amount("loaded_melee", "Cost of going into melee with a shot in hand");
    float mounted_melee = amount("mounted_melee", "Worth of beginning a melee, to a rider");
    float contact_shelter =
        share("contact_shelter", "Share of the enemy's fire still feared when in contact");
    float contact = amount("contact", "Worth of ending in contact");
    float momentum = amount("momentum", "Worth of moving, to cavalry that could then charge");

    // Danger
    float caution = amount("caution", "Cost of the harm that the enemy may do");
    float leader_caution = amount("leader_caution", "How much more the leader minds danger");
    float hunted = amount("hunted", "Further cost of danger to a leader whose death loses the "
                                    "battle; with 0 he fights like any other");
    float mounted_caution = amount("mounted_caution", "How much more a rider minds danger");
    float threat_spent = amount(
        "threat_spent", "Danger from a loaded enemy who has acted, where one yet to act is 1");
    float threat_reloading =
        amount("threat_reloading", "Danger from an empty enemy who can reload in this turn");
    float threat_empty = amount("threat_empty", "Danger from an empty enemy who cannot reload");
    float threat_troubled =
        share("threat_troubled", "Share of an enemy's danger left when he is hit or Shaken");
    float threat_hidden =
        share("threat_hidden", "Share of an enemy's danger left when he cannot see the place");
    float threat_advance =
        share("threat_advance", "Share of a Quick March that an enemy is expected to close");
    float threat_melee = amount("threat_melee", "Danger from an enemy who could close and fight");
    float screening =
        amount("screening", "Danger lost for each cm that a friend stands nearer to the enemy");
    float screened = share("screened", "Share of the danger that no friend can screen");
    float cover = amount("cover", "How far cover is trusted");
    float shelter = amount("shelter", "Worth of each 10 Accuracy of cover, whatever the danger");
    float cover_ahead = amount(
        "cover_ahead", "How far toward the enemy a figure looks for the nearest cover, in cm");
    float crowding =
        amount("crowding", "How far along cover it shifts when its spot is taken, in cm");
    float last_turn_caution = share("last_turn_caution", "Share of caution kept in the last turn");
    float attention =
        amount("attention", "How far beyond the nearest enemy others are still weighed, in cm");

    // Ground
    float advance = amount("advance", "Worth of 10 cm toward the goal");
    float advance_late =
        amount("advance_late", "Further worth of 10 cm toward the goal by the last turn");
    float lateness = amount("lateness", "Cost of each 10 cm that there will be no time to cover");
    float tolerated_delay =
        amount("tolerated_delay",
               "Cost of lateness up to which a figure simply goes on reloading or aiming");
    float pace = share("pace", "Share of a Quick March expected in each turn that is left");
    float contest = share("contest", "Share of those turns that a figure does not count on, while "
                                     "the enemy holds his objective");
    float deadline =
        amount("deadline", "Cost of each 10 cm that a figure falls short of the advance on which "
                           "its side's win depends; with 0 it never changes its goal");
    float objective =
        amount("objective", "Worth of standing on an objective when it decides the game");
    float occupy = amount("occupy", "Worth of standing on an objective in any turn");
    float sudden_death = share(
        "sudden_death", "Share of the deciding worth in every turn, where holding wins at once");
    float garrison = amount(
        "garrison", "Worth of staying where it deployed, to a figure that need only hold out");
    float sortie = amount("sortie", "Cost to such a figure of going out to halt before a loaded "
                                    "line, with no attack to make");
    float exit = amount("exit", "Worth of leaving by the exit edge");
    float exit_advance = amount("exit_advance", "Worth of 10 cm toward the exit edge");
    float hunt = amount("hunt", "Worth of 10 cm toward the enemy, when there is no ground to take");
    float march_beyond =
        amount("march_beyond",
               "Distance from the enemy, in cm, beyond which a figure out of range simply marches");
    float leader_advance =
        amount("leader_advance", "How much more the leader is drawn to the goal");
    float mounted_advance = amount("mounted_advance", "How much more a rider is drawn to it");
    float closing = amount("closing", "Worth of 10 cm toward the nearest enemy, when loaded");
    float closing_empty =
        amount("closing_empty", "Worth of 10 cm toward the nearest enemy, when empty");
    float keep_line =
        amount("keep_line",
               "Further worth of closing for each 10 cm that a figure lags behind the section");
    float leader_retiring =
        amount("leader_retiring",
               "Cost of each 10 cm that the leader gives up to an enemy who is far off");
    float poised =
        amount("poised", "Worth of ending a move within a Double March of the nearest enemy");
    float poised_mounted = amount(
        "poised_mounted", "Worth to a rider of ending within a Double March of the nearest enemy");
    float charge_range = share("charge_range", "Share of a Double March from him at which a rider "
                                               "or an empty figure may halt; 0 is never");
    float out_of_reach = amount("out_of_reach", "Worth of ending a move beyond his Double March");
    float bogged = amount("bogged", "Cost of ending a move in bogging ground");
    float bogged_mounted = amount("bogged_mounted", "The same, for a rider");
    float cohesion = amount("cohesion", "Worth of staying near the leader");
    float presence =
        amount("presence", "Worth to the leader of each friend within his Rally range");
    float aura =
        amount("aura", "Worth of +1 to a D10 roll from an aura, for each figure that it reaches");
    float healing = amount("healing", "Worth of each wound that a special will heal");
    float gun_crew = amount("gun_crew", "Worth of standing by a gun, to a figure of its crew");
    float inertia = amount("inertia", "Cost of moving at all");
    float sidestep = amount("sidestep", "Length of a step to one side, in cm");
    float spacing = amount("spacing", "Room between bases at deployment, in cm");

    // Command Points, and who acts first
    float command_point = amount("command_point", "Worth of a Command Point, when two are held");
    float initiative = amount("initiative", "Worth of going first, for each figure ready to fight");
    float retain = amount("retain", "Worth of one more activation ahead of the enemy");
    float coordinate =
        amount("coordinate", "Worth of one more activation in a Coordinated Activation");
    float rally = amount("rally", "Worth of removing a Shaken token");
    float steadying =
        amount("steadying", "Worth of +1 Discipline to a figure that must take a check");
    float stalling =
        amount("stalling", "Share of its striking range that must be clear of enemies, for a "
                           "figure to let the enemy move first; 0 is never");
    float delay_empty =
        amount("delay_empty", "How much later a figure with no shot acts, as cm from the enemy");
    float delay_unready =
        amount("delay_unready", "How much later a figure whose shot is out of range acts, as cm");
    float delay_hit =
        amount("delay_hit", "How much later a figure with hits acts, as cm from the enemy");
    float delay_shaken =
        amount("delay_shaken", "How much later a Shaken figure acts, as cm from the enemy");
    float leader_first_beyond =
        amount("leader_first_beyond",
               "Distance from the enemy, in cm, beyond which the leader acts first");
    float alertness =
        amount("alertness", "Distance in cm within which an oncoming enemy ends a figure's wait");
};

} // namespace muster::flintloque
