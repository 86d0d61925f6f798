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

/// Turns every hit into a wound, and removes the fallen. Only then do their triggers fire, which
/// may give further hits. Returns the figures that were wounded.
template <bool Triggers> UnitSet take_wounds(Battle& battle, const Referee& referee) {
    UnitSet wounded;
    UnitSet unhorsed;
    FixedVector<Fall, Triggers ? max_units : 1> falls;
    for (const UnitId figure : UnitSet{battle.hit}) {
        if (!battle.on_table.has(figure)) continue;
        wounded.set(figure, battle.figures[figure].body.hits > 0);
        if (convert_hits(battle, figure, false, referee)) {
            const Cause cause = battle.last_blows[figure].cause;
            const std::optional<Fall> fall =
                Triggers ? fall_of(battle, figure, cause, referee) : Fall{};
            if (fall) {
                take_casualty(battle, figure, cause, referee);
                if (Triggers) falls.push_back(*fall);
            }
        }
        if (battle.on_table.has(figure) && convert_hits(battle, figure, true, referee))
            unhorsed.add(figure);
    }
    // Bases shrink only now, so that who is near a loss does not depend on the order of the lists.
    for (const UnitId figure : unhorsed& battle.on_table) unhorse(battle, figure, referee);
    for (const UnitId figure : UnitSet{battle.hit}) {
        const Figure& markers = battle.figures[figure];
        battle.hit.set(figure, markers.body.hits + markers.mount.hits > 0);
    }
    for (const Fall& fall : falls) resolve_fall(battle, fall, referee);
    return wounded;
}

} // namespace

void resolve_wounds(Battle& battle, const Referee& referee) {
    UnitSet wounded;
    while (battle.hit.any())
        wounded |= battle.specials().triggers().any() ? take_wounds<true>(battle, referee)
                                                      : take_wounds<false>(battle, referee);

    shake(battle, wounded, Shock::wounded, referee);
    for (const Side side : both_sides) shake_broken_section(battle, side, referee);
    shake(battle, battle.unnerved, Shock::loss_nearby, referee);
    battle.unnerved = {};
}

} // namespace muster::flintloque
