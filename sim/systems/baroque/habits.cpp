#include "sim/systems/baroque/game.hpp"

namespace muster::baroque {
namespace {

constexpr std::array<Habit, 9> habit_terms{
    {{"fire_range", "keeping their distance", "closing the range",
      "fire from {} U where they fired from {}", 1.5},
     {"volleys", "trusting to their fire", "wasting no time on fire",
      "fire {} volleys a battle where they fired {}", 4},
     {"charges", "charging more", "charging less",
      "charge home {} times a battle where they charged {} times", 0.7},
     {"flank_percent", "working round the flanks", "charging head on",
      "strike a flank in {}% of their charges where they did in {}%", 6},
     {"horse_charge_turn", "holding their horse back", "sending their horse in early",
      "first charge with their horse in turn {} where they did in turn {}", 0.8},
     {"foot_charge_turn", "holding their foot back", "sending their foot in early",
      "first charge with their foot in turn {} where they did in turn {}", 0.8},
     {"horse_ground", "riding forward", "keeping their horse close",
      "have their horse {} U forward after a quarter of the turns where they had them {}", 4},
     {"foot_ground", "pressing forward", "waiting for the enemy",
      "have their foot {} U forward after a quarter of the turns where they had them {}", 3},
     {"general_melees", "leading from the front", "keeping their general out of harm's way",
      "risk their general in {} melees a battle where they risked him in {}", 0.6}}};
using HabitKey = RowKey<habit_terms>;

void note_places(const Battle& battle, Side side, HabitCounts& own) {
    for (const HabitKey place :
         {HabitKey{"volleys"}, HabitKey{"charges"}, HabitKey{"general_melees"}})
        own[place].count(0);
    if (battle.turn - 1 != battle.mission().turns / 4) return;
    for (const UnitId unit : battle.standing(side)) {
        const Profile& profile = battle.profile(unit);
        if (profile.is(Type::artillery)) continue;
        const Point gained = battle.bounds.centre(unit) - battle.zone(side).centre();
        own[profile.is_mounted() ? HabitKey{"horse_ground"} : HabitKey{"foot_ground"}].add(
            whole_length(dot(gained, battle.forward(side))));
    }
}

} // namespace

std::span<const Habit> Game::habits() { return habit_terms; }

void Game::note_habits(const Battle& battle, const Event& event, PerSide<HabitCounts>& counts) {
    if (const auto* fired = std::get_if<VolleyFired>(&event)) {
        const Shot& shot = fired->shot;
        if (battle.profile(shot.unit).is(Type::artillery)) return;
        counts[side_of(shot.unit)][HabitKey{"fire_range"}].add(whole_length(shot.range));
        counts[side_of(shot.unit)][HabitKey{"volleys"}].count(1);
    } else if (const auto* contact = std::get_if<Contacted>(&event)) {
        HabitCounts& own = counts[side_of(contact->unit)];
        own[HabitKey{"charges"}].count(1);
        own[HabitKey{"flank_percent"}].add(contact->flank ? 100 : 0);
        const bool rides = battle.profile(contact->unit).is_mounted();
        own[rides ? HabitKey{"horse_charge_turn"} : HabitKey{"foot_charge_turn"}].add_once(
            battle.turn);
    } else if (const auto* fought = std::get_if<MeleeFought>(&event)) {
        for (const Party& party : fought->melee) {
            counts[side_of(party.main)][HabitKey{"general_melees"}].count(
                (party.all() & battle.with_general).size());
        }
    } else if (std::holds_alternative<TurnBegan>(event)) {
        for (const Side side : both_sides) note_places(battle, side, counts[side]);
    }
}

} // namespace muster::baroque
