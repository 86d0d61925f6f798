#pragma once

#include "tools/workbench/game.hpp"

// A list that is being built on the page. It has the keys of a list's file.
namespace muster::workbench {

/// Its points, line by line, how it stands against each limit, and what makes it illegal. `operand`
/// and `set` are what make it the first list of a request.
Record built_list_data(const Node& list, const EditedCatalogue& edited, const Project& project);

/// The list as that file. It must be legal.
std::string built_list_file(const Node& list, const EditedCatalogue& edited,
                            const std::string& file, const Project& project);

} // namespace muster::workbench
