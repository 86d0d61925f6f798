#include "tests/support/program.hpp"
#include "tests/support/workbooks.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

// Reading and wording triggers, states and fieldcraft, and what `check` says against them.
namespace muster::test {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

std::string game_with(const Scratch& scratch, const std::string& more,
                      const std::string& parent = "valon") {
    return scratch.write("game.toml", fmt::format("extends = '{}'\n{}", parent, more));
}

std::map<std::string, std::string> wordings_in(const Names& arguments) {
    std::map<std::string, std::string> found;
    const nlohmann::json checked = json_of(Names{"check"} + arguments);
    for (const auto& special : checked["files"][0]["specials"])
        found[special["name"]] = special["wording"];
    return found;
}

void check_wordings(const Names& arguments, const Cases& expected) {
    std::map<std::string, std::string> wordings = wordings_in(arguments);
    for (const auto& [name, wording] : expected) CHECK(wordings[name] == wording);
}

TEST_CASE("the examples of triggers load without warnings") {
    for (const char* name : {"examples/graveyard.toml", "examples/baroque-rules.toml"})
        CHECK(remarks_of({source_path(name)}, "warnings").empty());
}

TEST_CASE("each rule of the graveyard is worded as a rulebook would") {
    check_wordings(
        {source_path("examples/graveyard.toml")},
        {{"terror", "When he moves into contact, his opponent takes a Morale Check at -2."},
         {"fearless", "Immune to any fear special (Terror)."},
         {"venom", "When his attack gives hits, his opponent gains Poisoned for 2 turns."},
         {"poisoned", "At the end of each turn, he takes a Steady Check at Impact 1."},
         {"will-not-die",
          "When he would be killed, roll a D10: on a 7 or more, he stays, one wound "
          "from death. It takes effect only once in a battle."},
         {"powder-keg",
          "When he is killed or routs, each enemy within 5 cm takes a Steady Check at "
          "Impact 4."},
         {"lucky-blow",
          "When he rolls a 10 in melee or 01-10 in a shot, his opponent becomes Shaken."},
         {"witch-fire", "In place of his attack, roll a D10: on a 5 or more, one enemy in sight "
                        "within 30 cm takes a Steady Check at Impact 5."},
         {"dirge",
          "At the start of each turn, roll a D10: on a 6 or more, each friend within 10 cm "
          "(the bearer included) ceases to be Shaken."},
         {"fireproof", "+2 Steady, against any fire weapon (Brand)."},
         {"marksman",
          "Ignores the modifiers for an obscured target and light cover, with the Rifle."},
         {"drum", "+1 to Morale Checks, for friends within 15 cm (the bearer included). Gives way "
                  "to Great Drum."}});
}

TEST_CASE("Baroque words triggers in its own terms") {
    check_wordings(
        {source_path("examples/baroque-rules.toml")},
        {{"stakes", "Denies its opponent the modifier for Impetus, but not after moving."},
         {"parting-volley", "When an enemy moves into contact with it, while fresh, its opponent "
                            "takes 2 dice of fire."},
         {"war-cry", "When it moves into contact, roll a D6: on a 5 or more, its opponent becomes "
                     "disordered. It takes effect only once in a battle."},
         {"chaplain", "In place of firing, one friend in sight within 10 U (the bearer included) "
                      "gains Inspired for 2 turns."}});
}

TEST_CASE("a wording says whom a lent trigger, a filter and a shared condition are for") {
    const Scratch scratch;
    check_wordings({game_with(scratch, R"([specials]
thorns = { on = 'was-hit', to = 'opponent', strike = 2, aura = 10, against = 'elf-line' }
bane = { on = 'turn-end', to = 'enemies', aura = 5, against = 'elf', test = 0 }
feed = { on = 'kill', heal = 1, melee = 1, when = 'wounded', uses = 2 }
ghost = { flies = true, hidden = 10, infiltrates = 20, unless = 'wounded' })")},
                   {{"thorns", "Each friend within 10 cm (the bearer included) has this rule: when "
                               "he takes hits, against Elf Line, his opponent takes a Steady Check "
                               "at Impact 2."},
                    {"bane", "At the end of each turn, each enemy within 5 cm that counts as Elf "
                             "takes a Morale Check."},
                    {"feed", "+1 Melee, when wounded. When he kills an enemy, when wounded, he "
                             "recovers 1 wound. It takes effect only the first 2 times in a "
                             "battle."},
                    {"ghost", "Except when wounded: moves over terrain and figures, and must end "
                              "where he could stand; cannot be shot at from beyond 10 cm, until he "
                              "has attacked. May deploy up to 20 cm outside his zone, but no more "
                              "than halfway to the enemy's."}});
}

TEST_CASE("triggers from a sheet are those of TOML, and a no is as good as a blank") {
    const Scratch scratch;
    scratch.write(
        "specials.csv",
        "Name,On,Roll,To,Within,Strike,Shake,Give,Lasts,Ignores,With,Immune,Flies,Hidden\n"
        "hex,Action,5,Enemy,30,2,Yes,Cursed,2,,,,no,\n"
        "cursed,,,,,,no,,,\"Aimed, Light Cover\",Musket + Rifle,,,\n"
        "shade,,,,,,,,,,,Hex,yes,20\n");
    const auto sheet = wordings_in({game_with(scratch, "tables.specials = 'specials.csv'")});
    CHECK(sheet == wordings_in({game_with(scratch, R"([specials]
hex = { on = 'action', roll = 5, to = 'enemy', within = 30, strike = 2, shake = true, give = 'cursed', lasts = 2 }
cursed = { ignores = ['aimed', 'light_cover'], with = ['musket', 'rifle'] }
shade = { immune = 'hex', flies = true, hidden = 20 })")}));
    check_holds(sheet.at("hex"), "gains Cursed for 2 turns, takes a Steady Check at Impact 2 and");
}

TEST_CASE("keys that mean nothing together are refused, with the line and the cause") {
    const Scratch scratch;
    for (const auto& [keys, cause] :
         Cases{{"strike = 2", "specials.a.strike needs on"},
               {"melee = 1, roll = 4", "specials.a.roll needs on"},
               {"on = 'hit', melee = 1", "does nothing when it is set off"},
               {"on = 'hits', shake = true", "Did you mean 'hit'?"},
               {"on = 'hit', to = 'oponent', shake = true", "Did you mean 'opponent'?"},
               {"on = 'hit', roll = 11, shake = true", "from 1 to 10"},
               {"on = 'hit', strike = 51", "from 0 to 50"},
               {"on = 'hit', shake = true, rally = true", "undo each other"},
               {"on = 'hit', shake = true, lasts = 2", "lasts needs give"},
               {"on = 'hit', revive = true", "saves only its bearer"},
               {"on = 'removed', to = 'friend', revive = true", "saves only its bearer"},
               {"on = 'removed', heal = 1", "a bearer who has been removed"},
               {"on = 'kill', to = 'opponent', strike = 1", "an opponent who has been removed"},
               {"on = 'action', to = 'opponent', strike = 1", "has no opponent on 'action'"},
               {"on = 'action', to = 'enemies', strike = 1", "needs an aura"},
               {"on = 'action', to = 'friends', aura = 5, affects = 'enemies', heal = 1",
                "to says whom it reaches"},
               {"on = 'hit', give = 'bonesettr'", "Did you mean 'bonesetter'?"},
               {"on = 'hit', give = ['a', 'bonesetter']", "not a list"},
               {"immune = 'bonesettr'", "Did you mean 'bonesetter'?"},
               {"immune = 'bonesetter', within = 5", "within cannot limit"},
               {"accuracy = 5, with = 'rifel'", "Did you mean 'rifle'?"},
               {"steady = 1, against_weapon = 'orc'", "unknown weapon or tag 'orc'"},
               {"ignores = 'lite_cover'", "Did you mean 'light_cover'?"},
               {"denies = 'special'", "unknown specials.a.denies"},
               {"infiltrates = 20, uses = 1", "before the battle begins"},
               {"includes = 'bonesetter', group = 'g'", "no effect of its own"},
               {"hidden = 0", "from 0.1 to 1000"}}) {
        const std::string refusal =
            refusal_of({"check", game_with(scratch, "specials.a = { " + keys + " }")});
        check_holds(refusal, cause);
        check_holds(refusal, "game.toml:2:");
    }
    for (const auto& [text, cause] :
         Cases{{"weapons.sword.ammo = 2", "no range to fire at"},
               {"weapons.musket.ammo = 101", "from 1 to 100"},
               {"reputations.professional.flies = true", "not allowed"}})
        check_holds(refusal_of({"check", game_with(scratch, text)}), cause);
    check_holds(
        refusal_of({"check", game_with(scratch, "specials.a = { on = 'hit', roll = 7, heal = 1 }",
                                       "pike-and-shot")}),
        "from 1 to 6");
}

TEST_CASE("check warns of a trigger or a cancellation that can apply to no unit") {
    const Scratch scratch;
    const auto check_warns = [&](const std::string& parent, const Cases& expected) {
        for (const auto& [keys, cause] : expected)
            check_holds(remarks_of({game_with(scratch, "specials.a = { " + keys + " }", parent)},
                                   "warnings"),
                        cause);
    };
    check_warns(
        "valon",
        {{"on = 'contact', shake = true, when = 'aimed'", "'aimed' never holds when 'contact'"},
         {"on = 'contacted', shake = true, unless = 'in-melee'", "'in-melee' always holds"},
         {"on = 'turn-end', shake = true, against = 'elf'", "need an attack"},
         {"on = 'action', to = 'enemy', strike = 1, with = 'pistol'", "uses none when 'action'"},
         {"morale = 1, with = 'sword'", "uses none when its morale"},
         {"accuracy = 5, against_weapon = 'sword'", "none is in use when its accuracy"},
         {"ignores = 'aimed', when = 'in-melee'", "'in-melee' never holds"},
         {"denies = ['discipline', 'aimed']", "in full, because no roll that has 'discipline'"},
         {"melee = 1, group = 'alone'", "no other special is in the group 'alone'"},
         {"on = 'hit', give = 'a', infiltrates = 5", "too late for anyone to infiltrate"}});
    check_warns("pike-and-shot",
                {{"melee_dice = 1, with = 'musket'", "uses none when its melee_dice"},
                 {"on = 'contact', shake = true, with = 'musket'", "uses none when 'contact'"}});
}

TEST_CASE("check warns of what can never apply to its bearer, and not to one who can use it") {
    const Scratch scratch;
    const auto check_bearers = [&](const std::string& game, const std::vector<Names>& expected) {
        for (const Names& each : expected) {
            const auto warnings = [&](const std::string& troop) {
                return remarks_of({"6 " + troop, "--catalogue", game}, "warnings");
            };
            check_holds(warnings(each[0]), each[1]);
            CHECK(warnings(each[2]) == "");
        }
    };
    check_bearers(
        game_with(scratch, R"([specials]
feed = { on = 'kill', heal = 1 }
sniper = { accuracy = 5, with = 'rifle' }
stab = { melee = 1, with = ['musket', 'sword'] }
calm = { ignores = 'aimed' }
venom = { on = 'hit', to = 'opponent', shake = true }
[weapons]
needle = { specials = 'venom' }
fang = { melee = 3, specials = 'venom' }
[troops]
wisp = { race = 'elf', wounds = 1 }
fencer = { race = 'elf', weapons = 'sword' })"),
        {{"wisp+feed", "has no use for its heal", "orc-line+feed"},
         {"orc-line+sniper", "does not have the Rifle", "orc-rifles+sniper"},
         {"orc-line+stab", "never uses the Musket or the Sword in the way", "fencer+stab"},
         {"orc-militia+calm", "never have 'aimed'", "orc-line+calm"},
         {"fencer+calm", "never have 'aimed'", "orc-line+calm"},
         {"orc-line+needle", "Needle, which he does not use in melee", "orc-line+fang"}});
    check_bearers(game_with(scratch, R"([specials]
yell = { on = 'contact', to = 'opponent', shake = true }
loose = { ignores = 'pike_depth' }
keen = { fire_dice = 1, with = 'musket' })",
                            "pike-and-shot"),
                  {{"guns+yell", "'contact' never happens to this unit", "foot+yell"},
                   {"gallopers+loose", "never have 'pike_depth'", "foot+loose"},
                   {"guns+keen", "does not have the Musket", "foot+keen"}});
}

TEST_CASE("specials that cannot meet may set one rule") {
    const Scratch scratch;
    const std::string game = game_with(scratch, R"([specials]
fine = { points = 2, rules = { aimed_fire_bonus = 30 }, group = 'sights' }
plain = { points = 1, rules = { aimed_fire_bonus = 25 }, group = 'Sights' }
long = { rules = { aimed_fire_bonus = 31 }, with = 'rifle' }
short = { rules = { aimed_fire_bonus = 32 }, with = 'pistol' })");
    const auto code = [&](const std::string& list) {
        return run({"check", list, "--catalogue", game}).code;
    };
    CHECK(code("6 orc-rifles+fine+plain") == 0);
    CHECK(code("6 orc-rifles+pistol+long+short") == 0);
    CHECK(code("6 orc-rifles+fine+long") == 2);
}

TEST_CASE("a line that states its own fieldcraft is a trial") {
    const Scratch scratch;
    const auto trial_of = [&](const std::string& parent, const std::string& troop,
                              const std::string& keys) {
        game_with(scratch,
                  fmt::format("troops.{0}.hidden = 20\nfactions.own.troops = '{0}'", troop),
                  parent);
        return json_of({"check",
                        scratch.write("list.toml",
                                      fmt::format("catalogue = 'game.toml'\nfaction = 'own'\n"
                                                  "units = [{{ troop = '{}', count = 6, {} }}]",
                                                  troop, keys))})["files"][0]["trial"]
            .dump();
    };
    for (const auto& [parent, troop] : Cases{{"valon", "orc-line"}, {"pike-and-shot", "foot"}}) {
        check_holds(trial_of(parent, troop, "flies = true"), troop + " flies");
        check_holds(trial_of(parent, troop, "hidden = 'none'"),
                    "states hidden none, where the catalogue gives 20");
        CHECK(trial_of(parent, troop, "hidden = 20") == "[]");
    }
    check_holds(
        remarks_of({game_with(scratch, "races.orc.flies = true\ntroops.orc-line.flies = false")},
                   "warnings"),
        "flies has no effect");
}

TEST_CASE("rosters and price lists show states, fieldcraft and ammunition") {
    const Scratch scratch;
    const Names graveyard{"--catalogue", source_path("examples/graveyard.toml")};
    const Names roster = Names{"roster", "4 ghoul-lurkers, 2 bats"} + graveyard;
    const std::string text = clean(replaced(output_of(roster), "#", ""));
    for (const char* part :
         {"Darts, Fangs, Infiltrates 25 cm, Hidden 20 cm, Venom (with the Darts or Fangs)",
          "ammunition for 3 attacks", "Flies. Moves over terrain and figures",
          "Hidden 20 cm. Cannot be shot at from beyond 20 cm, until he has attacked.",
          "Poisoned. At the end of each turn"})
        check_holds(text, part);
    const std::string box = R"(<span class="box"></span>)";
    const std::string page = output_of(roster + Names{"--format", "html"});
    check_holds(page, ">Ammunition</th>");
    check_holds(page, R"("3 boxes">)" + box + box + box + " Darts");
    CHECK(wordings_in(Names{"6 bats"} + graveyard).contains("poisoned"));

    const std::string prices =
        clean(output_of(Names{"export", "--faction", "graveyard", "--format", "text"} + graveyard));
    check_holds(prices, "Poisoned At the end of each turn");
    CHECK(prices.find("Poisoned 0") == std::string::npos);

    const std::string game = game_with(
        scratch, "weapons.musket = { ammo = 2, title = 'Matchlock' }\ntroops.foot.hidden = 15",
        "pike-and-shot");
    const std::string sheet =
        output_of({"roster", "6 foot", "--catalogue", game, "--format", "html"});
    check_holds(sheet, R"("2 boxes">)" + box + box + " Matchlock");
    check_holds(sheet, "Cannot be shot at from beyond 15 U, until it has attacked.");
}

} // namespace
} // namespace muster::test
