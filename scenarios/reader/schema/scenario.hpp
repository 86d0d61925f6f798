#pragma once

#include "core/layout.hpp"
#include "scenarios/reader/schema/heading.hpp"
#include "scenarios/reader/schema/named.hpp"

#include <functional>

namespace muster {

/// The number of units that a list may have, ends included.
struct SizeLimits {
    int fewest = 1;
    int most = 1;

    bool allows(int size) const { return size >= fewest && size <= most; }
};

struct Seat {
    std::string name;
    SizeLimits size;
};

/// A checked scenario. Each rule system adds its own ways to win.
struct Scenario : Heading {
    virtual ~Scenario() = default;

    int turns = 1;
    bool swap_seats = true;
    std::array<Seat, 2> seats;
    Layout layout;
    int abreast = 1;     ///< about how many units fit side by side in the narrower deployment zone
    Names terrain_names; ///< by `TerrainKind::number`
    Names pricing_notes; ///< what a reader of prices should know about its way of scoring

    /// The sizes that are legal in every seat that the list of this side will take.
    SizeLimits size_for(int side) const;
};

/// What a rule system brings to the reading of a scenario.
struct ScenarioTerms {
    std::string_view system;
    const Named<TerrainKind>& terrain;
    int turns;
    Point table;
    float zone_depth; ///< of the default zones, along the long edges
    SizeLimits size;
    Point unit; ///< the width and depth of a common unit's base, to judge whether a zone is roomy
    /// Reads the keys of a seat that are the system's own.
    std::function<void(int seat, Fields& fields)> read_seat;
};

/// Reads the keys that all systems share. The caller reads its own, and finishes `fields`.
void read_scenario_keys(Scenario& scenario, const Node& document, Fields& fields,
                        const ScenarioTerms& terms);

} // namespace muster
