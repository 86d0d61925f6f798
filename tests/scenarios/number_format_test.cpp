#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/formats/number_format.hpp"
#include "tests/support/program.hpp"
#include "tests/support/property.hpp"
#include "tests/support/workbooks.hpp"

// What a cell's number format makes of its value.
namespace muster::test {
namespace {

std::string under_format(const std::string& code, const std::string& stored) {
    const NumberFormat::Subformat section = NumberFormat::of_code(code).subformat_for(stored);
    return section.date ? "a date" : section.number(stored);
}

/// Each row is a code, a stored number, and what is read.
void check_formats(const std::vector<Names>& rows) {
    for (const Names& row : rows) {
        INFO(row[0]);
        CHECK(under_format(row[0], row[1]) == row[2]);
    }
}

TEST_CASE("a decimal is only what a program would write for a finite number") {
    CHECK(decimal_in("-1.5e3") == -1500);
    CHECK(decimal_in(".5") == 0.5);
    for (const char* text : {"", "+1", " 1", "1 ", "0x10", "inf", "nan", "1e", "1e999", "1e-999"})
        CHECK_FALSE(decimal_in(text));
}

TEST_CASE("a format's unit of length is kept, wherever it stands") {
    check_formats({{R"("up to "0\")", "6", "6\""},
                   {R"("Range (in): "0)", "6", "6 in"},
                   {R"(0" mm max.")", "60", "60 mm"},
                   {R"(0\ \c\m)", "6", "6 cm"},
                   {R"(0 in)", "6", "6 in"},
                   {R"(0'')", "6", "6''"},
                   {"0\u2033", "6", "6\u2033"},
                   {R"(General" inches")", "6.5", "6.5 inches"},
                   {R"(# ?/8\")", "6.5", "6.5\""},
                   {R"([$in-409]0)", "6", "6 in"},
                   {R"([Blue]_(* 0.0" millimetres"_))", "60", "60 millimetres"},
                   {R"(0" cm in woods")", "6", "6 cm"}});
}

TEST_CASE("a unit that is foreign or in doubt leaves a text that is no number") {
    for (const char* code :
         {R"(0" ft")", "0\\'", R"(0" paces")", R"(0" in woods")", "0\" cm (in)\""}) {
        INFO(code);
        CHECK(!amount_in(under_format(code, "6")));
    }
}

TEST_CASE("a format's other words, its rounding and its colours change nothing") {
    check_formats({{R"(0" pts")", "31", "31"},
                   {R"("x"0" men's muskets")", "8", "8"},
                   {"#'##0", "1200", "1200"},
                   {"#,##0.00", "1200.126", "1200.126"},
                   {"0_m", "3", "3"},
                   {"[Magenta]0;[Red](0)", "-3", "-3"},
                   {"0.0E+00", "12", "12"},
                   {"0;0;\"-\"", "0", "0"},
                   {"General", " +0.30000000000000004 ", "0.3"}});
}

TEST_CASE("a number takes the first section whose condition it meets") {
    const std::string signs = R"(0" in";-0" mm";0" cm";@" ft")";
    const std::string sizes = R"([<10]0" in";[>=100]0" mm";0" cm")";
    check_formats({{signs, "2", "2 in"},
                   {signs, "-2", "-2 mm"},
                   {signs, "0", "0 cm"},
                   {R"(0" in";0" mm")", "0", "0 in"},
                   {R"(0"; in")", "2", "2 in"},
                   {sizes, "9", "9 in"},
                   {sizes, "10", "10 cm"},
                   {sizes, "100", "100 mm"},
                   {"[<>1]0%;0", "1", "1"},
                   {"[<>1]0%;0", "0.5", "50%"}});
    CHECK(NumberFormat::of_code(signs).text("2") == "2 ft");
    CHECK(NumberFormat::of_code(signs).text("none") == "none");
}

TEST_CASE("only a bare percent sign, or a comma after the digits, scales a number") {
    check_formats({{"0%", "0.65", "65%"},
                   {"0\\%", "65", "65%"},
                   {R"(0" %")", "65", "65%"},
                   {"0,", "6000", "6"},
                   {R"(#,##0.0,," cm")", "6500000", "6.5 cm"},
                   {R"(0.0,"k")", "1500", "1500"}});
}

TEST_CASE("a date or a time is known by any of its codes") {
    for (const char* code : {"d-mmm", "[$-409]h:mm AM/PM", "[mm]", "[H]", "ss.0", "YYYY;@"})
        CHECK(under_format(code, "3") == "a date");
    for (const int id : {14, 22, 45, 58, 71})
        CHECK(NumberFormat::built_in(id).subformat_for("3").date);
    CHECK(!NumberFormat::built_in(49).subformat_for("3").date);
}

TEST_CASE("no words around a number make its inches read as centimetres") {
    check_property([] {
        const auto words = [] {
            return *rc::gen::element<std::string>("", "\"up to \"", "\" max\"", "_)", "* ", "\\~",
                                                  "\" in \"", "\" (cm) \"", "\"; \"", "\" 2 \"");
        };
        const auto unit = *rc::gen::element<std::string>("\\\"", "\" in \"", "\" inches \"");
        const auto digits = *rc::gen::element<std::string>("0", "#,##0.0", "General", "# ?/?");
        Names pieces{words(), *rc::gen::arbitrary<bool>() ? unit : digits, words()};
        pieces.push_back(pieces[1] == unit ? digits : unit);
        pieces.push_back(words());
        const std::string code = joined(pieces, "");
        // Beside "cm", the word "in" may be no unit.
        RC_PRE(unit != "\" in \"" || code.find("cm") == std::string::npos);
        RC_ASSERT(amount_in(under_format(code, "10")).value_or(25.4) == 25.4);
    });
}

TEST_CASE("openpyxl's and LibreOffice's formats, strikes and hidden rows read alike") {
    for (const std::string name : {"formats-openpyxl.xlsx", "formats-libreoffice.ods"}) {
        INFO(name);
        const std::string cells =
            cells_in(bytes_of(source_path("tests/fixtures/workbooks/" + name)));
        for (const char* cell : {"B1 6\",",
                                 "D1 struck (struck),",
                                 "B2 6 in,",
                                 "D2 a|b,",
                                 "B3 6 in range (hidden),",
                                 "B5 6cm,",
                                 "B6 65% (hidden),",
                                 "B8 65%,",
                                 "B9 -6 mm,",
                                 "B10 6 in,",
                                 "B11 16 mm,",
                                 "B12 6.5\",",
                                 "B13 6 in,",
                                 "B14 6 in,",
                                 "B15 6 in,",
                                 "B16 6,",
                                 "B17 6,",
                                 "B18 0,",
                                 "B20 6 ft,",
                                 "B22 12,",
                                 "B25 6 cm"})
            check_holds(cells, cell);
    }
}

} // namespace
} // namespace muster::test
