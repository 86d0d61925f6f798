#pragma once

#include "core/layout.hpp"
#include "scenarios/reader/schema/army.hpp"
#include "scenarios/reader/schema/named.hpp"

#include <functional>

namespace muster {

class Catalogue;

/// The number of units that a list may have, ends included.
struct SizeLimits {
    int fewest = 1;
    int most = 1;

    bool allows(int size) const { return size >= fewest && size <= most; }
};

/// One of a seat's goals.
struct SeatGoal {
    Goal goal;        ///< without its units, which depend on the match-up
    std::string who;  ///< the troop, part or tag that it names, as written; empty if none
    std::string text; ///< a whole sentence: "Hold Ford, for 1 victory point in each turn."
    Place place;
};

struct Seat {
    std::string name;
    SizeLimits size; ///< of its list, without the free units
    std::vector<SeatGoal> goals;
    /// The free units, and the specials of every unit in the seat, with all that those include.
    /// Both are of `Scenario::catalogue`.
    std::vector<Line> units;
    std::vector<int> specials;

    int free_count() const;
    /// The different specials that the seat brings, with those of its free units.
    std::vector<int> all_specials() const;
};

/// A checked scenario.
struct Scenario : Heading {
    virtual ~Scenario() = default;

    int turns = 1;                   ///< the most
    std::optional<int> fewest_turns; ///< if its length is random
    std::optional<int> first_seat;   ///< that goes first in turn 1
    bool swap_seats = true;
    std::array<Seat, 2> seats;
    Layout layout;
    int abreast = 1;     ///< about how many units fit side by side in the narrower seat's zones
    Names terrain_names; ///< by `TerrainKind::number`
    std::vector<TerrainKind> terrain_kinds; ///< all that it could have, in the same order
    Names objective_names; ///< as printed: "Pay Chest", or "Objective 2" if it has no name
    Names pricing_notes;   ///< what a reader of prices should know about its way of scoring
    /// The game's catalogue with this scenario's rules, specials and troops in it. It is null if
    /// the scenario has none of those, and gives no seat any specials or units.
    std::shared_ptr<const Catalogue> catalogue;

    /// The sizes that are legal in every seat that the list of this side will take.
    SizeLimits size_for(int side) const;
    /// Whether a list is given other units or specials in one seat than in the other.
    bool seats_differ() const;
    bool gives_specials() const {
        return !seats[0].all_specials().empty() || !seats[1].all_specials().empty();
    }
    bool has_goals() const { return !seats[0].goals.empty() || !seats[1].goals.empty(); }
    bool has_points() const;
    /// "10 turns", or "9 to 12 turns"
    std::string length_text() const;
};

/// What a rule system brings to the reading of a scenario.
struct ScenarioTerms {
    const Catalogue& catalogue;
    const Node& catalogue_document;
    const Named<TerrainKind>& terrain;
    int turns;
    Point table;
    float zone_depth; ///< of the default zones, along the long edges
    Point unit;  ///< the width and depth of a common unit's base, to judge whether a zone is roomy
    int die = 6; ///< the faces of the one that reserves roll
    std::string unit_noun = "unit";
    std::string leader_noun = "leader";
    Names list_rules; ///< the rule keys that have done their work once a list is read
    /// Without this, a scenario can have no rules, specials or troops of its own.
    std::function<std::shared_ptr<const Catalogue>(const Node&)> read_catalogue;
};

/// Reads the keys that all systems share. The caller reads its own, and finishes `fields`.
void read_scenario_keys(Scenario& scenario, const Node& document, Fields& fields,
                        const ScenarioTerms& terms);

} // namespace muster
