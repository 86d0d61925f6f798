#pragma once

#include "scenarios/reader/document/text.hpp"

namespace muster::test {

/// A short run of each command that takes `--checkpoint` and `--mpi`, made from its first example.
/// It prints JSON.
std::vector<Names> every_study();

/// The words as a shell must be given them.
std::string for_shell(const Names& words);

/// The first number after `before` in a message, whatever commas group it.
long number_after(const std::string& before, const std::string& message);

/// The header of a checkpoint, which changes with every save. It is empty if there is no file.
std::string header_of(const std::string& checkpoint);

} // namespace muster::test
