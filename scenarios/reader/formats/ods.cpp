#include "scenarios/reader/formats/workbook_formats.hpp"

#include <algorithm>

namespace muster {
namespace {

/// A cell's paragraphs, without its comment.
std::string paragraphs_of(pugi::xml_node cell) {
    std::string text;
    for (const pugi::xml_node paragraph : cell) {
        if (!is_element(paragraph, "p")) continue;
        if (!text.empty()) text += '\n';
        for (auto node = paragraph; !node.empty(); node = next_within(paragraph, node, true)) {
            if (is_element(node, "line-break")) text += '\n';
            const bool space = is_element(node, "s") || is_element(node, "tab");
            text += space ? " " : node.value();
        }
    }
    return text;
}

GridCell ods_cell(pugi::xml_node element) {
    const std::string_view type = element.attribute("office:value-type").value();
    std::string shown = paragraphs_of(element);
    const pugi::xml_attribute formula = attribute_of(element, "formula");
    const bool shows_error = shown.starts_with('#') || shown.starts_with("Err:");
    if (std::string_view{element.attribute("calcext:value-type").value()} == "error" ||
        (!formula.empty() && shows_error &&
         attribute_of(element, "string-value").as_string()[0] == 0))
        return {.text = shown.empty() ? "#N/A" : shown, .fault = GridCell::Fault::error};
    // A formula that gives no text has no type either, but it has an empty paragraph.
    if (!formula.empty() && type.empty() && child_element(element, "p").empty()) {
        const std::string_view text = formula.value();
        return {.text = "=" + std::string(text.substr(text.find('=') + 1)),
                .fault = GridCell::Fault::unsaved_formula};
    }
    if (type == "date" || type == "time") return {.text = "a date", .fault = GridCell::Fault::date};
    if (type == "boolean")
        return {attribute_of(element, "boolean-value").as_bool() ? "TRUE" : "FALSE"};
    if (const pugi::xml_attribute value = attribute_of(element, "value");
        !value.empty() && type != "string") {
        const std::string suffix = shown.substr(shown.find_last_of("0123456789") + 1);
        return {shown_number(value.value(), type == "percentage", suffix)};
    }
    return {shown.empty() ? attribute_of(element, "string-value").value() : std::move(shown)};
}

/// An empty row or cell is often repeated a million times, to the edge of the sheet.
std::int64_t repeats_of(pugi::xml_node element, std::string_view attribute) {
    return std::max(attribute_of(element, attribute).as_int(1), 1);
}

class Ods final : public Workbook {
public:
    explicit Ods(std::unique_ptr<Archive> archive)
        : archive_(std::move(archive)), content_(archive_->xml("content.xml")) {
        const pugi::xml_node body = child_element(content_.document_element(), "body");
        for (const pugi::xml_node table : child_element(body, "spreadsheet")) {
            if (!is_element(table, "table")) continue;
            add_sheet(attribute_of(table, "name").value());
            tables_.push_back(table);
        }
    }

    CellGrid read(std::size_t sheet) override {
        CellGrid grid;
        grid.place = archive_->place().in_sheet(sheets()[sheet]);
        const pugi::xml_node table = tables_[sheet];
        std::int64_t line = 1;
        std::vector<MergedCells> merges;
        // Rows may stand in groups, and in a block of header rows.
        for (pugi::xml_node node = table; !node.empty();) {
            const bool is_row = is_element(node, "table-row");
            if (is_row) line += add_rows(grid, node, line, merges);
            node = next_within(table, node, !is_row && !is_element(node, "shapes"));
        }
        for (const MergedCells& merged : merges)
            grid.spread(merged, [&](std::size_t size) { archive_->spend_text(size, grid.place); });
        return grid;
    }

private:
    struct Run {
        std::int64_t column;
        std::int64_t repeats;
        GridCell cell;
    };

    /// Returns how many rows the element stands for.
    std::int64_t add_rows(CellGrid& grid, pugi::xml_node row, std::int64_t line,
                          std::vector<MergedCells>& merges) {
        std::vector<Run> runs;
        std::int64_t column = 1;
        for (const pugi::xml_node element : row) {
            const bool shows = is_element(element, "table-cell");
            if (!shows && !is_element(element, "covered-table-cell")) continue;
            const std::int64_t repeats = repeats_of(element, "number-columns-repeated");
            GridCell cell = shows ? ods_cell(element) : GridCell{};
            archive_->spend_text(cell.text.size(), grid.place);
            if (!clean(cell.text).empty()) runs.push_back({column, repeats, std::move(cell)});
            const MergedCells span{line, column,
                                   line + repeats_of(element, "number-rows-spanned") - 1,
                                   column + repeats_of(element, "number-columns-spanned") - 1};
            if (span.bottom > line || span.right > column) merges.push_back(span);
            column += repeats;
        }
        const std::int64_t rows = repeats_of(row, "number-rows-repeated");
        for (std::int64_t down = 0; down < rows && !runs.empty(); ++down) {
            for (const Run& run : runs) {
                for (std::int64_t across = 0; across < run.repeats; ++across) {
                    if (down + across > 0) archive_->spend_text(run.cell.text.size(), grid.place);
                    grid.add(line + down, run.column + across, run.cell.text, run.cell.fault);
                    grid.throw_if_faulty();
                }
            }
        }
        return rows;
    }

    std::unique_ptr<Archive> archive_;
    pugi::xml_document content_;
    std::vector<pugi::xml_node> tables_;
};

} // namespace

std::unique_ptr<Workbook> open_ods(std::unique_ptr<Archive> archive) {
    return std::make_unique<Ods>(std::move(archive));
}

} // namespace muster
