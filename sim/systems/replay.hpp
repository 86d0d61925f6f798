#pragma once

#include "core/table.hpp"
#include "scenarios/reader/document/data.hpp"
#include "scenarios/reader/document/text.hpp"
#include "sim/systems/outcome.hpp"

namespace muster {

/// How a unit looks on the table at one moment.
struct UnitView {
    enum class Symbol : std::uint8_t { figure, rider, foot, horse, gun };

    UnitId id = nobody;
    Point at{};
    Point facing{}; ///< zero for a round base
    float width = 0;
    float depth = 0;
    bool on_table = true;
    float strength = 1;      ///< the share of it that is left
    bool troubled = false;   ///< what `Vocabulary::trouble` names
    std::string status;      ///< its markers, in words
    bool in_reserve = false; ///< it has yet to arrive, at about this place
    Symbol symbol = Symbol::figure;
    bool loaded = false; ///< it has a shot ready, in a system that counts reloading
    bool exited = false; ///< it has got away by an edge, and is no casualty
    bool hidden = false;
    Names states;               ///< the specials that triggers have given it
    std::optional<int> carries; ///< an objective

    bool operator==(const UnitView&) const = default;
};

struct ReplayUnit {
    std::string name;
    std::string title; ///< the same in print
    int line = 0;
    bool leader = false;
    bool free = false; ///< the scenario adds it, so it has no line in the list
    UnitView start;
};

struct ReplayEvent {
    int turn = 0;
    std::string type;
    std::string text;         ///< what a player would say
    bool consequence = false; ///< it follows from the event before
    Record facts;
    std::vector<UnitView> changes; ///< the units that look different after it
};

/// One battle, roll by roll.
struct Replay {
    std::optional<Outcome> outcome;
    PerSide<int> seats{0, 1};
    Table table;
    std::vector<ReplayUnit> units;
    std::vector<ReplayEvent> events;
};

/// "A3": the letter of a unit's list, and its number.
inline std::string unit_tag(UnitId unit) {
    return "AB"[side_of(unit)] + std::to_string(unit - first_unit(side_of(unit)) + 1);
}

} // namespace muster
