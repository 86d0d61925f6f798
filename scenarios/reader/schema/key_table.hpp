#pragma once

#include "core/special_table.hpp"
#include "scenarios/reader/schema/fields.hpp"

namespace muster {

/// A key that has a default, such as a rule's number or a commander's weight.
struct KeyInfo {
    std::string key;
    std::string value;
    std::string standard; ///< the default
    std::string allowed;
    std::string meaning;
    bool ruling = false; ///< a choice of ours where the book is silent, not a number from it
    bool choice = false; ///< its value is a word, and not a number
    RuleChange change{}; ///< that a special makes, to give a unit this value
    Names options;       ///< the words that a choice may be

    /// Its meaning, its allowed values and its default.
    std::string description() const;
};

/// Reads a table of such keys, and lists them all, so that the reader and the manual cannot differ.
/// `values` has one for each row, and holds the defaults on the way in.
std::vector<KeyInfo> read_rules(const Value& table, std::span<const RuleRow> rows,
                                std::span<RuleValue> values);

} // namespace muster
