#pragma once

#include "scenarios/reader/layout/catalogue_names.hpp"

// What a sheet's rows mean can depend on the whole catalogue: `LINE` is a heading unless it is a
// troop. These steps settle that. They change nothing that was written in TOML.
namespace muster {

/// Skips headings, footnotes and totals, and turns printed names into keys.
void resolve_list(Node& list, const CatalogueNames& names);

/// The same for a catalogue, once it has all that it inherits. It also warns of new entries that
/// were probably meant to change old ones.
void resolve_catalogue(Node& catalogue);

/// Warns of each weapon that a sheet gives fewer range bands than it inherits.
void warn_of_inherited_bands(Node& catalogue, const Node& parent);

} // namespace muster
