#include "core/baroque/charge.hpp"
#include "core/baroque/deployment.hpp"
#include "core/baroque/units.hpp"
#include "sim/systems/baroque/commanders/combat_model.hpp"
#include "sim/systems/common/dice_enumerator.hpp"
#include "sim/systems/odds.hpp"
#include "tests/support/predictions.hpp"

namespace muster::baroque {
namespace {

constexpr UnitId attacker = first_unit(0);
constexpr UnitId defender = first_unit(1);

Rules random_rules(Generator& random) {
    Rules rules;
    for (int* key :
         {&rules["moved_fire_penalty"], &rules["disordered_fire_penalty"], &rules["cover_penalty"],
          &rules["regimental_gun_bonus"], &rules["pistol_dice"], &rules["disordered_test_penalty"],
          &rules["general_test_bonus"], &rules["uphill_test_bonus"], &rules["least_critical"],
          &rules["disorder_losses"], &rules["disordered_melee_penalty"], &rules["flanked_penalty"],
          &rules["difficult_melee_penalty"], &rules["depth_bonus_against_foot"],
          &rules["depth_bonus_against_mounted"], &rules["least_melee_dice"],
          &rules["advancing_test_bonus"], &rules["push_of_pike_dice"]}) {
        *key = random.between(0, 4);
    }
    rules["general_dies_from"] = random.between(1, 7);
    return rules;
}

/// The unit's own numbers for a cohesion test.
Special random_own_rules(UnitId unit, Generator random) {
    Special special{
        .name = "own", .effects = set_of(Effect{"cohesion"}), .bearers = UnitSet::only(unit)};
    const Rules own = random_rules(random);
    for (const Rules::Whole key : std::initializer_list<Rules::Whole>{
             "least_critical", "disorder_losses", "general_dies_from", "disordered_test_penalty"})
        special.rule_changes.push_back({key, own[key]});
    return special;
}

struct GeneralWatcher final : Observer {
    bool killed = false;

    void see(const Battle& /*battle*/, const Event& event) override {
        if (const auto* roll = std::get_if<GeneralRolled>(&event)) killed = roll->killed;
    }
};

/// Two units of random profiles and states, front to front or front to rear, under random rules.
struct RandomPair {
    explicit RandomPair(std::uint64_t seed) : random(seed) {
        constexpr std::array types{Type::gallopers, Type::trotters, Type::pike_and_muskets,
                                   Type::tercio, Type::irregular_foot};
        setup.rules = random_rules(random);
        for (const UnitId unit : {attacker, defender}) {
            setup.units.add(unit);
            setup.profiles[unit] = {.type = random.pick(types),
                                    .vbu = random.between(1, 12),
                                    .impetus = random.between(1, 4),
                                    .regimental_gun = random.one_in(2),
                                    .weapon = {{{10, random.between(-3, 3)}}}};
        }
        if (setup.profiles[attacker].shuns_mounted()) setup.profiles[defender].type = Type::tercio;
        if (seed % 4 == 3) setup.specials.add(random_own_rules(defender, Generator{~seed}));
        battle = empty_battle(setup, table, 0);
        battle.on_table = setup.units;
        place(battle, attacker, {{50, 48}, {0, 1}, 6, 2});
        place(battle, defender,
              {{50, 52 + stop_margin}, {0, random.one_in(3) ? 1.0F : -1.0F}, 6, 2});
        for (const UnitId unit : setup.units) {
            if (random.one_in(2))
                battle.units[unit].strength = random.between(1, battle.units[unit].strength);
            for (UnitSet* set : {&battle.disordered, &battle.with_general, &battle.on_hill,
                                 &battle.in_cover, &battle.in_difficult, &battle.advanced}) {
                set->set(unit, random.one_in(3));
            }
        }
    }

    /// The worth that the unit can expect to lose by `attack`, found by rolling every face.
    template <typename Attack>
    double exact_harm(const Battle& start, UnitId unit, Attack attack) const {
        const CombatModel model{setup, weights};
        double harm = 0;
        DiceEnumerator faces;
        faces.for_each_path([&](Dice& dice) {
            Battle after = start;
            BattleStats stats;
            GeneralWatcher general;
            attack(after, {dice, stats, &general});
            float lost = model.worth_left(start, unit);
            if (after.on_table.has(unit)) lost -= model.worth_left(after, unit);
            if ((after.disordered - start.disordered).has(unit))
                lost += weights["disorder"] * model.worth(unit);
            harm += faces.chance() * (lost + (general.killed ? weights["general"] : 0));
        });
        return harm;
    }
    static double tolerance() { return 1e-4; }

    Generator random;
    Setup setup;
    Table table{100, 100};
    Battle battle;
    Weights weights = test::weights_with<Weights>({{"vd", 1},
                                                   {"strength", 0.3F},
                                                   {"general", 2},
                                                   {"rout", 0.4F},
                                                   {"disorder", 0.1F},
                                                   {"melee", 1},
                                                   {"melee_risk", 0.5F}});
};

struct RandomShot : RandomPair {
    explicit RandomShot(std::uint64_t seed) : RandomPair(seed) {
        battle.moved.set(attacker, random.one_in(2));
    }

    double exact() const {
        const std::optional<Shot> shot = line_up_shot(battle, attacker);
        if (!shot) return 0;
        return exact_harm(battle, defender, [&](Battle& state, const Referee& referee) {
            fire(state, *shot, referee);
        });
    }
    std::vector<float> predictions() const {
        const FireDice dice =
            fire_dice(battle, attacker, stance_of(battle, attacker), defender, stop_margin);
        return {CombatModel{setup, weights}.shot(battle, attacker, dice.total(), stop_margin,
                                                 defender, bearing_of(battle, defender))};
    }
};

struct RandomCharge : RandomPair {
    using RandomPair::RandomPair;

    /// Each side's hits are independent of the other's, so they are rolled and settled apart.
    double harm_to(const Battle& start, Side side) const {
        const UnitId unit = first_unit(side);
        Odds::Counted hits;
        DiceEnumerator faces;
        faces.for_each_path([&](Dice& dice) {
            BattleStats stats;
            Battle copy = start;
            const int rolled =
                roll_party(copy, {first_unit(other(side))}, unit, {dice, stats}).hits();
            hits.add(rolled, faces.chance());
        });
        double harm = 0;
        for (int count = 1; count < std::ssize(hits.chances); ++count) {
            harm += hits.chances[count] *
                    exact_harm(start, unit, [&](Battle& state, const Referee& referee) {
                        settle(state, {Party{unit}, Party{first_unit(other(side))}}, {0, count},
                               referee);
                    });
        }
        return harm;
    }

    double exact() const {
        Battle start = battle;
        Dice unused{Generator{0}};
        BattleStats stats;
        make_contact(start, attacker, start.base(attacker), {unused, stats});
        REQUIRE(start.engaged.has(defender));
        return harm_to(start, 1) - weights["melee_risk"] * harm_to(start, 0);
    }
    std::vector<float> predictions() const {
        const Posture defence{.disordered = battle.disordered.has(defender),
                              .flanked = strikes_flank(battle.base(attacker), battle.base(defender),
                                                       battle.profile(defender)),
                              .advanced = battle.advanced.has(defender)};
        return {CombatModel{setup, weights}.charge(
            battle, weights, attacker, battle.disordered.has(attacker), defender, defence)};
    }
};

TEST_CASE("a Baroque commander predicts the harm of a shot under any rules") {
    test::check_predictions<RandomShot, Rules>(
        200, {"moved_fire_penalty", "disordered_fire_penalty", "cover_penalty",
              "regimental_gun_bonus", "disordered_test_penalty", "general_test_bonus",
              "general_dies_from", "least_critical", "disorder_losses", "advancing_test_bonus"});
}

TEST_CASE("a Baroque commander predicts the harm of a charge under any rules") {
    test::check_predictions<RandomCharge, Rules>(
        200, {"pistol_dice", "uphill_test_bonus", "general_test_bonus", "disordered_melee_penalty",
              "flanked_penalty", "difficult_melee_penalty", "depth_bonus_against_foot",
              "depth_bonus_against_mounted", "least_melee_dice", "push_of_pike_dice"});
}

TEST_CASE("a Baroque commander who remembers harms gives those that he would work out afresh") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        RandomPair pair{seed};
        Battle& battle = pair.battle;
        const CombatModel seasoned{pair.setup, pair.weights};
        std::array<bool, 4> chosen{};
        for (int change = 0; change < 150; ++change) {
            const UnitId unit = pair.random.one_in(2) ? attacker : defender;
            const std::array sets{&battle.healed, &battle.with_general, &battle.on_hill,
                                  &battle.in_rough, &battle.in_difficult};
            pair.random.pick(sets)->set(unit, pair.random.one_in(2));
            chosen[pair.random.between(0, 3)] = pair.random.one_in(2);
            battle.units[unit].strength =
                std::max(battle.profile(unit).full_strength() - pair.random.between(0, 1), 1);
            const auto harms = [&](const CombatModel& model) {
                return std::pair{
                    model.shot(battle, attacker, 3, 1, defender, {chosen[0], chosen[1]}),
                    model.charge(
                        battle, pair.weights, attacker, chosen[2], defender,
                        {.disordered = chosen[0], .flanked = chosen[3], .advanced = chosen[1]})};
            };
            REQUIRE((harms(seasoned) == harms(CombatModel{pair.setup, pair.weights})));
        }
    }
}

TEST_CASE("a Baroque commander fears a charge more if a second enemy would support the first") {
    RandomPair pair{1};
    constexpr UnitId second = defender + 1;
    pair.setup.units.add(second);
    for (const UnitId unit : pair.setup.units)
        pair.setup.profiles[unit] = {.type = Type::muskets, .vbu = 4};
    const auto worth = [&](UnitSet supports) {
        return CombatModel{pair.setup, pair.weights}.charge(empty_battle(pair.setup, pair.table, 0),
                                                            pair.weights, attacker, false, defender,
                                                            {}, supports);
    };
    CHECK(worth(UnitSet::only(second)) < worth({}));
}

} // namespace
} // namespace muster::baroque
