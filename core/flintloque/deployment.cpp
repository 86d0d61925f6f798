#include "core/flintloque/deployment.hpp"

#include "core/flintloque/figures.hpp"
#include "core/flintloque/ground.hpp"
#include "core/nearest_spot.hpp"

namespace muster::flintloque {
namespace {

bool is_free(const Battle& battle, Circle base) {
    return battle.bases.within(battle.on_table, base.centre, base.radius + 2 * contact_gap)
               .empty() &&
           !battle.table->is_blocked({base.centre, clearance(battle.rules(), base.radius)});
}

std::optional<Point> nearest_free(const Battle& battle, Circle requested, const Box& room) {
    return nearest_spot(requested.centre, requested.radius + 2 * contact_gap, room, *battle.table,
                        [&](Point spot) {
                            return is_free(battle, {spot, requested.radius});
                        });
}

} // namespace

Battle empty_battle(const Setup& setup, const Table& table, int first_seat) {
    Battle battle{{&setup, &table, {first_seat, 1 - first_seat}}};
    for (const Side side : both_sides) {
        battle.sides[side].command_points = setup.rules.command_points;
        for (const UnitId figure : setup.sections[side].figures) {
            const Profile& profile = setup.profiles[figure];
            battle.mounted.set(figure, profile.has_mount());
            battle.armed.set(figure, !profile.weapons.empty());
            battle.marksmen.set(figure, profile.aimed_fire);
            battle.forlorn.set(figure, profile.shaken_by_losses_within > 0);
            battle.guerrillas.set(figure, profile.interrupt_fire && setup.rules.interrupt_fire);
        }
    }
    return battle;
}

void deploy(Battle& battle, const Deployment& deployment) {
    PerSide<float> too_wide{far_away, far_away}; // the smallest base that found no room in the zone
    for (const auto& [figure, requested] : deployment) {
        const float radius = battle.base_radius(figure);
        const Box table = battle.table->area().shrunk(radius);
        const Box& seat = battle.zone(side_of(figure));
        const Box zone{table.nearest(seat.low), table.nearest(seat.high)};
        const Circle base{zone.nearest(requested), radius};
        float& limit = too_wide[side_of(figure)];
        std::optional<Point> spot;
        if (radius < limit) spot = nearest_free(battle, base, zone);
        if (!spot) {
            limit = std::min(limit, radius);
            spot = nearest_free(battle, base, table);
        }
        battle.on_table.add(figure);
        place(battle, figure, spot.value_or(base.centre));
    }
}

} // namespace muster::flintloque
