#pragma once

#include <optional>
#include <string_view>

// What a person or a spreadsheet means by a cell's text.
namespace muster {

struct CellNumber {
    std::optional<double> value;
    bool ambiguous = false; ///< "1,200" may be a thousand and more, or one and a fifth
};

/// Reads `+5`, `5%`, `8.0`, `4,5` and a typographic minus. In a `continental` file, `1.200` is as
/// ambiguous as `1,200` is anywhere.
CellNumber number_in(std::string_view cell, bool continental = false);

/// Reads yes, true, x and 1, and their opposites.
std::optional<bool> boolean_in(std::string_view cell);

} // namespace muster
