#include "core/flintloque/deployment.hpp"
#include "core/flintloque/figures.hpp"
#include "core/flintloque/melee.hpp"
#include "sim/systems/common/dice_enumerator.hpp"
#include "sim/systems/flintloque/commanders/place_scores.hpp"
#include "sim/systems/flintloque/commanders/targets.hpp"
#include "tests/support/predictions.hpp"

namespace muster::flintloque {
namespace {

constexpr UnitId attacker = first_unit(0);
constexpr UnitId helper = attacker + 1;
constexpr UnitId defender = first_unit(1);

Rules random_rules(Generator& random) {
    Rules rules;
    for (int* key : {&rules["initiating_bonus"], &rules["charge_bonus"],
                     &rules["mounted_melee_bonus"], &rules["wound_melee_penalty"],
                     &rules["heavily_wounded_melee_penalty"], &rules["hit_melee_penalty"],
                     &rules["outnumbered_penalty"], &rules["shaken_melee_penalty"],
                     &rules["obstacle_melee_penalty"], &rules["shaken_steady_penalty"],
                     &rules["heroic_impact_bonus"], &rules["aggressive_melee_bonus"]}) {
        *key = random.between(0, 5);
    }
    for (int* key : {&rules["light_cover_penalty"], &rules["heavy_cover_penalty"],
                     &rules["aimed_fire_bonus"], &rules["heavily_wounded_accuracy_penalty"],
                     &rules["hits_contest_tie_penalty"], &rules["direct_orders_accuracy"]}) {
        *key = random.between(0, 50);
    }
    rules["misfire_up_to"] = random.between(0, 10);
    rules["critical_impact_multiplier"] = random.between(1, 6);
    rules["grenade_dud_from"] = random.between(1, 11);
    rules["heavily_wounded_percent"] = random.between(10, 100);
    int total = random.between(-4, 2);
    for (int* key : {&rules["steady_out_of_action_below"], &rules["steady_four_hits_up_to"],
                     &rules["steady_three_hits_up_to"], &rules["steady_two_hits_up_to"],
                     &rules["steady_one_hit_up_to"], &rules["steady_push_back_up_to"]}) {
        *key = total += random.between(0, 3);
    }
    return rules;
}

Profile random_profile(Generator& random) {
    Profile profile{.body = {random.between(0, 8), random.between(3, 8), {24, 16, 10, 5}},
                    .melee = random.between(-2, 4),
                    .accuracy = random.between(-10, 20)};
    if (random.one_in(3))
        profile.mount = {random.between(0, 8), random.between(2, 6), {40, 30, 20, 10}};
    Weapon weapon{.blast = random.one_in(12) ? random.between(1.0F, 6.0F) : 0};
    for (const float range : {25.0F, 30.0F, 35.0F, 40.0F}) {
        weapon.columns.push_back({range, random.between(20, 130), random.between(0, 14)});
    }
    profile.weapons = {weapon};
    return profile;
}

/// It belongs to the weapon that the figure fires, the one that he fights with, or neither.
Special random_weapon_special(UnitId figure, Generator& random) {
    Special special{.name = "special", .bearers = UnitSet::only(figure)};
    special.set(Effect{"accuracy"}, random.between(-20, 20));
    special.set(Effect{"impact"}, random.between(0, 3));
    special.set(Effect{"melee"}, random.between(-2, 2));
    special.of_attack = special.effects;
    special.by_weapon = special.wielders[random.pick(std::array{0, 1, melee_slot})] =
        special.bearers;
    return special;
}

/// Some re-rolls, and some of the figure's own numbers for Steady Checks and doubles.
Special random_own_rules(UnitId figure, Generator& random) {
    Special special{.name = "own", .bearers = UnitSet::only(figure)};
    for (const Effect reroll : {Effect{"reroll_steady"}, Effect{"reroll_melee"}})
        special.set(reroll, random.one_in(2) ? 1 : 0);
    const Rules own = random_rules(random);
    for (const Rules::Whole key : std::initializer_list<Rules::Whole>{
             "misfire_up_to", "critical_impact_multiplier", "shaken_steady_penalty",
             "steady_out_of_action_below", "steady_four_hits_up_to", "steady_three_hits_up_to",
             "steady_two_hits_up_to", "steady_one_hit_up_to"}) {
        special.rule_changes.push_back({key, own[key]});
        special.effects.add(Rules::rows[key].effect);
    }
    return special;
}

/// Two leaders of random profiles and injuries, 20 to 40 cm apart, under random rules. The weights
/// make the worth of an attack its harm, less the cost of distance that breaks ties.
struct RandomPair {
    explicit RandomPair(std::uint64_t seed) : random(seed) {
        setup.rules = random_rules(random);
        for (const UnitId figure : {attacker, helper, defender}) {
            setup.profiles[figure] = random_profile(random);
            setup.sections[side_of(figure)].figures.add(figure);
        }
        for (const Side side : both_sides) {
            setup.sections[side].leader = first_unit(side);
            setup.sections[side].reputation = random.pick(
                std::array{Reputation::professional, Reputation::heroic, Reputation::aggressive});
            add_built_in_specials(setup, side);
            if (random.one_in(3))
                setup.specials.add(random_weapon_special(first_unit(side), random));
        }
        for (const Side side : both_sides) {
            if (Generator apart{subkey(seed, side)}; seed % 8 == 7 && !apart.one_in(4))
                setup.specials.add(random_own_rules(first_unit(side), apart));
        }
        battle = empty_battle(setup, table, 0);
        battle.on_table = UnitSet::only(attacker) | UnitSet::only(defender);
        place(battle, defender, {100, 50});
        place_beside_defender(battle, attacker, {-1, 0}, random.between(20.0F, 39.0F));
        for (const UnitId figure : battle.on_table) {
            battle.figures[figure].body.wounds = static_cast<std::int16_t>(random.between(0, 1));
            change_hits(battle, figure, random.one_in(4) ? 1 : 0);
            battle.shaken.set(figure, random.one_in(3));
        }
    }

    static void place_beside_defender(Battle& battle, UnitId figure, Point way, float gap = 0) {
        place(battle, figure,
              battle.at(defender) +
                  way * (battle.radius(defender) + battle.base_radius(figure) + gap));
    }

    /// The worth that each side can expect to lose by `attack`, found by rolling every face.
    template <typename Attack>
    PerSide<double> exact_harm(const Battle& start, Attack attack) const {
        const CombatModel model{setup, weights};
        const auto evaluated = [&](const Battle& state, UnitId figure) {
            FigureEvaluation result;
            model.evaluate(state, figure, result);
            return result;
        };
        const std::array before{evaluated(start, attacker), evaluated(start, defender)};
        PerSide<double> harm{};
        DiceEnumerator faces;
        faces.for_each_path([&](Dice& dice) {
            Battle after = start;
            after.revised = {};
            BattleStats stats;
            attack(after, {dice, stats});
            for (const Side side : both_sides) {
                const UnitId figure = first_unit(side);
                if (!after.revised[side].has(figure) && after.on_table.has(figure)) continue;
                // Hits on a mount leave the rider's worth as it was, so their cost is read off.
                const int mount_hits = after.figures[figure].mount.hits;
                const float lost = mount_hits > 0
                                       ? before[side].unaimed.loss[mount_hits]
                                       : before[side].worth - evaluated(after, figure).worth;
                harm[side] += faces.chance() * lost;
            }
        });
        return harm;
    }

    /// What `ask` gets from a commander who sees the battle for the first time.
    template <typename Ask> auto ask_commander(Ask ask) const {
        const CombatModel model{setup, weights};
        const TerrainApproximation terrain{table, setup.rules};
        FigureEvaluations figures{model};
        EvaluationCache cache{figures, terrain};
        cache.refresh(battle, battle.on_table);
        return ask(cache);
    }

    Generator random;
    Setup setup;
    Table table{200, 100};
    Battle battle;
    Weights weights = test::weights_with<Weights>(
        {{"wound", 0.7F}, {"shake", 0.2F}, {"mount", 0.3F}, {"melee", 1}, {"melee_risk", 0.5F}});
};

struct RandomShot : RandomPair {
    explicit RandomShot(std::uint64_t seed) : RandomPair(seed) {
        table.add({{.cover = static_cast<Cover>(random.below(3))},
                   Shape::circle(battle.bases[defender])});
        if (random.one_in(3)) {
            stance.mode = FireMode::aimed;
        } else {
            stance.direct_orders = random.one_in(3);
            stance.tied_contest = random.one_in(3);
        }
    }

    BestAttack chosen() const {
        return ask_commander([&](EvaluationCache& cache) {
            return best_shot(battle, cache, attacker, stance, UnitSet::only(defender));
        });
    }
    Shot shot() const {
        Choice order = Choice::fire(attacker, 0, defender);
        order.at_rider = chosen().order.at_rider;
        return line_up_shot(battle, order, stance).value();
    }

    double exact() const {
        const Shot taken = shot();
        const auto attack = [&](Battle& state, const Referee& referee) {
            fire(state, taken, referee);
        };
        return std::max(exact_harm(battle, attack)[1] - worth_of_a_cm_nearer * taken.range, 0.0);
    }

    /// The commander spreads the doubles evenly over the D100, which is exact only at Accuracy 100.
    double tolerance() const {
        const float worth =
            ask_commander([](EvaluationCache& cache) { return cache.evaluation(defender).worth; });
        return 1e-4 + (shot().accuracy() == 100 ? 0 : 0.02 * worth);
    }

    /// When it picks a target, and when it scores places. The second leaves out a grenade's
    /// scatter, and always aims at the rider.
    std::vector<float> predictions() const {
        const bool aimed = stance.mode == FireMode::aimed;
        if (battle.profile(attacker).weapons[0].is_grenade() || (aimed && shot().at_mount))
            return {chosen().worth};
        const PlaceScores scores = ask_commander([&](EvaluationCache& cache) {
            const Places here{
                {battle.at(attacker).x}, {battle.at(attacker).y}, {Lanes{max_columns}}};
            PlaceScores result;
            score_places({battle, cache, attacker, stance, here, {}, UnitSet::only(defender), {}},
                         result);
            return result;
        });
        return {chosen().worth, aimed ? scores.aimed_shot : scores.shot_after_moving[own_place]};
    }

    Stance stance;
};

/// The commander judges the melee from a distance, and it is then fought in contact.
struct RandomMelee : RandomPair {
    explicit RandomMelee(std::uint64_t seed) : RandomPair(seed), charging(random.one_in(2)) {
        setup.rules.values[RowKey<Rules::rows>{"cavalry_bonus"}] = random.below(3);
        const float edge = battle.at(defender).x - battle.radius(defender);
        if (random.one_in(2))
            table.add({{.going = Going::linear}, Shape::line({{edge, 40}, {edge, 60}})});
        if (random.one_in(3)) {
            battle.on_table.add(helper);
            place_beside_defender(battle, helper, {1, 0});
        }
    }

    double exact() const {
        Battle closed = battle;
        place_beside_defender(closed, attacker, {-1, 0});
        const PerSide<double> harm = exact_harm(closed, [&](Battle& state, const Referee& referee) {
            fight(state, attacker, defender, {.charging = charging, .moved = true}, referee);
        });
        return harm[1] - weights["melee_risk"] * harm[0] -
               1e-4 * distance(battle.at(attacker), battle.at(defender));
    }
    static double tolerance() { return 1e-4; }
    std::vector<float> predictions() const {
        return {ask_commander([&](EvaluationCache& cache) {
            return best_melee(battle, cache, attacker, UnitSet::only(defender), charging).worth;
        })};
    }

    bool charging;
};

TEST_CASE("a Flintloque commander predicts the harm of a shot under any rules") {
    test::check_predictions<RandomShot, Rules>(
        200,
        {"critical_impact_multiplier", "misfire_up_to", "grenade_dud_from", "light_cover_penalty",
         "heavy_cover_penalty", "aimed_fire_bonus", "heavily_wounded_accuracy_penalty",
         "hits_contest_tie_penalty", "direct_orders_accuracy", "shaken_steady_penalty",
         "steady_out_of_action_below", "steady_one_hit_up_to"});
}

TEST_CASE("a Flintloque commander predicts the harm of a melee under any rules") {
    test::check_predictions<RandomMelee, Rules>(
        200, {"heroic_impact_bonus", "obstacle_melee_penalty", "initiating_bonus", "charge_bonus",
              "mounted_melee_bonus", "wound_melee_penalty", "heavily_wounded_melee_penalty",
              "heavily_wounded_percent", "hit_melee_penalty", "outnumbered_penalty",
              "shaken_melee_penalty"});
}

} // namespace
} // namespace muster::flintloque
