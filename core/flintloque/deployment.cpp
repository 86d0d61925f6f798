#include "core/flintloque/deployment.hpp"

#include "core/flintloque/figures.hpp"
#include "core/flintloque/ground.hpp"
#include "core/flintloque/path.hpp"
#include "core/nearest_spot.hpp"

namespace muster::flintloque {
namespace {

bool is_free(const Battle& battle, Circle base) {
    return battle.bases.within(battle.on_table, base.centre, base.radius + 2 * contact_gap)
               .empty() &&
           !battle.table->is_blocked({base.centre, clearance(battle.rules(), base.radius)});
}

bool is_near_any(const Battle& battle, Circle base, UnitSet enemies) {
    for (const UnitId enemy : enemies) {
        const float apart = base.radius + battle.radius(enemy) + engagement_range(battle, enemy);
        if (distance(base.centre, battle.at(enemy)) <= apart + 2 * contact_gap) return true;
    }
    return false;
}

std::optional<Point> nearest_free(const Battle& battle, Circle requested, const Box& room,
                                  UnitSet enemies) {
    return nearest_spot(requested.centre, requested.radius + 2 * contact_gap, room, *battle.table,
                        [&](Point spot) {
                            const Circle base{spot, requested.radius};
                            return is_free(battle, base) && !is_near_any(battle, base, enemies);
                        });
}

/// As near the requested place as the figure may infiltrate.
std::optional<Point> infiltrated(const Battle& battle, Circle requested, Side side, float reach) {
    const InfiltrationRoom room{battle.setup->layout, battle.seats[side], reach};
    const Box table = battle.table->area().shrunk(requested.radius);
    const Box wide = room.bounds_near(requested.centre);
    const Box bounds{table.nearest(wide.low), table.nearest(wide.high)};
    return nearest_spot(bounds.nearest(requested.centre), requested.radius, bounds, *battle.table,
                        [&](Point spot) {
                            const Circle base{spot, requested.radius};
                            return room.allows(base) && is_free(battle, base);
                        });
}

/// `too_wide` is the smallest base that has found no room in the zone, if there is only one.
void bring_on(Battle& battle, Placement placement, const Zones& zones, UnitSet enemies,
              float& too_wide) {
    const Box& ground = zones.nearest_to(placement.at);
    const float radius = battle.base_radius(placement.unit);
    const Box table = battle.table->area().shrunk(radius);
    const Box zone{table.nearest(ground.low), table.nearest(ground.high)};
    const Circle base{zone.nearest(placement.at), radius};
    std::optional<Point> spot;
    if (const float reach = battle.turn == 0 ? infiltration_of(battle, placement.unit) : 0;
        reach > 0)
        spot = infiltrated(battle, {placement.at, radius}, side_of(placement.unit), reach);
    if (!spot && (radius < too_wide || zones.size() > 1))
        spot = nearest_free(battle, base, zone, enemies);
    if (!spot) {
        too_wide = std::min(too_wide, radius);
        spot = nearest_free(battle, base, table, enemies);
    }
    battle.on_table.add(placement.unit);
    place(battle, placement.unit, spot.value_or(base.centre));
}

} // namespace

Battle empty_battle(const Setup& setup, const Table& table, int first_seat) {
    Battle battle{{&setup, &table, {first_seat, 1 - first_seat}}};
    for (const Side side : both_sides) {
        battle.sides[side].command_points = setup.rules["command_points"];
        for (const UnitId figure : setup.sections[side].figures) {
            const Profile& profile = setup.profiles[figure];
            battle.mounted.set(figure, profile.has_mount() || profile.always_mounted);
            battle.gunners.set(figure, std::ranges::any_of(profile.weapons, &Weapon::is_gun));
            battle.own_bases |= profile.body.base + profile.mount.base > 0;
            battle.note_fieldcraft(figure);
            battle.armed.set(figure, !profile.weapons.empty());
            battle.marksmen.set(figure, profile.aimed_fire);
            battle.forlorn.set(figure, profile.shaken_by_losses_within > 0);
            battle.guerrillas.set(figure, profile.interrupt_fire && setup.rules["interrupt_fire"]);
        }
    }
    return battle;
}

void deploy(Battle& battle, const Deployment& deployment) {
    PerSide<float> too_wide{far_away, far_away};
    for (const Placement& placement : deployment) {
        const UnitId figure = placement.unit;
        const Side side = side_of(figure);
        if (battle.reserves.has(figure)) {
            battle.bases.set(
                figure,
                {battle.reserve_plan(side).zones.nearest_to(placement.at).nearest(placement.at),
                 battle.base_radius(figure)});
        } else {
            bring_on(battle, placement, battle.zones(side), {}, too_wide[side]);
        }
    }
}

void bring_on_reserves(Battle& battle, const Referee& referee) {
    for (const Side side : both_sides) {
        const UnitSet due = arriving_reserves(battle, side, referee);
        if (due.empty()) continue;
        float too_wide = far_away;
        for (const UnitId figure : due) {
            bring_on(battle, {figure, battle.at(figure)}, battle.reserve_plan(side).zones,
                     battle.enemies_of(figure), too_wide);
        }
        battle.reserves -= due;
        referee.tell(battle, ReservesArrived{due});
    }
}

} // namespace muster::flintloque
