#include "reports/results/basis.hpp"
#include "reports/results/sections.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

std::string kind_key(ConditionKind kind) {
    return word(kind, {"commanders", "scenarios", "other"});
}

std::string kind_heading(ConditionKind kind) {
    return word(kind, {"under other commanders", "in other scenarios", "under other settings"});
}

std::string answer_text(const Price& price, ConditionKind kind) {
    const auto answer = price.firmness.find(kind);
    return answer == price.firmness.end() ? "-" : firmness_key(answer->second);
}

std::vector<ConditionKind> kinds_tried(const PriceStudy& study) {
    std::vector<ConditionKind> kinds{condition_kinds.begin(), condition_kinds.end()};
    std::erase_if(kinds, [&](ConditionKind kind) {
        return std::ranges::count(study.conditions, kind, &Condition::kind) == 0;
    });
    return kinds;
}

Grid kind_grid(const PriceStudy& study, const std::vector<Price>& prices, const std::string& noun,
               ConditionKind kind) {
    Grid grid{.headings = {noun + ", " + kind_heading(kind), "is it firm?", ">fair here"},
              .folded = true,
              .caption = "Fair prices " + kind_heading(kind)};
    for (const Condition& condition : study.conditions) {
        if (condition.kind == kind) grid.headings.push_back(">" + condition.label);
    }
    const auto text = [](const std::optional<Estimate>& fair) {
        return fair ? fmt::format("{} \u00B1{:.0f}", std::lround(fair->value),
                                  std::ceil(fair->reach_from(std::round(fair->value))))
                    : "not priced";
    };
    for (const Price& price : prices) {
        Names& row = grid.rows.emplace_back(
            Names{price.name, answer_text(price, kind), text(price.fitted.fair)});
        for (std::size_t at = 0; at < study.conditions.size(); ++at) {
            if (study.conditions[at].kind == kind)
                row.push_back(at < price.elsewhere.size() ? text(price.elsewhere[at]) : "-");
        }
    }
    return grid;
}

} // namespace

std::vector<Grid> firmness_grids(const PriceStudy& study, const std::vector<Price>& prices,
                                 const std::string& noun) {
    return transformed(kinds_tried(study),
                       [&](ConditionKind kind) { return kind_grid(study, prices, noun, kind); });
}

std::string firmness_note(const PriceStudy& study) {
    return fmt::format("Each price was fitted again {}. It is \"firm\" if each of those fits is "
                       "shown to move it by "
                       "under 10% (or {:g} points, for a cheap item), and \"depends\" if one is "
                       "shown to move it by "
                       "more. Otherwise it is undecided, and more battles may settle it.",
                       listed(transformed(kinds_tried(study), kind_heading)),
                       study.anchor_points / 20.0);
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
