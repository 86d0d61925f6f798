#include "reports/numbers.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/caveats.hpp"
#include "reports/results/offers.hpp"
#include "reports/results/pages.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

std::string pairing_text(const Names& names, PerSide<int> lists) {
    return names[lists[0]] + " against " + names[lists[1]];
}

Names cause_keys(const DiffStudy& study, const MovedMatchup& matchup) {
    return transformed(matchup.causes,
                       [&](std::size_t change) { return study.changes[change].change.key(); });
}

Record diff_data(const DiffStudy& study, const Names& names) {
    const auto changes = transformed(study.changes, [&](const ChangeEffect& each) {
        return Record{{"key", each.change.key()},
                      {"old", each.change.values[0]},
                      {"new", each.change.values[1]},
                      {"effect", each.effect},
                      {"can_differ", each.effect ? Data{each.can_differ} : Data{}},
                      {"first", each.lists ? Data{names[(*each.lists)[0]]} : Data{}},
                      {"second", each.lists ? Data{names[(*each.lists)[1]]} : Data{}}};
    });
    const auto matchups = transformed(study.matchups, [&](const MovedMatchup& each) {
        const Shift& shift = each.shift;
        return Record{{"first", names[shift.lists[0]]},
                      {"second", names[shift.lists[1]]},
                      {"before", shift.before},
                      {"after", shift.after},
                      {"change", shift.change},
                      {"sure", shift.sure()},
                      {"causes", cause_keys(study, each)},
                      {"can_differ", each.can_differ}};
    });
    const auto lists = transformed(study.lists, [](const RevisedList& list) {
        return Record{{"name", list.name},
                      {"points_before", list.points[0]},
                      {"points_after", list.points[1]},
                      {"legal_before", list.faults[0].empty()},
                      {"legal_after", list.faults[1].empty()}};
    });
    return {
        {"old", study.old_name}, {"changes", changes}, {"matchups", matchups}, {"lists", lists}};
}

std::string moves_sentence(const DiffStudy& study, const Names& names, const FrontEnd& front_end) {
    if (study.matchups.empty())
        return "No match-up was played, because that takes two lists that both catalogues can "
               "make.";
    const auto is_sure = [](const MovedMatchup& each) { return each.shift.sure(); };
    const auto largest = std::ranges::find_if(study.matchups, is_sure);
    const std::string all = counted(std::ssize(study.matchups), "match-up");
    const auto altered = std::ranges::count_if(study.matchups, &MovedMatchup::can_differ);
    if (altered == 0) return "It cannot change how these lists fight.";
    if (largest == study.matchups.end()) {
        if (!study.basis.complete)
            return undecided_sentence(study.basis, "show whether a match-up moves", front_end);
        return fmt::format(
            "It touches {} of {}, and these battles show no change in {}. {}", altered, all,
            altered == 1 ? "it" : "them",
            undetected_sentence(transformed(study.matchups, [](const MovedMatchup& each) {
                return each.shift.corrected_change;
            })));
    }
    return fmt::format(
        "It is shown to move {} of {}. The largest move is {}, from {} to {}{}.",
        std::ranges::count_if(study.matchups, is_sure), all,
        pairing_text(names, largest->shift.lists), percent(largest->shift.before),
        percent(largest->shift.after),
        largest->causes.empty() ? "" : ", mainly through " + cause_keys(study, *largest).front());
}

void add_values(Page& page, const DiffStudy& study, const Names& names) {
    page.section("Values that changed");
    Grid values{{"key", "old", "new"}, {}};
    Grid effects{{"key", ">effect", "in the match-up that it moves most"}, {}};
    Names untried;
    Names unseen;
    for (const ChangeEffect& each : study.changes) {
        const auto text = [&](Side side) {
            return each.change.texts[side].empty() ? "-" : each.change.texts[side];
        };
        values.rows.push_back({each.change.key(), text(0), text(1)});
        if (!each.effect && !study.matchups.empty()) untried.push_back(each.change.key());
        if (each.can_differ && !each.lists) unseen.push_back(each.change.key());
        if (!each.lists) continue;
        effects.rows.push_back(
            {each.change.key() + (each.whole_entry ? ", with the rest of its entry" : ""),
             change_range(*each.effect, 100), pairing_text(names, *each.lists)});
    }
    page.add(std::move(values));
    if (!untried.empty())
        page.say("These are not valid by themselves, so were not tried alone: " + listed(untried) +
                 ".");
    if (!unseen.empty())
        page.say("These could matter, but no battle that was played went differently for them: " +
                 listed(unseen) + ".");
    if (effects.rows.empty() || !study.basis.complete) return;
    page.section("Those that change how these lists fight");
    page.add(std::move(effects));
    page.aside("An effect is what that change alone does to the first list's score, in percentage "
               "points, on fresh seeds.");
}

void add_revised_lists(Page& page, const DiffStudy& study) {
    Grid grid{{"list", ">points before", ">after", "legality"}, {}};
    for (const RevisedList& list : study.lists) {
        if (!list.changed()) continue;
        const auto points = [&](Side side) {
            return list.points[side] ? grouped(*list.points[side]) : "-";
        };
        std::string legality = list.faults[0].empty() ? "still legal" : "now legal";
        if (!list.faults[1].empty())
            legality = (list.faults[0].empty() ? "no longer legal: " : "still not legal: ") +
                       list.faults[1];
        grid.rows.push_back({list.name, points(0), points(1), legality});
    }
    if (grid.rows.empty()) return;
    page.section("Lists whose cost or legality changed");
    page.add(std::move(grid));
    page.aside(not_refilled);
}

void add_moves(Page& page, const DiffStudy& study, const Names& names, const FrontEnd& front_end) {
    Intervals chart{
        {"score of the first list, in %", 100, 0.5, study.basis.band}, "after", "before", {}};
    Grid grid{{"match-up", ">before", ">after", ">change", "moved by"}, {}};
    for (const MovedMatchup& each : study.matchups) {
        const Shift& shift = each.shift;
        if (!shift.sure()) continue;
        const std::string name = pairing_text(names, shift.lists);
        grid.requests.push_back(front_end.request_data(duel_request(study.basis, shift.lists)));
        chart.rows.push_back({name, shift.after, percent_range(shift.after), shift.before.value});
        grid.rows.push_back(
            {name, percent(shift.before), percent(shift.after), change_range(shift.change, 100),
             each.causes.empty() ? "no one change alone" : some_of(cause_keys(study, each), 3)});
    }
    if (grid.rows.empty()) return;
    page.section("Match-ups that moved");
    page.add(std::move(chart));
    page.add(std::move(grid));
    page.aside(
        "A match-up is listed only if it is shown to move, allowing for the number of match-ups.");
}

} // namespace

Page page_of(const DiffStudy& study, const FrontEnd& front_end) {
    const Inputs& inputs = *study.basis.inputs;
    const Names names = list_names(inputs);
    Page page = begin_study("diff", "From " + study.old_name + " to " + inputs.catalogue->name,
                            study.basis);
    page.put(diff_data(study, names));
    if (study.changes.empty()) {
        page.answer("The two catalogues have the same values.");
    } else {
        page.answer(fmt::format("The revision changes {}, and the cost or legality of {} of {}. {}",
                                counted(std::ssize(study.changes), "value"),
                                std::ranges::count_if(study.lists, &RevisedList::changed),
                                counted(std::ssize(study.lists), "list"),
                                moves_sentence(study, names, front_end)));
        add_values(page, study, names);
    }
    add_revised_lists(page, study);
    add_moves(page, study, names, front_end);
    add_basis(page, study.basis);
    return page;
}

} // namespace muster::report
