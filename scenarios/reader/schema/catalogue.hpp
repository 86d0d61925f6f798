#pragma once

#include "scenarios/reader/schema/army.hpp"
#include "scenarios/reader/schema/key_table.hpp"
#include "scenarios/reader/schema/scenario.hpp"

namespace muster {

/// Something in a catalogue that has a price and that units are made of.
struct PricedPart {
    std::string item; ///< its key, such as `races.orc`
    int points = 0;
    int least_points = 0; ///< the lowest price that the catalogue would accept
    /// Held at its price in a fit, because every unit has one part of its table.
    bool baseline = false;
    /// Only a leader has it. Its name is added to his troop: `orc-line+heroic`.
    std::string leader_suffix;
};

/// A checked catalogue, as the rest of the program sees it. Each rule system has its own kind.
class Catalogue : public Heading {
public:
    Catalogue() = default;
    Catalogue(const Catalogue&) = delete; // its units point at its parts
    Catalogue& operator=(const Catalogue&) = delete;
    virtual ~Catalogue() = default;

    /// An army points into the catalogue that made it, and must not outlive it.
    std::shared_ptr<const Army> read_army(const Node& list) const;
    /// The same from each line's unit and count. It is null if they make no legal army. Without a
    /// name, the army is called by its lines, as a typed list is.
    std::shared_ptr<const Army> make_army(std::vector<Line> lines,
                                          std::string army_name = "") const;
    virtual std::shared_ptr<const Scenario> read_scenario(const Node& document) const = 0;

    /// A random unit for pricing parts, drawn so that each part can be told from the others.
    /// Nothing, if the parts that were drawn make no legal unit.
    virtual std::optional<UnitType> draw_unit(Generator& generator) const = 0;
    /// A drawn unit with a part added that only a leader has, if that is legal.
    virtual std::optional<UnitType> with_leader_part(const UnitType& /*unit*/, int /*part*/) const {
        return std::nullopt;
    }

    /// The keys of the unit's parts, such as `races.orc`.
    Names items_of(const UnitType& unit) const;

    std::string system;
    SizeLimits size;
    std::vector<KeyInfo> rules;
    std::vector<PricedPart> parts;
    std::vector<UnitType> troops;
    /// Added to a troop, it marks a leader who has nothing else to him: `orc-line+leader`.
    static constexpr const char* plain_leader = "leader";

protected:
    /// Reads the keys of a list's line that say what its unit is.
    virtual UnitType read_unit_type(Fields& row) const = 0;
    /// Makes the line's first unit the leader of an army that marks none, and returns a note.
    virtual std::string appoint_leader(Line& line) const = 0;

private:
    void choose_leader(Army& army) const;
};

/// A hash for a unit that is nothing but its parts.
std::uint64_t hash_of_parts(const UnitType& unit);

} // namespace muster
