#include "tests/support/program.hpp"
#include "tests/support/workbooks.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace muster::test {
namespace {

std::size_t times_in(const std::string& text, const std::string& part) {
    return (text.size() - replaced(text, part, "").size()) / part.size();
}

void check_reads_back(const std::string& list) {
    INFO(list);
    std::filesystem::create_directory("sent");
    output_of({"roster", list, "--output", "sent/list.txt"});
    const auto read = [](const std::string& name) {
        nlohmann::json file = json_of({"check", name})["files"][0];
        for (const char* key : {"file", "hash", "source", "warnings"}) file.erase(key);
        return file.dump(1);
    };
    CHECK(read("sent/list.txt") == read(list));
    CHECK(remarks_of({"sent/list.txt"}, "warnings").find("total") == std::string::npos);
}

TEST_CASE("a roster's text reads back as the same list") {
    const Scratch scratch;
    scratch.copy_examples();
    for (const std::string& list :
         shipped_names(FileKind::list) + Names{"orcs.toml", "warren.toml", "baroque-army.toml",
                                               "8 orc-line, 2 orc-rifles+elite"})
        check_reads_back(list);
    check_reads_back(scratch.write("odd.toml", R"toml(name = "Total: \"war\" [5 pts] +"
points_limit = 900
units = [
  { troop = "orc-line", name = "Grubb, the \"Lucky\": x2 = (1)", reputation = "heroic", march = { quick = 17.5 }, points = 50 },
  { troop = ["elf-hussars", "veteran"], count = 2, mount = "none", weapons = ["rifle", "sword"], reserve = true, tags = ["a, b"] },
  { race = "dwarf", elite = true, count = 3, title = "3 pts", leader = false },
  { troop = "orc-militia", count = 0, options = ["sword"] },
])toml"));
    check_reads_back(
        scratch.write("book.txt", "catalogue: pike-and-shot\n4 Gallopers: troop = none, type = GA, "
                                  "M = 10, VBU = 5, VD = 2\n1 Guns (*)"));
    output_of({"roster", "swedish", "imperial", "--output", "two.txt"});
    check_holds(refusal_of({"check", "two.txt"}), "A file holds one list");
}

TEST_CASE("a Section Roster has a row for each figure, with its final stats and its boxes") {
    const Names words{"roster",
                      "1 orc-rifles+heroic, 2 orc-grenadiers, 2 elf-hussars+steel-breastplate"};
    const std::string text = clean(output_of(words));
    // An orc's 4 Steady and 1 Melee, with Experienced, Grenadier and a bayonet, at 20% off his
    // marches.
    for (const char* part :
         {"Steady 5, Wounds 4, Melee +4, Accuracy 0%, Discipline +1, Marches 19.2/14.4/9.6/4.8",
          "Horse: Steady 4, Wounds 4, Marches 40/30/20/10",
          "Rifle. 20 cm: 70% / 6; 40 cm: 60% / 6; 60 cm: 50% / 5; 80 cm: 35% / 4; Reload 2",
          "Heroic. +2 to Morale Checks within 15 cm.", "Steel Breastplate. +1 Steady, in melee.",
          "when 3 of 5 are", "House values"})
        check_holds(text, part);
    CHECK(text.find("Carbine") == std::string::npos);
    const std::string page = output_of(words + Names{"--format", "html"});
    CHECK(times_in(page, R"(<tr><td class="number">)") == 5);
    CHECK(times_in(page, R"(class="leader")") == 1);
    CHECK(times_in(page, R"(class="box")") == 4 + 2 * 4 + 2 * (3 + 4));
    CHECK(times_in(page, R"(class="box round")") == 2 + 2 * (1 + 1) + 2 * 1);
}

TEST_CASE("an army sheet has a box for each point of VBU, and the break point") {
    const std::string page = output_of({"roster", "1 tercio, 3 foot+regimental-gun, 1 guns",
                                        "--catalogue", "pike-and-shot", "--format", "html"});
    CHECK(times_in(page, R"(class="box")") == 2 * 5 + 3 * 5 + 1);
    for (const char* part : {"Total VD: 11", "Break point: 6 VD lost", "Regimental Gun", "5 U: +4"})
        check_holds(page, part);
}

TEST_CASE("roster gives the data of check, keeps users' text as text, and takes only legal lists") {
    CHECK(json_of({"roster", "swedish", "orc-redcoats"})["files"] ==
          json_of({"check", "swedish", "orc-redcoats"})["files"]);
    const std::string page =
        output_of({"roster", "orc-redcoats", "--set", "first.units.1.name=<script>", "--set",
                   "first.name=<script>", "--format", "html"});
    CHECK(times_in(page, "<script>") == 0);
    CHECK(times_in(page, "&lt;script&gt;") == 3);
    check_holds(refusal_of({"roster", source_path("examples/catalogue.toml")}),
                "is a catalogue, not a list");
    check_holds(refusal_of({"roster", "2 orc-line"}), "a legal one has 5 to 20");
}

} // namespace
} // namespace muster::test
