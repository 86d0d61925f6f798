#pragma once

#include "core/transformed.hpp"

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Users' text: making it safe, comparing names, and suggesting the one that was meant.
namespace muster {

using Names = std::vector<std::string>;

/// Valid, composed UTF-8 on one line: no control codes, and single plain spaces within only.
std::string clean(std::string_view text);

/// The text byte for byte, as a path must be shown. Only what a terminal would obey or hide is
/// changed: each such byte becomes `\xNN`, between `before` and `after`.
std::string escaped(std::string_view text, std::string_view before = "",
                    std::string_view after = "");
bool is_utf8(std::string_view text);

/// The form in which names are compared: without case, and with spaces, `-` and `_` alike.
std::string fold(std::string_view name);

/// Cleaned, shortened and in quotes, for a message.
std::string in_quotes(std::string_view text);

/// The same for a path, which is escaped and never cleaned.
std::string quoted_path(const std::filesystem::path& path);

/// The columns that the text takes on a terminal.
int display_width(std::string_view text);

/// "Did you mean 'x'?" if a valid name is close, and otherwise the choices.
std::string suggestion(std::string_view wrong, const Names& valid);

/// Whether two folded names differ by no more than a slip of the keys. Other digits are no slip.
bool is_misspelling(std::string_view id, std::string_view other);

/// What a folded name may be the plural of.
Names singulars_of(std::string_view id);
/// Whether a folded name is the other's plural, as `elves` is of `elf`.
bool is_plural_of(std::string_view id, std::string_view singular);

/// "Orc Line" for `orc-line`. It is the same name, as names are compared.
std::string in_title_case(std::string_view name);

bool is_among(std::string_view name, const Names& names);
bool is_among(std::string_view name, std::initializer_list<std::string_view> names);

/// "unknown race 'orx'. Did you mean 'orc'?"
std::string unknown(std::string_view what, std::string_view wrong, const Names& valid);

/// The pieces between separators.
Names split_exactly(std::string_view text, char separator);
/// The same, cleaned.
Names split(std::string_view text, char separator);
/// The cleaned pieces between any of these signs, without those that are empty.
Names pieces_between(std::string_view text, std::string_view signs);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);
std::string joined(const Names& pieces, std::string_view separator);
/// "a, b and c"
std::string listed(const Names& items, std::string_view last_word = "and");

/// "1 hit", "2 hits"
std::string counted(std::int64_t count, const std::string& noun);

/// The word at the place of an enumerator.
template <typename Enum> const char* word(Enum value, std::initializer_list<const char*> words) {
    return std::data(words)[static_cast<int>(value)];
}

/// A hash of `text`, chained on to an earlier one. It is the same in every build.
std::uint64_t hash_of(std::string_view text, std::uint64_t earlier = 0);

} // namespace muster
