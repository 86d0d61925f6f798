#include "reports/formats/data_shape.hpp"
#include "reports/formats/formats.hpp"
#include "scenarios/reader/sheets/markup.hpp"

#include <fmt/core.h>

#include <map>

namespace muster::report {
namespace {

/// Text stays text: a spreadsheet would run a cell that starts like a formula.
std::string text_cell(std::string text) {
    if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
    return text.find_first_of(",;\"\n\r") == std::string::npos ? text : in_double_quotes(text);
}

std::string cell(const Data& data) {
    if (const auto* text = std::get_if<std::string>(&data.value)) return text_cell(*text);
    if (const auto* flag = std::get_if<bool>(&data.value)) return *flag ? "true" : "false";
    if (const auto* whole = std::get_if<std::int64_t>(&data.value)) return std::to_string(*whole);
    if (const auto* real = std::get_if<double>(&data.value)) return fmt::format("{}", *real);
    return "";
}

class Flattener {
public:
    std::string rows(const Record& data) {
        for (const auto& [key, value] : data) {
            section_ = key;
            add(value, "", "");
        }
        return std::move(text_);
    }

private:
    void add(const Data& data, const std::string& item, const std::string& measure) {
        const auto* record = std::get_if<Record>(&data.value);
        if (const auto* list = std::get_if<DataList>(&data.value)) {
            add_list(*list, item, measure);
        } else if (record == nullptr) {
            add_row(item, measure, cell(data) + ",,");
        } else if (is_estimate(*record)) {
            add_row(item, measure,
                    fmt::format("{},{},{}", cell((*record)[0].data), cell((*record)[1].data),
                                cell((*record)[2].data)));
        } else {
            for (const auto& [key, value] : *record) add(value, item, extended(measure, ".", key));
        }
    }

    /// Items without a name count from 1, but a histogram's from 0, as its values do.
    void add_list(const DataList& list, const std::string& item, const std::string& measure) {
        const std::string& key = measure.empty() ? section_ : measure;
        int position = is_histogram(key) ? 0 : 1;
        std::map<std::string, int> seen;
        for (const Data& entry : list) {
            const std::string* name = name_of(entry);
            std::string label = name != nullptr ? *name : std::to_string(position);
            if (const int times = ++seen[label]; times > 1) label += fmt::format(" ({})", times);
            add(entry, extended(item, " / ", label), measure);
            ++position;
        }
    }

    void add_row(const std::string& item, const std::string& measure, const std::string& values) {
        text_ +=
            fmt::format("{},{},{},{}\n", section_, text_cell(item), text_cell(measure), values);
    }

    std::string section_;
    std::string text_ = "section,item,measure,value,low,high\n";
};

} // namespace

std::string as_csv(const Record& data) { return Flattener{}.rows(data); }

} // namespace muster::report
