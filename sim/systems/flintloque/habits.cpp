#include "core/flintloque/victory.hpp"
#include "sim/systems/flintloque/game.hpp"

namespace muster::flintloque {
namespace {

constexpr std::array<Habit, 8> habit_terms{
    {{"fire_range", "keeping their distance", "closing the range",
      "fire from {} cm where they fired from {}", 2},
     {"aimed_percent", "standing to aim", "firing on the move",
      "aim {}% of their shots where they aimed {}%", 8},
     {"cover_percent", "keeping to cover", "leaving cover",
      "have cover from {}% of the enemy's shots where they had it from {}%", 8},
     {"melee_attacks", "seeking melee", "avoiding melee",
      "attack in melee {} times a battle where they attacked {} times", 1.5},
     {"objective_turn", "leaving the objective until late", "going early for the objective",
      "reach the objective in turn {} where they reached it in turn {}", 0.8},
     {"riders_turn", "holding their riders back", "sending their riders in early",
      "send riders into melee in turn {} where they did in turn {}", 0.8},
     {"leader_distance", "keeping their leader out of harm's way", "leading from the front",
      "keep their leader {} cm from the enemy where they kept him {}", 6},
     {"ground_gained", "pressing forward", "waiting for the enemy",
      "are {} cm forward at half time where they were {}", 5}}};
using HabitKey = RowKey<habit_terms>;

/// As a turn begins, figures stand where the last one left them.
void note_places(const Battle& battle, Side side, int turns_played, HabitCounts& own) {
    const UnitSet figures = battle.standing(side);
    own[HabitKey{"melee_attacks"}].count(0);
    for (const Circle objective : battle.setup->layout.objectives) {
        if (turns_played > 0 && (holders_of(battle, objective) & figures).any())
            own[HabitKey{"objective_turn"}].add_once(turns_played);
    }
    if (const UnitSet enemies = battle.standing(other(side));
        turns_played > 0 && battle.has_leader(side) && enemies.any()) {
        float nearest = HUGE_VALF;
        for (const UnitId enemy : enemies)
            nearest = std::min(nearest, battle.gap(battle.section(side).leader, enemy));
        own[HabitKey{"leader_distance"}].add(whole_length(nearest));
    }
    if (turns_played != battle.setup->mission.turns / 2) return;
    for (const UnitId figure : figures) {
        own[HabitKey{"ground_gained"}].add(whole_length(
            dot(battle.at(figure) - battle.zone(side).centre(), battle.forward(side))));
    }
}

} // namespace

std::span<const Habit> Game::habits() { return habit_terms; }

void Game::note_habits(const Battle& battle, const Event& event, PerSide<HabitCounts>& counts) {
    if (const auto* fired = std::get_if<ShotFired>(&event)) {
        const Shot& shot = fired->shot;
        HabitCounts& own = counts[side_of(shot.firer)];
        own[HabitKey{"fire_range"}].add(whole_length(shot.range));
        own[HabitKey{"aimed_percent"}].add(shot.mode == FireMode::aimed ? 100 : 0);
        counts[side_of(shot.target)][HabitKey{"cover_percent"}].add(
            shot.concealment == Concealment::none ? 0 : 100);
    } else if (const auto* melee = std::get_if<MeleeFought>(&event)) {
        HabitCounts& own = counts[side_of(melee->attacker)];
        own[HabitKey{"melee_attacks"}].count(1);
        if (battle.mounted.has(melee->attacker)) own[HabitKey{"riders_turn"}].add_once(battle.turn);
    } else if (const bool ended = std::holds_alternative<BattleEnded>(event);
               ended || std::holds_alternative<TurnBegan>(event)) {
        for (const Side side : both_sides)
            note_places(battle, side, ended ? battle.turn : battle.turn - 1, counts[side]);
    }
}

} // namespace muster::flintloque
