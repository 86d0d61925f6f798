#pragma once

#include "scenarios/reader/sheets/catalogue_names.hpp"
#include "scenarios/reader/sheets/sheet.hpp"

// A designer's own column, such as Allegiance, is passed over only if nothing in it could be
// played.
namespace muster {

/// Notes each column that is no key and no slip for one, or refuses it if it holds a number, or yes
/// or no. A slip goes on to the schema, which suggests the key.
void mark_own_columns(Sheet& sheet, SheetBlock& block);

/// Takes their cells out of a row, and refuses any that names a troop or a part which the row
/// lacks.
void drop_own_cells(Node& row, const CatalogueNames& names, std::vector<Remark>& remarks);

} // namespace muster
