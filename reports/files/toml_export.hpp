#pragma once

#include "sim/inputs/inputs.hpp"

// Files that studies make for the user. Each is read back before it is handed over.
namespace muster {

/// A setting's or a spreadsheet's cells become the numbers and booleans that they stand for.
Node with_typed_cells(Node node);

/// What a document that extends `base` would have to state, to become `changed`.
Node changes_between(const Node& base, const Node& changed);

/// How a file at `path` names the inputs' catalogue. Throws `InputError` if it cannot.
std::string catalogue_reference(const Inputs& inputs, const std::filesystem::path& path);

/// A catalogue for `path` that extends the inputs' own, with every change that was made to it.
/// `name_suffix` is added to its name.
std::string extending_catalogue(const Inputs& inputs, const std::string& source,
                                const std::filesystem::path& path,
                                const std::string& name_suffix = "repriced");

/// A list for `path` that names the inputs' catalogue.
/// Without a `name`, it takes that of its file.
std::string list_file(const Inputs& inputs, const Node& list, const std::string& source,
                      const std::filesystem::path& path, const std::string& name = "");

/// One of the inputs' lists, for a file that lies beside the catalogue at `catalogue`, and names
/// it.
std::string list_beside(const Inputs& inputs, int list, const std::string& source,
                        const std::filesystem::path& catalogue);

/// One of the inputs' scenarios, with every change that was made to it.
std::string scenario_file(const Inputs& inputs, int scenario);

/// The setting that gives the first list the lines of this one.
Setting lines_setting(const Node& list);

/// The inputs' first commander with these trained sets, in a file that depends on no other.
std::string commander_file(const Inputs& inputs, const Commander& trained,
                           const std::string& source, const std::filesystem::path& path);

} // namespace muster
