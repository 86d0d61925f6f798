#include "reports/files/workbook_writer.hpp"

#include "scenarios/reader/document/text.hpp"
#include "scenarios/reader/formats/archive.hpp"
#include "sim/platform/platform.hpp"

#include <xlsxwriter.h>
#include <zip.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace muster {
namespace {

void require_written(lxw_error error) {
    if (error != LXW_NO_ERROR)
        throw std::runtime_error(std::string("cannot write the workbook: ") + lxw_strerror(error));
}

/// The time of writing would make each file's bytes differ, so each is dated the start of 2000.
constexpr std::time_t date_of_writing = 946'684'800;
constexpr std::string_view date_as_written = "2000-01-01T00:00:00Z";

class WorkbookWriter {
public:
    explicit WorkbookWriter(const char* path) : book_(workbook_new(path), lxw_workbook_free) {
        if (!book_) throw std::bad_alloc();
        lxw_doc_properties properties{};
        properties.created = date_of_writing;
        require_written(workbook_set_properties(book_.get(), &properties));
        heading_ = workbook_add_format(book_.get());
        format_set_bold(heading_);
        format_set_bottom(heading_, LXW_BORDER_THIN);
        format_set_bg_color(heading_, 0xF3F0E8);
        fraction_ = workbook_add_format(book_.get());
        format_set_num_format(fraction_, "0.000");
        left_ = workbook_add_format(book_.get());
        format_set_align(left_, LXW_ALIGN_LEFT);
    }

    void add(const OutputSheet& table) {
        lxw_worksheet* sheet = workbook_add_worksheet(book_.get(), free_name(table.name).c_str());
        if (sheet == nullptr) throw std::logic_error("a sheet cannot be called " + table.name);
        lxw_row_t row = 0;
        for (const DataList& cells : table.rows_above) write_row(sheet, row++, cells, nullptr);
        for (lxw_col_t at = 0; const auto& [heading, note] : table.columns) {
            require_written(
                worksheet_write_string(sheet, row, at, clean(heading).c_str(), heading_));
            lxw_comment_options box{};
            box.x_scale = 2;
            if (!note.empty())
                require_written(worksheet_write_comment_opt(sheet, row, at, note.c_str(), &box));
            require_written(worksheet_set_column(sheet, at, at, width_of(table, at), nullptr));
            ++at;
        }
        if (table.has_several_tables) return add_several_tables(sheet, table, row + 1);
        worksheet_freeze_panes(sheet, ++row, 1);
        for (const auto& [down, column, text, value] : table.formulas)
            require_written(worksheet_write_formula_num(
                sheet, row + down, static_cast<lxw_col_t>(column), text.c_str(), nullptr, value));
        for (const DataList& cells : table.rows)
            write_row(sheet, row++, cells, table.rounded ? fraction_ : nullptr);
    }

    void finish() { require_written(workbook_close(book_.release())); }

private:
    /// A column holds both numbers and words, so all start at its left edge.
    void add_several_tables(lxw_worksheet* sheet, const OutputSheet& tables, lxw_row_t top) const {
        constexpr int narrowest = 10;
        constexpr int widest = 40;
        std::vector<int> widths;
        for (std::size_t row = 0; row < tables.rows.size(); ++row) {
            const DataList& cells = tables.rows[row];
            const bool is_header = std::ranges::count(tables.further_headers, row) > 0;
            write_row(sheet, static_cast<lxw_row_t>(top + row), cells, nullptr,
                      is_header ? heading_ : nullptr);
            widths.resize(std::max(widths.size(), cells.size()), narrowest);
            for (std::size_t at = 0; at + (is_header ? 0 : 1) < cells.size(); ++at) {
                if (const auto* text = std::get_if<std::string>(&cells[at].value))
                    widths[at] = std::clamp(display_width(*text) + 2, widths[at], widest);
            }
        }
        for (lxw_col_t at = 0; const int width : widths) {
            require_written(worksheet_set_column(sheet, at, at, width, left_));
            ++at;
        }
    }

    static double width_of(const OutputSheet& table, std::size_t column) {
        constexpr int narrowest = 7;
        constexpr int widest = 70;
        int width = display_width(table.columns[column].heading) + 1;
        for (const DataList& row : table.rows) {
            const auto* text =
                column < row.size() ? std::get_if<std::string>(&row[column].value) : nullptr;
            if (text != nullptr) width = std::max(width, display_width(*text));
        }
        return std::clamp(width, narrowest, widest) + 1;
    }

    static void write_row(lxw_worksheet* sheet, lxw_row_t row, const DataList& cells,
                          lxw_format* fraction, lxw_format* words = nullptr) {
        for (lxw_col_t at = 0; const Data& cell : cells) {
            const auto& value = cell.value;
            if (const auto* text = std::get_if<std::string>(&value);
                text != nullptr && !text->empty())
                require_written(
                    worksheet_write_string(sheet, row, at, escaped(*text).c_str(), words));
            if (const auto* flag = std::get_if<bool>(&value))
                require_written(worksheet_write_boolean(sheet, row, at, *flag ? 1 : 0, nullptr));
            if (const auto* whole = std::get_if<std::int64_t>(&value))
                require_written(
                    worksheet_write_number(sheet, row, at, static_cast<double>(*whole), nullptr));
            if (const auto* real = std::get_if<double>(&value);
                real != nullptr && std::isfinite(*real))
                require_written(worksheet_write_number(sheet, row, at, *real, fraction));
            ++at;
        }
    }

    std::string free_name(const std::string& wanted) {
        std::string name = wanted.substr(0, LXW_SHEETNAME_MAX);
        for (int number = 2; !names_.insert(fold(name)).second; ++number) {
            const std::string ending = " " + std::to_string(number);
            name = wanted.substr(0, LXW_SHEETNAME_MAX - ending.size());
            while (!is_utf8(name)) name.pop_back();
            name = clean(name.append(ending));
        }
        return name;
    }

    std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> book_;
    lxw_format* heading_ = nullptr;
    lxw_format* fraction_ = nullptr;
    lxw_format* left_ = nullptr;
    std::set<std::string> names_;
};

/// The library dates each part of the zip file 1 January 1980, and gives it no permissions.
bool has_packing_of_library(std::string_view bytes) {
    constexpr std::time_t start_of_1980 = 315'532'800;
    constexpr std::time_t day = 86'400; // a zip file's dates have no time zone
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    const std::unique_ptr<zip_t, void (*)(zip_t*)> parts{
        zip_open_from_source(source, ZIP_RDONLY, nullptr), zip_discard};
    if (!parts) {
        zip_source_free(source);
        return false;
    }
    for (zip_int64_t at = 0; at < zip_get_num_entries(parts.get(), 0); ++at) {
        zip_stat_t part{};
        zip_uint32_t permissions = 0;
        zip_stat_index(parts.get(), at, 0, &part);
        zip_file_get_external_attributes(parts.get(), at, 0, nullptr, &permissions);
        if (std::abs(part.mtime - start_of_1980) > day || permissions != 0) return false;
    }
    return true;
}

} // namespace

bool is_untouched_workbook(std::string_view bytes) {
    constexpr const char* properties = "docProps/core.xml";
    if (!has_packing_of_library(bytes)) return false;
    InputBudget budget;
    Archive archive{std::string(bytes), {}, budget};
    return archive.has(properties) &&
           child_element(archive.xml(properties).document_element(), "modified").child_value() ==
               date_as_written;
}

std::string xlsx_bytes(const std::vector<OutputSheet>& sheets) {
    return platform::bytes_written_by([&](const char* path) {
        WorkbookWriter writer{path};
        for (const OutputSheet& sheet : sheets) writer.add(sheet);
        writer.finish();
    });
}

} // namespace muster
