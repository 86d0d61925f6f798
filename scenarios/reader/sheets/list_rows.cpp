#include "scenarios/reader/sheets/list_rows.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/schema/registry/every_key.hpp"
#include "scenarios/reader/sheets/columns.hpp"
#include "scenarios/reader/sheets/markup.hpp"
#include "scenarios/reader/sheets/own_columns.hpp"
#include "scenarios/reader/sheets/sheet_words.hpp"

#include <algorithm>
#include <utility>

namespace muster {
namespace {

using RowKind = ListRow::Kind;

/// A longer label is no line that a person wrote.
constexpr std::size_t most_terms = 300;

std::string text_under(const Node& row, std::string_view key) {
    const Node* cell = row.find(key);
    return cell != nullptr ? cell->text : "";
}

bool is_sum_cell(const Node& cell) { return is_among(cell.id, {"count", "points", "total"}); }

bool is_leader_key(const std::string& word) { return is_among(fold(word), {"leader", "general"}); }

/// The cell that says what the row is.
Node* label_of(Node& row) {
    for (const char* key : {"troop", "race", "type", "name"}) {
        if (Node* cell = row.find(key)) return cell;
    }
    return nullptr;
}

/// Moves each `key = value` from the text into the row. Returns whether `troop` is among them.
bool take_settings(ListRow& row) {
    if (row.text.find('=') == std::string::npos) return false;
    bool names_troop = false;
    Names rest;
    for (const std::string& piece : split_outside_quotes(row.text, ',')) {
        const auto [left, value] = split_once(piece, '=');
        const auto [before, after] = split_once(left, ':');
        const std::string key = after.empty() ? before : after;
        const bool is_first = rest.empty() && after.empty();
        const std::string id =
            key.size() > max_name_bytes ? "" : read_column_heading(key, list_table).key;
        const bool is_key = column_info(id, list_table) != nullptr || !total_in(value);
        if (value.empty() || id.empty() || is_first || !is_key) {
            rest.push_back(piece);
            continue;
        }
        if (!after.empty()) rest.push_back(before + ":");
        if (fold(id) == "troop" && !std::exchange(names_troop, true))
            row.node.erase(id); // which held this text
        const Names path = split(id, '.');
        Node* owner = path.size() == 2 ? row.node.find(path[0]) : &row.node;
        if (owner == nullptr) owner = &row.node.add(path[0], Node::table(row.place()));
        if (path.size() > 2 || !owner->is_table() || owner->find(path.back()) != nullptr)
            row.phrase.fault = in_quotes(key) + " is given twice, or is nested too deeply";
        else
            owner->add(path.back(), Node::of_cell(without_quotes(value), row.place()));
    }
    row.text = joined(rest, ", ");
    if (row.text.ends_with(':')) row.text.pop_back();
    return names_troop;
}

class RowReader {
public:
    RowReader(const CatalogueNames& names, std::vector<Remark>& remarks)
        : names_(names), remarks_(remarks) {}

    void read(Node node) {
        ListRow row{.depth = std::exchange(node.depth, 0)};
        row.after_gap = last_line_ > 0 && node.place.line > last_line_ + 1;
        last_line_ = node.place.line;
        row.marked = node.role == Node::Role::heading;
        row.above_header = node.role == Node::Role::title;
        node.role = Node::Role::value;
        row.node = std::move(node);
        if (!row.node.is_from_sheet()) return add(row, RowKind::unit);
        drop_own_cells(row.node, names_, remarks_);
        if (row.node.children.empty()) return;
        for (const char* key : {"troop", "type", "name"}) take_marks(row, key);
        name_unit(row.node);
        if (row.above_header || row.marked || !is_whole_unit(row.node)) return read_words(row);
        row.text = label_of(row.node) != nullptr ? label_of(row.node)->text : "";
        if (names_.is_troop(text_under(row.node, "troop"))) row.phrase.troop = row.text;
        add_unit(row);
    }

    std::vector<ListRow> finish() { return std::move(rows_); }

private:
    void add(ListRow& row, RowKind kind) {
        row.kind = kind;
        rows_.push_back(std::move(row));
    }

    bool names_troop(const std::string& text) const {
        return std::ranges::count(read_terms(text, names_), ListTerm::Kind::troop,
                                  &ListTerm::kind) > 0;
    }

    /// Takes the general's `(*)`, or a footnote's mark, off the end of a cell.
    void take_marks(ListRow& row, const char* key) const {
        Node* cell = row.node.find(key);
        if (cell == nullptr || !cell->is_from_sheet() || names_.has(cell->text)) return;
        const bool is_own_name = cell->id == "name" && label_of(row.node) != cell;
        const bool starred = cell->text.ends_with("(*)") && !is_own_name;
        const std::size_t size =
            starred ? cell->text.size() - 3 : without_footnote_marks(cell->text).size();
        // A line of text has its marks read with its other words, since a value may end in one.
        if (size == 0 || size == cell->text.size() || cell->text.find('=') != std::string::npos)
            return;
        row.phrase.starred |= starred;
        if (!starred) row.phrase.marks = clean(cell->text.substr(size));
        if (!is_own_name) cell->text = clean(cell->text.substr(0, size));
    }

    /// Puts the troop under `troop`, wherever it was written, and a profile's label under `name`.
    void name_unit(Node& row) const {
        const bool is_profile = !names_.has_races() && row.find(profile_key()) != nullptr;
        for (const char* key : {"name", "type"}) {
            if (!is_profile && row.find("troop") == nullptr && row.find("race") == nullptr &&
                names_troop(text_under(row, key)))
                row.rename(key, "troop");
        }
        names_.respell_row(row, list_table);
    }

    /// Whether its cells say what the unit is, with no words left to read. A race that stands alone
    /// may be a heading.
    bool is_whole_unit(const Node& row) const {
        const Node* troop = row.find("troop");
        if (row.find(profile_key()) != nullptr || (troop != nullptr && !troop->is_from_sheet()))
            return true;
        if (troop == nullptr || !troop->is_wording() || troop->is_none())
            return (troop != nullptr || names_.names_unit(text_under(row, "race"))) &&
                   row.children.size() > 1;
        const Names words = split(troop->text.substr(0, longest_cell), '+');
        const auto is_known = [&](const std::string& word) {
            return names_.has(word) || is_leader_key(word);
        };
        return names_.names_unit(troop->text) && std::ranges::all_of(words, is_known) &&
               (names_.is_troop(words[0]) || words.size() > 1 || row.children.size() > 1);
    }

    /// Reads the cells of a sheet that count and price the row, as if its words had said that.
    static void take_sums(ListRow& row) {
        Phrase& phrase = row.phrase;
        if (const Node* count = row.node.find("count")) {
            if (row.is_counted() && count->is_from_sheet() && count->text != phrase.count)
                phrase.fault = "this row has two counts, " + phrase.count + " and " +
                               in_quotes(count->text) + ". Give it one";
            phrase.count = count->is_wording() ? count->text : std::to_string(count->number);
            phrase.counted = Phrase::Counted::surely;
        }
        const char* key =
            row.kind != RowKind::unit && row.node.find("total") == nullptr ? "points" : "total";
        const Node* total = row.node.find(key);
        if (total == nullptr) return;
        if (const std::optional<double> points = total_in(total->text))
            phrase.costs.push_back({*points});
        else if (row.is_unit())
            phrase.fault = "the total must be a number, not " + in_quotes(total->text);
        row.node.erase("total");
    }

    /// A cell of options may number its parts, as a line of text does.
    void take_options(ListRow& row) const {
        const Node* cell = row.node.find("options");
        if (cell == nullptr || !cell->is_from_sheet() || cell->text.size() > max_name_bytes) return;
        const Phrase phrase = read_phrase(read_terms(cell->text, names_), names_);
        if (!phrase.is_only_parts() || !phrase.count.empty() || !phrase.costs.empty()) return;
        row.phrase.add_parts(phrase, cell->place);
        row.node.erase("options");
    }

    void add_unit(ListRow& row) {
        // The front end's doubt is of a count that the row's own words have now given.
        if (row.is_counted()) row.node.remarks.clear();
        row.kind = RowKind::unit;
        take_sums(row);
        Node& node = row.node;
        for (const char* key : {"leader", "general"}) {
            if (!is_among(text_under(node, key), {"*", "(*)"})) continue;
            node.erase(key);
            row.phrase.starred = true;
        }
        take_options(row);
        const bool is_profile = !names_.has_races() && node.find(profile_key()) != nullptr;
        if (is_profile && text_under(node, "troop") != "none" &&
            !names_.names_unit(text_under(node, "troop"))) {
            if (node.find("type") == nullptr) node.rename("troop", "type");
            if (node.find("name") == nullptr) node.rename("troop", "name");
        }
        add(row, RowKind::unit);
    }

    /// A row of a sheet that has other cells than its label and its sums.
    static bool has_other_cells(const Node& row, const Node* label) {
        return std::ranges::any_of(
            row.children, [&](const Node& cell) { return &cell != label && !is_sum_cell(cell); });
    }

    void read_words(ListRow& row) {
        const auto total = std::ranges::find_if(
            row.node.children, [](const Node& cell) { return is_total_label(cell.text); });
        const Node* label = total != row.node.children.end() ? &*total : label_of(row.node);
        const bool is_of_troop = label != nullptr && label->id == "troop";
        const bool has_keys = total == row.node.children.end() && has_other_cells(row.node, label);
        if (has_keys && !is_of_troop) return add_unit(row); // for the schema to refuse
        row.text = label != nullptr ? label->text : "";
        row.footnote = row.text.substr(0, footnote_mark_size(row.text));
        if (row.text.find('"') == std::string::npos) row.text = without_emphasis(row.text);
        const std::size_t keys = row.node.children.size();
        if (!row.marked && !row.above_header && is_of_troop && take_settings(row))
            return add_labelled_unit(row);
        read_terms_of(row, has_keys || row.node.children.size() > keys);
    }

    /// `4x Blue Regiment [64 pts]: troop = none, ...` has a label where its troop would be.
    void add_labelled_unit(ListRow& row) {
        auto [label, options] = split_once(row.text, ':');
        const std::string cost = take_bracketed_cost(label);
        const std::string count = take_leading_count(label);
        const std::string fault = row.phrase.fault;
        row.phrase = read_phrase(read_terms(options, names_), names_);
        if (!fault.empty()) row.phrase.fault = fault;
        if (!count.empty()) row.phrase.count = count;
        if (!count.empty()) row.phrase.counted = Phrase::Counted::surely;
        if (const auto points = total_in(cost)) row.phrase.costs.push_back({*points});
        row.phrase.name = without_quotes(label);
        names_.respell_row(row.node, list_table);
        add_unit(row);
    }

    /// Takes "Equipment:" off a line of parts, or makes "Reserves:" a heading over the rest of the
    /// line.
    void take_label(ListRow& row) {
        static const Names of_parts{"selections", "options",  "equipment",
                                    "weapons",    "upgrades", "wargear"};
        const auto [label, rest] = split_once(row.text, ':');
        if (label == row.text || names_.has(row.text)) return;
        if (is_among(fold(label), of_parts) && rest.empty()) {
            row.kind = RowKind::parts;
        } else if (is_among(fold(label), of_parts)) {
            row.text = rest;
            row.marked = true;
        } else if ((is_section_name(label) || is_leader_label(label)) && !names_.is_troop(label) &&
                   names_troop(rest)) {
            ListRow heading{.node = Node::table(row.place()),
                            .text = label,
                            .depth = row.depth,
                            .after_gap = std::exchange(row.after_gap, false),
                            .marked = true};
            add(heading, RowKind::label);
            row.text = rest;
            ++row.depth;
        }
    }

    void read_terms_of(ListRow& row, bool has_keys) {
        const bool is_heading = row.marked || row.above_header;
        if (!is_heading) take_label(row);
        if (row.kind == RowKind::parts) return add(row, RowKind::parts);
        const std::vector<ListTerm> terms =
            read_terms(row.text.substr(std::min(row.footnote.size(), row.text.size())), names_);
        if (terms.size() > most_terms) row.phrase.fault = "this line has too many words";
        const std::span<const ListTerm> all =
            std::span{terms}.first(std::min(terms.size(), most_terms));
        const auto units = is_heading || has_keys || row.node.children.size() > 1
                               ? std::vector{all}
                               : split_units(all);
        for (const std::span<const ListTerm> unit : units) {
            ListRow each = row;
            each.after_gap &= unit.data() == terms.data();
            each.phrase = read_phrase(unit, names_);
            each.phrase.starred |= row.phrase.starred;
            each.phrase.marks += row.phrase.marks;
            if (!row.phrase.fault.empty()) each.phrase.fault = row.phrase.fault;
            if (row.text.find("~~") != std::string::npos)
                each.phrase.fault = "this line is struck through. Delete it, or restore it";
            classify(each, unit, is_heading, has_keys);
        }
    }

    /// A figure that is made from its parts has its race in one piece, and a weapon in another. So
    /// "Elf Rifles" is none, but a troop that the catalogue lacks.
    bool is_made_from_parts(const ListRow& row, std::span<const ListTerm> terms) const {
        const auto race = std::ranges::find_if(terms, &ListTerm::is_race);
        if (race == terms.end() || race->match.plural) return false;
        const auto end = std::ranges::find_if(race, terms.end(), [](const ListTerm& term) {
            return term.kind == ListTerm::Kind::separator || term.kind == ListTerm::Kind::plus;
        });
        const auto is_weapon = [](const ListTerm& term) {
            return term.kind == ListTerm::Kind::part && term.match.entry->table == "weapons";
        };
        const auto is_part = [](const ListTerm& term) { return term.kind == ListTerm::Kind::part; };
        const bool is_typed = std::ranges::count_if(terms, is_part) == 1 ||
                              (end != terms.end() && end->kind == ListTerm::Kind::plus) ||
                              (race != terms.begin() && race[-1].kind == ListTerm::Kind::plus);
        const bool has_next = race + 1 != end && is_part(race[1]);
        if (has_next && names_.has_misspelt_troop(race->text + " " + race[1].text)) return false;
        return std::ranges::none_of(race, end, is_weapon) && row.phrase.unknown.empty() &&
               (std::ranges::any_of(end, terms.end(), is_weapon) ||
                (is_typed && (row.is_counted() || row.phrase.parts.size() > 1)));
    }

    static bool is_total_row(const ListRow& row) {
        const Phrase& phrase = row.phrase;
        const std::string label = joined(phrase.unknown, " ");
        const bool is_sum = phrase.troop.empty() && phrase.parts.empty() && phrase.flags.empty() &&
                            phrase.name.empty();
        const bool has_cost = !phrase.costs.empty();
        return (phrase.troop.empty() && is_total_label(row.text)) || is_total_label(label) ||
               (is_sum && label.empty() && has_cost) ||
               (is_sum && (has_cost || row.is_counted()) &&
                is_among(fold(label), {"points", "pts", "cost", "spent", "figures", "models"}));
    }

    void classify(ListRow& row, std::span<const ListTerm> terms, bool is_heading, bool has_keys) {
        Phrase& phrase = row.phrase;
        const bool from_parts = phrase.troop.empty() && is_made_from_parts(row, terms);
        const bool is_unit = from_parts || (!phrase.troop.empty() && phrase.unknown.empty());
        if (!is_heading && (is_unit || has_keys)) {
            if (!phrase.troop.empty() && is_unit)
                row.node.put("troop", Node::of_cell(phrase.troop, row.place()));
            if (from_parts) row.node.erase("troop");
            if (!is_unit) { // the schema refuses its troop by name
                phrase = {.fault = phrase.fault};
                row.node.put("troop", Node::of_cell(row.text, row.place()));
            }
            row.marked = row.text.ends_with(':');
            names_.respell_row(row.node, list_table);
            return add_unit(row);
        }
        const bool was_counted = row.is_counted();
        take_sums(row);
        if (is_total_row(row)) return add(row, RowKind::total);
        const bool only_parts = !is_heading && phrase.is_only_parts() && !row.text.ends_with(':') &&
                                (!row.is_counted() || (!was_counted && phrase.parts.size() == 1));
        if (only_parts && row.is_counted()) phrase.parts[0].number = row.count();
        row.marked = only_parts ? row.marked : is_heading || row.text.ends_with(':');
        add(row, only_parts ? RowKind::parts : RowKind::label);
    }

    const CatalogueNames& names_;
    std::vector<Remark>& remarks_;
    std::vector<ListRow> rows_;
    int last_line_ = 0;
};

} // namespace

double ListRow::count() const {
    return is_counted() ? number_in(phrase.count).value.value_or(1) : 1;
}

bool ListRow::is_marked_leader() const {
    const auto says_yes = [&](const char* key) {
        const Node* cell = node.find(key);
        return cell != nullptr && (cell->number != 0 || boolean_in(cell->text) == true);
    };
    const Names words = split(text_under(node, "troop").substr(0, longest_cell), '+');
    const auto is_reputation = [](const NamedPart& part) {
        return part.term.match.entry->table == "reputations";
    };
    return says_yes("leader") || says_yes("general") || node.find("reputation") != nullptr ||
           std::ranges::any_of(words, is_leader_key) ||
           std::ranges::any_of(phrase.flags, is_leader_key) ||
           std::ranges::any_of(phrase.parts, is_reputation);
}

bool ListRow::is_individual() const {
    return is_marked_leader() || phrase.starred || !phrase.name.empty() ||
           node.find("name") != nullptr;
}

std::vector<ListRow> read_list_rows(std::vector<Node> nodes, const CatalogueNames& names,
                                    std::vector<Remark>& remarks) {
    RowReader reader{names, remarks};
    for (Node& node : nodes) reader.read(std::move(node));
    return reader.finish();
}

} // namespace muster
