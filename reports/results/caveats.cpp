#include "reports/results/caveats.hpp"

#include "reports/numbers.hpp"
#include "reports/results/basis.hpp"

#include <fmt/core.h>

namespace muster::report {

void warn_of_unequal_points(Page& page, const Inputs& inputs) {
    if (const auto unpriced = std::ranges::find(inputs.armies, false, &Army::is_priced);
        unpriced != inputs.armies.end())
        return page.warn((*unpriced)->name + " has profiles without points, so it is not known "
                                             "whether the lists are at equal points.");
    const auto [cheap, dear] = std::ranges::minmax_element(inputs.armies, {}, &Army::points);
    if (20 * ((*dear)->points - (*cheap)->points) <= (*dear)->points) return;
    const Names names = list_names(inputs);
    page.warn(fmt::format("the lists are not at equal points: {} costs {}, and {} costs {}.",
                          names[cheap - inputs.armies.begin()], grouped((*cheap)->points),
                          names[dear - inputs.armies.begin()], grouped((*dear)->points)));
}

std::string moved_costs_text(const Inputs& inputs, std::span<const int> points) {
    constexpr std::size_t most_named = 6;
    const Names names = list_names(inputs);
    Names moves;
    for (std::size_t at = 0; at < points.size(); ++at) {
        if (points[at] == inputs.armies[at]->points) continue;
        moves.push_back(fmt::format("of {} from {} to {} points", names[at],
                                    grouped(inputs.armies[at]->points), grouped(points[at])));
    }
    return moves.empty() ? "" : "the cost " + some_of(moves, most_named);
}

std::string score_text(const Estimate& score) {
    return is_measured(score) ? percent_range(score) : "not measured";
}

std::string undecided_sentence(const Basis& basis, const std::string& aim,
                               const FrontEnd& front_end) {
    if (!basis.complete) return "Undecided: the run was stopped before it could " + aim + ".";
    return fmt::format("Undecided: these battles are too few to {}. Give more {}.", aim,
                       front_end.option("battles"));
}

std::string undetected_sentence(const std::vector<Estimate>& changes) {
    double reach = 0;
    for (const Estimate& change : changes) reach = std::max(reach, change.reach_from(0));
    if (reach == 0) return "Every battle went exactly as before.";
    return "A change of up to " + percentage_points(reach) + " could be missed.";
}

} // namespace muster::report
