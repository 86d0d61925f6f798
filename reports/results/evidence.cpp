#include "reports/files/toml_export.hpp"
#include "reports/numbers.hpp"
#include "reports/print/printed_units.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/offers.hpp"
#include "reports/results/sections.hpp"

#include <fmt/core.h>

// What leads from a report's findings to their evidence, their battles and trials of their fixes.
namespace muster::report {
namespace {

/// These keep the file under 3 MB.
constexpr std::size_t most_duels = 72;
constexpr std::size_t most_charted_duels = 36;
constexpr std::size_t most_mapped_duels = 6;
constexpr std::size_t battle_bytes = 1'200'000;

/// About what the event takes in the viewer's log and its data.
std::size_t bytes_of(const ReplayEvent& event) {
    return 130 + event.text.size() + 110 * event.changes.size();
}

std::size_t bytes_of(const Replay& replay) {
    std::size_t bytes = 0;
    for (const ReplayEvent& event : replay.events) bytes += bytes_of(event);
    return bytes;
}

/// Its opening events, as many as fit.
Replay shortened(Replay replay, std::size_t room) {
    std::size_t bytes = 0;
    std::erase_if(replay.events,
                  [&](const ReplayEvent& event) { return (bytes += bytes_of(event)) > room; });
    return replay;
}

/// The room of each battle. Short ones leave theirs to the long ones.
std::size_t room_for_each(const std::vector<ExampleBattle>& examples) {
    auto sizes =
        transformed(examples, [](const ExampleBattle& each) { return bytes_of(*each.replay); });
    std::ranges::sort(sizes);
    std::size_t left = battle_bytes;
    for (std::size_t count = sizes.size(); const std::size_t size : sizes) {
        if (size > left / count) return left / count;
        left -= size;
        --count;
    }
    return battle_bytes;
}

std::optional<Suggestion> list_trial(const Fix& fix, const ReportStudy& study) {
    std::vector<int> lists{fix.list};
    for (int other = 0; other < study.basis.inputs->list_count(); ++other) {
        if (other != fix.list) lists.push_back(other);
    }
    std::optional<Suggestion> request = request_with_lists(study.basis, lists);
    if (!request) return std::nullopt;
    request->inputs.settings.push_back(lines_setting(fix.document));
    return duel_or_matrix(*request);
}

/// A duel shows the seats and the draws, so one match-up tries the change.
std::optional<Suggestion> scenario_trial(const Finding& finding, const ReportStudy& study) {
    if (!finding.example) return std::nullopt;
    const Fix& fix = *finding.fix;
    const PerSide<int> lists = *study.examples[*finding.example].lists;
    Suggestion request = duel_request(study.basis, lists, finding.object);
    std::vector<Setting>& settings = request.inputs.settings;
    std::ranges::copy(fix.settings, std::back_inserter(settings));
    if (fix.percent) {
        const int share =
            study.basis.inputs->armies[lists[finding.subject]]->points * *fix.percent / 100;
        settings.push_back(swapping_seats(false));
        settings.push_back(
            Setting::of({"points"}, Node::of_number(share), Setting::Input::list, finding.subject));
    }
    return request;
}

std::optional<Suggestion> fix_trial(const Finding& finding, const ReportStudy& study) {
    Suggestion changed = report_request(study);
    std::ranges::copy(finding.fix->settings, std::back_inserter(changed.inputs.settings));
    switch (finding.kind) {
    case Finding::Kind::list:
    case Finding::Kind::matchup: return list_trial(*finding.fix, study);
    case Finding::Kind::troop:
    case Finding::Kind::part:
        changed.inputs.lists.clear();
        changed.inputs.catalogue = name_of(study.basis.inputs->sources.catalogue);
        std::erase_if(changed.inputs.settings,
                      [](const Setting& each) { return each.input == Setting::Input::list; });
        changed.command = "price";
        changed.sampling = {.seed = study.sampling.seed, .band = study.sampling.band};
        if (const Count battles = price_battles_for(study.sampling); battles != usual_price_battles)
            changed.sampling.battles = battles;
        return changed;
    case Finding::Kind::initiative: return changed;
    default: return scenario_trial(finding, study);
    }
}

std::string watch_sentence(const ExampleBattle& example) {
    if (example.lists) return "";
    const Army& army = *example.matchup.armies[0];
    const Names units = transformed(example.watched, [&](int line) {
        return fmt::format("{} {}", army.lines[line].count,
                           printed_unit(*example.matchup.catalogue, army.lines[line].unit));
    });
    return " These lists are from the price's trial, and are at about equal points. Watch the "
           "first list's " +
           listed(units) + ".";
}

/// `rank` is the cell's place among the most uneven.
Inset duel_inset(const ReportStudy& study, std::size_t rank, const FrontEnd& front_end) {
    const Cell& cell = study.matrix.overall.cells[rank];
    const Names lists = list_names(*study.basis.inputs);
    const Names names{lists[cell.first], lists[cell.second]};
    const auto detail = std::make_shared<Page>();
    detail->say(verdict_sentence(cell.score, cell.verdict, names, study.basis.band));
    if (favours_a_side(cell.verdict)) detail->say(explanation_of(cell, study));
    Links links{{{"What is in " + names[0], list_id(cell.first)},
                 {"What is in " + names[1], list_id(cell.second)}}};
    const PerSide<int> both{cell.first, cell.second};
    if (const auto example = std::ranges::find(study.examples, both, &ExampleBattle::lists);
        example != study.examples.end())
        links.items.insert(links.items.begin(),
                           {"Watch a battle", battle_id(example - study.examples.begin()), true});
    detail->add(std::move(links));
    const std::size_t earlier = rank * study.tournaments.size();
    for (const ScenarioDuel& played : study.matrix.duels) {
        if (played.lists != both || played.duel.battles == 0) continue;
        if (study.tournaments.size() > 1)
            detail->subsection("In " + played.duel.matchup.scenario->name);
        Offers offers;
        if (earlier < most_duels) {
            add_casualties(*detail, played.duel, names);
            if (earlier < most_charted_duels) add_turns(*detail, played.duel, names);
            if (earlier < most_mapped_duels) add_places(*detail, played.duel, names);
            add_causes(*detail, played.duel, names);
            offers = example_replays(played.duel, study.basis, both, played.scenario, front_end);
        }
        offers.items.insert(
            offers.items.begin(),
            offer("the whole duel", duel_request(study.basis, both, played.scenario), front_end));
        detail->add(std::move(offers));
    }
    return {duel_id(cell), names[0] + " against " + names[1], detail};
}

} // namespace

Suggestion report_request(const ReportStudy& study) {
    const int best_of = study.pricing.best_of;
    return {.command = "report",
            .inputs = study.basis.inputs->sources.names,
            .sampling = study.sampling,
            .hold = study.pricing.hold,
            .best_of = best_of == usual_best_of ? std::nullopt : std::optional{best_of}};
}

std::string duel_id(const Cell& cell) {
    return fmt::format("duel-{}-{}", cell.first + 1, cell.second + 1);
}
std::string battle_id(std::size_t battle) { return fmt::format("battle-{}", battle + 1); }
std::string list_id(int list) { return fmt::format("list-{}", list + 1); }

std::span<const Cell> cells_with_duels(const ReportStudy& study) {
    const std::vector<Cell>& cells = study.matrix.overall.cells;
    std::size_t count = study.basis.inputs->armies.size() > most_in_score_table
                            ? 0
                            : most_duels / study.tournaments.size();
    for (std::size_t at = 0; at < std::min(cells.size(), most_explained); ++at) {
        if (favours_a_side(cells[at].verdict)) count = std::max(count, at + 1);
    }
    return std::span{cells}.first(std::min(cells.size(), count));
}

std::vector<Inset> duel_insets(const ReportStudy& study, const FrontEnd& front_end) {
    std::vector<Inset> insets(cells_with_duels(study).size());
    for (std::size_t rank = 0; Inset & inset : insets) inset = duel_inset(study, rank++, front_end);
    return insets;
}

Links evidence_of(const Finding& finding, const ReportStudy& study) {
    using enum Finding::Kind;
    const Names names = list_names(*study.basis.inputs);
    Links links;
    const auto add_list = [&](int place) {
        links.items.push_back({"What is in " + names[place], list_id(place)});
    };
    if (finding.example)
        links.items.push_back({"Watch a battle", battle_id(*finding.example), true});
    if (finding.example && (finding.kind == list || finding.kind == matchup)) {
        for (const Cell& cell : cells_with_duels(study)) {
            if (study.examples[*finding.example].lists == PerSide<int>{cell.first, cell.second})
                links.items.push_back(
                    {names[cell.first] + " against " + names[cell.second], duel_id(cell)});
        }
    }
    switch (finding.kind) {
    case list:
        links.items.push_back({"The ratings", "ratings"});
        add_list(finding.subject);
        break;
    case matchup:
        add_list(finding.subject);
        add_list(finding.object);
        break;
    case troop: links.items.push_back({"The troops' prices", "troop-prices"}); break;
    case part: links.items.push_back({"The parts' prices", "part-prices"}); break;
    case dead_rule: add_list(finding.object); [[fallthrough]];
    default: links.items.push_back({"How the game plays", "game"});
    }
    return links;
}

Offers trials_of(const Finding& finding, const ReportStudy& study, const FrontEnd& front_end) {
    if (!finding.fix || finding.fix->steps.empty() || finding.mended_with) return {};
    const std::optional<Suggestion> trial = fix_trial(finding, study);
    if (!trial) return {};
    return {{offer(finding.fix->helps() ? "try the fix" : "try the nearest change", *trial,
                   front_end)}};
}

void add_example_battles(Page& page, const ReportStudy& study) {
    const std::size_t room = room_for_each(study.examples);
    for (std::size_t at = 0; const ExampleBattle& example : study.examples) {
        const ReplayStudy battle{study.basis, example.matchup, example.number, *example.replay};
        const auto shown = std::make_shared<const Replay>(shortened(battle.replay, room));
        const auto detail = std::make_shared<Page>();
        detail->say(outcome_sentence(battle) + " One battle is an example, and proves nothing." +
                    watch_sentence(example));
        if (shown->events.size() < battle.replay.events.size())
            detail->aside(fmt::format(
                "To keep this file small, it has the first {} of the battle's {} steps.",
                grouped(std::ssize(shown->events)), grouped(std::ssize(battle.replay.events))));
        detail->add(viewer_of(example.matchup, shown));
        page.add(Inset{battle_id(at++), battle_title(battle), detail, true});
    }
}

} // namespace muster::report
