#include "sim/systems/flintloque/commanders/gun_crews.hpp"

#include "core/flintloque/artillery.hpp"
#include "sim/systems/flintloque/commanders/targets.hpp"

namespace muster::flintloque {
namespace {

int gun_of(const Battle& battle, UnitId gunner) {
    const auto& weapons = battle.profile(gunner).weapons;
    return static_cast<int>(std::ranges::find_if(weapons, &Weapon::is_gun) - weapons.begin());
}

int crew_size(const Battle& battle, UnitId gunner) {
    return battle.profile(gunner).weapons[gun_of(battle, gunner)].crew;
}

} // namespace

UnitId gunner_served_by(const Battle& battle, UnitId figure) {
    const Side side = side_of(figure);
    UnitSet free = battle.standing(side) - battle.gunners;
    for (const UnitId gunner : battle.gunners& battle.standing(side)) {
        const int mates = crew_size(battle, gunner) - 1;
        if (mates > free.size()) continue;
        for (int taken = 0; taken < mates; ++taken) {
            const UnitSet men = free.without(battle.section(side).leader);
            const UnitId mate =
                battle.bases.nearest(men.any() ? men : free, battle.at(gunner)).index;
            if (mate == figure) return gunner;
            free.remove(mate);
        }
    }
    return nobody;
}

UnitSet kept_for_guns(const Battle& battle, EvaluationCache& cache, Side side) {
    UnitSet kept;
    for (const UnitId gunner : battle.gunners& battle.undisturbed(side)) {
        const int gun = gun_of(battle, gunner);
        if (battle.standing(side).size() < crew_size(battle, gunner)) continue;
        if (!battle.is_loaded(gunner, gun)) {
            if (battle.phase < Phase::reload &&
                battle.figures[gunner].reload_tokens[gun] <= turns_left(battle))
                kept.add(gunner);
        } else if (best_shot(battle, cache, gunner, {.mode = FireMode::artillery},
                             battle.enemies_of(gunner))
                       .worth > 0) {
            const UnitSet crew = crew_of(battle, gunner, gun, battle.undisturbed(side) - kept);
            // Without a crew he waits for one to come up, and may use another weapon meanwhile.
            kept |= crew.any() || battle.phase != Phase::manoeuvre ? crew : UnitSet::only(gunner);
        }
    }
    return kept;
}

} // namespace muster::flintloque
