#include "sim/systems/baroque/commanders/features.hpp"

#include "core/baroque/victory.hpp"
#include "sim/systems/common/errands.hpp"

namespace muster::baroque {
namespace {

float high_ground_of(const Layout& layout, int seat) {
    float nearer = 0;
    for (const int index : layout.fixed.all()) {
        if (!layout.fixed[index].kind.high) continue;
        const Point hill = layout.fixed.bounds().centre(index);
        nearer += distance(hill, layout.zones[1 - seat].centre()) -
                  distance(hill, layout.zones[seat].centre());
    }
    return std::clamp(nearer / 20, -1.0F, 1.0F);
}

} // namespace

Features::OfUnit Features::unit(const Setup& setup, UnitId unit) {
    const Profile& profile = setup.profiles[unit];
    const auto bonus = [&](Effect effect) {
        return static_cast<float>(setup.specials.constant_bonus(unit, effect));
    };
    const auto with_specials = [&](auto stat, Effect effect) {
        return std::max(static_cast<float>(stat) + bonus(effect), 0.0F);
    };
    const std::optional<int> band = profile.weapon.dice_at(10);
    const int gun = profile.regimental_gun ? setup.rules["regimental_gun_bonus"] : 0;
    const float volley = band ? with_specials(profile.vbu + *band + profile.musket_modifier + gun,
                                              Effect{"fire_dice"})
                              : 0;
    const float strength = with_specials(profile.full_strength(), Effect{"cohesion"}) +
                           bonus(Effect{"melee_dice"}) / 2;
    const auto flag = [](bool holds, float usual) { return static_cast<float>(holds) - usual; };
    return {2 * contrast(profile.weapon.reach() + 10, 24),
            4 * contrast(with_specials(profile.move, Effect{"move"}) + 2, 9),
            3 * contrast(std::max(strength, 0.0F) + 2, 6.5F),
            2 * contrast(volley + 2, 4.5F),
            2.5F * contrast(with_specials(profile.impetus, Effect{"impetus"}) + 2, 3.5F),
            flag(profile.is_mounted(), 0.35F),
            flag(profile.has_pikes(), 0.35F),
            flag(profile.is(Type::artillery), 0),
            3 * contrast(static_cast<float>(profile.vd),
                         0.4F * static_cast<float>(profile.full_strength())),
            flag(unit == setup.generals[side_of(unit)], 0)};
}

std::array<float, Features::of_matchup.size()>
Features::matchup(const Setup& setup, Side side, int seat, const OfUnit& own, const OfUnit& enemy) {
    const auto size = static_cast<float>(units(setup, side).size());
    const auto enemy_size = static_cast<float>(units(setup, other(side)).size());
    const float numbers = 3 * contrast(size, enemy_size);
    using Key = RowKey<of_unit>;
    const auto edge = [&](Key at) { return own[at] - enemy[at]; };
    return {enemy[Key{"range"}],
            enemy[Key{"speed"}],
            enemy[Key{"strength"}],
            enemy[Key{"fire"}],
            enemy[Key{"impetus"}],
            enemy[Key{"mounted"}],
            enemy[Key{"pikes"}],
            numbers,
            4 * contrast(size + enemy_size, 20),
            softened(numbers + 2 * edge("fire") + edge("range")),
            softened(own[Key{"artillery"}] * size - enemy[Key{"artillery"}] * enemy_size),
            softened(numbers + 2 * edge("strength") + edge("impetus")),
            2 * contrast(mean_pieces(setup.layout) + 4, 7),
            3 * contrast(static_cast<float>(setup.mission.turns), 20),
            high_ground_of(setup.layout, seat)};
}

BattleStage Features::stage(const Battle& battle, Side side) {
    BattleStage stage{battle.turn, battle.mission().turns, advantage(battle, side), 0};
    stage.lead = lead_on_points(battle, side).value_or(stage.lead);
    return stage;
}

float Features::advantage(const Battle& battle, Side side) {
    if (battle.routed.empty()) return 0;
    const auto share_lost = [&](Side whose) {
        return static_cast<float>(vd_lost(battle, whose)) /
               static_cast<float>(std::max(total_vd(battle, whose), 1));
    };
    return share_lost(other(side)) - share_lost(side);
}

} // namespace muster::baroque
