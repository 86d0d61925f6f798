#include "reports/files/catalogue_workbook.hpp"
#include "scenarios/reader/formats/toml.hpp"
#include "sim/inputs/catalogue_changes.hpp"
#include "tests/support/program.hpp"
#include "tests/support/property.hpp"
#include "tests/support/workbooks.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

// `export`, and the workbook that `init` writes.
namespace muster::test {
namespace {

int number_from(int low, int high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

std::string awkward_text() {
    static const Names words{"Éloi", "精灵",  "=1*2", "@cmd",   "a, b",     "\"Lucky\"", "No. 5",
                             "8cm",  "3/4",   "12",   "yes",    "<b>&amp;", "x and y",   "#1",
                             "50%",  "star*", "name", "O'Hara", "a|b"};
    return words[number_from(0, static_cast<int>(words.size()) - 1)];
}

/// The number keeps names apart.
std::string awkward_name(int number) { return fmt::format("{} {}", awkward_text(), number); }

Node text_list(const Names& texts) {
    Node list = Node::list();
    for (const std::string& text : texts) list.add("", Node::of_text(text));
    return list;
}

/// Gives about half of the keys a value.
void add_some(Node& entry, const std::vector<std::tuple<std::string, int, int>>& keys) {
    for (const auto& [key, low, high] : keys) {
        if (number_from(0, 1) == 0) entry.add(key, Node::of_number(number_from(low, high)));
    }
    if (number_from(0, 1) == 0) entry.add("title", Node::of_text(awkward_text()));
    if (number_from(0, 1) == 0)
        entry.add("tags", text_list({awkward_text(), awkward_text() + "+"}));
}

void add_series(Node& weapon, const std::string& key, int bands, double first, double step) {
    Node& series = weapon.add(key, Node::list());
    for (int band = 0; band < bands; ++band) series.add("", Node::of_number(first + band * step));
}

/// New specials, weapons, troops and a faction, over a shipped catalogue.
Node random_catalogue(bool of_figures) {
    Node document = Node::table();
    document.add("extends", Node::of_text(of_figures ? "valon" : "pike-and-shot"));
    document.add("name", Node::of_text(awkward_text()));
    Node specials = Node::table();
    Node weapons = Node::table();
    Node troops = Node::table();
    Node faction = Node::table();
    for (int at = number_from(1, 3); at > 0; --at) {
        Node& special = specials.add(awkward_name(at), Node::table());
        special.add(of_figures ? "melee" : "cohesion", Node::of_number(number_from(1, 3)));
        special.add("when", text_list({"moved", "in-melee"}));
        special.add("text", Node::of_text(awkward_text()));
        special.add("turns", Node::list()).children = {Node::of_number(2),
                                                       Node::of_number(number_from(2, 9))};
        add_some(special, {{"points", 0, 9}, {"uses", 1, 5}});
        Node& weapon = weapons.add(awkward_name(10 + at), Node::table());
        const int bands = number_from(1, 6);
        add_series(weapon, "range", bands, number_from(100, 9000) / 1000.0, 7.125);
        add_series(weapon, of_figures ? "impact" : "dice", bands, 6, -1);
        if (of_figures) add_series(weapon, "accuracy", bands, number_from(40, 90), -7);
        Node& troop = troops.add(awkward_name(20 + at), Node::table());
        troop.add("specials", text_list({specials.children.back().key}));
        troop.add(of_figures ? "race" : "type", Node::of_text(of_figures ? "elf" : "reiters"));
        troop.add(of_figures ? "weapons" : "weapon", Node::of_text(weapons.children.back().key));
        for (const char* key : {"points", "move", "vbu", "vd"}) {
            if (!of_figures) troop.add(key, Node::of_number(number_from(1, 20)));
        }
        add_some(troop, {{of_figures ? "accuracy" : "impetus", 0, 20},
                         {of_figures ? "points" : "depth", 1, 24}});
    }
    faction.add("troops", text_list(troops.keys()));
    faction.add("limits", Node::table())
        .add(troops.children[0].key, Node::table())
        .add("max", Node::of_number(number_from(20, 30)));
    document.add("factions", Node::table()).add(awkward_name(30), faction);
    if (of_figures)
        add_some(document.add("experience", Node::table()).add(awkward_name(40), Node::table()),
                 {{"points", -9, 9}, {"initiative", -2, 2}});
    document.add("rules", Node::table()).add("break_percent", Node::of_number(number_from(1, 100)));
    document.add("specials", specials);
    document.add("weapons", weapons);
    document.add("troops", troops);
    return document;
}

Inputs catalogue_named(const std::string& name) {
    Sources sources = gather({name}, std::make_shared<Documents>());
    sources.scenarios.clear();
    return Inputs{std::move(sources)};
}

Names changed_keys(const std::string& old, const std::string& revised) {
    return transformed(changes_between(catalogue_named(old), catalogue_named(revised)),
                       [](const CatalogueChange& change) { return joined(change.keys, "."); });
}

TEST_CASE("a random catalogue, exported as a workbook, reads back with the same values") {
    for (const bool of_figures : {true, false}) {
        const auto property = [&] {
            const Scratch scratch;
            const std::string text = toml_text(random_catalogue(of_figures));
            RC_LOG(text);
            const Inputs inputs = catalogue_named(scratch.write("own.toml", text));
            scratch.write("own.xlsx",
                          catalogue_workbook(*inputs.sources.system, inputs.sources.catalogue,
                                             *inputs.catalogue));
            RC_ASSERT(changed_keys("own.toml", "own.xlsx") == Names{});
        };
        check_property(property, 15);
    }
}

TEST_CASE(
    "the shipped and example catalogues export with the same values, and play the same battles") {
    const Scratch scratch;
    scratch.copy_examples();
    for (const char* name :
         {"valon", "pike-and-shot", "supplement.toml", "baroque-supplement.toml", "variant.toml"}) {
        INFO(name);
        output_of({"export", name, "--output", "out.xlsx", "--force"});
        CHECK(changed_keys(name, "out.xlsx") == Names{});
        CHECK(meaning_of({"out.xlsx"}) == meaning_of({name}));
        CHECK(remarks_of({"out.xlsx"}, "notes").empty());
        for (const auto& [sheet, grid] : sheets_in("out.xlsx")) CHECK(grid.rows.size() > 1);
    }
    output_of({"export", "--output", "valon.xlsx"});
    const Names short_duel = duel({"--battles", "20"});
    CHECK(json_of(short_duel + Names{"--catalogue", "valon.xlsx"})["sides"] ==
          json_of(short_duel)["sides"]);
    output_of({"export", "valon.xlsx", "--output", "again.xlsx"});
    CHECK(bytes_of("again.xlsx") == bytes_of("valon.xlsx"));
}

TEST_CASE("each sheet of an export has a frozen header, and a note on each column") {
    const Scratch scratch;
    for (const char* name : {"examples/supplement.toml", "examples/baroque-supplement.toml"}) {
        output_of({"export", source_path(name), "--output", "out.xlsx", "--force"});
        std::size_t notes = 0;
        std::size_t columns = 0;
        for (int number = 1; const auto& [sheet, grid] : sheets_in("out.xlsx")) {
            check_holds(part_of("out.xlsx", fmt::format("xl/worksheets/sheet{}.xml", number)),
                        R"(ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen")");
            const std::string comments =
                part_of("out.xlsx", fmt::format("xl/comments{}.xml", number++));
            notes += (comments.size() - replaced(comments, "<comment ", "<comment").size());
            columns += grid.rows[0].cells.size();
        }
        CHECK(notes == columns);
    }
}

TEST_CASE("an export has only what its catalogue uses, with any change that was set") {
    const Scratch scratch;
    scratch.write("own.toml",
                  "extends = 'valon'\nremove = ['specials.regimental-colour', 'weapons.poleaxe', "
                  "'troops.ogre-pioneers', 'troops.undead-shamblers']");
    const Names change{"--set", "troops.orc-line.points=33"};
    output_of(Names{"export", "own.toml", "--output", "out.xlsx"} + change);
    const auto troops_of = [](const Names& words) {
        return json_of(Names{"check"} + words)["files"][0]["troops"];
    };
    CHECK(troops_of({"out.xlsx"}) == troops_of(Names{"own.toml"} + change));

    scratch.write("sum.toml", "extends = 'valon'\nraces.Total.points = 3");
    check_holds(refusal_of({"export", "sum.toml", "--output", "sum.xlsx"}),
                "'races.Total' would not read back");
    check_holds(refusal_of({"export", "out.xlsx", "--output", "out.xlsx"}), "would replace");
    check_holds(refusal_of({"export", "--output", "out.ods"}), "writes workbooks as .xlsx");
    check_holds(refusal_of({"export", "valon", "--catalogue", "valon"}), "name the catalogue once");
    CHECK(scratch.names() == Names{"out.xlsx", "own.toml", "sum.toml"});
}

TEST_CASE("init --workbook writes the same game as init") {
    for (const std::string& system : system_names()) {
        const Scratch scratch;
        output_of({"init", "files", "--system", system});
        check_holds(output_of({"init", "book", "--workbook", "--system", system}),
                    "muster duel 'catalogue.xlsx#Red' 'catalogue.xlsx#Blue'");
        CHECK(changed_keys("files/catalogue.toml", "book/catalogue.xlsx") == Names{});
        CHECK(meaning_of({"book/catalogue.xlsx#Red"}) == meaning_of({"files/red.toml"}));
        CHECK(meaning_of({"book/catalogue.xlsx#Blue"}) ==
              meaning_of({"files/blue.csv", "files/catalogue.toml"}));
        check_holds(refusal_of({"init", "book", "--workbook"}), "is there already");
    }
}

TEST_CASE("a price list gives what each option really costs each troop, and the limits and rules") {
    const std::string page = output_of({"export", "valon", "--format", "html"});
    // Veteran is 7, and 5 more for an orc. The militia also give up the -5 of Raw.
    for (const char* part :
         {">The Orcs</h2>",
          R"(<tr><td>Orc Line</td><td class="number">30</td><td class="number">4</td>)",
          "<td>Orc, Average, Regular. Musket, Bayonet</td><td>Veteran +12</td>",
          "<td>Orc, Raw, Militia. Musket</td><td>Veteran +17</td>",
          "Options for the leader: Heroic +16, Aggressive +12, Dastardly -1.",
          "Limits: at most 1 with Regimental Colour",
          "<td>Steel Breastplate</td><td>+1 Steady, in melee.</td>",
          R"(Veteran, as an option</td><td class="long">+2 Melee, +10% Accuracy and +2 Disc)",
          "15 cm: 65% / 6", "House values, not the publisher"})
        check_holds(page, part);
    const std::string own =
        clean(output_of({"export", source_path("examples/supplement.toml"), "--format", "html"}));
    for (const char* part :
         {"<td>Warren Fusiliers</td>", "Friends within 15 cm add 2 to Morale Checks.",
          "at least 50% marked Line"})
        check_holds(own, part);
    check_holds(output_of({"export", source_path("examples/baroque-supplement.toml")}),
                "Troops for any faction");
}

TEST_CASE("the order of a special's rules changes neither its wording nor its export") {
    const Scratch scratch;
    const auto exported = [&](const std::string& parent, const Names& keys) {
        scratch.write("game.toml", "extends = '" + parent + "'\nspecials.a.rules = {" +
                                       joined(keys, ", ") + "}");
        std::filesystem::remove("game.xlsx");
        output_of({"export", "game.toml", "--output", "game.xlsx"});
        const nlohmann::json specials = json_of({"check", "game.xlsx"})["files"][0]["specials"];
        CHECK(specials == json_of({"check", "game.toml"})["files"][0]["specials"]);
        return specials.dump();
    };
    for (auto [parent, keys] : std::map<std::string, Names>{
             {"valon", {"difficult_ground_cost = 1", "linear_obstacle_cost = 0"}},
             {"pike-and-shot", {"max_wheel = 20", "side_move_percent = 100"}}}) {
        const std::string in_order = exported(parent, keys);
        std::ranges::reverse(keys);
        CHECK(exported(parent, keys) == in_order);
    }
}

} // namespace
} // namespace muster::test
