#pragma once

#include "scenarios/reader/schema/army.hpp"
#include "scenarios/reader/schema/key_table.hpp"
#include "scenarios/reader/schema/scenario.hpp"

namespace muster {

/// Something in a catalogue that has a price and that units are made of.
struct PricedPart {
    std::string item; ///< its key, such as `races.orc`
    int points = 0;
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

    /// An army points into the catalogue that read it, and must not outlive it.
    virtual std::shared_ptr<const Army> read_army(const Node& list) const = 0;
    virtual std::shared_ptr<const Scenario> read_scenario(const Node& document) const = 0;

    /// A random troop for pricing parts, drawn so that each part can be told from the others.
    /// It may be illegal, or cost nothing: `read_army` is the judge.
    virtual std::string draw_troop(Generator& generator) const = 0;

    std::string system;
    SizeLimits size;
    std::vector<KeyInfo> rules;
    std::vector<PricedPart> parts;
    std::vector<UnitType> troops;
    /// Added to a troop, it marks a leader who has nothing else to him: `orc-line+leader`.
    static constexpr const char* plain_leader = "leader";
};

} // namespace muster
