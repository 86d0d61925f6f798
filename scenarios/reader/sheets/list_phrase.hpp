#pragma once

#include "scenarios/reader/sheets/list_terms.hpp"

#include <optional>
#include <span>

namespace muster {

/// A part that a line names, and how many of it.
struct NamedPart {
    ListTerm term;
    std::optional<double> number;
    bool each = false; ///< the number is said to be that of each unit
    Place place;       ///< of its own line, if it is not on its unit's
};

/// What the terms of one line say. Each term has its place here, or the line has a fault.
struct Phrase {
    /// How sure it is that the number is a count.
    enum class Counted : std::uint8_t {
        no,
        surely,   ///< `8x Orc Line`
        in_front, ///< `8 Orc Line`, which may be the line's number
        apart,    ///< `Orc Line [8]` or `Orc Line: 8`, which may be its price
        behind,   ///< `Orc Line - 8`, which may be either
    };

    struct Cost {
        double points = 0;
        bool worded = true; ///< it says that it is in points
        bool each = false;  ///< it says that it is the price of one unit
    };

    std::string troop; ///< a key, with any parts that + joins to it
    std::vector<NamedPart> parts;
    Names flags;
    std::string name;
    std::string count;
    Counted counted = Counted::no;
    std::vector<Cost> costs;
    std::string limit;
    bool starred = false; ///< with `(*)`
    std::string marks;    ///< those of footnotes
    Names unknown;        ///< each run of words that are none of the above
    std::string fault;    ///< why it cannot be read, even if every word is known

    bool has_race() const;
    /// Whether it has parts or flags, and nothing that would make it a unit or a label.
    bool is_only_parts() const;
    /// Takes on the parts and the flags of a phrase that stands at `place`.
    void add_parts(const Phrase& other, const Place& place);
    /// Folded, and without the parts that + joins to it.
    std::string base_troop() const { return fold(troop.substr(0, troop.find('+'))); }
    bool troop_has(const NamedPart& part, const CatalogueNames& names) const {
        return is_among(fold(part.term.value), names.parts_of(base_troop()));
    }
};

Phrase read_phrase(std::span<const ListTerm> terms, const CatalogueNames& names);

/// Splits `8 Orc Line, 2 Orc Rifles` before each further troop that has a count of its own.
std::vector<std::span<const ListTerm>> split_units(std::span<const ListTerm> terms);

} // namespace muster
