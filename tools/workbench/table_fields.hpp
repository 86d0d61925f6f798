#pragma once

#include "scenarios/reader/document/data.hpp"
#include "scenarios/reader/schema/catalogue.hpp"
#include "scenarios/reader/sheets/columns.hpp"

// The form in which a table's row is edited, from the keys that the readers ask for.
namespace muster::workbench {

/// The columns of each table that the rule system has.
const ColumnsByTable& tables_of_system(const std::string& system);

/// Whether that key of that table may hold a name from the other table.
bool refers_to(const std::string& table, const std::string& key, const std::string& other);

/// A menu of the troops, the tags and the parts.
DataList labels_data(const Node& document);

/// `fields` has each key that a row may have, with its menu. `naming` has what must be given to
/// name a row, and is empty if the table's rows are fixed. `used` are the table's columns.
Record form_of(const std::string& table, const Names& used, const Node& document,
               const Catalogue& standard);

} // namespace muster::workbench
