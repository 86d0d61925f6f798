#pragma once

#include "scenarios/reader/loader/setting.hpp"

namespace muster {

/// One key, and the values to try for it.
struct Axis {
    std::string key;
    std::vector<Setting> settings; ///< one for each value
    std::string text;              ///< with its ranges as they were given

    /// From `KEY=V1,V2,...`, where a value may be a range: `2..6`, or `10..30:5` with a step.
    /// `origin` is as for `Setting::parse`.
    static Axis parse(std::string_view text, std::string_view origin = "");
    const Place& place() const { return settings.front().place(); }
};

/// The values of `V1,V2,...`, with each range written out.
Names values_in(std::string_view text, const Place& place);

using Variant = std::vector<Setting>;

/// Every combination of the axes' values, with the last axis changing fastest.
std::vector<Variant> grid_of(const std::vector<Axis>& axes);

/// "rules.charge_bonus=2, scenario.turns=8"
std::string text_of(const Variant& variant);

} // namespace muster
