#pragma once

#include "reports/page.hpp"
#include "scenarios/reader/schema/printed_names.hpp"

// What rosters and price lists share.
namespace muster::report {

/// Its weapons and then its specials.
Names equipment_of(const Catalogue& catalogue, const UnitType& unit, const PrintedProfile& profile);
/// "Steady 4, Wounds 4"
std::string stats_text(const PrintTerms& terms, const Names& values);

/// In the designer's words where there are any.
PrintedRule printed_special(const Catalogue& catalogue, int special);
/// Adds those that are not there yet.
void add_rules(std::vector<PrintedRule>& rules, const std::vector<PrintedRule>& more);

} // namespace muster::report
