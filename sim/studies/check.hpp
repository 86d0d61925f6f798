#pragma once

#include "sim/inputs/inputs.hpp"

namespace muster {

/// A file that has passed.
struct CheckedFile {
    std::string argument; ///< as the user named it
    FileKind kind = FileKind::catalogue;
    /// The catalogue that it was checked against, which other files share. It has no lists.
    std::shared_ptr<const Inputs> inputs;
    Node list; ///< a list's document
    std::shared_ptr<const Army> army;
    std::shared_ptr<const Scenario> scenario;
    std::shared_ptr<const Commander> commander;
    std::shared_ptr<const Table> table; ///< a scenario's, as its first battle has it

    const Heading& heading() const;
};

/// Checks each file. Lists, scenarios and commanders are checked against the named catalogue, else
/// their own, else one among the files, else the shipped one. Throws all the files' problems
/// together. Each must be of the `wanted` kind. A catalogue is read once, however many use it.
/// A workbook's scenarios are checked with it.
std::vector<CheckedFile> check_files(const Names& files, const InputNames& common,
                                     const std::shared_ptr<Documents>& documents,
                                     FileKind wanted = FileKind::any);

} // namespace muster
