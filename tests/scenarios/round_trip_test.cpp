#include "scenarios/reader/formats/typed_list.hpp"
#include "tests/support/program.hpp"
#include "tests/support/property.hpp"
#include "tests/support/random_choices.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <numeric>

// Write random values in a random form, read them, and get the same values.
namespace muster::test {
namespace {

enum class Kind : std::uint8_t { text, number, flag };

struct Column {
    std::string key;
    Kind kind = Kind::text;
    int low = 0;
    int high = 0;
    int parts = 1; ///< of a whole: 4 gives quarters
    bool required = false;
};

/// Values in their plain spelling. An empty one is left out.
struct Grid {
    std::vector<Column> columns;
    std::vector<Names> rows;
};

Column whole(const std::string& key, int low, int high, bool required = false) {
    return {key, Kind::number, low, high, 1, required};
}

Column length(const std::string& key, bool required = false) {
    return {key, Kind::number, 1, 24, 4, required};
}

/// Adds columns of random numbers, with some blanks.
void add_numbers(Grid& grid, const std::vector<Column>& columns) {
    for (const Column& column : columns) {
        grid.columns.push_back(column);
        for (Names& row : grid.rows) {
            const double value = draw(column.low * column.parts, column.high * column.parts);
            row.push_back(!column.required && one_in(3) ? ""
                                                        : fmt::format("{}", value / column.parts));
        }
    }
}

/// The row's number keeps names apart.
std::string draw_name(int row) {
    static const Names words{"Éloi",  "Müller",    "Орк",   "精灵",      "قزم", "O'Hara",
                             "a, b;", "\"Lucky\"", "No. 5", "old-guard", "#1",  "back\\slash"};
    return fmt::format("{} {} {}", any_of(words), any_of(words), row);
}

std::string respelt_key(std::string key) {
    if (one_in(3)) key[0] = static_cast<char>(std::toupper(key[0]));
    return replaced(key, "_", any_of({"_", "-", " "}));
}

std::string respelt_cell(std::string value, Kind kind, const std::string& separator) {
    if (value.empty()) return any_of({"", " "});
    if (kind == Kind::flag) {
        value =
            any_of(value == "true" ? Names{"yes", "TRUE", "x", "1"} : Names{"no", "FALSE", "0"});
    } else if (kind == Kind::number) {
        if (value.find('.') == std::string::npos && one_in(3)) value += ".0";
        if (value[0] != '-' && one_in(4)) value.insert(0, "+");
        value = replaced(replaced(value, ".", any_of({".", ","})), "-", any_of({"-", "\u2212"}));
        if (one_in(6)) value += '%';
    } else if (one_in(3)) {
        value = replaced(replaced(value, "É", "E\u0301"), " ", "\u00A0");
    }
    value = any_of({"", "", " ", "\u00A0"}) + value + any_of({"", "", "  "});
    const bool quoted = value.find_first_of(separator + '"') != std::string::npos || one_in(4);
    return quoted ? '"' + replaced(value, "\"", "\"\"") + '"' : value;
}

std::string as_csv(const Grid& grid) {
    const std::string separator = any_of({",", ";", "\t"});
    // A place beyond the grid's columns is an empty column.
    std::vector<std::size_t> order(grid.columns.size() + draw(0, 2));
    std::iota(order.begin(), order.end(), 0);
    for (int at = 1; at < std::ssize(order); ++at) std::swap(order[at], order[draw(0, at)]);
    const auto line = [&](const std::function<std::string(std::size_t)>& cell) {
        Names cells;
        for (const std::size_t at : order)
            cells.push_back(at < grid.columns.size() ? cell(at) : "");
        return joined(cells, separator) + "\n" + any_of({"", "", "\n", separator + "\n"});
    };
    std::string text = one_in(4) ? "sep=" + separator + "\n" : "";
    text += any_of({"", "Our club's values\n\n", "Saved:" + separator + "2024\n"});
    text += line([&](std::size_t at) { return respelt_key(grid.columns[at].key); });
    for (const Names& row : grid.rows) {
        text += line([&](std::size_t at) {
            return respelt_cell(row[at], grid.columns[at].kind, separator);
        });
    }
    return text;
}

std::string toml_string(const std::string& text) {
    return '"' + replaced(replaced(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

/// The rows as `[[units]]`, or as entries of another table that are named by their first column.
std::string as_toml(const Grid& grid, const std::string& table) {
    const bool is_list = table == "units";
    std::string text;
    for (const Names& row : grid.rows) {
        text += is_list ? "[[units]]\n" : fmt::format("[{}.{}]\n", table, toml_string(row[0]));
        for (std::size_t at = is_list ? 0 : 1; at < row.size(); ++at) {
            if (row[at].empty()) continue;
            const Column& column = grid.columns[at];
            Names keys = split(column.key, '.');
            keys.back() = toml_string(respelt_key(keys.back()));
            text += fmt::format("{} = {}{}\n", joined(keys, "."),
                                column.kind == Kind::text ? toml_string(row[at]) : row[at],
                                any_of({"", " # it's [a] \"remark"}));
        }
    }
    return text;
}

/// With random line ends, in a random encoding that can spell the text.
std::string saved(const std::string& text) {
    std::string plain = replaced(text, "\n", any_of({"\n", "\r\n", "\r"}));
    const std::string encoding = any_of({"UTF-8", "UTF-16LE", "UTF-16BE", "WINDOWS-1252"});
    const bool marked = encoding.starts_with("UTF-16") || (encoding == "UTF-8" && one_in(2));
    std::string input = (marked ? "\uFEFF" : "") + plain;
    std::string output(2 * input.size(), '\0');
    char* from = input.data();
    char* to = output.data();
    std::size_t unread = input.size();
    std::size_t room = output.size();
    iconv_t converter = iconv_open(encoding.c_str(), "UTF-8");
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    return unread == 0 ? output.substr(0, output.size() - room) : plain;
}

/// Every number of the row that names a stat must be that stat's final value.
void require_stats(const std::vector<Stat>& profile, const Grid& grid, const Names& row) {
    for (std::size_t at = 0; at < row.size(); ++at) {
        const Column& column = grid.columns[at];
        if (column.kind != Kind::number || column.key == "count" || row[at].empty()) continue;
        const auto stat = std::ranges::find(profile, column.key, &Stat::name);
        RC_ASSERT(stat != profile.end());
        RC_ASSERT(stat->value == row[at]);
    }
}

std::shared_ptr<const Catalogue> catalogue_in(const std::string& name) {
    const Node document = Documents{}.load({name}, FileKind::catalogue);
    return system_of(document).read_catalogue(document);
}

struct RandomGame {
    std::string system;
    std::string catalogue;
    std::string table; ///< whose entries can each take the field alone
    Names fixed;       ///< a key that an entry needs, and its value
    Names troops;
    std::vector<Column> stats;
};

const std::vector<RandomGame> games{
    {"flintloque",
     "valon",
     "races",
     {"initiative_group", "bold"},
     {"orc-line", "elf-hussars", "dwarf-jaegers"},
     {whole("points", 1, 999, true), whole("wounds", 1, 30, true), whole("steady", -50, 50),
      whole("accuracy", -200, 200), length("march.quick"), length("march.half_step")}},
    {"baroque",
     "pike-and-shot",
     "troops",
     {"type", "pike-and-muskets"},
     {"foot", "tercio"},
     {whole("points", 1, 999, true), whole("vbu", 1, 20, true), whole("vd", 1, 100, true),
      whole("musket_modifier", -20, 20), length("move", true), length("depth")}}};

constexpr int cases = 50;

TEST_CASE("a random catalogue in a random form reads back with the same values") {
    for (const RandomGame& game : games) {
        const auto property = [&] {
            const Scratch scratch;
            Grid grid{{{"name"}, {game.fixed[0]}}, {}};
            for (int row = draw(1, 6); row > 0; --row) {
                grid.rows.push_back({draw_name(row), game.fixed[1]});
            }
            add_numbers(grid, game.stats);
            const bool in_sheet = !one_in(3);
            const std::string text = in_sheet ? as_csv(grid) : as_toml(grid, game.table);
            RC_LOG(text);
            if (in_sheet) scratch.write("table.csv", saved(text));
            scratch.write("mine.toml",
                          saved(fmt::format("system = '{}'\n", game.system) +
                                (in_sheet ? "tables." + game.table + " = 'table.csv'\n" : text)));

            const auto catalogue = catalogue_in("mine.toml");
            for (const Names& row : grid.rows) {
                const auto army = catalogue->read_army(list_of_one(row[0]));
                RC_ASSERT(catalogue->items_of(army->lines[0].unit)[0] == game.table + "." + row[0]);
                require_stats(army->lines[0].unit.details->explain(), grid, row);
            }
        };
        check_property(property, cases);
    }
}

TEST_CASE("a random list in a random form reads back with the same values") {
    for (const RandomGame& game : games) {
        const auto catalogue = catalogue_in(game.catalogue);
        const auto property = [&] {
            const Scratch scratch;
            Grid grid{{{"troop"}, {"name"}, {"count", Kind::number}, {"leader", Kind::flag}}, {}};
            const int size = draw(1, 6);
            const int leader = draw(0, size - 1);
            for (int row = 0; row < size; ++row) {
                grid.rows.push_back({any_of(game.troops), draw_name(row),
                                     std::to_string(row == leader ? 1 : draw(0, 6)),
                                     row == leader ? "true" : any_of({"", "false"})});
            }
            add_numbers(grid, game.stats);
            const bool in_sheet = !one_in(3);
            const std::string text = in_sheet ? as_csv(grid) : as_toml(grid, "units");
            RC_LOG(text);
            const std::string file =
                scratch.write(in_sheet ? "list.csv" : "list.toml", saved(text));

            const auto army = catalogue->read_army(Documents{}.load({file}, FileKind::list));
            RC_ASSERT(army->lines.size() == grid.rows.size());
            for (int at = 0; at < size; ++at) {
                const Line& line = army->lines[at];
                const Names& row = grid.rows[at];
                RC_ASSERT(line.unit.troop.starts_with(row[0]));
                RC_ASSERT(line.unit.name == row[1]);
                RC_ASSERT(std::to_string(line.count) == row[2]);
                RC_ASSERT(line.leader == (at == leader));
                require_stats(line.unit.details->explain(), grid, row);
            }
        };
        check_property(property, cases);
    }
}

} // namespace
} // namespace muster::test
