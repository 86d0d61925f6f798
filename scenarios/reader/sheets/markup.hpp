#pragma once

#include "scenarios/reader/document/text.hpp"

#include <optional>

// The signs around a line's words: quotes, comments, bullets and emphasis. Each `take` leaves the
// rest of the text.
namespace muster {

/// The pieces between those separators that stand outside quotes and brackets.
Names split_outside_quotes(std::string_view text, char separator);
/// The text before the first such separator, and all after it.
std::pair<std::string, std::string> split_once(std::string_view text, char separator);
/// With each quote within it doubled.
std::string in_double_quotes(std::string_view text);
std::string without_quotes(const std::string& text);
/// A remark after `# ` or `//`, or the code fence that the text was copied from.
bool is_comment(std::string_view text);
/// Without the signs around Markdown's bold, italic or code text, or a forum's tags for those.
std::string without_emphasis(std::string text);

/// Takes off the signs that make a line a heading, as in `++ Picket ++`.
bool take_heading_signs(std::string& text);
/// Takes off any bullets, and returns how many levels they indent the line by.
int take_bullets(std::string& text);
/// Takes off `1.` or `1)`, and returns its number.
std::optional<std::size_t> take_ordinal(std::string& text);
/// Takes off a first word such as `8` or `8x`, and returns its digits.
std::string take_leading_count(std::string& text);
/// Takes a cost in brackets off the end, as a roster prints it.
std::string take_bracketed_cost(std::string& text);

} // namespace muster
