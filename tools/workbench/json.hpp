#pragma once

#include "scenarios/reader/document/data.hpp"
#include "scenarios/reader/schema/fields.hpp"
#include "tools/workbench/http.hpp"

// The JSON that the workbench reads and writes.
namespace muster::workbench {

/// In a request. Keys and brackets count too.
constexpr int most_json_values = 5000;

/// An object, as the tree that every other input becomes. A null counts as absent.
Node parse_json(std::string_view text, const Place& place, int most_values = most_json_values);

/// A text or a number, byte for byte, since it may be a path.
std::string word_of(const Value& value);
/// The same for each item of a list, or for one value alone.
Names words_of(const Value& value);

Data data_of(const Node& node);
DataList problems_data(const std::vector<Problem>& problems);

HttpReply json_reply(const Record& fields);
HttpReply error_reply(Status status, const std::vector<Problem>& problems);

} // namespace muster::workbench
