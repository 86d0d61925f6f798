#include "core/flintloque/figures.hpp"
#include "core/flintloque/triggers.hpp"

namespace muster::flintloque {
namespace {

/// Makes these the enemies that the figure touches.
void set_contacts(Battle& battle, UnitId figure, UnitSet touching) {
    for (const UnitId enemy : battle.enemies_touching(figure) | touching) {
        UnitSet his = battle.enemies_touching(enemy);
        his.set(figure, touching.has(enemy));
        battle.contacts[enemy] = his;
        battle.engaged.set(enemy, his.any());
    }
    battle.contacts[figure] = touching;
    battle.engaged.set(figure, touching.any());
}

void take_off_table(Battle& battle, UnitId figure) {
    set_contacts(battle, figure, {});
    for (UnitSet* set : {&battle.on_table, &battle.hit, &battle.shaken}) set->remove(figure);
}

} // namespace

void place(Battle& battle, UnitId figure, Point where) {
    const float radius = battle.base_radius(figure);
    battle.revise(figure);
    battle.sight_lines.note_move(figure);
    set_contacts(
        battle, figure,
        battle.bases.within(battle.enemies_of(figure), where, radius + contact_gap + tolerance));
    battle.bases.set(figure, {where, radius});
}

void remove(Battle& battle, UnitId figure, Cause cause, const Referee& referee) {
    if (battle.specials().triggers().empty()) [[likely]]
        return take_casualty(battle, figure, cause, referee);
    Fall fall = fall_of(battle, figure, cause);
    if (gets_up(battle, fall, referee)) return;
    take_casualty(battle, figure, cause, referee);
    resolve_fall(battle, fall, referee);
}

void take_casualty(Battle& battle, UnitId figure, Cause cause, const Referee& referee) {
    take_off_table(battle, figure);
    for (const UnitId witness : battle.forlorn& battle.on_table) {
        const float range = battle.profile(witness).shaken_by_losses_within;
        if (battle.gap(witness, figure) <= range + tolerance) battle.unnerved.add(witness);
    }
    referee.stats.removed_by[figure] = cause;
    referee.tell(battle, Removed{figure, cause});
    drop_objective(battle, figure, referee);
}

void exit_table(Battle& battle, UnitId figure, Edge edge, const Referee& referee) {
    take_off_table(battle, figure);
    note_exit(battle, figure, edge, referee);
}

void unhorse(Battle& battle, UnitId figure, const Referee& referee) {
    battle.mounted.remove(figure);
    battle.revise(figure).mount = {};
    battle.hit.set(figure, battle.figures[figure].body.hits > 0);
    place(battle, figure, battle.at(figure));
    referee.tell(battle, Unhorsed{figure});
    shake(battle, UnitSet::only(figure), Shock::unhorsed, referee);
}

void shake(Battle& battle, UnitSet figures, Shock shock, const Referee& referee) {
    figures &= battle.on_table;
    if (figures.empty()) return;
    for (const UnitId figure : figures) ++battle.revise(figure).shaken_tokens;
    battle.shaken |= figures;
    referee.tell(battle, Shaken{figures, shock});
}

void remove_shaken_tokens(Battle& battle, UnitId figure, int count) {
    std::int16_t& tokens = battle.revise(figure).shaken_tokens;
    tokens = static_cast<std::int16_t>(std::max(tokens - count, 0));
    battle.shaken.set(figure, tokens > 0);
}

void change_hits(Battle& battle, UnitId figure, int hits) {
    Figure& markers = battle.revise(figure);
    markers.body.hits = static_cast<std::int16_t>(markers.body.hits + hits);
    battle.hit.set(figure, markers.body.hits + markers.mount.hits > 0);
}

void credit(Battle& battle, UnitId figure, int hits, HitSource source, BattleStats& stats) {
    const Injuries& injuries = battle.figures[figure].body;
    const int first = injuries.wounds + injuries.hits;
    const int end = std::min(first + hits, battle.profile(figure).body.wounds);
    for (int wound = first; wound < end; ++wound) stats.wound_sources[figure][wound] = source;
    if (first < end && end == battle.profile(figure).body.wounds)
        battle.last_blows[figure] = source;
}

void set_reload_tokens(Battle& battle, UnitId figure, int weapon, int tokens) {
    auto& all = battle.figures[figure].reload_tokens;
    all[weapon] = static_cast<std::uint8_t>(tokens);
    const auto can_reload = [](std::uint8_t count) { return count > 0 && count != spent; };
    battle.unloaded.set(figure, std::ranges::any_of(all, can_reload));
    const auto* end = all.begin() + battle.profile(figure).weapons.size();
    battle.armed.set(figure, std::find(all.cbegin(), end, 0) != end);
}

} // namespace muster::flintloque
