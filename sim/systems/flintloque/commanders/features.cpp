#include "sim/systems/flintloque/commanders/features.hpp"

#include "core/flintloque/victory.hpp"
#include "sim/systems/common/errands.hpp"
#include "sim/systems/flintloque/commanders/combat_model.hpp"

namespace muster::flintloque {

Features::OfUnit Features::unit(const Setup& setup, UnitId figure) {
    const Profile profile = profile_with_specials(setup, figure, 0);
    float reach = 0;
    int reload_steps = 0;
    for (const Weapon& weapon : profile.weapons) {
        if (weapon.reach() > reach) reload_steps = weapon.reload_steps;
        reach = std::max(reach, weapon.reach());
    }
    const float march = (profile.has_mount() ? profile.mount : profile.body).march[0] *
                        static_cast<float>(std::max(100 + profile.march_percent, 0)) / 100;
    const bool rides = profile.has_mount() || profile.always_mounted;
    return {2 * contrast(reach + 10, 55),
            4 * contrast(march + 2, 26),
            2 * contrast(toughness(profile), 0.8F),
            3 * contrast(firepower(profile) + 0.3F, 1.2F),
            softened(static_cast<float>(profile.melee + profile.weapon_melee - 2) / 3),
            static_cast<float>(rides),
            static_cast<float>(!profile.aimed_fire),
            static_cast<float>(reload_steps > 1),
            static_cast<float>(profile.interrupt_fire),
            softened(static_cast<float>(profile.discipline) / 3),
            std::ranges::any_of(profile.weapons, &Weapon::bursts) ? 1.5F : 0,
            figure == setup.sections[side_of(figure)].leader ? 1.5F : 0};
}

std::array<float, Features::of_matchup.size()>
Features::matchup(const Setup& setup, Side side, int seat, const OfUnit& own, const OfUnit& enemy) {
    const auto size = static_cast<float>(units(setup, side).size());
    const auto enemy_size = static_cast<float>(units(setup, other(side)).size());
    const float numbers = 3 * contrast(size, enemy_size);
    using Key = RowKey<of_unit>;
    const auto edge = [&](Key at) { return own[at] - enemy[at]; };
    const float staying_power = numbers + 0.8F * edge("toughness");
    const Layout& layout = setup.layout;
    using Kind = Goal::Kind;
    const auto wins = [&](int whose, Kind kind) {
        return setup.mission.winning(whose, kind) != nullptr;
    };
    const Goal* kill = setup.mission.winning(1 - seat, Kind::kill);
    const auto flag = [](bool holds) { return holds ? 1.5F : 0; };
    return {enemy[Key{"range"}],
            enemy[Key{"speed"}],
            enemy[Key{"toughness"}],
            enemy[Key{"fire"}],
            enemy[Key{"melee"}],
            enemy[Key{"mounted"}],
            enemy[Key{"blast"}],
            numbers,
            4 * contrast(size + enemy_size, 24),
            softened(staying_power + edge("fire") + edge("range")),
            softened(staying_power + 1.5F * edge("melee") + edge("mounted")),
            static_cast<float>(setup.sections[side].reputation == Reputation::aggressive),
            2 * contrast(mean_pieces(layout) + 6, 12.5F),
            3 * contrast(static_cast<float>(setup.mission.turns), 10),
            flag(wins(seat, Kind::hold)),
            flag(wins(1 - seat, Kind::hold)),
            flag(wins(seat, Kind::exit)),
            flag(wins(1 - seat, Kind::exit)),
            flag(kill != nullptr && kill->leader),
            flag(layout.objectives.empty() && !wins(0, Kind::exit) && !wins(1, Kind::exit))};
}

BattleStage Features::stage(const Battle& battle, Side side) {
    BattleStage stage{battle.turn, battle.mission().turns, advantage(battle, side), 0.15F};
    stage.lead = lead_on_points(battle, side).value_or(stage.lead);
    return stage;
}

float Features::advantage(const Battle& battle, Side side) {
    const auto share_lost = [&](Side whose) {
        return static_cast<float>(battle.lost(whose).size()) /
               static_cast<float>(battle.section(whose).figures.size());
    };
    return share_lost(other(side)) - share_lost(side);
}

} // namespace muster::flintloque
