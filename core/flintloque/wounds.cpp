#include "core/flintloque/wounds.hpp"

#include "core/flintloque/figures.hpp"
#include "core/flintloque/triggers.hpp"

namespace muster::flintloque {
namespace {

/// Returns whether the wounds now reach the body's Wounds.
bool convert_hits(Battle& battle, UnitId figure, bool mount, const Referee& referee) {
    Injuries& injuries = mount ? battle.figures[figure].mount : battle.figures[figure].body;
    if (injuries.hits == 0) return false;
    const Profile& profile = battle.profile(figure);
    const int limit = mount ? profile.mount.wounds : profile.body.wounds;
    const int hits = injuries.hits;
    battle.revise(figure);
    injuries = {static_cast<std::int16_t>(std::min(injuries.wounds + hits, limit)), 0};
    referee.tell(battle, Wounded{figure, mount, hits, injuries.wounds});
    return injuries.wounds == limit;
}

void shake_broken_section(Battle& battle, Side side, const Referee& referee) {
    const Rules& rules = battle.rules();
    const auto shake_if = [&](bool broken, int& last_turn, Shock shock) {
        const int turn = std::max(battle.turn, 1);
        if (!broken || (last_turn > 0 && rules.is({"break_shake", "once"}))) return;
        if (battle.turn_ending && last_turn == turn) return; // its triggers bring no second shock
        last_turn = turn;
        shake(battle, battle.standing(side), shock, referee);
    };
    const Section& section = battle.section(side);
    const UnitSet lost = battle.lost(side);
    const int start = section.figures.size();
    SideState& state = battle.sides[side];
    shake_if(lost.has(section.leader), state.shaken_by_leader_loss, Shock::leader_lost);
    shake_if(100 * (start - lost.size()) <= rules["break_percent"] * start,
             state.shaken_by_half_strength, Shock::half_strength);
}

/// Bases shrink only once the fallen are gone, so that who is near a loss does not depend on the
/// order of the lists.
void unhorse_all(Battle& battle, UnitSet riders, const Referee& referee) {
    for (const UnitId figure : riders& battle.on_table) unhorse(battle, figure, referee);
}

/// Turns every hit into a wound, and returns the figures that were wounded. `fell` is told of each
/// whose wounds are fatal, and `unhorsed` gains those whose mounts' are.
UnitSet convert_all_hits(Battle& battle, UnitSet& unhorsed, const Referee& referee, auto fell) {
    UnitSet wounded;
    for (const UnitId figure : std::exchange(battle.hit, {})) {
        wounded.set(figure, battle.figures[figure].body.hits > 0);
        if (convert_hits(battle, figure, false, referee)) fell(figure);
        if (battle.on_table.has(figure) && convert_hits(battle, figure, true, referee))
            unhorsed.add(figure);
    }
    return wounded;
}

UnitSet take_wounds(Battle& battle, const Referee& referee) {
    UnitSet unhorsed;
    const UnitSet wounded = convert_all_hits(battle, unhorsed, referee, [&](UnitId figure) {
        take_casualty(battle, figure, battle.last_blows[figure].cause, referee);
    });
    unhorse_all(battle, unhorsed, referee);
    return wounded;
}

/// The fallen fall together, so each has the auras and the triggers of the others, whatever their
/// places in the lists. Their triggers may give further hits.
[[gnu::noinline]] UnitSet take_wounds_with_triggers(Battle& battle, const Referee& referee) {
    UnitSet unhorsed;
    UnitSet fallen;
    const UnitSet wounded =
        convert_all_hits(battle, unhorsed, referee, [&](UnitId figure) { fallen.add(figure); });
    PerUnit<Fall> falls;
    for (const UnitId figure : fallen)
        falls[figure] = fall_of(battle, figure, battle.last_blows[figure].cause);
    // What one trigger sets off may already have removed another of them, or saved him.
    const auto is_down = [&](UnitId figure) {
        return battle.on_table.has(figure) &&
               battle.hurt(figure) == battle.profile(figure).body.wounds;
    };
    const Side first = battle.goes_first;
    const std::array in_order{units_of(first), units_of(other(first))};
    for (const UnitSet side : in_order) {
        for (const UnitId figure : fallen& side)
            fallen.set(figure, is_down(figure) && !gets_up(battle, falls[figure], referee));
    }
    for (const UnitId figure : UnitSet{fallen}) {
        fallen.set(figure, is_down(figure));
        if (fallen.has(figure))
            take_casualty(battle, figure, battle.last_blows[figure].cause, referee);
    }
    unhorse_all(battle, unhorsed, referee);
    for (const UnitSet side : in_order) {
        for (const UnitId figure : fallen& side) resolve_fall(battle, falls[figure], referee);
    }
    return wounded;
}

} // namespace

void resolve_wounds(Battle& battle, const Referee& referee) {
    UnitSet wounded;
    while (battle.hit.any())
        wounded |= battle.specials().triggers().any() ? take_wounds_with_triggers(battle, referee)
                                                      : take_wounds(battle, referee);
    for (SideState& side : battle.sides) side.passable_hits = 0; // they are wounds now

    shake(battle, wounded, Shock::wounded, referee);
    for (const Side side : both_sides) shake_broken_section(battle, side, referee);
    shake(battle, battle.unnerved, Shock::loss_nearby, referee);
    battle.unnerved = {};
}

void resolve_turn_end(Battle& battle, const Referee& referee) {
    battle.turn_ending = true;
    resolve_wounds(battle, referee);
    heal_units(battle, Effect{"heal"}, referee);
    if (battle.specials().triggers().empty()) return;
    trigger_all(battle, Trigger::Event::turn_end, referee);
    resolve_wounds(battle, referee);
}

} // namespace muster::flintloque
