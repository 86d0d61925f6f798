#pragma once

#include "sim/inputs/inputs.hpp"
#include "tools/workbench/project.hpp"

// A catalogue with the page's edits, as the page shows it and saves it.
namespace muster::workbench {

struct EditedCatalogue {
    std::string name;
    std::vector<Setting> edits;

    /// From the keys `catalogue` and `set`.
    static EditedCatalogue read(Fields& fields);

    /// The documents, with no list and no scenario.
    Sources sources(const Project& project) const;
};

/// Its tables, its problems, its troops and factions, and what each of the lists costs under it.
Record game_data(const EditedCatalogue& edited, const Names& lists, const Project& project);

/// A catalogue for that file, which extends the original.
std::string edits_file(const EditedCatalogue& edited, const std::string& file,
                       const Project& project);

} // namespace muster::workbench
