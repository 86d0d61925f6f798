#pragma once

#include "core/limits.hpp"
#include "core/rows.hpp"

#include <span>

// The numbers and rulings that a catalogue's `[rules]` may change. Each is one row of its system's
// table, and code names it by its key, as in `rules["cover_penalty"]`.
namespace muster {

/// A whole number, the bits of a real one, 0 or 1, or the place of a word among its options.
using RuleValue = std::int32_t;
/// In place of an effect, for a rule that no special may change.
constexpr int of_whole_game = -1;

struct RuleRow {
    enum class Kind : std::uint8_t { whole, real, flag, choice };
    /// The first is the default.
    using Options = std::array<std::string_view, 4>;

    Kind kind;
    std::string_view key;
    RuleValue standard;
    Limits limits;
    const char* meaning;
    int effect;          ///< under which a special that changes it for one unit is counted
    bool ruling = false; ///< a choice of ours where the book is silent, not a number from it
    Options options{};
    bool rising = false; ///< it must not be below the row before it
    /// The key and the word of an earlier choice, without which it does nothing.
    std::pair<std::string_view, std::string_view> needs;
};

/// The words in which a table of rules is written.
namespace rule_words {

constexpr RuleRow whole(const char* key, int standard, Limits limits, const char* meaning,
                        int effect = of_whole_game) {
    return {RuleRow::Kind::whole, key, standard, limits, meaning, effect};
}
constexpr RuleRow real(const char* key, float standard, Limits limits, const char* meaning,
                       int effect = of_whole_game) {
    return {RuleRow::Kind::real, key, std::bit_cast<RuleValue>(standard), limits, meaning, effect};
}
/// A ruling that holds unless it is turned off.
constexpr RuleRow flag(const char* key, const char* meaning, int effect = of_whole_game) {
    return {RuleRow::Kind::flag, key, 1, {}, meaning, effect, true, {"true", "false"}};
}
constexpr RuleRow choice(const char* key, RuleRow::Options options, const char* meaning,
                         int effect = of_whole_game) {
    return {RuleRow::Kind::choice, key, 0, {}, meaning, effect, true, options};
}
constexpr RuleRow ours(RuleRow row) {
    row.ruling = true;
    return row;
}
constexpr RuleRow rising(RuleRow row) {
    row.rising = true;
    return row;
}
constexpr RuleRow only_with(const char* key, const char* word, RuleRow row) {
    row.needs = {key, word};
    return row;
}

} // namespace rule_words

/// A value for each row. To ask for one as the wrong kind does not compile.
template <const auto& Rows> struct BasicRules {
    static constexpr const auto& rows = Rows;

    template <RuleRow::Kind... Kinds> struct Key : RowKey<Rows> {
        consteval Key(const char* key) : RowKey<Rows>(key) {
            if (((Rows[this->index].kind != Kinds) && ...))
                throw std::invalid_argument("the rule is of another kind");
        }
    };
    using Whole = Key<RuleRow::Kind::whole, RuleRow::Kind::flag>;
    using Real = Key<RuleRow::Kind::real>;
    /// A choice, and one of its words.
    struct Ruling {
        consteval Ruling(const char* key, std::string_view word)
            : row(Key<RuleRow::Kind::choice>{key}) {
            while (Rows[row].options.at(option) != word) ++option;
        }

        int row;
        RuleValue option = 0;
    };

    int& operator[](Whole rule) { return values[rule]; }
    int operator[](Whole rule) const { return values[rule]; }
    float real(Real rule) const { return std::bit_cast<float>(values[rule]); }
    bool is(Ruling ruling) const { return values[ruling.row] == ruling.option; }
    bool operator==(const BasicRules&) const = default;

    static constexpr auto standards = [] {
        std::array<RuleValue, Rows.size()> all{};
        std::ranges::transform(Rows, all.begin(), &RuleRow::standard);
        return all;
    }();
    std::array<RuleValue, Rows.size()> values = standards;
};

} // namespace muster
