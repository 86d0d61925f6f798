#include "reports/formats/data_shape.hpp"
#include "reports/formats/formats.hpp"
#include "reports/numbers.hpp"
#include "sim/files/workbook_writer.hpp"

#include <algorithm>
#include <deque>
#include <map>

namespace muster::report {
namespace {

const Record* record_in(const Data& data) { return std::get_if<Record>(&data.value); }
const DataList* list_in(const Data& data) { return std::get_if<DataList>(&data.value); }

/// A record that needs a row of its own, as an estimate does not.
bool is_row(const Data& data) {
    return list_in(data) != nullptr ||
           (record_in(data) != nullptr && !is_estimate(*record_in(data)));
}

/// A pair such as a commander range, which fits in its owner's row.
bool is_small(const Data& data) {
    const Record* record = record_in(data);
    return !is_row(data) || (record != nullptr && record->size() <= 2 &&
                             std::ranges::none_of(*record, is_row, &Record::value_type::second));
}

/// The path's words, without as many of the first as a sheet's name has no room for.
std::string sheet_name(std::string path) {
    constexpr std::size_t longest = 31;
    while (path.size() > longest && path.find('.') != std::string::npos)
        path.erase(0, path.find('.') + 1);
    std::ranges::replace_if(
        path, [](char sign) { return sign == '.' || sign == '_'; }, ' ');
    return capitalised(path);
}

/// Where a value stands in the result.
struct DataPath {
    std::string sheet;               ///< the keys that lead to its row
    std::string column;              ///< and those that lead on from there
    Record labels;                   ///< of the rows that it lies within
    const DataList* names = nullptr; ///< of the lists or troops that standings are about

    DataPath under(const std::string& key) const {
        return {sheet, extended(column, ".", key), labels, names};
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
        for (const Block& block : (page.summary ? *page.summary : page).blocks) {
            const auto* paragraph = std::get_if<Paragraph>(&block);
            if (paragraph != nullptr && paragraph->tone == Paragraph::Tone::answer)
                summary.rows.push_back({"answer", paragraph->text});
        }
        Record fields = page.data;
        std::ranges::stable_partition(fields, [](const auto& field) {
            return !is_among(field.first, {"format", "command", "run"});
        });
        Record cells;
        add_fields(cells, fields, {});
        for (const auto& [key, value] : cells) {
            const Record* ends = record_in(value);
            summary.rows.push_back(ends != nullptr ? DataList{key, (*ends)[0].second,
                                                              (*ends)[1].second, (*ends)[2].second}
                                                   : DataList{key, value});
        }
        std::erase_if(sheets_, [](const OutputSheet& sheet) { return sheet.rows.empty(); });
        sheets_.push_front(std::move(summary));
        return {sheets_.begin(), sheets_.end()};
    }

private:
    void add_fields(Record& cells, const Record& fields, DataPath path) {
        const auto names = std::ranges::find(fields, "names", &Record::value_type::first);
        if (names != fields.end()) path.names = list_in(names->second);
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
                row.emplace_back("against " + std::get<std::string>((*path.names)[second++].value),
                                 estimate != nullptr ? estimate->front().second : Data{});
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
        } else if (list == nullptr && !path.sheet.empty() && !path.column.empty() &&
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
            cells.emplace_back(path.column.empty() ? "value" : path.column,
                               joined(texts, "; ").substr(0, longest_cell));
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
            DataPath inner{sheet, "", path.labels, path.names};
            inner.labels.emplace_back(key == "value" ? "row" : "in " + key,
                                      name != nullptr ? Data{*name} : Data{position});
            Record row = path.labels;
            if (name == nullptr) row.emplace_back(counts_values ? "amount" : "row", position);
            add_value(row, item, inner);
            add_row(sheet, row);
            ++position;
        }
    }

    OutputSheet& sheet_for(const std::string& path) {
        const auto [found, is_new] = places_.emplace(path, sheets_.size());
        if (!is_new) return sheets_[found->second];
        return sheets_.emplace_back(OutputSheet{.name = sheet_name(path), .rounded = true});
    }

    void add_row(const std::string& path, const Record& cells) {
        OutputSheet& sheet = sheet_for(path);
        DataList& row = sheet.rows.emplace_back();
        const auto put = [&](const std::string& heading, const Data& value) {
            const auto [place, is_new] = columns_[path].emplace(heading, sheet.columns.size());
            if (is_new) sheet.columns.push_back({heading});
            row.resize(std::max(row.size(), place->second + 1));
            row[place->second] = value;
        };
        for (const auto& [heading, value] : cells) {
            const Record* ends = record_in(value);
            put(heading, ends != nullptr ? (*ends)[0].second : value);
            if (ends == nullptr) continue;
            put(heading + ".low", (*ends)[1].second);
            put(heading + ".high", (*ends)[2].second);
        }
    }

    /// A longer record within a row, such as a side's uses of each ability, has its own sheet.
    static constexpr std::size_t most_inline_fields = 5;

    std::deque<OutputSheet> sheets_;
    std::map<std::string, std::size_t> places_; ///< of each path's sheet
    std::map<std::string, std::map<std::string, std::size_t>> columns_;
};

} // namespace

std::string as_xlsx(const Page& page) { return xlsx_bytes(SheetMaker{}.sheets_of(page)); }

} // namespace muster::report
