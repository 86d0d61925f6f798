#pragma once

#include "sim/inputs/inputs.hpp"
#include "tools/workbench/project.hpp"

// A catalogue with the page's edits, and the lists that are built under it, as the page shows and
// saves them.
namespace muster::workbench {

struct EditedCatalogue {
    std::string name;
    std::vector<Setting> edits;

    /// From the keys `catalogue` and `set`.
    explicit EditedCatalogue(Fields& fields);

    /// The documents, with no list and no scenario.
    Sources sources(const Project& project) const;
};

/// Its tables, its problems, its troops and factions, and what each of the lists costs under it.
Record game_data(const EditedCatalogue& edited, const Names& lists, const Project& project);

/// A catalogue for that file, which extends the original.
std::string edits_file(const EditedCatalogue& edited, const std::string& file,
                       const Project& project);

/// For a list that is being built, with the keys of a list's file: its points, line by line, how it
/// stands against each limit, and what makes it illegal. `operand` and `set` are what make it the
/// first list of a request.
Record built_list_data(const Node& list, const EditedCatalogue& edited, const Project& project);

/// The list as that file. It must be legal.
std::string built_list_file(const Node& list, const EditedCatalogue& edited,
                            const std::string& file, const Project& project);

} // namespace muster::workbench
