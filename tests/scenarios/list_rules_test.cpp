#include "tests/support/army_books.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

// Limits by points, allies, swaps, a troop's own options and unique troops, in a user's lists.
namespace muster::test {
namespace {

/// A folder with one of the army books in it, as `book.toml`.
class ArmyBook {
public:
    explicit ArmyBook(std::string_view text = flintloque_book) { write("book.toml", text); }

    std::string write(const std::string& name, std::string_view text) const {
        return scratch_.write(name, text);
    }

private:
    Scratch scratch_;
};

Names book_check(const std::string& list, const Names& settings = {}) {
    Names words{"check", list, "--catalogue", "book.toml"};
    for (const std::string& setting : settings) words = words + Names{"--set", setting};
    return words;
}

nlohmann::json book_list(const std::string& list, const Names& settings = {}) {
    return json_of(book_check(list, settings))["files"][0];
}

bool book_allows(const std::string& list, const Names& settings = {}) {
    return book_list(list, settings)["legal"].get<bool>();
}

std::string book_fault(const std::string& list, const Names& settings = {}) {
    return clean(refusal_of(book_check(list, settings)));
}

std::string book_refusal(const std::string& setting) {
    return clean(refusal_of({"check", "book.toml", "--set", setting}));
}

const std::string in_crypt = "first.faction=crypt";
const std::string in_hunt = "first.faction=hunt";
const std::string in_crown = "first.faction=crown";

TEST_CASE("a limit per points counts the full multiples of the list's limit, or else of its cost") {
    const ArmyBook book;
    CHECK(book_allows("1 witch, 8 ghouls, 1 bats", {in_crypt})); // 30 + 160 + 10 = 200
    const std::string fault = book_fault("1 witch, 8 ghouls", {in_crypt});
    check_holds(fault, "The Crypt takes at most 1 witch for each full 200 points (book.toml:");
    check_holds(fault, "has 1 among its 9 figures, which cost 190 points. Drop 1, such as witch");
    CHECK(book_allows("2 witch, 8 ghouls", {in_crypt, "first.points_limit=400"}));
    check_holds(book_fault("2 witch, 8 ghouls", {in_crypt, "first.points_limit=399"}),
                "with a limit of 399 points. Drop 1");
}

TEST_CASE("a minimum per points grows with the list, and leaves the maximum open") {
    const ArmyBook book{baroque_book};
    CHECK(book_allows("7 foot", {in_crown}));
    CHECK(book_allows("1 foot, 2 horse, 1 guard, 1 guns, 1 scots", {in_crown})); // 125 points
    check_holds(book_fault("1 foot, 2 horse, 1 guard, 1 guns, 1 scots",
                           {in_crown, "first.points_limit=240"}),
                "with a limit of 240 points. Add 2 foot");
}

TEST_CASE("a share of the points is of the list's cost, and its mend is enough") {
    const ArmyBook book;
    CHECK(book_allows("7 ghouls, 6 bats", {in_crypt})); // 60 of 200 is just 30%
    // 70 of 210 is 7 over. 10 fewer leaves 60 of 200, and 24 more makes it 70 of 234.
    check_holds(book_fault("7 ghouls, 7 bats", {in_crypt}),
                "has 70 of its 210 points (33.3%) in them. Drop 10 points of bats, or add 24 "
                "points of other troops");
    CHECK(book_allows("1 ghouls, 4 drummer", {in_crypt})); // 20 of 80
    // 20 of 95 is 3.75 under. 5 more makes it 25 of 100, and 15 fewer leaves 20 of 80.
    check_holds(book_fault("1 ghouls, 5 drummer", {in_crypt}),
                "Add 5 points of line, such as ghouls, or drop 15 points of other troops");
}

TEST_CASE("allies come from one faction, with its options, up to their share") {
    const ArmyBook book;
    CHECK(book_allows("6 hunters, 2 elves", {in_hunt})); // 50 of 200
    check_holds(clean(output_of(book_check("6 hunters, 2 dwarves", {in_hunt}))),
                "Allies from Hill take 50 of its 200 points (25%)");
    check_holds(book_fault("5 hunters, 2 elves", {in_hunt}),
                "has 50 of its 175 points (28.6%) in them. Drop 9 points of allies, or add 25");
    check_holds(book_fault("6 hunters, 1 elves, 1 dwarves", {in_hunt}),
                "takes allies from one faction, and the list has them from Oak and Ash and hill");
    CHECK(book_allows("6 hunters, 1 elves+shield", {in_hunt}));
    check_holds(book_fault("6 hunters, 1 dwarves+rifle-for-musket", {in_hunt}),
                "rifle-for-musket is not an option of hill");
    check_holds(book_fault("6 hunters, 1 bats", {in_hunt}), "not a troop of hunt or its allies");
    check_holds(book_fault("6 elves, 1 hunters", {"first.faction=wood"}), "is not a troop of Oak");
}

TEST_CASE("a swap takes one thing for another, at the difference in price") {
    const ArmyBook book;
    const auto line = book_list("4 hunters + Rifle for Musket, 2 hunters", {in_hunt})["lines"][0];
    CHECK(line["troop"] == "hunters+rifle-for-musket");
    CHECK(line["each"] == 25 - 10 + 14);
    Names weapons;
    for (const auto& stat : line["profile"]) {
        if (stat["name"] == "weapon") weapons.push_back(stat["value"]);
    }
    CHECK(weapons == Names{"rifle", "bayonet"});
    CHECK(book_allows("4 hunters+rifle-for-musket+shield-for-bayonet, 2 hunters", {in_hunt}));
    CHECK(book_list("5 hunters+shield-for-bayonet")["points"] == 5 * (25 - 1 + 2));
    CHECK(book_list("5 drummer+pistol+rifle-for-drum")["lines"][0]["troop"] ==
          "drummer+rifle-for-drum+pistol");
    CHECK(book_list("5 ghouls+veteran-for-average")["points"] == 5 * 25);
    check_holds(book_fault("5 hunters+rifle-for-musket", {in_hunt}), "at most 4 rifle-for-musket");
    check_holds(book_fault("5 hunters+rifle", {in_hunt}), "rifle is not an option of hunt");
    check_holds(book_fault("5 ghouls+rifle-for-musket", {in_crypt}), "not an option of The Crypt");
}

TEST_CASE("a swap that cannot be made is refused with its cause") {
    const ArmyBook book;
    check_holds(book_fault("5 bats+rifle-for-musket"), "needs a musket of the troop's own");
    check_holds(book_fault("5 bats+musket+rifle-for-musket"), "needs a musket of the troop's own");
    check_holds(book_fault("5 ghouls+rifle-for-musket+pistol-for-musket"), "cannot take pistol");
    check_holds(book_fault("5 ghoul+musket+rifle-for-musket"), "must start from a troop");
    check_holds(book_fault("5 ghouls+rifel-for-musket"), "Did you mean 'rifle'?");
    check_holds(book_fault("5 ghouls+veteran-for-musket"), "cannot take the place of");
    check_holds(
        clean(output_of({"check", "book.toml", "--set", "factions.hunt.options=musket for rifle"})),
        "musket-for-rifle has no effect");
}

TEST_CASE("in Baroque a swap changes the weapon or a special") {
    const ArmyBook book{baroque_book};
    const auto list = book_list("3 foot+carbine-for-musket, 3 foot+pavises-for-stakes", {in_crown});
    CHECK(list["legal"] == true);
    CHECK(list["lines"][0]["each"] == 20);
    check_holds(list["lines"][0]["profile"].dump(), "carbine");
    CHECK(list["lines"][1]["each"] == 20 - 2 + 5);
    CHECK(list["lines"][1]["troop"] == "foot+pavises-for-stakes");
    CHECK(list["specials"].size() == 2);
    check_holds(book_fault("6 foot+carbine-for-stakes"), "room for the carbine");
    check_holds(book_fault("6 horse+carbine-for-musket"), "needs a musket");
    const Inputs inputs = inputs_of({"book.toml"});
    const Catalogue& catalogue = *inputs.catalogue;
    const auto hash_of_ten = [&](const std::string& text) {
        UnitType unit = inputs.unit_named(text);
        unit.hash = hash_of_parts(unit);
        return catalogue.make_army({{unit, 10}})->hash;
    };
    CHECK(hash_of_ten("foot") != hash_of_ten("foot+carbine-for-musket"));
}

TEST_CASE("a troop's own options take the place of its faction's") {
    const ArmyBook book;
    const auto list = book_list("5 ghouls+veteran, 1 drummer+great-drum-for-drum", {in_crypt});
    CHECK(list["legal"] == true);
    CHECK(list["points"] == 5 * 25 + 15 - 5 + 8);
    check_holds(book_fault("5 ghouls, 1 drummer+veteran", {in_crypt}),
                "veteran is not an option of drummer, which has great-drum-for-drum");
    check_holds(book_fault("9 ghouls, 1 witch+heroic", {in_crypt}),
                "heroic is not an option of witch, which has none");
    CHECK(book_allows("9 ghouls, 1 witch+leader", {in_crypt}));
}

TEST_CASE("any list has at most one of a unique troop") {
    const ArmyBook book;
    CHECK(book_allows("1 baron, 5 ghouls"));
    check_holds(book_fault("3 baron, 5 ghouls"), "and the list has 3. Drop 2");
    check_holds(book_fault("1 baron, 1 baron+veteran, 5 ghouls", {in_crypt}),
                "baron is unique (book.toml:");
}

TEST_CASE("list rules that mean nothing are refused") {
    const ArmyBook book;
    check_holds(book_refusal("factions.crypt.limits.bats.per_points=100"), "needs a min or a max");
    check_holds(book_refusal("factions.crypt.limits.witch.per_points=0"), "per_points");
    check_holds(book_refusal("factions.crypt.limits.bats.min_points_share=40"),
                "at least 40% and at most 30% of its points in bats");
    check_holds(book_refusal("factions.hunt.allies=wod"), "Did you mean 'wood'?");
    check_holds(book_refusal("factions.hunt.allies=hunt"), "cannot be its own ally");
    check_holds(book_refusal("factions.crypt.allies_share=10"), "needs allies");
    check_holds(book_refusal("factions.hunt.allies=" + joined(Names(17, "wood"), "+")),
                "the limit is 16");
    check_holds(book_refusal("troops.witch.options=sheild"), "Did you mean 'shield'?");
}

TEST_CASE("a swap reads the same from a sheet, a text list and a roster") {
    const ArmyBook book;
    const std::string typed = "2 hunters+rifle-for-musket+shield-for-bayonet, 4 hunters";
    output_of({"roster", typed, "--catalogue", "book.toml", "--output", "roster.txt"});
    const Names files{
        "roster.txt",
        book.write("a.csv", "Count,Troop,Options\n2,Hunters,\"Rifle for Musket, Shield for "
                            "Bayonet\"\n4,Hunters,\n"),
        book.write("b.txt", "2x Hunters: Long Gun for Musket, shield for bayonet\n4x Hunters\n"),
        book.write("c.txt",
                   "2 Hunters with rifles for muskets and shields for bayonets\n4 Hunters\n"),
        book.write("d.toml", "units = [{ troop = 'hunters+rifle for musket', count = 2, options = "
                             "['rifle-for-musket', 'shield for bayonet'] }, "
                             "{ troop = 'hunters', count = 4 }]")};
    for (const std::string& file : files) {
        INFO(file);
        const auto list = book_list(file, {in_hunt});
        CHECK(list["lines"][0]["troop"] == "hunters+rifle-for-musket+shield-for-bayonet");
        CHECK(list["points"] == 2 * 30 + 4 * 25);
        CHECK(list["legal"] == true);
    }
}

TEST_CASE("list rules are read from sheets as a designer writes them") {
    const ArmyBook book;
    book.write("factions.csv", "Faction,Troops,Options,Allies,Allies %\n"
                               "raid,Ghouls,Long Gun for Musket,\"Oak and Ash, hill\",20%\n");
    book.write("more.toml", "extends = 'book.toml'\n"
                            "tables = { factions = 'factions.csv', troops = 'troops.csv' }");
    book.write("troops.csv", "Troop,Options,Unique\nbats,shield,yes\nghouls,none,\n");
    const auto file = json_of({"check", "more.toml"})["files"][0];
    const auto& raid = file["factions"].back();
    CHECK(raid["options"] == nlohmann::json{"rifle-for-musket"});
    CHECK(raid["allies"] == nlohmann::json::array({"wood", "hill"}));
    CHECK(raid["allies_share"] == 20);
    CHECK(file["troop_rules"][0].dump() == R"({"options":[],"troop":"ghouls","unique":false})");
    CHECK(file["troop_rules"][1].dump() ==
          R"({"options":["shield"],"troop":"bats","unique":true})");

    // What a troop carries is not what it may buy.
    book.write("troops.csv", "Troop,Weapons,Equipment\nbats,bayonet,Bayonet\n");
    CHECK(json_of({"check", "more.toml"})["files"][0]["troop_rules"][0]["troop"] == "drummer");
}

TEST_CASE("list rules make the round trip through a workbook") {
    for (const std::string_view text : {flintloque_book, baroque_book}) {
        const ArmyBook book{text};
        output_of({"export", "book.toml", "--output", "book.xlsx"});
        const auto written = json_of({"check", "book.toml"})["files"][0];
        const auto read = json_of({"check", "book.xlsx"})["files"][0];
        CHECK(read["factions"] == written["factions"]);
        CHECK(read["troop_rules"] == written["troop_rules"]);
        CHECK(read["troop_rules"].size() == 3);
    }
    const ArmyBook book;
    output_of({"export", "book.toml", "--faction", "hunt", "--output", "hunt.xlsx"});
    CHECK(json_of({"check", "hunt.xlsx"})["files"][0]["factions"].size() == 3);
}

TEST_CASE("a price list and a roster word the list rules") {
    const ArmyBook book;
    const std::string prices = clean(output_of({"export", "book.toml", "--format", "html"}));
    for (const char* words :
         {"at most 1 Witch for each full 200 points", "at most 30% of its points in Bats",
          "at least 25% of its points in troops marked Line", "Long Gun in place of Musket +4",
          "Great Drum in place of Drum +3", "Veteran +5 (not Drummer or Witch)",
          "Unique: at most one in a list",
          "up to 25% of its points on troops from one of Oak and Ash or Hill"})
        check_holds(prices, words);
    const std::string roster =
        output_of({"roster", "4 hunters+rifle-for-musket, 1 elves", "--catalogue", "book.toml",
                   "--set", in_hunt, "--format", "html"});
    check_holds(roster, "Long Gun in place of Musket");
    check_holds(roster, "Allies from Oak and Ash take 25 of its 141 points (17.7%)");
}

TEST_CASE("diff shows a change of list rules, and the lists that it makes illegal") {
    const ArmyBook book;
    book.write("new.toml", "extends = 'book.toml'\ntroops.ghouls.options = []\n"
                           "troops.bats.unique = true\nfactions.hunt.allies_share = 10");
    const auto diff =
        json_of({"diff", "book.toml", "new.toml", "5 ghouls, 2 bats", "--battles", "2"});
    CHECK(diff["changes"].size() == 3);
    check_holds(diff["changes"].dump(), "troops.ghouls.options");
    CHECK(diff["lists"][0]["legal_before"] == true);
    CHECK(diff["lists"][0]["legal_after"] == false);
}

} // namespace
} // namespace muster::test
