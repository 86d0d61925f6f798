#include "core/baroque/victory.hpp"
#include "scenarios/reader/schema/baroque/catalogue.hpp"
#include "scenarios/reader/schema/scenario_forces.hpp"
#include "sim/systems/baroque/game.hpp"

namespace muster::baroque {

std::unique_ptr<Setup> Game::setup_of(const Matchup& matchup) {
    if (matchup.needs_seating()) return setup_of(matchup.seated(0));
    auto setup = std::make_unique_for_overwrite<Setup>();
    setup->rules = dynamic_cast<const Catalogue&>(*matchup.catalogue).game_rules();
    if (matchup.scenario) {
        setup->layout = matchup.scenario->layout;
        setup->mission = mission_of(*matchup.scenario, *matchup.catalogue, matchup.armies);
    }
    for (const Side side : both_sides) {
        const Army& army = *matchup.armies[side];
        enlist(army, side, *setup);
        for (const UnitId unit : units_where(army, side, &Line::free))
            setup->profiles[unit].points = 0;
    }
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

std::optional<CourseMark> Game::mark_of(const Battle& battle, const Event& event) {
    if (const auto* routed = std::get_if<Routed>(&event))
        return CourseMark{CourseMark::Kind::fall, routed->unit, battle.bounds.centre(routed->unit)};
    if (const auto* fired = std::get_if<VolleyFired>(&event))
        return CourseMark{CourseMark::Kind::shot, fired->shot.unit,
                          battle.bounds.centre(fired->shot.unit)};
    return std::nullopt;
}

} // namespace muster::baroque

template class muster::BasicMatch<muster::baroque::Game>;
