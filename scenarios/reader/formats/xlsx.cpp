#include "scenarios/reader/formats/workbook_formats.hpp"

#include <algorithm>
#include <charconv>
#include <map>

namespace muster {
namespace {

/// What a number format makes of a number.
struct NumberStyle {
    bool percent = false;
    bool date = false;
    std::string suffix; ///< the text that it shows beside a positive number
};

NumberStyle built_in_style(int id) {
    return {id == 9 || id == 10, (id >= 14 && id <= 22) || (id >= 27 && id <= 36) ||
                                     (id >= 45 && id <= 47) || (id >= 50 && id <= 58)};
}

/// The length of the literal text, padding or bracket that a format's code starts with, or 0.
std::size_t length_of_literal(std::string_view code) {
    const auto through = [&](char sign) {
        return std::min(code.find(sign, 1), code.size() - 1) + 1;
    };
    if (code[0] == '"') return through('"');
    if (code[0] == '[') return through(']');
    return code[0] == '\\' || code[0] == '_' || code[0] == '*'
               ? std::min<std::size_t>(2, code.size())
               : 0;
}

NumberStyle style_of_code(std::string_view code) {
    constexpr std::size_t longest = 255; // that Excel allows
    code = code.substr(0, longest);
    NumberStyle style;
    while (!code.empty() && code[0] != ';') {
        const std::size_t literal = length_of_literal(code);
        style.percent |= code[0] == '%';
        style.date |= code.substr(0, 1).find_first_of("dmyhsDMYHS") == 0 || code.starts_with("[h]");
        if (literal > 1 && code[0] == '\\') style.suffix += code[1];
        if (literal > 1 && code[0] == '"') style.suffix += code.substr(1, literal - 2);
        if (code[0] == '\'' || (code[0] & 0x80) != 0) style.suffix += code[0];
        code.remove_prefix(std::max<std::size_t>(literal, 1));
    }
    return style;
}

/// Excel writes a control code as `_x000D_`, and the underscore of such text as `_x005F_`.
std::string unescaped(std::string_view text) {
    constexpr std::size_t length = 7;
    std::string result;
    for (std::size_t at = 0; (at = text.find("_x00")) != std::string_view::npos;) {
        const std::string_view code = text.substr(at, length);
        const bool whole = code.size() == length && code.back() == '_';
        const bool control = whole && (code[4] == '0' || code[4] == '1');
        result.append(text.substr(0, at))
            .append(control ? (code[5] == 'A' || code[5] == 'D' ? "\n" : " ") : "_");
        text.remove_prefix(at + (control || code == "_x005F_" ? length : 1));
    }
    return result.append(text);
}

/// A string is one `t`, or runs that each have one. Its phonetic guide is left out.
std::string string_in(pugi::xml_node item) {
    std::string text;
    for (const pugi::xml_node part : item) {
        if (is_element(part, "t")) text += part.text().get();
        if (is_element(part, "r")) text += child_element(part, "t").text().get();
    }
    return unescaped(text);
}

/// From 1, for a reference such as `AB12`.
std::int64_t column_in(std::string_view reference) {
    constexpr std::size_t most_letters = 4;
    std::int64_t column = 0;
    for (const char letter : reference.substr(0, most_letters)) {
        if (letter < 'A' || letter > 'Z') break;
        column = 26 * column + (letter - 'A' + 1);
    }
    return column;
}

/// For a reference such as `C2:C3`.
MergedCells range_in(std::string_view reference) {
    const auto row_in = [](std::string_view cell) {
        int row = 0;
        std::from_chars(cell.data() + std::min(cell.find_first_of("0123456789"), cell.size()),
                        cell.data() + cell.size(), row);
        return row;
    };
    const std::string_view last = reference.substr(reference.find(':') + 1);
    return {row_in(reference), column_in(reference), row_in(last), column_in(last)};
}

class Xlsx final : public Workbook {
public:
    explicit Xlsx(std::unique_ptr<Archive> archive) : archive_(std::move(archive)) {
        std::string strings;
        std::string styles;
        const pugi::xml_document relations = archive_->xml("xl/_rels/workbook.xml.rels");
        for (const pugi::xml_node relation : relations.document_element()) {
            const std::string_view type = relation.attribute("Type").value();
            // A part's name is absolute, or starts from the workbook's folder.
            const std::string target = relation.attribute("Target").value();
            const std::string part = target.starts_with('/') ? target.substr(1) : "xl/" + target;
            if (type.ends_with("/sharedStrings")) strings = part;
            if (type.ends_with("/styles")) styles = part;
            parts_[relation.attribute("Id").value()] = part;
        }
        const pugi::xml_document book = archive_->xml("xl/workbook.xml");
        for (const pugi::xml_node sheet : child_element(book.document_element(), "sheets")) {
            if (!is_element(sheet, "sheet")) continue;
            add_sheet(sheet.attribute("name").value());
            sheet_ids_.emplace_back(attribute_of(sheet, "id").value());
        }
        if (archive_->has(strings)) read_strings(strings);
        if (archive_->has(styles)) read_styles(styles);
    }

    CellGrid read(std::size_t sheet) override {
        CellGrid grid;
        grid.place = archive_->place().in_sheet(sheets()[sheet]);
        const pugi::xml_document part = archive_->xml(parts_[sheet_ids_[sheet]]);
        std::int64_t line = 0;
        for (const pugi::xml_node row : child_element(part.document_element(), "sheetData")) {
            if (!is_element(row, "row")) continue;
            line = row.attribute("r").empty() ? line + 1 : row.attribute("r").as_int();
            std::int64_t column = 0;
            for (const pugi::xml_node element : row) {
                if (!is_element(element, "c")) continue;
                const pugi::xml_attribute reference = element.attribute("r");
                column = reference.empty() ? column + 1 : column_in(reference.value());
                const GridCell cell = cell_in(element);
                archive_->spend_text(cell.text.size(), grid.place);
                grid.add(line, column, cell.text, cell.fault);
            }
        }
        grid.throw_if_faulty();
        for (const pugi::xml_node merged : child_element(part.document_element(), "mergeCells"))
            grid.spread(range_in(merged.attribute("ref").value()),
                        [&](std::size_t size) { archive_->spend_text(size, grid.place); });
        return grid;
    }

private:
    void read_strings(const std::string& name) {
        const pugi::xml_document part = archive_->xml(name);
        for (const pugi::xml_node item : part.document_element()) {
            if (is_element(item, "si")) strings_.push_back(string_in(item));
        }
    }

    void read_styles(const std::string& name) {
        const pugi::xml_document part = archive_->xml(name);
        std::map<int, NumberStyle> own;
        for (const pugi::xml_node format : child_element(part.document_element(), "numFmts")) {
            if (!is_element(format, "numFmt")) continue;
            own[format.attribute("numFmtId").as_int()] =
                style_of_code(format.attribute("formatCode").value());
        }
        for (const pugi::xml_node style : child_element(part.document_element(), "cellXfs")) {
            if (!is_element(style, "xf")) continue;
            const int id = style.attribute("numFmtId").as_int();
            styles_.push_back(own.contains(id) ? own[id] : built_in_style(id));
        }
    }

    GridCell cell_in(pugi::xml_node element) const {
        const std::string_view type = element.attribute("t").value();
        const pugi::xml_node saved = child_element(element, "v");
        const std::string value = saved.text().get();
        if (type == "inlineStr") return {string_in(child_element(element, "is"))};
        // A formula that gives no text has a saved value that is empty.
        if (type == "str" && !saved.empty()) return {unescaped(value)};
        if (const pugi::xml_node formula = child_element(element, "f");
            !formula.empty() && value.empty())
            return {.text = std::string("=") + formula.text().get(),
                    .fault = GridCell::Fault::unsaved_formula};
        if (value.empty()) return {};
        if (type == "e") return {.text = value, .fault = GridCell::Fault::error};
        if (type == "b") return {saved.text().as_bool() ? "TRUE" : "FALSE"};
        if (type == "s") {
            const std::size_t index = saved.text().as_ullong();
            if (index >= strings_.size()) archive_->refuse_as_damaged("a cell's text is missing");
            return {strings_[index]};
        }
        const std::size_t index = element.attribute("s").as_ullong();
        const NumberStyle style = index < styles_.size() ? styles_[index] : NumberStyle{};
        if (type == "d" || style.date) return {.text = "a date", .fault = GridCell::Fault::date};
        return {shown_number(value, style.percent, style.suffix)};
    }

    std::unique_ptr<Archive> archive_;
    std::map<std::string, std::string> parts_; ///< by the id of their relation
    Names sheet_ids_;
    Names strings_;
    std::vector<NumberStyle> styles_;
};

} // namespace

std::unique_ptr<Workbook> open_xlsx(std::unique_ptr<Archive> archive) {
    return std::make_unique<Xlsx>(std::move(archive));
}

} // namespace muster
