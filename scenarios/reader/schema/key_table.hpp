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
    RuleChange change{}; ///< that gives a `Rules` this value
    Names options;       ///< the words that a choice may be

    /// Its meaning, its allowed values and its default.
    std::string description() const;
};

/// Reads a table of such keys and lists them, so that the reader and the manual cannot differ.
/// Each variable holds its default on the way in.
class KeyTable {
public:
    explicit KeyTable(Value table) : fields_(std::move(table)) {}
    /// For variables that are all members of `rules`.
    KeyTable(Value table, const void* rules)
        : fields_(std::move(table)), rules_(static_cast<const std::byte*>(rules)) {}

    void key(const std::string& name, int& value, Limits limits, const std::string& meaning);
    void key(const std::string& name, float& value, Limits limits, const std::string& meaning);
    void ruling(const std::string& name, bool& value, const std::string& meaning);
    /// Marks the latest key as a number of ours.
    void as_ruling() { listing_.back().ruling = true; }
    template <typename Enum>
    void ruling(const std::string& name, Enum& value, const Names& options,
                const std::string& meaning) {
        value = static_cast<Enum>(choose(name, static_cast<int>(value), options, meaning));
        note_change(&value, sizeof value);
    }

    /// Notes a problem if any of these numbers, all read by now, is above the next.
    void require_rising(const Names& names);

    std::vector<KeyInfo> finish();

private:
    int choose(const std::string& name, int standard, const Names& options,
               const std::string& meaning);

    void note_change(const void* value, std::size_t size);

    Fields fields_;
    const std::byte* rules_ = nullptr;
    std::vector<KeyInfo> listing_;
};

} // namespace muster
