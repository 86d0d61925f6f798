#pragma once

#include "scenarios/reader/schema/fields.hpp"

namespace muster {

/// What every input says of itself.
struct Heading {
    std::string name;
    std::string description;
    std::string source; ///< where its numbers come from
    Place place;
    std::uint64_t hash = 0; ///< of its values
    Names warnings;         ///< likely slips, each with its place
    Names skipped;          ///< notes on the sheets and rows that were not read
};

/// The names of several inputs, given by pointer.
Names names_of(const auto& headings) { return transformed(headings, &Heading::name); }

/// Reads the common keys, and keeps the document's warnings from then on.
/// A `system` key, if there is one, must name `system`.
void read_heading(Heading& heading, const Node& document, Fields& fields, std::string_view system);

} // namespace muster
