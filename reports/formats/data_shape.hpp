#pragma once

#include "scenarios/reader/document/data.hpp"

// What the formats that lay data out in rows must recognise in it.
namespace muster::report {

inline bool is_estimate(const Record& record) {
    return record.size() == 3 && record[0].key == "value" && record[1].key == "low";
}

/// What a list's item is called: its own name if it has one.
inline const std::string* name_of(const Data& item) {
    const auto* record = std::get_if<Record>(&item.value);
    if (record == nullptr || record->empty()) return nullptr;
    const auto& [key, value] = record->front();
    return key == "name" || key == "item" || key == "set" ? std::get_if<std::string>(&value.value)
                                                          : nullptr;
}

/// Its items count from 0, as the values that they are about do.
inline bool is_histogram(const std::string& key) {
    return key.ends_with("histogram") || key == "hits" || key == "losses";
}

inline std::string extended(const std::string& path, const char* separator,
                            const std::string& step) {
    return path.empty() ? step : path + separator + step;
}

} // namespace muster::report
