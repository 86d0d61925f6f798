#pragma once

#include "core/index_set.hpp"

#include <optional>

namespace muster {

/// What a special does when something happens: an event, and effects on some units. The special's
/// own conditions filter the event.
struct Trigger {
    /// In files: hit, was-hit, kill, removed, best-roll, contact, contacted, turn-start, turn-end
    /// and action.
    enum class Event : std::uint8_t {
        hit,
        was_hit,
        kill,
        removed,
        best_roll,
        contact,
        contacted,
        turn_start,
        turn_end,
        action,
    };
    static constexpr int event_count = 10;

    /// In files: self, opponent, friend, enemy, friends and enemies.
    enum class Target : std::uint8_t { self, opponent, one_friend, one_enemy, friends, enemies };

    Event on = Event::hit;
    Target to = Target::self;
    int roll = 0; ///< the least score on which it takes effect; 0 for no roll

    std::optional<int> strike; ///< an Impact, or dice of fire
    std::optional<int> test;   ///< the modifier of a test of morale
    bool shake = false;
    bool rally = false;
    bool revive = false;
    int heal = 0;
    /// The state that it gives, and what that includes: places on the targets' side of the table.
    IndexSet gives;
    int lasts = 0; ///< in turns; 0 for good

    bool has_opponent() const { return on < Event::turn_start; }
    /// On a weapon, it fires only in attacks with that weapon.
    bool is_of_attack() const {
        return on == Event::hit || on == Event::kill || on == Event::best_roll;
    }
    /// It takes one unit in sight, and the special's `within` is its reach.
    bool picks_one() const { return to == Target::one_friend || to == Target::one_enemy; }
    /// It takes every unit in the special's `aura`.
    bool takes_all() const { return to == Target::friends || to == Target::enemies; }
    bool is_on_enemies() const {
        return to == Target::opponent || to == Target::one_enemy || to == Target::enemies;
    }
    bool is_harmful() const { return is_on_enemies() || strike || test || shake; }
    /// Whether the special's `against` names the targets, and not the event's opponent.
    bool filters_targets() const {
        return (picks_one() || takes_all()) && (is_on_enemies() || !has_opponent());
    }

    bool operator==(const Trigger&) const = default;
};

/// A trigger's effects set off further triggers, and theirs set off none.
constexpr int max_trigger_depth = 2;

} // namespace muster
