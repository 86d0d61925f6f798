#include "core/flintloque/turn.hpp"
#include "sim/studies/duel.hpp"
#include "sim/systems/flintloque/commanders/candidate_moves.hpp"
#include "sim/systems/flintloque/commanders/heuristic_policy.hpp"
#include "sim/systems/flintloque/game.hpp"
#include "tests/support/program.hpp"
#include "tests/support/without_avx2.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace muster::flintloque {
namespace {

using namespace muster::test;

constexpr const char* infantry = "12 orc-line";
constexpr const char* mixed =
    "1 orc-line+veteran+leader, 5 orc-line, 2 orc-rifles, 2 dwarf-grenadiers, 2 elf-hussars";
constexpr const char* cavalry = "10 elf-hussars";

Inputs mirror(const char* list, const Names& commanders, const Names& settings = {}) {
    return inputs_of({source_path("examples/catalogue.toml"), {list, list}, {}, commanders, {}},
                     settings);
}

Duel duel_of(const Inputs& inputs, Count battles) {
    Runner runner{{.threads = 2}};
    return study_duel(inputs, {.battles = battles}, runner).duels[0];
}

double uses(const Duel& duel, Ability ability) {
    return duel.sides[0].ability_uses[ability.index].value;
}

PlayerConfig config_of(const Matchup& matchup, const Setup& setup, Side side) {
    return dynamic_cast<const BasicCommander<Game>&>(*matchup.commanders[side]).config(setup, side);
}

template <typename Floats> auto bits_of(const Floats& floats) {
    return std::bit_cast<std::array<std::uint32_t, sizeof(Floats) / 4>>(floats);
}

/// Plays a battle between two players, and shows `watch` every decision.
template <typename Watch>
Side play(Match& match, BattleId id, Player& first, Player& second, Watch watch) {
    Battle battle = match.deployed(id);
    first.begin_battle(battle, id.commander(0), id.number / 2);
    second.begin_battle(battle, id.commander(1), id.number / 2);
    Dice dice{id.generator(Stream::dice)};
    BattleStats stats{};
    begin_turn(battle, {dice, stats});
    while (!battle.is_over()) {
        watch(battle);
        apply(battle, (battle.decider == 0 ? first : second).choose(battle), {dice, stats});
    }
    return battle.winner;
}

/// Fights as well as anyone until he is ahead on losses, and then runs for a corner.
class Hider final : public HeuristicPlayer {
public:
    using HeuristicPlayer::HeuristicPlayer;

    Choice choose(const Battle& battle) override {
        const bool ahead = battle.lost(side()).size() < battle.lost(other(side())).size();
        if (!ahead || battle.phase != Phase::manoeuvre) return HeuristicPlayer::choose(battle);
        if (battle.decision == Decision::activate)
            return Choice::activate(may_activate(battle, side()).first());
        const Box& zone = battle.zone(side());
        const Choice flight = Choice::move(battle.activation.fastest, {0, zone.centre().y});
        return is_legal(battle, flight) ? flight : HeuristicPlayer::choose(battle);
    }
};

} // namespace

TEST_CASE("balanced climbs the ladder") {
    for (const char* list : {infantry, mixed, cavalry}) {
        CAPTURE(std::string(list));
        const auto score = [&](const char* opponent, Count battles) {
            return duel_of(mirror(list, {"balanced", opponent}), battles).sides[0].score.value;
        };
        // Each limit is about three standard errors below the documented score.
        CHECK(score("random", 120) >= 0.98);
        CHECK(score("rush", 600) >= (list == cavalry ? 0.77 : 0.86));
        CHECK(score("hold", 600) >= (list == infantry ? 0.85 : 0.94));
    }
}

TEST_CASE("the greatest worth is found whatever its sign, and the first wins a tie") {
    CHECK(first_greatest(std::array{-3.0F, 2.5F, -7.0F, 2.5F, 0.0F}, std::identity{}) == 1);
    CHECK(first_greatest(std::array{-far_away, -3.0F, -0.5F, -0.75F}, std::identity{}) == 2);
}

TEST_CASE("balanced beats classic with a mixed section") {
    CHECK(duel_of(mirror(mixed, {"balanced", "classic"}), 2000).sides[0].score.value >= 0.55);
}

TEST_CASE("under balanced, every shipped scenario is fought and decided") {
    for (const std::string& scenario : shipped_names(FileKind::scenario, "flintloque")) {
        CAPTURE(scenario);
        const Duel duel =
            duel_of(inputs_of({"", {mixed, mixed}, {scenario}, {"balanced"}, {}}), 200);
        CHECK(duel.character.draw_rate.value < 0.08);
        CHECK(duel.character.without_attack.value < 0.01);
    }
}

TEST_CASE("taking one kill and hiding does not beat balanced") {
    const Matchup matchup = mirror(mixed, {}).matchup(0, 1);
    const std::unique_ptr<Setup> setup = Game::setup_of(matchup);
    Match match{matchup};
    Hider hider{config_of(matchup, *setup, 0)};
    HeuristicPlayer balanced{config_of(matchup, *setup, 1)};
    int wins = 0;
    for (int battle = 0; battle < 100; ++battle) {
        wins += play(match, {1, battle}, hider, balanced, [](const Battle&) {}) == 0 ? 1 : 0;
    }
    CHECK(wins < 35);
}

TEST_CASE("balanced uses every ability that its troops have") {
    const char* list = "1 orc-line+veteran+leader, 4 orc-line+guerrilla, 3 orc-line, 3 "
                       "dwarf-grenadiers, 3 elf-hussars";
    const Duel duel = duel_of(mirror(list, {"balanced"}), 400);
    for (const Ability ability : std::initializer_list<Ability>{
             "fire", "aimed_fire", "melee", "charge", "grenade", "interrupt_fire",
             "reroll_initiative", "retain_initiative", "rally", "direct_orders",
             "coordinated_activation", "officers_fortune"}) {
        CAPTURE(ability.index);
        CHECK(uses(duel, ability) > 0);
    }
    CHECK(duel.sides[0].unused_abilities.empty());
}

TEST_CASE("a mounted Aggressive leader charges, though he is bound to act") {
    const Duel duel = duel_of(mirror("1 elf-hussars+aggressive, 5 orc-line", {"balanced"}), 100);
    CHECK(uses(duel, "charge") > 0.1);
}

TEST_CASE("a duel warns of an ability that was paid for and never used") {
    const Names words{"duel",  "8 orc-line+guerrilla",      "8 orc-line", "--battles", "20",
                      "--set", "rules.interrupt_fire=false"};
    check_holds(output_of(words), "paid for what never came into play: Interrupt Fire");
    CHECK(json_of(words)["sides"][0]["unused_abilities"] == nlohmann::json{"interrupt_fire"});
    CHECK(json_of(words)["sides"][1]["unused_abilities"].empty());
}

TEST_CASE("bold fights more melees than cautious") {
    CHECK(uses(duel_of(mirror(infantry, {"bold"}), 100), "melee") >
          1.5 * uses(duel_of(mirror(infantry, {"cautious"}), 100), "melee"));
}

TEST_CASE("a copied commander file plays as the shipped one until it is edited") {
    const Scratch folder;
    const std::string text = output_of({"list", "bold"});
    const auto losses = [](const std::string& commander) {
        return duel_of(mirror(infantry, {commander}), 20).sides[0].casualties.histogram;
    };
    CHECK(losses(folder.write("mine.toml", text)) == losses("bold"));
    CHECK(losses(folder.write("edited.toml", text + "cover = 0\n")) != losses("bold"));
    check_holds(refusal_of({"check", folder.write("slip.toml", text + "covre = 0\n")}),
                "Did you mean 'cover'?");
}

TEST_CASE("a price has no bearing on how its troop is played") {
    const auto losses = [](const Names& settings) {
        return duel_of(mirror(mixed, {"balanced"}, settings), 40).sides[0].casualties.histogram;
    };
    CHECK(losses({"weapons.rifle.points=90"}) == losses({}));
}

TEST_CASE("every width of vector gives the same bits") {
    const Matchup matchup = mirror(mixed, {}, {"scenario=dense-ground"}).matchup(0, 1);
    const std::unique_ptr<Setup> setup = Game::setup_of(matchup);
    const CombatModel model{*setup, config_of(matchup, *setup, 0).weights.values};
    Match match{matchup};
    HeuristicPlayer first{config_of(matchup, *setup, 0)};
    HeuristicPlayer second{config_of(matchup, *setup, 1)};
    int compared = 0;
    int differed = 0;
    const auto compare = [&](const Battle& battle) {
        const UnitId figure = battle.activation.figure;
        if (battle.decision != Decision::act || battle.enemies_of(figure).empty()) return;
        const TerrainApproximation terrain{*battle.table, battle.rules()};
        FigureEvaluations figures{model};
        EvaluationCache cache{figures, terrain};
        cache.refresh(battle, battle.on_table);
        const Situation situation = Situation::before_activation(battle, figure);
        const MarchRates& rates = battle.profile(figure).body.march;
        const UnitSet enemies = battle.enemies_of(figure) & UnitSet{0xFF'0000'00FF};
        const auto results = [&] {
            const CandidateMoves moves{battle, cache, situation, rates, nobody};
            std::pair<PlaceScores, Lanes> found{{}, moves.ground()};
            score_places({battle, cache, figure, {}, moves.places(), terrain.all, enemies, {}},
                         found.first);
            return std::pair{bits_of(found.first), bits_of(found.second)};
        };
        const bool alike = results() == without_avx2(results);
        ++compared;
        differed += alike ? 0 : 1;
    };
    for (int battle = 0; battle < 6; ++battle) play(match, {1, battle}, first, second, compare);
    CHECK(compared > 300);
    CHECK(differed == 0);

    const auto replay = [] {
        return output_of({"replay", mixed, mixed, "--commander", "balanced", "--format", "json"});
    };
    CHECK(replay() == without_avx2(replay));
}

} // namespace muster::flintloque
