#pragma once

#include "scenarios/reader/document/text.hpp"

// The English words by which headings, totals and remarks are told from what must be played. They
// only ever let a row pass that would otherwise be refused, or refuse one that would pass.
namespace muster {

/// The folded runs of letters and digits.
Names words_of(std::string_view text);
bool has_word_among(std::string_view text, const Names& words);
bool has_digit(std::string_view text);
bool is_in_capitals(std::string_view text);

/// Whether a row that is called this holds sums: "Total", "Subtotal" or "Total points:".
bool is_total_label(std::string_view text);
/// Whether it is a label such as "Player", "Page" or "Points left", whose value no battle uses.
bool is_bookkeeping(std::string_view label);
/// Whether it is "Notes", or starts with that word. Muster does not read what stands under it.
bool is_notes_label(std::string_view label);

/// Whether a key is so common a word, like `roll` or `group`, that as a heading it is no sign of
/// the table that has it.
bool is_everyday_key(std::string_view key);

/// Whether it has only the words of an army list's sections: "Light Infantry" or "2nd Section".
bool is_section_name(std::string_view text);
/// Whether its last word is one of those: "Grubb's Company".
bool ends_as_section_name(std::string_view text);
/// Whether it has a word such as "Lieutenant", and so may be one figure.
bool has_rank(std::string_view text);
/// Whether it is "Leader", "General" or the like, and no more.
bool is_leader_label(std::string_view text);
bool mentions_reserves(std::string_view text);
/// Whether it may say that what follows is no part of the list, as "Not taken" does.
bool may_exclude(std::string_view text);

/// The length of the `*` or `†` that starts a footnote, or 0.
std::size_t footnote_mark_size(std::string_view text);
/// The text without such marks at its end.
std::string_view without_footnote_marks(std::string_view text);

} // namespace muster
