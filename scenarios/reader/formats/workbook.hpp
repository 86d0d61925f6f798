#pragma once

#include "scenarios/reader/document/input_budget.hpp"
#include "scenarios/reader/formats/grid.hpp"

namespace muster {

/// An .xlsx or .ods file. A cell's text is what a CSV file would have for it: a formula's saved
/// value, a number to 15 digits, and `65%` for a percentage.
class Workbook {
public:
    virtual ~Workbook() = default;

    const Names& sheets() const { return sheets_; }
    /// By its place among `sheets`.
    virtual CellGrid read(std::size_t sheet) = 0;

protected:
    void add_sheet(std::string_view name) { sheets_.push_back(clean(name)); }

private:
    Names sheets_;
};

bool has_workbook_extension(const std::filesystem::path& file);
/// Whether the file is meant as a workbook of any age, by its first bytes or its name.
bool is_workbook(std::string_view bytes, const std::filesystem::path& file);

/// The budget must outlive the workbook.
std::unique_ptr<Workbook> open_workbook(std::string_view bytes, const Place& file,
                                        InputBudget& budget);

} // namespace muster
