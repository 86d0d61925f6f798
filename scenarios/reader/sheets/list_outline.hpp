#pragma once

#include "scenarios/reader/sheets/list_rows.hpp"
#include "scenarios/reader/sheets/list_totals.hpp"

namespace muster {

/// A list's rows, while it is settled which of them belong to which.
struct ListOutline {
    Node& list;
    const CatalogueNames& names;
    std::vector<ListRow> rows;
    /// Their spans and lines count rows, until the rows that are no units are dropped.
    std::vector<StatedTotal> totals;
    std::vector<Doubt> doubts;

    void refuse(ListRow& row, const std::string& cause,
                Problem::Kind kind = Problem::Kind::malformed_file);
    void skip(ListRow& row, const std::string& why);
    /// The rows after this one that are indented further.
    LineSpan children_of(std::size_t at) const;
    /// What a heading here would head: its children, or else the rows up to the next heading.
    LineSpan section_of(std::size_t at) const;
    std::vector<const ListRow*> units_in(const LineSpan& span) const;
    LineSpan all() const { return {0, rows.size()}; }
};

/// Joins each row of parts to its unit, and a list builder's line for a unit to those for its
/// models. A row that turns out to be a heading becomes a label.
void join_rows(ListOutline& outline);

/// Shows each label to be a title, a heading, a footnote or a remark, or refuses it. A heading such
/// as Reserves changes the units under it.
void settle_labels(ListOutline& outline);

} // namespace muster
