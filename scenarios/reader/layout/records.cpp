#include "scenarios/reader/layout/records.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/layout/line_parts.hpp"

#include <algorithm>
#include <unordered_set>

namespace muster {
namespace {

bool has_form(const ColumnHeading& heading, ColumnInfo::Form form) {
    return heading.info != nullptr && heading.info->form == form;
}

bool is_numeric(const GridCell& cell) {
    return cell.fault != GridCell::Fault::none || amount_in(cell.text) || is_dash(cell.text);
}

/// A row of sums would pass for one more race or weapon, and be priced with the rest. A list's
/// totals are kept, to be checked.
void skip_totals(Sheet& sheet, SheetBlock& block) {
    if (sheet.table == list_table || sheet.table == games_table) return;
    std::erase_if(block.rows, [&](const GridRow& row) {
        // Other labels were names in format 1, and a plain file may have them.
        static const Names always{"total", "totals", "total:", "subtotal", "grand_total", "sum"};
        bool labelled = false;
        for (std::size_t at = 0; at < std::min(row.cells.size(), block.headings.size()); ++at) {
            const std::string key = fold(block.headings[at].key);
            const std::string& text = row[at].text;
            if (key == "name") {
                labelled = is_total_label(text) && (!sheet.plain || is_among(fold(text), always));
                if (!labelled) return false;
            } else if (!text.empty() && key != "notes" && !is_numeric(row[at])) {
                return false;
            }
        }
        if (labelled) sheet.note_skipped(row, "a row of totals");
        sheet.plain &= !labelled;
        return labelled;
    });
}

/// Whether the block has something that format 1 refused, besides its layout.
bool has_later_forms(const SheetBlock& block) {
    for (std::size_t at = 0; at < block.headings.size(); ++at) {
        const ColumnHeading& heading = block.headings[at];
        const bool is_words =
            has_form(heading, ColumnInfo::Form::text) || has_form(heading, ColumnInfo::Form::names);
        for (const GridRow& row : block.rows) {
            const std::string& text = row[at].text;
            if (text.empty()) continue;
            if (heading.is_alias || (!is_words && (is_dash(text) || length_in(text).value)))
                return true;
        }
    }
    return false;
}

/// The text of those that were skipped, and of those that are still among the rows.
Names footnotes_of(const Sheet& sheet) {
    Names footnotes = sheet.footnotes;
    for (const SheetBlock& block : sheet.blocks) {
        for (const GridRow& row : block.rows) {
            if (row.filled() == 1 && footnote_mark_size(row.cells.back().text) > 0)
                footnotes.push_back(row.cells.back().text);
        }
    }
    return footnotes;
}

/// "* General", or "* With the leader".
bool stars_the_leader(const std::string& footnote) {
    const std::string id = fold(footnote);
    return id.starts_with('*') && !id.starts_with("**") &&
           (id.ends_with("general") || id.ends_with("leader"));
}

/// The far end of a range band such as `0-8` or `8-16cm`.
std::string far_end_of(const std::string& band) {
    const Names ends = split_exactly(band.size() > max_name_bytes ? "" : fold(band), '_');
    const bool is_span = ends.size() > 1 && number_in(ends[0]).value &&
                         std::ranges::count(band, ' ') + 1 != std::ssize(ends);
    const std::string far = is_span ? joined({ends.begin() + 1, ends.end()}, " ") : "";
    return is_span && amount_in(far) ? far : band;
}

/// A cell as its key's reader expects it: `8x` is 8, and `31 pts` is 31.
std::string plain_spelling(const std::string& text, const std::string& key) {
    if ((key == "leader" || key == "general") && (text == "*" || text == "(*)")) return "yes";
    if (key == "points" || key == "total") return without_points_word(text);
    if (key == "count") return multiplier_in(text).value_or(text);
    return key == "range" ? far_end_of(text) : text;
}

/// False if another column has taken the place, as `range` would take that of `range.1`.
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

class RecordReader {
public:
    RecordReader(Sheet& sheet, Problems& problems, InputBudget& budget)
        : sheet_(sheet), problems_(problems), budget_(budget), footnotes_(footnotes_of(sheet)),
          starred_leader_(std::ranges::any_of(footnotes_, stars_the_leader)) {}

    void read(SheetBlock& block, Node& records) {
        const std::vector<Names> paths = paths_of(block);
        for (GridRow& row : block.rows) {
            Node record = Node::table(sheet_.place_of(row.first_filled()));
            budget_.spend_values(1, record.place);
            for (std::size_t at = 0; at < row.cells.size(); ++at) {
                if (row[at].text.empty()) continue;
                if (at < paths.size() && !paths[at].empty()) {
                    add_cell(record, row[at], block.headings[at], paths[at]);
                } else {
                    problems_.add(sheet_.place_of(row[at]),
                                  in_quotes(row[at].text) + " stands in column " +
                                      std::to_string(row[at].column) + ", which has no heading");
                }
            }
            row = {}; // to free its memory now
            if (!record.children.empty()) records.children.push_back(std::move(record));
        }
    }

private:
    /// The keys that each column names; none for a column without a heading.
    std::vector<Names> paths_of(const SheetBlock& block) {
        std::vector<Names> paths;
        std::unordered_set<std::string> seen;
        for (const ColumnHeading& heading : block.headings) {
            const GridCell& cell = block.header[paths.size()];
            const Place place = sheet_.place_of(cell);
            check_name_length(heading.key, place);
            if (cell.fault != GridCell::Fault::none) problems_.add(place, fault_text(cell));
            paths.push_back(heading.key.empty() ? Names{} : split(heading.key, '.'));
            if (paths.back().size() > max_depth) {
                throw InputError(place, in_quotes(heading.key) + " is nested too deeply",
                                 Problem::Kind::over_limit);
            }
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
        if (key == "notes") return;
        const bool is_date = key == "date" && cell.fault == GridCell::Fault::date;
        if (cell.fault != GridCell::Fault::none && !is_date)
            return problems_.add(place, fault_text(cell));
        budget_.spend_values(path.size(), place);
        std::optional<Node> value = value_of(cell, heading, key);
        if (value && !put_cell(record, path, std::move(*value)))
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
        const bool is_text = has_form(heading, ColumnInfo::Form::text);
        std::string text = cell.text;
        if (sheet_.table == games_table || key == "value") return cell_node(text, place, heading);
        const bool may_be_dash = is_text && (sheet_.plain || (key == "name" && !in_list));
        if (is_dash(text) && !may_be_dash) {
            if (in_list && key != "count") return std::nullopt;
            return Node::of_cell(in_list ? "0" : "none", place);
        }
        text = plain_spelling(without_marks(text, key, is_text), key);
        if (key == "tags" && fold(heading.key) == key) separate_tags(text, place);
        if (fold(heading.key) == key &&
            (key == "march" || has_form(heading, ColumnInfo::Form::series))) {
            if (std::optional<Node> series = series_in(text, place, heading)) return series;
        }
        return cell_node(text, place, heading);
    }

    /// A plain file's names may have always ended in a footnote's mark, so they keep it.
    std::string without_marks(const std::string& text, const std::string& key, bool is_text) const {
        std::string unmarked{without_footnote_marks(text)};
        if (footnotes_.empty() || unmarked.empty() || unmarked == text || key == "text")
            return text;
        const bool names_unit = sheet_.table == list_table && (key == "troop" || key == "type" ||
                                                               (key == "name" && !sheet_.plain));
        if (names_unit && starred_leader_ && text.ends_with('*') && !text.ends_with("**"))
            return unmarked + " (*)";
        return !sheet_.plain || (!is_text && is_numeric({unmarked})) ? unmarked : text;
    }

    void separate_tags(std::string& text, const Place& place) {
        if (text.find(',') == std::string::npos) return;
        if (!sheet_.plain) {
            std::ranges::replace(text, ',', '+');
            return;
        }
        sheet_.remarks.push_back(
            {Remark::Kind::warning, place,
             in_quotes(text) + " is read as one tag. For several, put + between them"});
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
    Names footnotes_;
    bool starred_leader_; ///< a footnote says that a star marks the leader
};

} // namespace

Node read_records(Sheet& sheet, Problems& problems, InputBudget& budget) {
    sheet.plain = sheet.plain && !has_later_forms(sheet.blocks.front());
    for (SheetBlock& block : sheet.blocks) skip_totals(sheet, block);
    Node records = Node::list(sheet.place_of(sheet.blocks.front().header.first_filled()));
    RecordReader reader{sheet, problems, budget};
    for (SheetBlock& block : sheet.blocks) reader.read(block, records);
    for (const GridRow& title : sheet.titles)
        sheet.note_skipped(title, "which stands above the header");
    records.remarks = std::move(sheet.remarks);
    return records;
}

Node read_rows(CellGrid grid, const std::string& table, InputBudget& budget) {
    const std::optional<FoundHeader> header = find_header(grid, table);
    Sheet sheet = lay_out(std::move(grid), header, table);
    Problems problems;
    Node rows = read_records(sheet, problems, budget);
    problems.throw_if_any();
    return rows;
}

} // namespace muster
