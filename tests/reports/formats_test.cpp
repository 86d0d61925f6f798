#include "reports/numbers.hpp"
#include "scenarios/reader/formats/csv.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <set>

namespace muster::test {
namespace {

using nlohmann::json;

Names lists_of(const System& system) {
    const Names lists = shipped_names(FileKind::list, system.name());
    return {lists.front(), lists.back()};
}

Names duel_of(const System& system) {
    return Names{"duel"} + lists_of(system) + Names{"--battles", "40"};
}

void check_fits(const std::string& text) {
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        CHECK_MESSAGE(display_width(line) <= 100, std::string(line));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
}

void check_keys(const json& object, const Names& keys) {
    for (const std::string& key : keys) CHECK_MESSAGE(object.contains(key), key, " in ", object);
}

/// Every number of a result, in no particular order. NaN would be missing, since JSON has none.
void add_numbers(const json& value, std::multiset<double>& numbers) {
    if (value.is_number()) numbers.insert(value.get<double>());
    if (!value.is_structured()) return;
    if (value.contains("low")) CHECK(value["low"].get<double>() <= value["high"].get<double>());
    if (value.contains("low") && value.contains("value")) { // a commander range has no value
        CHECK(value["low"].get<double>() <= value["value"].get<double>());
        CHECK(value["value"].get<double>() <= value["high"].get<double>());
    }
    for (const json& item : value) add_numbers(item, numbers);
}

std::vector<Names> csv_of(const Names& words) {
    CellGrid grid = read_csv(output_of(words + Names{"--format", "csv"}), {}, ',');
    grid.throw_if_faulty();
    grid.rows.erase(grid.rows.begin());
    return transformed(grid.rows,
                       [](const GridRow& row) { return transformed(row.cells, &GridCell::text); });
}

TEST_CASE("digits follow the interval, and nearly all is never all") {
    CHECK(report::percent_range({0.53456, 0.52412, 0.54499}) == "53% (52-55)");
    CHECK(report::percent_range({0.53456, 0.53312, 0.53599}) == "53.5% (53.3-53.6)");
    CHECK(report::percent({0.9996, 0.98, 1}) == ">99%");
    CHECK(report::percent({0.9996, 0.9993, 0.9998}) == "99.96%");
    CHECK(report::percent({0.0004, 0, 0.02}) == "<1%");
    CHECK(report::percent({1, 0.98, 1}) == "100%");
    CHECK(report::amount_range({4.26, 4.11, 4.41}) == "4.3 (4.1-4.5)");
    CHECK(report::change_range({-0.001, -0.02, 0.018}, 100) == "0 (-2 to +2)");
    CHECK(report::change_range({0, 0, 0}) == "0 (exactly)");
    CHECK(report::grouped(-1'234'567) == "-1,234,567");
}

TEST_CASE("a duel's JSON has its keys, and its counts add up") {
    for (const System* system : systems()) {
        const json duel = json_of(duel_of(*system));
        CHECK(duel["format"] == 1);
        CHECK(duel["command"] == "duel");
        check_keys(duel["run"], {"version", "seed", "lists", "hash", "sources", "commanders"});
        check_keys(duel["examples"], {"typical", "rout", "upset"});
        CHECK(duel["run"]["battles"] == 40);
        CHECK(duel["run"]["complete"] == true);
        const auto sum = [](const json& items, const char* key) {
            double total = 0;
            for (const json& item : items) total += item[json::json_pointer(key)].get<double>();
            return total;
        };
        CHECK(sum(duel["sides"], "/wins") + duel["draws"].get<double>() == 40);
        CHECK(sum(duel["seats"], "/wins") == sum(duel["sides"], "/wins"));
        CHECK(sum(duel["sides"], "/score/value") == doctest::Approx(1));
        CHECK(sum(duel["endings"], "") == 40);
        for (const json& side : duel["sides"]) {
            const json& lost = side["casualties"];
            const doctest::Approx mean{lost["mean"]["value"].get<double>()};
            CHECK(lost["histogram"].size() == side["size"].get<std::size_t>() + 1);
            CHECK(sum(lost["histogram"], "") == 40);
            CHECK(sum(side["lines"], "/lost/value") == mean);
            CHECK(sum(side["losses_by_cause"], "/value") == mean);
            CHECK(side["casualties_in_wins"]["battles"] == side["wins"]);
        }
    }
}

TEST_CASE("CSV holds the same numbers as JSON, even from one pair") {
    for (const Names& words : {duel_of(*systems().back()),
                               Names{"duel", "orc-redcoats", "orc-redcoats", "--battles", "1"}}) {
        const json duel = json_of(words);
        std::multiset<double> in_json;
        add_numbers(duel, in_json);
        std::multiset<double> in_csv;
        int scores = 0;
        for (const Names& cells : csv_of(words)) {
            if (cells[0] == "run" && !duel["run"].value(cells[2], json{}).is_number()) continue;
            for (std::size_t at = 3; at < cells.size(); ++at) {
                add_numbers(json::parse(cells[at], nullptr, false), in_csv);
            }
            if (cells[0] != "sides" || cells[2] != "score") continue;
            CHECK(json::parse(cells[3]) == duel["sides"][scores++]["score"]["value"]);
        }
        CHECK(scores == 2);
        CHECK(in_csv == in_json);
    }
}

TEST_CASE("commas, quotes and accents in a name survive, and formulas and control codes do not") {
    const auto named = [](const std::string& name) {
        return duel_of(*systems().front()) + Names{"--set", "first.name=" + name};
    };
    const auto name_in_csv = [&](const std::string& name) {
        for (const Names& cells : csv_of(named(name))) {
            if (cells[0] == "sides" && cells[2] == "name") return cells[3];
        }
        return std::string{};
    };
    const std::string name = "Éloi's \"Own\", 第三; ½";
    check_holds(output_of(named(name)), name);
    CHECK(json_of(named(name))["sides"][0]["name"] == name);
    CHECK(name_in_csv(name) == name);
    CHECK(name_in_csv("=1+1") == "'=1+1");
    CHECK(output_of(named("a\x1B[2Jb")).find('\x1B') == std::string::npos);
}

TEST_CASE("text fits 100 columns, whatever the names") {
    std::string wide;
    for (int count = 0; count < 70; ++count) wide += "龍";
    const Scratch scratch;
    for (const System* system : systems()) {
        const Names lists = lists_of(*system);
        check_fits(output_of(duel_of(*system)));
        check_fits(output_of(Names{"replay", "--battles", "2"} + lists));
        check_fits(output_of(Names{"check", system->default_catalogue()} + lists));
        for (const std::string topic : {"troops", "rules", "weights"}) {
            check_fits(output_of({"list", topic, "--system", system->name()}));
        }
        scratch.write("long.toml", "extends = '" + lists[0] + "'\nname = '" + wide +
                                       "'\nunits.1.name = '" + std::string(150, 'x') + "'");
        check_fits(output_of({"duel", "long.toml", "long.toml", "--battles", "4"}));
        check_fits(output_of({"replay", "long.toml", "long.toml", "--practice", "0"}));
        check_fits(output_of({"check", "long.toml"}));
    }
    check_fits(output_of({"list"}));
}

void check_flintloque_event(const json& event) {
    const auto sum = [](const json& modifiers) {
        int total = 0;
        for (const json& amount : modifiers) total += amount.get<int>();
        return total;
    };
    const auto number = [&](const char* key) { return event[key].get<int>(); };
    if (event["type"] == "move") {
        CHECK(std::set<json>{"double", "quick", "slow", "half_step"}.contains(event["march"]));
    } else if (event["type"] == "shot") {
        CHECK(std::clamp(sum(event["modifiers"]), 0, 100) == number("accuracy"));
        CHECK(number("column") >= 1);
        if (event["result"] == "hit") CHECK(number("roll") <= number("accuracy"));
        if (event["result"] == "miss") CHECK(number("roll") > number("accuracy"));
    } else if (event["type"] == "steady") {
        CHECK(number("die") + number("steady") - number("impact") - (event["shaken"] ? 1 : 0) ==
              number("total"));
        CHECK(event["out_of_action"] == (number("total") < 0));
    } else if (event["type"] == "melee") {
        for (const int fighter : {0, 1}) {
            CHECK(event["dice"][fighter].get<int>() + sum(event["modifiers"][fighter]) ==
                  event["totals"][fighter].get<int>());
        }
    }
}

TEST_CASE("replay events have their keys, and their dice and modifiers add up") {
    const std::map<std::string, Names> keys{
        {"move", {"unit", "from", "to"}},
        {"shot", {"unit", "target", "weapon", "range", "column", "aimed", "roll", "result"}},
        {"steady", {"unit", "die", "steady", "impact", "shaken", "hits", "out_of_action"}},
        {"melee", {"unit", "target"}},
        {"reload", {"unit"}},
        {"removed", {"unit"}},
        {"volley", {"unit", "target", "dice", "hits"}},
        {"cohesion", {"unit", "die", "vbu", "hits", "disordered", "critical", "losses"}}};
    for (const System* system : systems()) {
        std::set<std::string> types;
        for (const std::string battle : {"0", "1", "2", "3"}) {
            const json replay = json_of(Names{"replay"} + lists_of(*system) +
                                        Names{"--commander", "rush,balanced", "--battle", battle});
            std::map<int, int> side_of_id;
            for (const json& unit : replay["units"]) side_of_id[unit["id"]] = unit["side"];
            std::array removed{0, 0};
            for (const json& event : replay["events"]) {
                check_keys(event, {"turn", "text"});
                const std::string& type = *types.insert(event["type"]).first;
                if (keys.contains(type)) check_keys(event, keys.at(type));
                if (event.contains("unit")) REQUIRE(side_of_id.contains(event["unit"]));
                if (type == "removed") ++removed[side_of_id[event["unit"]]];
                if (system->name() == "flintloque") check_flintloque_event(event);
            }
            CHECK(replay["casualties"] == json(removed));
        }
        CHECK(std::ranges::includes(types, Names{"melee", "move", "removed"}));
    }
}

TEST_CASE("the golden transcript") {
    check_snapshot("flintloque-battle.txt",
                   output_of({"replay", source_path("examples/orcs.toml"),
                              source_path("examples/elves.csv"), "--scenario",
                              source_path("examples/scenario.toml"), "--commander", "rush,hold"}));
}

} // namespace
} // namespace muster::test
