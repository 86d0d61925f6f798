#include "tools/workbench/json.hpp"

#include "reports/formats/formats.hpp"
#include "tools/app/command_line.hpp"
#include "tools/app/invocation.hpp"
#include "tools/workbench/plain_words.hpp"

#include <nlohmann/json.hpp>

namespace muster::workbench {
namespace {

using Json = nlohmann::ordered_json;

Node node_of(const Json& json, const Place& place) {
    if (json.is_boolean()) return Node::of_boolean(json.get<bool>(), place);
    if (json.is_number()) return Node::of_number(json.get<double>(), place);
    if (json.is_string()) return Node::of_text(json.get<std::string>(), place);
    Node node = json.is_array() ? Node::list(place) : Node::table(place);
    for (const auto& item : json.items()) {
        if (item.value().is_null()) continue;
        const std::string key = node.is_list() ? "" : item.key();
        check_name_length(key, place);
        if (node.is_table() && node.find(key) != nullptr)
            throw InputError(place, in_quotes(key) + " is given twice");
        node.add(key, node_of(item.value(), place));
    }
    return node;
}

} // namespace

Node parse_json(std::string_view text, const Place& place, int most_values) {
    int values = 0;
    const auto within_limits = [&](int depth, Json::parse_event_t /*event*/, const Json& value) {
        if (depth > max_depth || ++values > most_values)
            throw InputError(place, "this JSON is too long, or is nested too deeply",
                             Problem::Kind::over_limit);
        if (value.is_string() &&
            value.get_ref<const std::string&>().find('\0') != std::string::npos)
            throw InputError(place, "text may not hold a zero byte");
        return true;
    };
    try {
        const Json json = Json::parse(text, within_limits);
        if (!json.is_object()) throw InputError(place, "this must be a JSON object");
        return node_of(json, place);
    } catch (const Json::exception& error) {
        constexpr std::size_t longest = 200;
        throw InputError(place,
                         "this is not valid JSON. " +
                             clean(std::string_view{error.what()}.substr(0, longest)),
                         Problem::Kind::malformed_file);
    }
}

std::string word_of(const Value& value) {
    const Node* node = value.node();
    if (node == nullptr) return "";
    if (!node->is_wording() && node->kind != Node::Kind::number)
        value.refuse(value.name() + " must be text or a number");
    return app::word_of(*node);
}

Names words_of(const Value& value) {
    if (value.node() == nullptr) return {};
    if (!value.node()->is_list()) return {word_of(value)};
    return transformed(value.items(most_json_values), word_of);
}

Data data_of(const Node& node) {
    if (node.is_wording()) return node.text;
    if (node.kind == Node::Kind::boolean) return node.number != 0;
    if (node.kind == Node::Kind::number) return node.number;
    if (node.is_list()) return transformed(node.children, data_of);
    return Record{transformed(node.children, [](const Node& child) {
        return Member{child.key, data_of(child)};
    })};
}

DataList problems_data(const std::vector<Problem>& problems) {
    return transformed(problems, [](Problem problem) -> Data {
        const Place place = std::exchange(problem.place, {});
        return Record{{"file", place.file ? Data(*place.file) : Data()},
                      {"line", place.line > 0 ? Data(place.line) : Data()},
                      {"message", app::CommandLine{}.text_of(problem)},
                      {"plain", message_in_words(problem)},
                      {"place", place.text()},
                      {"options", problem.options}};
    });
}

HttpReply json_reply(const Record& fields) { return {report::as_json(fields, false)}; }

HttpReply error_reply(Status status, const std::vector<Problem>& problems) {
    HttpReply reply = json_reply({{"problems", problems_data(problems)}});
    reply.status = status;
    return reply;
}

} // namespace muster::workbench
