#include "sim/studies/fixes/for_findings.hpp"

#include "sim/statistics/jackknife.hpp"
#include "sim/studies/tune.hpp"

#include <fmt/core.h>

#include <numeric>
#include <set>

namespace muster {
namespace {

enum FixStage : std::uint8_t { fix_search_stage = 16, fix_confirm_stage };

/// Of two lists whose scores differ by less than this, the one with a change fewer is the better.
constexpr double cost_of_a_change = 0.002;

/// What every search shares.
struct FixContext {
    const Inputs& inputs;
    Sampling sampling;
    const MatrixStudy& matrix;
    Runner& runner;
    Count battles = battles_for_one(sampling);
    Practice practice{*inputs.sources.system, sampling, runner};
    FieldTrials trials{inputs, matrix, sampling, practice};

    BattleBudget budget(FixStage stage, Count divisor) const {
        return {subkey(sampling.seed, stage), std::max<Count>(battles / 2 / divisor, 1)};
    }
};

std::vector<int> all_but(int list, const Inputs& inputs) {
    std::vector<int> others(inputs.list_count());
    std::iota(others.begin(), others.end(), 0);
    std::erase(others, list);
    return others;
}

/// The score that the finding is about.
Estimate measure_in(const Standings& standings, const Finding& finding) {
    if (finding.kind == Finding::Kind::matchup)
        return *standings.score(finding.subject, finding.object);
    // Of two lists, the match-up says it all.
    return standings.entrants.size() == 2 ? *standings.score(finding.subject, 1 - finding.subject)
                                          : standings.entrants[finding.subject].rated_score;
}

/// Fills in what the fix's standings show of the finding.
void judge(Fix& fix, const Finding& finding, const Standings& before, Band band) {
    const Standings& after = *fix.standings;
    fix.before = finding.measure;
    fix.score = measure_in(after, finding);
    const Estimate& rated = after.entrants[fix.list].rated_score;
    if (finding.kind == Finding::Kind::matchup) fix.overall = rated;
    const auto outside = [&](double score) {
        return std::abs(score - std::clamp(score, band.low, band.high));
    };
    fix.harm = Fix::Harm::none;
    if (fix.before.value > 0.5 ? fix.score.value < band.low : fix.score.value > band.high) {
        fix.harm = Fix::Harm::overshoots;
    } else if (outside(rated.value) > outside(before.entrants[fix.list].rated_score.value)) {
        fix.harm = Fix::Harm::upsets_list;
    } else if (!Unevenness::of(after).is_below(Unevenness::of(before))) {
        fix.harm = Fix::Harm::upsets_game;
    }
}

/// The smallest legal change that evens the list against the others and, in a match-up, against its
/// rival too. It may cost as much as it does now, or as the typical list does.
Fix list_fix(FixContext& context, const Finding& finding, int list) {
    const Inputs& inputs = context.inputs;
    const bool has_rival = finding.kind == Finding::Kind::matchup;
    std::vector<int> opponents = all_but(list, inputs);
    std::ranges::stable_partition(opponents, [&](int other) {
        return has_rival && (other == finding.subject || other == finding.object);
    });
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
    sampling.battles = std::max(4 * context.battles, std::min<Count>(40 * context.battles, 4000));
    const TuneOptions options{.most_points =
                                  std::max(inputs.armies[list]->points, typical_points(inputs)),
                              .first_apart = has_rival};
    const TuneStudy search = study_tune(tuned, options, sampling, context.runner, false);

    // The list as it stands may come first, but the finding has shown that it needs a change.
    const Pick& pick = *std::ranges::min_element(search.picks, {}, [&](const Pick& each) {
        const Vector gaps =
            transformed(each.against, [](const Estimate& score) { return score.value - 0.5; });
        const double own = std::abs(has_rival ? gaps.front() : each.score.value - 0.5);
        return std::pair{each.changes == 0,
                         own + std::sqrt(dot(gaps, gaps) / static_cast<double>(gaps.size())) +
                             cost_of_a_change * each.changes};
    });
    Fix fix;
    fix.tried = fix.lists_tried = search.lists_tried;
    if (pick.changes == 0) return fix;
    const Inputs changed = with_list(inputs, list, pick.document);
    static_cast<Change&>(fix) = {
        .steps = pick.steps, .list = list, .army = changed.armies[list], .document = pick.document};
    fix.standings = context.trials.play(changed);
    if (context.runner.complete())
        judge(fix, finding, context.matrix.overall, context.sampling.band);
    return fix;
}

/// No list is changed twice, and none is rebuilt to meet one that simply costs more.
Fix matchup_fix(FixContext& context, Finding& finding, std::span<const Finding> others) {
    std::vector<int> open{finding.object, finding.subject};
    if (finding.by_cost)
        open = {is_dear(context.inputs, finding.subject) ? finding.subject : finding.object};
    std::optional<Fix> nearest;
    for (std::size_t at = 0; at < others.size(); ++at) {
        const std::optional<Fix>& other = others[at].fix;
        if (!other || !other->army || !other->helps() || others[at].mended_with) continue;
        if (other->list != finding.subject && other->list != finding.object) continue;
        std::erase(open, other->list);
        nearest = other;
        judge(*nearest, finding, context.matrix.overall, context.sampling.band);
        if (nearest->helps() || open.empty()) {
            finding.mended_with = at;
            return *nearest;
        }
        nearest.reset();
    }
    Count tried = 0;
    for (const int list : open) {
        Fix fix = list_fix(context, finding, list);
        tried += fix.tried;
        if (!nearest || fix.helps() || nearest->steps.empty()) nearest = std::move(fix);
        if (nearest->helps() || !context.runner.complete()) break;
    }
    nearest->tried = nearest->lists_tried = tried;
    return *nearest;
}

/// A random length moves at both ends.
Node turns_changed_by(const Scenario& scenario, int more) {
    if (!scenario.fewest_turns) return Node::of_number(scenario.turns + more);
    Node ends = Node::list();
    ends.children = {Node::of_number(*scenario.fewest_turns + more),
                     Node::of_number(scenario.turns + more)};
    return ends;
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
    if (scenario.turns + more <= max_turns) add({"turns"}, turns_changed_by(scenario, more));
    if (scenario.fewest_turns.value_or(scenario.turns) > more && !draws)
        add({"turns"}, turns_changed_by(scenario, -more));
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

Fix scenario_fix(FixContext& context, const Finding& finding) {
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
    Fix fix =
        find_fix({propose, 3, goal, race, context.budget(fix_confirm_stage, 2)}, context.runner);
    if (!fix.helps() || fix.settings.empty()) return fix;
    // It is not meant to even the lists, but it must not set them further apart.
    fix.standings = context.trials.play(context.inputs.with(fix.settings));
    const Unevenness before = Unevenness::of(context.matrix.overall);
    const Unevenness after = Unevenness::of(*fix.standings);
    if (after.typical > before.typical + context.sampling.precision &&
        after.lopsided > before.lopsided)
        fix.harm = Fix::Harm::upsets_game;
    return fix;
}

Fix fix_for(FixContext& context, Finding& finding, std::span<const Finding> all) {
    try {
        switch (finding.kind) {
        case Finding::Kind::list: return list_fix(context, finding, finding.subject);
        case Finding::Kind::matchup: return matchup_fix(context, finding, all);
        default: return scenario_fix(context, finding);
        }
    } catch (const InputError&) {
        return {}; // no other list is legal
    }
}

/// Two findings about a scenario may call for the same key, and then the first has its way.
std::vector<Fix*> fixes_to_join(std::vector<Finding>& findings) {
    std::vector<Fix*> fixes;
    std::set<std::string> keys;
    for (Finding& finding : findings) {
        if (!finding.fix || !finding.fix->standings || !finding.fix->helps() || finding.mended_with)
            continue;
        const auto is_new = [&](const Setting& setting) { return keys.insert(setting.key).second; };
        if (std::ranges::all_of(finding.fix->settings, is_new)) {
            fixes.push_back(&*finding.fix);
        } else {
            finding.fix->harm = Fix::Harm::clashes;
        }
    }
    return fixes;
}

} // namespace

void add_fixes(ReportStudy& study, const Inputs& inputs, Runner& runner) {
    using enum Finding::Kind;
    if (!runner.complete()) return;
    FixContext context{inputs, study.sampling, study.matrix, runner};
    // A list's own fix may mend its match-ups too, so those come last.
    for (const bool of_matchups : {false, true}) {
        for (Finding& finding : study.findings) {
            if (finding.fix || finding.kind == dead_rule ||
                (finding.kind == matchup) != of_matchups)
                continue;
            Fix fix = fix_for(context, finding, study.findings);
            if (!runner.complete()) return;
            finding.fix = std::move(fix);
        }
    }
    const std::vector<Problem> problems = problems_in([&] {
        study.together =
            try_together(inputs, study.price ? study.price->settings : std::vector<Setting>{},
                         fixes_to_join(study.findings), study.matrix.overall, context.trials);
    });
    std::ranges::copy(problems, std::back_inserter(study.omissions));
    if (!runner.complete()) study.together.reset();
    for (Finding& finding : study.findings) {
        if (finding.mended_with &&
            study.findings[*finding.mended_with].fix->harm == Fix::Harm::clashes)
            finding.fix->harm = Fix::Harm::clashes;
    }
}

} // namespace muster
