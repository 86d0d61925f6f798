#include "scenarios/reader/sheets/markup.hpp"

#include "scenarios/reader/document/node.hpp"
#include "scenarios/reader/formats/cell.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace muster {
namespace {

/// Takes out each pair of the sign that wraps whole words.
void take_wrapping(std::string& text, std::string_view sign) {
    const auto is_outside = [&](std::size_t at) {
        return at >= text.size() ||
               std::string_view{" ,;:.|()[]*_"}.find(text[at]) != std::string::npos;
    };
    const std::size_t size = sign.size();
    for (std::size_t open = 0; (open = text.find(sign, open)) != std::string::npos; ++open) {
        const std::size_t close = text.find(sign, open + size + 1);
        if (close == std::string::npos) return;
        if (is_outside(open - 1) && is_outside(close + size) && text[open + size] != ' ' &&
            text[open + size] != ')' && text[close - 1] != ' ')
            text.erase(close, size).erase(open, size);
    }
}

} // namespace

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

std::string in_double_quotes(std::string_view text) {
    return '"' + replaced(text, "\"", "\"\"") + '"';
}

std::string without_quotes(const std::string& text) {
    if (text.size() < 2 || text.front() != '"' || text.back() != '"') return text;
    std::string inner;
    for (std::size_t at = 1; at + 1 < text.size(); at += text[at] == '"' ? 2 : 1) inner += text[at];
    return inner;
}

bool is_comment(std::string_view text) {
    return text == "#" || text.starts_with("# ") || text.starts_with("//") ||
           text.starts_with("```");
}

std::string without_emphasis(std::string text) {
    if (text.find_first_not_of("*_ ") == std::string::npos) return text;
    for (const std::string_view tag :
         {"[b]", "[/b]", "[i]", "[/i]", "[u]", "[/u]", "[list]", "[/list]", "[*]"})
        text = replaced(text, tag, "");
    for (const std::string_view sign : {"**", "__", "*", "`"}) take_wrapping(text, sign);
    // Within a line, an underscore stands for a space.
    if (text.size() > 2 && text.starts_with('_') && text.ends_with('_') && text[1] != '_' &&
        text[1] != ' ')
        text = text.substr(1, text.size() - 2);
    return clean(text);
}

bool take_heading_signs(std::string& text) {
    const char sign = text[0];
    const std::size_t count = std::min(text.find_first_not_of(sign), text.size());
    const bool closed = text.back() == sign || (sign == '#' && count > 1);
    const bool is_bullet = sign == '*' && count == 1 && !text.ends_with(" *");
    if (std::string_view{"+=#*-_"}.find(sign) == std::string_view::npos || !closed || is_bullet)
        return false;
    text = clean(text.substr(count, text.find_last_not_of(sign) + 1 - count));
    return true;
}

int take_bullets(std::string& text) {
    using Bullet = std::pair<std::string_view, int>;
    static constexpr std::array bullets{
        Bullet{"- ", 1},     Bullet{"* ", 1},      Bullet{"+ ", 1},      Bullet{". ", 1},
        Bullet{"> ", 1},     Bullet{"\u2013 ", 1}, Bullet{"\u2014 ", 1}, Bullet{"\u2022", 1},
        Bullet{"\u00B7", 1}, Bullet{"\u25E6", 2},  Bullet{"\u25AA", 3}};
    int levels = 0;
    for (int before = -1; before != levels;) {
        before = levels;
        if (text.size() > 1 && text[0] == '-' &&
            std::isalpha(static_cast<unsigned char>(text[1])) != 0)
            text.insert(1, " ");
        for (const auto& [bullet, deeper] : bullets) {
            if (!text.starts_with(bullet)) continue;
            text.erase(0, std::min(text.find_first_not_of(' ', bullet.size()), text.size()));
            levels += deeper;
        }
    }
    return levels;
}

std::optional<std::size_t> take_ordinal(std::string& text) {
    const std::size_t end = text.find_first_not_of("0123456789");
    if (end == 0 || end == std::string::npos ||
        (text.substr(end, 2) != ". " && text.substr(end, 2) != ") "))
        return std::nullopt;
    const std::size_t number = position_in(text.substr(0, end));
    text.erase(0, end + 2);
    return number;
}

std::string take_leading_count(std::string& text) {
    const std::string first = text.substr(0, text.find(' '));
    std::string count = multiplier_in(first).value_or(is_digits(first) ? first : "");
    if (!count.empty()) text = clean(text.substr(first.size()));
    return count;
}

std::string take_bracketed_cost(std::string& text) {
    const std::size_t open = text.find_last_of("[(");
    if (open == std::string::npos || (!text.ends_with(']') && !text.ends_with(')'))) return "";
    const std::string stated = text.substr(open + 1, text.size() - open - 2);
    std::string cost = without_points_word(stated);
    if (cost == stated && !(text.ends_with(']') && is_digits(cost))) return "";
    text = clean(text.substr(0, open));
    return cost;
}

} // namespace muster
