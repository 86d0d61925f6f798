#include "scenarios/reader/formats/cell.hpp"

#include "scenarios/reader/document/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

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

} // namespace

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
    double value = 0;
    const char* last = digits.data() + digits.size();
    const auto [end, error] = std::from_chars(digits.data(), last, value);
    if (error != std::errc{} || end != last || !std::isfinite(value)) return {};
    if (ambiguous) return {.ambiguous = true};
    return {negative ? -value : value};
}

std::optional<bool> boolean_in(std::string_view cell) {
    // Spreadsheets save TRUE and FALSE in their own language.
    static const Names yes{"yes", "y", "true", "x", "wahr", "vrai", "vero", "verdadero", "waar"};
    static const Names no{"no", "n", "false", "falsch", "faux", "falso", "onwaar"};
    const std::string word = fold(cell);
    const std::optional<double> number = number_in(cell).value;
    if (number == 1 || std::ranges::find(yes, word) != yes.end()) return true;
    if (number == 0 || std::ranges::find(no, word) != no.end()) return false;
    return std::nullopt;
}

} // namespace muster
