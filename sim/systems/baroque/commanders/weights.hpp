#pragma once

#include "sim/systems/common/weights.hpp"

namespace muster::baroque {

/// What the heuristic player values. The shipped commander files hold the numbers.
struct Weights : WeightTable {
    using WeightTable::WeightTable;

    float vd = amount("vd", "Worth of each VD of a unit");
    float strength = amount("strength", "Worth of each VBU of a unit");
    float general = amount("general", "Further worth of the general's unit");
    float rout = share("rout", "Share of a unit's worth that goes only when it routs");
    float disorder =
        share("disorder", "Share of a unit's worth that disorder takes, near the enemy");
    float early_disorder = amount(
        "early_disorder", "How much disorder counts far from the enemy, where near him it is 1");
    float fire = amount("fire", "Worth of the harm that a shot does now");
    float prospect = amount("prospect", "Worth of next turn's shot");
    float caution = amount("caution", "Cost of the harm that the enemy's fire may do");
    float crossfire =
        share("crossfire", "Share of his fire feared from an enemy who is not straight opposite");
    float melee = amount("melee", "Worth of the harm done in a charge");
    float melee_risk = amount("melee_risk", "Cost of the harm taken in a charge");
    float contact = amount("contact", "Worth of a charge that arrives, whatever its odds");
    float outlast = amount("outlast", "Worth of a charge for each VBU more than the target has");
    float backing =
        amount("backing", "Worth of a charge for each free friend who is near the target");
    float exposure =
        amount("exposure", "Cost of a charge for each free enemy who is near the target");
    float supports =
        share("supports", "How far a charge allows for the other enemies that it would strike");
    float threat =
        amount("threat", "Cost of standing where an enemy can charge its front at an advantage");
    float flank_threat =
        amount("flank_threat", "Cost of standing where an enemy can charge its flank or rear");
    float menace = amount("menace", "Worth of standing where the unit can charge at an advantage");
    float second_go_menace =
        amount("second_go_menace", "How much more next turn's charge and shot count in "
                                   "the second go, which the side's next may follow at once");
    float first_go_danger =
        amount("first_go_danger",
               "How much more danger counts in the first go, which two of the enemy's may follow");
    float advance =
        amount("advance", "Worth of one move's progress toward the enemy, to units that shoot");
    float horse_advance =
        amount("horse_advance", "Worth of one move's progress, to units that seek a charge");
    float impatience = amount(
        "impatience", "Further worth of that for each turn played, unless the army is ahead");
    float patience = amount("patience", "Turns before that begins");
    float alignment = amount(
        "alignment", "How much a move's worth of wheeling counts, where one of marching is 1");
    float slack =
        amount("slack", "How far to the side of its line of march a unit's goal may lie, in U");
    float foot_slack =
        amount("foot_slack", "How much further to the side it may lie for foot, in U");
    float least_turn =
        amount("least_turn", "Smallest turn toward its goal that a unit considers, in degrees");
    float wheeling = amount("wheeling", "Cost of a wheel, to foot");
    float short_step =
        share("short_step", "Share of a short Move that a unit may take as a step; 0 is never");
    float pruning = share("pruning", "Above 0, a unit saves time by passing over moves that are "
                                     "seldom best, and enemies who are out of reach");
    float sideways = amount(
        "sideways", "In choosing an enemy: how much 1 U to the side counts, where 1 U ahead is 1");
    float shun_pikes = amount("shun_pikes", "How much further off pikes seem to horse, in U");
    float shun_horse = amount("shun_horse", "How much further off horse seem to foot, in U");
    float hunt_guns = amount("hunt_guns", "How much nearer artillery and Skirmishers seem, in U");
    float hunt_weak =
        amount("hunt_weak", "How much nearer a unit seems once it has no VBU to spare, in U");
    float hunt_stake =
        amount("hunt_stake", "How much nearer a unit seems for each VD to a VBU left, in U");
    float hunt_engaged = amount("hunt_engaged", "How much nearer a unit in melee seems, in U");
    float berth = amount("berth", "How wide of a flank horse ride to turn it, in U");
    float overshoot = amount("overshoot", "How far past the enemy's centre they ride, in U");
    float line = amount("line", "Cost of each U that foot run ahead of the line of pikes");
    float horse_line =
        amount("horse_line", "Cost of each U that horse run ahead of the line of pikes");
    float lead =
        amount("lead", "How far a unit may be ahead of the line of pikes at no cost, in U");
    float shelter = amount("shelter", "Worth of standing in cover or on a hill, near the enemy");
    float skirmish = amount("skirmish", "How much more Reiters and light troops fear a charge");
    float preserve =
        amount("preserve", "How much less a unit presses on once it has no VBU to spare");
    float withdraw =
        amount("withdraw", "Worth of one move away from the enemy, once it has no VBU to spare");
    float give_ground =
        amount("give_ground",
               "Most ground that a unit gives until it has won it back, in Moves; 0 is no limit");
    float spacing = amount("spacing", "Room between units at deployment, in U");
    float wing_gap =
        amount("wing_gap", "Further room between the foot and each wing of horse, in U");
    float hang_back = amount("hang_back", "How far behind the front of its zone an army deploys, "
                                          "in U, up to a third of the zone's depth");
    float guns_forward =
        share("guns_forward", "Share of that by which its guns stand before the line");
    float open_ground =
        share("open_ground",
              "Chance that the line is drawn up whichever way round has less bad ground ahead");
    float one_wing = share("one_wing", "Chance that all the horse deploy on one wing");
    float pursuit = amount("pursuit", "Worth of a pursuit, beyond that of the melee it may bring");
    float aura = amount(
        "aura", "Worth of one die, or +1 to a test, from an aura, for each unit that it reaches");
    float healing = amount("healing", "Worth of each VBU that a special will restore");
};

} // namespace muster::baroque
