#include "sim/battles/runner.hpp"
#include "sim/statistics/estimate.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

// Commanders and studies with special rules.
namespace muster::test {
namespace {

Inputs supplement(const Names& lists, const Names& settings = {}, const Names& commanders = {}) {
    return inputs_of({source_path("examples/supplement.toml"), lists, {}, commanders}, settings);
}

Tally tally_of(const Inputs& inputs, Count pairs = 100) {
    return Runner{{}}.play({inputs.matchup(0, 1), 1, {0, pairs}, Detail::full});
}

/// How often the first list's special applies in an average battle.
double uses_of(const Inputs& inputs, const std::string& special, Count pairs = 200) {
    const std::vector<int>& own = inputs.armies[0]->specials;
    const auto place =
        std::ranges::find(own, *inputs.catalogue->specials.find(special)) - own.begin();
    return static_cast<double>(
               tally_of(inputs, pairs).sums(Amount::special, 0, static_cast<int>(place)).sum) /
           static_cast<double>(2 * pairs);
}

TEST_CASE("a special without a condition plays the very battles of the same change to the stat") {
    struct Change {
        std::string catalogue;
        std::string special;
        std::string stat;
    };
    for (const auto& [catalogue, special, stat] :
         std::vector<Change>{{"valon", "accuracy=15", "races.orc.accuracy=10"},
                             {"valon", "steady=2", "races.orc.steady=6"},
                             {"valon", "melee=2", "races.orc.melee=3"},
                             {"valon", "discipline=2", "races.orc.discipline=2"},
                             {"valon", "march_percent=25", "races.orc.march_percent=25"},
                             {"pike-and-shot", "move=2", "troops.foot.move=7"},
                             {"pike-and-shot", "impetus=2", "troops.foot.impetus=3"}}) {
        CAPTURE(special);
        const bool valon = catalogue == "valon";
        const InputNames names{
            catalogue, {valon ? "8 orc-line" : "6 foot", valon ? "8 elf-line" : "6 militia"}};
        const std::string bearer = valon ? "races.orc" : "troops.foot";
        const Tally with_special = tally_of(
            inputs_of(names, {"specials={gift={" + special + "}}", bearer + ".specials=gift"}), 30);
        CHECK(with_special.signature() == tally_of(inputs_of(names, {stat}), 30).signature());
        CHECK(with_special.signature() != tally_of(inputs_of(names), 30).signature());
    }
}

TEST_CASE("a weapon's special plays the very battles of the same change to the weapon") {
    const InputNames names{"valon", {"8 orc-line+pistol", "8 elf-line+pistol"}};
    const auto battles = [&](const Names& settings) {
        return tally_of(inputs_of(names, settings), 20).signature();
    };
    const auto unchanged = battles({});
    for (const Names& change :
         std::vector<Names>{{"pistol", "accuracy=30", "accuracy=[85, 60]"},
                            {"pistol", "impact=4", "impact=[9, 7]"},
                            {"musket", "accuracy=-10", "accuracy=[55, 40, 25, 10]"},
                            {"musket", "impact=2", "impact=[8, 7, 6, 5]"},
                            {"bayonet", "melee=3", "melee=4"}}) {
        const std::string weapon = "weapons." + change[0] + ".";
        CAPTURE(weapon + change[1]);
        const auto with_special =
            battles({"specials.gift={" + change[1] + "}", weapon + "specials=gift"});
        CHECK(with_special == battles({weapon + change[2]}));
        CHECK(with_special != unchanged);
    }
}

TEST_CASE("the special of a weapon that is never used changes no battle") {
    const InputNames names{"valon", {"8 orc-line+sword", "8 elf-line"}};
    const Tally gifted =
        tally_of(inputs_of(names, {"specials.gift={accuracy=30, impact=3, melee=2, reload_steps=2, "
                                   "reroll=['shot', 'melee'], rules={double_march_column=2, "
                                   "initiating_bonus=5, aimed_fire_bonus=50}}",
                                   "weapons.dagger={points=1, specials='gift'}",
                                   "first.units.1.options=dagger"}),
                 20);
    CHECK(gifted.signature() == tally_of(inputs_of(names), 20).signature());
}

TEST_CASE("studies make up no list in which two specials set one rule") {
    const Scratch scratch;
    scratch.write("game.toml", R"(extends = 'valon'
[specials]
fine = { points = 1, rules = { aimed_fire_bonus = 40 } }
plain = { points = 1, rules = { aimed_fire_bonus = 35 } }
spotter = { points = 1, aura = 30, rules = { aimed_fire_bonus = 60 } }
[troops]
marksman = { race = 'orc', weapons = 'musket', specials = 'fine' }
observer = { race = 'orc', weapons = 'musket', specials = 'spotter' }
[factions.band]
troops = ['orc-line', 'marksman', 'observer']
options = ['fine', 'plain', 'spotter']
limits.observer.max = 1
)");
    const Names game{"--catalogue", "game.toml", "--faction",   "band",
                     "--battles",   "200",       "--commander", "hold"};
    output_of(Names{"price"} + game);
    output_of(Names{"compare", "marksman", "observer", "orc-line+plain"} + game);
    output_of(Names{"balance"} + game);
    output_of(Names{"tune", "--points", "220", "--against", "6 elf-line", "--write", "best.toml"} +
              game);
    check_holds(output_of({"check", "best.toml"}), "A legal list");
    const Inputs inputs = inputs_of({"game.toml"});
    CHECK(inputs.catalogue->make_army(
              {{inputs.unit_named("marksman")}, {inputs.unit_named("observer")}}) == nullptr);
}

/// Each special in turn goes free to every unit of one side of a mirror match. `list` has `{}`
/// where it is added. No score may be shown to be under a half, and most must be shown to be over
/// it.
void check_free_specials(const char* catalogue, const std::string& list, const Names& specials) {
    const Names fieldcraft{"specials.wings={flies=true}", "specials.scouts={infiltrates=20}",
                           "specials.stealth={hidden=12}"};
    int gains = 0;
    for (const std::string& special : specials + Names{"wings", "scouts", "stealth"}) {
        CAPTURE(special);
        const Inputs inputs = inputs_of(
            {source_path(catalogue),
             {muster::replaced(list, "{}", "+" + special), muster::replaced(list, "{}", "")}},
            fieldcraft);
        const Estimate score = score_of(tally_of(inputs, 500));
        CHECK(score.high >= 0.5);
        gains += score.low > 0.5 ? 1 : 0;
    }
    CHECK(2 * gains > std::ssize(specials));
}

TEST_CASE("taking a helpful special for free never lowers a list's score" *
          doctest::test_suite("long")) {
    check_free_specials("examples/graveyard.toml", "5 orc-line{}, 2 orc-rifles{}, 2 elf-hussars{}",
                        {"terror", "venom", "will-not-die", "powder-keg", "lucky-blow",
                         "witch-fire", "grave-mist", "dirge", "great-drum"});
    check_free_specials("examples/baroque-rules.toml", "4 foot{}, 2 gallopers{}, 2 trotters{}",
                        {"stakes", "parting-volley", "war-cry", "chaplain"});
}

TEST_CASE("figures stay near a standard") {
    const Names lists{"1 rat-ensign, 12 rat-line", "9 elf-line"};
    const Names strong{"specials.standard.steady=2", "specials.standard.aura=8"};
    CHECK(uses_of(supplement(lists, strong), "standard") >
          1.15 *
              uses_of(supplement(lists, strong + Names{"commander.weights.aura=0"}), "standard"));
}

TEST_CASE("a surgeon goes to the wounded") {
    const Names lists{"1 orc-line+surgeon, 8 orc-line", "9 elf-line"};
    CHECK(uses_of(supplement(lists), "surgeon") >
          1.15 * uses_of(supplement(lists, {"commander.weights.healing=0"}), "surgeon"));
}

TEST_CASE("a swarm gangs up") {
    const Names lists{"18 rat-mob", "8 orc-line"};
    // With an amount of 0 in effect, the commander has no reason to, but it is still counted.
    const auto share_of_melees = [&](const std::string& amount) {
        const nlohmann::json side = json_of(
            Names{"duel"} + lists +
            Names{"--catalogue", source_path("examples/supplement.toml"), "--battles", "1000",
                  "--commander", "balanced", "--set", "specials.swarm.melee=" + amount, "--set",
                  "specials.swarm.rules={outnumbered_penalty=3}"})["sides"][0];
        return side["specials"]["swarm"]["value"].get<double>() /
               side["abilities"]["melee"]["value"].get<double>();
    };
    CHECK(share_of_melees("-4") < 0.9 * share_of_melees("0"));
    CHECK(uses_of(supplement(lists), "swarm") > 2);

    const auto classic_uses = [&](const Names& settings) {
        return uses_of(supplement(lists, settings, {"classic"}), "swarm");
    };
    const double idle =
        classic_uses({"specials.swarm.melee=0", "specials.swarm.rules={outnumbered_penalty=3}"});
    CHECK(idle > 0);
    CHECK(classic_uses({}) > 3);
    CHECK(classic_uses({"specials.swarm.melee=-4"}) < 0.8 * idle);
}

TEST_CASE("only a special that always applies changes the features of its bearer") {
    const auto features = [](const std::string& special) {
        const Inputs inputs =
            supplement({"18 rat-mob", "8 orc-line"},
                       {"specials.gift={" + special + "}", "races.rat.specials=gift"});
        return inputs.sources.system->features(inputs.matchup(0, 1))[0].means;
    };
    const std::vector<float> plain = features("morale=1");
    CHECK(features("melee=6, when=['outnumbering']") == plain);
    CHECK(features("melee=6") != plain);
}

TEST_CASE("centaurs fire at the gallop") {
    const Names lists{"1 centaur-chief, 6 centaur-line", "10 orc-line"};
    CHECK(uses_of(supplement(lists), "fire-at-the-gallop") > 0.5);
    CHECK(uses_of(supplement(lists, {}, {"classic"}), "fire-at-the-gallop") > 1);
}

TEST_CASE("a gun is served") {
    for (const std::string commander : {"balanced", "hold"}) {
        const nlohmann::json duel =
            json_of({"duel", "1 dwarf-master-gunner, 9 dwarf-line", "orc-redcoats", "--battles",
                     "200", "--commander", commander});
        CHECK(duel["sides"][0]["abilities"]["artillery_fire"]["value"] > 0.5);
    }
}

TEST_CASE("duel counts each special, and warns of one that never applies") {
    const Names words{"duel",
                      "10 rat-line+elf-bane+first-volley",
                      "6 orc-line",
                      "--catalogue",
                      source_path("examples/supplement.toml"),
                      "--battles",
                      "100",
                      "--practice",
                      "0"};
    const nlohmann::json side = json_of(words)["sides"][0];
    CHECK(side["specials"]["first-volley"]["value"] > 3);
    CHECK(side["specials"]["first-volley"]["value"] <= 10);
    CHECK(side["unused_specials"] == nlohmann::json{"elf-bane"});
    check_holds(clean(output_of(words)), "never came into play: elf-bane");
}

TEST_CASE("replays and odds name specials, and the built-in ones keep their names") {
    const auto replays = [](const Names& words) {
        std::string text;
        for (int battle = 0; battle < 8; ++battle)
            text += clean(
                output_of(Names{"replay"} + words +
                          Names{"--commander", "balanced", "--battle", std::to_string(battle)}));
        return text;
    };
    const std::string own = replays({source_path("examples/warren.toml"),
                                     "1 centaur-chief+crack-shot, 5 centaur-line+crack-shot",
                                     "--scenario", source_path("examples/relief.toml")});
    for (const char* part :
         {"+1 Swarm", "+2 Standard", "-1 Dread", "again for Crack Shot", "Rat Mob in reserve",
          "Reserves arrive", "Artillery Fire (house rule)"})
        check_holds(own, part);
    const std::string built_in =
        replays({"1 goblin-guerrillas+heroic, 14 goblin-guerrillas", "elf-cavalry", "--set",
                 "types.guerrilla.fades_after_turn=1"});
    for (const char* part : {"+2 heroic", "+1 aggressive", "-1 faded"}) check_holds(built_in, part);
    const nlohmann::json odds =
        json_of({"odds", "shot", "--catalogue", source_path("examples/supplement.toml"), "--firer",
                 "rat-line+elf-bane+crack-shot", "--target", "elf-line", "--range", "20"});
    CHECK(odds["modifiers"]["accuracy"]["elf-bane"] == 10);
    CHECK(odds["hit"].get<double>() ==
          doctest::Approx(0.575 * (1 + 0.4))); // 60, less half of 5 doubles
}

TEST_CASE("odds plays the turn that is asked for, and names the specials that do not apply") {
    const Names melee{
        "odds",       "melee",    "--attacker", "orc-dragoons+lance",
        "--defender", "orc-line", "--set",      "specials.lance={melee=2, turns=[2, 5]}"};
    const auto modifiers = [&](const Names& more) {
        return json_of(melee + more)["modifiers"]["attacker_bonus"];
    };
    CHECK(modifiers({"--charge"})["lance"] == 2);
    CHECK(modifiers({"--turn", "5"})["lance"] == 2);
    CHECK_FALSE(modifiers({"--turn", "6"}).contains("lance"));
    check_holds(output_of(melee), "do not apply here: lance");
    check_holds(refusal_of(melee + Names{"--charge", "--turn", "1"}), "charge in turn 1");
}

TEST_CASE("sweep varies a special") {
    const nlohmann::json sweep =
        json_of({"sweep", "14 rat-mob", "6 orc-line", "--catalogue",
                 source_path("examples/supplement.toml"), "--vary", "specials.swarm.melee=1,6",
                 "--battles", "4000", "--commander", "classic"});
    CHECK(sweep["variants"][0]["change"]["value"] == 0);
    CHECK(sweep["variants"][1]["change"]["low"] > 0);
}

TEST_CASE("odds takes several attackers, ranges and states") {
    const Names shot{"odds", "shot", "--target", "elf-line"};
    const double one = json_of(shot + Names{"--firer", "orc-line", "--range", "20"})["hit"];
    const nlohmann::json three =
        json_of(shot + Names{"--firer", "3 orc-line", "--range", "70,20..30:10"});
    CHECK(three["ranges"][0]["odds"]["hit"].get<double>() ==
          doctest::Approx(1 - std::pow(1 - one, 3)));
    CHECK(three["ranges"][2]["odds"].is_null());
    CHECK(json_of(shot + Names{"--firer", "orc-line", "--range", "20", "--firer-state",
                               "wounded=2"})["accuracy"] == 45 - 20);
    const Names melee{"odds", "melee", "--defender", "orc-line"};
    CHECK(json_of(melee + Names{"--attacker", "2 elf-line", "--defender-state",
                                "wounded,shaken,outnumbered"})["defender_bonus"] == 2 - 1 - 2 - 4);
    const Names baroque{"odds",       "melee",      "--system",
                        "baroque",    "--attacker", "gallopers, highlanders",
                        "--defender", "foot"};
    CHECK(json_of(baroque + Names{"--defender-state", "flanked,wounded"})["defender_dice"] ==
          4 - 1 - 1);
    CHECK(json_of(baroque + Names{"--attacker-state", "disordered"})["attacker_dice"] == 4 + 2);

    check_holds(refusal_of(melee + Names{"--attacker", "7 elf-line"}), "at most 6 attackers");
    check_holds(refusal_of(melee + Names{"--attacker", "elf-line", "--defender-state", "flanked"}),
                "no flanks");
    check_holds(
        refusal_of(melee + Names{"--attacker", "elf-line", "--defender-state", "wounded=4"}),
        "would not live");
    check_holds(refusal_of(baroque + Names{"--defender-state", "shaken"}), "no Shaken");
    check_holds(refusal_of(shot + Names{"--firer", "orc-line", "--range", "1..200"}),
                "at most 100 ranges");
}

} // namespace
} // namespace muster::test
