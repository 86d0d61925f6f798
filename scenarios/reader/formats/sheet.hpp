#pragma once

#include "scenarios/reader/document/problems.hpp"
#include "scenarios/reader/document/text.hpp"

namespace muster {

/// A CSV file's cells, from its header down, without its empty rows.
struct Sheet {
    struct Row {
        int line = 0;
        Names cells;           ///< up to the last that is filled
        std::size_t width = 0; ///< with the blank cells after that
    };
    Row header;
    std::vector<Row> rows;
    char separator = ',';
};

/// Finds the separator and the header, which is the first row that has one of `key_columns` and is
/// not a title.
Sheet parse_sheet(std::string_view text, const Place& file, const Names& key_columns);

} // namespace muster
