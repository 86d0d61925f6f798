#pragma once

#include "scenarios/reader/schema/catalogue.hpp"

// What a catalogue's troops and parts are called in print.
namespace muster {

/// The unit's title, or else its troop's name with capitals.
std::string printed_troop(const Catalogue& catalogue, const UnitType& unit);
/// The printed name of a part, by its place in `Catalogue::parts`.
std::string printed_part(const Catalogue& catalogue, int part);
/// "Rifle in place of Musket"
std::string printed_swap(const Swap& swap);
/// That of a part or a swap.
std::string printed_option(const Catalogue& catalogue, int option);
/// The printed name, by a troop's name or a part's key. A part has its kind too: "Bayonet
/// (weapon)".
std::string printed_item(const Catalogue& catalogue, const std::string& item);
/// A list's unit, with what was added to its troop: "Orc Line, Veteran".
std::string printed_unit(const Catalogue& catalogue, const UnitType& unit);

/// The same, unless its line gives it a name of its own.
std::string printed_line(const Catalogue& catalogue, const UnitType& unit);

} // namespace muster
