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

/// With `infiltration`, only the places in `ground` that it allows.
std::optional<Point> spot_in(const Battle& battle, const Base& requested, const Box& ground,
                             const InfiltrationRoom* infiltration = nullptr) {
    constexpr float step = 3;
    const Point reach{requested.extent({1, 0}), requested.extent({0, 1})};
    const Box room{ground.low + reach, ground.high - reach};
    if (room.size().x < 0 || room.size().y < 0) return std::nullopt;
    return nearest_spot(room.nearest(requested.centre), step, room, *battle.table, [&](Point spot) {
        const Base base = requested.moved(spot - requested.centre);
        const auto is_allowed = [&](Point corner) { return infiltration->allows({corner, 0}); };
        return (infiltration == nullptr || std::ranges::all_of(base.corners(), is_allowed)) &&
               fits(battle, base, battle.on_table);
    });
}

} // namespace

Battle empty_battle(const Setup& setup, const Table& table, int first_seat) {
    Battle battle{{&setup, &table, {first_seat, 1 - first_seat}}};
    for (const UnitId unit : setup.units) {
        battle.units[unit].strength = setup.profiles[unit].full_strength();
        battle.rationed.set(unit, setup.profiles[unit].weapon.ammo > 0);
        battle.note_fieldcraft(unit);
    }
    return battle;
}

void deploy(Battle& battle, const Deployment& deployment) {
    for (const auto& [unit, front] : deployment) {
        const Side side = side_of(unit);
        const bool reserve = battle.reserves.has(unit);
        const Layout& layout = battle.setup->layout;
        const Box& zone =
            (reserve ? battle.reserve_plan(side).zones : battle.zones(side)).nearest_to(front);
        const Point facing = reserve ? facing_of_reserves(battle, side, zone)
                                     : facing_of_zone(layout, battle.seats[side], zone);
        const float half_depth = battle.profile(unit).depth / 2;
        Base base{front - facing * half_depth, facing, battle.rules().real("frontage") / 2,
                  half_depth};
        if (reserve) {
            place(battle, unit, base);
            battle.order[side].push_back(static_cast<std::uint8_t>(unit));
            continue;
        }
        std::optional<Point> spot;
        if (const float reach = infiltration_of(battle, unit); reach > 0) {
            const InfiltrationRoom room{layout, battle.seats[side], reach};
            spot = spot_in(battle, base, room.bounds_near(front), &room);
        }
        if (!spot) spot = spot_in(battle, base, zone);
        if (!spot) spot = spot_in(battle, base, own_half(battle, side));
        base.centre = spot.value_or(base.centre);
        place(battle, unit, base);
        if (!spot) continue;
        battle.on_table.add(unit);
        battle.with_general.set(unit, unit == battle.setup->generals[side]);
        battle.order[side].push_back(static_cast<std::uint8_t>(unit));
    }
}

void bring_on_reserves(Battle& battle, const Referee& referee) {
    for (const Side side : both_sides) {
        const UnitSet due = arriving_reserves(battle, side, referee);
        if (due.empty()) continue;
        for (const UnitId unit : battle.order[side]) {
            if (!due.has(unit)) continue;
            Base base = battle.base(unit);

            const Box& zone = battle.reserve_plan(side).zones.nearest_to(base.front());
            const Point reach{base.extent({1, 0}), base.extent({0, 1})};
            std::optional<Point> spot = spot_in(battle, base, zone);
            const Box& table = battle.table->area();
            // In a zone that is narrow or full, it is enough that the base touches the zone.
            if (!spot)
                spot = spot_in(
                    battle, base,
                    {table.nearest(zone.low - reach * 2), table.nearest(zone.high + reach * 2)});
            if (!spot) continue;
            base.centre = *spot;
            place(battle, unit, base);
            battle.on_table.add(unit);
            battle.reserves.remove(unit);
            battle.with_general.set(unit, unit == battle.setup->generals[side]);
        }
        if ((due & battle.on_table).any())
            referee.tell(battle, ReservesArrived{due & battle.on_table});
    }
}

Point facing_of_reserves(const Battle& battle, Side side, const Box& zone) {
    const Box& table = battle.table->area();
    const Point inward = table.centre() - zone.centre();
    const Point share{inward.x / table.size().x, inward.y / table.size().y};
    const Point forward = battle.forward(side);
    const float aside = dot(share, left_of(forward));
    const float ahead = dot(share, forward);
    if (std::abs(aside) > std::abs(ahead) + 0.1F)
        return aside > 0 ? left_of(forward) : -left_of(forward);
    return ahead < -0.25F ? -forward : forward;
}

} // namespace muster::baroque
