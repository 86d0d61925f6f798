#pragma once

#include "scenarios/reader/sheets/list_phrase.hpp"

namespace muster {

/// A row of a sheet or a line of text, as far as it can be understood by itself.
struct ListRow {
    enum class Kind : std::uint8_t {
        unit,
        parts,   ///< only parts or flags, which may be those of the unit above
        total,   ///< of the list, or of some of it
        label,   ///< other words: a heading, a remark, or a unit that cannot be read
        settled, ///< it has been joined to another row, skipped or refused
    };

    Kind kind = Kind::label;
    Node node;        ///< a unit's keys, without the parts of its phrase
    std::string text; ///< its label, as written
    Phrase phrase;    ///< with the count and the total of a sheet's other cells
    int depth = 0;
    bool after_gap = false; ///< an empty line stands before it
    bool marked = false;    ///< signs or a colon make it a heading or a label
    bool above_header = false;
    std::string footnote; ///< the mark that it starts with

    const Place& place() const { return node.place; }
    bool is_unit() const { return kind == Kind::unit; }
    bool is_counted() const { return phrase.counted != Phrase::Counted::no; }
    double count() const;
    /// Whether it is said to lead, or has a name of its own.
    bool is_individual() const;
    bool is_marked_leader() const;
};

/// A line of text that names several units becomes a row for each.
std::vector<ListRow> read_list_rows(std::vector<Node> nodes, const CatalogueNames& names,
                                    std::vector<Remark>& remarks);

} // namespace muster
