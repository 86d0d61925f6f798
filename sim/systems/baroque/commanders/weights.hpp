#pragma once

#include "scenarios/reader/schema/key_table.hpp"

namespace muster::baroque {

/// What a weighing commander cares for. `read_weights` says what each one means, and the shipped
/// `balanced` has their values.
struct Weights {
    float vd = 0;
    float strength = 0;
    float general = 0;
    float rout = 0;
    float disorder = 0;
    float early_disorder = 0;
    float fire = 0;
    float prospect = 0;
    float caution = 0;
    float crossfire = 0;
    float melee = 0;
    float melee_risk = 0;
    float threat = 0;
    float flank_threat = 0;
    float menace = 0;
    float advance = 0;
    float horse_advance = 0;
    float impatience = 0;
    float patience = 0;
    float alignment = 0;
    float slack = 0;
    float sideways = 0;
    float shun_pikes = 0;
    float shun_horse = 0;
    float hunt_guns = 0;
    float hunt_weak = 0;
    float berth = 0;
    float overshoot = 0;
    float line = 0;
    float lead = 0;
    float skirmish = 0;
    float preserve = 0;
    float spacing = 0;
    float wing_gap = 0;
    float pursuit = 0;
};

std::vector<KeyInfo> read_weights(Weights& weights, const Value& table);

} // namespace muster::baroque
