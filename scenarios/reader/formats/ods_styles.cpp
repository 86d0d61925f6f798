#include "scenarios/reader/formats/ods_styles.hpp"

namespace muster {
namespace {

std::optional<bool> ods_line_through(pugi::xml_node style) {
    const pugi::xml_node text = child_element(style, "text-properties");
    const std::string_view line = attribute_of(text, "text-line-through-style").value();
    const std::string_view type = attribute_of(text, "text-line-through-type").value();
    if (line.empty() && type.empty()) return std::nullopt;
    return line != "none" && type != "none";
}

std::optional<bool> ods_no_height(pugi::xml_node style) {
    const pugi::xml_node row = child_element(style, "table-row-properties");
    const pugi::xml_attribute height = attribute_of(row, "row-height");
    if (height.empty()) return std::nullopt;
    return height.as_double() == 0 && !attribute_of(row, "use-optimal-row-height").as_bool();
}

} // namespace

void OdsStyles::add(pugi::xml_node styles) {
    for (const pugi::xml_node element : styles) {
        const std::string name = attribute_of(element, "name").value();
        if (is_element(element, "style") || is_element(element, "default-style")) {
            const pugi::xml_attribute data = attribute_of(element, "data-style-name");
            styles_[{attribute_of(element, "family").value(), name}] = {
                attribute_of(element, "parent-style-name").value(), ods_line_through(element),
                ods_no_height(element),
                data.empty() ? std::nullopt : std::optional<std::string>{data.value()}};
        } else if (std::string_view{element.name()}.ends_with("-style")) {
            data_styles_[name] = data_style_in(element);
        }
    }
}

OdsStyles::DataStyle OdsStyles::data_style_in(pugi::xml_node element) {
    constexpr std::size_t longest = 1024;
    constexpr std::size_t most_cases = 8;
    DataStyle style{
        {.percent = is_element(element, "percentage-style"),
         .date = is_element(element, "date-style") || is_element(element, "time-style")},
        is_element(element, "text-style")};
    std::string* literal = &style.own.before;
    for (const pugi::xml_node part : element) {
        if (is_element(part, "text") || is_element(part, "currency-symbol")) {
            *literal += element_text(part).substr(0, longest - literal->size());
        } else if (is_element(part, "map")) {
            const std::string_view test = attribute_of(part, "condition").value();
            const auto condition = NumberFormat::Condition::in(test.substr(test.find(')') + 1));
            if (condition && style.cases.size() < most_cases)
                style.cases.emplace_back(*condition,
                                         attribute_of(part, "apply-style-name").value());
        } else if (is_among(local_name(part),
                            {"number", "scientific-number", "fraction", "text-content"})) {
            literal = &style.own.after;
            if (const double factor = attribute_of(part, "display-factor").as_double(); factor > 0)
                style.own.divisor = factor;
        }
    }
    return style;
}

template <typename Property>
std::optional<Property> OdsStyles::inherited(const std::string& family, std::string name,
                                             std::optional<Property> Style::*property) const {
    constexpr int most_parents = 32; // they may go round in a circle
    for (int depth = 0; depth < most_parents; ++depth) {
        const auto found = styles_.find({family, name});
        if (found != styles_.end() && found->second.*property) return found->second.*property;
        if (name.empty()) break;
        name = found != styles_.end() ? found->second.parent : "";
    }
    return std::nullopt;
}

std::optional<bool> OdsStyles::strikes(const std::string& family, const std::string& name) const {
    return inherited(family, name, &Style::struck);
}

bool OdsStyles::has_no_height(const std::string& row_style) const {
    return inherited("table-row", row_style, &Style::no_height).value_or(false);
}

NumberFormat OdsStyles::format_of(const std::string& cell_style) const {
    NumberFormat format;
    const auto name = inherited("table-cell", cell_style, &Style::data_style);
    const auto found = name ? data_styles_.find(*name) : data_styles_.end();
    if (found == data_styles_.end()) return format;
    const DataStyle& style = found->second;
    for (const auto& [condition, other] : style.cases) {
        if (const auto used = data_styles_.find(other); used != data_styles_.end())
            format.subformats.emplace_back(used->second.own).condition = condition;
    }
    (style.for_text ? format.for_text : format.subformats.emplace_back()) = style.own;
    return format;
}

} // namespace muster
