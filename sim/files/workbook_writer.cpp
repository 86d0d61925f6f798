#include "sim/files/workbook_writer.hpp"

#include "scenarios/reader/document/text.hpp"

#include <unistd.h>
#include <xlsxwriter.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <set>

namespace muster {
namespace {

void require_written(lxw_error error) {
    if (error != LXW_NO_ERROR)
        throw std::runtime_error(std::string("cannot write the workbook: ") + lxw_strerror(error));
}

/// The library writes only to a named file.
class TemporaryFile {
public:
    TemporaryFile() : path_((std::filesystem::temp_directory_path() / "muster-XXXXXX").string()) {
        const int file = mkstemp(path_.data());
        if (file < 0)
            throw std::runtime_error("cannot write " + quoted_path(path_) + ": " +
                                     std::strerror(errno));
        close(file);
    }
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile() { unlink(path_.c_str()); }

    const char* path() const { return path_.c_str(); }
    std::string bytes() const {
        std::ifstream file(path_, std::ios::binary);
        return {std::istreambuf_iterator<char>(file), {}};
    }

private:
    std::string path_;
};

class WorkbookWriter {
public:
    explicit WorkbookWriter(const char* path) : book_(workbook_new(path), lxw_workbook_free) {
        if (!book_) throw std::bad_alloc();
        // The time of writing would make each file's bytes differ.
        lxw_doc_properties properties{};
        properties.created = 946'684'800; // the start of 2000
        require_written(workbook_set_properties(book_.get(), &properties));
        heading_ = workbook_add_format(book_.get());
        format_set_bold(heading_);
        format_set_bottom(heading_, LXW_BORDER_THIN);
        format_set_bg_color(heading_, 0xF3F0E8);
        fraction_ = workbook_add_format(book_.get());
        format_set_num_format(fraction_, "0.000");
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
        worksheet_freeze_panes(sheet, ++row, 1);
        for (const DataList& cells : table.rows)
            write_row(sheet, row++, cells, table.rounded ? fraction_ : nullptr);
    }

    void finish() { require_written(workbook_close(book_.release())); }

private:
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
                          lxw_format* fraction) {
        for (lxw_col_t at = 0; const Data& cell : cells) {
            const auto& value = cell.value;
            if (const auto* text = std::get_if<std::string>(&value);
                text != nullptr && !text->empty())
                require_written(
                    worksheet_write_string(sheet, row, at, escaped(*text).c_str(), nullptr));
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

    /// Our own names are ASCII, so they can be cut anywhere.
    std::string free_name(const std::string& wanted) {
        std::string name = wanted.substr(0, LXW_SHEETNAME_MAX);
        for (int number = 2; !names_.insert(fold(name)).second; ++number) {
            const std::string ending = " " + std::to_string(number);
            name = wanted.substr(0, LXW_SHEETNAME_MAX - ending.size()) + ending;
        }
        return name;
    }

    std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> book_;
    lxw_format* heading_ = nullptr;
    lxw_format* fraction_ = nullptr;
    std::set<std::string> names_;
};

} // namespace

std::string xlsx_bytes(const std::vector<OutputSheet>& sheets) {
    const TemporaryFile file;
    WorkbookWriter writer{file.path()};
    for (const OutputSheet& sheet : sheets) writer.add(sheet);
    writer.finish();
    return file.bytes();
}

} // namespace muster
