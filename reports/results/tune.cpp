#include "reports/files/toml_export.hpp"
#include "reports/numbers.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/caveats.hpp"
#include "reports/results/offers.hpp"
#include "reports/results/pages.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

Names field_names(const TuneStudy& study) {
    Names names = list_names(*study.basis.inputs);
    if (study.origin) names.erase(names.begin());
    return names;
}

std::string steps_text(const Pick& pick) {
    return pick.steps.empty() ? "no change" : listed(pick.steps);
}

Record pick_data(const Pick& pick, const Names& field) {
    const auto units = transformed(pick.army->lines, [](const Line& line) {
        return Record{{"troop", line.unit.troop}, {"count", line.count}};
    });
    DataList against;
    for (const Estimate& score : pick.against) {
        against.emplace_back(Record{{"name", field[against.size()]}, {"score", score}});
    }
    return {{"units", units},
            {"list", typed_text(*pick.army)},
            {"points", pick.army->points},
            {"size", pick.army->size},
            {"score", pick.score},
            {"verdict", verdict_key(pick.verdict)},
            {"against", against},
            {"changes", pick.changes},
            {"steps", pick.steps},
            {"faction", pick.faction != nullptr ? Data{pick.faction->name} : Data{}}};
}

Intervals chart_of(const TuneStudy& study) {
    Intervals chart{{"score against the field, in %", 100, 0.5, study.basis.band},
                    "score",
                    study.origin ? "as it stands" : "",
                    {}};
    for (const Pick& pick : study.picks) {
        chart.rows.push_back({study.origin ? steps_text(pick) : typed_text(*pick.army),
                              pick.score,
                              score_text(pick.score),
                              {}});
        if (study.origin) chart.rows.back().mark = study.origin->score.value;
    }
    return chart;
}

/// Why the list is left as it is.
std::string unchanged_sentence(const TuneStudy& study, const FrontEnd& front_end) {
    if (study.advice == Advice::keep) return "It needs no change.";
    const Pick& choice = study.picks[study.choice_withdrawn ? 1 : 0];
    if (study.origin->mostly_draws && choice.mostly_draws)
        return "Most battles are draws, with or without a change, so the score says little. The "
               "list is left as it is.";
    if (study.lists_tried <= 1)
        return fmt::format("No change was tried, so the list is left as it is. Give more {}, or "
                           "allow more with {}, {} and {} if those leave nothing to change.",
                           front_end.option("battles"), front_end.option("only"),
                           front_end.option("max"), front_end.option("min"));
    std::string text = "No change is shown to do better, so the list is left as it is.";
    if (study.choice_withdrawn) {
        text += fmt::format(" The search's choice ({}) scored {} when it was played again.",
                            steps_text(choice), percent_range(choice.score));
    }
    return fmt::format("{} More {} may {}.", text, front_end.option("battles"),
                       !study.swaps && study.origin->verdict == Verdict::undecided
                           ? "show whether it needs one"
                           : "find one");
}

std::string change_sentence(const TuneStudy& study, const FrontEnd& front_end) {
    const Pick& best = study.picks.front();
    if (study.swaps && study.origin_fault.empty()) {
        return fmt::format(
            "The best change found, of up to {}: {}. It then costs {} instead of {}, "
            "and gains {} percentage points on the same dice.",
            counted(*study.swaps, study.basis.inputs->vocabulary().unit), steps_text(best),
            best.army->points, study.origin->army->points, change_range(*study.gain, 100));
    }
    std::string lead = "To even it";
    if (best.verdict == Verdict::undecided) lead = "The most promising change";
    if (favours_a_side(best.verdict)) lead = "No change was found that evens it. The nearest";
    if (!study.origin_fault.empty())
        lead = "It must change, because " + study.origin_fault +
               (study.swaps ? ". The strongest list found within the limits"
                            : ". The list within the limits that was found nearest to even");
    return fmt::format(
        "{}: {}. It then costs {} instead of {}, and scores {}{}.", lead, steps_text(best),
        best.army->points, study.origin->army->points, percent_range(best.score),
        !study.swaps && best.verdict == Verdict::undecided
            ? ", which may lie inside or outside the band. More " +
                  front_end.option(study.basis.practice_battles > 0 ? "practice" : "battles") +
                  " may settle it"
            : "");
}

/// The best list, or the smallest change, and what it scores.
std::string tune_sentence(const TuneStudy& study, const FrontEnd& front_end) {
    const Pick& best = study.picks.front();
    const bool untried = study.lists_tried == 0 && study.advice != Advice::keep;
    if (!study.basis.complete || untried || !is_measured(best.score)) {
        std::string first =
            "The first list below is within the limits, but is not shown to be the best.";
        if (study.origin && study.advice != Advice::change) first = "The list is left as it is.";
        if (!study.origin_fault.empty())
            first = "The list must change, because " + study.origin_fault + ". " + first;
        return undecided_sentence(study.basis, "choose a list", front_end) + " " + first;
    }
    if (!study.origin) {
        return fmt::format(
            "The strongest list found for {} points is {}{}. It costs {}, and scores {}.",
            *study.points, typed_text(*best.army),
            best.faction != nullptr ? " (" + best.faction->title + ")" : "", best.army->points,
            percent_range(best.score));
    }
    return fmt::format("{} scores {}{}. {}", study.origin->army->name,
                       percent_range(study.origin->score),
                       study.swaps ? "" : ", where " + band_text(study.basis.band) + " is even",
                       study.advice == Advice::change ? change_sentence(study, front_end)
                                                      : unchanged_sentence(study, front_end));
}

/// The order of the picks was settled before their scores were measured, so it may be belied.
void warn_of_runners_up(Page& page, const TuneStudy& study, const FrontEnd& front_end) {
    const Pick& best = study.picks.front();
    for (const Pick& pick : study.picks) {
        const bool better = study.origin && !study.swaps
                                ? pick.verdict == Verdict::balanced && favours_a_side(best.verdict)
                                : pick.score.value > best.score.high;
        if (!better) continue;
        return page.warn(fmt::format(
            "a runner-up ({}) did better in the last battles, with {}, so the first choice is in "
            "doubt. More {} would choose more surely.",
            study.origin ? steps_text(pick) : typed_text(*pick.army), percent_range(pick.score),
            front_end.option("battles")));
    }
}

std::string search_sentence(const TuneStudy& study) {
    std::string text = "The search tried " + counted(study.lists_tried, "list") + ".";
    if (study.basis.practice_battles > 0)
        text += study.origin
                    ? " It led them as the unchanged list had practised, and the scores here are "
                      "after practice."
                    : " It played them unpractised, and the scores here are after practice.";
    if (study.picks.size() > 1 && !study.choice_withdrawn)
        text += " One set of battles put these in order, and their scores are from another, so a "
                "runner-up may show a little better.";
    return text;
}

/// The pick against the field, if the settings can be put that way.
std::optional<Suggestion> trial_of(const Pick& pick, const TuneStudy& study) {
    Suggestion request = request_like(study.basis);
    if (study.origin) {
        request.inputs.settings.push_back(lines_setting(pick.document));
    } else if (std::ranges::any_of(request.inputs.settings, [](const Setting& each) {
                   return each.input == Setting::Input::list;
               })) {
        return std::nullopt;
    } else {
        request.inputs.lists.insert(request.inputs.lists.begin(), typed_text(*pick.army));
    }
    return duel_or_matrix(request);
}

Grid picks_grid(const TuneStudy& study, const FrontEnd& front_end) {
    Grid grid{{study.origin ? "change" : "list", ">points",
               ">" + study.basis.inputs->vocabulary().unit + "s", ">score"},
              {}};
    for (const Pick& pick : study.picks) {
        grid.rows.push_back({study.origin ? steps_text(pick) : typed_text(*pick.army),
                             grouped(pick.army->points), grouped(pick.army->size),
                             score_text(pick.score)});
        const std::optional<Suggestion> trial = trial_of(pick, study);
        grid.requests.push_back(trial ? front_end.request_data(*trial) : Record{});
    }
    return grid;
}

Record tune_data(const TuneStudy& study) {
    const Names field = field_names(study);
    const auto others = transformed(std::span{study.picks}.subspan(1),
                                    [&](const Pick& pick) { return pick_data(pick, field); });
    return {{"advice", study.advice ? Data{advice_key(*study.advice)} : Data{}},
            {"best", pick_data(study.picks.front(), field)},
            {"runners_up", others},
            {"from", study.origin ? Data{pick_data(*study.origin, field)} : Data{}},
            {"gain", study.advice == Advice::change ? Data{study.gain} : Data{}},
            {"lists_tried", study.lists_tried}};
}

} // namespace

std::string tune_source(const TuneStudy& study, const FrontEnd& front_end) {
    const Names settings = texts_of(study.basis.inputs->sources.names.settings);
    return fmt::format(
        "{} by Muster {} against {}, seed {}{}",
        study.advice.value_or(Advice::change) == Advice::change ? "Found" : "Left unchanged",
        version(), some_of(field_names(study), 4), study.basis.seed,
        settings.empty() ? "" : ", with " + front_end.option("set") + " " + some_of(settings, 4));
}

Page page_of(const TuneStudy& study, const FrontEnd& front_end) {
    const Names field = field_names(study);
    Page page =
        begin_page("tune",
                   fmt::format("Tuning against {}, in {}: {} battles", some_of(field, 3),
                               scenarios_text(*study.basis.inputs), grouped(study.basis.battles)),
                   study.basis);
    page.put(tune_data(study));
    page.answer(tune_sentence(study, front_end));
    if (study.basis.complete && study.starting_lists_untried > 0) {
        page.warn(fmt::format(
            "the battles ran out before the search had tried {} of the lists that it starts "
            "from, so a far better one may exist. Give more {}.",
            grouped(study.starting_lists_untried), front_end.option("battles")));
    }
    warn_of_runners_up(page, study, front_end);
    page.section(study.picks.size() > 1 ? "The best, and the runners-up" : "The list");
    page.add(chart_of(study));
    page.add(picks_grid(study, front_end));
    if (study.basis.complete && study.lists_tried > 0) page.aside(search_sentence(study));
    const Pick& best = study.picks.front();
    for (const std::string& note : best.army->notes) page.aside(note);
    if (field.size() > 1) {
        Grid grid{{"the best list, against", ">score"}, {}};
        for (const Estimate& score : best.against)
            grid.rows.push_back({field[grid.rows.size()], score_text(score)});
        page.add(std::move(grid));
    }
    add_basis(page, study.basis);
    return page;
}

} // namespace muster::report
