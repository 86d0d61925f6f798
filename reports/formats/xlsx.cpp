#include "reports/files/input_sheets.hpp"
#include "reports/formats/data_shape.hpp"
#include "reports/formats/formats.hpp"
#include "reports/numbers.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace muster::report {
namespace {

const Record* record_in(const Data& data) { return std::get_if<Record>(&data.value); }
const DataList* list_in(const Data& data) { return std::get_if<DataList>(&data.value); }

/// A record that needs a row of its own, as an estimate does not.
bool is_row(const Data& data) {
    return list_in(data) != nullptr ||
           (record_in(data) != nullptr && !is_estimate(*record_in(data)));
}

/// One value, an estimate or a commander range, which fits in its owner's row.
bool is_small(const Data& data) {
    const Record* record = record_in(data);
    return !is_row(data) ||
           (record != nullptr && record->size() == 2 && record->front().key == "low");
}

/// Each heading that any of the rows has a value for, in the order in which the rows give them.
Names headings_of(const std::vector<Record>& rows) {
    Names headings;
    std::set<std::string> seen;
    for (const Record& row : rows) {
        const std::string* previous = nullptr;
        for (const auto& [heading, value] : row) {
            const bool is_null = std::holds_alternative<std::monostate>(value.value);
            if (is_null && !seen.contains(heading)) continue;
            if (seen.insert(heading).second)
                headings.insert(previous == nullptr ? headings.begin()
                                                    : std::ranges::find(headings, *previous) + 1,
                                heading);
            previous = &heading;
        }
    }
    return headings;
}

/// The path's words, without as many of the first as a sheet's name has no room for.
std::string sheet_name(std::string path) {
    constexpr std::size_t longest = 31;
    while (path.size() > longest && path.find('.') != std::string::npos)
        path.erase(0, path.find('.') + 1);
    return capitalised(replaced(replaced(path, ".", " "), "_", " "));
}

OutputSheet wide_sheet(const std::string& path, const std::vector<Record>& rows) {
    const Names headings = headings_of(rows);
    OutputSheet sheet{
        .name = sheet_name(path), .rows = rows_under(headings, rows), .rounded = true};
    for (const std::string& heading : headings) sheet.columns.push_back({heading});
    return sheet;
}

/// Where a value stands in the result.
struct DataPath {
    std::string sheet;               ///< the keys that lead to its row
    std::string column;              ///< and those that lead on from there
    Record labels;                   ///< of the rows that it lies within
    const DataList* names = nullptr; ///< of the lists or troops that standings are about
    bool in_item = false;            ///< its row is an item of a list

    DataPath under(const std::string& key) const {
        return {sheet, extended(column, ".", key), labels, names, in_item};
    }
    std::string key() const { return column.substr(column.rfind('.') + 1); }
    std::string whole() const { return column.empty() ? sheet : extended(sheet, ".", column); }
};

/// Each list of records becomes a sheet, with a row for each and a column for each value.
class SheetMaker {
public:
    std::vector<OutputSheet> sheets_of(const Page& page) {
        OutputSheet summary{.name = "Summary",
                            .columns = {{"measure"}, {"value"}, {"low"}, {"high"}},
                            .rounded = true};
        if (!page.title.empty()) summary.rows.push_back({"title", page.title});
        for (const std::string& answer :
             (page.summary ? *page.summary : page).paragraphs(Paragraph::Tone::answer))
            summary.rows.push_back({"answer", answer});
        Record facts;
        Record about_the_run;
        for (const Member& member : page.data)
            (is_among(member.key, {"format", "command", "run"}) ? about_the_run : facts)
                .push_back(member);
        Record cells;
        add_fields(cells, facts + about_the_run, {});
        for (const auto& [key, value] : cells) {
            const Record* ends = record_in(value);
            summary.rows.push_back(
                ends != nullptr ? DataList{key, (*ends)[0].data, (*ends)[1].data, (*ends)[2].data}
                                : DataList{key, value});
        }
        std::vector<OutputSheet> sheets{std::move(summary)};
        for (const std::string& path : paths_) {
            if (!rows_[path].empty()) sheets.push_back(wide_sheet(path, rows_[path]));
        }
        return sheets;
    }

private:
    void add_fields(Record& cells, const Record& fields, DataPath path) {
        const auto names = std::ranges::find(fields, "names", &Member::key);
        if (names != fields.end()) path.names = list_in(names->data);
        if (names != fields.end())
            sheet_for(path.under("standings").whole()); // so that it comes first
        Record standings;
        for (const auto& [key, value] : fields) {
            const DataList* list = list_in(value);
            const bool by_name =
                list != nullptr && path.names != nullptr && list->size() == path.names->size();
            if (by_name && (key == "points" || key == "ratings")) {
                standings.emplace_back(key, value);
            } else if (by_name && key == "scores") {
                add_scores(*list, path.under(key));
            } else {
                add_value(cells, value, path.under(key));
            }
        }
        for (std::size_t at = 0; !standings.empty() && at < path.names->size(); ++at) {
            Record row = path.labels;
            row.emplace_back("name", (*path.names)[at]);
            for (const auto& [key, list] : standings)
                row.emplace_back(key == "ratings" ? "rating" : key, (*list_in(list))[at]);
            add_row(path.under("standings").whole(), row);
        }
    }

    /// Each row's score against each column. The match-ups have their intervals.
    void add_scores(const DataList& scores, const DataPath& path) {
        for (std::size_t first = 0; first < scores.size(); ++first) {
            Record row = path.labels;
            row.emplace_back("score of", (*path.names)[first]);
            for (std::size_t second = 0; const Data& score : *list_in(scores[first])) {
                const Record* estimate = record_in(score);
                // Empty text keeps the column's place, as a null would not.
                row.emplace_back("against " + std::get<std::string>((*path.names)[second++].value),
                                 estimate != nullptr ? estimate->front().data : Data{""});
            }
            add_row(path.whole(), row);
        }
    }

    void add_value(Record& cells, const Data& value, const DataPath& path) {
        const DataList* list = list_in(value);
        const auto is_text = [](const Data& item) {
            return std::holds_alternative<std::string>(item.value);
        };
        if (!is_row(value)) {
            cells.emplace_back(path.column.empty() ? "value" : path.column, value);
        } else if (list == nullptr && path.in_item && !path.column.empty() &&
                   record_in(value)->size() > most_inline_fields) {
            Record row = path.labels;
            sheet_for(path.whole());
            add_fields(row, *record_in(value), {path.whole(), "", path.labels, path.names});
            add_row(path.whole(), row);
        } else if (list == nullptr) {
            add_fields(cells, *record_in(value), path);
        } else if (is_histogram(path.key()) || !std::ranges::all_of(*list, is_small) ||
                   std::ranges::any_of(*list, name_of)) {
            add_rows(*list, path);
        } else if (!list->empty() && std::ranges::all_of(*list, is_text)) {
            const Names texts = transformed(
                *list, [](const Data& item) { return std::get<std::string>(item.value); });
            constexpr std::size_t longest_joined = 2000;
            const std::string all = joined(texts, "; ");
            if (all.size() > longest_joined) return add_rows(*list, path);
            cells.emplace_back(path.column.empty() ? "value" : path.column, all);
        } else {
            for (int position = 1; const Data& item : *list)
                add_value(cells, item, path.under(std::to_string(position++)));
        }
    }

    void add_rows(const DataList& items, const DataPath& path) {
        const std::string sheet = path.whole();
        const std::string key = sheet.substr(sheet.rfind('.') + 1);
        const bool counts_values = is_histogram(path.key());
        if (!items.empty()) sheet_for(sheet); // so that it comes before the sheets within it
        for (int position = counts_values ? 0 : 1; const Data& item : items) {
            const std::string* name = name_of(item);
            DataPath inner{sheet, "", path.labels, path.names, true};
            inner.labels.emplace_back(key == "value" ? "row" : "in " + key,
                                      name != nullptr ? Data{*name} : Data{position});
            Record row = path.labels;
            if (name == nullptr) row.emplace_back(counts_values ? "amount" : "row", position);
            add_value(row, item, inner);
            add_row(sheet, row);
            ++position;
        }
    }

    /// Sheets stand in the order in which they are first asked for.
    std::vector<Record>& sheet_for(const std::string& path) {
        if (!rows_.contains(path)) paths_.push_back(path);
        return rows_[path];
    }

    void add_row(const std::string& path, const Record& cells) {
        Record& row = sheet_for(path).emplace_back();
        for (const auto& [heading, value] : cells) {
            const Record* ends = record_in(value);
            row.emplace_back(heading, ends != nullptr ? (*ends)[0].data : value);
            if (ends == nullptr) continue;
            row.emplace_back(heading + ".low", (*ends)[1].data);
            row.emplace_back(heading + ".high", (*ends)[2].data);
        }
    }

    /// A longer record within a row, such as a side's uses of each ability, has its own sheet.
    static constexpr std::size_t most_inline_fields = 4;

    Names paths_;
    std::map<std::string, std::vector<Record>> rows_; ///< by their sheet's path
};

} // namespace

std::string as_xlsx(const Page& page) { return xlsx_bytes(SheetMaker{}.sheets_of(page)); }

} // namespace muster::report
