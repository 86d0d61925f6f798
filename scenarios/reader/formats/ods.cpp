#include "scenarios/reader/formats/workbook_formats.hpp"

#include <algorithm>
#include <utility>

namespace muster {
namespace {

std::optional<bool> ods_line_through(pugi::xml_node style) {
    const pugi::xml_node text = child_element(style, "text-properties");
    const std::string_view line = attribute_of(text, "text-line-through-style").value();
    const std::string_view type = attribute_of(text, "text-line-through-type").value();
    if (line.empty() && type.empty()) return std::nullopt;
    return line != "none" && type != "none";
}

std::optional<bool> ods_no_height(pugi::xml_node style) {
    const pugi::xml_node row = child_element(style, "table-row-properties");
    const pugi::xml_attribute height = attribute_of(row, "row-height");
    if (height.empty()) return std::nullopt;
    return height.as_double() == 0 && !attribute_of(row, "use-optimal-row-height").as_bool();
}

/// The styles of an .ods file, as far as they bear on what its cells mean.
class OdsStyles {
public:
    /// Adds the styles that are children of this element. Of two with one name, the later is used.
    void add(pugi::xml_node styles) {
        for (const pugi::xml_node element : styles) {
            const std::string name = attribute_of(element, "name").value();
            if (is_element(element, "style") || is_element(element, "default-style")) {
                const pugi::xml_attribute data = attribute_of(element, "data-style-name");
                styles_[{attribute_of(element, "family").value(), name}] = {
                    attribute_of(element, "parent-style-name").value(), ods_line_through(element),
                    ods_no_height(element),
                    data.empty() ? std::nullopt : std::optional<std::string>{data.value()}};
            } else if (std::string_view{element.name()}.ends_with("-style")) {
                data_styles_[name] = data_style_in(element);
            }
        }
    }

    /// Empty if the style, its parents and its family's default all leave it open.
    std::optional<bool> strikes(const std::string& family, const std::string& name) const {
        return inherited(family, name, &Style::struck);
    }

    bool has_no_height(const std::string& row_style) const {
        return inherited("table-row", row_style, &Style::no_height).value_or(false);
    }

    NumberFormat format_of(const std::string& cell_style) const {
        NumberFormat format;
        const auto name = inherited("table-cell", cell_style, &Style::data_style);
        const auto found = name ? data_styles_.find(*name) : data_styles_.end();
        if (found == data_styles_.end()) return format;
        const DataStyle& style = found->second;
        for (const auto& [condition, other] : style.cases) {
            if (const auto used = data_styles_.find(other); used != data_styles_.end())
                format.subformats.emplace_back(used->second.own).condition = condition;
        }
        (style.for_text ? format.for_text : format.subformats.emplace_back()) = style.own;
        return format;
    }

private:
    struct Style {
        std::string parent;
        std::optional<bool> struck;
        std::optional<bool> no_height;
        std::optional<std::string> data_style;
    };

    /// A number format's last subformat, and the names of those that are tried before it.
    struct DataStyle {
        NumberFormat::Subformat own;
        bool for_text = false;
        std::vector<std::pair<NumberFormat::Condition, std::string>> cases;
    };

    static DataStyle data_style_in(pugi::xml_node element) {
        constexpr std::size_t longest = 1024;
        constexpr std::size_t most_cases = 8;
        DataStyle style{
            {.percent = is_element(element, "percentage-style"),
             .date = is_element(element, "date-style") || is_element(element, "time-style")},
            is_element(element, "text-style")};
        std::string* literal = &style.own.before;
        for (const pugi::xml_node part : element) {
            if (is_element(part, "text") || is_element(part, "currency-symbol")) {
                *literal += element_text(part).substr(0, longest - literal->size());
            } else if (is_element(part, "map")) {
                const std::string_view test = attribute_of(part, "condition").value();
                const auto condition = NumberFormat::Condition::in(test.substr(test.find(')') + 1));
                if (condition && style.cases.size() < most_cases)
                    style.cases.emplace_back(*condition,
                                             attribute_of(part, "apply-style-name").value());
            } else if (is_among(local_name(part),
                                {"number", "scientific-number", "fraction", "text-content"})) {
                literal = &style.own.after;
                if (const double factor = attribute_of(part, "display-factor").as_double();
                    factor > 0)
                    style.own.divisor = factor;
            }
        }
        return style;
    }

    template <typename Property>
    std::optional<Property> inherited(const std::string& family, std::string name,
                                      std::optional<Property> Style::*property) const {
        constexpr int most_parents = 32; // they may go round in a circle
        for (int depth = 0; depth < most_parents; ++depth) {
            const auto found = styles_.find({family, name});
            if (found != styles_.end() && found->second.*property) return found->second.*property;
            if (name.empty()) break;
            name = found != styles_.end() ? found->second.parent : "";
        }
        return std::nullopt;
    }

    /// By family and name. A family's default has no name.
    std::map<std::pair<std::string, std::string>, Style> styles_;
    std::map<std::string, DataStyle> data_styles_;
};

bool is_ods_paragraph(pugi::xml_node node) {
    return is_element(node, "p") || is_element(node, "h");
}

/// Comments, footnotes, phonetic guides and drawings are no part of a cell's text.
bool is_beside_ods_text(pugi::xml_node node) {
    return is_among(local_name(node),
                    {"annotation", "note", "ruby-text", "frame", "custom-shape", "rect", "g"});
}

/// Adds a paragraph's text. Within it, a line ends only at a `line-break`.
void add_ods_paragraph(CellContent& content, pugi::xml_node paragraph, const OdsStyles& styles) {
    std::vector<std::pair<pugi::xml_node, std::optional<bool>>> open{{paragraph.parent(), {}}};
    for (pugi::xml_node node = paragraph; !node.empty();
         node = next_within(paragraph, node, !is_beside_ods_text(node))) {
        while (open.back().first != node.parent()) open.pop_back();
        std::optional<bool> struck = open.back().second;
        std::string run = node.value();
        std::ranges::replace_if(
            run, [](char sign) { return sign == '\n' || sign == '\r'; }, ' ');
        if (is_element(node, "s") || is_element(node, "tab")) run = " ";
        if (is_element(node, "line-break")) run = "\n";
        content.add_run(run, struck);
        if (const pugi::xml_attribute name = attribute_of(node, "style-name"); !name.empty()) {
            const auto own = styles.strikes(node == paragraph ? "paragraph" : "text", name.value());
            if (own) struck = own;
        }
        open.emplace_back(node, struck);
    }
}

/// What the program that saved the cell showed in it.
CellContent shown_in_ods(pugi::xml_node cell, const OdsStyles& styles) {
    CellContent content;
    for (pugi::xml_node node = cell; !node.empty();) {
        if (is_ods_paragraph(node)) {
            if (!content.text.empty()) content.text += '\n';
            add_ods_paragraph(content, node, styles);
        }
        const bool holds_text =
            node == cell || is_element(node, "list") || is_element(node, "list-item");
        node = next_within(cell, node, holds_text);
    }
    return content;
}

/// LibreOffice gives a second type, in a namespace of its own, which alone tells of an error.
std::string_view ods_value_type(pugi::xml_node cell) {
    std::string_view type;
    for (const pugi::xml_attribute attribute : cell.attributes()) {
        const std::string_view value = attribute.value();
        if (std::string_view{attribute.name()}.ends_with(":value-type") &&
            (type.empty() || value == "error"))
            type = value;
    }
    return type;
}

/// A conditional style may show a unit that the cell's own style does not.
NumberFormat::Subformat with_unit_in(const std::string& shown, NumberFormat::Subformat subformat) {
    constexpr const char* digits = "0123456789";
    const std::size_t first = shown.find_first_of(digits);
    if (first == std::string::npos) return subformat;
    NumberFormat::Subformat seen = subformat;
    seen.before = shown.substr(0, first);
    seen.after = shown.substr(shown.find_last_of(digits) + 1);
    return seen.shows_length() ? seen : subformat;
}

CellContent ods_value(pugi::xml_node cell, const std::string& shown, const NumberFormat& format) {
    const std::string_view type = ods_value_type(cell);
    const std::string_view formula = attribute_of(cell, "formula").value();
    const std::string text = attribute_of(cell, "string-value").value();
    const std::string_view number = attribute_of(cell, "value").value();
    const bool shows_error = shown.starts_with('#') || shown.starts_with("Err:");
    if (type == "error" || (!formula.empty() && shows_error && text.empty()))
        return {shown.empty() ? "#N/A" : shown, GridCell::Fault::error};
    if (type == "date" || type == "time") return CellContent::date();
    if (const pugi::xml_attribute truth = attribute_of(cell, "boolean-value"); !truth.empty())
        return {truth.as_bool() ? "TRUE" : "FALSE"};
    if (!number.empty() && type != "string") {
        NumberFormat::Subformat subformat = with_unit_in(shown, format.subformat_for(number));
        subformat.percent |= type == "percentage";
        return CellContent::number(number, subformat);
    }
    // A formula that gives no text may have no type either, but then it has an empty paragraph.
    if (!formula.empty() && type != "string" && child_element(cell, "p").empty())
        return {"=" + std::string(formula.substr(formula.find('=') + 1)),
                GridCell::Fault::unsaved_formula};
    return {text.empty() ? shown : format.text(text)};
}

/// An empty row or cell is often repeated a million times, to the edge of the sheet.
std::int64_t repeats_of(pugi::xml_node element, std::string_view attribute) {
    return std::max(attribute_of(element, attribute).as_int(1), 1);
}

bool is_ods_group(pugi::xml_node node) {
    static const Names groups{"table-row-group",    "table-header-rows",    "table-rows",
                              "table-column-group", "table-header-columns", "table-columns"};
    return is_among(local_name(node), groups);
}

class OdsSheetReader {
public:
    OdsSheetReader(Archive& archive, const OdsStyles& styles, const Place& place)
        : archive_(&archive), styles_(&styles) {
        grid_.place = place;
    }

    CellGrid read(pugi::xml_node table) && {
        std::optional<pugi::xml_node> collapsed_until;
        for (pugi::xml_node node = table; !node.empty();
             node = next_within(table, node, node == table || is_ods_group(node))) {
            if (collapsed_until == node) collapsed_until.reset();
            if (is_element(node, "table-column")) add_columns(node);
            if (is_element(node, "table-row")) add_rows(node, collapsed_until.has_value());
            if (!collapsed_until && is_element(node, "table-row-group") &&
                !attribute_of(node, "display").as_bool(true))
                collapsed_until = next_within(table, node, false);
        }
        for (const MergedCells& merged : merges_)
            grid_.merge(merged, [&](std::size_t size) { spend(size); });
        return std::move(grid_);
    }

private:
    struct Filled {
        std::int64_t column;
        std::string text;
        GridCell::Fault fault;
    };

    void spend(std::size_t size) { archive_->spend_text(size, grid_.place); }

    void add_columns(pugi::xml_node element) {
        const std::size_t count =
            column_styles_.size() + repeats_of(element, "number-columns-repeated");
        column_styles_.resize(std::min(count, CellGrid::max_columns),
                              attribute_of(element, "default-cell-style-name"));
    }

    /// A cell without a style has its row's, or else its column's.
    std::string style_of(pugi::xml_node cell, pugi::xml_attribute row_style,
                         std::int64_t column) const {
        pugi::xml_attribute name = attribute_of(cell, "style-name");
        if (name.empty()) name = row_style;
        if (name.empty() && std::cmp_less_equal(column, column_styles_.size()))
            name = column_styles_[column - 1];
        return name.empty() ? "Default" : name.value();
    }

    std::vector<Filled> filled_cells(pugi::xml_node row, bool hidden) {
        const pugi::xml_attribute row_style = attribute_of(row, "default-cell-style-name");
        std::vector<Filled> filled;
        std::int64_t next = 1;
        for (const pugi::xml_node cell : row) {
            const bool shows = is_element(cell, "table-cell");
            if (!shows && !is_element(cell, "covered-table-cell")) continue;
            const std::int64_t first = next;
            next += repeats_of(cell, "number-columns-repeated");
            if (!shows) continue;
            const CellContent shown = shown_in_ods(cell, *styles_);
            // One more than a row may have is enough to refuse it.
            for (auto column = first; column < next && filled.size() <= CellGrid::max_columns;
                 ++column) {
                const std::string style = style_of(cell, row_style, column);
                const NumberFormat format = styles_->format_of(style);
                CellContent content = ods_value(cell, shown.text, format);
                spend(std::max(content.text.size(), shown.text.size()));
                if (clean(content.text).empty()) break;
                spend(format.literal_size());
                content.strike = shown.strike;
                const bool struck = styles_->strikes("table-cell", style).value_or(false);
                filled.push_back({column, content.text, content.fault_in(hidden, struck)});
            }
            const MergedCells span{line_, first,
                                   line_ + repeats_of(cell, "number-rows-spanned") - 1,
                                   first + repeats_of(cell, "number-columns-spanned") - 1};
            if (span.bottom > line_ || span.right > first) merges_.push_back(span);
        }
        return filled;
    }

    void add_rows(pugi::xml_node row, bool collapsed) {
        const std::string_view visibility = attribute_of(row, "visibility").as_string("visible");
        const std::vector<Filled> filled =
            filled_cells(row, collapsed || visibility != "visible" ||
                                  styles_->has_no_height(attribute_of(row, "style-name").value()));
        const std::int64_t rows = repeats_of(row, "number-rows-repeated");
        for (std::int64_t down = 0; down < rows && !filled.empty(); ++down) {
            for (const Filled& cell : filled) {
                if (down > 0) spend(cell.text.size());
                grid_.add(line_ + down, cell.column, cell.text, cell.fault);
            }
            grid_.throw_if_faulty();
        }
        line_ += rows;
    }

    Archive* archive_;
    const OdsStyles* styles_;
    CellGrid grid_;
    std::int64_t line_ = 1;
    std::vector<pugi::xml_attribute> column_styles_;
    std::vector<MergedCells> merges_;
};

class Ods final : public Workbook {
public:
    explicit Ods(std::unique_ptr<Archive> archive)
        : archive_(std::move(archive)), content_(archive_->xml("content.xml")) {
        if (archive_->has("styles.xml"))
            styles_.add(child_element(archive_->xml("styles.xml").document_element(), "styles"));
        const pugi::xml_node root = content_.document_element();
        styles_.add(child_element(root, "automatic-styles"));
        tables_ = elements_of(child_element(child_element(root, "body"), "spreadsheet"), "table");
        for (const pugi::xml_node table : tables_) add_sheet(attribute_of(table, "name").value());
    }

    CellGrid read(std::size_t sheet) override {
        return OdsSheetReader{*archive_, styles_, archive_->place().in_sheet(sheets()[sheet])}.read(
            tables_[sheet]);
    }

private:
    std::unique_ptr<Archive> archive_;
    pugi::xml_document content_;
    OdsStyles styles_;
    std::vector<pugi::xml_node> tables_;
};

} // namespace

bool is_encrypted_ods(Archive& archive) {
    const std::string part = "META-INF/manifest.xml";
    if (!archive.has(part)) return false;
    const pugi::xml_document manifest = archive.xml(part);
    return std::ranges::any_of(
        elements_of(manifest.document_element(), "file-entry"),
        [](pugi::xml_node entry) { return !child_element(entry, "encryption-data").empty(); });
}

std::unique_ptr<Workbook> open_ods(std::unique_ptr<Archive> archive) {
    return std::make_unique<Ods>(std::move(archive));
}

} // namespace muster
