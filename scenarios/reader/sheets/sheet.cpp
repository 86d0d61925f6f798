#include "scenarios/reader/sheets/sheet.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/sheets/markup.hpp"
#include "scenarios/reader/sheets/sheet_words.hpp"

#include <algorithm>
#include <span>

namespace muster {
namespace {

constexpr std::size_t max_blocks = 100;

/// The line under a Markdown table's header, or a row of nothing but dashes.
bool is_ruler(const GridRow& row) {
    const bool is_long =
        row.filled() > 2 || (row.filled() == 2 && row.cells.back().text.size() > 1);
    return is_long && std::ranges::all_of(row.cells, [](const GridCell& cell) {
               return cell.text.find_first_not_of("-:=") == std::string::npos || is_dash(cell.text);
           });
}

/// A comment or a ruler, which is passed over without a note.
bool says_nothing(const GridRow& row) {
    return (row.cells.size() == 1 && is_comment(row[0].text)) || is_ruler(row);
}

/// An unquoted `4,5` is two cells, and pushes the rest of its row under the wrong headings. Only
/// the row's extra width gives it away, unless every row ends in a spare comma.
void check_decimal_commas(const SheetBlock& block, const Place& file) {
    const auto halves = [&](const auto& a, const auto& b) {
        return is_digits(a.text) && is_digits(b.text);
    };
    const auto narrowest = std::ranges::min_element(block.rows, {}, &GridRow::width);
    for (const GridRow& row : block.rows) {
        if (row.width <= block.header.width) continue;
        const bool in_notes = row.cells.size() == block.header.cells.size() &&
                              fold(block.header.cells.back().text) == "notes" &&
                              is_digits(row.cells.back().text);
        if (row.width == narrowest->width && !in_notes) continue;
        if (std::ranges::adjacent_find(row.cells, halves) == row.cells.end()) continue;
        throw malformed(file.at(row.cells.back().line),
                        "this row has more cells than the header, so a decimal comma may have "
                        "split a number. Write 4.5, or \"4,5\" in quotes, or drop the spare comma");
    }
}

/// The whole heading of a column that is the `band`th under `above`. Empty if it makes none.
std::string heading_under(const ColumnHeading& above, const std::string& below, std::size_t band,
                          std::string_view table) {
    static const Names band_names{"point_blank", "close", "short", "medium", "long", "extreme"};
    if (above.info == nullptr || above.key.find('.') != std::string::npos) return "";
    if (above.info->key == "march")
        return read_column_heading(below, table).key.starts_with("march.") ? below : "";
    const bool is_band = position_in(below) == band || is_among(fold(below), band_names);
    return above.info->form == KeyForm::series && is_band
               ? above.info->key + " " + std::to_string(band)
               : "";
}

/// Joins a second row of headings to the first, where Range spans 1, 2 and 3 or March spans Quick
/// and Slow. Returns false if the row is not that.
bool join_subheadings(GridRow& header, const GridRow& below, std::string_view table) {
    const std::vector<ColumnHeading> headings = read_headings(header, table);
    GridRow joined_row = header;
    joined_row.cells.resize(std::max(header.cells.size(), below.cells.size()));
    const ColumnHeading* above = nullptr;
    int joined_cells = 0;
    for (std::size_t at = 0, band = 0; at < below.cells.size(); ++at) {
        if (!header[at].text.empty()) above = &headings[at];
        band = header[at].text.empty() ? band + 1 : 1;
        // A heading that is merged over both rows stands in each.
        if (below[at].text.empty() || below[at].text == header[at].text) continue;
        const std::string heading =
            above != nullptr ? heading_under(*above, below[at].text, band, table) : "";
        if (heading.empty()) return false;
        joined_row.cells[at] = below[at];
        joined_row.cells[at].text = heading + (above->unit.empty() ? "" : " (" + above->unit + ")");
        ++joined_cells;
    }
    if (joined_cells < 2) return false;
    header = std::move(joined_row);
    return true;
}

GridRow columns_of(const GridRow& row, std::size_t first, std::size_t end) {
    GridRow part;
    for (std::size_t at = first; at < std::min(end, row.cells.size()); ++at) {
        if (row[at].text.empty()) continue;
        part.cells.resize(at - first);
        part.cells.push_back(row[at]);
    }
    return part;
}

/// Blocks stand side by side where the header starts over.
std::vector<SheetBlock> side_by_side(SheetBlock block, std::string_view table) {
    const GridRow& header = block.header;
    const Names aliases = transformed(key_aliases(table), fold);
    const auto meaning = [&](const GridCell& cell) {
        const bool names_rows = table != list_table && is_among(fold(cell.text), aliases);
        return names_rows ? "name" : fold(read_column_heading(cell.text, table).key);
    };
    const std::string first = meaning(header.first_filled());
    std::vector<std::size_t> starts;
    for (std::size_t at = 0; at < header.cells.size(); ++at) {
        if (!header[at].text.empty() && meaning(header[at]) == first)
            starts.push_back(starts.empty() ? 0 : at);
    }
    starts.push_back(CellGrid::max_columns);
    std::vector<SheetBlock> blocks;
    for (std::size_t at = 0; starts.size() > 2 && at + 1 < starts.size(); ++at) {
        SheetBlock& part =
            blocks.emplace_back(SheetBlock{columns_of(header, starts[at], starts[at + 1])});
        if (!is_header(part.header, table)) {
            blocks.clear();
            break;
        }
        for (const GridRow& row : block.rows)
            part.rows.push_back(columns_of(row, starts[at], starts[at + 1]));
        std::erase_if(part.rows, [](const GridRow& row) { return row.cells.empty(); });
    }
    if (blocks.empty()) blocks.push_back(std::move(block));
    return blocks;
}

/// Skips a row whose one cell is words at the left edge, where no name belongs. A row that has only
/// a name is judged later, against the whole catalogue.
void skip_marginal_rows(Sheet& sheet, SheetBlock& block) {
    const Names keys = key_columns(sheet.table);
    const std::size_t edge = block.header.left();
    std::erase_if(block.rows, [&](const GridRow& row) {
        const std::size_t at = row.cells.size() - 1;
        const std::string& text = row[at].text;
        const std::string key = at < block.headings.size() ? fold(block.headings[at].key) : "";
        if (row.filled() > 1 || is_among(key, keys) || key == "notes") return false;
        const bool is_footnote =
            footnote_mark_size(text) > 0 && text.size() > footnote_mark_size(text);
        const bool counts = (text[0] >= '0' && text[0] <= '9') || number_in(text).value;
        if (!is_footnote && (at > edge || counts)) return false;
        sheet.note_skipped(row, is_footnote ? "a footnote" : "a heading");
        return true;
    });
}

/// In a table that runs sideways, a heading among the rows becomes a column with nothing in it.
void skip_empty_columns(Sheet& sheet, SheetBlock& block) {
    for (std::size_t at = 0; at < block.headings.size(); ++at) {
        const auto is_blank = [&](const GridRow& row) { return row[at].text.empty(); };
        if (block.header[at].text.empty() || block.headings[at].info != nullptr ||
            !std::ranges::all_of(block.rows, is_blank))
            continue;
        if (sheet.table == list_table)
            sheet.titles.push_back({{block.header[at]}});
        else
            sheet.note_skipped({{block.header[at]}}, "which has no values");
        block.headings[at] = {};
    }
}

/// A name or a title may be any word, so a new header must have a heading where no such word fits.
bool starts_block(const GridRow& row, const GridRow& header, std::string_view table) {
    if (!is_header(row, table)) return false;
    const std::vector<ColumnHeading> above = read_headings(header, table);
    const std::vector<ColumnHeading> own = read_headings(row, table);
    for (std::size_t at = 0; at < own.size(); ++at) {
        const ColumnInfo* column = at < above.size() ? above[at].info : nullptr;
        if (own[at].info != nullptr &&
            (column == nullptr || (column->form != KeyForm::text && column->key != "tags")))
            return true;
    }
    return false;
}

std::vector<SheetBlock> stacked_blocks(std::span<GridRow> rows, const Sheet& sheet) {
    std::vector<SheetBlock> blocks;
    for (GridRow& row : rows) {
        if (says_nothing(row)) continue;
        if (!blocks.empty() && blocks.back().rows.empty() &&
            join_subheadings(blocks.back().header, row, sheet.table))
            continue;
        if (blocks.empty() || starts_block(row, blocks.back().header, sheet.table)) {
            if (blocks.size() == max_blocks)
                throw over_limit(sheet.place_of(row.first_filled()),
                                 "a sheet may have 100 headers at most");
            blocks.push_back({std::move(row)});
        } else {
            blocks.back().rows.push_back(std::move(row));
        }
    }
    return blocks;
}

/// Finds the footnotes and the units of length in all the text that is neither a key nor a value.
void read_margins(Sheet& sheet, std::span<const GridRow> rows, std::size_t header) {
    constexpr std::size_t most_statements = 100;
    if (sheet.place.sheet) {
        if (auto named = unit_statement(*sheet.place.sheet, sheet.place))
            sheet.units.push_back(std::move(*named));
    }
    const std::size_t end =
        rows.rend() - std::ranges::find_if(rows.rbegin(), rows.rend(), &GridRow::has_several_cells);
    const auto read = [&](const std::string& text, const GridCell& cell, bool among_rows) {
        const bool is_footnote = footnote_mark_size(text) > 0 && text.size() > 3;
        sheet.has_footnotes |= is_footnote;
        std::optional<UnitStatement> found = unit_statement(text, sheet.place_of(cell));
        if (!found || sheet.units.size() == most_statements) return;
        // It may be of some rows only.
        if ((among_rows || is_footnote) && found->unit != "cm" && !has_word_among(text, {"all"}))
            found->unit.clear();
        sheet.units.push_back(std::move(*found));
    };
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const GridRow& row = rows[at];
        if (at < header || (at > header && !row.has_several_cells()))
            read(row.text(), row.first_filled(), at > header && at < end);
    }
    for (const GridCell& cell : rows[header].cells) {
        if (is_notes_label(cell.text) ||
            read_column_heading(cell.text, sheet.table).info == nullptr)
            read(cell.text, cell, false);
    }
}

[[noreturn]] void refuse_headless(const CellGrid& grid, std::string_view table) {
    const std::string separators =
        grid.separator == 0 ? "" : ". Columns are parted by commas, semicolons, tabs or pipes";
    if (grid.rows.empty() && grid.separator == 0)
        throw malformed(grid.place, "this sheet is empty");
    throw malformed(
        grid.rows.empty() ? grid.place.at(1) : grid.place_of(grid.rows[0].first_filled()),
        "no header row has a column called " + listed(key_columns(table), "or") + separators);
}

} // namespace

std::size_t SheetBlock::column_of(std::string_view key) const {
    const auto key_of = [](const ColumnHeading& heading) { return fold(heading.key); };
    return std::ranges::find(headings, key, key_of) - headings.begin();
}

Remark skipped_row(const Place& place, const std::string& text, std::string_view table,
                   const std::string& why) {
    const Names words = words_of(text);
    const std::size_t sign = text.find_first_of(":=;|");
    const std::string before = fold(text.substr(0, sign));
    const bool has_value = sign != std::string::npos && sign + 1 < text.size();
    bool holds_value = has_value && text[sign] != ':' && has_digit(text.substr(sign + 1, 2));
    if (is_settings_table(table) && words.size() > 1 && before != "notes") {
        const std::string start = joined({words.begin(), words.end() - 1}, "_");
        holds_value = (has_value && column_info(before, table) != nullptr) ||
                      (column_info(start, table) != nullptr &&
                       (has_digit(words.back()) || is_among(start, {"extends", "system"})));
    } else if (words.size() > 2 && words.size() < 6 && footnote_mark_size(text) == 0) {
        holds_value |= is_digits(words.end()[-2]) && is_among(words.back(), {"pts", "points"}) &&
                       table != list_table && table != games_table && !is_total_label(text);
    }
    if (!holds_value) return Remark::skipped(place, text, why);
    return {Remark::Kind::refusal, place,
            in_quotes(text) + " seems to hold a value, but stands where none is read. Put each "
                              "value in a cell of its own, under the header. If it is a remark, "
                              "put '# ' before it"};
}

void Sheet::note_skipped(const GridRow& row, const std::string& why) {
    remarks.push_back(skipped_row(place_of(row.first_filled()), row.text(), table, why));
}

Sheet sheet_of(CellGrid grid, const std::optional<FoundHeader>& header, const std::string& table) {
    grid.throw_if_faulty();
    if (!header) refuse_headless(grid, table);
    Sheet sheet{grid.place, table, grid.separator};
    const std::span<GridRow> rows{grid.rows};
    read_margins(sheet, rows, header->row);
    for (GridRow& title : rows.first(header->row)) {
        if (says_nothing(title)) continue;
        if (!header->sideways && looks_like_data(title, rows[header->row], table))
            throw malformed(grid.place_of(title.first_filled()),
                            "this row stands above the header, but looks like data, not a title. "
                            "Move it below, or delete it");
        sheet.titles.push_back(std::move(title));
    }
    for (SheetBlock& stacked : stacked_blocks(rows.subspan(header->row), sheet)) {
        if (sheet.separator == ',') check_decimal_commas(stacked, sheet.place);
        std::ranges::move(side_by_side(std::move(stacked), table),
                          std::back_inserter(sheet.blocks));
    }
    for (SheetBlock& block : sheet.blocks) {
        block.headings = read_headings(block.header, table);
        if (table != list_table) skip_marginal_rows(sheet, block);
        if (header->sideways) skip_empty_columns(sheet, block);
    }
    return sheet;
}

} // namespace muster
