#pragma once

#include "scenarios/reader/loader/setting.hpp"
#include "scenarios/reader/schema/catalogue.hpp"

// The page has no files' keys in view, so it speaks of them as a designer would.
namespace muster::workbench {

/// "the first line's count" for `units.1.count`, and "Orc's Steady" for `races.orc.steady`.
std::string key_in_words(const std::string& key);

/// Its message, with its key in words.
std::string message_in_words(const Problem& problem);

/// The text with each troop and part called by its name in print, except within quotes.
std::string with_printed_names(const std::string& text, const Catalogue& catalogue);

/// What each of a run's settings changes, such as "Orc's Steady: 5". A list's name is no change.
Names settings_in_words(const Names& settings);

} // namespace muster::workbench
