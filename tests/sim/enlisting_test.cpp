#include "sim/systems/baroque/game.hpp"
#include "sim/systems/flintloque/game.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

// How a catalogue's triggers, states and immunities reach a match, and the studies that follow.
namespace muster::test {
namespace {

/// Two typed lists, entered for a battle.
template <typename Game> struct Enlisted {
    Enlisted(const std::string& catalogue, const std::string& first, const std::string& second)
        : inputs(inputs_of(
              {.catalogue = scratch.write("game.toml", catalogue), .lists = {first, second}})) {}

    int place(Side side, std::string_view name) const {
        for (const int at : setup->specials.all() & units_of(side)) {
            if (setup->specials[at].name == name) return at;
        }
        throw std::logic_error("the side has no such special");
    }
    const Special& special(Side side, std::string_view name) const {
        return setup->specials[place(side, name)];
    }

    Scratch scratch;
    Inputs inputs;
    decltype(Game::setup_of({})) setup = Game::setup_of(inputs.matchup(0, 1));
};

const std::string enlisted_rules = R"(extends = 'valon'
[specials]
poisoned = { on = 'turn-end', strike = 1, includes = 'limping' }
limping = { march_percent = -50 }
venom = { points = 2, on = 'hit', to = 'opponent', give = 'poisoned', lasts = 2, tags = 'toxin' }
miasma = { on = 'turn-end', give = 'limping', aura = 5, affects = 'enemies' }
hardy = { immune = 'poisoned' }
antidote = { immune = 'toxin' }
small = { points = 1, morale = 1, group = 'flags' }
alike = { points = 1, morale = 1, group = 'flags' }
large = { points = 2, morale = 2, group = 'flags' }
sniper = { ignores = 'heavily_wounded', with = 'rifle' }
mail = { steady = 1, against_weapon = 'blade' }
piercing = { denies = 'steady' }
glare = { denies = 'aimed' }
feed = { on = 'kill', heal = 2, when = 'leader' }
[weapons]
fang = { melee = 3, specials = ['venom', 'piercing', 'glare'], tags = 'blade' }
rifle.ammo = 4
[mounts.horse]
flies = true
hidden = 30
)";

using Flintloque = Enlisted<flintloque::Game>;

TEST_CASE("a state is entered on the side of its targets, after that list's own specials") {
    const Flintloque match{enlisted_rules, "6 orc-line+venom+miasma",
                           "5 elf-line+hardy, 1 elf-line+limping"};
    const int second = first_unit(1);
    CHECK(match.place(0, "venom") == 0);
    CHECK(match.place(1, "limping") == second);
    CHECK(match.place(1, "hardy") == second + 1);
    CHECK(match.place(1, "poisoned") == second + 2);
    CHECK(match.setup->specials.states() == set_of(second, second + 2));
    CHECK(match.special(0, "venom").trigger->gives == set_of(second, second + 2));
    CHECK(match.special(0, "venom").trigger->lasts == 2);
    CHECK(match.special(0, "miasma").trigger->gives ==
          set_of(second)); // enemies give it to themselves
    CHECK(match.special(1, "limping").bearers == UnitSet::only(second + 5));
    CHECK(match.special(1, "poisoned").bearers.empty());
    CHECK(!match.special(1, "poisoned").helps);
    CHECK(!match.special(1, "limping").helps);
    CHECK(match.special(0, "venom").helps);
}

TEST_CASE("an immunity wards off what it names on both sides, and what that includes") {
    const Flintloque match{enlisted_rules, "6 orc-line+venom", "6 elf-line+hardy+antidote+venom"};
    const SpecialSet hardy = set_of(match.place(1, "hardy"));
    for (const Side side : both_sides) {
        CHECK(match.special(side, "venom").warded_by == set_of(match.place(1, "antidote")));
        CHECK(match.special(side, "poisoned").warded_by == hardy);
        CHECK(match.special(side, "limping").warded_by == hardy);
    }
}

TEST_CASE("in a group the dearer outranks the cheaper, and at one price the first by name") {
    const Flintloque match{enlisted_rules, "6 orc-line+small+alike+large", "6 elf-line"};
    CHECK(match.special(0, "large").outranked_by.empty());
    CHECK(match.special(0, "alike").outranked_by == set_of(match.place(0, "large")));
    CHECK(match.special(0, "small").outranked_by ==
          set_of(match.place(0, "large"), match.place(0, "alike")));
}

TEST_CASE("weapons are found by name or tag, in the slots in which they serve") {
    using namespace flintloque;
    const Flintloque match{enlisted_rules, "1 orc-line+rifle+sniper, 1 orc-rifles+mail, 4 orc-line",
                           "1 elf-line+fang, 5 elf-line"};
    const Special& sniper = match.special(0, "sniper");
    CHECK(*sniper.with == Wielders{UnitSet::only(1), UnitSet::only(0)});
    CHECK(sniper.ignores == set_of(6, 9 + 8)); // of a shot, and of a melee
    CHECK(match.setup->profiles[1].weapons[0].ammo == 4);
    Wielders fang{};
    fang[melee_slot].add(first_unit(1));
    CHECK(*match.special(0, "mail").against_weapon == fang);
    CHECK(match.special(1, "venom").wielders == fang);
    CHECK(match.special(1, "piercing").wielders == fang);
    CHECK(match.special(1, "glare").by_weapon.empty()); // it bears on no attack of his
}

TEST_CASE("with a trigger, heal is the trigger's, and a leader's trigger is for leaders") {
    const Flintloque match{enlisted_rules, "1 orc-line+feed+leader, 5 orc-line", "6 elf-line"};
    CHECK(match.special(0, "feed").trigger->heal == 2);
    CHECK(match.special(0, "feed").effects.empty());
    const SpecialRules& rules = match.inputs.catalogue->specials;
    CHECK(rules.is_only_for_leaders(*rules.find("feed")));
    CHECK(!rules.is_only_for_leaders(*rules.find("venom")));
}

TEST_CASE("the rider of a mount that flies does so only while he is mounted") {
    const Flintloque match{enlisted_rules, "2 elf-hussars, 4 elf-line", "6 orc-line"};
    CHECK(match.setup->profiles[0].fieldcraft == Fieldcraft{.hidden = 30});
    const Special& flight = match.special(0, "flying mount");
    CHECK(flight.fieldcraft.flies);
    CHECK(flight.bearers == set_of(0, 1));
    CHECK(flight.when == set_of(flintloque::Condition{"mounted"}));
}

TEST_CASE("a Baroque weapon's trigger is bound to its fire, and its bonus is not") {
    const Enlisted<baroque::Game> match{R"(extends = 'pike-and-shot'
specials.grape = { on = 'hit', to = 'opponent', shake = true, melee_dice = 1 }
specials.gabion = { cohesion = 1, against_weapon = 'heavy' }
weapons.cannon = { specials = 'grape', tags = 'heavy', ammo = 5 }
troops.foot.infiltrates = 12)",
                                        "1 guns, 5 foot", "6 foot+gabion"};
    const Wielders gun{UnitSet::only(0)};
    CHECK(match.special(0, "grape").wielders == gun);
    CHECK(match.special(0, "grape").of_attack.empty());
    CHECK(*match.special(1, "gabion").against_weapon == gun);
    CHECK(match.setup->profiles[0].weapon.ammo == 5);
    CHECK(match.setup->profiles[1].fieldcraft == Fieldcraft{.infiltrates = 12});
}

TEST_CASE("a side may have 32 specials with its states, and no more") {
    const Scratch scratch;
    const auto duel_with_chain = [&](int length) {
        std::string text = "extends = 'valon'\n[specials]\n";
        for (int at = 0; at < length; ++at)
            text +=
                fmt::format("s{} = {{ on = 'turn-end', give = 's{}' }}\n", at, (at + 1) % length);
        return Names{"duel",
                     "6 orc-line+s0",
                     "6 elf-line",
                     "--battles",
                     "2",
                     "--catalogue",
                     scratch.write("game.toml", text),
                     "--practice",
                     "0"};
    };
    CHECK(run(duel_with_chain(32)).code == 0);
    check_holds(refusal_of(duel_with_chain(33)), "more than 32 different specials in this battle");
}

TEST_CASE("duel counts triggers, and calls an immunity unused only if it has nothing to stop") {
    const Scratch scratch;
    const std::string game = scratch.write("game.toml", R"(extends = 'valon'
[specials]
chant = { on = 'turn-start', give = 'calm', turns = [1, 2] }
calm = { morale = 1 }
never = { on = 'turn-start', give = 'calm', turns = 200 }
gloom = { accuracy = -5, aura = 500, affects = 'enemies' }
bright = { immune = 'gloom' }
needless = { immune = 'chant' })");
    const nlohmann::json sides =
        json_of({"duel", "1 orc-line+chant+never+gloom, 5 orc-line", "6 elf-line+bright+needless",
                 "--catalogue", game, "--battles", "20", "--practice", "0", "--set",
                 "scenario.turns=2"})["sides"];
    CHECK(sides[0]["specials"]["chant"]["value"] > 1.5);
    CHECK(sides[0]["specials"]["chant"]["value"] <= 2);
    CHECK(sides[0]["unused_specials"] == nlohmann::json{"never", "gloom"});
    CHECK(sides[1]["unused_specials"] == nlohmann::json{"needless"});
}

TEST_CASE("a state that is only given is neither drawn nor priced") {
    const std::string file = source_path("examples/baroque-rules.toml");
    const Inputs inputs = inputs_of({file});
    const Catalogue& catalogue = *inputs.catalogue;
    std::set<std::string> drawn;
    Generator generator{1};
    for (int draws = 0; draws < 500; ++draws) {
        const UnitType unit = catalogue.draw_unit(generator).value();
        for (const int special : unit.specials) drawn.insert(catalogue.specials[special].name);
    }
    CHECK(drawn == std::set<std::string>{"stakes", "parting-volley", "war-cry", "chaplain"});
    const std::string prices =
        json_of({"price", "--catalogue", file, "--battles", "600"})["prices"].dump();
    check_holds(prices, "specials.chaplain");
    CHECK(prices.find("specials.inspired") == std::string::npos);
}

} // namespace
} // namespace muster::test
