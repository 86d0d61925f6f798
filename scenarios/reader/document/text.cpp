#include "scenarios/reader/document/text.hpp"

#include "core/dice.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <span>
#include <utility>

namespace muster {
namespace {

constexpr utf8proc_int32_t replacement_character = 0xFFFD;
/// The most combining marks on one letter, as in Unicode's stream-safe text. Sorting more of them
/// takes quadratic time.
constexpr int most_marks = 30;

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// Takes one character off the front.
utf8proc_int32_t take_character(std::string_view& text) {
    utf8proc_int32_t code = 0;
    const auto size = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
    text.remove_prefix(size > 0 ? size : 1);
    return size > 0 ? code : replacement_character;
}

void append(std::string& text, utf8proc_int32_t code) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
}

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; });
}

std::string normalised(const std::string& text, int options) {
    utf8proc_uint8_t* mapped = nullptr;
    const auto size = utf8proc_map(bytes_of(text), std::ssize(text), &mapped,
                                   static_cast<utf8proc_option_t>(options | UTF8PROC_COMPOSE));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
    return size < 0 ? text : std::string(mapped, mapped + size);
}

bool is_space(utf8proc_int32_t code) {
    const utf8proc_category_t category = utf8proc_category(code);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZS ||
           category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

/// Zero-width spaces, marks and direction overrides. Joiners stay, since scripts spell with them.
bool is_invisible(utf8proc_int32_t code) {
    return utf8proc_category(code) == UTF8PROC_CATEGORY_CF && code != 0x200C && code != 0x200D;
}

/// Printable ASCII with single spaces between words, as nearly all keys and cells are.
bool is_clean_ascii(std::string_view text) {
    char previous = ' ';
    for (const char byte : text) {
        if (byte < ' ' || byte > '~' || (byte == ' ' && previous == ' ')) return false;
        previous = byte;
    }
    return !text.ends_with(' ');
}

/// The edits between two names, with a swap of neighbours counted as one.
int edit_distance(std::string_view a, std::string_view b) {
    std::vector<int> before(b.size() + 1);
    std::vector<int> above(b.size() + 1);
    std::vector<int> row(b.size() + 1);
    std::iota(above.begin(), above.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        row[0] = static_cast<int>(i);
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const int change = a[i - 1] == b[j - 1] ? 0 : 1;
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], before[j - 2] + 1);
            }
        }
        before.swap(above);
        above.swap(row);
    }
    return above[b.size()];
}

/// Each name once. Of a very long list, only the first few.
std::string choices_text(const Names& valid) {
    constexpr std::size_t most_listed = 120;
    constexpr std::size_t sample = 20;
    const bool all = valid.size() <= most_listed;
    Names shown;
    for (const std::string& name : std::span{valid}.first(all ? valid.size() : sample)) {
        if (std::ranges::count(shown, name) == 0) shown.push_back(name);
    }
    if (!all) shown.push_back(std::to_string(valid.size() - sample) + " more");
    return listed(shown, "or");
}

} // namespace

std::string escaped(std::string_view text, std::string_view before, std::string_view after) {
    std::string result;
    while (!text.empty()) {
        const std::string_view rest = text;
        const utf8proc_int32_t code = take_character(text);
        const std::string_view bytes = rest.substr(0, rest.size() - text.size());
        const bool breaks = is_space(code) && utf8proc_category(code) != UTF8PROC_CATEGORY_ZS;
        if (!breaks && !is_invisible(code) && code != replacement_character) {
            result += bytes;
            continue;
        }
        for (const unsigned char byte : bytes)
            result += fmt::format("{}\\x{:02X}{}", before, byte, after);
    }
    return result;
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const std::size_t size = text.size();
        if (take_character(text) == replacement_character && size - text.size() == 1) return false;
    }
    return true;
}

std::string clean(std::string_view text) {
    if (is_clean_ascii(text)) return std::string(text);
    std::string result;
    bool space_due = false;
    int marks = 0;
    while (!text.empty()) {
        const utf8proc_int32_t code = take_character(text);
        if (is_invisible(code)) continue;
        marks = utf8proc_get_property(code)->combining_class > 0 ? marks + 1 : 0;
        if (marks > most_marks) continue;
        if (is_space(code)) {
            space_due = !result.empty();
        } else {
            if (std::exchange(space_due, false)) result += ' ';
            append(result, code);
        }
    }
    return is_ascii(result) ? result : normalised(result, 0);
}

std::string fold(std::string_view name) {
    std::string plain = clean(name);
    const auto is_folded = [](char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); };
    if (std::ranges::all_of(plain, is_folded)) return plain;
    if (!is_ascii(plain)) plain = normalised(plain, UTF8PROC_CASEFOLD | UTF8PROC_COMPAT);
    std::string result;
    for (std::string_view rest = plain; !rest.empty();) {
        const utf8proc_int32_t code = take_character(rest);
        if (code == ' ' || code == '_' || utf8proc_category(code) == UTF8PROC_CATEGORY_PD) {
            if (!result.ends_with('_')) result += '_';
        } else {
            append(result, code == U'\u2019' ? '\'' : utf8proc_tolower(code));
        }
    }
    return result;
}

std::string in_quotes(std::string_view text) {
    constexpr int longest = 80;
    const std::string whole = clean(text.substr(0, 1000));
    std::string_view rest = whole;
    for (int count = 0; count < longest && !rest.empty(); ++count) take_character(rest);
    return "'" + whole.substr(0, whole.size() - rest.size()) + (rest.empty() ? "'" : "...'");
}

std::string quoted_path(const std::filesystem::path& path) {
    constexpr std::size_t longest = 1000;
    return "'" + escaped(std::string_view{path.native()}.substr(0, longest)) + "'";
}

int display_width(std::string_view text) {
    int width = 0;
    while (!text.empty()) width += utf8proc_charwidth(take_character(text));
    return width;
}

std::string suggestion(std::string_view wrong, const Names& valid) {
    constexpr std::size_t longest = 48;
    constexpr std::size_t most_work = 1'000'000; // so that a refusal is quick in any catalogue
    if (valid.empty()) return "There are none.";
    const std::string wanted = fold(wrong.substr(0, longest));
    const std::string* nearest = valid.data();
    const int most_edits = std::max(static_cast<int>(wanted.size()) / 3, 1);
    int least = 1000;
    for (std::size_t at = 0, work = 0; at < valid.size() && work < most_work; ++at) {
        const std::string name = fold(std::string_view{valid[at]}.substr(0, longest));
        work += (wanted.size() + 8) * (name.size() + 8);
        const bool holds = wanted.size() > 2 && name.find(wanted) != std::string::npos;
        const int edits =
            std::min(edit_distance(wanted, name), holds ? std::min(2, most_edits) : 1000);
        if (edits < least) nearest = &valid[at];
        least = std::min(least, edits);
    }
    if (least <= most_edits) return "Did you mean " + in_quotes(*nearest) + "?";
    return "Choose from " + choices_text(valid) + ".";
}

bool is_misspelling(std::string_view id, std::string_view other) {
    constexpr std::size_t longest = 48;
    const auto [shorter, longer] = std::minmax({id.size(), other.size()});
    const std::size_t most_edits = shorter < 9 ? 1 : 2;
    if (shorter < 4 || longer > longest || longer - shorter > most_edits) return false;
    const auto digits = [](std::string_view name) {
        std::string found;
        std::ranges::copy_if(name, std::back_inserter(found),
                             [](char sign) { return sign >= '0' && sign <= '9'; });
        return found;
    };
    return digits(id) == digits(other) && std::cmp_less_equal(edit_distance(id, other), most_edits);
}

Names singulars_of(std::string_view id) {
    using Endings = std::pair<std::string_view, std::string_view>;
    Names found;
    for (const auto& [one, many] :
         {Endings{"", "s"}, {"", "es"}, {"f", "ves"}, {"y", "ies"}, {"man", "men"}}) {
        if (id.ends_with(many))
            found.emplace_back(id.substr(0, id.size() - many.size())).append(one);
    }
    return found;
}

bool is_plural_of(std::string_view id, std::string_view singular) {
    return is_among(singular, singulars_of(id));
}

std::string in_title_case(std::string_view name) {
    std::string title(name);
    if (std::ranges::any_of(title, [](char sign) { return sign >= 'A' && sign <= 'Z'; }))
        return title;
    for (std::size_t at = 0; at < title.size(); ++at) {
        char& sign = title[at];
        const bool within = at > 0 && at + 1 < title.size();
        if (within && (sign == '-' || sign == '_')) sign = ' ';
        const bool is_and =
            at > 0 && (name.substr(at, 4) == "and-" || name.substr(at, 4) == "and ");
        if ((at == 0 || title[at - 1] == ' ') && !is_and && sign >= 'a' && sign <= 'z')
            sign = static_cast<char>(sign - 'a' + 'A');
    }
    return title;
}

bool is_among(std::string_view name, const Names& names) {
    return std::ranges::find(names, name) != names.end();
}

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

std::string unknown(std::string_view what, std::string_view wrong, const Names& valid) {
    return "unknown " + std::string(what) + " " + in_quotes(wrong) + ". " +
           suggestion(wrong, valid);
}

Names split_exactly(std::string_view text, char separator) {
    Names pieces;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find(separator);
        pieces.emplace_back(text.substr(0, end));
    }
    return pieces;
}

Names split(std::string_view text, char separator) {
    return transformed(split_exactly(text, separator), clean);
}

Names pieces_between(std::string_view text, std::string_view signs) {
    Names pieces;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find_first_of(signs);
        if (std::string piece = clean(text.substr(0, end)); !piece.empty())
            pieces.push_back(std::move(piece));
    }
    return pieces;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;
         text.remove_prefix(at + from.size()))
        result.append(text.substr(0, at)).append(to);
    return result.append(text);
}

std::string joined(const Names& pieces, std::string_view separator) {
    std::string result;
    for (const std::string& piece : pieces) {
        if (&piece != pieces.data()) result += separator;
        result += piece;
    }
    return result;
}

std::string listed(const Names& items, std::string_view last_word) {
    if (items.size() < 2) return joined(items, "");
    const Names most(items.begin(), items.end() - 1);
    return joined(most, ", ") + " " + std::string(last_word) + " " + items.back();
}

std::string counted(std::int64_t count, const std::string& noun) {
    const char* plural = noun.ends_with('s') ? "es" : "s";
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : plural);
}

std::uint64_t hash_of(std::string_view text, std::uint64_t earlier) {
    constexpr std::uint64_t fnv_prime = 0x100'0000'01B3U;
    std::uint64_t hash = subkey(earlier, text.size());
    for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * fnv_prime;
    return scramble(hash);
}

} // namespace muster
