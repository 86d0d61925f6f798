#include "reports/numbers.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/sections.hpp"

#include <fmt/core.h>

// What a report's changes do as one set.
namespace muster::report {
namespace {

/// The lists whose cost or units change.
std::vector<int> changed_lists(const ReportStudy& study) {
    std::vector<int> lists;
    const Inputs& before = *study.basis.inputs;
    for (int list = 0; list < before.list_count(); ++list) {
        if (!study.together->steps[list].empty() ||
            study.together->inputs->armies[list]->points != before.armies[list]->points)
            lists.push_back(list);
    }
    return lists;
}

std::string contents_sentence(const ChangeSet& set) {
    const auto prices = std::ranges::count_if(set.settings, changes_catalogue);
    const auto lists = std::ranges::count(set.steps, false, &Names::empty);
    Names parts;
    if (prices > 0) parts.emplace_back("the prices that the table below suggests");
    if (lists > 0) parts.push_back("changes to " + counted(lists, "list"));
    for (const Setting& setting : set.settings) {
        if (!changes_catalogue(setting)) parts.push_back(setting.text());
    }
    return "The set is " + listed(parts) + ".";
}

std::string result_sentence(const ReportStudy& study) {
    const ChangeSet& set = *study.together;
    if (!set.changes_battles()) return "No list's units change, so their scores stay as they are.";
    const Standings& before = study.matrix.overall;
    const bool evener = Unevenness::of(set.standings).is_below(Unevenness::of(before));
    return fmt::format("With all of it, {}.{}", unevenness_text(before, set.standings),
                       evener ? ""
                              : " So these lists are no more even than they were, and may need "
                                "'muster tune' afterwards.");
}

} // namespace

std::string unevenness_text(const Standings& before, const Standings& after) {
    const Unevenness old = Unevenness::of(before);
    const Unevenness now = Unevenness::of(after);
    return fmt::format(
        "a match-up is typically {:.1f} percentage points from even, where it was {:.1f}, "
        "and {} lopsided, where {} {}",
        100 * now.typical, 100 * old.typical,
        now.lopsided == 1 ? "1 is" : fmt::format("{} are", now.lopsided), old.lopsided,
        old.lopsided == 1 ? "was" : "were");
}

Record unevenness_data(const Standings& standings) {
    const Unevenness found = Unevenness::of(standings);
    return {{"unevenness", found.typical},
            {"worst", found.worst},
            {"lopsided", found.lopsided},
            {"rated_scores", transformed(standings.entrants, &Entrant::rated_score)}};
}

void add_changes_together(Page& page, const ReportStudy& study, const FrontEnd& front_end) {
    if (!study.together) return;
    const ChangeSet& set = *study.together;
    const Inputs& before = *study.basis.inputs;
    page.subsection("All the changes together", "together");
    page.say(contents_sentence(set) + " " + result_sentence(study));
    const Names names = list_names(before);
    Grid grid{{"list", ">points now", ">then", ">rated now", ">then", "change"}, {}};
    const auto rated = [&](const Standings& standings, int list) {
        return set.changes_battles() ? percent(standings.entrants[list].rated_score) : "";
    };
    for (const int list : changed_lists(study)) {
        grid.rows.push_back({names[list], grouped(before.armies[list]->points),
                             grouped(set.inputs->armies[list]->points),
                             rated(study.matrix.overall, list), rated(set.standings, list),
                             listed(set.steps[list])});
    }
    if (grid.rows.empty()) {
        page.say("No list's cost changes.");
    } else {
        page.add(without_empty_columns(std::move(grid)));
    }
    page.aside(fmt::format(
        "To save the set, make this report with {} and a file's name. That file has the "
        "prices, and each changed list or scenario is saved beside it.",
        front_end.option("write")));
}

Data together_data(const ReportStudy& study) {
    if (!study.together) return {};
    const ChangeSet& set = *study.together;
    const Inputs& before = *study.basis.inputs;
    const Names names = list_names(before);
    const auto lists = transformed(changed_lists(study), [&](int list) {
        return Record{{"name", names[list]},
                      {"points_before", before.armies[list]->points},
                      {"points", set.inputs->armies[list]->points},
                      {"steps", set.steps[list]},
                      {"list", typed_text(*set.inputs->armies[list])}};
    });
    return Record{{"set", texts_of(set.settings)},
                  {"lists", lists},
                  {"before", unevenness_data(study.matrix.overall)},
                  {"after", unevenness_data(set.standings)}};
}

std::string report_source(const ReportStudy& study) {
    return fmt::format("{} by the report of Muster {}, from {} battles in {}, seed {}",
                       study.together ? "Changed" : "Left unchanged", version(),
                       grouped(study.basis.battles), scenarios_text(*study.basis.inputs),
                       study.basis.seed);
}

} // namespace muster::report
