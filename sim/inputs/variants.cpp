#include "sim/inputs/variants.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/loader/name_or_path.hpp"

#include <fmt/core.h>

#include <set>

namespace muster {
namespace {

constexpr int most_variants = 1000;

[[noreturn]] void refuse_size(const Place& place) {
    throw InputError(place, fmt::format("that makes more than {} variants", most_variants));
}

/// Commas within brackets belong to a value.
Names items_of(std::string_view text) {
    Names items{""};
    int depth = 0;
    bool quoted = false;
    bool escaped = false;
    for (const char letter : text) {
        if (letter == '"' && depth > 0 && !escaped) quoted = !quoted;
        escaped = quoted && letter == '\\' && !escaped;
        if (!quoted && (letter == '[' || letter == '{')) ++depth;
        if (!quoted && (letter == ']' || letter == '}')) --depth;
        if (letter == ',' && depth == 0) {
            items.emplace_back();
        } else {
            items.back() += letter;
        }
    }
    return items;
}

/// The values of a range; any other item stands for itself.
Names values_of(const std::string& item, const Place& place) {
    const std::size_t dots = item.find("..");
    const auto first = number_in(item.substr(0, dots)).value;
    if (dots == std::string::npos || !first) return {item};
    const Names rest = split(item.substr(dots + 2), ':');
    const auto last = number_in(rest.empty() ? "" : rest.front()).value;
    const double step = rest.size() == 2 ? number_in(rest.back()).value.value_or(0) : 1;
    if (!last || rest.size() > 2 || !(step > 0)) {
        throw InputError(place, "write a range as FROM..TO, or FROM..TO:STEP with a step above 0");
    }
    const double steps = std::abs(*last - *first) / step + 1e-9;
    if (!(steps < most_variants)) refuse_size(place);
    Names values;
    for (int taken = 0; taken <= static_cast<int>(steps); ++taken) {
        const double value = *first + taken * (*last < *first ? -step : step);
        values.push_back(fmt::format("{:.10g}", std::abs(value) < step * 1e-9 ? 0 : value));
    }
    return values;
}

} // namespace

Names values_in(std::string_view text, const Place& place) {
    Names values;
    for (const std::string& item : items_of(text)) {
        if (clean(item).empty()) throw InputError(place, "a value between commas is empty");
        std::ranges::copy(values_of(name_or_path(item), place), std::back_inserter(values));
        if (values.size() > most_variants) refuse_size(place);
    }
    return values;
}

Axis Axis::parse(std::string_view text, std::string_view origin) {
    const auto [key, written] = key_and_value(text);
    const Place place = Place::in(std::string(origin) + " " + std::string(text));
    if (clean(key).empty() || clean(written).empty()) Setting::parse(text, origin); // to refuse it
    Axis axis{.key = clean(key), .text = clean(key) + "=" + clean(written)};
    for (const std::string& value : values_in(written, place))
        axis.settings.push_back(Setting::parse(axis.key, value, place));
    return axis;
}

std::vector<Variant> grid_of(const std::vector<Axis>& axes) {
    if (axes.empty()) return {};
    std::vector<Variant> variants{{}};
    std::set<std::string> keys;
    for (const Axis& axis : axes) {
        if (!keys.insert(fold(axis.key)).second) {
            throw InputError(axis.place(), "that key is varied twice. Give all its values at once");
        }
        if (variants.size() * axis.settings.size() > most_variants) refuse_size(axis.place());
        std::vector<Variant> longer;
        for (const Variant& variant : variants) {
            for (const Setting& setting : axis.settings)
                longer.emplace_back(variant).push_back(setting);
        }
        variants = std::move(longer);
    }
    return variants;
}

std::string text_of(const Variant& variant) { return joined(texts_of(variant), ", "); }

} // namespace muster
