#include "tests/support/program.hpp"

#include <doctest/doctest.h>

// However a spreadsheet or an editor saved a file, it reads as the clean one does.
namespace muster::test {
namespace {

/// A list, and a table that it draws on. Each has an 8, a -2, a 4.5 and an É for a form to respell.
struct Project {
    std::string catalogue;
    std::string table;
    std::string list;
    int points = 0;
};

const std::vector<Project> projects{
    {"tables.races = 'table.csv'\nmounts.horse = { points = 7, wounds = 4, march.double = 40 }\n"
     "troops.orc-line.race = 'orc'\n",
     "name,points,accuracy,march.half_step,rides,wounds\n"
     "Élu,8,-2,4.5,yes,3\n"
     "orc,20,,,,3\n",
     "troop,count,name,leader,accuracy,march.half_step,race,mount,points\n"
     "orc-line,1,Éloi,yes,-2,4.5,,,\n"
     "orc-line,8,Rider,,,,Élu,horse,\n",
     20 + 8 * (8 + 7)},
    {"system = 'baroque'\ntables.troops = 'table.csv'\n",
     "name,type,points,musket_modifier,move,vbu,vd\n"
     "Élu,pike-and-muskets,8,-2,4.5,5,2\n"
     "foot,tercio,20,,5,5,4\n",
     "troop,count,name,leader,musket_modifier,move,points\n"
     "Élu,8,Pikes,,,,\n"
     "foot,1,Éloi,yes,-2,4.5,\n",
     8 * 8 + 20}};

const Names check_list{"check", "list.csv", "--catalogue", "catalogue.toml"};

/// As a new file: to overwrite one waits for the disk.
std::string save(const Scratch& scratch, const std::string& name, const std::string& bytes) {
    std::filesystem::remove(name);
    return scratch.write(name, bytes);
}

void write(const Scratch& scratch, const Project& project) {
    save(scratch, "catalogue.toml", project.catalogue);
    save(scratch, "table.csv", project.table);
    save(scratch, "list.csv", project.list);
}

/// All that was read of the list. It skips the scenario and commanders that `check` would load.
std::string reading() {
    Documents documents;
    const Node document = documents.load({"catalogue.toml"}, FileKind::catalogue);
    const auto catalogue = system_of(document).read_catalogue(document);
    const auto army = catalogue->read_army(documents.load({"list.csv"}, FileKind::list));
    std::string text = std::to_string(army->points) + " points";
    for (const Line& line : army->lines) {
        text += "\n" + joined({std::to_string(line.count), line.unit.name, line.unit.troop,
                               line.leader ? "leads" : "follows"},
                              " ");
        for (const Stat& stat : line.unit.details->explain())
            text += ", " + stat.name + " " + stat.value;
    }
    return text;
}

using Form = std::function<std::string(const std::string&)>;

Form with(const std::string& from, const std::string& to) {
    return [=](const std::string& text) { return replaced(text, from, to); };
}

Form under(const std::string& top) {
    return [=](const std::string& text) { return top + text; };
}

Form operator|(const Form& first, const Form& then) {
    return [=](const std::string& text) { return then(first(text)); };
}

/// Changes the cells of every row.
Form by_row(const std::function<void(Names&)>& change) {
    return [=](const std::string& text) {
        std::string result;
        for (const std::string& line : split(text.substr(0, text.size() - 1), '\n')) {
            Names cells = split(line, ',');
            change(cells);
            result += joined(cells, ",") + "\n";
        }
        return result;
    };
}

Form cells_between(const std::string& before, const std::string& after) {
    return by_row([=](Names& cells) {
        for (std::string& cell : cells) cell.insert(0, before).append(after);
    });
}

Form windows_1252() { return with("É", "\xC9"); }

Form utf16(std::endian order) {
    return windows_1252() | [=](const std::string& text) {
        std::string wide;
        for (const char byte : text) {
            wide += order == std::endian::little ? std::string{byte, 0} : std::string{0, byte};
        }
        return wide;
    };
}

std::string shouted(std::string text) {
    const std::size_t end = text.find('\n');
    for (std::size_t at = 0; at < end; ++at) text[at] = static_cast<char>(std::toupper(text[at]));
    return text;
}

/// Saves the table in each form, and then the list, in both systems.
void check_same_in(const std::vector<Form>& forms) {
    const Scratch scratch;
    for (const Project& project : projects) {
        write(scratch, project);
        const std::string expected = reading();
        CHECK(expected.starts_with(std::to_string(project.points) + " points"));
        for (const char* value : {"Éloi", "Élu", "leads", " -2", " 4.5"})
            check_holds(expected, value);
        for (const Form& form : forms) {
            REQUIRE(form(project.list) != project.list);
            for (const char* file : {"table.csv", "list.csv"}) {
                const std::string text = bytes_of(file);
                INFO(form(text));
                save(scratch, file, form(text));
                CHECK(reading() == expected);
                save(scratch, file, text);
            }
        }
    }
}

/// `cause` follows the file's name in the message.
void check_refused_in(const Form& form, const std::string& cause) {
    const Scratch scratch;
    for (const Project& project : projects) {
        for (const std::string file : {"table.csv", "list.csv"}) {
            write(scratch, project);
            save(scratch, file, form(bytes_of(file)));
            const std::string message = refusal_of(check_list);
            check_holds(message, "muster: " + file + ":");
            check_holds(message, cause);
        }
    }
}

TEST_CASE("a sheet may have commas, semicolons, tabs or pipes, and a sep= line") {
    check_same_in({with(",", ";"), with(",", "|"), with(",", "\t"),
                   with(",", ";") | under("sep=;\n"), under("\"sep=,\"\n"),
                   with(",", "|") | under("SEP=|\n")});
}

TEST_CASE("a sheet may be UTF-8 with a mark, UTF-16 or Windows-1252") {
    const Form little = utf16(std::endian::little);
    const Form big = utf16(std::endian::big);
    check_same_in({under("\uFEFF"), windows_1252(), little | under("\xFF\xFE"),
                   big | under("\xFE\xFF"), with(",", ";") | under("\uFEFFsep=;\r\n"),
                   with(",", "\t") | with("\n", "\r\n") | little | under("\xFF\xFE")});
}

TEST_CASE("UTF-16 without a mark is refused, and so is Ctrl-Z") {
    for (const std::endian order : {std::endian::little, std::endian::big})
        check_refused_in(utf16(order), "or UTF-16 with a byte-order mark. Save it as UTF-8 text");
    check_refused_in([](const std::string& text) { return text + "\x1A"; }, "Ctrl-Z");
    check_refused_in(under("My army\r\n\x1A"), ":2: this line has the control code Ctrl-Z");
}

TEST_CASE("a sheet may have any line ends") {
    check_same_in({with("\n", "\r\n"), with("\n", "\r"), with("\n", "\r\r\n"),
                   [](const std::string& text) { return text.substr(0, text.size() - 1); }});
}

TEST_CASE("a sheet may have titles, remarks, empty rows and columns, and columns in any order") {
    check_same_in({under("My army\n\n"), under("Name:,Orcs\nSaved,2024\n"), under("Name,Orcs\n"),
                   with(",", ";") | under("Orcs, elves, and others\n"), with("\n", "\n\n"),
                   with("\n", "\n,,,\n  \n"), with("\n", "\n# the infantry\n"),
                   with("\n", "\n```\n") | under("```csv\n"), with("\n", ",,\n"), with(",", ",,"),
                   by_row([](Names& cells) { cells.insert(cells.begin(), ""); }),
                   by_row([](Names& cells) { std::ranges::reverse(cells); }),
                   by_row([](Names& cells) { cells.emplace_back("Notes"); })});
}

TEST_CASE("quotes, stray spaces, letter case and the spelling of accents make no difference") {
    check_same_in({cells_between("\"", "\""), cells_between(" ", "  "),
                   cells_between("\u00A0", "\u202F"), cells_between("\u200B", ""),
                   cells_between("\"", "\n\""), with("É", "E\u0301"), shouted, with("_", " "),
                   with("_", "-")});
}

TEST_CASE("a number may be spelt as a spreadsheet shows it") {
    check_same_in({with("4.5", "\"4,5\""), with(",", ";") | with("4.5", "4,5"),
                   with(",", "\t") | with("4.5", "4,50"), with("8", "8.0"), with("8", "+8"),
                   with("8", "'+8"), with("8", "8.00E+00"), with("-2", "-2%"), with("-2", "-2 %"),
                   with("-2", "\u22122"), with("-2", "\u20132")});
}

TEST_CASE("yes may be true, x or 1, or TRUE in another language") {
    check_same_in({with("yes", "TRUE"), with("yes", "x"), with("yes", "1"), with("yes", "WAHR"),
                   with("yes", "VRAI")});
}

TEST_CASE("names may be in any script") {
    const Scratch scratch;
    for (const Project& project : projects) {
        for (const auto& [name, in_list] : {std::pair{"Орк", "ОРК"},
                                            {"精灵", "精灵"},
                                            {"قزم", "قزم"},
                                            {"오크", "\u110B\u1169\u110F\u1173"},
                                            {"Straße", "STRASSE"}}) {
            write(scratch, {project.catalogue, replaced(project.table, "Élu", name),
                            replaced(project.list, "Élu", in_list)});
            check_holds(reading(), std::to_string(project.points) + " points");
            check_holds(reading(), name);
        }
    }
}

TEST_CASE("a sheet that could be read in two ways is refused, with the cause") {
    const std::string thousands = "may group thousands or start decimals";
    check_refused_in(with("4.5", "\"4,500\""), thousands);
    check_refused_in(with(",", ";") | with("4.5", "4.500"), thousands);
    check_refused_in(with("4.5", "4,5"), "a decimal comma may have split a number");
    check_refused_in([](const std::string& text) { return text + ",,,,,,,,,,spare\n"; },
                     "which has no heading");
    check_refused_in(under("\xC9tat-major\n"), ":1: this line is not UTF-8, though others are");
    check_refused_in([](const std::string& text) { return split(text, '\n')[1] + "\n" + text; },
                     ":1: this row stands above the header, but looks like data");
    check_refused_in(with(",", "~"), ":1: no header row has a column called");
    check_same_in({with("4.5", "4.500")}); // beside commas, a point can only start decimals
}

TEST_CASE("a row of totals is not taken for one more entry") {
    const Scratch scratch;
    write(scratch, projects[0]);
    const std::string expected = output_of({"list", "troops", "--catalogue", "catalogue.toml"});
    save(scratch, "table.csv", projects[0].table + "Total,28,-2,4.5,,3\n");
    const Run result = run({"list", "troops", "--catalogue", "catalogue.toml"});
    CHECK(result.out == expected);
    check_holds(result.err, "table.csv:4: skipped 'Total, 28, -2, 4.5, 3', a row of totals");
}

TEST_CASE("in a sheet a blank cell inherits, none clears, and a dot names a key within a key") {
    const Scratch scratch;
    const auto check_same = [&](const std::string& list, const std::string& table,
                                const std::string& sheet, const std::string& toml) {
        const std::string parent = list == "5 foot" ? "pike-and-shot" : "valon";
        const auto checked = [&](const std::string& changes) {
            save(scratch, "mine.toml", "extends = '" + parent + "'\n" + changes);
            return output_of({"check", list, "--catalogue", "mine.toml"});
        };
        save(scratch, "sheet.csv", sheet);
        const std::string expected = checked(toml);
        CHECK(checked("tables." + table + " = 'sheet.csv'") == expected);
        CHECK(checked("") != expected);
    };
    check_same("5 orc-line", "weapons",
               "name,range.1,range.2,range.4,accuracy.4,impact.4\nmusket,,22,none,none,none\n",
               "[weapons.musket]\nrange = [15, 22, 45]\naccuracy = [65, 50, 35]\n"
               "impact = [6, 5, 4]");
    check_same("5 orc-line+elite", "elite", "name,value\npoints,\nmarch.double,3\nmarch.quick,2\n",
               "elite.march = { double = 3, quick = 2 }");
    check_same("5 foot", "weapons", "name,range.1,dice.1\nmusket,,7\n",
               "weapons.musket.dice.1 = 7");
    check_same("5 foot", "troops", "name,vbu,weapon\nfoot,,none\n", "troops.foot.weapon = 'none'");
}

TEST_CASE("TOML may have a mark, any line ends, non-breaking spaces, or be UTF-16") {
    const Scratch scratch;
    const auto values_of = [&](const std::string& bytes) {
        return hash_of(Documents{}.load({save(scratch, "file.toml", bytes)}, FileKind::any));
    };
    for (const std::string name : {"valon", "orc-redcoats", "held-position", "pike-and-shot",
                                   "imperial", "the-ridge", "bold"}) {
        INFO(name);
        const std::string text{find_shipped(name, FileKind::any, "flintloque")->text};
        const std::uint64_t expected = values_of(text);
        for (const Form& form :
             {under("\uFEFF") | with("\n", "\r\n"), with("\n", "\r"), with(" = ", "\u00A0= "),
              utf16(std::endian::little) | under("\xFF\xFE"),
              utf16(std::endian::big) | under("\xFE\xFF")}) {
            CHECK(values_of(form(text)) == expected);
        }
    }
}

} // namespace
} // namespace muster::test
