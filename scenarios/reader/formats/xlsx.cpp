#include "scenarios/reader/formats/workbook_formats.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <charconv>
#include <map>
#include <utility>

namespace muster {
namespace {

/// A link from one part to another, as in ECMA-376 part 2.
struct PartRelationship {
    std::string id;
    std::string type; ///< the last word of its address, which transitional and strict files share
    std::string part;
};

/// Those of a part, or of the whole package if `source` is empty.
std::vector<PartRelationship> relationships_of(Archive& archive, const std::string& source) {
    const std::size_t name = source.find_last_of("/\\") + 1;
    const std::string folder = source.substr(0, name);
    const std::string part = folder + "_rels/" + source.substr(name) + ".rels";
    std::vector<PartRelationship> found;
    if (!archive.has(part)) return found;
    const pugi::xml_document links = archive.xml(part);
    for (const pugi::xml_node link : elements_of(links.document_element(), "Relationship")) {
        if (std::string_view{link.attribute("TargetMode").value()} == "External") continue;
        const std::string type = link.attribute("Type").value();
        const std::string target = link.attribute("Target").value();
        found.push_back({link.attribute("Id").value(), type.substr(type.rfind('/') + 1),
                         target.find_first_of("/\\") == 0 ? target : folder + target});
    }
    return found;
}

constexpr std::size_t xlsx_escape_size = 7;

std::optional<int> leading_xlsx_escape(std::string_view text) {
    if (text.size() < xlsx_escape_size || !text.starts_with("_x") || text[6] != '_')
        return std::nullopt;
    std::uint16_t code = 0;
    const char* last = text.data() + 6;
    if (std::from_chars(text.data() + 2, last, code, 16).ptr != last) return std::nullopt;
    return code;
}

/// Reads each `_x0020_` as the UTF-16 code that it stands for.
std::string without_xlsx_escapes(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        std::optional<int> code = leading_xlsx_escape(text);
        if (!code) result += text[0];
        text.remove_prefix(code ? xlsx_escape_size : 1);
        if (!code) continue;
        const int next = leading_xlsx_escape(text).value_or(0);
        if ((*code & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            code = 0x10000 + (*code & 0x3FF) * 0x400 + (next & 0x3FF);
            text.remove_prefix(xlsx_escape_size);
        }
        std::array<utf8proc_uint8_t, 4> bytes{};
        result.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(*code, bytes.data()));
    }
    return result;
}

/// For a `font`, or a run's properties.
bool is_struck_font(pugi::xml_node font) {
    const pugi::xml_node strike = child_element(font, "strike");
    return !strike.empty() && strike.attribute("val").as_bool(true);
}

/// A string is one `t`, or runs that each have one. Its phonetic guide is left out.
CellContent xlsx_string(pugi::xml_node item) {
    CellContent content;
    for (const pugi::xml_node part : item) {
        const bool is_run = is_element(part, "r");
        if (!is_run && !is_element(part, "t")) continue;
        const pugi::xml_node font = child_element(part, "rPr");
        content.add_run(
            without_xlsx_escapes(element_text(is_run ? child_element(part, "t") : part)),
            font.empty() ? std::nullopt : std::optional{is_struck_font(font)});
    }
    return content;
}

/// From a reference such as `AB12`. Each is counted from 1, and is 0 if it is not given.
struct CellAddress {
    std::int64_t column = 0;
    int row = 0;

    explicit CellAddress(std::string_view reference) {
        constexpr std::size_t most_letters = 4;
        const std::size_t digits =
            std::min(reference.find_first_of("0123456789"), reference.size());
        for (const char letter : fold(reference.substr(0, std::min(digits, most_letters)))) {
            if (letter >= 'a' && letter <= 'z') column = 26 * column + (letter - 'a' + 1);
        }
        std::from_chars(reference.data() + digits, reference.data() + reference.size(), row);
    }
};

/// For a reference such as `C2:C3`.
MergedCells xlsx_range(std::string_view reference) {
    const CellAddress first{reference};
    const CellAddress last{reference.substr(reference.find(':') + 1)};
    return {first.row, first.column, last.row, last.column};
}

/// Filtering and collapsing both set `hidden`. A height is in points.
bool is_hidden_xlsx_row(pugi::xml_node row) {
    return row.attribute("hidden").as_bool() || row.attribute("ht").as_double(1) < 1;
}

class Xlsx final : public Workbook {
public:
    Xlsx(std::unique_ptr<Archive> archive, const std::string& book_part, pugi::xml_node book)
        : archive_(std::move(archive)),
          awaits_calculation_(child_element(book, "calcPr").attribute("fullCalcOnLoad").as_bool()) {
        std::map<std::string, PartRelationship> links;
        for (const PartRelationship& link : relationships_of(*archive_, book_part)) {
            links[link.id] = link;
            if (!archive_->has(link.part)) continue;
            if (link.type == "sharedStrings") read_strings(link.part);
            if (link.type == "styles") read_styles(link.part);
        }
        for (const pugi::xml_node sheet : elements_of(child_element(book, "sheets"), "sheet")) {
            const PartRelationship& link = links[attribute_of(sheet, "id").value()];
            if (is_among(link.type, {"chartsheet", "dialogsheet", "xlMacrosheet"})) continue;
            add_sheet(without_xlsx_escapes(sheet.attribute("name").value()));
            parts_.push_back(link.part);
        }
    }

    CellGrid read(std::size_t sheet) override {
        CellGrid grid;
        grid.place = archive_->place().in_sheet(sheets()[sheet]);
        const pugi::xml_document part = archive_->xml(parts_[sheet]);
        const pugi::xml_node root = part.document_element();
        const Columns struck = struck_columns(root);
        std::int64_t line = 0;
        for (const pugi::xml_node row : elements_of(child_element(root, "sheetData"), "row"))
            line = add_row(grid, row, line + 1, struck);
        grid.throw_if_faulty();
        for (const pugi::xml_node merged :
             elements_of(child_element(root, "mergeCells"), "mergeCell"))
            grid.merge(xlsx_range(merged.attribute("ref").value()),
                       [&](std::size_t size) { archive_->spend_text(size, grid.place); });
        return grid;
    }

private:
    using Columns = std::bitset<CellGrid::max_columns + 1>;

    struct Style {
        const NumberFormat* format;
        bool struck;
    };

    void read_strings(const std::string& name) {
        const pugi::xml_document part = archive_->xml(name);
        strings_ = transformed(elements_of(part.document_element(), "si"), xlsx_string);
    }

    void read_styles(const std::string& name) {
        const pugi::xml_document part = archive_->xml(name);
        const auto all = [&](std::string_view list, std::string_view item) {
            return elements_of(child_element(part.document_element(), list), item);
        };
        for (const pugi::xml_node format : all("numFmts", "numFmt")) {
            formats_[format.attribute("numFmtId").as_int()] =
                NumberFormat::of_code(without_xlsx_escapes(format.attribute("formatCode").value()));
        }
        const auto struck = transformed(all("fonts", "font"), is_struck_font);
        const std::vector<pugi::xml_node> named = all("cellStyleXfs", "xf");
        styles_ = transformed(all("cellXfs", "xf"), [&](pugi::xml_node style) {
            const std::size_t parent = style.attribute("xfId").as_ullong();
            const auto id_of = [&](const char* key) {
                const bool inherits = style.attribute(key).empty() && parent < named.size();
                return (inherits ? named[parent] : style).attribute(key).as_int();
            };
            const int id = id_of("numFmtId");
            const auto font = static_cast<std::size_t>(id_of("fontId"));
            return Style{&formats_.try_emplace(id, NumberFormat::built_in(id)).first->second,
                         font < struck.size() && struck[font]};
        });
    }

    Style style_at(pugi::xml_attribute position) const {
        static const NumberFormat general;
        const std::size_t index = position.as_ullong();
        return index < styles_.size() ? styles_[index] : Style{&general, false};
    }

    Columns struck_columns(pugi::xml_node sheet) const {
        Columns struck;
        for (const pugi::xml_node run : elements_of(child_element(sheet, "cols"), "col")) {
            if (!style_at(run.attribute("style")).struck) continue;
            const std::size_t last = run.attribute("max").as_uint();
            for (std::size_t at = run.attribute("min").as_uint(); at <= last && at < struck.size();
                 ++at)
                struck.set(at);
        }
        return struck;
    }

    /// Returns the row's line, which is `line` unless the row or its cells give another.
    std::int64_t add_row(CellGrid& grid, pugi::xml_node row, std::int64_t line,
                         const Columns& struck_column) {
        if (!row.attribute("r").empty()) line = row.attribute("r").as_int();
        const bool hidden = is_hidden_xlsx_row(row);
        const bool struck_row =
            row.attribute("customFormat").as_bool() && style_at(row.attribute("s")).struck;
        std::int64_t column = 0;
        for (const pugi::xml_node cell : elements_of(row, "c")) {
            const CellAddress address{cell.attribute("r").value()};
            column = address.column > 0 ? address.column : column + 1;
            if (address.row > 0) line = address.row;
            const Style style = style_at(cell.attribute("s"));
            // Spreadsheets differ on whether a cell without a style shows its row's or column's.
            const bool crossed = struck_row || (std::cmp_less(column, struck_column.size()) &&
                                                struck_column[column]);
            const bool struck = style.struck || (crossed && cell.attribute("s").empty());
            const CellContent content = content_of(cell, *style.format);
            if (content.text.empty()) continue;
            archive_->spend_text(content.text.size() + style.format->literal_size(), grid.place);
            grid.add(line, column, content.text, content.fault_in(hidden, struck));
        }
        return line;
    }

    CellContent content_of(pugi::xml_node cell, const NumberFormat& format) const {
        const auto shown = [&](CellContent content) {
            content.text = format.text(content.text);
            return content;
        };
        if (const pugi::xml_node own = child_element(cell, "is"); !own.empty())
            return shown(xlsx_string(own));
        const std::string_view type = cell.attribute("t").value();
        const pugi::xml_node saved = child_element(cell, "v");
        // A formula that gives no text has a saved value that is empty.
        if ((type == "str" || type == "inlineStr") && !saved.empty())
            return shown({without_xlsx_escapes(element_text(saved))});
        const std::string value = clean(element_text(saved));
        if (const pugi::xml_node formula = child_element(cell, "f");
            !formula.empty() && (value.empty() || (awaits_calculation_ && value == "0")))
            return {"=" + element_text(formula), GridCell::Fault::unsaved_formula};
        if (value.empty()) return {};
        if (type == "e") return {value, GridCell::Fault::error};
        if (type == "b") return {value == "1" || fold(value) == "true" ? "TRUE" : "FALSE"};
        if (type == "s") return shown(shared_string(value));
        return type == "d" ? CellContent::date()
                           : CellContent::number(value, format.subformat_for(value));
    }

    const CellContent& shared_string(const std::string& position) const {
        std::size_t index = strings_.size();
        std::from_chars(position.data(), position.data() + position.size(), index);
        if (index >= strings_.size()) archive_->refuse_as_damaged("a cell's text is missing");
        return strings_[index];
    }

    std::unique_ptr<Archive> archive_;
    /// A script wrote it, and may have saved 0 for each formula.
    bool awaits_calculation_;
    Names parts_; ///< of the sheets
    std::vector<CellContent> strings_;
    std::map<int, NumberFormat> formats_;
    std::vector<Style> styles_;
};

} // namespace

std::unique_ptr<Workbook> open_xlsx(std::unique_ptr<Archive> archive) {
    const std::vector<PartRelationship> links = relationships_of(*archive, "");
    const auto start = std::ranges::find(links, "officeDocument", &PartRelationship::type);
    const std::string part = start != links.end() ? start->part : "xl/workbook.xml";
    if (!archive->has(part) || part.ends_with(".bin")) return nullptr;
    const pugi::xml_document book = archive->xml(part);
    if (!is_element(book.document_element(), "workbook")) return nullptr;
    return std::make_unique<Xlsx>(std::move(archive), part, book.document_element());
}

} // namespace muster
