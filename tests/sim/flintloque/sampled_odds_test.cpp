#include "core/flintloque/figures.hpp"
#include "core/flintloque/firing.hpp"
#include "core/flintloque/melee.hpp"
#include "core/flintloque/wounds.hpp"
#include "sim/systems/flintloque/odds_table.hpp"
#include "tests/support/random_specials.hpp"
#include "tests/support/sampled_odds.hpp"

namespace muster::flintloque {
namespace {

/// Rolls the attack as a battle would, one figure after another, and returns whether the target
/// is down at the end of the turn.
bool target_falls(const OddsTable& table, const Attack& attack, Dice& dice) {
    constexpr UnitId target = OddsTable::target;
    Battle battle = table.battle();
    BattleStats stats{};
    const Referee referee{dice, stats};
    for (const UnitId figure : battle.section(0).figures) {
        if (!battle.on_table.has(target)) break;
        if (attack.kind == Attack::Kind::melee) {
            place(battle, target, table.battle().at(target));
            fight(battle, figure, target, {}, referee);
        } else if (const auto shot = line_up_shot(battle, Choice::fire(figure, 0, target), {})) {
            fire(battle, *shot, referee);
        }
    }
    resolve_wounds(battle, referee);
    return !battle.on_table.has(target);
}

TEST_CASE("exact Flintloque odds match sampled attacks, for random specials") {
    constexpr int specials = 6;
    Generator generator{4};
    std::size_t in_play = 0;
    for (int round = 0; round < 60; ++round) {
        const Inputs inputs =
            test::with_random_specials({"valon"}, specials, generator, false)
                .with({Setting::parse(round % 3 == 0 ? "weapons.musket.shots=2"
                                                     : "weapons.musket.shots=1")});
        const Matchup matchup = test::random_attack(
            inputs, {"orc-line", "elf-line", "goblin-guerrillas"}, specials, generator);
        Attack attack{.kind = round % 2 == 0 ? Attack::Kind::shot : Attack::Kind::melee};
        if (attack.kind == Attack::Kind::shot) {
            attack.range = generator.between(1.0F, 28.0F);
            attack.cover = static_cast<Attack::Shelter>(generator.below(4));
        }
        for (auto& states : attack.states)
            states = {{"wounded", generator.below(2)}, {"shaken", generator.below(2)}};
        const Odds odds = Game::odds(matchup, attack);
        in_play += odds.specials.size();
        const OddsTable table{matchup, attack};
        test::check_sampled(odds, attack.kind == Attack::Kind::shot ? "falls" : "defender_falls",
                            [&](Dice& dice) { return target_falls(table, attack, dice); });
    }
    CHECK(in_play > 25);
}

} // namespace
} // namespace muster::flintloque
