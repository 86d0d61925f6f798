#include "sim/studies/fixes/for_findings.hpp"

#include "sim/lists/random_matchups.hpp"
#include "sim/platform/platform.hpp"
#include "sim/statistics/jackknife.hpp"
#include "sim/studies/tune.hpp"
#include "sim/training/variations.hpp"

#include <fmt/core.h>

#include <numeric>

namespace muster {
namespace {

enum FixStage : std::uint8_t { fix_search_stage = 16, fix_confirm_stage, fix_others_stage };

/// Of two lists whose scores differ by less than this, the one with a change fewer is the better.
constexpr double cost_of_a_change = 0.002;

/// What every search shares.
struct FixContext {
    const Inputs& inputs;
    Sampling sampling;
    Count battles;
    Runner& runner;
    Practice practice{*inputs.sources.system, sampling, runner};

    BattleBudget budget(FixStage stage, Count divisor) const {
        return {subkey(sampling.seed, stage), std::max<Count>(battles / 2 / divisor, 1)};
    }
    /// For the one change that another search has chosen.
    Fix confirm(const Proposal& proposal, Count divisor) const {
        return find_fix({.propose = [&](int /*size*/) { return std::vector{proposal}; },
                         .confirmation = budget(fix_confirm_stage, divisor)},
                        runner);
    }
};

/// The tallies of a list against these opponents: as it is, and then as the army.
std::array<std::vector<Tally>, 2> before_and_after(const FixContext& context, int list,
                                                   const std::shared_ptr<const Army>& army,
                                                   const std::vector<int>& opponents,
                                                   BattleBudget budget) {
    const Inputs& inputs = context.inputs;
    const auto pair_with = [&](int other) { return PerSide<int>{list, other}; };
    Baselines before{inputs.matchups(transformed(opponents, pair_with))};
    const Sampling sampling{budget.seed,
                            2 * std::max<Count>(budget.pairs / std::ssize(before.matchups), 1)};
    before.tallies =
        practise_and_play(context.practice, before.matchups, sampling, Detail::grouped);
    std::vector<Matchup> changed = before.matchups;
    for (Matchup& each : changed) each.armies[0] = army;
    std::vector<Tally> after = play_variations(changed, before, sampling, context.practice);
    return {std::move(before.tallies), std::move(after)};
}

std::vector<int> all_but(int list, const Inputs& inputs) {
    std::vector<int> others(inputs.list_count());
    std::iota(others.begin(), others.end(), 0);
    std::erase(others, list);
    return others;
}

/// The smallest legal change within the list's points that evens it against these opponents.
Fix list_fix(const FixContext& context, int list, const std::vector<int>& opponents) {
    const Inputs& inputs = context.inputs;
    Inputs tuned = inputs;
    tuned.factions =
        transformed(inputs.catalogue->factions, [](const Faction& faction) { return &faction; });
    tuned.sources.names.factions.clear();
    tuned.sources.lists = {inputs.sources.lists[list]};
    tuned.armies = {inputs.armies[list]};
    for (const int other : opponents) tuned.armies.push_back(inputs.armies[other]);
    Sampling sampling = context.sampling;
    sampling.seed = subkey(sampling.seed, fix_search_stage);
    // A search needs some hundreds of lists, even in a rough report.
    sampling.battles = std::max(2 * context.battles, std::min<Count>(40 * context.battles, 4000));
    const TuneStudy search =
        study_tune(tuned, {.no_dearer = true}, sampling, context.runner, false);

    // The list as it stands may come first, but the finding has shown that it needs a change.
    const Pick& pick = *std::ranges::min_element(search.picks, {}, [](const Pick& each) {
        return std::pair{each.changes == 0,
                         std::abs(each.score.value - 0.5) + cost_of_a_change * each.changes};
    });
    const auto play = [&](BattleBudget budget) {
        const auto [before, after] = before_and_after(context, list, pick.army, opponents, budget);
        Measurement measured{mean_score(before), mean_score(after), change_of(before, after)};
        if (std::ssize(opponents) + 1 < inputs.list_count()) {
            measured.overall =
                mean_score(before_and_after(context, list, pick.army, all_but(list, inputs),
                                            context.budget(fix_others_stage, 2))[1]);
        }
        return measured;
    };
    Fix fix = context.confirm(
        {{.steps = pick.steps, .list = list, .army = pick.army, .document = pick.document}, play},
        2);
    fix.tried = fix.lists_tried = search.lists_tried;
    return fix;
}

/// Of random lists that have the item, against lists of equal points that lack it.
Estimate score_of_buyers(const Inputs& priced, const std::string& item, BattleBudget budget,
                         Runner& runner) {
    constexpr int most_draws = 200;
    constexpr int invented = 2048;
    const RandomMatchups random{priced, is_troop_item(item) ? 0 : invented, Generator{budget.seed}};
    const auto buys = [&, id = fold(item)](const Matchup& matchup, Side side) {
        return std::ranges::any_of(matchup.armies[side]->lines, [&](const Line& line) {
            return matchup.catalogue->is_called(line.unit, id);
        });
    };
    std::vector<Job> jobs(std::min<Count>(budget.pairs, 4 * jobs_at_once));
    platform::for_each_index(jobs.size(), runner.threads(), [&](std::size_t at) {
        Generator generator{budget.seed, at, Stream::study};
        for (int draws = 0; draws < most_draws; ++draws) {
            std::optional<Matchup> matchup = random.draw(generator, 0);
            if (!matchup) return;
            if (buys(*matchup, 0) == buys(*matchup, 1)) continue;
            if (buys(*matchup, 1)) std::swap(matchup->armies[0], matchup->armies[1]);
            jobs[at] = {
                *matchup, budget.seed, {static_cast<Count>(at), static_cast<Count>(at) + 1}};
            return;
        }
    });
    std::erase_if(jobs, [](const Job& job) { return job.pairs.size() == 0; });
    Tally pooled;
    for (const Tally& tally : runner.play(jobs)) pooled.merge(tally);
    return score_of(pooled);
}

Fix price_fix(const FixContext& context, const Finding& finding, const ReportStudy& study) {
    const Price& price = study.price_in(finding);
    const std::string item = study.item_in(finding);
    const Catalogue& catalogue = *context.inputs.catalogue;
    const UnitType* troop = finding.kind == Finding::Kind::troop
                                ? &catalogue.troops[*catalogue.find_troop(price.name)]
                                : nullptr;
    const int paid_apart = troop != nullptr ? troop->points - catalogue.stated_price(*troop) : 0;
    const Setting setting = price_setting(item, study.price->price_to_print(price) - paid_apart);
    const Inputs inputs = context.inputs.without_lists();
    const auto play = [&](BattleBudget budget) {
        return Measurement{score_of_buyers(inputs, item, budget, context.runner),
                           score_of_buyers(inputs.with({setting}), item, budget, context.runner)};
    };
    return context.confirm({{{setting.text()}, {setting}}, play}, 4);
}

/// Other turns, other terrain, or fewer points for the seat that the scenario favours.
std::vector<Change> scenario_changes(const Finding& finding, const Inputs& inputs, int step) {
    const Scenario& scenario = *inputs.scenarios[finding.object];
    const bool draws = finding.kind == Finding::Kind::draws;
    std::vector<Change> changes;
    const auto add = [&](const Names& keys, const Node& value) {
        const Setting setting = Setting::of(keys, value, Setting::Input::scenario);
        changes.push_back({{"set " + setting.text()}, {setting}});
    };
    const int more = std::max(step * scenario.turns / 5, step);
    if (scenario.turns + more <= max_turns) add({"turns"}, Node::of_number(scenario.turns + more));
    if (scenario.turns > more && !draws) add({"turns"}, Node::of_number(scenario.turns - more));
    const Names pieces{"random_terrain", "pieces"};
    if (const Node* now = inputs.sources.scenarios[finding.object].find_path(pieces);
        now != nullptr && now->is_list()) {
        Node range = Node::list();
        range.children.assign(
            2, Node::of_number(now->children.back().number + (draws ? -2 : 2) * step));
        if (range.children[0].number >= 0) add(pieces, range);
    }
    if (finding.kind == Finding::Kind::seat) {
        const int percent = 100 - 10 * step;
        changes.push_back({.steps = {fmt::format("give the seat '{}' {}% of the points",
                                                 scenario.seats[finding.subject].name, percent)},
                           .percent = percent});
    }
    return changes;
}

/// The favoured seat's score, when each list takes it with a share of its points.
Estimate handicapped_score(const FixContext& context, const Finding& finding, int percent,
                           BattleBudget budget) {
    const Inputs seated = context.inputs.with({swapping_seats(false)});
    const Side seat = finding.subject;
    MatchupMix mix;
    for (int list = 0; list < seated.list_count(); ++list) {
        const Army& whole = *seated.armies[list];
        PerSide<std::shared_ptr<const Army>> armies;
        armies[seat] = refilled(*seated.catalogue, whole, whole.points * percent / 100, whole.size);
        seated.require_legal(*armies[seat], seat);
        for (const int opponent : all_but(list, seated)) {
            armies[other(seat)] = seated.armies[opponent];
            PerSide<int> lists{opponent, opponent};
            lists[seat] = list;
            mix.push_back({context.practice.borrowed(
                seated.matchup(armies[0], armies[1], finding.object),
                context.inputs.matchup(lists[0], lists[1], finding.object))});
        }
    }
    Tally tally;
    play_on(context.runner, {{&mix, &tally, budget.pairs}}, budget.seed, Detail::grouped);
    tally.pool_practice(mix.size());
    const Estimate score = mean_score({&tally, 1});
    return seat == 0 ? score : score.complement();
}

Estimate measure_under(const FixContext& context, const Finding& finding, const Change& change,
                       BattleBudget budget) {
    if (change.percent) return handicapped_score(context, finding, *change.percent, budget);
    const Character character =
        play_tournament(context.inputs.with(change.settings), finding.object, {.seed = budget.seed},
                        2 * budget.pairs, context.practice, context.inputs)
            .character;
    if (finding.kind == Finding::Kind::seat) return character.seats[finding.subject].score;
    return finding.kind == Finding::Kind::draws ? character.draw_rate
                                                : character.first_initiative_score;
}

Fix scenario_fix(const FixContext& context, const Finding& finding) {
    const bool draws = finding.kind == Finding::Kind::draws;
    const double goal = draws ? 0 : 0.5;
    const double good_enough =
        draws ? 2 * many_draws / 3 : (context.sampling.band.high - context.sampling.band.low) / 3;
    const auto play = [&](const Change& change, BattleBudget budget) -> std::optional<Measurement> {
        try {
            const Estimate score = measure_under(context, finding, change, budget);
            return Measurement{.before = finding.measure,
                               .score = score,
                               .miss = std::max(std::abs(score.value - goal) - good_enough, 0.0)};
        } catch (const InputError&) {
            return std::nullopt; // it leaves a scenario or a list that is not legal
        }
    };
    const auto propose = [&](int size) {
        return transformed(scenario_changes(finding, context.inputs, 1 << (size - 1)),
                           [&](const Change& change) {
                               return Proposal{change, std::bind_front(play, change)};
                           });
    };
    BattleBudget race = context.budget(fix_search_stage, 1);
    race.pairs = std::max<Count>(race.pairs, 8); // however rough the report, each change is played
    return find_fix({propose, 3, goal, race, context.budget(fix_confirm_stage, 2)}, context.runner);
}

} // namespace

Fix fix_for(const Finding& finding, const ReportStudy& study, const Inputs& inputs, Count battles,
            Runner& runner) {
    const FixContext context{inputs, study.sampling, battles, runner};
    try {
        switch (finding.kind) {
        case Finding::Kind::list:
            return list_fix(context, finding.subject, all_but(finding.subject, inputs));
        case Finding::Kind::matchup: return list_fix(context, finding.object, {finding.subject});
        case Finding::Kind::troop:
        case Finding::Kind::part: return price_fix(context, finding, study);
        default: return scenario_fix(context, finding);
        }
    } catch (const InputError&) {
        return {}; // no other list is legal, or the catalogue refuses the price
    }
}

} // namespace muster
