#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace muster::test {
namespace {

/// A man's Steady Check against Impact 4 is the bare die. A 1 gives 4 hits, which kill him, 2-3
/// give 3, 4-6 give 2, and 7-8 give 1. His gun hits on 01-10, where there is no double.
constexpr const char* trigger_figures = R"(
format = 1
extends = "valon"
races.man = { points = 9, steady = 4, wounds = 4, march = { double = 24, quick = 18, slow = 12, half_step = 6 } }
weapons.gun = { reload_steps = 1, range = [30], accuracy = [10], impact = [4], tags = ["lead"] }
weapons.blunt = { reload_steps = 1, range = [30], accuracy = [5], impact = [4], ammo = 1 }
troops.man = { race = "man", weapons = ["gun"] }
troops.oaf = { race = "man", weapons = ["blunt"] }
troops.lurker = { race = "man", weapons = ["gun"], hidden = 8 }
[specials]
venom = { on = "hit", to = "opponent", give = "poisoned", lasts = 2 }
lead-venom = { on = "hit", to = "opponent", give = "poisoned", with = ["lead"] }
poisoned = { on = "turn-end", strike = 3 }
undying = { on = "removed", roll = 7, revive = true, uses = 1 }
lucky = { on = "best-roll", roll = 6, to = "opponent", shake = true }
thorns = { on = "was-hit", to = "opponent", strike = 4, against_weapon = ["lead"] }
keg = { on = "removed", to = "enemies", aura = 15, strike = 4 }
trophy = { on = "kill", give = "proud" }
proud = { morale = 1 }
terror = { on = "contact", to = "opponent", test = -2 }
spikes = { on = "contacted", to = "opponent", strike = 15 }
fearless = { immune = ["terror"] }
sharp = { ignores = ["light_cover"] }
prayer = { on = "action", give = "proud" }
banner = { morale = 1, aura = 1 }
)";

constexpr const char* trigger_units = R"(
format = 1
extends = "pike-and-shot"
troops.mob = { points = 9, type = "irregular-foot", move = 8, vbu = 1, impetus = 1, vd = 1, depth = 6 }
troops.shot = { points = 9, type = "muskets", move = 6, vbu = 1, impetus = 0, vd = 1, depth = 4, weapon = "gun" }
troops.cannon = { points = 9, type = "artillery", move = 3, vbu = 1, impetus = 0, vd = 1, depth = 4, weapon = "gun" }
weapons.gun = { range = [20], dice = [1] }
[specials]
war-cry = { on = "contact", roll = 5, to = "opponent", shake = true }
last-volley = { on = "contacted", to = "opponent", strike = 2 }
burning = { on = "turn-end", test = 0 }
fire-pots = { on = "hit", to = "opponent", give = "burning" }
lucky = { on = "best-roll", to = "opponent", test = 0 }
undying = { on = "removed", roll = 4, revive = true }
stakes = { denies = ["impetus"] }
prayer = { on = "action", to = "friend", within = 5, rally = true }
)";

Names shot_words(const std::string& firer, const std::string& target) {
    return Names{"odds", "shot", "--catalogue", "game.toml", "--range", "10"} +
           Names{"--firer", firer, "--target", target};
}

Names melee_words(const std::string& attacker, const std::string& defender) {
    return Names{"odds", "melee", "--catalogue", "game.toml"} +
           Names{"--attacker", attacker, "--defender", defender};
}

nlohmann::json shot_json(const std::string& firer, const std::string& target,
                         const Names& more = {}) {
    return json_of(shot_words(firer, target) + more);
}

nlohmann::json melee_json(const std::string& attacker, const std::string& defender,
                          const Names& more = {}) {
    return json_of(melee_words(attacker, defender) + more);
}

void check_exact(const nlohmann::json& chance, double expected) {
    CHECK(chance.get<double>() == doctest::Approx(expected).epsilon(1e-9));
}

nlohmann::json chance_for(const nlohmann::json& list, const std::string& special) {
    for (const nlohmann::json& each : list) {
        if (each["special"] == special) return each["chance"];
    }
    return 0;
}

void check_same_chances(const nlohmann::json& first, const nlohmann::json& second) {
    for (const auto& [key, value] : first.items()) {
        INFO(key);
        if (value.is_number_float()) check_exact(second.at(key), value);
        if (!value.is_array() || value.empty() || !value[0].is_number_float()) continue;
        REQUIRE(second.at(key).size() == value.size());
        for (std::size_t at = 0; at < value.size(); ++at) check_exact(second[key][at], value[at]);
    }
}

} // namespace

TEST_CASE("the odds of a shot include a state that it gives, to the end of the turn") {
    const Scratch scratch;
    scratch.write("game.toml", trigger_figures);
    check_exact(shot_json("man", "man")["falls"], 0.1 * 0.1);
    // Once he is wounded he is Shaken, so the poison's check is the bare die too.
    const nlohmann::json odds = shot_json("man+venom", "man");
    check_exact(odds["falls"], 0.1 * (0.1 + 0.2 * 0.8 + 0.3 * 0.6 + 0.2 * 0.3));
    check_exact(odds["hit"], 0.1);
    check_exact(odds["hits"][2], 0.1 * 0.3);
    check_exact(chance_for(odds["states_given"], "poisoned"), 0.1 * 0.8);
    check_exact(chance_for(odds["triggers"], "poisoned"), 0.1 * 0.7); // the dead do not check
    check_holds(output_of(shot_words("man+venom", "man")), "the target is given poisoned");

    check_exact(shot_json("man+lead-venom", "man")["falls"], odds["falls"]);
    check_exact(shot_json("oaf+lead-venom", "man")["falls"], 0.05 * 0.1);
}

TEST_CASE("the odds of a shot include best-roll, was-hit, removed, kill and revive") {
    const Scratch scratch;
    scratch.write("game.toml", trigger_figures);
    check_exact(chance_for(shot_json("oaf+lucky", "man")["triggers"], "lucky"), 0.1 * 0.5);
    check_exact(shot_json("man", "man+thorns")["firer_falls"], 0.1 * 0.8 * 0.1);
    CHECK_FALSE(shot_json("oaf", "man+thorns").contains("firer_falls"));
    check_exact(shot_json("man", "man+keg")["firer_falls"], 0.01 * 0.1);
    check_exact(shot_json("2 man", "man+keg")["firer_falls"], 0.0232 * (1 - 0.9 * 0.9));
    check_exact(shot_json("man", "man+undying")["falls"], 0.01 * 0.6);
    // One of two shots hits and kills (0.018), or both hit, for 4 hits or more (0.01 x 0.52).
    check_exact(shot_json("2 man", "man+undying")["falls"], 0.0232 * 0.6);
    // The kill is the first firer's only if his own hits were fatal.
    check_exact(chance_for(shot_json("1 man+trophy, 1 man", "man")["triggers"], "trophy"), 0.01);
    check_exact(chance_for(shot_json("1 man, 1 man+trophy", "man")["triggers"], "trophy"), 0.0132);
}

TEST_CASE("the odds of a move into melee include what contact sets off") {
    const Scratch scratch;
    scratch.write("game.toml", trigger_figures);
    const nlohmann::json plain = melee_json("man", "man");
    check_same_chances(plain, melee_json("man+terror", "man"));
    check_same_chances(plain, melee_json("man+terror", "man+fearless", {"--moved"}));
    // At -2 he routs on 1-2 and flees on 3-6.
    const nlohmann::json odds = melee_json("man+terror", "man", {"--moved"});
    check_exact(odds["no_fight"], 0.6);
    check_exact(odds["attacker_wins"], 0.4 * 0.55);
    check_exact(odds["defender_falls"], 0.2 + 0.4 * plain["defender_falls"].get<double>());
    const nlohmann::json impaled = melee_json("man", "man+spikes", {"--moved"});
    check_exact(impaled["no_fight"], 1);
    check_exact(impaled["attacker_falls"], 1);
    check_exact(melee_json("man+undying", "man")["attacker_falls"],
                0.6 * plain["attacker_falls"].get<double>());
}

TEST_CASE("each way of working out Flintloque's odds gives the same chances") {
    const Scratch scratch;
    scratch.write("game.toml", trigger_figures);
    // An action never fires in an attack, but its mere presence rules out the quick way.
    for (const char* target : {"elf-line", "elf-hussars"}) {
        check_same_chances(shot_json("2 orc-line, 1 orc-rifles", target),
                           shot_json("2 orc-line+prayer, 1 orc-rifles", target));
    }
    // With an aura about, every attacker is followed to the end.
    check_same_chances(melee_json("2 man+undying", "man+venom"),
                       melee_json("2 man+undying+banner", "man+venom"));
    check_same_chances(shot_json("3 orc-line+venom", "man+undying"),
                       shot_json("3 orc-line+venom+banner", "man+undying"));
}

TEST_CASE("odds honour hiding and cancelled modifiers, and refuse too large an attack") {
    const Scratch scratch;
    scratch.write("game.toml", trigger_figures);
    check_holds(refusal_of(shot_words("man", "lurker")), "cannot be shot at from beyond 8 cm");
    const Names in_cover = shot_words("man+sharp", "man") + Names{"--cover", "light"};
    check_exact(json_of(in_cover)["hit"], 0.1);
    check_holds(output_of(in_cover), "no light cover because of sharp");
    check_holds(refusal_of(shot_words("20 man", "man+keg")), "too many outcomes");
}

TEST_CASE("Baroque odds include an attack's triggers") {
    const Scratch scratch;
    scratch.write("game.toml", trigger_units);
    // Two dice hit 12 times in 36. VBU 1 then routs unless it rolls a 1.
    check_exact(shot_json("shot", "mob")["routed"], 1.0 / 3 * 5 / 6);
    check_exact(shot_json("shot", "mob+undying")["routed"], 1.0 / 3 * 5 / 6 / 2);
    // A unit that passes is disordered, so a second test costs its last VBU even if it is passed.
    const nlohmann::json burnt = shot_json("shot+fire-pots", "mob");
    check_exact(burnt["routed"], 1.0 / 3);
    check_exact(chance_for(burnt["states_given"], "burning"), 1.0 / 3 / 6);
    check_exact(shot_json("shot+lucky", "mob")["routed"], 11.0 / 36 * 5 / 6 + 1.0 / 36);

    const Names charge{"--charge"};
    check_exact(melee_json("mob", "mob+last-volley", charge)["no_fight"], 1.0 / 3 * 5 / 6);
    check_exact(melee_json("mob", "cannon+undying", charge)["defender_routs"], 0.5);
    const auto wins = [&](const Names& more) {
        return melee_json("foot", "foot", charge + more)["attacker_wins"].get<double>();
    };
    check_exact(melee_json("foot+war-cry", "foot", charge)["attacker_wins"],
                wins({"--defender-state", "disordered"}) / 3 + wins({}) * 2 / 3);
    CHECK(melee_json("mob", "mob", charge)["attacker_dice"] == 2);
    CHECK(melee_json("mob", "mob+stakes", charge)["attacker_dice"] == 1);
    check_same_chances(melee_json("2 foot", "foot", charge),
                       melee_json("2 foot", "foot+prayer", charge));
}

} // namespace muster::test
