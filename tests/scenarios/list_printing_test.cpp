#include "sim/inputs/sources.hpp"
#include "tests/support/program.hpp"
#include "tests/support/property.hpp"
#include "tests/support/random_choices.hpp"
#include "tests/support/workbooks.hpp"

#include <fmt/core.h>

// A random list, printed in a random mix of layouts, is read as that list or is refused. It may be
// refused only if the printer used a layout that has two meanings.
namespace muster::test {
namespace {

struct DrawnLine {
    std::string troop;
    int count = 1;
    bool veteran = false;
    int pistols = 0;
    std::string name;
    bool leader = false;
    bool reserve = false;
    int points = 0; ///< of one

    bool is_plain() const { return !veteran && pistols == 0 && name.empty() && !leader; }
    int total() const { return count * points; }
};

using DrawnList = std::vector<DrawnLine>;

/// Those in reserve come last.
DrawnList draw_list() {
    DrawnList lines(draw(1, 6));
    const int reserves = one_in(3) ? draw(1, 6) : 6;
    const int leader = draw(0, 9);
    for (int at = 0; DrawnLine & line : lines) {
        line.troop = any_of({"orc-line", "orc-line", "orc-militia", "orc-grenadiers", "elf-line",
                             "undead-shamblers", "orc-colour-sergeant"});
        line.leader = at == leader;
        line.count = line.leader || one_in(3) ? 1 : draw(2, 5);
        line.veteran = one_in(4);
        line.pistols =
            one_in(4) && line.troop != "orc-grenadiers" ? draw(1, line.count == 1 ? 2 : 1) : 0;
        if (line.count == 1 && one_in(3))
            line.name = any_of({"Grubb", "Lieutenant Sharke", "Ash the Bold"});
        line.reserve = at++ >= reserves;
    }
    return lines;
}

Node as_document(const DrawnList& lines) {
    Node list = Node::table();
    Node& units = list.add("units", Node::list());
    for (const DrawnLine& line : lines) {
        std::string troop =
            line.troop + (line.veteran ? "+veteran" : "") + (line.leader ? "+leader" : "");
        for (int pistol = 0; pistol < line.pistols; ++pistol) troop += "+pistol";
        Node& unit = units.add("", Node::table());
        unit.add("troop", Node::of_text(troop));
        unit.add("count", Node::of_number(line.count));
        unit.add("reserve", Node::of_boolean(line.reserve));
        if (!line.name.empty()) unit.add("name", Node::of_text(line.name));
    }
    return list;
}

/// A line for each figure, so that it does not matter how they are grouped.
Names figures_of(const Army& army) {
    Names figures;
    for (const Line& line : army.lines) {
        const std::string figure =
            fmt::format("{} '{}' {} points{}", line.unit.troop, line.unit.name, line.unit.points,
                        line.reserve ? " in reserve" : "");
        figures.insert(figures.end(), line.count, figure);
    }
    return figures;
}

class ListPrinter {
public:
    explicit ListPrinter(DrawnList lines) : lines_(std::move(lines)) {
        for (const DrawnLine& line : lines_) total_ += line.total();
    }

    /// Whether it has printed something that could be meant in another way.
    bool is_ambiguous() const { return ambiguous_; }

    std::string as_text() {
        std::string text =
            any_of({"", "", fmt::format("++ Ford Guard [{} pts] ++\n\n", total_),
                    "# copied from the club's forum\n", "== The Picket ==\nPlayer: Bob\n"});
        const std::string margin = any_of({"", "", "- ", "  ", "\u2022 ", "\t"});
        const std::string gap = any_of({"", "", "\n"});
        const bool numbered = margin.empty() && one_in(5);
        const bool reserves_headed = one_in(2);
        for (std::size_t at = 0; at < lines_.size(); ++at) {
            DrawnLine line = lines_[at];
            const std::size_t size = text.size();
            if (line.reserve && reserves_headed && !lines_[at - 1].reserve) {
                text += any_of({"Reserves:", "RESERVES", "+ Reserves +", "## In reserve",
                                "**Reserves**"}) +
                        "\n";
            } else if (!(line.reserve && reserves_headed) && one_in(4)) {
                text += heading() + "\n";
            }
            ambiguous_ |= line.reserve && reserves_headed && !gap.empty();
            line.reserve &= !reserves_headed;
            const bool under_officer = at > 0 && text.size() == size && lines_[at - 1].count == 1 &&
                                       !lines_[at - 1].is_plain() && one_in(6);
            ambiguous_ |= under_officer;
            const std::string start = numbered ? fmt::format("{}. ", at + 1) : margin;
            text.append(line_text(line, (under_officer ? "        " : "") + start)).append(gap);
        }
        return text + any_of({"", "", fmt::format("Total: {} pts\n", total_),
                              fmt::format("\n{} points\nMade with a list builder\n", total_)});
    }

    std::string as_sheet(const std::string& separator) {
        const std::vector<PrintedColumn> columns = draw_columns();
        const auto row = [&](const std::function<std::string(const PrintedColumn&)>& cell) {
            const auto quoted = [&](const PrintedColumn& column) {
                return '"' + cell(column) + '"';
            };
            return joined(transformed(columns, quoted), separator) + "\n";
        };
        const std::string header = row(&PrintedColumn::heading);
        std::string text = any_of({"", "Ford Guard\n\n", "Player" + separator + "Bob\n"}) + header;
        const bool reserves_headed =
            std::ranges::count(columns, "Reserve", &PrintedColumn::heading) == 0;
        for (std::size_t at = 0; at < lines_.size(); ++at) {
            const bool in_section = lines_[at].reserve && reserves_headed;
            if (in_section && !lines_[at - 1].reserve) {
                text += any_of({"Reserves\n", "\nRESERVES\n", "\nReserves:\n" + header});
            } else if (!in_section && one_in(5)) {
                text += any_of({"LINE", "Infantry", "2nd Section", "Elite:"}) + "\n" +
                        any_of({"", "", header});
            }
            text += row([&](const PrintedColumn& column) { return column.cell(at); });
        }
        return one_in(2) ? text
                         : text + row([](const PrintedColumn& column) { return column.total; });
    }

private:
    struct PrintedColumn {
        std::string heading;
        std::function<std::string(std::size_t)> cell;
        std::string total;
    };

    std::string either(const Names& plain, const Names& ambiguous) {
        const bool risky = one_in(8);
        ambiguous_ |= risky;
        return any_of(risky ? ambiguous : plain);
    }

    std::string heading() {
        return either({"+ Infantry +", "Skirmishers:", "SKIRMISHERS", "## Core", "Second Section",
                       "--- The Old Guard ---"},
                      {"Elite", "Light", "THE OLD GUARD", "Cavalry", "Grubb's Lads"});
    }

    static std::string spelt(const std::string& troop) {
        return any_of({troop, in_title_case(troop), in_title_case(troop)});
    }

    std::string counted(const DrawnLine& line) {
        std::string troop = spelt(line.troop);
        if (line.count == 1 && one_in(3)) {
            ambiguous_ |= line.is_plain();
            return troop;
        }
        const std::string form =
            either({"{0}x {1}", "{0} x {1}", "{1} x{0}", "{1} ({0} models)", "{0}\u00D7 {1}",
                    "**{0}x {1}**"},
                   {"{0} {1}", "{1} [{0}]", "{1} ({0})", "{1} - {0}", "*{0}x {1}*", "{1} | {0}"});
        return fmt::format(fmt::runtime(form), line.count, troop);
    }

    static Names options_of(const DrawnLine& line) {
        Names options;
        if (line.veteran) options.push_back(any_of({"veteran", "Veteran"}));
        if (line.pistols == 1)
            options.push_back(
                any_of({"Pistol", fmt::format("{}x Pistol", line.count), "1x pistol each"}));
        if (line.pistols == 2)
            options.push_back(any_of(
                {"2x Pistol", "2 pistols", "brace of pistols", "Pistol x2", "Pistol, Pistol"}));
        if (line.leader) options.push_back(any_of({"leader", "General"}));
        if (line.reserve) options.push_back(any_of({"reserve", "in reserve"}));
        if (line.troop == "orc-line" && one_in(4)) options.emplace_back("Musket");
        return options;
    }

    std::string line_text(const DrawnLine& line, const std::string& start) {
        std::string text = counted(line);
        const bool name_in_front = !line.name.empty() && one_in(2);
        if (name_in_front) text = line.name + any_of({", ", ": ", " - "}) + text;
        if (one_in(2))
            text += fmt::format(
                fmt::runtime(either({" [{} pts]", " ({} points)", " - {}pts", " | {}pts"},
                                    {" [{}]", " = {}"})),
                line.total());
        Names options = options_of(line);
        const std::string indent = std::string(start.size() + 4, ' ');
        std::string below;
        if (one_in(3)) {
            const std::string level = start.substr(0, start.find_first_of("123456"));
            const std::string bullet = either({indent, indent + "- "}, {level, level + "- "});
            for (const std::string& option : std::exchange(options, {}))
                below += bullet + option + "\n";
        } else if (!options.empty() && one_in(4)) {
            below = indent + "Equipment: " + joined(std::exchange(options, {}), ", ") + "\n";
        }
        if (!line.name.empty() && !name_in_front) options.push_back("name = " + line.name);
        return start + text + (options.empty() ? "" : ": " + joined(options, ", ")) + "\n" + below;
    }

    PrintedColumn count_column() {
        const bool blanks = one_in(8);
        ambiguous_ |= blanks;
        return {either({"Qty", "Count", "Figures"}, {"Nr", "No.", "#"}),
                [this, blanks](std::size_t at) {
                    return blanks && lines_[at].count == 1 ? "" : std::to_string(lines_[at].count);
                }};
    }

    std::vector<PrintedColumn> draw_columns() {
        const auto column = [&](const std::string& heading, auto cell,
                                const std::string& total = "") {
            return PrintedColumn{
                heading, [this, cell](std::size_t at) -> std::string { return cell(lines_[at]); },
                total};
        };
        const bool in_brackets = one_in(3);
        const auto parts = [](const DrawnLine& line) {
            Names names(line.pistols, "Pistol");
            if (line.veteran) names.emplace_back("Veteran");
            return joined(names, ", ");
        };
        std::vector<PrintedColumn> columns{
            count_column(),
            column(
                any_of({"Unit", "Troop"}),
                [=](const DrawnLine& line) {
                    const bool more = in_brackets && !parts(line).empty();
                    return spelt(line.troop) + (more ? " (" + parts(line) + ")" : "");
                },
                "Total"),
            column("Name", [](const DrawnLine& line) { return line.name; }),
            column(any_of({"Leader", "(*)"}),
                   [](const DrawnLine& line) { return line.leader ? "yes" : ""; })};
        if (!in_brackets) columns.push_back(column(any_of({"Options", "Upgrades"}), parts));
        if (one_in(2))
            columns.push_back(
                column("Reserve", [](const DrawnLine& line) { return line.reserve ? "x" : ""; }));
        if (one_in(4))
            columns.push_back(column("Allegiance", [](const DrawnLine&) { return "The Crown"; }));
        if (columns[0].heading.size() > 3 && one_in(4))
            columns.push_back({"#", [](std::size_t at) { return std::to_string(2 * at + 1); }});
        if (one_in(3)) {
            columns.push_back(column(any_of({"Pts", "Points each"}), [](const DrawnLine& line) {
                return std::to_string(line.points);
            }));
        } else if (one_in(2)) {
            columns.push_back(column(
                either({"Total", "Line total"}, {"Points", "Cost"}),
                [](const DrawnLine& line) { return std::to_string(line.total()); },
                std::to_string(total_)));
        }
        for (int at = 1; at < std::ssize(columns); ++at)
            std::swap(columns[at], columns[draw(0, at)]);
        return columns;
    }

    DrawnList lines_;
    int total_ = 0;
    bool ambiguous_ = false;
};

/// `print` gives a file's bytes and its name.
void check_printed_lists(
    const std::function<std::pair<std::string, std::string>(ListPrinter&)>& print, int cases) {
    const Node document = Documents{}.load({"valon"}, FileKind::catalogue);
    const auto catalogue = system_of(document).read_catalogue(document);
    const ListResolver resolver{document};
    int refused = 0;
    int plain = 0;
    const auto property = [&] {
        DrawnList lines = draw_list();
        const auto meant = catalogue->read_army(as_document(lines));
        for (std::size_t at = 0; at < lines.size(); ++at)
            lines[at].points = meant->lines[at].unit.points;
        ListPrinter printer{lines};
        const auto [bytes, file] = print(printer);
        plain += printer.is_ambiguous() ? 0 : 1;
        try {
            Node list = Documents{}.parse(bytes, file);
            resolver.resolve(list);
            RC_ASSERT(figures_of(*catalogue->read_army(list)) == figures_of(*meant));
        } catch (const InputError& error) {
            RC_LOG(error.what());
            RC_ASSERT(printer.is_ambiguous());
            RC_ASSERT(error.problems().back().place.line > 0);
            ++refused;
        }
    };
    check_property(property, cases);
    CHECK(refused > 0);
    CHECK(4 * plain > cases);
}

std::string logged(const std::string& text) {
    RC_LOG(text);
    return text;
}

TEST_CASE("a random list as text is read as that list, or is refused") {
    check_printed_lists(
        [](ListPrinter& printer) {
            return std::pair{logged(printer.as_text()), "list.txt"};
        },
        1000);
}

TEST_CASE("a random list as a CSV file is read as that list, or is refused") {
    check_printed_lists(
        [](ListPrinter& printer) {
            return std::pair{logged(printer.as_sheet(any_of({",", ";", "\t"}))), "list.csv"};
        },
        500);
}

TEST_CASE("a random list as a workbook's sheet is read as that list, or is refused") {
    check_printed_lists(
        [](ListPrinter& printer) {
            return std::pair{workbook_of({{"Army", logged(printer.as_sheet(","))}}), "list.xlsx"};
        },
        100);
}

} // namespace
} // namespace muster::test
