#pragma once

#include "core/sides.hpp"

#include <algorithm>
#include <stdexcept>
#include <string_view>
#include <tuple>

// Tables, such as those of modifiers. Code names a row by its key, as in `modifiers["aimed"]`. The
// key is looked up at compile time, so it costs nothing and a misspelt one does not compile.
namespace muster {

/// A modifier or an ability. Replays and odds show a modifier under its `key`. A row with a
/// `label` is also counted: reports show it under that label, and JSON under `counter`.
struct Row {
    constexpr Row(const char* name = "", const char* text = "", const char* counted_as = nullptr)
        : key(name), label(text), counter(counted_as != nullptr ? counted_as : name) {}
    constexpr bool is_counted() const { return !label.empty(); }

    std::string_view key;
    std::string_view label;
    std::string_view counter;
};

/// The place of a row in any table whose rows have a `key`.
template <const auto& Rows> struct RowKey {
    RowKey() = default;
    consteval RowKey(const char* key) {
        while (index < std::ssize(Rows) && std::string_view{Rows[index].key} != key) ++index;
        if (index == std::ssize(Rows)) throw std::invalid_argument("the table has no such row");
    }
    constexpr operator int() const { return index; }
    bool operator==(const RowKey&) const = default;

    int index = 0;
};

/// The signed amount of each modifier of one roll.
template <const auto& Rows> struct ModifierSet {
    int& operator[](RowKey<Rows> row) { return amounts[row.index]; }
    int operator[](RowKey<Rows> row) const { return amounts[row.index]; }
    int total() const {
        return std::apply([](auto... each) { return (each + ...); }, amounts) + from_specials;
    }
    friend ModifierSet operator+(ModifierSet a, const ModifierSet& b) {
        std::ranges::transform(a.amounts, b.amounts, a.amounts.begin(), std::plus{});
        a.from_specials += b.from_specials;
        a.specials |= b.specials;
        a.effects |= b.effects;
        a.cancellers |= b.cancellers;
        return a;
    }

    std::array<int, Rows.size()> amounts{};
    int from_specials = 0;
    IndexSet specials;   ///< the special rules that apply, by their places in the match-up's table
    IndexSet effects;    ///< those of their effects that are in the sum
    IndexSet cancellers; ///< the specials that have taken modifiers out of it
};

/// The modifiers of all of a system's rolls, numbered table by table. Several may have one key.
template <const auto&... Tables> struct ModifierIndex {
    static constexpr auto rows = [] {
        std::array<Row, (Tables.size() + ...)> all;
        auto next = all.begin();
        ((next = std::ranges::copy(Tables, next).out), ...);
        return all;
    }();
    static_assert(rows.size() <= IndexSet::capacity);

    /// The number of one table's first row.
    template <const auto& Rows> static constexpr int first_of() {
        int first = 0;
        static_cast<void>(((std::is_same_v<RowKey<Tables>, RowKey<Rows>> ||
                            (first += static_cast<int>(Tables.size()), false)) ||
                           ...));
        return first;
    }
};

/// The counted rows of several tables, as one table that is keyed by counter.
template <const auto&... Tables> constexpr auto counted_rows() {
    std::array<Row, (std::ranges::count_if(Tables, &Row::is_counted) + ...)> all;
    auto next = all.begin();
    ((next = std::ranges::copy_if(Tables, next, &Row::is_counted).out), ...);
    for (Row& row : all) row.key = row.counter;
    return all;
}

/// What every system records for the statistics. It has no effect on play.
template <const auto& Counters> struct BasicStats {
    static constexpr const auto& rows = Counters;

    void count(Side side, RowKey<Counters> counter) { ++uses[side][counter.index]; }
    int count_of(Side side, RowKey<Counters> counter) const { return uses[side][counter.index]; }

    /// Counts each counted modifier that applied to a roll.
    template <const auto& Rows> void count(Side side, const ModifierSet<Rows>& modifiers) {
        static constexpr auto counter_of = std::apply(
            [](auto... row) {
                return std::array{
                    (std::ranges::find(Counters, row.counter, &Row::key) - Counters.begin())...};
            },
            Rows);
        if constexpr (std::ranges::none_of(Rows, &Row::is_counted)) return;
        for (std::size_t at = 0; at < Rows.size(); ++at) {
            if (Rows[at].is_counted() && modifiers.amounts[at] != 0) ++uses[side][counter_of[at]];
        }
    }

    int activations = 0;
    Side first_to_lose_a_unit = neither_side;
    PerSide<std::array<int, Counters.size()>> uses{};
    std::array<int, max_units> special_uses{}; ///< by place in the match-up's table
};

} // namespace muster
