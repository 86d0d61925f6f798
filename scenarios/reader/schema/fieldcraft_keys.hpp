#pragma once

#include "core/fieldcraft.hpp"
#include "scenarios/reader/schema/army.hpp"

// Flying, infiltrating, hiding and ammunition, which both rule systems read and word alike.

namespace muster {

constexpr int max_ammo = 100;

/// Reads `flies`, `infiltrates` and `hidden` over what it has.
void read_fieldcraft(Fieldcraft& fieldcraft, Fields& fields);
/// A weapon's `ammo`, or 0 for no limit.
int read_ammo(Fields& fields);
/// "ammunition for 3 attacks"
std::string ammo_text(int ammo);

/// A rule for each kind that it has.
std::vector<PrintedRule> fieldcraft_rules(const Fieldcraft& fieldcraft, const SpecialTerms& terms);
/// Adds those rules to a profile, and their names to its equipment.
void print_fieldcraft(const Fieldcraft& fieldcraft, const SpecialTerms& terms,
                      PrintedProfile& made);
void explain_fieldcraft(const Fieldcraft& fieldcraft, const SpecialTerms& terms,
                        std::vector<Stat>& lines);
/// Each kind is a trait in a points formula.
void add_fieldcraft(const Fieldcraft& fieldcraft, FormulaProfile& profile);
void add_fieldcraft_terms(std::vector<FormulaTerm>& terms);
/// Adds what a line states otherwise than the catalogue does.
void add_departures(const Fieldcraft& stated, const Fieldcraft& listed_one, Names& found);

} // namespace muster
