#pragma once

#include "scenarios/reader/document/text.hpp"

#include <optional>

// The pieces of one line of a list. Each `take` leaves the rest of the text, and gives an empty
// string or false if the piece is not there.
namespace muster {

/// The pieces between those separators that stand outside quotes and brackets.
Names split_outside_quotes(std::string_view text, char separator);
/// The text before the first such separator, and all after it.
std::pair<std::string, std::string> split_once(std::string_view text, char separator);
std::string without_quotes(const std::string& text);
/// A remark after `# `, or the code fence that the text was copied from.
bool is_comment(std::string_view text);
/// Without the `**` around Markdown's bold text.
std::string without_emphasis(std::string text);

/// The number of `8x`, `x8` or `×8`.
std::optional<std::string> multiplier_in(std::string_view word);
/// Takes `8`, `8x` or `8 x` off the front, or `x8`, `x 8`, `(8)` or `(8 models)` off the end.
std::string take_count(std::string& text);
/// Takes `[248 pts]`, `(248 points)`, `[248]` or `- 248 pts` off the end.
std::string take_cost(std::string& text);
/// Takes off the signs that make a line a heading, as in `++ Picket ++`.
bool take_heading_signs(std::string& text);
bool take_bullet(std::string& text);
/// Takes off `1.` or `1)`, which numbers the line and is no count.
void take_ordinal(std::string& text);

} // namespace muster
