#include "core/baroque/deployment.hpp"

#include "core/baroque/ground.hpp"
#include "core/baroque/units.hpp"
#include "core/nearest_spot.hpp"

namespace muster::baroque {
namespace {

/// The table up to the line midway between the two zones.
Box own_half(const Battle& battle, Side side) {
    const auto& zones = battle.setup->layout.zones;
    const Point middle = (zones[0].centre() + zones[1].centre()) * 0.5F;
    const Point forward = battle.forward(side);
    Box half = battle.table->area();
    if (forward.x != 0) (forward.x > 0 ? half.high.x : half.low.x) = middle.x;
    if (forward.y != 0) (forward.y > 0 ? half.high.y : half.low.y) = middle.y;
    return half;
}

std::optional<Point> spot_in(const Battle& battle, const Base& requested, const Box& ground) {
    constexpr float step = 3;
    const Point reach{requested.extent({1, 0}), requested.extent({0, 1})};
    const Box room{ground.low + reach, ground.high - reach};
    if (room.size().x < 0 || room.size().y < 0) return std::nullopt;
    return nearest_spot(room.nearest(requested.centre), step, room, *battle.table, [&](Point spot) {
        return fits(battle, requested.moved(spot - requested.centre), battle.on_table);
    });
}

} // namespace

Battle empty_battle(const Setup& setup, const Table& table, int first_seat) {
    Battle battle{{&setup, &table, {first_seat, 1 - first_seat}}};
    for (const UnitId unit : setup.units) {
        battle.units[unit].strength = setup.profiles[unit].full_strength();
    }
    return battle;
}

void deploy(Battle& battle, const Deployment& deployment) {
    for (const auto& [unit, front] : deployment) {
        const Side side = side_of(unit);
        const Point facing = battle.forward(side);
        const float half_depth = battle.profile(unit).depth / 2;
        Base base{front - facing * half_depth, facing, battle.rules().frontage / 2, half_depth};
        std::optional<Point> spot = spot_in(battle, base, battle.zone(side));
        if (!spot) spot = spot_in(battle, base, own_half(battle, side));
        base.centre = spot.value_or(base.centre);
        place(battle, unit, base);
        if (!spot) continue;
        battle.on_table.add(unit);
        battle.with_general.set(unit, unit == battle.setup->generals[side]);
        battle.order[side].push_back(static_cast<std::uint8_t>(unit));
    }
}

} // namespace muster::baroque
