#include "scenarios/reader/sheets/records.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/sheets/own_columns.hpp"
#include "scenarios/reader/sheets/sheet_words.hpp"

#include <algorithm>
#include <unordered_set>

namespace muster {
namespace {

bool has_form(const ColumnHeading& heading, KeyForm form) {
    return heading.info != nullptr && heading.info->form == form;
}

bool is_numeric(const GridCell& cell) {
    return cell.fault != GridCell::Fault::none || amount_in(cell.text) || is_dash(cell.text);
}

/// A row of sums would pass for one more race or weapon, and be priced with the rest. Under a label
/// that may be a name, such as "Total War", the points must add up. A list's totals are kept, to be
/// checked.
void skip_totals(Sheet& sheet, SheetBlock& block) {
    if (sheet.table == list_table || sheet.table == games_table) return;
    const std::size_t name = block.column_of("name");
    const std::size_t points = block.column_of("points");
    double whole = 0;
    double section = 0;
    std::erase_if(block.rows, [&](const GridRow& row) {
        static const Names plain{"total", "totals", "total:", "subtotal", "grand_total", "sum"};
        const double stated = total_in(row[points].text).value_or(0);
        bool is_total = is_total_label(row[name].text) &&
                        (is_among(fold(row[name].text), plain) ||
                         (stated != 0 && (stated == whole || stated == section)));
        for (std::size_t at = 0; is_total && at < block.headings.size(); ++at) {
            is_total = at == name || row[at].text.empty() || is_numeric(row[at]) ||
                       fold(block.headings[at].key) == "notes";
        }
        if (is_total) sheet.note_skipped(row, "a row of totals");
        whole += is_total ? 0 : stated;
        section = is_total ? 0 : section + stated;
        return is_total;
    });
}

/// The far end of a range band such as `0-8` or `8-16cm`.
std::string far_end_of(const std::string& band) {
    const Names ends = split_exactly(band.size() > max_name_bytes ? "" : fold(band), '_');
    const bool is_span = ends.size() > 1 && number_in(ends[0]).value &&
                         std::ranges::count(band, ' ') + 1 != std::ssize(ends);
    const std::string far = is_span ? joined({ends.begin() + 1, ends.end()}, " ") : "";
    return is_span && amount_in(far) ? far : band;
}

class RecordReader {
public:
    RecordReader(Sheet& sheet, Problems& problems, InputBudget& budget)
        : sheet_(sheet), problems_(problems), budget_(budget) {}

    void read(SheetBlock& block, Node& records) {
        const std::vector<Names> paths = paths_of(block);
        std::vector<UnitStatement> units = sheet_.units;
        if (auto doubt = share_units(block.headings, sheet_.place_of(block.header.first_filled())))
            units.push_back(std::move(*doubt));
        for (GridRow& row : block.rows) {
            Node record = Node::table(sheet_.place_of(row.first_filled()));
            budget_.spend_values(1, record.place);
            if (is_marginal(row, block))
                add_cell(record, row.cells.back(), {"troop"}, {"troop"});
            else
                add_cells(record, row, block, paths);
            settle_lengths(record, row, block, units);
            row = {}; // to free its memory now
            if (!record.children.empty()) records.children.push_back(std::move(record));
        }
    }

private:
    /// Whether a list's row is only some words, at its left edge or in a column that is not read.
    /// They are judged as they would be under Troop.
    bool is_marginal(const GridRow& row, const SheetBlock& block) const {
        if (sheet_.table != list_table || row.filled() > 1) return false;
        const std::size_t at = row.cells.size() - 1;
        const ColumnHeading heading =
            at < block.headings.size() ? block.headings[at] : ColumnHeading{};
        const bool at_edge = at <= block.header.left();
        if (is_among(fold(heading.key), key_columns(list_table)) || is_numeric(row[at]))
            return false;
        return at_edge || heading.is_own || footnote_mark_size(row[at].text) > 0;
    }

    void add_cells(Node& record, const GridRow& row, const SheetBlock& block,
                   const std::vector<Names>& paths) {
        const int problems = problems_.count();
        for (std::size_t at = 0; at < row.cells.size(); ++at) {
            // A row that is hidden or struck through is refused once.
            const bool is_of_row = row[at].fault == GridCell::Fault::hidden_row ||
                                   row[at].fault == GridCell::Fault::struck_through;
            if (row[at].text.empty() || (is_of_row && problems_.count() > problems)) continue;
            if (at < paths.size() && !paths[at].empty()) {
                add_cell(record, row[at], block.headings[at], paths[at]);
            } else {
                problems_.add(sheet_.place_of(row[at]),
                              in_quotes(row[at].text) + " stands in column " +
                                  std::to_string(row[at].column) + ", which has no heading");
            }
        }
    }

    /// A remark beside a length, such as "in inches", leaves its unit in doubt.
    void settle_lengths(Node& record, const GridRow& row, const SheetBlock& block,
                        std::vector<UnitStatement> units) {
        for (std::size_t at = 0; at < block.headings.size(); ++at) {
            const ColumnHeading& heading = block.headings[at];
            if (row[at].text.empty() || (!heading.is_own && fold(heading.key) != "notes")) continue;
            std::optional<UnitStatement> said =
                unit_statement(row[at].text, sheet_.place_of(row[at]));
            if (said && said->unit != "cm") units.emplace_back(std::move(*said)).unit.clear();
        }
        Node* name = is_settings_table(sheet_.table) ? record.find("name") : nullptr;
        const std::string setting = name != nullptr ? take_setting(*name, units) : "";
        for (Node& value : record.children) {
            const std::string& key = value.id == "value" ? setting : value.key;
            if (const auto refusal = settle_length(value, key, sheet_.table, units))
                problems_.add(refusal->place, refusal->text);
        }
    }

    /// Respells "Quick March (in)" or "Extends:" as a key. Its unit overrules the sheet's.
    std::string take_setting(Node& name, std::vector<UnitStatement>& units) const {
        const ColumnHeading heading = read_column_heading(name.text, sheet_.table);
        if (!heading.unit.empty())
            units = {{name.place, name.text, heading.unit, {split(heading.key, '.')[0]}}};
        if (heading.info != nullptr) name.text = heading.key;
        return name.text;
    }

    /// The keys that each column names; none for a column without a heading.
    std::vector<Names> paths_of(const SheetBlock& block) {
        std::vector<Names> paths;
        std::unordered_set<std::string> seen;
        for (const ColumnHeading& heading : block.headings) {
            const GridCell& cell = block.header[paths.size()];
            const Place place = sheet_.place_of(cell);
            check_name_length(heading.key, place);
            if (cell.fault != GridCell::Fault::none) problems_.add(place, fault_text(cell));
            paths.push_back(heading.key.empty() || heading.is_own
                                ? Names(heading.is_own ? 1 : 0, heading.key)
                                : split(heading.key, '.'));
            if (paths.back().size() > max_depth)
                throw over_limit(place, in_quotes(heading.key) + " is nested too deeply");
            const std::string id = fold(joined(paths.back(), "."));
            if (!id.empty() && id != "notes" && !seen.insert(id).second)
                problems_.add(place, "the column " + in_quotes(heading.key) + " is given twice");
        }
        problems_.throw_if_any();
        return paths;
    }

    void add_cell(Node& record, const GridCell& cell, const ColumnHeading& heading,
                  const Names& path) {
        const std::string key = fold(path[0]);
        const Place place = sheet_.place_of(cell);
        if (key == "notes" || (heading.is_own && cell.fault != GridCell::Fault::none)) return;
        const bool is_date = key == "date" && cell.fault == GridCell::Fault::date;
        if (cell.fault != GridCell::Fault::none && !is_date)
            return problems_.add(place, fault_text(cell));
        budget_.spend_values(path.size(), place);
        std::optional<Node> value = value_of(cell, heading, key);
        if (!value) return;
        if (heading.is_own) value->role = Node::Role::own_column;
        if (!put_cell(record, path, std::move(*value)))
            problems_.add(place, in_quotes(path[0]) + " is given both whole and in parts");
    }

    Node cell_node(std::string text, const Place& place, const ColumnHeading& heading) const {
        if (!heading.unit.empty() && number_in(text).value) text += " " + heading.unit;
        Node node = Node::of_cell(text, place);
        node.continental = sheet_.separator != 0 && sheet_.separator != ',';
        return node;
    }

    /// Nothing, if the cell says no more than a blank one.
    std::optional<Node> value_of(const GridCell& cell, const ColumnHeading& heading,
                                 const std::string& key) {
        const Place place = sheet_.place_of(cell);
        const bool in_list = sheet_.table == list_table;
        if (sheet_.table == games_table || key == "value")
            return cell_node(cell.text, place, heading);
        if (is_dash(cell.text) && (in_list || key != "name")) {
            if (in_list && key != "count") return std::nullopt;
            return Node::of_cell(in_list ? "0" : "none", place);
        }
        std::string text = plain_spelling(without_marks(cell.text, key), key);
        const bool is_whole = fold(heading.key) == key;
        if (is_whole && (key == "march" || has_form(heading, KeyForm::series))) {
            if (std::optional<Node> series = series_in(text, place, heading)) return series;
        }
        const std::string lines = cell.lines ? joined(*cell.lines, "\n") : "";
        if (is_whole && key == "tags")
            text = joined(pieces_between(cell.lines ? lines : text, ",+\n"), " + ");
        Node node = cell_node(text, place, heading);
        if (has_form(heading, KeyForm::several) && !is_among(key, {"tags", "troop"}))
            node.uncleaned = lines;
        return node;
    }

    /// The marks on a list's names may say who leads, so those stay until it is resolved.
    std::string without_marks(const std::string& text, const std::string& key) const {
        const std::string_view unmarked = without_footnote_marks(text);
        const bool names_unit =
            sheet_.table == list_table && is_among(key, {"troop", "type", "name"});
        return !sheet_.has_footnotes || unmarked.empty() || key == "text" || names_unit
                   ? text
                   : std::string(unmarked);
    }

    /// The numbers of a cell such as `15/30/45`.
    std::optional<Node> series_in(const std::string& text, const Place& place,
                                  const ColumnHeading& heading) {
        static const Names marches{"double", "quick", "slow", "half_step"};
        if (text.size() > max_name_bytes) return std::nullopt;
        const Names pieces = split(text, '/');
        const bool is_march = heading.info->key == "march";
        if (is_march ? pieces.size() != marches.size() : pieces.size() < 2) return std::nullopt;
        budget_.spend_values(pieces.size(), place);
        // A unit after the last number is that of them all.
        ColumnHeading each = heading;
        if (length_in(pieces.back()).value)
            each.unit = pieces.back().substr(pieces.back().find_last_of("0123456789") + 1);
        Node series = is_march ? Node::table(place) : Node::list(place);
        for (const std::string& piece : pieces) {
            series.add(is_march ? marches[series.children.size()] : "",
                       cell_node(is_dash(piece) ? "none" : piece, place, each));
        }
        return series;
    }

    Sheet& sheet_;
    Problems& problems_;
    InputBudget& budget_;
};

} // namespace

std::string plain_spelling(const std::string& text, const std::string& key) {
    if (key == "points" || key == "total") return without_points_word(text);
    if (key == "count") return multiplier_in(text).value_or(text);
    if (key == "roll" && text.size() > 1 && text.ends_with('+'))
        return text.substr(0, text.size() - 1);
    return key == "range" ? far_end_of(text) : text;
}

bool put_cell(Node& record, const Names& path, Node cell) {
    Node* table = &record;
    for (std::size_t depth = 0; depth + 1 < path.size(); ++depth) {
        Node* inner = table->find(path[depth]);
        table = inner != nullptr ? inner : &table->add(path[depth], Node::table(cell.place));
        if (!table->is_table()) return false;
    }
    if (table->find(path.back()) != nullptr) return false;
    table->add(path.back(), std::move(cell));
    return true;
}

void read_block(Sheet& sheet, SheetBlock& block, Node& records, Problems& problems,
                InputBudget& budget) {
    mark_own_columns(sheet, block);
    skip_totals(sheet, block);
    RecordReader{sheet, problems, budget}.read(block, records);
}

Node read_records(Sheet& sheet, Problems& problems, InputBudget& budget) {
    Node records = Node::list(sheet.place_of(sheet.blocks.front().header.first_filled()));
    for (SheetBlock& block : sheet.blocks) read_block(sheet, block, records, problems, budget);
    for (const GridRow& title : sheet.titles)
        sheet.note_skipped(title, "which stands above the header");
    records.remarks = std::move(sheet.remarks);
    return records;
}

Node read_rows(CellGrid grid, const std::string& table, InputBudget& budget) {
    const std::optional<FoundHeader> header = find_header(grid, table);
    Sheet sheet = sheet_of(std::move(grid), header, table);
    Problems problems;
    Node rows = read_records(sheet, problems, budget);
    problems.throw_if_any();
    return rows;
}

} // namespace muster
