#include "core/flintloque/wounds.hpp"

#include "core/flintloque/figures.hpp"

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
    const auto shake_if = [&](bool broken, bool& already, Shock shock) {
        if (!broken || (already && rules.is({"break_shake", "once"}))) return;
        already = true;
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

} // namespace

void resolve_wounds(Battle& battle, const Referee& referee) {
    UnitSet wounded;
    UnitSet unhorsed;
    for (const UnitId figure : UnitSet{battle.hit}) {
        wounded.set(figure, battle.figures[figure].body.hits > 0);
        if (convert_hits(battle, figure, false, referee)) {
            const int last_wound = battle.profile(figure).body.wounds - 1;
            remove(battle, figure, referee.stats.wound_sources[figure][last_wound].cause, referee);
        } else if (convert_hits(battle, figure, true, referee)) {
            unhorsed.add(figure);
        }
    }
    // Bases shrink only now, so that who is near a loss does not depend on the order of the lists.
    for (const UnitId figure : unhorsed) unhorse(battle, figure, referee);
    battle.hit = {};

    shake(battle, wounded, Shock::wounded, referee);
    for (const Side side : both_sides) shake_broken_section(battle, side, referee);
    shake(battle, battle.unnerved, Shock::loss_nearby, referee);
    battle.unnerved = {};
}

} // namespace muster::flintloque
