#pragma once

#include "scenarios/reader/schema/faction.hpp"
#include "scenarios/reader/schema/heading.hpp"
#include "scenarios/reader/schema/points_formula.hpp"
#include "scenarios/reader/schema/printed.hpp"
#include "scenarios/reader/schema/special_terms.hpp"
#include "scenarios/reader/schema/swap.hpp"

#include <algorithm>
#include <functional>

namespace muster {

/// One final value of a profile, and where it came from.
struct Stat {
    std::string name;
    std::string value;
    std::string origin;
};

/// A departure of a list's line from its troop, in one value.
inline std::string restated(const std::string& key, const std::string& value,
                            const std::string& listed_value) {
    return "states " + key + " " + value + ", where the catalogue gives " + listed_value;
}

/// A rule system's own description of a kind of unit. It points into the catalogue that made it.
struct UnitDetails {
    virtual ~UnitDetails() = default;

    /// The final profile, and where each value came from.
    virtual std::vector<Stat> explain() const = 0;
    /// What it rules out for its specials.
    virtual UnitFacts facts() const { return {}; }
    virtual PrintedProfile printed() const { return {}; }
    virtual FormulaProfile formula_profile() const { return {}; }
    /// What it has dropped from the troop that it starts from, or stated otherwise, apart from its
    /// price and its tags: "drops its Musket".
    virtual Names departures_from(const UnitDetails& /*troop*/) const { return {}; }
    /// The keys of all that a swap could take from it, such as `weapons.musket`.
    virtual Names own_gear() const { return {}; }
};

/// A legal kind of unit, with its names resolved.
struct UnitType {
    std::string name;
    /// Text that names the same parts again, such as `orc-line+veteran`.
    std::string troop;
    int points = 0;
    /// What it is made of, as places in `Catalogue::parts`.
    std::vector<int> parts;
    /// How far a stated cost lies above the sum of those parts and their surcharges.
    int adjustment = 0;
    bool leads = false;  ///< it is marked as the leader
    bool crewed = false; ///< it has a weapon that other units must help it to fire
    std::shared_ptr<const UnitDetails> details;
    /// Within one catalogue, two types with the same hash are the same.
    std::uint64_t hash = 0;
    std::optional<int> base;   ///< the place of the catalogue's troop that it starts from
    Labels labels;             ///< its troop's and its line's
    std::vector<int> specials; ///< all that it has, as places in `Catalogue::specials`
    /// The parts that were added to its troop, as places in `Catalogue::parts`. A plain leader's
    /// mark is not one, nor is a special that a part brings.
    std::vector<int> additions;
    std::vector<WeaponSpecial> weapon_specials; ///< those of `specials` that belong to weapons
    std::vector<Swap> swaps;   ///< what it has in place of its troop's own, which is no addition
    bool has_own_name = false; ///< its line gives it its `name`

    /// A unit that is only a profile may have no points. Any other costs at least 1.
    bool is_priced() const { return points > 0; }
    /// Its name in print.
    const std::string& title() const { return labels.title.empty() ? name : labels.title; }
};

/// The key of a named troop in its catalogue.
inline std::string item_of(const UnitType& troop) { return "troops." + troop.name; }
inline bool is_troop_item(const std::string& item) { return item.starts_with("troops."); }

/// A line of a list. Its units stand together in the list's order.
struct Line {
    UnitType unit;
    int count = 1;
    bool leader = false;  ///< its first unit leads, by its mark or by appointment
    int points = 0;       ///< of the whole line
    bool reserve = false; ///< its units are the first to be held back
    Place place;
    bool free = false; ///< a scenario adds it, and it is no part of the list

    bool lacks_points() const { return count > 0 && !unit.is_priced(); }
};

/// A checked list.
struct Army : Heading {
    std::vector<Line> lines;
    int points = 0;
    int size = 0;
    /// What was decided for the user, such as who leads.
    Names notes;
    /// The different specials of its units, as places in `Catalogue::specials`.
    std::vector<int> specials;
    const Faction* faction = nullptr; ///< the one that it names
    Place faction_place;              ///< where it does, or else its own place
    std::optional<int> points_limit;
    Place points_limit_place;

    /// If not, `points` is only the sum of those lines that have any.
    bool is_priced() const { return std::ranges::none_of(lines, &Line::lacks_points); }
    ListTotals totals() const { return {size, 1.0 * points, points_limit}; }
    /// Throws `InputError` unless it is priced. `purpose` is what needs the points.
    void require_points(const std::string& purpose) const;
};

/// The army as it would be typed: "8 orc-line, 2 orc-rifles".
std::string typed_text(const Army& army);

/// The units of the lines that pass the test, when the army plays as this side.
UnitSet units_where(const Army& army, Side side, auto test) {
    UnitSet found;
    UnitId unit = first_unit(side);
    for (const Line& line : army.lines) {
        const bool passes = std::invoke(test, line);
        for (const UnitId end = unit + line.count; unit < end; ++unit) found.set(unit, passes);
    }
    return found;
}

} // namespace muster
