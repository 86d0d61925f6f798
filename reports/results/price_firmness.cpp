#include "reports/results/price_firmness.hpp"

#include "reports/results/basis.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

std::string kind_key(ConditionKind kind) {
    return Names{"commanders", "scenarios", "other"}[static_cast<int>(kind)];
}

/// "14 to 22"
std::string range_text(const Price& price) {
    if (price.firmness.empty()) return "-";
    double least = price.fitted.fair->value;
    double most = least;
    bool any = false;
    for (const std::optional<Estimate>& there : price.elsewhere) {
        if (!there) continue;
        least = std::min(least, there->value);
        most = std::max(most, there->value);
        any = true;
    }
    return any ? fmt::format("{} to {}", std::lround(least), std::lround(most)) : "-";
}

/// The answer, with the condition that most surely moves a price that depends on them.
std::string answer_text(const PriceStudy& study, const Price& price, ConditionKind kind) {
    const auto answer = price.firmness.find(kind);
    if (answer == price.firmness.end()) return "-";
    if (answer->second != Firmness::depends) return firmness_key(answer->second);
    std::pair<double, std::string> furthest{-far_away, ""};
    for (std::size_t at = 0; at < study.conditions.size(); ++at) {
        const std::optional<Estimate>& there = price.elsewhere[at];
        if (!there || study.conditions[at].kind != kind) continue;
        const double gap = std::abs(there->value - price.fitted.fair->value) - there->half_width();
        furthest = std::max(furthest, {gap, study.conditions[at].name});
    }
    std::string& name = furthest.second;
    if (name.starts_with("commander=") || name.starts_with("scenario="))
        name.erase(0, name.find('=') + 1);
    return "depends: " + name;
}

} // namespace

void add_firmness_columns(Grid& grid, const PriceStudy& study, const std::vector<Price>& prices) {
    if (study.conditions.empty()) return;
    grid.headings.emplace_back(">elsewhere");
    for (std::size_t at = 0; at < prices.size(); ++at)
        grid.rows[at].push_back(range_text(prices[at]));
    for (const ConditionKind kind : condition_kinds) {
        if (std::ranges::count(study.conditions, kind, &Condition::kind) == 0) continue;
        grid.headings.push_back(kind_key(kind));
        for (std::size_t at = 0; at < prices.size(); ++at)
            grid.rows[at].push_back(answer_text(study, prices[at], kind));
    }
}

std::string firmness_note(const PriceStudy& study) {
    return fmt::format(
        "Elsewhere is the range of fits under {}. A price is firm if each is shown to move it by "
        "under 10% (or {:g} points, for a cheap item), and depends if one is shown to move it by "
        "more. Otherwise it is undecided, and more battles may settle it.",
        listed(transformed(study.conditions, &Condition::name)), study.anchor_points / 20.0);
}

Record firmness_data(const Price& price) {
    Record data;
    for (const ConditionKind kind : condition_kinds) {
        const auto answer = price.firmness.find(kind);
        data.emplace_back(kind_key(kind), answer == price.firmness.end()
                                              ? Data()
                                              : Data(firmness_key(answer->second)));
    }
    return data;
}

} // namespace muster::report
