#pragma once

#include "scenarios/reader/document/data.hpp"

namespace muster {

/// A table with a frozen header. A cell is a number, true or false, text, or nothing.
struct OutputSheet {
    struct Column {
        std::string heading;
        std::string note; ///< shown when the pointer is over the heading
    };
    /// One of our own, for a cell that `rows` leaves empty. It has this value until it is worked
    /// out.
    struct Formula {
        int row = 0;
        int column = 0;
        std::string text;
        double value = 0;
    };

    std::string name; ///< it is shortened and numbered as a workbook requires
    std::vector<Column> columns;
    std::vector<DataList> rows;
    std::vector<DataList> rows_above; ///< the header
    bool rounded = false;             ///< fractions are shown to three decimals, and kept whole
    std::vector<Formula> formulas;
    /// `columns` is then only a title, and a long text may run on over the empty cells beside it.
    bool has_several_tables = false;
    std::vector<std::size_t> further_headers; ///< their places among `rows`
};

/// An .xlsx file, in which text is never a formula. The same sheets give the same bytes.
std::string xlsx_bytes(const std::vector<OutputSheet>& sheets);

/// Whether `xlsx_bytes` of any release made this file, and no program has saved it since. A
/// spreadsheet program changes its date, and a zip program the way in which it is packed.
bool is_untouched_workbook(std::string_view bytes);

} // namespace muster
