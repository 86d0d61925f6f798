#include "reports/numbers.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/pages.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

using Measure = MeasureCheck::Measure;

std::string measure_key(Measure measure) {
    return word(measure, {"winners", "casualties", "turns"});
}

/// A score lies from 0 to 1, which bounds its gap.
Estimate gap_of(Measure measure, const GroupGap& group) {
    return measure == Measure::winners ? group.gap().within(-group.predicted, 1 - group.predicted)
                                       : group.gap();
}

std::string played_text(const PlaytestStudy& study, const PlayedMatchup& matchup) {
    const Inputs& inputs = *study.basis.inputs;
    const Names names = list_names(inputs);
    return fmt::format(
        "{} against {}{}", names[matchup.lists[0]], names[matchup.lists[1]],
        inputs.scenarios.size() > 1 ? ", in " + inputs.scenarios[matchup.scenario]->name : "");
}

std::string view_text(const PlaytestStudy& study, const GamesInView& view) {
    switch (view.kind) {
    case GamesInView::Kind::favourites: return "the lists that Muster favours";
    case GamesInView::Kind::firsts: return "the lists that are named first";
    case GamesInView::Kind::list: return list_names(*study.basis.inputs)[view.subject];
    case GamesInView::Kind::matchup: return played_text(study, study.matchups[view.subject]);
    default: return "all the games";
    }
}

std::string gap_text(const PlaytestStudy& study, Measure measure, const GamesInView& view) {
    const std::string where =
        "in " + counted(view.games, "game") +
        (view.kind == GamesInView::Kind::all ? "" : " of " + view_text(study, view));
    const GroupGap& gap = view.gap;
    if (measure == Measure::winners)
        return fmt::format("{}, the score was {}, where Muster gives {}", where,
                           percent({gap.observed, 0, 1}), percent({gap.predicted, 0, 1}));
    if (measure == Measure::turns)
        return fmt::format("{}, a game lasted {:.1f} turns, where Muster gives {:.1f}", where,
                           gap.observed, gap.predicted);
    return fmt::format("{}, {:.1f} {}s were lost in a game, where Muster gives {:.1f}", where,
                       gap.observed, study.basis.inputs->vocabulary().unit, gap.predicted);
}

std::string playtests_sentence(const PlaytestStudy& study) {
    if (study.checks.empty()) return "The run was cut short, so the games were not judged.";
    const std::string games = counted(study.games, "game");
    const auto differing = std::ranges::find_if(study.checks, &MeasureCheck::differs);
    if (differing != study.checks.end()) {
        return fmt::format("The {} and Muster disagree on the {}: {}.", games,
                           measure_key(differing->measure),
                           gap_text(study, differing->measure, differing->worst));
    }
    if (study.possible_gap >= 0.5)
        return fmt::format("No disagreement with Muster is shown in {}, but so few could hide "
                           "almost any gap in score.",
                           games);
    return fmt::format("{} A gap in score of up to {} over all of them could be hidden, and a "
                       "larger one in any one match-up.",
                       study.verdict == PlaytestStudy::Verdict::agrees
                           ? fmt::format("The {} agree with Muster.", games)
                           : fmt::format("No disagreement with Muster is shown in {}, but that is "
                                         "too few to show that they agree.",
                                         games),
                       percentage_points(study.possible_gap));
}

Record playtests_data(const PlaytestStudy& study) {
    const Inputs& inputs = *study.basis.inputs;
    const Names names = list_names(inputs);
    const auto matchups = transformed(study.matchups, [&](const PlayedMatchup& each) {
        return Record{{"first", names[each.lists[0]]},
                      {"second", names[each.lists[1]]},
                      {"scenario", inputs.scenarios[each.scenario]->name},
                      {"games", each.games},
                      {"observed", each.observed},
                      {"predicted", each.predicted}};
    });
    const auto view_data = [&](Measure measure, const GamesInView& view) {
        return Record{{"name", view_text(study, view)},
                      {"games", view.games},
                      {"observed", view.gap.observed},
                      {"predicted", view.gap.predicted},
                      {"gap", gap_of(measure, view.gap)}};
    };
    const auto checks = transformed(study.checks, [&](const MeasureCheck& check) {
        return Record{{"measure", measure_key(check.measure)},
                      {"differs", check.differs},
                      {"p_value", check.p_value},
                      {"overall", view_data(check.measure, check.overall)},
                      {"worst", view_data(check.measure, check.worst)}};
    });
    return {{"games", study.games},
            {"verdict", word(study.verdict, {"agrees", "disagrees", "undecided"})},
            {"possible_gap", study.possible_gap},
            {"matchups", matchups},
            {"checks", checks}};
}

void add_checks(Page& page, const PlaytestStudy& study) {
    if (study.checks.empty()) return;
    page.section("Where they differ most");
    page.add(Bullets{transformed(study.checks, [&](const MeasureCheck& check) {
        const bool scores = check.measure == Measure::winners;
        return fmt::format(
            "{}: {}. {} For {}, the real figure less Muster's is {}{}.",
            capitalised(measure_key(check.measure)), gap_text(study, check.measure, check.worst),
            check.differs ? "That is more than chance explains." : "That could be chance.",
            view_text(study, check.overall),
            change_range(gap_of(check.measure, check.overall.gap), scores ? 100 : 1),
            scores ? " percentage points" : "");
    })});
}

void add_played(Page& page, const PlaytestStudy& study) {
    page.section("Match-ups");
    Intervals chart{{"score of the first list, in %", 100, 0.5, {}}, "real games", "Muster", {}};
    Grid grid{{"match-up", ">games", ">real score", ">Muster's"}, {}};
    for (const PlayedMatchup& each : study.matchups) {
        const std::string name = played_text(study, each);
        chart.rows.push_back(
            {name, each.observed, percent_range(each.observed), each.predicted.value});
        grid.rows.push_back({name, grouped(each.games), percent_range(each.observed),
                             percent_range(each.predicted)});
    }
    page.add(std::move(chart));
    page.add(std::move(grid));
}

} // namespace

Page page_of(const PlaytestStudy& study) {
    Page page =
        begin_page("playtests",
                   fmt::format("{} beside {} battles, in {}", counted(study.games, "real game"),
                               grouped(study.basis.battles), scenarios_text(*study.basis.inputs)),
                   study.basis);
    page.put(playtests_data(study));
    page.answer(playtests_sentence(study));
    add_checks(page, study);
    add_played(page, study);
    page.aside("The games are taken to be independent. If the stronger player always takes one "
               "list, a gap may be the player's and not the list's.");
    add_basis(page, study.basis);
    return page;
}

} // namespace muster::report
