// Why a lopsided match-up is so, from what its battles show.

#include "reports/numbers.hpp"
#include "reports/print/printed_units.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/sections.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

/// A list is called the dearer if it costs this share more.
constexpr double dearer_share = 0.05;
/// A match-up is called a counter if it lies this far beyond what the ratings predict.
constexpr double counter_edge = 0.05;

std::size_t largest_of(const std::vector<Estimate>& amounts) {
    return std::ranges::max_element(amounts, {}, &Estimate::value) - amounts.begin();
}

/// Empty unless the winner costs noticeably more.
std::string extra_points_text(const Duel& duel, Side winner) {
    const int extra =
        duel.matchup.armies[winner]->points - duel.matchup.armies[other(winner)]->points;
    if (std::ranges::all_of(duel.matchup.armies, &Army::is_priced) &&
        extra > dearer_share * duel.matchup.armies[other(winner)]->points)
        return fmt::format("with {} more points", extra);
    return "";
}

std::string standing_text(const Cell& won, const Duel& duel, Side winner) {
    if (std::string dearer = extra_points_text(duel, winner); !dearer.empty()) return dearer;
    return won.score.low > won.expected + counter_edge
               ? fmt::format("as a counter, where their ratings give {}",
                             percent({won.expected, 0, 1}))
               : "mostly as the stronger list";
}

/// What does the damage, if any is done.
std::string damage_text(const Duel& duel, Side winner) {
    const Vocabulary& words = duel.matchup.system->vocabulary();
    const SideResult& loser = duel.sides[other(winner)];
    const double lost = loser.casualties.mean.value;
    if (lost < 0.5) return "";
    std::map<std::string, double> kills;
    for (std::size_t at = 0; const Line& line : duel.matchup.armies[winner]->lines)
        kills[printed_troop(*duel.matchup.catalogue, line.unit)] +=
            duel.sides[winner].lines[at++].kills.value;
    const auto deadliest =
        std::ranges::max_element(kills, {}, [](const auto& entry) { return entry.second; });
    const std::size_t cause = largest_of(loser.losses_by_cause);
    return fmt::format(" ({:.0f}% of those '{}'{})",
                       100 * loser.losses_by_cause[cause].value / lost, words.causes[cause].label,
                       deadliest->second > 0 ? ", with most kills by " + deadliest->first : "");
}

std::string manner_text(const Duel& duel, Side winner) {
    const Vocabulary& words = duel.matchup.system->vocabulary();
    const auto losses = [&](Side side) {
        return fmt::format("{:.1f} of {}", duel.sides[side].casualties.mean.value,
                           duel.matchup.armies[side]->size);
    };
    const std::size_t ending = largest_of(duel.character.endings);
    return fmt::format("it loses {} {}s to the enemy's {}{}, and {} of games end in '{}'.",
                       losses(winner), words.unit, losses(other(winner)), damage_text(duel, winner),
                       percent(duel.character.endings[ending]), words.endings[ending].label);
}

} // namespace

std::string explanation_of(const Duel& duel, const Names& names) {
    const Side winner = duel.verdict == Verdict::favours_first ? 0 : 1;
    const std::string dearer = extra_points_text(duel, winner);
    return fmt::format("{} scores {} against {}{}: {}", names[winner],
                       percent(duel.sides[winner].score), names[other(winner)],
                       dearer.empty() ? "" : ", " + dearer, manner_text(duel, winner));
}

std::string explanation_of(const Cell& cell, const ReportStudy& study) {
    const Cell won = cell.from_favourite();
    const Side winner = won.first == cell.first ? 0 : 1;
    // Of several scenarios, it describes the one where the winner does best.
    const Duel& duel =
        std::ranges::max_element(study.matrix.duels, {}, [&](const ScenarioDuel& played) {
            return played.lists == PerSide<int>{cell.first, cell.second}
                       ? played.duel.sides[winner].score.value
                       : -1;
        })->duel;
    const Names names = list_names(*study.basis.inputs);
    return fmt::format("{} scores {} against {}, {}: {}{}", names[won.first], percent(won.score),
                       names[won.second], standing_text(won, duel, winner),
                       study.tournaments.size() > 1 ? "in " + duel.matchup.scenario->name + " "
                                                    : "",
                       manner_text(duel, winner));
}

} // namespace muster::report
