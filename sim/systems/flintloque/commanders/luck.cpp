#include "core/flintloque/steady.hpp"
#include "sim/systems/flintloque/game.hpp"

// Luck is a roll's worth less the mean worth of its faces. A re-roll's luck is left out.
namespace muster::flintloque {
namespace {

constexpr float mean_d10 = 5.5F;
// What one pip of each die is worth, in figures.
constexpr float melee_pip = 0.045F;
constexpr float morale_pip = 0.035F;
constexpr float contest_pip = 0.01F;

int first_die(int die, Reroll second) { return second ? second.first_die : die; }

/// The share of a figure that a Steady Check with this total takes.
float loss_at(const Battle& battle, UnitId figure, bool mount, int total) {
    const SteadyResult result = steady_result(total, battle.rules());
    const Profile& profile = battle.profile(figure);
    const auto wounds = static_cast<float>((mount ? profile.mount : profile.body).wounds);
    float loss = result.out_of_action ? 1 : 0;
    if (result.hits > 0)
        loss = std::min(0.25F + 0.75F * static_cast<float>(result.hits) / wounds, 1.0F);
    return mount ? 0.35F * loss : loss;
}

float mean_loss(const Battle& battle, UnitId figure, bool mount, int modifiers) {
    float sum = 0;
    for (int die = 1; die <= 10; ++die) sum += loss_at(battle, figure, mount, die + modifiers);
    return sum / 10;
}

/// The first side's luck, when the figure has gained so much of one figure's worth.
float luck_of_figure(const Battle& battle, UnitId figure, float gain) {
    const Side side = side_of(figure);
    return (side == 0 ? gain : -gain) / static_cast<float>(battle.section(side).figures.size());
}

} // namespace

float Game::luck_in(const Battle& battle, const Event& event) {
    if (const auto* fired = std::get_if<ShotFired>(&event)) {
        const Shot& shot = fired->shot;
        const Profile& target = battle.profile(shot.target);
        const int modifiers =
            (shot.at_mount ? target.mount : target.body).steady -
            battle.profile(shot.firer).weapons[shot.weapon].columns[shot.column].impact;
        const bool hit = first_die(fired->roll, fired->reroll) <= shot.accuracy();
        const float spared = static_cast<float>(shot.accuracy()) / 100 - static_cast<float>(hit);
        return luck_of_figure(battle, shot.target,
                              spared * mean_loss(battle, shot.target, shot.at_mount, modifiers));
    }
    if (const auto* check = std::get_if<SteadyChecked>(&event)) {
        const int modifiers = check->modifiers.total();
        const int total = first_die(check->die, check->reroll) + modifiers;
        return luck_of_figure(battle, check->figure,
                              mean_loss(battle, check->figure, check->mount, modifiers) -
                                  loss_at(battle, check->figure, check->mount, total));
    }
    if (const auto* melee = std::get_if<MeleeFought>(&event)) {
        const float gain =
            melee_pip * static_cast<float>(first_die(melee->dice[0], melee->rerolls[0]) -
                                           first_die(melee->dice[1], melee->rerolls[1]));
        return luck_of_figure(battle, melee->attacker, gain) +
               luck_of_figure(battle, melee->defender, -gain);
    }
    if (const auto* morale = std::get_if<MoraleChecked>(&event)) {
        const auto die = static_cast<float>(first_die(morale->die, morale->reroll));
        return luck_of_figure(battle, morale->figure, morale_pip * (die - mean_d10));
    }
    if (const auto* contest = std::get_if<ContestRolled>(&event)) {
        return luck_of_figure(battle, contest->figure,
                              contest_pip * static_cast<float>(contest->die - contest->enemy_die));
    }
    return 0;
}

} // namespace muster::flintloque
