#include "reports/html/templates.hpp"

#include "reports/formats/formats.hpp"

#include <fmt/core.h>
#include <kainjow/mustache.hpp>

#include <algorithm>
#include <stdexcept>

namespace muster::report {
namespace {

namespace mustache = kainjow::mustache;

struct ToMustache {
    mustache::data operator()(std::monostate /*nothing*/) const { return false; }
    mustache::data operator()(bool flag) const { return flag; }
    mustache::data operator()(std::int64_t whole) const { return std::to_string(whole); }
    mustache::data operator()(double real) const { return fmt::format("{:.2f}", real); }
    mustache::data operator()(const std::string& text) const { return text; }
    mustache::data operator()(const DataList& list) const {
        mustache::data items{mustache::data::type::list};
        for (const Data& item : list) items.push_back(std::visit(*this, item.value));
        return items;
    }
    mustache::data operator()(const Record& record) const {
        mustache::data fields;
        for (const auto& [key, item] : record) fields.set(key, std::visit(*this, item.value));
        return fields;
    }
};

/// Mustache would render a misspelt variable as nothing.
class StrictContext final : public mustache::context<std::string> {
public:
    using context::context;

    const mustache::data* get(const std::string& name) const override {
        const mustache::data* found = context::get(name);
        if (found == nullptr) throw std::logic_error("a template has no value for " + name);
        return found;
    }
};

} // namespace

std::string part_text(std::string_view file) {
    const auto found = std::ranges::find(html_parts(), file, &HtmlPart::file);
    if (found == html_parts().end()) throw std::logic_error(fmt::format("there is no {}", file));
    return std::string(found->text);
}

Data request_attribute(const Record& request) {
    return request.empty() ? Data(false) : Data(as_json(request, false));
}

std::string render(const std::string& name, const Record& values) {
    mustache::mustache form{part_text(name + ".mustache")};
    const mustache::data data = ToMustache{}(values);
    StrictContext context{&data};
    std::string text = form.render(context);
    if (!form.is_valid()) throw std::logic_error(name + ": " + form.error_message());
    return text;
}

} // namespace muster::report
