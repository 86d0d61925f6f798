#include "scenarios/reader/sheets/own_columns.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/sheets/list_terms.hpp"
#include "scenarios/reader/sheets/sheet_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace muster {
namespace {

/// A longer cell is a sentence about its row.
constexpr std::size_t most_words_of_a_value = 4;

/// Whether the heading is a key of another table, or a slip away from one of this.
bool may_mean_key(const std::string& heading, std::string_view table) {
    const std::string id = fold(heading.substr(0, heading.find('.')));
    if (describes_troop(id, table)) return false;
    const auto is_near = [&](const std::string& key) {
        const bool is_other_word = is_among(id, {"amount", "role"});
        return (is_misspelling(id, fold(key)) && !is_other_word) || is_plural_of(id, fold(key)) ||
               is_plural_of(fold(key), id);
    };
    if (std::ranges::any_of(key_aliases(table), is_near)) return true;
    for (const ColumnInfo& column : known_columns(table)) {
        if (column.key != "notes" &&
            (is_near(column.key) || std::ranges::any_of(aliases_of(column.key), is_near)))
            return true;
    }
    // A list has one faction, but a table may well say whose each entry is.
    if (id == "faction") return table == list_table;
    // Designers use these for their own columns, in tables where they are no keys.
    if (is_among(id, {"text", "group", "on", "to", "with", "test"})) return false;
    return column_info(id, list_table) != nullptr ||
           std::ranges::any_of(catalogue_tables(), [&](const TableInfo& other) {
               return !other.settings && column_info(id, other.key) != nullptr;
           });
}

/// Whether it could be a count, a price, a stat, or a mark that takes the row or leaves it out.
bool may_be_played(const std::string& text) {
    static const CatalogueNames no_names{Node::table()};
    if (text.empty() || text.size() > max_name_bytes) return false;
    const auto is_amount = [](const ListTerm& term) {
        return term.is_numeric() || term.kind == ListTerm::Kind::cost || length_in(term.text).value;
    };
    return (words_of(text).size() <= most_words_of_a_value &&
            std::ranges::any_of(read_terms(text, no_names), is_amount)) ||
           boolean_in(text) || without_footnote_marks(text).empty() || text == "\u2713";
}

Remark refusal_of_column(const Place& place, const std::string& heading, const std::string& cause) {
    return {Remark::Kind::refusal, place,
            fmt::format("unknown column {}: {}. Head it with the key that it stands for, or start "
                        "its heading with Notes if no battle needs it",
                        in_quotes(heading), cause),
            Problem::Kind::unknown_key};
}

/// Why the column cannot be passed over, whatever the catalogue has.
std::optional<Remark> check_own_column(const Sheet& sheet, const SheetBlock& block,
                                       std::size_t at) {
    const std::string& heading = block.header[at].text;
    const bool in_list = sheet.table == list_table;
    const bool parts_lists = in_list && has_word_among(heading, {"army", "list", "side", "force",
                                                                 "player", "team", "version"});
    // "Old points" is bookkeeping, but "Points per model" is a key in other words.
    const bool has_counts = block.has_column("count");
    const bool is_free = is_bookkeeping(heading) &&
                         (!in_list || has_counts || !has_word_among(heading, {"owned", "painted"}));
    const bool has_key = std::ranges::any_of(words_of(heading), [&](const std::string& word) {
        return word.size() > 2 && !is_among(word, {"name", "with"}) &&
               read_column_heading(word, sheet.table).info != nullptr;
    });
    std::set<std::string> values;
    for (const GridRow& row : block.rows) {
        const std::string& text = row[at].text;
        if (text.empty() || is_dash(text) || row.filled() == 1) continue;
        const auto refusal = [&](const std::string& cause) {
            return refusal_of_column(sheet.place_of(row[at]), heading, in_quotes(text) + cause);
        };
        if (parts_lists && values.insert(fold(text)).second && values.size() > 1)
            return refusal(" may begin a second list, and a sheet holds one");
        if (in_list && words_of(text).size() <= 2 && may_exclude(text))
            return refusal(" may leave the row out, which a Count of 0 does");
        if (!is_free && (has_key || may_be_played(text)))
            return refusal(in_list ? " may belong under Count, Points each or another key"
                                   : " may be a price or a stat");
    }
    return std::nullopt;
}

} // namespace

void mark_own_columns(Sheet& sheet, SheetBlock& block) {
    if (known_columns(sheet.table).empty()) return;
    for (std::size_t at = 0; at < block.headings.size(); ++at) {
        ColumnHeading& heading = block.headings[at];
        const std::string& text = block.header[at].text;
        if (heading.info != nullptr || heading.key.empty() || text.size() > max_name_bytes ||
            may_mean_key(text, sheet.table))
            continue;
        const std::optional<Remark> refusal = check_own_column(sheet, block, at);
        sheet.remarks.push_back(refusal.value_or(Remark::skipped(
            sheet.place_of(block.header[at]), text, "a column that Muster does not read")));
        const bool is_settled = refusal || is_bookkeeping(text) || is_settings_table(sheet.table) ||
                                sheet.table == "limits";
        heading = is_settled ? read_column_heading("notes", sheet.table)
                             : ColumnHeading{.key = text, .is_own = true};
    }
}

void drop_own_cells(Node& row, const CatalogueNames& names, std::vector<Remark>& remarks) {
    const auto is_own = [](const Node& cell) { return cell.role == Node::Role::own_column; };
    if (std::ranges::none_of(row.children, is_own)) return;
    Names had = names.parts_of(row.key);
    had.push_back(row.id);
    for (const Node& cell : row.children) {
        for (const std::string& name : is_own(cell) ? Names{} : split_names(cell.text)) {
            had.push_back(fold(names.key_for(name)));
            std::ranges::copy(names.parts_of(had.back()), std::back_inserter(had));
        }
    }
    const bool in_list = row.key.empty();
    const auto is_lacking = [&](const ListTerm& term) {
        if (term.kind == ListTerm::Kind::flag) return in_list;
        const bool is_role = is_section_name(term.text) && (in_list || row.find("type") != nullptr);
        return term.match.entry != nullptr && !is_among(fold(term.value), had) && !is_role;
    };
    for (const Node& cell : row.children) {
        const bool is_prose =
            words_of(cell.text).size() > (in_list ? 4 : 1) * most_words_of_a_value;
        if (!is_own(cell) || is_prose || cell.text.size() > max_name_bytes ||
            names.is_faction(cell.text))
            continue;
        if ((in_list && mentions_reserves(cell.text)) ||
            std::ranges::any_of(read_terms(cell.text, names), is_lacking))
            remarks.push_back(refusal_of_column(
                cell.place, cell.key,
                in_quotes(cell.text) + " names something that the row would not have"));
    }
    std::erase_if(row.children, is_own);
}

} // namespace muster
