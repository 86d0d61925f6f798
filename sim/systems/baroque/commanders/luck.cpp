#include "core/baroque/cohesion.hpp"
#include "core/baroque/victory.hpp"
#include "sim/systems/baroque/game.hpp"

#include <numeric>

// Luck is a roll's worth less the mean worth of its faces. A re-roll's luck is left out.
namespace muster::baroque {
namespace {

// What a hit is worth before its test, in losses: the first of a pool, and each of them.
constexpr float first_hit_worth = 0.5F;
constexpr float hit_worth = 0.6F;

/// The losses that the pool can be expected to cause, beyond those of an average roll.
float surplus_of(const Pool& pool) {
    const int dice = std::reduce(pool.showing.begin(), pool.showing.end());
    float no_five_or_six = 1;
    for (int die = 0; die < dice; ++die) no_five_or_six *= 2.0F / 3;
    const auto count = static_cast<float>(dice);
    const float odd_five = (1 - no_five_or_six) / 2;
    const float mean_hits = count / 6 + (count / 6 - odd_five) / 2;
    const float any_hit = 1 - no_five_or_six * (1 + count / 4);
    return hit_worth * (static_cast<float>(pool.hits()) - mean_hits) +
           first_hit_worth * (static_cast<float>(pool.hits() > 0) - any_hit);
}

/// The first side's luck, when the unit has taken so many more losses than it might have.
float luck_of_losses(const Battle& battle, UnitId unit, float losses) {
    const Side side = side_of(unit);
    const Profile& profile = battle.profile(unit);
    const float share = static_cast<float>(profile.vd) /
                        static_cast<float>(std::max(total_vd(battle, side), 1)) /
                        static_cast<float>(profile.full_strength() + 1);
    return (side == 0 ? -losses : losses) * share;
}

} // namespace

float Game::luck_in(const Battle& battle, const Event& event) {
    if (const auto* volley = std::get_if<VolleyFired>(&event))
        return luck_of_losses(battle, volley->shot.target, surplus_of(volley->pool));
    if (const auto* pistols = std::get_if<PistolsFired>(&event))
        return luck_of_losses(battle, pistols->target, surplus_of(pistols->pool));
    if (const auto* fought = std::get_if<MeleeFought>(&event)) {
        return luck_of_losses(battle, fought->melee[1].main, surplus_of(fought->rolls[0].pool)) +
               luck_of_losses(battle, fought->melee[0].main, surplus_of(fought->rolls[1].pool));
    }
    const auto* test = std::get_if<CohesionTest>(&event);
    if (test == nullptr) return 0;
    const auto losses_on = [&](int die) {
        const int losses =
            cohesion_result(test->modifiers.total(), test->was_disordered, die, battle.rules())
                .losses;
        return static_cast<float>(std::min(losses, test->modifiers["vbu"] + 1));
    };
    float surplus = losses_on(test->reroll ? test->reroll.first_die : test->die);
    for (int die = 1; die <= 6; ++die) surplus -= losses_on(die) / 6;
    return luck_of_losses(battle, test->unit, surplus);
}

} // namespace muster::baroque
