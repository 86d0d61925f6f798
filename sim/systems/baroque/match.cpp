#include "core/baroque/victory.hpp"
#include "scenarios/reader/schema/baroque/catalogue.hpp"
#include "sim/systems/baroque/game.hpp"

namespace muster::baroque {

std::unique_ptr<Setup> Game::setup_of(const Matchup& matchup) {
    auto setup = std::make_unique_for_overwrite<Setup>();
    setup->rules = dynamic_cast<const Catalogue&>(*matchup.catalogue).game_rules();
    if (matchup.scenario) {
        setup->layout = matchup.scenario->layout;
        setup->mission.turns = matchup.scenario->turns;
    }
    for (const Side side : both_sides) enlist(*matchup.armies[side], side, *setup);
    enlist_specials(*matchup.catalogue, {&*matchup.armies[0], &*matchup.armies[1]},
                    setup->specials);
    return setup;
}

void Game::sum_up(const Battle& battle, const Stats& stats, const PerUnit<int>& line_of, Side side,
                  Outcome& outcome) {
    SideOutcome& own = outcome.sides[side];
    own.attacks = stats.count_of(side, "fire") + stats.count_of(side, "melee");
    own.leader_lost =
        !battle.has_general(side) && !battle.reserves.holds(battle.setup->generals[side]);
    own.measures[0] = vd_lost(battle, side);
    for (const UnitId unit : battle.order[side]) {
        LineOutcome& line = own.lines[line_of[unit]];
        line.dealt += stats.dealt[unit];
        line.kills += stats.kills[unit];
        line.suffered += battle.profile(unit).full_strength() - battle.units[unit].strength;
    }
}

} // namespace muster::baroque

template class muster::BasicMatch<muster::baroque::Game>;
