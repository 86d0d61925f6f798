#pragma once

#include "scenarios/reader/formats/archive.hpp"
#include "scenarios/reader/formats/workbook.hpp"

// What the readers of the two formats share.
namespace muster {

std::unique_ptr<Workbook> open_xlsx(std::unique_ptr<Archive> archive);
std::unique_ptr<Workbook> open_ods(std::unique_ptr<Archive> archive);

/// A stored number as a spreadsheet shows it in full, so that 0.1 + 0.2 is 0.3.
/// It keeps `suffix`, the text that its format shows after it, if that is a unit of length.
std::string shown_number(std::string_view stored, bool percent, const std::string& suffix);

} // namespace muster
