#pragma once

#include "scenarios/reader/sheets/catalogue_names.hpp"

// What a sheet's rows mean can depend on the whole catalogue: `LINE` is a heading unless it is a
// troop. These steps settle that. They change nothing that was written in TOML, and leave their
// refusals as remarks, so that one run reports those with the schema's.
namespace muster {

class Catalogue;

/// Turns a list's rows into its lines. Each row becomes a line or part of one, or is shown to be a
/// heading, a total or a remark, or is refused. `checked` is called only if a price must be known.
void resolve_list(Node& list, const CatalogueNames& names,
                  const std::function<const Catalogue&()>& checked);

/// Skips a catalogue's headings and turns printed names into keys, once it has all that it
/// inherits. It refuses a new entry that was probably meant to change an old one.
void resolve_catalogue(Node& catalogue);

/// Makes a free part of each row that was skipped for having only a name, if this list, scenario or
/// setting uses that name.
void restore_bare_rows(Node& catalogue, const Node& user);

/// Refuses each weapon that a sheet gives fewer range bands than it inherits.
void check_inherited_bands(Node& catalogue, const Node& parent);

} // namespace muster
