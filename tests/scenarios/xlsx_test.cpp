#include "scenarios/reader/formats/csv.hpp"
#include "tests/support/program.hpp"
#include "tests/support/workbooks.hpp"
#include "tests/support/zipped.hpp"

#include <doctest/doctest.h>

// An .xlsx file, in each form that ECMA-376 allows.
namespace muster::test {
namespace {

std::string xlsx_case(const std::string& name) {
    return source_path("tests/fixtures/cases/sheets/" + name + ".xlsx");
}

/// Style 1 is struck through, 2 says that it is not, 3 has inches, and 4 inherits both.
ZipParts styled_xlsx(const std::string& rows, const std::string& after = "") {
    ZipParts parts = xlsx_parts("Army", "<worksheet><sheetData>" + rows + "</sheetData>" + after +
                                            "</worksheet>");
    parts["xl/styles.xml"] =
        "<styleSheet><numFmts><numFmt numFmtId='9' formatCode='0\\_x0022_'/></numFmts>"
        "<fonts> <font/> <font><strike/></font> <font><strike val='false'/></font></fonts>"
        "<cellStyleXfs><xf/><xf fontId='1' numFmtId='9'/></cellStyleXfs>"
        "<cellXfs><xf/><xf fontId='1'/><xf fontId='2' numFmtId='0' xfId='1'/><xf numFmtId='9'/>"
        "<xf xfId='1'/></cellXfs></styleSheet>";
    return parts;
}

std::string xlsx_cells(const std::string& rows, const std::string& after = "") {
    return cells_in(zipped(styled_xlsx(rows, after)));
}

std::string xlsx_text(const std::string& item, const std::string& style = "0") {
    return xlsx_cells("<row><c s='" + style + "' t='inlineStr'><is>" + item + "</is></c></row>");
}

/// A strict package, whose workbook part and only sheet are named in these ways.
ZipParts xlsx_package(const std::string& book_target, const std::string& sheet_target) {
    const auto link = [](const std::string& type, const std::string& target) {
        return "<p:Relationship Id='" + type + "' Target='" + target +
               "' Type='http://purl.oclc.org/ooxml/officeDocument/relationships/" + type + "'/>";
    };
    return {
        {"_rels/.rels",
         "<p:Relationships>" + link("officeDocument", book_target) + "</p:Relationships>"},
        {"book/main.xml",
         "<s:workbook><s:sheets><s:sheet name='Chart' q:id='chartsheet'/>"
         "<s:sheet name='Red_x0020_Coats' sheetId='2' q:id='worksheet'/></s:sheets></s:workbook>"},
        {"book/_rels/main.xml.rels", "<p:Relationships>" + link("chartsheet", "chart.xml") +
                                         link("worksheet", sheet_target) + "</p:Relationships>"},
        {"Data/my%20sheet.xml", "<s:worksheet><s:sheetData><s:row><s:c><s:v>7</s:v></s:c></s:row></"
                                "s:sheetData></s:worksheet>"}};
}

TEST_CASE("workbooks that differ only in how they are packed and spelt hold one game") {
    const std::string expected = meaning_of({xlsx_case("backslash")});
    check_holds(expected, "orc-line");
    for (const char* name : {"escapes", "cdata", "other-part-name", "dotted-target"}) {
        INFO(name);
        CHECK(meaning_of({xlsx_case(name)}) == expected);
    }
    for (const char* name : {"escapes", "cdata"})
        check_holds(cells_in(bytes_of(xlsx_case(name))), "B4 My game,");
}

TEST_CASE("a range that is shown as up to so many inches is in inches") {
    const std::string range = sheets_in(xlsx_case("inch-format")).at("Weapons").rows[1][4].text;
    CHECK(range == "5.905511811\"");
}

TEST_CASE("a list's struck or hidden row is refused at its place") {
    for (const std::string name : {"struck-row", "hidden-row"}) {
        const std::string message = refusal_of({"check", xlsx_case(name) + "#Red"});
        check_holds(message, name + ".xlsx#Red:A5: ");
        check_holds(message, "delete the row, or restore it");
    }
}

TEST_CASE("parts are found through their relationships, however a target is spelt") {
    for (const char* book :
         {"book/main.xml", "/BOOK/Main.XML", "./book/main.xml", "book\\main.xml"}) {
        for (const char* sheet :
             {"../Data/my%20sheet.xml", "/data/my sheet.xml", R"(..\Data\.\m%79%20sheet.xml)"})
            CHECK(cells_in(zipped(xlsx_package(book, sheet))) == "A1 7");
    }
    const Scratch scratch;
    ZipParts parts = xlsx_package("book/main.xml", "/data/my sheet.xml");
    const auto sheets = sheets_in(scratch.write("a.xlsx", zipped(parts)));
    CHECK(sheets.size() == 1);
    CHECK(sheets.contains("Red Coats"));
    const auto refusal = [&](const std::string& name, const ZipParts& package) {
        return refusal_of({"check", scratch.write(name, zipped(package))});
    };
    check_holds(refusal("b.xlsx", xlsx_package("book/main.xml", "gone.xml")),
                "'book/gone.xml' is missing");
    parts["DATA/my sheet.xml"] = "<worksheet/>";
    check_holds(refusal("c.xlsx", parts), "is there twice");
    parts["book/main.xml"] = "<w:document/>";
    check_holds(refusal("d.xlsx", parts), "not an .xlsx or .ods workbook");
}

TEST_CASE("a part may be UTF-16") {
    ZipParts parts = styled_xlsx("<row><c s='3'><v>7</v></c></row>");
    for (auto& [name, text] : parts) {
        std::string wide = "\xFF\xFE";
        for (const char byte : text) wide += {byte, 0};
        text = wide;
    }
    CHECK(cells_in(zipped(parts)) == "A1 7\"");
}

TEST_CASE("a string is read as Excel shows it") {
    CHECK(xlsx_text("<t>Orc_x0020__x00c9_lite_xD83D__xDC80_</t>") == "A1 Orc \u00C9lite\U0001F480");
    CHECK(xlsx_text("<t>a_x005F_x0020_b _x12_ _xZZZZ_ _x-020_</t>") ==
          "A1 a_x0020_b _x12_ _xZZZZ_ _x-020_");
    CHECK(xlsx_text("<t>Orc<![CDATA[ <&> ]]>Li<!-- remark -->ne</t>") == "A1 Orc <&> Line");
    CHECK(xlsx_text("<t>a_x000D_\n \n b&#10;c\n</t>") == "A1 a|b|c");
    CHECK(xlsx_text("<r><t>Orc</t></r> <r><t> </t></r><r><t>Line</t></r><rPh><t>oku</t></rPh>") ==
          "A1 Orc Line");
}

TEST_CASE("a quoted CSV cell keeps its lines too") {
    const CellGrid grid = read_csv("\"pistol\n\n sword \",\"musket\n\"", {}, ',');
    CHECK(grid.rows[0][0].text == "pistol sword");
    REQUIRE(grid.rows[0][0].lines.get() != nullptr);
    CHECK(*grid.rows[0][0].lines == Names{"pistol", "sword"});
    CHECK(grid.rows[0][1].lines.get() == nullptr);
}

TEST_CASE("a cell's place and type may be given in any of their forms") {
    CHECK(xlsx_cells("<row><c r='b3' t='b'><v>true</v></c><c t='b'><v>0</v></c></row>"
                     "<row><c t='d'><v>2026-01-02</v></c><c t='str'><f>A1</f><v>x_x0020_y</v></c>"
                     "<c t='str'><f>A1</f><v/></c><c><v> 1.5E1 </v></c></row>") ==
          "B3 TRUE, C3 FALSE, A4 a date (date), B4 x y, D4 15");
    ZipParts parts = styled_xlsx("<row><c t='s'><v>x</v></c></row>");
    parts["xl/strings.xml"] = "<sst><si><t>a</t></si></sst>";
    CHECK_THROWS_AS(cells_in(zipped(parts)), InputError);
}

TEST_CASE("the 0 that a script saves for a formula is not its value") {
    ZipParts parts = styled_xlsx("<row><c><f>2*4</f><v>0</v></c><c><v>0</v></c></row>");
    CHECK(cells_in(zipped(parts)) == "A1 0, B1 0");
    std::string& book = parts["xl/workbook.xml"];
    book = replaced(book, "</sheets>", "</sheets><calcPr fullCalcOnLoad='1'/>");
    CHECK(cells_in(zipped(parts)) == "A1 =2*4 (unsaved), B1 0");
}

TEST_CASE("a cell is struck through by its style, its row, its column or any run") {
    CHECK(xlsx_cells("<row><c s='1'><v>1</v></c><c s='2'><v>2</v></c><c "
                     "s='4'><v>3</v></c><c><v>4</v></c></row>"
                     "<row s='1' customFormat='1'><c><v>5</v></c><c s='2'><v>6</v></c></row>"
                     "<row s='1'><c><v>7</v></c></row>",
                     "<cols><col min='4' max='16384' style='4'/></cols>") ==
          "A1 1 (struck), B1 2, C1 3\" (struck), D1 4 (struck), A2 5 (struck), B2 6, A3 7");
    CHECK(xlsx_text("<r><t>a</t></r><r><rPr><strike/></rPr><t>b</t></r>") == "A1 ab (struck)");
    CHECK(xlsx_text("<r><t>a</t></r><r><rPr><strike/></rPr><t> </t></r>") == "A1 a");
    CHECK(xlsx_text("<r><t>a</t></r><r><rPr><b/></rPr><t>b</t></r>", "1") == "A1 ab (struck)");
    CHECK(xlsx_text("<r><rPr><b/></rPr><t>b</t></r>", "1") == "A1 b");
}

TEST_CASE("a row is hidden by its flag or its height, and a hidden column is read") {
    CHECK(xlsx_cells("<row hidden='true'><c><v>1</v></c></row><row ht='0'><c><v>2</v></c></row>"
                     "<row hidden='false' collapsed='1' ht='12'><c><v>3</v></c></row>",
                     "<cols><col min='1' max='1' hidden='1'/></cols>") ==
          "A1 1 (hidden), A2 2 (hidden), A3 3");
}

TEST_CASE("what a merged cell covers is not read") {
    CHECK(xlsx_cells(
              "<row><c t='str'><v>a</v></c><c><v>2</v></c></row><row><c r='B2'><v>3</v></c></row>"
              "<row><c><v>4</v></c><c r='C3'><v>5</v></c></row>",
              "<mergeCells><mergeCell ref='A1:B3'/></mergeCells>") == "A1 a, A3 a, C3 5");
}

} // namespace
} // namespace muster::test
