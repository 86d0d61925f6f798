#include "scenarios/reader/sheets/list_outline.hpp"

#include "scenarios/reader/sheets/sheet_words.hpp"

#include <algorithm>

namespace muster {
namespace {

/// Whether the row's parts are only those that the unit's troop has anyway.
bool restates(const ListRow& row, const ListRow& unit, const CatalogueNames& names) {
    return row.phrase.flags.empty() &&
           std::ranges::all_of(row.phrase.parts, [&](const NamedPart& part) {
               return unit.phrase.troop_has(part, names);
           });
}

/// Whether it is a troop's name and no more, but for a cost.
bool is_bare(const ListRow& row, const CatalogueNames& names) {
    return row.is_unit() && row.node.is_from_sheet() && names.is_troop(row.phrase.troop) &&
           !row.is_individual() && restates(row, row, names) &&
           std::ranges::all_of(row.node.children, [](const Node& cell) {
               return is_among(cell.id, {"troop", "count"});
           });
}

class RowJoiner {
public:
    explicit RowJoiner(ListOutline& outline) : outline_(outline), rows_(outline.rows) {}

    void join() {
        for (std::size_t at = 0; at < rows_.size(); ++at) {
            if (rows_[at].kind == ListRow::Kind::parts) join_parts(at);
        }
        for (std::size_t at = 0; at < rows_.size(); ++at) {
            if (rows_[at].is_unit() && !rows_[at].phrase.troop.empty()) join_models(at);
        }
    }

private:
    /// The unit that stands above the row, with only its parts between them.
    std::optional<std::size_t> unit_above(std::size_t at) const {
        while (at > 0 && rows_[at - 1].kind == ListRow::Kind::settled) --at;
        return at > 0 && rows_[at - 1].is_unit() ? std::optional{at - 1} : std::nullopt;
    }

    bool is_followed_by_unit(std::size_t at) const {
        return at + 1 < rows_.size() && rows_[at + 1].is_unit() && !rows_[at + 1].after_gap &&
               rows_[at + 1].depth >= rows_[at].depth;
    }

    /// Whether the list has a heading of this depth before the row.
    bool follows_heading(std::size_t at) const {
        return std::ranges::any_of(std::span{rows_}.first(at), [&](const ListRow& row) {
            return row.kind == ListRow::Kind::label && !row.above_header &&
                   row.depth == rows_[at].depth && is_section_name(row.text);
        });
    }

    static bool is_one_word(const ListRow& row) {
        const Phrase& phrase = row.phrase;
        return !row.marked && phrase.parts.size() + phrase.flags.size() == 1 &&
               (phrase.parts.empty() || !phrase.parts[0].number);
    }

    /// Whether a row such as Cavalry heads the units below, and says nothing of the unit above.
    bool heads_units(std::size_t at, const ListRow& above) const {
        const ListRow& row = rows_[at];
        if (!is_one_word(row) || !is_followed_by_unit(at) || row.depth > above.depth) return false;
        const bool in_columns = above.node.find("count") != nullptr;
        if (in_columns || row.after_gap) return true;
        // Leader and Reserve are as often a unit's own, and Veteran is no usual heading.
        if (!row.phrase.flags.empty() || !is_section_name(row.text)) return false;
        return rows_[at + 1].depth > row.depth || follows_heading(at) ||
               restates(row, rows_[at + 1], outline_.names);
    }

    /// Whether it could as well head the units below as belong to the unit above.
    bool may_head_units(std::size_t at, const ListRow& above) const {
        const ListRow& row = rows_[at];
        return is_one_word(row) && is_followed_by_unit(at) &&
               (is_section_name(row.text) || is_leader_label(row.text) || row.depth == 0 ||
                rows_[at + 1].depth > row.depth) &&
               (row.depth == 0 || !restates(row, above, outline_.names));
    }

    void join_parts(std::size_t at) {
        ListRow& row = rows_[at];
        const std::optional<std::size_t> above = unit_above(at);
        const bool is_deeper = above && row.depth > rows_[*above].depth;
        const bool is_footnote = !row.footnote.empty() && has_marked_unit(at);
        // A bare "Upgrades:" needs parts under it.
        const bool is_empty = row.phrase.parts.empty() && row.phrase.flags.empty();
        if (is_empty && (at + 1 == rows_.size() || rows_[at + 1].kind != ListRow::Kind::parts))
            return outline_.refuse(
                row,
                in_quotes(row.text) +
                    " has no parts under it. Delete it, and any units that the list does not take");
        if (!above || heads_units(at, rows_[*above]) || is_footnote ||
            row.depth < rows_[*above].depth || (row.after_gap && !is_deeper && !row.marked)) {
            row.kind = ListRow::Kind::label;
            row.marked = false;
            return;
        }
        ListRow& unit = rows_[*above];
        if (!row.phrase.fault.empty()) return outline_.refuse(row, row.phrase.fault);
        if (may_head_units(at, unit))
            return outline_.refuse(row,
                                   in_quotes(row.text) +
                                       " may be a heading, or belong to the unit above. End a "
                                       "heading with a colon, or put it after that unit's colon");
        if (!is_deeper && !row.marked && !restates(row, unit, outline_.names)) {
            const bool is_listed = row.depth > 0 && is_one_word(row);
            outline_.doubts.push_back(
                {row.place(),
                 in_quotes(row.text) + " may be further units, or belong to the unit above. Name "
                                       "their troop, or indent the line",
                 is_listed ? Doubt::Weight::slight : Doubt::Weight::serious, *above});
        }
        unit.phrase.add_parts(row.phrase, row.place());
        unit.phrase.starred |= row.phrase.starred;
        row.kind = ListRow::Kind::settled;
    }

    bool has_marked_unit(std::size_t footnote) const {
        return std::ranges::any_of(std::span{rows_}.first(footnote), [&](const ListRow& row) {
            return row.phrase.marks == rows_[footnote].footnote;
        });
    }

    /// A line above others of its troop may be one more figure, or only their heading and total.
    void join_models(std::size_t at) {
        ListRow& row = rows_[at];
        const LineSpan children = outline_.children_of(at);
        const std::vector<const ListRow*> units = outline_.units_in(children);
        double alike = 0;
        double all = 0;
        for (const ListRow* unit : units) {
            all += unit->count();
            if (unit->phrase.base_troop() == row.phrase.base_troop()) alike += unit->count();
        }
        const bool bare = is_bare(row, outline_.names);
        if (alike == 0) {
            if (bare && !row.is_counted()) check_lone_troop(at, !units.empty());
        } else if (bare && (!row.is_counted() || row.count() == all || row.count() == alike)) {
            make_header(at, children, all);
        } else if (!row.is_individual() || row.count() != 1) {
            outline_.refuse(row, "the lines under this one may be part of it, or further units. "
                                 "Give each its own count and options, and do not indent them");
        }
    }

    void make_header(std::size_t at, const LineSpan& children, double units) {
        ListRow& row = rows_[at];
        const std::string refusal =
            "this line may be a figure, or only the heading of the lines under it. Write its count "
            "and do not indent the others, or mend its total";
        // "1x Orc Line" over "1x Orc Line" is more often a leader and a man.
        if (row.is_counted() && units == 1 && row.phrase.costs.empty())
            return outline_.refuse(row, refusal);
        for (const Phrase::Cost& cost : row.phrase.costs)
            outline_.totals.push_back(
                {row.place(), cost.points, StatedTotal::Of::points, {children}, refusal});
        row.kind = ListRow::Kind::settled;
    }

    /// A troop's name with no count is one unit, unless it stands as a heading would.
    void check_lone_troop(std::size_t at, bool has_children) {
        ListRow& row = rows_[at];
        if (row.marked) {
            row.kind = ListRow::Kind::label;
            return;
        }
        if (!row.phrase.costs.empty() || !is_followed_by_unit(at)) return;
        const ListRow& next = rows_[at + 1];
        const bool stands_out = is_in_capitals(row.text) && !is_in_capitals(next.text);
        if ((is_section_name(row.text) || stands_out) && (has_children || next.is_counted()))
            outline_.refuse(row, in_quotes(row.text) +
                                     " may be a heading or one unit. End a heading "
                                     "with a colon, or write 1x before it");
    }

    ListOutline& outline_;
    std::vector<ListRow>& rows_;
};

} // namespace

void ListOutline::refuse(ListRow& row, const std::string& cause, Problem::Kind kind) {
    list.refuse(row.place(), cause, kind);
    row.kind = ListRow::Kind::settled;
}

void ListOutline::skip(ListRow& row, const std::string& why) {
    Names cells = transformed(row.node.children, &Node::text);
    list.remarks.push_back(
        Remark::skipped(row.place(), cells.size() > 1 ? joined(cells, ", ") : row.text, why));
    row.kind = ListRow::Kind::settled;
}

LineSpan ListOutline::children_of(std::size_t at) const {
    std::size_t end = at + 1;
    while (end < rows.size() && rows[end].depth > rows[at].depth) ++end;
    return {at + 1, end};
}

LineSpan ListOutline::section_of(std::size_t at) const {
    const LineSpan children = children_of(at);
    const auto ends_section = [&](const ListRow& row) {
        return row.depth < rows[at].depth || row.kind == ListRow::Kind::total ||
               (row.kind == ListRow::Kind::label && row.depth == rows[at].depth);
    };
    if (!units_in(children).empty()) return children;
    std::size_t end = at + 1;
    while (end < rows.size() && !ends_section(rows[end])) ++end;
    return {at + 1, end};
}

std::vector<const ListRow*> ListOutline::units_in(const LineSpan& span) const {
    std::vector<const ListRow*> units;
    for (std::size_t at = span.first; at < span.end; ++at) {
        if (rows[at].is_unit()) units.push_back(&rows[at]);
    }
    return units;
}

void join_rows(ListOutline& outline) { RowJoiner{outline}.join(); }

} // namespace muster
