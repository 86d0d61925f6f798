#pragma once

#include "scenarios/reader/formats/archive.hpp"
#include "scenarios/reader/formats/number_format.hpp"
#include "scenarios/reader/formats/workbook.hpp"

// What the readers of the two formats share.
namespace muster {

/// Null if the archive is some other kind of file.
std::unique_ptr<Workbook> open_xlsx(std::unique_ptr<Archive> archive);
std::unique_ptr<Workbook> open_ods(std::unique_ptr<Archive> archive);
bool is_encrypted_ods(Archive& archive);

/// What a cell holds, as it was written.
struct CellContent {
    /// What its runs of text say of being struck through. A later value outweighs an earlier.
    enum class Strike : std::uint8_t { no_runs, never, as_cell, always };

    std::string text;
    GridCell::Fault fault = GridCell::Fault::none;
    Strike strike = Strike::no_runs;

    static CellContent date() { return {"a date", GridCell::Fault::date}; }
    static CellContent number(std::string_view stored, const NumberFormat::Subformat& shown) {
        return shown.date ? date() : CellContent{shown.number(stored)};
    }

    /// `struck` is empty if the run has the cell's font.
    void add_run(std::string_view run, std::optional<bool> struck);
    GridCell::Fault fault_in(bool hidden_row, bool struck_cell) const;
};

} // namespace muster
