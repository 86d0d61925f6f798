#include "tests/support/program.hpp"
#include "tests/support/workbooks.hpp"
#include "tests/support/zipped.hpp"

#include <doctest/doctest.h>

// An .ods file, in each form that OpenDocument allows. No prefix here is the usual one.
namespace muster::test {
namespace {

constexpr const char* ods_named_styles = R"(<o:document-styles><o:styles>
<s:style s:name='Cut' s:family='table-cell'><s:text-properties s:text-line-through-style='solid'/></s:style>
<s:style s:name='Inches' s:family='table-cell' s:data-style-name='N1'/>
<s:style s:name='Circle' s:family='table-cell' s:parent-style-name='Circle'/>
<n:number-style s:name='N0'><n:number n:display-factor='1000'/><n:text>mm</n:text></n:number-style>
<n:number-style s:name='N1'><n:text>up to </n:text><n:number/><n:text>"</n:text>
  <s:map s:condition='value()&gt;=1000' s:apply-style-name='N0'/></n:number-style>
</o:styles></o:document-styles>)";

constexpr const char* ods_automatic_styles = R"(<o:automatic-styles>
<s:style s:name='cut' s:family='table-cell' s:parent-style-name='Cut'/>
<s:style s:name='kept' s:family='table-cell' s:parent-style-name='Cut'><s:text-properties s:text-line-through-style='none'/></s:style>
<s:style s:name='inches' s:family='table-cell' s:parent-style-name='Inches'/>
<s:style s:name='cut' s:family='text'><s:text-properties s:text-line-through-type='double'/></s:style>
<s:style s:name='kept' s:family='text'><s:text-properties s:text-line-through-style='none'/></s:style>
<s:style s:name='bold' s:family='text'/>
<s:style s:name='flat' s:family='table-row'><s:table-row-properties s:row-height='0cm'/></s:style>
</o:automatic-styles>)";

ZipParts styled_ods(const std::string& table) {
    return {{"styles.xml", ods_named_styles},
            {"content.xml", std::string("<o:document-content>") + ods_automatic_styles +
                                "<o:body><o:spreadsheet><t:table t:name='Army'>" + table +
                                "</t:table></o:spreadsheet></o:body></o:document-content>"}};
}

std::string ods_cells(const std::string& table) { return cells_in(zipped(styled_ods(table))); }

std::string ods_row(const std::string& cells, const std::string& attributes = "") {
    return "<t:table-row " + attributes + ">" + cells + "</t:table-row>";
}

std::string ods_number(const std::string& value, const std::string& attributes = "") {
    return "<t:table-cell o:value-type='float' o:value='" + value + "' " + attributes + "/>";
}

std::string ods_only_cell(const std::string& inside, const std::string& attributes = "") {
    return ods_cells(ods_row("<t:table-cell " + attributes + ">" + inside + "</t:table-cell>"));
}

TEST_CASE("an .ods cell's text is its paragraphs, without what is attached to them") {
    CHECK(ods_only_cell("<x:p>Orc<x:tab/>Line</x:p> <x:p/> <x:h>a<x:line-break/>b\nc</x:h>") ==
          "A1 Orc Line|a|b c");
    CHECK(ods_only_cell(
              "<o:annotation><x:p>no</x:p></o:annotation><d:frame><x:p>no</x:p></d:frame>"
              "<x:p>O<o:annotation><x:p>no</x:p></o:annotation><x:a><![CDATA[r]]></x:a>"
              "<x:ruby><x:ruby-base>c</x:ruby-base><x:ruby-text>no</x:ruby-text></x:ruby></x:p>") ==
          "A1 Orc");
    CHECK(ods_only_cell("<x:list><x:list-item><x:p>a</x:p></x:list-item><x:list-item><x:p>b</x:p></"
                        "x:list-item></x:list>") == "A1 a|b");
    CHECK(ods_only_cell("<x:p>Mr Orc</x:p>", "o:value-type='string' o:string-value='Orc'") ==
          "A1 Orc");
}

TEST_CASE("an .ods value has its type under any prefix") {
    CHECK(ods_only_cell("", "o:value-type='percentage' o:value='0.65'") == "A1 65%");
    CHECK(ods_only_cell("<x:p>JA</x:p>", "o:value-type='boolean' o:boolean-value='true'") ==
          "A1 TRUE");
    CHECK(ods_only_cell("<x:p>1/2</x:p>", "o:value-type='date'") == "A1 a date (date)");
    CHECK(ods_only_cell("<x:p>#REF!</x:p>", "o:value-type='string' c:value-type='error'") ==
          "A1 #REF! (error)");
    CHECK(ods_only_cell("", "t:formula='of:=2*4' o:value-type='float'") == "A1 =2*4 (unsaved)");
}

TEST_CASE("an .ods number has the unit that its style or its text shows") {
    const std::string inches = "t:style-name='inches'";
    CHECK(ods_cells(ods_row(ods_number("6", inches) + ods_number("6000", inches))) ==
          "A1 6\", B1 6mm");
    CHECK(ods_only_cell("<x:p>in 6,5 max</x:p>", "o:value='6.5'") == "A1 in 6.5 max");
    CHECK(ods_only_cell("<x:p>mm: 6,5</x:p>", "o:value='6.5' " + inches) == "A1 6.5 mm");
}

TEST_CASE("an .ods cell without a style has its row's, or else its column's") {
    const std::string columns =
        "<t:table-header-columns><t:table-column/></t:table-header-columns><t:table-column-group>"
        "<t:table-column t:default-cell-style-name='inches' t:visibility='collapse'/>"
        "<t:table-column t:default-cell-style-name='cut' "
        "t:number-columns-repeated='16000'/></t:table-column-group>";
    const std::string three = ods_number("1", "t:number-columns-repeated='3'");
    CHECK(ods_cells(columns + ods_row(three + ods_number("2", "t:style-name='kept'")) +
                    ods_row(three, "t:default-cell-style-name='Circle'") +
                    ods_row(ods_number("3"), "t:default-cell-style-name='cut'")) ==
          "A1 1, B1 1\", C1 1 (struck), D1 2, A2 1, B2 1, C2 1, A3 3 (struck)");
    ZipParts parts = styled_ods(ods_row(ods_number("1") + ods_number("2", "t:style-name='kept'")));
    parts["styles.xml"] =
        replaced(ods_named_styles, "<o:styles>",
                 "<o:styles><s:default-style s:family='table-cell'><s:text-properties "
                 "s:text-line-through-style='solid'/></s:default-style>");
    CHECK(cells_in(zipped(parts)) == "A1 1 (struck), B1 2");
}

TEST_CASE("an .ods span strikes its text through, or restores it") {
    const auto span = [](const std::string& style, const std::string& text) {
        return "<x:span x:style-name='" + style + "'>" + text + "</x:span>";
    };
    const std::string cut = "t:style-name='cut'";
    CHECK(ods_only_cell("<x:p>a" + span("cut", span("bold", "b")) + "</x:p>") == "A1 ab (struck)");
    CHECK(ods_only_cell("<x:p>" + span("cut", span("kept", "a")) + "b</x:p>") == "A1 ab");
    CHECK(ods_only_cell("<x:p>" + span("kept", "a") + "</x:p>", cut) == "A1 a");
    CHECK(ods_only_cell("<x:p>" + span("kept", "a") + "b</x:p>", cut) == "A1 ab (struck)");
}

TEST_CASE("an .ods row is hidden if it is collapsed, filtered, flat or in a closed group") {
    const std::string cell = ods_number("1");
    const std::string row = ods_row(cell);
    CHECK(ods_cells(ods_row(cell, "t:visibility='collapse' t:number-rows-repeated='2'") +
                    ods_row(cell, "t:visibility='filter'") + ods_row(cell, "t:style-name='flat'") +
                    "<t:table-row-group t:display='false'><t:table-row-group>" + row +
                    "</t:table-row-group>" + row +
                    "</t:table-row-group><t:table-row-group><t:table-rows>" + row +
                    "</t:table-rows></t:table-row-group>") ==
          "A1 1 (hidden), A2 1 (hidden), A3 1 (hidden), A4 1 (hidden), A5 1 (hidden), A6 1 "
          "(hidden), A7 1");
}

TEST_CASE("a covered cell keeps its place, and its own value is not read") {
    CHECK(ods_cells(ods_row(ods_number("1", "t:number-columns-spanned='2'") +
                            "<t:covered-table-cell o:value='9'/>" + ods_number("3"))) ==
          "A1 1, B1 1, C1 3");
}

TEST_CASE("an .ods file with a password is refused as one") {
    const Scratch scratch;
    scratch.write(
        "a.ods",
        zipped({{"content.xml", "\x01\x02"},
                {"META-INF/manifest.xml",
                 "<m:manifest><m:file-entry><m:encryption-data/></m:file-entry></m:manifest>"}}));
    check_holds(refusal_of({"check", "a.ods"}), "this workbook has a password");
}

} // namespace
} // namespace muster::test
