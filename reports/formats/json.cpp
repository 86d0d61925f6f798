#include "reports/formats/formats.hpp"

#include <nlohmann/json.hpp>

namespace muster::report {
namespace {

using Json = nlohmann::ordered_json;

struct ToJson {
    Json operator()(std::monostate /*nothing*/) const { return nullptr; }
    template <typename Scalar> Json operator()(const Scalar& scalar) const { return scalar; }
    Json operator()(const DataList& list) const {
        Json items = Json::array();
        for (const Data& item : list) items.push_back(std::visit(*this, item.value));
        return items;
    }
    Json operator()(const Record& record) const {
        Json fields = Json::object();
        for (const auto& [key, item] : record) fields[key] = std::visit(*this, item.value);
        return fields;
    }
};

} // namespace

std::string as_json(const Data& data, bool indented) {
    const Json json = std::visit(ToJson{}, data.value);
    return json.dump(indented ? 2 : -1, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace muster::report
