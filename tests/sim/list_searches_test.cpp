#include "scenarios/reader/schema/list_faults.hpp"
#include "sim/lists/list_draw.hpp"
#include "sim/lists/list_moves.hpp"
#include "sim/lists/troop_armies.hpp"
#include "sim/lists/tuned_lists.hpp"
#include "sim/studies/pricing.hpp"
#include "tests/support/army_books.hpp"
#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>
#include <set>

// Every search obeys limits by points, allies, swaps, a troop's own options and unique troops.
namespace muster::test {
namespace {

/// Both books, and one in which a list that marks no leader pays for him.
void for_each_book(auto use) {
    const std::string paid = replaced(std::string{flintloque_book}, "professional = { points = 0 }",
                                      "professional = { points = 7 }");
    for (const std::string_view text : {flintloque_book, baroque_book, std::string_view{paid}}) {
        const Scratch scratch;
        use(inputs_of({scratch.write("book.toml", text)}));
    }
}

/// What a user would be told of the list, once it was saved and read again.
std::string verdict_on(const Inputs& inputs, const ListSpace& space, const List& list) {
    Node document = document_of(space, list, true);
    const std::vector<Problem> faults = problems_in([&] {
        const auto army = inputs.catalogue->read_army(document);
        inputs.require_legal(*army, 0);
        CHECK(trial_faults(*inputs.catalogue, *army, "").empty());
    });
    return faults.empty() ? "legal" : faults.front().message;
}

TEST_CASE("under every list rule, a search finds a fault just when a user would be told of one") {
    for_each_book([](const Inputs& inputs) {
        for (const std::optional<int> limit : {std::optional<int>{}, std::optional{1000}}) {
            const ListSpace space{inputs,
                                  troops_of(*inputs.catalogue),
                                  {.factions = inputs.factions, .points_limit = limit}};
            Generator generator{7};
            ListMoves moves{space, {}, generator};
            std::array<int, 2> seen{};
            for (int walk = 0; walk < 120; ++walk) {
                const int faction = walk % 3 == 2 ? 0 : walk % 3;
                const int troop = generator.pick(space.factions()[faction].troops);
                std::optional<List> list = space.nearest({faction, {{troop, 14}}}, 14);
                REQUIRE(list);
                CHECK(space.faults(*list) == 0);
                for (int step = 0; step < 8 && space.cost(*list) < 950; ++step) {
                    const std::string verdict = verdict_on(inputs, space, *list);
                    CHECK_MESSAGE((space.faults(*list) == 0) == (verdict == "legal"), verdict);
                    ++seen[verdict == "legal" ? 1 : 0];
                    moves.change(*list);
                }
            }
            CHECK(std::min(seen[0], seen[1]) > 100);
        }
    });
}

/// Notes whether the list has an ally, a swap or a unique troop.
void note_rules_used(std::set<std::string>& used, const ListSpace& space, const List& list) {
    for (const auto& [form, count] : list.lines) {
        if (space.is_ally(list.faction, form)) used.insert("ally");
        if (space.catalogue().is_unique(space[form].unit)) used.insert("unique");
        for (const Swap& swap : space[form].unit.swaps) used.insert(swap.name);
    }
}

std::size_t rules_to_use(const Catalogue& catalogue) {
    return 2 + catalogue.option_count() - catalogue.parts.size();
}

TEST_CASE("the lists that pricing draws are legal, and use allies, swaps and unique troops") {
    for_each_book([](const Inputs& inputs) {
        const ListSpace space = lists_to_price(inputs, {});
        const ListDraw draw{space, transformed(space.forms().all(), [](const UnitForm& form) {
                                return 1.0 * form.unit.points;
                            })};
        Generator generator{3};
        std::set<std::string> used;
        int drawn = 0;
        for (int tries = 0; tries < 600; ++tries) {
            const auto list = draw.list(Recipe::random(generator), generator.between(150, 350));
            if (!list) continue;
            CHECK(verdict_on(inputs, space, *list) == "legal");
            note_rules_used(used, space, *list);
            ++drawn;
        }
        CHECK(drawn > 450);
        CHECK(used.size() == rules_to_use(*inputs.catalogue));
    });
}

TEST_CASE("the lists that tune starts from are legal, and its steps reach every list rule") {
    for_each_book([](const Inputs& inputs) {
        const ListSpace space = lists_to_tune(inputs, {.points = 240});
        Generator generator{5};
        ListMoves moves{space, space.budget(), generator};
        std::set<std::string> used;
        for (List list : starting_lists(space)) {
            CHECK(space.faults(list, space.budget()) == 0);
            for (int step = 0; step < 80; ++step) {
                List next = list;
                moves.trim(next, moves.change(next));
                moves.top_up(next);
                moves.upgrade(next);
                if (space.faults(next, space.budget()) > 0 || space.army(next)->points > 240)
                    continue;
                CHECK(verdict_on(inputs, space, next) == "legal");
                note_rules_used(used, space, next);
                list = next;
            }
        }
        CHECK(used.size() == rules_to_use(*inputs.catalogue));
    });
}

TEST_CASE("compare fields as much of a troop as the list rules allow") {
    const Scratch scratch;
    const std::string book = scratch.write("book.toml", flintloque_book);
    const auto ten_of = [&](const std::string& troop, const Names& factions = {}) {
        InputNames names{book};
        names.factions = factions;
        const Inputs inputs = inputs_of(names);
        return TroopArmies::of(inputs, {troop}).at(0).army(10)->name;
    };
    CHECK(ten_of("baron") == "1 baron, 9 ghouls");
    CHECK(ten_of("baron", {"none"}) == "1 baron, 9 ghouls");
    CHECK(ten_of("witch") == "1 witch, 9 ghouls"); // two would need 400 points
    CHECK(ten_of("bats") == "4 bats, 6 ghouls");   // 40 of 160, where 5 would be 50 of 150
    CHECK(ten_of("elves") == "10 elves");
    CHECK(ten_of("elves", {"hunt"}) == "2 elves, 8 hunters");
}

TEST_CASE("a list that is refilled keeps to the list rules") {
    const Scratch scratch;
    const std::string book = scratch.write("book.toml", flintloque_book);
    const auto refilled_to = [&](int points) {
        const Inputs inputs =
            inputs_of({book, {"1 baron, 1 witch, 6 ghouls"}},
                      {"first.faction=crypt", "first.points=" + std::to_string(points)});
        return typed_text(*inputs.armies[0]);
    };
    CHECK(refilled_to(190) == "1 baron, 0 witch, 7 ghouls");
    CHECK(refilled_to(200) == "1 baron, 1 witch, 6 ghouls");
    CHECK(refilled_to(410) == "1 baron, 2 witch, 15 ghouls");
}

TEST_CASE("tune saves the points limit that its list depends on, and refuses rules that conflict") {
    const Scratch scratch;
    const Names tune{"tune",
                     "--catalogue",
                     scratch.write("book.toml", flintloque_book),
                     "--against",
                     "10 hunters",
                     "--faction",
                     "crypt",
                     "--battles",
                     "200",
                     "--practice",
                     "0"};
    output_of(tune + Names{"--points", "400", "--min", "witch=2", "--write", "best.toml"});
    const auto list = json_of({"check", "best.toml"})["files"][0];
    CHECK(list["points_limit"] == 400);
    CHECK(list["legal"] == true);
    check_holds(clean(refusal_of(tune + Names{"--points", "399", "--min", "witch=2"})),
                "can be made for The Crypt with at most 1 witch for each full 200 points and at "
                "least 2 witch");
    check_holds(refusal_of(tune + Names{"--points", "399", "--min", "baron=2"}), "no legal list");
}

} // namespace
} // namespace muster::test
