#include "sim/systems/baroque/commanders/player.hpp"

#include <tuple>

namespace muster::baroque {
namespace {

/// How far from the centre of the line each type belongs, in the order of `Type`.
constexpr std::array<int, type_count> stations{7, 6, 5, 6, 7, 9, 1, 0, 4, 8, 2, 4, 3};

/// Depends on what a unit is, and never on its place in the list.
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
                      first_dice,
                      unit};
}

} // namespace

Deployment Player::deploy(const Battle& battle, Generator chance) {
    chance_ = chance;
    const Setup& setup = *battle.setup;
    Deployment line;
    for (const UnitId unit : setup.units& units_of(side_)) line.push_back({unit, {}});
    std::ranges::sort(line, {}, [&](const Placing& each) { return precedence(setup, each.unit); });

    const Box& zone = setup.layout.zones[battle.seats[side_]];
    const Point forward = battle.forward(side_);
    const Point along = left_of(forward) * (chance_.one_in(2) ? 1.0F : -1.0F);
    const float width = std::abs(dot(zone.size(), along));
    const float pitch = setup.rules.frontage + spacing_;
    const int abreast = std::clamp(static_cast<int>(width / pitch), 1, line.size());
    const float play =
        std::clamp((width - pitch * static_cast<float>(abreast)) / 2, 0.0F, pitch / 2);
    // A few units are not worth a second line, so each rank takes a share of every kind.
    const int ranks = (line.size() + abreast - 1) / abreast;
    const int reserves = line.size() - abreast;
    const float shift = chance_.between(-play, play) - (abreast % 2 == 0 ? pitch / 2 : 0);
    const Point middle =
        zone.centre() + forward * (std::abs(dot(zone.size(), forward)) / 2) + along * shift;

    Deployment front;
    Deployment behind;
    for (int at = 0; at < line.size(); ++at) {
        const bool reserve =
            ranks > 1 && (at + 1) * reserves / line.size() > at * reserves / line.size();
        (reserve ? behind : front).push_back(line[at]);
    }
    for (const Placing& each : behind) front.push_back(each);
    for (int at = 0; at < front.size(); ++at) {
        const int file = at % abreast;
        const int rank = at / abreast;
        const int offset = file % 2 == 0 ? -(file / 2) : (file + 1) / 2;
        front[at].front = middle + along * (pitch * static_cast<float>(offset)) -
                          forward * (pitch * static_cast<float>(rank));
    }
    return front;
}

} // namespace muster::baroque
