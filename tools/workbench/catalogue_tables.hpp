#pragma once

#include "scenarios/reader/document/data.hpp"
#include "scenarios/reader/schema/catalogue.hpp"

namespace muster::workbench {

struct CatalogueTables {
    DataList tables;
    /// Those that belong to no cell and no row.
    std::vector<Problem> problems;
    Names warnings;
};

/// The document as tables, whether or not it is valid. Each cell has the key that sets it, and the
/// problems and warnings that concern it. `catalogue` is null if it is not valid.
CatalogueTables tables_of(const Node& document, const Catalogue* catalogue,
                          const std::vector<KeyInfo>& rules, std::vector<Problem> problems);

} // namespace muster::workbench
