#include "tests/support/program.hpp"

#include <doctest/doctest.h>

// A bad file gives exit 2, with the file, the line, the cause and the nearest valid name.
namespace muster::test {
namespace {

using namespace std::string_literals;

std::string repeated(const std::string& text, int times) {
    std::string result;
    for (int done = 0; done < times; ++done) result += text;
    return result;
}

/// One rule system's words, and a folder to check files in.
struct Game {
    std::string catalogue;
    std::string troop;
    std::string slip; ///< of the troop's name
    const Scratch* scratch;

    Names check(const std::string& file, const std::string& text) const {
        std::filesystem::remove(file); // to overwrite it would wait for the disk
        scratch->write(file, text);
        if (file == "catalogue.toml") return {"check", file};
        return {"check", file, "--catalogue", catalogue};
    }
    /// The message must be `muster: FILE`, then `start`, and hold `later` too.
    void refuses(const std::string& file, const std::string& text, const std::string& start,
                 const std::string& later = "") const {
        const std::string message = refusal_of(check(file, text));
        check_holds(message, "muster: " + file + start);
        if (!later.empty()) check_holds(message, later);
    }
    /// Returns what `check` prints, on one line.
    std::string accepts(const std::string& file, const std::string& text) const {
        return clean(output_of(check(file, text)));
    }

    /// The first line of a catalogue.
    std::string extends() const { return "extends = '" + catalogue + "'\n"; }
    /// Two lines of a list.
    std::string unit() const { return "[[units]]\ntroop = '" + troop + "'\n"; }
    /// A catalogue whose troops are in this sheet.
    std::string refusal_of_table(const std::string& sheet) const {
        scratch->write("troops.csv", sheet);
        return refusal_of(check("catalogue.toml", extends() + "tables.troops = 'troops.csv'\n"));
    }
};

void in_both_systems(const std::function<void(const Game&)>& test) {
    const Scratch scratch;
    test({"valon", "orc-line", "orc-lime", &scratch});
    test({"pike-and-shot", "tercio", "terico", &scratch});
}

const std::string wood = "[[terrain]]\nkind = 'wood'\n";
const std::string scenario = "turns = 5\n";

TEST_CASE("an unknown key is refused, with the nearest") {
    in_both_systems([](const Game& game) {
        game.refuses("list.toml", game.unit() + "cuont = 5",
                     ":3: unknown key 'cuont' in units.1. Did you mean 'count'?");
        game.refuses("list.csv", "troop,cuont\n" + game.troop + ",5",
                     ":2: unknown key 'cuont' in units.1. Did you mean 'count'?");
        game.refuses("list.toml", game.unit() + "comment = 'painted'",
                     ":3: unknown key 'comment' in units.1. Did you mean 'notes'?");
        game.refuses("list.csv", "troop,shelf\n" + game.troop + ",3", ":2: unknown column 'shelf'",
                     "start its heading with Notes");
        game.refuses("catalogue.toml", game.extends() + "[weapons.musket]\nrnage = [5]",
                     ":3: unknown key 'rnage' in weapons.musket. Did you mean 'range'?");
        game.refuses("scenario.toml", scenario + "table.widht = 90",
                     ":2: unknown key 'widht' in table. Did you mean 'width'?");
        game.refuses("commander.toml", "[weights]\nmelle = 1",
                     ":2: unknown key 'melle' in weights. Did you mean 'melee'?");
        check_holds(game.refusal_of_table("name,pionts\n" + game.troop + ",5"),
                    "troops.csv:2: unknown key 'pionts' in troops." + game.troop +
                        ". Did you mean 'points'?");
    });
}

TEST_CASE("an unknown name is refused, with the nearest") {
    in_both_systems([](const Game& game) {
        const std::string hint = "Did you mean '" + game.troop + "'?";
        game.refuses("list.csv", "My army\n\ntroop,count\n" + game.slip + ",5",
                     ":4: unknown troop '" + game.slip + "'. " + hint);
        game.refuses("catalogue.toml", game.extends() + "remove = ['troops." + game.slip + "']",
                     ":2: there is no 'troops." + game.slip + "' to remove. " + hint);
        game.refuses("catalogue.toml", "extends = '" + game.catalogue + "s'", ":1: unknown name",
                     "Did you mean '" + game.catalogue + "'?");
        game.refuses("scenario.toml", scenario + "[[terrain]]\nkind = 'wod'",
                     ":3: unknown terrain kind 'wod'. Did you mean 'wood'?");
    });
    const Scratch scratch;
    scratch.write("a.toml", "system = 'flintlock'\n" + scenario);
    check_holds(refusal_of({"check", "a.toml", "--catalogue", "valon"}),
                "a.toml:1: unknown system 'flintlock'. Did you mean 'flintloque'?");
}

TEST_CASE("a repeated key or name is refused, however it is spelt") {
    in_both_systems([](const Game& game) {
        game.refuses("list.toml", game.unit() + "count = 5\ncount = 6",
                     ":4: this is not valid TOML", "'count'");
        game.refuses("list.toml", game.unit() + "count = 5\nCOUNT = 6",
                     ":4: 'COUNT' is given twice");
        game.refuses("list.csv", "troop,count,Count\n", ":1: the column 'Count' is given twice");
        check_holds(game.refusal_of_table("name,points\nold guard,5\nOld-Guard,6\n"),
                    "troops.csv:3: 'Old-Guard' is given twice");
        check_holds(game.refusal_of_table("name,march,march.quick\nguard,5,6\n"),
                    "troops.csv:2: 'march' is given both whole and in parts");
        check_holds(game.refusal_of_table("name,value\nmarch.quick,5\nmarch,6\n"),
                    "troops.csv:3: 'march' is given both whole and in parts");
    });
}

TEST_CASE("a wrong type, a fraction, nan, and a huge or negative value are refused") {
    in_both_systems([](const Game& game) {
        const std::string count = "units.1.count must be a whole number from 0 to 32, not ";
        for (const std::string value :
             {"2.5", "nan", "inf", "-1", "1e+300", "4294967301", "true"}) {
            const std::string toml = count + value;
            game.refuses("list.toml", game.unit() + "count = " + value, ":3: " + toml);
            game.refuses("list.csv", "troop,count\n" + game.troop + "," + value,
                         ":2: " + count + in_quotes(value));
        }
        for (const std::string value : {"nan", "-1", "1e+300"}) {
            game.refuses("catalogue.toml", game.extends() + "weapons.musket.range.1 = " + value,
                         ":2: weapons.musket.range.1 must be a number from 0.1 to 1000", value);
        }
        game.refuses("list.toml", game.unit() + "count = '5'", ":3: " + count + "the text '5'");
        game.refuses("list.toml", game.unit() + "count = [5]", ":3: " + count + "a list");
        game.refuses("list.toml", game.unit() + "name = 5", ":3: units.1.name must be text");
        game.refuses("list.toml", game.unit() + "name = 1809-01-16", ":3: no key takes a date");
        game.refuses("list.csv", "troop,leader\n" + game.troop + ",maybe",
                     ":2: units.1.leader must be yes or no, not 'maybe'");
        game.refuses("catalogue.toml", game.extends() + "troops = 5", ":2: troops must be a table");
    });
}

TEST_CASE("one run reports every error in a file, up to 100") {
    in_both_systems([](const Game& game) {
        const std::string message = refusal_of(
            game.check("list.csv", "troop,count\n" + game.slip + ",5\n" + game.troop + ",many\n"));
        check_holds(message, "list.csv:2: unknown troop");
        check_holds(message, "list.csv:3: units.2.count");
        const std::string many = game.refusal_of_table("name,points\n" + repeated(",5\n", 150));
        CHECK(std::ranges::count(many, '\n') == 101);
        check_holds(many, "there may be more problems");
    });
}

TEST_CASE("a newer format, an unclosed quote, and a missing, empty or binary file are refused") {
    in_both_systems([](const Game& game) {
        game.refuses("list.toml", "\nformat = 2\nfuture = 1", ":2: this file has a newer format");
        game.refuses("list.toml", game.unit() + "name = 'Grubb\n", ":3: this is not valid TOML");
        game.refuses("list.csv", "troop,name\n" + game.troop + ",\"Grubb\n" + game.troop + ",\n",
                     ":2: a quote is not closed");
        game.refuses("catalogue.toml", game.extends() + "tables.troops = 'lists.csv'",
                     ":2: there is no file 'lists.csv'. Did you mean 'list.csv'?");
        for (const char* file : {"list.toml", "list.csv"}) {
            game.refuses(file, "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\1"s, ": this is binary");
            game.refuses(file, "\r\n", ": this file is empty");
        }
    });
    const Scratch scratch;
    scratch.write("army.csv/inside", "");
    check_holds(refusal_of({"check", "army.csv"}), "army.csv: this is a folder");
}

TEST_CASE("extends may not go round in a circle, or more than 16 deep") {
    in_both_systems([](const Game& game) {
        const auto level = [](int number) { return std::to_string(number) + ".toml"; };
        const auto over = [&](int number) { return "extends = '" + level(number) + "'"; };
        game.refuses("catalogue.toml", "extends = 'catalogue.toml'", ":1: extends goes round");
        game.scratch->write(level(1), "\nextends = 'catalogue.toml'");
        game.refuses("catalogue.toml", over(1), ":1: extends goes round in a circle");

        game.scratch->write(level(1), game.extends());
        for (int number = 2; number <= 16; ++number) {
            game.scratch->write(level(number), over(number - 1));
        }
        game.accepts("catalogue.toml", over(15));
        check_holds(refusal_of(game.check("catalogue.toml", over(16))),
                    "1.toml:1: extends goes more than 16 deep");
    });
}

TEST_CASE("a side has 32 units at most, and a matrix 256 lists") {
    in_both_systems([](const Game& game) {
        game.scratch->write("big.toml", "seats = [{ size = [1, 32] }, { size = [1, 32] }]");
        const Names in_big{"--scenario", "big.toml"};
        check_holds(output_of(game.check("list.toml", repeated(game.unit(), 32)) + in_big),
                    "A legal list of 32");
        game.refuses("list.toml", repeated(game.unit(), 33),
                     ":1: units has 33 items, and the limit is 32");
        game.refuses("list.csv", "troop,count\n" + repeated(game.troop + ",11\n", 3),
                     ": the list has 33 units, and the limit is 32 a side");
    });
    check_holds(refusal_of(Names{"matrix"} + Names(257, "orc-redcoats")), "256");
}

TEST_CASE("a scenario has 200 turns and 64 pieces of 32 corners at most") {
    in_both_systems([](const Game& game) {
        const auto piece = [](int corners) {
            std::string text = wood + "polygon = [";
            for (int at = 0; at < corners; ++at) {
                text +=
                    "[" + std::to_string(at) + ", " + std::to_string(30 + at * at / 32.0) + "],";
            }
            return text + "]\n";
        };
        const std::string fullest = "turns = 200\n" + repeated(piece(32), 64);
        check_holds(game.accepts("scenario.toml", fullest), "64 fixed terrain pieces");
        game.refuses("scenario.toml", "turns = 201",
                     ":1: turns must be a whole number from 1 to 200, not 201");
        game.refuses("scenario.toml", fullest + piece(3),
                     ":2: terrain has 65 items, and the limit is 64");
        game.refuses("scenario.toml", fullest + "[random_terrain]\npieces = 1\nkinds = 'wood'",
                     ":195: the table may have 65 terrain pieces, and the limit is 64");
        game.refuses("scenario.toml", scenario + piece(33),
                     ":4: terrain.1.polygon has more than 32 corners");
    });
}

TEST_CASE("nesting, names, texts and removals have limits") {
    in_both_systems([](const Game& game) {
        const std::string list = game.unit() + "count = 5\n";
        const auto nested = [&](int depth) {
            return "notes = " + repeated("[", depth) + repeated("]", depth) + "\n" + list;
        };
        game.accepts("list.toml", nested(16));
        game.refuses("list.toml", nested(17), ":1: values are nested more than 16 deep");
        game.refuses("list.toml", nested(50'000), ":1: values are nested more than 16 deep");
        game.refuses("list.toml", repeated("a.", 50'000) + "a = 1", ":1: values are nested");

        const auto named = [&](int bytes) {
            return list + "name = '" + repeated("n", bytes) + "'";
        };
        game.accepts("list.toml", named(1000));
        game.refuses("list.toml", named(1001), ":4: units.1.name must be at most 1000 bytes");
        const auto terrain = [&](int bytes) {
            return game.extends() + "[terrain." + repeated("n", bytes) + "]";
        };
        game.accepts("catalogue.toml", terrain(200));
        game.refuses("catalogue.toml", terrain(201), ":2: 'nnn", "the limit is 200 bytes");
        game.refuses("catalogue.toml", game.extends() + "remove = [" + repeated("'a',", 501) + "]",
                     ":2: remove has 501 items, and the limit is 500");
    });
}

// These are met before a file's rule system is known.
TEST_CASE("files and sheets have limits on their size") {
    const Scratch scratch;
    const Game game{"valon", "orc-line", "", &scratch};
    constexpr std::size_t mebibyte = 1U << 20U;
    const auto padded = [](std::string text, std::size_t size) {
        text.resize(size, ' ');
        return text;
    };
    game.refuses("list.csv", padded("troop", 4 * mebibyte + 1), ": a file may be 4 MiB at most");
    scratch.write("1.toml", padded(game.extends(), mebibyte));
    scratch.write("2.toml", padded("extends = '1.toml'", 3 * mebibyte + 1));
    check_holds(
        refusal_of(game.check("catalogue.toml", padded("extends = '2.toml'", 4 * mebibyte))),
        "1.toml: an input may hold 8 MiB at most");

    game.refuses("list.toml",
                 "notes = [" + repeated("1,", 249'990) + "]\n" + repeated("a = 1\n", 4),
                 ":5: an input may hold 250,000 values at most");
    game.refuses("list.toml", repeated("[[units]]\n", 50'001),
                 ":50001: a file may have 50,000 keys and [headings] at most");
    std::string entries = "name,points\n";
    for (int row = 0; row < 5000; ++row) entries += "troop " + std::to_string(row) + ",5\n";
    check_holds(game.refusal_of_table(entries),
                "troops.csv:5001: troops has 5020 entries, and the limit is 5000");
    const std::string sheet = "a sheet may have 20,000 rows and 1,000,000 cells at most";
    game.refuses("list.csv", "sep=,\ntroop\n" + repeated("a\n", 20'000), ":", sheet);
    game.refuses("list.csv", "sep=,\ntroop\n" + repeated(repeated(",", 249) + "a\n", 4000), ":",
                 sheet);
    const auto indented = [](int columns) {
        const std::string indent = repeated(",", columns - 2);
        return indent + "troop,count\n" + indent + "orc-line,5\n";
    };
    game.accepts("list.csv", indented(256));
    game.refuses("list.csv", indented(257), ":1: a row has more than 256 columns");
}

TEST_CASE("check warns of a likely slip at its line, and accepts the file") {
    in_both_systems([](const Game& game) {
        const auto warns = [&](const std::string& file, const std::string& text,
                               const std::string& warning) {
            check_holds(game.accepts(file, text), file + warning);
        };
        warns("catalogue.toml", game.extends() + "weapons.musket.range.2 = 1",
              ":2: weapons.musket: the ranges are out of order");
        warns("scenario.toml", scenario + wood + "polygon = [[9, 30], [20, 40], [20, 30], [9, 40]]",
              ":2: this polygon crosses itself");
        warns("scenario.toml", scenario + wood + "circle = { at = [500, 45], radius = 9 }",
              ":2: this piece lies off the table");
        const std::string cramped = ":2: this deployment zone is too small or blocked";
        warns("scenario.toml", "[[seats]]\n[[seats]]\ndeploy = { x = [0, 5], y = [80, 85] }",
              cramped);
        game.scratch->write("walled.toml", game.extends() + "terrain.wood.movement = 'blocking'");
        const Game walled{"walled.toml", "", "", game.scratch};
        const std::string wooded =
            "[[seats]]\n[[seats]]\n" + wood + "polygon = [[0, 60], [190, 60], [190, 95], [0, 95]]";
        check_holds(walled.accepts("scenario.toml", wooded), "scenario.toml" + cramped);
        CHECK(game.accepts("scenario.toml", wooded).find("too small") == std::string::npos);
        if (game.catalogue != "valon") return;

        warns("catalogue.toml", game.extends() + "races.imp.march = { double = 9, quick = 12 }",
              ":2: races.imp: march.quick (12) is longer than march.double (9)");
        warns("catalogue.toml", game.extends() + "weapons.musket.accuracy.2 = 90",
              ":2: weapons.musket: accuracy rises with the range");
        warns("catalogue.toml",
              game.extends() + "weapons.bow = { range = 20, accuracy = 50, impact = 3 }",
              ":2: weapons.bow has no reload_steps");
    });
}

} // namespace
} // namespace muster::test
