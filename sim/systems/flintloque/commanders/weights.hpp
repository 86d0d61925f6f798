#pragma once

#include "scenarios/reader/schema/key_table.hpp"

namespace muster::flintloque {

/// What a weighing commander cares about. The values live in the shipped commander files, and
/// `read_weights` says what each one means.
struct Weights {
    // What things are worth, where a typical fresh figure is 1
    float leader = 0;
    float wound = 0;
    float shake = 0;
    float mount = 0;
    float durability = 0;
    float disrupt = 0;
    float holder = 0;
    float loaded = 0;
    float loaded_unaimed = 0;
    float grenade = 0;
    float reload = 0;
    float reload_beyond = 0;
    float rest_beyond = 0;
    float patience = 0;
    float shot_after_move = 0;
    float interruption = 0;
    float ambush = 0;
    float prospect = 0;
    float prospect_unloaded = 0;

    // Melee
    float melee = 0;
    float melee_risk = 0;
    float pin = 0;
    float loaded_melee = 0;
    float mounted_melee = 0;
    float contact_shelter = 0;
    float contact = 0;
    float momentum = 0;

    // Danger
    float caution = 0;
    float leader_caution = 0;
    float mounted_caution = 0;
    float threat_spent = 0;
    float threat_reloading = 0;
    float threat_empty = 0;
    float threat_troubled = 0;
    float threat_hidden = 0;
    float threat_advance = 0;
    float threat_melee = 0;
    float screening = 0;
    float screened = 0;
    float cover = 0;
    float last_turn_caution = 0;
    float attention = 0;

    // Ground
    float advance = 0;
    float advance_late = 0;
    float lateness = 0;
    float pace = 0;
    float objective = 0;
    float occupy = 0;
    float sudden_death = 0;
    float exit = 0;
    float exit_advance = 0;
    float hunt = 0;
    float march_beyond = 0;
    float leader_advance = 0;
    float mounted_advance = 0;
    float closing = 0;
    float closing_empty = 0;
    float poised = 0;
    float poised_mounted = 0;
    float bogged = 0;
    float bogged_mounted = 0;
    float cohesion = 0;
    float inertia = 0;
    float sidestep = 0;
    float spacing = 0;

    // Command Points, and who acts first
    float command_point = 0;
    float initiative = 0;
    float retain = 0;
    float coordinate = 0;
    float rally = 0;
    float steadying = 0;
    float delay_empty = 0;
    float delay_hit = 0;
    float delay_shaken = 0;
    float leader_first_beyond = 0;
    float alertness = 0;
};

/// Reads `[weights]`, and lists every key.
std::vector<KeyInfo> read_weights(Weights& weights, const Value& table);

} // namespace muster::flintloque
