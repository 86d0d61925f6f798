#pragma once

#include <optional>
#include <string>
#include <string_view>

// What a person or a spreadsheet means by a cell's text.
namespace muster {

struct CellNumber {
    std::optional<double> value;
    bool ambiguous = false; ///< "1,200" may be a thousand and more, or one and a fifth
};

/// A number as a program writes it, such as `-1.5e3`, and nothing else.
std::optional<double> decimal_in(const std::string& text);

/// Reads `+5`, `5%`, `8.0`, `4,5` and a typographic minus. In a `continental` file, `1.200` is as
/// ambiguous as `1,200` is anywhere.
CellNumber number_in(std::string_view cell, bool continental = false);

/// Reads a number with a unit of length, such as `8cm`, `3"` or `5 U`, and gives it in cm.
CellNumber length_in(std::string_view cell, bool continental = false);

/// Either of those.
std::optional<double> amount_in(std::string_view cell, bool continental = false);

/// "248" for "248 pts" or "248 points". Any other text stays as it is.
std::string without_points_word(const std::string& cell);
/// A stated total, in which a comma can only group thousands.
std::optional<double> total_in(const std::string& cell);

/// The number of `8x`, `x8` or `×8`.
std::optional<std::string> multiplier_in(std::string_view word);

bool is_digits(std::string_view text);
/// Whether it is nothing but dashes, of any kind.
bool is_dash(std::string_view cell);

/// Reads yes, true, x and 1, and their opposites.
std::optional<bool> boolean_in(std::string_view cell);

} // namespace muster
