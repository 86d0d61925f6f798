#pragma once

#include "sim/systems/common/weights.hpp"

namespace muster::baroque {
namespace weight_table {

using namespace weight_words;

/// What the heuristic player values. The braces hold a weight's `Training`. Those without are the
/// scale of all worths, the weights for specials, and those that keep play recognisable.
inline constexpr auto rows = std::to_array({
    amount("vd", "Worth of each VD of a unit"),
    amount("strength", "Worth of each VBU of a unit", {1, 0.8F}),
    amount("general", "Further worth of the general's unit", {2, 0.8F}),
    share("rout", "Share of a unit's worth that goes only when it routs", {3, 0.7F}),
    share("disorder", "Share of a unit's worth that disorder takes, near the enemy", {4, 0.5F}),
    amount("early_disorder", "How much disorder counts far from the enemy, where near him it is 1",
           {5, 0.7F, per_unit}),
    amount("fire", "Worth of the harm that a shot does now", {6, 0.4F, per_unit}),
    amount("prospect", "Worth of next turn's shot", {7, 0.6F, per_unit}),
    amount("caution", "Cost of the harm that the enemy's fire may do", {8, 0.4F, per_unit}),
    share("crossfire", "Share of his fire feared from an enemy who is not straight opposite",
          {9, 1}),
    amount("melee", "Worth of the harm done in a charge", {10, 0.3F, per_unit}),
    amount("melee_risk", "Cost of the harm taken in a charge", {11, 0.3F, per_unit}),
    amount("contact", "Worth of a charge that arrives, whatever its odds", {12, 1, per_unit}),
    amount("outlast", "Worth of a charge for each VBU more than the target has", {13, 1}),
    amount("backing", "Worth of a charge for each free friend who is near the target", {14, 0.9F}),
    amount("exposure", "Cost of a charge for each free enemy who is near the target", {15, 0.9F}),
    share("supports", "How far a charge allows for the other enemies that it would strike"),
    amount("threat", "Cost of standing where an enemy can charge its front at an advantage",
           {18, 0.9F, per_unit}),
    amount("flank_threat", "Cost of standing where an enemy can charge its flank or rear",
           {19, 0.8F}),
    amount("menace", "Worth of standing where the unit can charge at an advantage",
           {20, 0.7F, per_unit}),
    amount("second_go_menace",
           "How much more next turn's charge and shot count in the second go, which the side's "
           "next may follow at once",
           {16, 1}),
    amount("first_go_danger",
           "How much more danger counts in the first go, which two of the enemy's may follow",
           {17, 0.9F}),
    amount("advance", "Worth of one move's progress toward the enemy, to units that shoot",
           {21, 0.8F, per_unit}),
    amount("horse_advance", "Worth of one move's progress, to units that seek a charge",
           {22, 0.7F, per_unit}),
    amount("impatience", "Further worth of that for each turn played, unless the army is ahead"),
    amount("patience", "Turns before that begins"),
    amount("alignment", "How much a move's worth of wheeling counts, where one of marching is 1",
           {23, 0.5F, per_unit}),
    amount("slack", "How far to the side of its line of march a unit's goal may lie, in U",
           {24, 0.8F}),
    amount("foot_slack", "How much further to the side it may lie for foot, in U"),
    amount("least_turn", "Smallest turn toward its goal that a unit considers, in degrees"),
    amount("wheeling", "Cost of a wheel, to foot"),
    share("short_step", "Share of a short Move that a unit may take as a step; 0 is never"),
    share("pruning", "Above 0, a unit saves time by passing over moves that are seldom best, and "
                     "enemies who are out of reach"),
    amount("sideways",
           "In choosing an enemy: how much 1 U to the side counts, where 1 U ahead is 1",
           {25, 0.8F, per_unit}),
    amount("shun_pikes", "How much further off pikes seem to horse, in U", {26, 0.8F}),
    amount("shun_horse", "How much further off horse seem to foot, in U", {27, 1}),
    amount("hunt_guns", "How much nearer artillery and Skirmishers seem, in U",
           {28, 0.8F, per_unit}),
    amount("hunt_weak", "How much nearer a unit seems once it has no VBU to spare, in U",
           {29, 0.8F}),
    amount("hunt_stake", "How much nearer a unit seems for each VD to a VBU left, in U",
           {30, 1, per_unit}),
    amount("hunt_engaged", "How much nearer a unit in melee seems, in U", {31, 1}),
    amount("berth", "How wide of a flank horse ride to turn it, in U", {32, 0.5F}),
    amount("overshoot", "How far past the enemy's centre they ride, in U", {33, 0.7F}),
    amount("line", "Cost of each U that foot run ahead of the line of pikes", {34, 1}),
    amount("horse_line", "Cost of each U that horse run ahead of the line of pikes",
           {35, 1, per_unit}),
    amount("lead", "How far a unit may be ahead of the line of pikes at no cost, in U",
           {36, 0.8F, per_unit}),
    amount("shelter", "Worth of standing in cover or on a hill, near the enemy", {37, 1}),
    amount("skirmish", "How much more Reiters and light troops fear a charge", {38, 0.9F}),
    amount("preserve", "How much less a unit presses on once it has no VBU to spare", {39, 1}),
    amount("withdraw", "Worth of one move away from the enemy, once it has no VBU to spare",
           {40, 0.9F, per_unit}),
    amount("give_ground",
           "Most ground that a unit gives until it has won it back, in Moves; 0 is no limit"),
    amount("spacing", "Room between units at deployment, in U", {41, 0.6F}),
    amount("wing_gap", "Further room between the foot and each wing of horse, in U",
           {42, 0.8F, per_matchup}),
    amount("hang_back",
           "How far behind the front of its zone an army deploys, in U, up to a third of the "
           "zone's depth",
           {43, 1, per_matchup}),
    share("guns_forward", "Share of that by which its guns stand before the line"),
    share("open_ground",
          "Chance that the line is drawn up whichever way round has less bad ground ahead"),
    share("one_wing", "Chance that all the horse deploy on one wing", {44, 1.2F, per_matchup}),
    amount("pursuit", "Worth of a pursuit, beyond that of the melee it may bring", {45, 1.2F}),
    amount("aura",
           "Worth of one die, or +1 to a test, from an aura, for each unit that it reaches"),
    amount("healing", "Worth of each VBU that a special will restore"),
    share("falling", "Chance that a unit counts on routing, where its rout would harm the enemy"),
    share("holding_fire", "Share of the enemy's volley that a hidden unit's own must be worth, and "
                          "of its best that its last must be"),
    amount("fighting",
           "What simply fighting counts for beside a scenario's goals, where a win is 1"),
    amount("errand", "Worth of one move toward the place where a scenario's goals want the unit"),
    amount("haste", "The same, for a unit that is to fetch an objective or leave the table"),
    amount("behind",
           "Further worth of one move's progress, to an army that is behind on victory points"),
});

} // namespace weight_table

using Weights = BasicWeights<weight_table::rows>;

} // namespace muster::baroque
