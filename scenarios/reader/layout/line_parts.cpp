#include "scenarios/reader/layout/line_parts.hpp"

#include "scenarios/reader/formats/cell.hpp"

#include <algorithm>

namespace muster {
namespace {

constexpr std::string_view digit_signs = "0123456789";

/// `(2 models)` or `- 2 figures` at the end becomes `x2`.
void shorten_worded_count(Names& words) {
    const std::size_t size = words.size();
    if (size < 3 || !is_among(fold(words.back()),
                              {"models", "figures", "units", "models)", "figures)", "units)"}))
        return;
    const std::string number = words[size - 2].substr(words[size - 2].starts_with('(') ? 1 : 0);
    if (!is_digits(number)) return;
    words.resize(size > 3 && is_dash(words[size - 3]) ? size - 3 : size - 2);
    words.push_back("x" + number);
}

} // namespace

std::optional<std::string> multiplier_in(std::string_view word) {
    for (const std::string_view sign : {"x", "X", "\u00D7"}) {
        if (word.starts_with(sign) && is_digits(word.substr(sign.size())))
            return std::string(word.substr(sign.size()));
        if (word.ends_with(sign) && is_digits(word.substr(0, word.size() - sign.size())))
            return std::string(word.substr(0, word.size() - sign.size()));
    }
    return std::nullopt;
}

Names split_outside_quotes(std::string_view text, char separator) {
    Names pieces{""};
    bool quoted = false;
    int depth = 0;
    for (const char sign : text) {
        quoted ^= sign == '"';
        if (!quoted && (sign == '[' || sign == '(')) ++depth;
        if (!quoted && (sign == ']' || sign == ')')) --depth;
        if (sign == separator && !quoted && depth <= 0)
            pieces.emplace_back();
        else
            pieces.back() += sign;
    }
    return transformed(pieces, clean);
}

std::pair<std::string, std::string> split_once(std::string_view text, char separator) {
    const std::string first = split_outside_quotes(text, separator).front();
    const std::size_t end = text.find(separator, first.size());
    return {first, end == std::string_view::npos ? "" : clean(text.substr(end + 1))};
}

std::string without_quotes(const std::string& text) {
    if (text.size() < 2 || text.front() != '"' || text.back() != '"') return text;
    std::string inner;
    for (std::size_t at = 1; at + 1 < text.size(); at += text[at] == '"' ? 2 : 1) inner += text[at];
    return inner;
}

std::string take_count(std::string& text) {
    Names words = split_exactly(text, ' ');
    shorten_worded_count(words);
    const auto take = [&](std::size_t first, std::size_t count, const std::string& number) {
        std::string taken = number;
        words.erase(words.begin() + std::ptrdiff_t(first),
                    words.begin() + std::ptrdiff_t(first + count));
        text = joined(words, " ");
        return taken;
    };
    const std::size_t size = words.size();
    if (size < 2) return "";
    const std::string& last = words.back();
    if (size > 2 && is_digits(words[0]) && multiplier_in(words[0] + words[1]) == words[0])
        return take(0, 2, words[0]);
    if (const auto number = multiplier_in(words[0])) return take(0, 1, *number);
    if (const auto number = multiplier_in(last)) return take(size - 1, 1, *number);
    if (size > 2 && is_digits(last) && multiplier_in(words[size - 2] + last) == last)
        return take(size - 2, 2, last);
    if (last.starts_with('(') && last.ends_with(')')) {
        const std::string inner = last.substr(1, last.size() - 2);
        if (is_digits(inner) || multiplier_in(inner))
            return take(size - 1, 1, multiplier_in(inner).value_or(inner));
    }
    return number_in(words[0]).value ? take(0, 1, words[0]) : "";
}

std::string take_cost(std::string& text) {
    const bool bracketed = text.ends_with(']') || text.ends_with(')');
    const std::size_t last_digit = text.find_last_of(digit_signs);
    if (last_digit == std::string::npos) return "";
    const std::size_t start =
        bracketed ? text.find_last_of("[(") : text.find_last_not_of("0123456789,", last_digit);
    if (start == std::string::npos && bracketed) return "";
    const std::string stated =
        clean(text.substr(start + 1, text.size() - start - 1 - (bracketed ? 1 : 0)));
    std::string cost = without_points_word(stated);
    if (cost.find_first_not_of("0123456789,") != std::string::npos || cost.empty()) return "";
    if (cost == stated && !text.ends_with(']')) return "";
    text = clean(text.substr(0, start == std::string::npos ? 0 : start));
    const std::size_t space = text.rfind(' ');
    if (space != std::string::npos && (is_dash(text.substr(space + 1)) || text.ends_with('=')))
        text.erase(space);
    if (text.ends_with(',')) text.pop_back();
    return cost;
}

bool take_heading_signs(std::string& text) {
    const char sign = text[0];
    const std::size_t count = std::min(text.find_first_not_of(sign), text.size());
    const bool closed = text.back() == sign || (sign == '#' && count > 1);
    if (std::string_view{"+=#*-_"}.find(sign) == std::string_view::npos || !closed) return false;
    text = clean(text.substr(count, text.find_last_not_of(sign) + 1 - count));
    return true;
}

bool take_bullet(std::string& text) {
    const std::size_t before = text.size();
    for (std::size_t size = 0; size != text.size();) {
        size = text.size();
        for (const std::string_view bullet : {"- ", "* ", ". ", "\u2022 ", "\u25E6 ", "\u2013 "}) {
            if (text.starts_with(bullet)) text.erase(0, bullet.size());
        }
    }
    return text.size() != before;
}

void take_ordinal(std::string& text) {
    const std::size_t end = text.find_first_not_of(digit_signs);
    if (end > 0 && end != std::string::npos &&
        (text.substr(end, 2) == ". " || text.substr(end, 2) == ") "))
        text.erase(0, end + 2);
}

bool is_comment(std::string_view text) {
    return text == "#" || text.starts_with("# ") || text.starts_with("```");
}

std::string without_emphasis(std::string text) {
    for (std::size_t open = 0, close = 0; (open = text.find("**", open)) != std::string::npos &&
                                          (close = text.find("**", open + 3)) != std::string::npos;)
        text.erase(close, 2).erase(open, 2);
    return clean(text);
}

} // namespace muster
