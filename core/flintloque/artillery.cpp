#include "core/flintloque/artillery.hpp"

namespace muster::flintloque {

UnitSet crew_of(const Battle& battle, UnitId gunner, int weapon, UnitSet among) {
    const auto& weapons = battle.profile(gunner).weapons;
    if (weapon < 0 || weapon >= weapons.size() || !weapons[weapon].is_gun()) return {};
    if (!battle.is_loaded(gunner, weapon) || !among.has(gunner)) return {};
    const UnitSet at_hand =
        battle.near(among, gunner, rules_for(battle, gunner)->real("crew_range"));
    if (at_hand.size() < weapons[weapon].crew) return {};
    UnitSet crew = UnitSet::only(gunner);
    while (crew.size() < weapons[weapon].crew) {
        const UnitSet others = at_hand - crew - battle.gunners;
        crew.add(
            battle.bases.nearest(others.any() ? others : at_hand - crew, battle.at(gunner)).index);
    }
    return crew;
}

UnitSet ready_gunners(const Battle& battle, Side side) {
    UnitSet ready;
    for (const UnitId gunner : battle.gunners& battle.undisturbed(side)) {
        for (int weapon = 0; weapon < max_weapons; ++weapon) {
            if (crew_of(battle, gunner, weapon).any()) ready.add(gunner);
        }
    }
    return ready;
}

void serve_gun(Battle& battle, const Choice& order, const Referee& referee) {
    const UnitId gunner = order.figure;
    const UnitSet able = battle.undisturbed(side_of(gunner)) | UnitSet::only(gunner);
    const UnitSet crew = crew_of(battle, gunner, order.weapon, able).without(gunner);
    battle.activated |= crew;
    referee.stats.activations += crew.size();
    referee.tell(battle, GunServed{gunner, crew});
}

} // namespace muster::flintloque
