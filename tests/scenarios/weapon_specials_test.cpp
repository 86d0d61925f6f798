#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

// The specials of weapons, and specials that set the same rule.
namespace muster::test {
namespace {

/// An orc-line has a musket, and a bayonet of +1.
struct Armoury {
    Armoury() {
        scratch.write("arms.toml", R"(extends = 'valon'
[specials]
flaming = { points = 2, impact = 3 }
keen = { melee = 1 }
cursed = { melee = -1 }
sturdy = { steady = 2 }
enchanted = { includes = ['flaming', 'sturdy'] }
drumming = { accuracy = 5, aura = 10 }
fine = { rules = { aimed_fire_bonus = 30 } }
plain = { rules = { aimed_fire_bonus = 25 } }
twin = { rules = { aimed_fire_bonus = 30 } }
early = { rules = { aimed_fire_bonus = 31 }, turns = [1, 2] }
late = { rules = { aimed_fire_bonus = 32 }, turns = [3, 9] }
hurt = { rules = { aimed_fire_bonus = 33 }, when = 'wounded' }
hale = { rules = { aimed_fire_bonus = 34 }, unless = 'wounded' }
kit = { includes = 'fine' }
spotter = { rules = { aimed_fire_bonus = 35 }, aura = 10 }
smoke = { rules = { aimed_fire_bonus = 1 }, aura = 10, affects = 'enemies' }
fog = { rules = { aimed_fire_bonus = 2 }, aura = 10, affects = 'enemies' }
[weapons]
flame-sword = { points = 3, melee = 1, specials = 'flaming' }
rune-sword = { melee = 1, specials = 'enchanted' }
a-cursed-sword = { melee = 1, specials = 'cursed' }
shield = { specials = 'sturdy' }
drum = { specials = 'drumming' }
flame-gun = { range = [20], accuracy = [50], impact = [4], reload_steps = 1, specials = 'flaming' }
club-gun = { range = [20], accuracy = [50], impact = [4], reload_steps = 1, specials = 'keen' }
fine-gun = { range = [20], accuracy = [50], impact = [4], reload_steps = 1, specials = 'fine' }
plain-gun = { range = [20], accuracy = [50], impact = [4], reload_steps = 1, specials = 'plain' }
)");
    }

    Names shot_specials(const std::string& firer, const Names& more = {}) const {
        return json_of(
            Names{"odds", "shot", "--firer", firer, "--target", "elf-line", "--range", "10"} +
            arms + more)["specials"];
    }
    Names melee_specials(const std::string& attacker) const {
        return json_of(Names{"odds", "melee", "--attacker", attacker, "--defender", "elf-line"} +
                       arms)["specials"];
    }
    std::string warnings_of(const std::string& troop) const {
        return json_of(Names{"check", "5 " + troop} + arms)["files"][0]["warnings"].dump();
    }

    Scratch scratch;
    Names arms{"--catalogue", "arms.toml"};
};

TEST_CASE_FIXTURE(Armoury, "a weapon's special counts only in attacks with that weapon") {
    CHECK(shot_specials("orc-line+flame-sword").empty());
    CHECK(melee_specials("orc-line+flame-sword") == Names{"flaming"});
    CHECK(shot_specials("orc-line+flame-gun").empty());
    CHECK(shot_specials("orc-line+flame-gun", {"--weapon", "flame-gun"}) == Names{"flaming"});
    CHECK(melee_specials("orc-line+flame-gun").empty());
    CHECK(shot_specials("orc-line+rune-sword").empty());
    CHECK(melee_specials("orc-line+rune-sword") == Names{"flaming", "sturdy"});
}

TEST_CASE_FIXTURE(Armoury, "an aura, or a special that he also has of his own, is the bearer's") {
    CHECK(shot_specials("orc-line+drum") == Names{"drumming"});
    CHECK(shot_specials("orc-line+flame-sword+flaming") == Names{"flaming"});
    const Inputs inputs = inputs_of({"arms.toml"});
    CHECK(inputs.unit_named("orc-line+flame-sword+flaming").troop ==
          "orc-line+flame-sword+flaming");
}

TEST_CASE_FIXTURE(Armoury,
                  "he fights with the weapon of the best bonus, and then of the best specials") {
    CHECK(melee_specials("orc-line+flame-sword+sword").empty());
    CHECK(melee_specials("orc+flame-sword+bayonet") == Names{"flaming"});
    CHECK(melee_specials("orc+bayonet+flame-sword") == Names{"flaming"});
    CHECK(melee_specials("orc+a-cursed-sword+bayonet").empty());
    CHECK(melee_specials("orc+flame-gun").empty());
    CHECK(melee_specials("orc+club-gun") == Names{"keen"});
}

TEST_CASE_FIXTURE(Armoury, "check warns of just those weapons and specials that have no effect") {
    for (const char* troop :
         {"orc-line+flame-sword", "orc-line+shield", "orc-line+drum", "orc-line+flame-gun"})
        CHECK(warnings_of(troop) == "[]");
    check_holds(warnings_of("orc-line+flame-sword+sword"),
                "flaming can never apply, because it belongs to the Flame Sword, which he does not "
                "use in melee. He fights with his Sword");
    check_holds(warnings_of("orc-line+club-gun"), "keen can never apply");
    arms = arms + Names{"--set", "specials.flaming.when=aimed"};
    check_holds(warnings_of("orc-line+flame-sword"), "Flame Sword, which does not fire");
}

TEST_CASE_FIXTURE(Armoury, "a profile and a roster say which weapon a special belongs to") {
    const Names list = Names{"5 orc-line+flame-sword"} + arms;
    check_holds(json_of(Names{"check"} + list).dump(), "it counts only with the Flame Sword");
    check_holds(output_of(Names{"roster"} + list), "Flaming (with the Flame Sword)");
}

TEST_CASE("a Baroque weapon brings its special to the troops that have it") {
    const Names rifles{"--system", "baroque",
                       "--set",    "specials.rifled={points=2, fire_dice=2}",
                       "--set",    "weapons.musket.specials=rifled"};
    const auto dice_of = [&](const std::string& firer) {
        return json_of(
                   Names{"odds", "shot", "--firer", firer, "--target", "tercio", "--range", "5"} +
                   rifles)["modifiers"]
            .dump();
    };
    check_holds(dice_of("foot"), R"("rifled":2)");
    CHECK(dice_of("reiters").find("rifled") == std::string::npos);
}

TEST_CASE_FIXTURE(Armoury, "two specials may not set one rule for one figure") {
    for (const char* troop : {"orc-line+fine+plain", "orc-line+plain+fine", "orc-line+kit+plain",
                              "orc-line+fine-gun+plain", "orc-line+spotter+plain",
                              "orc-line+early+hurt", "orc-line+smoke+fog"})
        check_holds(refusal_of(Names{"check", std::string("5 ") + troop} + arms),
                    "has two specials that set aimed_fire_bonus");
    check_holds(refusal_of(Names{"check", "5 orc-line+fine+plain"} + arms),
                "fine to 30, and plain to 25");
    for (const char* change :
         {"specials.kit.includes=['fine', 'plain']", "specials.plain.includes=fine"})
        check_holds(refusal_of({"check", "arms.toml", "--set", change}),
                    "with what it includes, has two specials");
    check_holds(refusal_of({"check", "arms.toml", "--set", "races.orc.specials=fine", "--set",
                            "weapons.musket.specials=plain"}),
                "troops.orc-line has two specials");
    check_holds(refusal_of({"check", "5 foot+manhandled+slow", "--catalogue", "pike-and-shot",
                            "--set", "specials.slow={rules={difficult_move_percent=10}}"}),
                "two specials that set difficult_move_percent");
}

TEST_CASE_FIXTURE(Armoury, "nor may an aura bring a second value to a figure") {
    for (const char* list :
         {"4 orc-line+plain, 1 orc-line+spotter", "4 orc-line+smoke, 1 orc-line+fog"})
        check_holds(refusal_of(Names{"check", list} + arms),
                    "reach one figure, and both set aimed_fire_bonus");
}

TEST_CASE_FIXTURE(Armoury, "specials that agree, or never meet, may set one rule") {
    for (const char* list :
         {"5 orc-line+fine+twin", "5 orc-line+early+late", "5 orc-line+hurt+hale",
          "5 orc+fine-gun+plain-gun", "5 orc-line+fine+smoke", "3 orc-line+fine, 3 orc-line+plain"})
        check_holds(output_of(Names{"check", list} + arms), "A legal list");
    const auto aimed = [&](const std::string& weapon) {
        return json_of(Names{"odds", "shot", "--firer", "orc+fine-gun+plain-gun", "--target",
                             "elf-line", "--range", "10", "--aimed", "--weapon", weapon} +
                       arms)["modifiers"]["accuracy"]["aimed"];
    };
    CHECK(aimed("fine-gun") == 30);
    CHECK(aimed("plain-gun") == 25);
}

} // namespace
} // namespace muster::test
