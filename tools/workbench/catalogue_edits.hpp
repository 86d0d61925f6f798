#pragma once

#include "tools/workbench/catalogue_tables.hpp"

// The page's edits to a catalogue, as the fewest settings that make them.
namespace muster::workbench {

struct Edit {
    std::string key;
    std::string value;
    std::string table;
    std::string label;  ///< "Orc's Steady"
    std::string change; ///< "4 → 5", "added" or "removed"
    bool plays = true;  ///< it may change a battle or a price, as a title cannot

    Record record() const;
};

/// The edits that turn one set of tables into the other, which is that of `document`. Each cell and
/// each new row that differs is given what it was, in `mark`.
std::vector<Edit> edits_between(const std::vector<ShownTable>& before,
                                std::vector<ShownTable>& after, const Node& document,
                                std::optional<std::string> TableCell::*mark);

} // namespace muster::workbench
