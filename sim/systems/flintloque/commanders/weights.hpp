#pragma once

#include "sim/systems/common/weights.hpp"

namespace muster::flintloque {
namespace weight_table {

using namespace weight_words;

/// What the heuristic player values. The braces hold a weight's `Training`. Those without are the
/// worths of figures, the weights for specials, and those that keep play recognisable.
inline constexpr auto rows = std::to_array({
    // What things are worth, where a typical fresh figure is 1
    amount("leader", "What the leader is worth beyond any other figure"),
    share("wound", "Share of a figure's worth that goes with its wounds, short of killing it"),
    share("shake", "Share of a figure's worth that it loses by being hit or Shaken"),
    share("mount", "Share of a rider's worth that is his mount"),
    amount("durability", "How far a tough figure is valued above a frail one"),
    amount("disrupt", "Extra worth of hitting a loaded enemy before he acts", {1, 0.8F}),
    amount("disrupt_reload", "Extra worth of hitting an empty enemy before he reloads", {2, 0.9F}),
    amount("disrupt_charge", "Extra worth of hitting an enemy who has no firearm before he acts",
           {3, 0.9F}),
    amount("holder", "Extra worth of hitting an enemy on an objective, by the last turn"),
    amount("quarry",
           "Extra worth of hitting a leader whose death wins the battle. A third of it counts "
           "unless the side would lose on time",
           {73, 0.7F}),
    amount("loaded", "Worth of a loaded firearm, for each reload step", {4, 0.6F, per_unit}),
    share("loaded_unaimed", "Share of that worth left to a figure that cannot aim"),
    amount("grenade", "Worth of a grenade in hand", {5, 1}),
    amount("reload", "Worth of a reload step", {6, 0.6F, per_unit}),
    amount("reload_beyond",
           "Distance from the enemy, in cm, beyond which an empty figure simply reloads",
           {7, 0.6F}),
    amount("rest_beyond",
           "Distance in cm beyond which a figure left with no attack by its checks simply stands",
           {8, 1}),
    amount("persistence",
           "How far the nearest enemy may move, in cm, before a figure that chose to stand and aim "
           "thinks again",
           {9, 0.8F}),
    share("reload_first", "Share of a reload's worth that a melee must have, or an empty figure "
                          "simply reloads; with 0 it weighs every move"),
    amount("imitation", "Distance in cm within which a figure far from the enemy takes the plan of "
                        "a like figure; 0 is never"),
    amount("patience", "Worth of an aimed shot later against the same shot now",
           {10, 0.25F, per_unit}),
    share("shot_after_move",
          "Share of a shot's worth that is trusted before the move to it is made", {11, 1.2F}),
    amount("interruption", "How much the chance of being hit first counts against waiting",
           {12, 0.9F}),
    amount("ambush", "Least worth of a shot that a Guerrilla interrupts for"),
    share("ambush_pressed", "Share taken off that when the mover is about to fire"),
    amount("prospect", "Worth of next turn's shot, when loaded", {13, 0.8F, per_unit}),
    amount("prospect_unloaded", "Worth of a later shot, when empty", {14, 0.9F}),

    // Melee
    amount("melee", "Worth of harm done in melee", {15, 0.3F, per_unit}),
    amount("melee_risk", "Cost of harm taken in melee", {16, 0.4F}),
    amount("pin", "Worth of touching a loaded enemy, who then cannot fire", {17, 0.9F}),
    amount("loaded_melee", "Cost of going into melee with a shot in hand", {18, 0.8F}),
    amount("mounted_melee", "Worth of beginning a melee, to a rider", {19, 1}),
    share("contact_shelter", "Share of the enemy's fire still feared when in contact", {20, 1}),
    amount("contact", "Worth of ending in contact", {21, 0.7F, per_unit}),
    amount("momentum", "Worth of moving, to cavalry that could then charge", {22, 0.9F}),

    // Danger
    amount("caution", "Cost of the harm that the enemy may do", {23, 0.6F, per_unit}),
    amount("leader_caution", "How much more the leader minds danger", {36, 0.8F}),
    amount("hunted", "Further cost of danger to a leader whose death loses the battle; with 0 he "
                     "fights like any other"),
    amount("mounted_caution", "How much more a rider minds danger", {24, 0.8F}),
    amount("threat_spent", "Danger from a loaded enemy who has acted, where one yet to act is 1",
           {25, 0.7F}),
    amount("threat_reloading", "Danger from an empty enemy who can reload in this turn", {26, 1}),
    amount("threat_empty", "Danger from an empty enemy who cannot reload", {27, 1}),
    share("threat_troubled", "Share of an enemy's danger left when he is hit or Shaken", {28, 1}),
    share("threat_hidden", "Share of an enemy's danger left when he cannot see the place", {29, 1}),
    share("threat_advance", "Share of a Quick March that an enemy is expected to close", {30, 1}),
    amount("threat_melee", "Danger from an enemy who could close and fight", {31, 0.8F}),
    amount("screening", "Danger lost for each cm that a friend stands nearer to the enemy",
           {32, 0.9F}),
    share("screened", "Share of the danger that no friend can screen"),
    amount("cover", "How far cover is trusted", {33, 0.8F}),
    amount("shelter", "Worth of each 10 Accuracy of cover, whatever the danger",
           {34, 0.9F, per_unit}),
    amount("cover_ahead", "How far toward the enemy a figure looks for the nearest cover, in cm",
           {35, 0.7F}),
    amount("crowding", "How far along cover it shifts when its spot is taken, in cm"),
    share("last_turn_caution", "Share of caution kept in the last turn"),
    amount("attention", "How far beyond the nearest enemy others are still weighed, in cm",
           {38, 0.5F}),

    // Ground
    amount("advance", "Worth of 10 cm toward the goal", {39, 0.8F, per_unit}),
    amount("advance_late", "Further worth of 10 cm toward the goal by the last turn",
           {40, 0.6F, per_unit}),
    amount("lateness", "Cost of each 10 cm that there will be no time to cover", {41, 0.8F}),
    amount("tolerated_delay",
           "Cost of lateness up to which a figure simply goes on reloading or aiming"),
    share("pace", "Share of a Quick March expected in each turn that is left", {42, 0.6F}),
    share(
        "contest",
        "Share of those turns that a figure does not count on, while the enemy holds his objective",
        {74, 1}),
    amount("deadline", "Cost of each 10 cm that a figure falls short of the advance on which its "
                       "side's win depends; with 0 it never changes its goal"),
    amount("objective", "Worth of standing on an objective when it decides the game", {43, 0.9F}),
    amount("occupy", "Worth of standing on an objective in any turn", {44, 1.1F}),
    share("sudden_death", "Share of the deciding worth in every turn, where holding wins at once",
          {45, 1}),
    amount("garrison", "Worth of staying where it deployed, to a figure that need only hold out"),
    amount(
        "sortie",
        "Cost to such a figure of going out to halt before a loaded line, with no attack to make"),
    amount("exit", "Worth of leaving by the exit edge"),
    amount("exit_advance", "Worth of 10 cm toward the exit edge", {46, 1}),
    amount("hunt", "Worth of 10 cm toward the enemy, when there is no ground to take", {47, 0.8F}),
    amount("march_beyond",
           "Distance from the enemy, in cm, beyond which a figure out of range simply marches",
           {48, 0.2F, per_unit}),
    amount("leader_advance", "How much more the leader is drawn to the goal"),
    amount("mounted_advance", "How much more a rider is drawn to it"),
    amount("closing", "Worth of 10 cm toward the nearest enemy, when loaded", {49, 1, per_unit}),
    amount("closing_empty", "Worth of 10 cm toward the nearest enemy, when empty",
           {50, 0.8F, per_unit}),
    amount("keep_line",
           "Further worth of closing for each 10 cm that a figure lags behind the section",
           {51, 0.9F, per_unit}),
    amount("leader_retiring",
           "Cost of each 10 cm that the leader gives up to an enemy who is far off"),
    amount("poised", "Worth of ending a move within a Double March of the nearest enemy",
           {52, 0.8F, per_unit}),
    amount("poised_mounted",
           "Worth to a rider of ending within a Double March of the nearest enemy", {53, 0.9F}),
    share(
        "charge_range",
        "Share of a Double March from him at which a rider or an empty figure may halt; 0 is never",
        {54, 0.8F}),
    amount("out_of_reach", "Worth of ending a move beyond his Double March", {55, 0.9F, per_unit}),
    amount("bogged", "Cost of ending a move in bogging ground", {56, 1}),
    amount("bogged_mounted", "The same, for a rider"),
    amount("cohesion", "Worth of staying near the leader", {57, 0.8F, per_unit}),
    amount("presence", "Worth to the leader of each friend within his Rally range", {37, 0.7F}),
    amount("aura", "Worth of +1 to a D10 roll from an aura, for each figure that it reaches"),
    amount("healing", "Worth of each wound that a special will heal"),
    share("falling", "Chance that a figure counts on falling, where his fall would harm the enemy"),
    share("holding_fire", "Share of its best shot that a figure waits for, while it is hidden or "
                          "short of ammunition"),
    amount("fighting",
           "What simply fighting counts for beside a scenario's goals, where a win is 1"),
    amount("prize",
           "Extra worth of hitting an enemy whose removal scores, or keeps his side from scoring"),
    amount("errand", "Worth of 10 cm toward the place where a scenario's goals want the figure"),
    amount("haste", "The same, for a figure that is to leave the table"),
    amount("ward", "Further cost of danger to a figure whose loss would cost a goal"),
    amount("gun_crew", "Worth of standing by a gun, to a figure of its crew"),
    amount("inertia", "Cost of moving at all", {58, 1.2F, per_unit}),
    amount("sidestep", "Length of a step to one side, in cm", {59, 0.6F}),
    amount("spacing", "Room between bases at deployment, in cm", {60, 0.9F}),

    // Command Points, and who acts first
    amount("command_point", "Worth of a Command Point, when two are held", {61, 0.5F}),
    amount("initiative", "Worth of going first, for each figure ready to fight", {62, 0.6F}),
    amount("retain", "Worth of one more activation ahead of the enemy", {63, 0.6F}),
    amount("coordinate", "Worth of one more activation in a Coordinated Activation", {64, 0.6F}),
    amount("rally", "Worth of removing a Shaken token", {65, 0.6F}),
    amount("steadying", "Worth of +1 Discipline to a figure that must take a check", {66, 0.7F}),
    amount("stalling",
           "Share of its striking range that must be clear of enemies, for a figure to let the "
           "enemy move first; 0 is never",
           {69, 1, per_unit}),
    amount("delay_empty", "How much later a figure with no shot acts, as cm from the enemy",
           {67, 0.9F}),
    amount("delay_unready", "How much later a figure whose shot is out of range acts, as cm",
           {68, 1}),
    amount("delay_hit", "How much later a figure with hits acts, as cm from the enemy"),
    amount("delay_shaken", "How much later a Shaken figure acts, as cm from the enemy", {70, 1}),
    amount("leader_first_beyond",
           "Distance from the enemy, in cm, beyond which the leader acts first", {71, 0.5F}),
    amount("alertness", "Distance in cm within which an oncoming enemy ends a figure's wait",
           {72, 0.6F}),
});

} // namespace weight_table

using Weights = BasicWeights<weight_table::rows>;

} // namespace muster::flintloque
