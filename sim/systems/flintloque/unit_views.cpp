#include "scenarios/reader/schema/flintloque/catalogue.hpp"
#include "sim/systems/flintloque/game.hpp"
#include "sim/systems/flintloque/unit_names.hpp"

#include <fmt/core.h>

namespace muster::flintloque {
namespace {

bool has_shot_ready(const Battle& battle, UnitId figure) {
    for (int weapon = 0; weapon < battle.profile(figure).weapons.size(); ++weapon) {
        if (battle.is_loaded(figure, weapon)) return true;
    }
    return false;
}

std::string status_of(const Battle& battle, UnitId figure, const Unit& unit) {
    const Figure& markers = battle.figures[figure];
    const Profile& profile = battle.profile(figure);
    Names marks;
    const auto mark_injuries = [&](const char* whose, const Injuries& injuries, int limit) {
        if (injuries.wounds + injuries.hits == 0) return;
        const int fatal = limit - injuries.wounds;
        marks.push_back(
            fmt::format("{}{} of {} taken", whose, injuries.wounds, counted(limit, "wound")));
        if (injuries.hits > 0)
            marks.push_back(injuries.hits < fatal ? counted(injuries.hits, "hit") : "fatally hit");
    };
    mark_injuries("", markers.body, profile.body.wounds);
    mark_injuries("mount: ", markers.mount, profile.mount.wounds);
    if (markers.shaken_tokens > 0) marks.push_back(counted(markers.shaken_tokens, "Shaken token"));
    if (has_shot_ready(battle, figure)) {
        marks.emplace_back("loaded");
    } else if (battle.unloaded.has(figure)) {
        marks.emplace_back("unloaded");
    }
    for (int weapon = 0; weapon < profile.weapons.size(); ++weapon) {
        if (const std::optional<int> left = ammunition_of(battle, figure, weapon))
            marks.push_back(fired_weapon(unit, weapon).printed_name() + ": " +
                            ammunition_text(*left));
    }
    return joined(marks, ", ");
}

UnitView::Symbol symbol_of(const Battle& battle, UnitId figure) {
    if (battle.mounted.has(figure)) return UnitView::Symbol::rider;
    const bool gunner = std::ranges::any_of(battle.profile(figure).weapons, &Weapon::is_gun);
    return gunner ? UnitView::Symbol::gun : UnitView::Symbol::figure;
}

} // namespace

std::vector<UnitView> Game::views_of(const Matchup& matchup, const Battle& battle) {
    std::vector<UnitView> views;
    for (const UnitId figure : battle.section(0).figures | battle.section(1).figures) {
        const Injuries& injuries = battle.figures[figure].body;
        const auto taken = static_cast<float>(injuries.wounds + injuries.hits);
        const float base = 2 * battle.radius(figure);
        views.push_back(
            {figure,
             battle.at(figure),
             {0, 0},
             base,
             base,
             battle.on_table.has(figure),
             std::max(1 - taken / static_cast<float>(battle.profile(figure).body.wounds), 0.0F),
             battle.shaken.has(figure),
             status_of(battle, figure, unit_of(matchup.line_of(figure))),
             battle.reserves.has(figure),
             symbol_of(battle, figure),
             has_shot_ready(battle, figure)});
    }
    return views;
}

} // namespace muster::flintloque
