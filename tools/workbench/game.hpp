#pragma once

#include "sim/inputs/inputs.hpp"
#include "tools/workbench/project.hpp"

// A catalogue with the page's edits, as the page shows and saves it.
namespace muster::workbench {

struct RowChange;

struct EditedCatalogue {
    std::string name;
    std::vector<Setting> edits;

    /// From the keys `catalogue` and `set`.
    explicit EditedCatalogue(Fields& fields);

    /// The documents before any edit, with no list and no scenario.
    Sources unedited(const Project& project) const;
    /// The same with the edits.
    Sources sources(const Project& project) const;
};

/// Its tables, its problems, its troops and factions, and what each of the lists costs under it.
/// `edits` are the fewest that make it, so none is there that the file has caught up with.
Record game_data(const EditedCatalogue& edited, const Names& lists, const Project& project);

/// The `edits` after the change, and the names of the new `row`.
Record changed_row_data(const EditedCatalogue& edited, const RowChange& change,
                        const Project& project);

/// A catalogue for that file, which extends the original. If it is the original's own file, it
/// extends what that does, and has that one's changes too.
std::string edits_file(const EditedCatalogue& edited, const std::string& file,
                       const Project& project);

/// The whole game as a workbook that depends on no other file.
std::string game_workbook(const EditedCatalogue& edited, const Names& lists,
                          const Project& project);

} // namespace muster::workbench
