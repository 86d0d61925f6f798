#include "scenarios/reader/formats/cell.hpp"

#include "scenarios/reader/document/text.hpp"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdlib>

namespace muster {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

/// One to three digits, a mark, and exactly three more.
bool may_group_thousands(std::string_view digits, char mark) {
    const std::size_t at = digits.find(mark);
    return at >= 1 && at <= 3 && digits.size() == at + 4 && digits[0] != '0' &&
           digits.find_first_of("eE") == std::string_view::npos;
}

/// In cm.
std::optional<double> size_of_length_unit(const std::string& id) {
    if (is_among(id, {"cm", "cms", "u", "centimetre", "centimetres", "centimeter", "centimeters"}))
        return 1;
    if (is_among(id, {"mm", "millimetre", "millimetres", "millimeter", "millimeters"})) return 0.1;
    if (is_among(id, {"in", "ins", "inch", "inches", "\"", "''", "\u201D", "\u2032\u2032"}))
        return 2.54;
    return std::nullopt;
}

} // namespace

/// Not every standard library has `from_chars` for a double. The program never sets a locale.
std::optional<double> decimal_in(const std::string& text) {
    if (text.empty() || text[0] == '+' ||
        text.find_first_not_of("0123456789.eE+-") != std::string::npos)
        return std::nullopt;
    char* end = nullptr;
    errno = 0;
    const double value = std::strtod(text.c_str(), &end);
    const bool in_range = errno == 0 || (value != 0 && std::isfinite(value));
    return in_range && *end == 0 ? std::optional{value} : std::nullopt;
}

CellNumber number_in(std::string_view cell, bool continental) {
    take_prefix(cell, "'"); // how a spreadsheet is told to keep a sign
    const bool negative = take_prefix(cell, "-") || take_prefix(cell, "\u2212") ||
                          take_prefix(cell, "\u2013") || take_prefix(cell, "\u2011");
    if (!negative) take_prefix(cell, "+");
    if (cell.ends_with('%')) cell.remove_suffix(1);
    std::string digits = clean(cell);
    if (digits.empty() || digits[0] == '-') return {};

    const bool ambiguous =
        may_group_thousands(digits, ',') || (continental && may_group_thousands(digits, '.'));
    std::ranges::replace(digits, ',', '.');
    const std::optional<double> value = decimal_in(digits);
    if (!value) return {};
    if (ambiguous) return {.ambiguous = true};
    return {negative ? -*value : *value};
}

CellNumber length_in(std::string_view cell, bool continental) {
    const std::size_t end = cell.find_last_of("0123456789") + 1;
    if (end == 0 || end == cell.size()) return {};
    if (cell.ends_with('.')) cell.remove_suffix(1);
    const std::optional<double> unit = size_of_length_unit(fold(cell.substr(end)));
    if (!unit) return {};
    CellNumber length = number_in(cell.substr(0, end), continental);
    constexpr double steps = 1e6; // so that 3 inches is the same number as 7.62
    if (length.value) length.value = std::round(*length.value * *unit * steps) / steps;
    return length;
}

std::optional<double> amount_in(std::string_view cell, bool continental) {
    const std::optional<double> number = number_in(cell, continental).value;
    return number ? number : length_in(cell, continental).value;
}

std::string without_points_word(const std::string& cell) {
    const std::size_t end = cell.find_last_of("0123456789") + 1;
    const bool worded = end > 0 && end < cell.size() &&
                        is_among(fold(cell.substr(end)), {"pts", "pts.", "pt", "points", "point"});
    return worded ? cell.substr(0, end) : cell;
}

std::optional<double> total_in(const std::string& cell) {
    std::string digits = without_points_word(cell);
    if (number_in(digits).ambiguous) std::erase(digits, ',');
    return number_in(digits).value;
}

std::optional<std::string> multiplier_in(std::string_view word) {
    for (const std::string_view sign : {"x", "X", "\u00D7"}) {
        if (word.starts_with(sign) && is_digits(word.substr(sign.size())))
            return std::string(word.substr(sign.size()));
        if (word.ends_with(sign) && is_digits(word.substr(0, word.size() - sign.size())))
            return std::string(word.substr(0, word.size() - sign.size()));
    }
    return std::nullopt;
}

bool is_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_dash(std::string_view cell) {
    constexpr std::size_t longest = 200;
    return cell.size() <= longest && (cell == "\u2212" || (cell != "_" && fold(cell) == "_"));
}

std::optional<bool> boolean_in(std::string_view cell) {
    // Spreadsheets save TRUE and FALSE in their own language.
    static const Names yes{"yes", "y", "true", "x", "wahr", "vrai", "vero", "verdadero", "waar"};
    static const Names no{"no", "n", "false", "falsch", "faux", "falso", "onwaar"};
    const std::string word = fold(cell);
    const std::optional<double> number = number_in(cell).value;
    if (number == 1 || is_among(word, yes)) return true;
    if (number == 0 || is_among(word, no)) return false;
    return std::nullopt;
}

} // namespace muster
