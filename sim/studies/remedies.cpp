#include "sim/studies/remedies.hpp"

#include "sim/battles/workers.hpp"
#include "sim/inputs/refill.hpp"
#include "sim/statistics/jackknife.hpp"
#include "sim/studies/tune.hpp"
#include "sim/training/variations.hpp"

#include <fmt/core.h>

#include <numeric>

namespace muster {
namespace {

enum RemedyStage : std::uint8_t {
    remedy_search_stage = 16,
    remedy_confirm_stage,
    remedy_others_stage
};

/// A change helps only if it leaves less than this share of the distance from the goal.
constexpr double feeblest_remedy = 2.0 / 3;

/// What every search shares.
struct RemedyContext {
    const Inputs& inputs;
    Sampling sampling;
    Count battles;
    Runner& runner;
    Practice practice{*inputs.sources.system, sampling, runner};

    BattleBudget budget(RemedyStage stage, Count divisor) const {
        return {subkey(sampling.seed, stage), std::max<Count>(battles / 2 / divisor, 1)};
    }
};

/// `change` is the one in the score, if the two were measured on the same dice.
Remedy judged(Remedy remedy, double goal, const std::optional<Estimate>& change = std::nullopt) {
    const bool moves = change ? !change->holds(0) : !remedy.score.holds(remedy.before.value);
    remedy.helps = !remedy.steps.empty() && moves &&
                   std::abs(remedy.score.value - goal) <
                       feeblest_remedy * std::abs(remedy.before.value - goal);
    return remedy;
}

/// The tallies of a list against these opponents: as it is, and then as the army.
std::array<std::vector<Tally>, 2> before_and_after(const RemedyContext& context, int list,
                                                   const std::shared_ptr<const Army>& army,
                                                   const std::vector<int>& opponents,
                                                   RemedyStage stage) {
    const Inputs& inputs = context.inputs;
    Baselines before;
    for (const int other : opponents) inputs.add_in_each_scenario(before.matchups, list, other);
    const BattleBudget budget = context.budget(stage, 2);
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
Remedy list_remedy(const RemedyContext& context, int list, const std::vector<int>& opponents) {
    const Inputs& inputs = context.inputs;
    Inputs tuned = inputs;
    tuned.factions =
        transformed(inputs.catalogue->factions, [](const Faction& faction) { return &faction; });
    tuned.sources.names.factions.clear();
    tuned.sources.lists = {inputs.sources.lists[list]};
    tuned.armies = {inputs.armies[list]};
    for (const int other : opponents) tuned.armies.push_back(inputs.armies[other]);
    Sampling sampling = context.sampling;
    sampling.seed = subkey(sampling.seed, remedy_search_stage);
    // A search needs some hundreds of lists, even in a rough report.
    sampling.battles = std::max(2 * context.battles, std::min<Count>(40 * context.battles, 4000));
    const TuneStudy search =
        study_tune(tuned, {.no_dearer = true}, sampling, context.runner, false);

    // The list as it stands may come first, but the finding has shown that it needs a change.
    const Pick& pick = *std::ranges::min_element(search.picks, {}, [](const Pick& each) {
        return std::pair{each.changes == 0,
                         std::abs(each.score.value - 0.5) + 0.002 * each.changes};
    });
    Remedy remedy{.list = list,
                  .steps = pick.steps,
                  .army = pick.army,
                  .document = pick.document,
                  .tried = search.lists_tried};
    const auto [before, after] =
        before_and_after(context, list, pick.army, opponents, remedy_confirm_stage);
    remedy.before = mean_score(before);
    remedy.score = mean_score(after);
    if (std::ssize(opponents) + 1 < inputs.list_count()) {
        remedy.overall = mean_score(before_and_after(
            context, list, pick.army, all_but(list, inputs), remedy_others_stage)[1]);
    }
    return judged(std::move(remedy), 0.5, change_of(before, after));
}

/// Of random lists that have the item, against lists of equal points that lack it.
Estimate score_of_buyers(const RemedyContext& context, const Inputs& priced,
                         const std::string& item, const std::string& anchor) {
    constexpr int most_draws = 200;
    const ListSampler sampler{
        priced, is_troop_item(item) ? ListSampler::Items::troops : ListSampler::Items::parts,
        Troop{priced, anchor}};
    const auto buys = [&, id = fold(item)](const Matchup& matchup, Side side) {
        return std::ranges::any_of(matchup.armies[side]->lines, [&](const Line& line) {
            return matchup.catalogue->is_called(line.unit, id);
        });
    };
    const BattleBudget budget = context.budget(remedy_confirm_stage, 4);
    std::vector<Job> jobs(std::min<Count>(budget.pairs, 4 * jobs_at_once));
    for_each_index(jobs.size(), context.runner.threads(), [&](std::size_t at) {
        Generator generator{budget.seed, at, Stream::study};
        for (int draws = 0; draws < most_draws; ++draws) {
            std::optional<Matchup> matchup = sampler.draw(generator, 0);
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
    for (const Tally& tally : context.runner.play(jobs)) pooled.merge(tally);
    return score_of(pooled);
}

Remedy price_remedy(const RemedyContext& context, const Finding& finding,
                    const ReportStudy& study) {
    const PriceStudy& pricing = *study.price;
    const bool is_troop = finding.kind == Finding::Kind::troop;
    const Price& price = study.price_in(finding);
    const std::string item = study.item_in(finding);
    const Catalogue& catalogue = *context.inputs.catalogue;
    const UnitType* troop =
        is_troop ? &catalogue.troops[*catalogue.find_troop(price.name)] : nullptr;
    const int paid_apart = troop != nullptr ? troop->points - catalogue.stated_price(*troop) : 0;
    const Setting setting = price_setting(item, pricing.price_to_print(price) - paid_apart);
    Remedy remedy{.steps = {setting.text()}, .settings = {setting}, .tried = 1};
    remedy.before = score_of_buyers(context, context.inputs, item, pricing.anchor);
    Sources repriced = context.inputs.sources;
    repriced.lists.clear();
    change(repriced, setting);
    remedy.score = score_of_buyers(context, Inputs{std::move(repriced)}, item, pricing.anchor);
    return judged(std::move(remedy), 0.5);
}

/// A change to a scenario: a setting, or fewer points for the seat that it favours.
struct ScenarioChange {
    std::optional<Setting> setting;
    int percent = 100;
};

/// The smallest of each kind come first.
std::vector<ScenarioChange> scenario_changes(const Finding& finding, const Inputs& inputs) {
    const int turns = inputs.scenarios[finding.object]->turns;
    std::vector<ScenarioChange> changes;
    const auto add = [&](const std::string& text) { changes.push_back({Setting::parse(text)}); };
    const Node* pieces =
        inputs.sources.scenarios[finding.object].find_path({"random_terrain", "pieces"});
    for (const int step : {1, 2, 4}) {
        const int more = std::max(step * turns / 5, step);
        if (turns + more <= max_turns) add(fmt::format("scenario.turns={}", turns + more));
        if (turns > more && finding.kind != Finding::Kind::draws)
            add(fmt::format("scenario.turns={}", turns - more));
        if (pieces != nullptr && pieces->is_list()) {
            const int count = static_cast<int>(pieces->children.back().number) +
                              (finding.kind == Finding::Kind::draws ? -2 : 2) * step;
            if (count >= 0) add(fmt::format("scenario.random_terrain.pieces=[{0},{0}]", count));
        }
        if (finding.kind == Finding::Kind::seat) changes.push_back({{}, 100 - 10 * step});
    }
    return changes;
}

/// The favoured seat's score, when each list takes it with a share of its points.
Estimate handicapped_score(const RemedyContext& context, const Finding& finding, int percent,
                           BattleBudget budget) {
    const Inputs seated = context.inputs.with({Setting::parse("scenario.swap_seats=false")});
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

/// Nothing, if the change leaves a scenario or a list that is not legal.
std::optional<Estimate> measure_under(const RemedyContext& context, const Finding& finding,
                                      const ScenarioChange& change, BattleBudget budget) {
    try {
        if (!change.setting) return handicapped_score(context, finding, change.percent, budget);
        const Character character =
            play_tournament(context.inputs.with({*change.setting}), finding.object,
                            {.seed = budget.seed}, 2 * budget.pairs, context.practice,
                            context.inputs)
                .character;
        if (finding.kind == Finding::Kind::seat) return character.seats[finding.subject].score;
        return finding.kind == Finding::Kind::draws ? character.draw_rate
                                                    : character.first_initiative_score;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

/// It takes the first change that is good enough, or else the best.
Remedy scenario_remedy(const RemedyContext& context, const Finding& finding) {
    const bool draws = finding.kind == Finding::Kind::draws;
    const double goal = draws ? 0 : 0.5;
    const double good_enough =
        draws ? 2 * many_draws / 3 : (context.sampling.band.high - context.sampling.band.low) / 3;
    Remedy remedy{.before = finding.measure};
    std::optional<ScenarioChange> best;
    double least = 1;
    for (const ScenarioChange& change : scenario_changes(finding, context.inputs)) {
        if (least <= good_enough || !context.runner.complete()) break;
        const auto measure =
            measure_under(context, finding, change, context.budget(remedy_search_stage, 4));
        remedy.tried += measure ? 1 : 0;
        if (!measure || std::abs(measure->value - goal) >= least) continue;
        least = std::abs(measure->value - goal);
        best = change;
    }
    if (!best) return remedy;
    remedy.score = *measure_under(context, finding, *best, context.budget(remedy_confirm_stage, 2));
    if (best->setting) {
        remedy.settings = {*best->setting};
    } else {
        remedy.percent = best->percent;
    }
    remedy.steps = {
        best->setting
            ? "set " + best->setting->text()
            : fmt::format("give the seat '{}' {}% of the points",
                          context.inputs.scenarios[finding.object]->seats[finding.subject].name,
                          best->percent)};
    return judged(std::move(remedy), goal);
}

} // namespace

std::optional<Remedy> find_remedy(const Finding& finding, const ReportStudy& study,
                                  const Inputs& inputs, Count battles, Runner& runner) {
    const RemedyContext context{inputs, study.sampling, battles, runner};
    try {
        switch (finding.kind) {
        case Finding::Kind::list:
            return list_remedy(context, finding.subject, all_but(finding.subject, inputs));
        case Finding::Kind::matchup: return list_remedy(context, finding.object, {finding.subject});
        case Finding::Kind::troop:
        case Finding::Kind::part: return price_remedy(context, finding, study);
        case Finding::Kind::dead_rule: return std::nullopt;
        default: return scenario_remedy(context, finding);
        }
    } catch (const InputError&) {
        return Remedy{}; // no other list is legal, or the catalogue refuses the price
    }
}

} // namespace muster
