#include "core/baroque/deployment.hpp"
#include "sim/systems/baroque/game.hpp"

#include <tuple>

namespace muster::baroque {
namespace {

/// How far from the centre of the line each type belongs, in the order of `Type`.
constexpr std::array<int, type_count> stations{7, 6, 5, 6, 7, 9, 1, 0, 4, 8, 2, 4, 3};
constexpr int first_wing_station = 5;

/// The sort key of a unit in the line. It depends on the profile, not on the place in the list.
auto precedence(const Setup& setup, UnitId unit) {
    const Profile& p = setup.profiles[unit];
    const int first_dice = p.weapon.bands.empty() ? 0 : p.weapon.bands[0].dice;
    return std::tuple{stations[static_cast<int>(p.type)],
                      unit != setup.generals[side_of(unit)],
                      -p.vbu,
                      -p.impetus,
                      !p.regimental_gun,
                      -p.musket_modifier,
                      p.type,
                      p.move,
                      p.vd,
                      p.depth,
                      p.weapon.reach(),
                      first_dice};
}

/// The units from the centre outward, followed by those that do not fit in the first line.
/// Those are taken evenly from every kind of unit, apart from the `foremost`.
Deployment order_of_battle(const Setup& setup, UnitSet units, UnitSet foremost, int abreast,
                           Generator& generator) {
    Deployment all;
    for (const UnitId unit : units) all.push_back({unit, {}});
    // Equal units stand in a random order, so that none gains by its place in the list.
    generator.shuffle(all);
    PerUnit<int> lots{};
    for (int lot = 0; const Placement& each : all) lots[each.unit] = lot++;
    std::ranges::sort(all, {}, [&](const Placement& each) {
        return std::pair{precedence(setup, each.unit), lots[each.unit]};
    });
    const int extra = all.size() - abreast;
    const int others = (units - foremost).size();
    const auto held_among = [&](int first) { return (2 * first * extra + others) / (2 * others); };
    Deployment ranks;
    for (const bool behind : {false, true}) {
        for (int seen = 0; const Placement& each : all) {
            bool held = false;
            if (!foremost.has(each.unit)) {
                held = held_among(seen + 1) > held_among(seen);
                ++seen;
            }
            if (held == behind) ranks.push_back(each);
        }
    }
    return ranks;
}

/// Deals the units out to so many zones, so that each has some of every kind.
std::array<UnitSet, max_zones> share_out(const Setup& setup, UnitSet units, int zones,
                                         Generator& generator) {
    if (zones == 1 || units.empty()) return {units};
    std::array<UnitSet, max_zones> shares{};
    for (int at = 0;
         const Placement& each : order_of_battle(setup, units, {}, units.size(), generator))
        shares[at++ % zones].add(each.unit);
    return shares;
}

bool belongs_on_wing(const Setup& setup, UnitId unit) {
    return stations[static_cast<int>(setup.profiles[unit].type)] >= first_wing_station;
}

/// Puts all the horse of the first line at one end of it. Places in `line` run from the centre
/// outward, to each side in turn.
void mass_horse(const Setup& setup, int abreast, Deployment& line) {
    Deployment across; // from one end to the other
    for (int file = (abreast - 1) / 2 * 2; file >= 0; file -= 2) across.push_back(line[file]);
    for (int file = 1; file < abreast; file += 2) across.push_back(line[file]);
    int step = -((abreast - 1) / 2);
    for (const bool horse : {false, true}) {
        for (const Placement& each : across) {
            if (belongs_on_wing(setup, each.unit) != horse) continue;
            line[step > 0 ? 2 * step - 1 : -2 * step] = each;
            ++step;
        }
    }
}

/// The U of bad ground that the formed units would cross to reach the middle of the table, with
/// each piece taken to be round. It counts half for foot.
float bad_ground_ahead(const Battle& battle, const Deployment& line, Point forward) {
    const Table& table = *battle.table;
    float sum = 0;
    for (const int piece :
         table.with(Going::broken) | table.with(Going::difficult) | table.with(Going::blocking)) {
        for (const auto& [unit, at] : line) {
            const Profile& profile = battle.profile(unit);
            if (profile.is_light_foot()) continue;
            const Span span = chord({at, forward, 0}, table.bounds()[piece]);
            const float to_middle = dot(table.area().centre() - at, forward);
            const float inside = std::min(span.leave, to_middle) - std::max(span.enter, 0.0F);
            sum += std::max(inside, 0.0F) * (profile.is_mounted() ? 1 : 0.5F);
        }
    }
    return sum;
}

/// The line, or its mirror image about the middle of the zone.
Deployment on_better_ground(const Battle& battle, const Deployment& line, const Box& zone,
                            Point forward) {
    Deployment mirrored = line;
    for (Placement& each : mirrored)
        each.at = each.at - left_of(forward) * (2 * cross(forward, each.at - zone.centre()));
    return bad_ground_ahead(battle, mirrored, forward) < bad_ground_ahead(battle, line, forward)
               ? mirrored
               : line;
}

Deployment line_of_battle(const Battle& battle, UnitSet units, const Box& zone, Point forward,
                          const Weights& weights, Generator& generator) {
    if (units.empty()) return {};
    const Setup& setup = *battle.setup;
    const Point along = left_of(forward) * (generator.one_in(2) ? 1.0F : -1.0F);
    const float width = std::abs(dot(zone.size(), along));
    const float pitch = setup.rules.real("frontage") + weights["spacing"];
    const int abreast = std::clamp(static_cast<int>(width / pitch), 1, units.size());
    const float spare = std::max(width - pitch * static_cast<float>(abreast), 0.0F) / 2;
    const float wing_gap = std::min(weights["wing_gap"], spare);
    const float play = std::min(spare - wing_gap, pitch / 2);
    const float shift = generator.between(-play, play) - (abreast % 2 == 0 ? pitch / 2 : 0);
    const float depth = std::abs(dot(zone.size(), forward));
    // The scenario says how far apart the armies start, so no weight takes a line to its rear edge.
    const float hang_back = std::min(weights["hang_back"], depth / 3);
    const Point middle = zone.centre() + forward * (depth / 2) + along * shift;
    const bool one_wing = weights["one_wing"] > 0 && generator.fraction() < weights["one_wing"];
    UnitSet guns;
    for (const UnitId unit : weights["guns_forward"] > 0 ? units : UnitSet{})
        guns.set(unit, setup.profiles[unit].is(Type::artillery));

    Deployment line = order_of_battle(setup, units, guns, abreast, generator);
    if (one_wing) mass_horse(setup, abreast, line);
    for (int at = 0; at < line.size(); ++at) {
        const int file = at % abreast;
        const int rank = at / abreast;
        const int steps = (file + 1) / 2;
        const bool wing = file > 0 && belongs_on_wing(setup, line[at].unit);
        const float aside = pitch * static_cast<float>(steps) + (wing ? wing_gap : 0);
        const float back = hang_back * (guns.has(line[at].unit) ? 1 - weights["guns_forward"] : 1);
        line[at].at = middle + along * (file % 2 == 0 ? -aside : aside) -
                      forward * (back + pitch * static_cast<float>(rank));
    }
    const bool scouts = weights["open_ground"] > 0 && generator.fraction() < weights["open_ground"];
    return scouts ? on_better_ground(battle, line, zone, forward) : line;
}

/// Units that can neither move nor fire stand along the zone's rear edge. It returns the others.
UnitSet park_in_rear(const Setup& setup, UnitSet units, const Box& zone, Point forward,
                     Deployment& all) {
    const Point rear = zone.centre() - forward * (std::abs(dot(zone.size(), forward)) / 2);
    for (int file = 0; const UnitId unit : UnitSet{units}) {
        if (setup.profiles[unit].move > 0 || !setup.profiles[unit].weapon.bands.empty()) continue;
        const int steps = file % 2 == 0 ? -file / 2 : (file + 1) / 2;
        const float aside = static_cast<float>(steps) * (setup.rules.real("frontage") + 1);
        all.push_back({unit, rear + left_of(forward) * aside});
        ++file;
        units.remove(unit);
    }
    return units;
}

} // namespace

Deployment Player::deploy(const Battle& battle) {
    const UnitSet own = battle.setup->units & units_of(side());
    const Layout& layout = battle.setup->layout;
    Deployment all;
    for (const bool reserve : {false, true}) {
        const Zones& zones = reserve ? battle.reserve_plan(side()).zones : battle.zones(side());
        const auto shares =
            share_out(*battle.setup, reserve ? own & battle.reserves : own - battle.reserves,
                      zones.size(), generator());
        for (int at = 0; at < zones.size(); ++at) {
            const Point forward = reserve ? facing_of_reserves(battle, side(), zones[at])
                                          : facing_of_zone(layout, battle.seats[side()], zones[at]);
            const UnitSet line = park_in_rear(*battle.setup, shares[at], zones[at], forward, all);
            for (Placement each : line_of_battle(battle, line, zones[at], forward,
                                                 weights().of_side({}), generator())) {
                if (!reserve && battle.crafty.has(each.unit))
                    each.at = each.at + forward * infiltration_of(battle, each.unit);
                all.push_back(each);
            }
        }
    }
    return all;
}

} // namespace muster::baroque
