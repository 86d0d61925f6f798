#include "core/flintloque/deployment.hpp"

#include "core/flintloque/figures.hpp"
#include "core/flintloque/ground.hpp"

#include <optional>

namespace muster::flintloque {
namespace {

bool is_free(const Battle& battle, Circle base) {
    return battle.bases.within(battle.on_table, base.centre, base.radius + 2 * contact_gap)
               .empty() &&
           !battle.table->is_blocked({base.centre, clearance(battle.rules(), base.radius)});
}

/// Searches ever larger squares of a grid around the wish.
std::optional<Point> nearest_free(const Battle& battle, Circle wish, const Box& room) {
    const float step = wish.radius + 2 * contact_gap;
    const int rings = 1 + static_cast<int>(std::max(room.size().x, room.size().y) / step);
    for (int ring = 0; ring <= rings; ++ring) {
        std::optional<Point> best;
        for (int row = -ring; row <= ring; ++row) {
            const int stride = std::abs(row) == ring ? 1 : 2 * ring;
            for (int column = -ring; column <= ring; column += stride) {
                const Point offset{static_cast<float>(column), static_cast<float>(row)};
                const Point spot = wish.centre + offset * step;
                if (!room.contains(spot) || !is_free(battle, {spot, wish.radius})) continue;
                // Of equally near places, the one toward the table's middle favours no seat.
                const auto cost = [&](Point at) {
                    return squared_distance(at, wish.centre) +
                           0.01F * distance(at, battle.table->area().centre());
                };
                if (!best || cost(spot) < cost(*best)) best = spot;
            }
        }
        if (best) return best;
    }
    return std::nullopt;
}

} // namespace

Battle empty_battle(const Setup& setup, const Table& table, int first_seat) {
    Battle battle;
    battle.setup = &setup;
    battle.table = &table;
    for (const Side side : both_sides) {
        battle.sides[side].seat = side == 0 ? first_seat : 1 - first_seat;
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
    const Rules& rules = battle.rules();
    for (const auto& [figure, wish] : deployment) {
        const float radius =
            (battle.mounted.has(figure) ? rules.mounted_base : rules.foot_base) / 2;
        const Box table = battle.table->area().shrunk(radius);
        const Box& seat = battle.setup->layout.zones[battle.sides[side_of(figure)].seat];
        const Box zone{table.nearest(seat.low), table.nearest(seat.high)};
        const Circle base{zone.nearest(wish), radius};
        std::optional<Point> spot = base.centre;
        if (!is_free(battle, base)) spot = nearest_free(battle, base, zone);
        if (!spot) spot = nearest_free(battle, base, table);
        battle.on_table.add(figure);
        place(battle, figure, spot.value_or(base.centre));
    }
}

} // namespace muster::flintloque
