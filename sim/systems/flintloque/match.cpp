#include "scenarios/reader/schema/flintloque/catalogue.hpp"
#include "scenarios/reader/schema/scenario_forces.hpp"
#include "sim/systems/flintloque/game.hpp"

namespace muster::flintloque {

std::unique_ptr<Setup> Game::setup_of(const Matchup& matchup) {
    if (matchup.needs_seating()) return setup_of(matchup.seated(0));
    auto setup = std::make_unique_for_overwrite<Setup>();
    const auto& scenario = dynamic_cast<const Scenario&>(*matchup.scenario);
    setup->rules = dynamic_cast<const Catalogue&>(*matchup.catalogue).game_rules();
    setup->layout = scenario.layout;
    setup->mission = mission_of(scenario, *matchup.catalogue, matchup.armies);
    setup->loss_count = scenario.loss_count;
    enlist_specials(*matchup.catalogue, {&*matchup.armies[0], &*matchup.armies[1]},
                    setup->specials);
    for (const Side side : both_sides) {
        const Army& army = *matchup.armies[side];
        enlist(army, side, *setup);
        for (const UnitId unit : units_where(army, side, &Line::free))
            setup->profiles[unit].points = 0;
        if (!add_built_in_specials(*setup, side) || !add_flying_mounts(army, side, *setup))
            throw too_many_specials(army);
    }
    return setup;
}

void Game::sum_up(const Battle& battle, const Stats& stats, const PerUnit<int>& line_of, Side side,
                  Outcome& outcome) {
    SideOutcome& own = outcome.sides[side];
    auto& enemy_lines = outcome.sides[other(side)].lines;
    own.leader_lost = battle.lost(side).has(battle.section(side).leader);
    own.attacks = stats.count_of(side, "fire") + stats.count_of(side, "grenade") +
                  stats.count_of(side, "melee");
    for (const UnitId figure : battle.section(side).figures) {
        const int wounds = battle.figures[figure].body.wounds;
        own.lines[line_of[figure]].suffered += wounds;
        for (int wound = 0; wound < wounds; ++wound) {
            const UnitId by = stats.wound_sources[figure][wound].by;
            if (side_of(by) == side) continue; // his own side's grenade
            ++enemy_lines[line_of[by]].dealt;
            if (wound + 1 == battle.profile(figure).body.wounds) ++enemy_lines[line_of[by]].kills;
        }
    }
}

std::optional<CourseMark> Game::mark_of(const Battle& battle, const Event& event) {
    if (const auto* removed = std::get_if<Removed>(&event))
        return CourseMark{CourseMark::Kind::fall, removed->figure, battle.at(removed->figure)};
    if (const auto* fired = std::get_if<ShotFired>(&event))
        return CourseMark{CourseMark::Kind::shot, fired->shot.firer, battle.at(fired->shot.firer)};
    return std::nullopt;
}

} // namespace muster::flintloque

template class muster::BasicMatch<muster::flintloque::Game>;
