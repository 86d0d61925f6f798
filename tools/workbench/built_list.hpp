#pragma once

#include "tools/workbench/game.hpp"

// The lists that are built on the page.
namespace muster::workbench {

/// The troops and the factions that a list may have.
Record choices_data(const Catalogue& catalogue);

/// What each of the lists costs, and its lines or its problems.
DataList lists_data(const Names& lists, const Inputs& inputs);

/// For a list that is being built, with the keys of a list's file: its points, line by line, the
/// options that each line could take, how it stands against each limit, and what makes it illegal.
/// `operand` and `set` are what make it the first list of a request.
Record built_list_data(const Node& list, const EditedCatalogue& edited, const Project& project);

/// The list as that file. It must be legal.
std::string built_list_file(const Node& list, const EditedCatalogue& edited,
                            const std::string& file, const Project& project);

} // namespace muster::workbench
