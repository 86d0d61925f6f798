#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/layout/columns.hpp"
#include "scenarios/reader/layout/line_parts.hpp"
#include "scenarios/reader/layout/resolve.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace muster {
namespace {

/// A longer list is left as it is, and refused for its length.
constexpr std::size_t most_rows = 300;

std::string text_under(const Node& row, std::string_view key) {
    const Node* cell = row.find(key);
    return cell != nullptr ? cell->text : "";
}

std::string row_text(const Node& row) {
    return joined(transformed(row.children, &Node::text), ", ");
}

/// The cell that says what the row is.
const Node* label_of(const Node& row) {
    for (const char* key : {"troop", "race", "type", "name"}) {
        if (const Node* cell = row.find(key)) return cell;
    }
    return nullptr;
}

bool is_in_capitals(const std::string& text) {
    const auto has_between = [&](char low, char high) {
        return std::ranges::any_of(text, [&](char sign) { return sign >= low && sign <= high; });
    };
    return has_between('A', 'Z') && !has_between('a', 'z');
}

/// Whether its form alone shows that the text is a heading or a remark, and not a troop's name.
bool looks_like_heading(const std::string& text) {
    constexpr std::ptrdiff_t spaces_in_a_sentence = 3;
    return is_in_capitals(text) || text.ends_with(':') || text.find_first_of("-=+[") == 0 ||
           footnote_mark_size(text) > 0 || std::ranges::count(text, ' ') >= spaces_in_a_sentence;
}

class ListResolver {
public:
    ListResolver(Node& list, const CatalogueNames& names) : list_(list), names_(names) {}

    void resolve(Node& units) {
        std::vector<Node> rows = std::exchange(units.children, {});
        for (Node& row : rows) {
            if (!row.is_from_sheet()) continue;
            if (take_star(row)) starred_.insert(&row);
            name_unit(row);
        }
        blank_counts_ = std::ranges::any_of(
            rows, [&](const Node& row) { return is_unit(row) && row.children.size() == 1; });
        for (Node& row : rows) {
            const Node* next = &row == &rows.back() ? nullptr : &row + 1;
            if (row.is_from_sheet() && !is_unit(row) &&
                (skip_total(row, next == nullptr) || join_equipment(row) || skip_remark(row) ||
                 skip_heading(row, &row == rows.data(), next)))
                continue;
            if (!join_models(row)) add_line(row);
        }
        if (totals_.size() == 1) list_.add_remarks(totals_.front());
        units.children = std::move(lines_);
    }

private:
    bool is_unit(const Node& row) const {
        const Node* troop = row.find("troop");
        return (troop != nullptr && !troop->is_wording()) ||
               names_.names_unit(text_under(row, "troop")) ||
               names_.names_unit(text_under(row, "race")) || row.find("vbu") != nullptr;
    }

    /// Turns the `(*)` that marks the general into a `leader` key.
    bool take_star(Node& row) const {
        const bool has_troop = row.find("troop") != nullptr || row.find("race") != nullptr;
        for (const char* key : {"troop", "type", "name"}) {
            Node* cell = row.find(key);
            if (cell == nullptr || !cell->text.ends_with("(*)") || cell->text.size() == 3 ||
                names_.has(cell->text) || (has_troop && cell->id == "name"))
                continue;
            cell->text = clean(cell->text.substr(0, cell->text.size() - 3));
            row.put("leader", Node::of_cell("yes", row.place));
            row.remarks.clear(); // he needs no count
            return true;
        }
        return false;
    }

    /// Puts the troop under `troop`, wherever it was written, and a mere label under `name`.
    void name_unit(Node& row) const {
        const bool is_profile = !names_.has_races() && row.find("vbu") != nullptr;
        for (const char* key : {"name", "type"}) {
            if (!is_profile && !is_unit(row) && row.find("troop") == nullptr &&
                row.find("race") == nullptr &&
                names_.is_troop(names_.key_for(text_under(row, key))))
                row.rename(key, "troop");
        }
        if (Node* troop = row.find("troop");
            troop != nullptr && troop->text.starts_with("* ") && names_.has(troop->text.substr(2)))
            troop->text.erase(0, 2);
        take_bracketed_options(row);
        names_.respell_row(row, list_table);
        if (is_profile && !names_.names_unit(text_under(row, "troop"))) {
            if (row.find("type") == nullptr) row.rename("troop", "type");
            if (row.find("name") == nullptr) row.rename("troop", "name");
        }
    }

    /// "Orc Line (veteran)"
    void take_bracketed_options(Node& row) const {
        const std::string text = text_under(row, "troop");
        const std::size_t open = text.find(" (");
        if (open == std::string::npos || !text.ends_with(')') || is_unit(row) ||
            row.find("options") != nullptr ||
            !names_.is_troop(names_.key_for(text.substr(0, open))) ||
            names_.has(names_.key_for(text)))
            return;
        row.find("troop")->text = text.substr(0, open);
        row.add("options", Node::of_cell(text.substr(open + 2, text.size() - open - 3), row.place));
    }

    /// Keeps what a row of totals states, unless it is one of several subtotals.
    bool skip_total(const Node& row, bool is_last) {
        const auto label = std::ranges::find_if(
            row.children, [](const Node& cell) { return is_total_label(cell.text); });
        const auto is_sum = [](const Node& cell) {
            return is_among(cell.id, {"count", "points", "total"}) && total_in(cell.text);
        };
        const bool labelled = label != row.children.end();
        // A formula that was filled down leaves zeros below the last line.
        if (std::ranges::all_of(row.children, [&](const Node& cell) {
                return is_sum(cell) && total_in(cell.text) == 0;
            })) {
            list_.remarks.push_back(
                Remark::skipped(row.place, row_text(row), "a row with no troop"));
            return true;
        }
        const bool only_sums = std::ranges::all_of(row.children, is_sum) &&
                               (row.find("total") != nullptr || row.find("points") != nullptr);
        if (!labelled && !(is_last && only_sums)) return false;
        list_.remarks.push_back(Remark::skipped(row.place, row_text(row), "a row of totals"));
        const std::string id = labelled ? fold(label->text) : "total";
        if (id.starts_with("grand")) totals_.clear();
        if (!id.starts_with("total") && !id.starts_with("grand") && !id.starts_with("sum") &&
            !id.starts_with("army"))
            return true;
        std::vector<Remark>& stated = totals_.emplace_back();
        std::optional<double> points =
            total_in(text_under(row, row.find("total") != nullptr ? "total" : "points"));
        if (!points && labelled)
            points = total_in(label->text.substr(
                std::min(label->text.find_first_of("0123456789"), label->text.size())));
        if (points) stated.push_back({Remark::Kind::total_points, row.place, "", *points});
        if (const auto count = total_in(text_under(row, "count")))
            stated.push_back({Remark::Kind::total_count, row.place, "", *count});
        return true;
    }

    /// A list builder may set each of a unit's parts on a line under it.
    bool join_equipment(const Node& row) {
        const std::string part = text_under(row, "troop");
        const auto is_plain = [](const Node& cell) {
            return is_among(cell.id, {"troop", "count", "total"}) ||
                   (cell.id == "options" && cell.is_list());
        };
        if (lines_.empty() || !row.bulleted || !std::ranges::all_of(row.children, is_plain))
            return false;
        Node& line = lines_.back();
        if (!names_.has(part) && (line.bulleted || looks_like_heading(part) ||
                                  names_.mentions_troop(part) || names_.is_misspelt_troop(part)))
            return false;
        const std::string count = text_under(row, "count");
        const std::string units = line.find("count") != nullptr ? text_under(line, "count") : "1";
        if (!count.empty() && count != units) {
            throw InputError(
                row.place,
                fmt::format("{} of the {} units above have {}. Give those a line of their own",
                            in_quotes(count), in_quotes(units), in_quotes(part)));
        }
        Node* options = line.find("options");
        if (options == nullptr) options = &line.add("options", Node::list(row.place));
        if (!options->is_list()) return false;
        options->add("", *row.find("troop"));
        if (const Node* more = row.find("options"))
            std::ranges::copy(more->children, std::back_inserter(options->children));
        return true;
    }

    /// A list builder may name a unit on one line, and count its models under it.
    bool join_models(Node& row) {
        if (lines_.empty() || !row.bulleted || row.find("count") == nullptr) return false;
        Node& line = lines_.back();
        const bool counted_alike =
            line.find("count") == nullptr || text_under(line, "count") == text_under(row, "count");
        if (line.bulleted || !counted_alike ||
            fold(text_under(line, "troop")) != fold(text_under(row, "troop")))
            return false;
        // The stated total may be that of several such lines.
        line.remarks.clear();
        for (Node& cell : line.children) {
            if (row.find(cell.key) == nullptr) row.children.push_back(std::move(cell));
        }
        lines_.pop_back();
        add_line(row);
        return true;
    }

    /// "Points left, 62" below a sheet, or "Exported with: version 2" below a text.
    bool skip_remark(const Node& row) {
        static const Names labels{"points", "points_limit", "limit",     "budget",          "spent",
                                  "left",   "points_left",  "remaining", "points_remaining"};
        const auto is_label = [](const Node& cell) {
            return is_among(fold(split_once(cell.text, ':').first), labels);
        };
        const std::string text = text_under(row, "troop");
        const Node* options = row.find("options");
        const auto is_known = [&](const Node& option) {
            return names_.has(option.text) || names_.mentions_troop(option.text);
        };
        const bool is_prose = options != nullptr && options->is_list() &&
                              row.children.size() == 2 && !names_.mentions_troop(text) &&
                              !names_.is_misspelt_troop(text) &&
                              std::ranges::none_of(options->children, is_known);
        if (!is_prose && (totals_.empty() || std::ranges::none_of(row.children, is_label)))
            return false;
        list_.remarks.push_back(
            Remark::skipped(row.place, is_prose ? text : row_text(row), "a remark"));
        return true;
    }

    /// A row with nothing but an unknown name is a heading, unless it may be a troop that is
    /// misspelt, missing from the catalogue, or written in a way that Muster cannot read.
    bool skip_heading(const Node& row, bool is_first, const Node* next) {
        const Node* label = label_of(row);
        const Node* total = row.find("total");
        if (label == nullptr || row.children.size() > (total != nullptr ? 2U : 1U)) return false;
        const std::string& text = label->text;
        const bool is_footnote = footnote_mark_size(text) > 0;
        const bool has_digits = text.find_first_of("0123456789") != std::string::npos;
        const bool is_marked = is_footnote || text.ends_with(':') || is_in_capitals(text);
        const bool heads_group =
            !row.bulleted && next != nullptr && next->bulleted && is_unit(*next);
        if (names_.mentions_troop(text) && !is_footnote &&
            (has_digits || !(is_marked || heads_group)))
            return false;
        if (names_.is_misspelt_troop(text) && (total != nullptr || !is_marked)) return false;
        const bool may_be_troop = total != nullptr || blank_counts_;
        if (may_be_troop && !looks_like_heading(text) && !is_first && !heads_group) return false;
        list_.remarks.push_back(Remark::skipped(
            row.place, text, is_footnote ? "a footnote" : "which is no troop, as a heading"));
        return true;
    }

    /// The general's `(*)` on a line of several units puts him with one of them.
    void add_line(Node& row) {
        if (const Node* total = row.is_from_sheet() ? row.find("total") : nullptr) {
            const std::optional<double> points = total_in(total->text);
            if (!points)
                throw InputError(total->place,
                                 "the total must be a number, not " + in_quotes(total->text));
            row.remarks.push_back({Remark::Kind::total_points, total->place, "", *points});
            row.erase("total");
        }
        const double count = number_in(text_under(row, "count")).value.value_or(1);
        if (starred_.contains(&row) && count > 1) {
            row.remarks.clear();
            lines_.emplace_back(row).find("count")->text = "1";
            row.find("count")->text = fmt::format("{}", count - 1);
            row.erase("leader");
        }
        lines_.push_back(std::move(row));
    }

    Node& list_;
    const CatalogueNames& names_;
    std::vector<Node> lines_;
    std::unordered_set<const Node*> starred_;
    std::vector<std::vector<Remark>> totals_; ///< what each row of totals states
    bool blank_counts_ = false;               ///< some troop stands alone in its row
};

} // namespace

void resolve_list(Node& list, const CatalogueNames& names) {
    if (Node* faction = list.find("faction"); faction != nullptr && faction->is_from_sheet())
        faction->text = names.faction_key_for(faction->text);
    Node* units = list.find("units");
    if (units == nullptr || !units->is_list() || units->children.size() > most_rows) return;
    ListResolver{list, names}.resolve(*units);
}

} // namespace muster
