#include "core/flintloque/deployment.hpp"
#include "core/flintloque/figures.hpp"
#include "sim/systems/common/branches.hpp"
#include "sim/systems/flintloque/odds_table.hpp"

#include <fmt/format.h>

namespace muster::flintloque {
namespace {

constexpr int most_firers = 20;
constexpr int most_in_contact = 6;

void check_states(const Matchup& matchup, const Attack& attack) {
    const int attackers = matchup.armies[0]->size;
    const bool shot = attack.kind == Attack::Kind::shot;
    for (const Side side : both_sides) {
        if (attack.state(side, "disordered") > 0 || attack.state(side, "flanked") > 0)
            throw InputError("Flintloque has no disorder and no flanks. A figure may be wounded, "
                             "shaken or outnumbered");
        if (shot && attack.state(side, "outnumbered") > 0)
            throw InputError(
                "a figure in a melee neither fires nor is fired at, so it cannot be outnumbered");
    }
    if (attack.charge && attack.turn == 1) throw InputError("no figure may charge in turn 1");
    if (attack.state(0, "outnumbered") > 0 && attackers > 1)
        throw InputError("only a single attacker can be outnumbered");
    if (shot) return require_attackers_within(attackers, most_firers, "a shot");
    require_attackers_within(
        std::max(attackers + attack.state(1, "outnumbered"), 1 + attack.state(0, "outnumbered")),
        most_in_contact, "a melee, with those who only stand in contact");
}

} // namespace

OddsTable::OddsTable(const Matchup& matchup, const Attack& attack)
    : matchup_(matchup), setup_(Game::setup_of(matchup)) {
    for (const Side side : both_sides) {
        // Nobody leads unless he was named as a leader.
        UnitId& leader = setup_->sections[side].leader;
        if (!line_of(leader).unit.leads) leader = first_unit(side) + max_side_size - 1;
    }
    // A few figures are no section, and so do not break.
    setup_->rules["break_percent"] = 0;
    battle_ = empty_battle(*setup_, table_, 0);
    battle_.turn = attack.turn.value_or(attack.charge ? 2 : 1);
    table_.reset({{-1200, -1200}, {2400, 1200}}); // nobody flees off it
    // Lengths stay small near the origin, where they are exact enough for the end of a column.
    const Circle base{{attack.range + 20, 50}, battle_.base_radius(target)};
    shelter(attack.cover, base);
    for (const UnitId figure : setup_->sections[0].figures | UnitSet::only(target)) {
        const float apart =
            figure == target ? 0 : attack.range + battle_.base_radius(figure) + base.radius;
        battle_.on_table.add(figure);
        place(battle_, figure, base.centre - Point{apart, 0});
        set_state(figure, attack);
    }
    add_bystanders(first_unit(0), attack.state(1, "outnumbered"));
    add_bystanders(target, attack.state(0, "outnumbered"));
    // Even at no range at all, a shot is made before the two are locked in melee.
    if (attack.kind == Attack::Kind::shot) battle_.engaged = {};
}

UnitSet OddsTable::aura_bearers() const {
    UnitSet bearers;
    for (const int place : battle_.specials().all()) {
        if (battle_.specials()[place].aura > 0) bearers |= battle_.specials()[place].bearers;
    }
    return bearers & units_of(0);
}

void OddsTable::shelter(Attack::Shelter cover, Circle base) {
    if (cover == Attack::Shelter::obscured) {
        const Point edge = base.centre - Point{base.radius, 0};
        table_.add({{.sight = Sight::area}, Shape::line({edge - Point{0, 5}, edge + Point{0, 5}})});
    } else if (cover != Attack::Shelter::none) {
        table_.add({{.cover = cover == Attack::Shelter::heavy ? Cover::heavy : Cover::light},
                    Shape::circle(base)});
    }
}

void OddsTable::set_state(UnitId figure, const Attack& attack) {
    const int wounded = attack.state(side_of(figure), "wounded");
    const int tokens = attack.state(side_of(figure), "shaken");
    if (const int wounds = battle_.profile(figure).body.wounds; wounded >= wounds)
        throw InputError(fmt::format("{} has {}, so would not live with {}", name(figure),
                                     counted(wounds, "Wound"), wounded));
    battle_.figures[figure].body.wounds = static_cast<std::int16_t>(wounded);
    battle_.figures[figure].shaken_tokens = static_cast<std::int16_t>(tokens);
    battle_.shaken.set(figure, tokens > 0);
}

void OddsTable::add_bystanders(UnitId like, int count) {
    for (int added = 0; added < count; ++added) {
        const UnitId figure = (units_of(side_of(like)) - battle_.on_table).first();
        setup_->profiles[figure] = setup_->profiles[like];
        battle_.mounted.set(figure, battle_.mounted.has(like));
        battle_.on_table.add(figure);
        place(battle_, figure, battle_.at(like));
    }
}

Odds Game::odds(const Matchup& matchup, const Attack& attack) {
    check_states(matchup, attack);
    const OddsTable table{matchup, attack};
    return attack.kind == Attack::Kind::shot ? shot_odds(table, attack) : melee_odds(table, attack);
}

} // namespace muster::flintloque
