#pragma once

#include "scenarios/reader/schema/flintloque/unit.hpp"

// A troop that states its price keeps the difference from its parts' sum when parts are added to
// it. So one figure may cost one amount when it is made from that troop, and another from parts.
namespace muster::flintloque {

/// A warning, if the line is such a figure. Players have no second way to buy an option that the
/// catalogue offers them, so those are left out.
std::optional<std::string> two_prices_of_line(const Unit& unit, const Named<Unit>& troops,
                                              const Names& option_items);

/// A warning, if a troop that is the sum of its parts is also one of the others with a part added.
std::optional<std::string> two_prices_of_troop(const Unit& troop, const Named<Unit>& troops);

} // namespace muster::flintloque
