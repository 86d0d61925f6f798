#pragma once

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
};

/// Reads a table of such keys and lists them, so that the reader and the manual cannot differ.
/// Each variable holds its default on the way in.
class KeyTable {
public:
    explicit KeyTable(Value table) : fields_(std::move(table)) {}

    void key(const std::string& name, int& value, Limits limits, const std::string& meaning);
    void key(const std::string& name, float& value, Limits limits, const std::string& meaning);
    void ruling(const std::string& name, bool& value, const std::string& meaning);
    template <typename Enum>
    void ruling(const std::string& name, Enum& value, const Names& options,
                const std::string& meaning) {
        value = static_cast<Enum>(choose(name, static_cast<int>(value), options, meaning));
    }

    /// Notes a problem if any of these numbers, all read by now, is above the next.
    void require_rising(const Names& names);

    std::vector<KeyInfo> finish();

private:
    int choose(const std::string& name, int standard, const Names& options,
               const std::string& meaning);

    Fields fields_;
    std::vector<KeyInfo> listing_;
};

} // namespace muster
