#include "sim/studies/report.hpp"

#include "sim/studies/balance.hpp"
#include "sim/studies/fixes/for_findings.hpp"

namespace muster {
namespace {

// The battles of each part, for every battle of one match-up of the matrix.
constexpr Count tournament_share = 2; ///< over all its match-ups
constexpr Count compare_divisor = 48; ///< for each of its match-ups
constexpr Count best_lists_share = 2;

// By default the matrix, and the best lists, have at most the usual practice of so many match-ups.
constexpr Count matrix_practices = 6;
constexpr Count best_lists_practices = 2;

constexpr std::uint64_t best_lists_stage = 1;

/// The usual other conditions, less those in which one of the lists is not legal.
std::vector<Variant> conditions_for(const Inputs& inputs) {
    std::vector<Variant> conditions = usual_conditions(inputs);
    std::erase_if(conditions, [&](const Variant& condition) {
        const SizeLimits legal = with_seats_swapped(inputs.with(condition)).legal_sizes(0);
        return !std::ranges::all_of(inputs.armies,
                                    [&](const auto& army) { return legal.allows(army->size); });
    });
    return conditions;
}

} // namespace

Count price_battles_for(const Sampling& sampling) {
    return usual_price_battles * battles_for_one(sampling) / battles_for_one({});
}

Tournament play_tournament(const Inputs& inputs, int scenario, const Sampling& sampling,
                           Count battles, const Practice& practice, const Inputs& baseline) {
    const auto pairs = pairings(inputs.list_count());
    const Count each = std::max<Count>(battles / 2 / std::ssize(pairs), 1);
    std::vector<Job> jobs;
    for (Count first = 0; const auto& [a, b] : pairs) {
        jobs.push_back(
            {practice.borrowed(inputs.matchup(a, b, scenario), baseline.matchup(a, b, scenario)),
             subkey(sampling.seed, 0),
             {first, first + each},
             Detail::course});
        first += each;
    }
    const std::vector<Tally> tallies = practice.runner().play(jobs);
    Tally pooled;
    std::vector<std::span<const Tally>> cells;
    for (const Tally& tally : tallies) {
        pooled.merge(tally);
        cells.emplace_back(&tally, 1);
    }
    pooled.pool_practice(tallies.size());
    const Vocabulary& words = inputs.vocabulary();
    Tournament tournament{inputs.scenarios[scenario]->name,
                          inputs.scenarios[scenario],
                          pooled.battles(),
                          standings_of(inputs.list_count(), cells, sampling.band, false),
                          character_of(pooled, *inputs.scenarios[scenario], words),
                          {}};
    for (int ability = 0; ability < std::ssize(words.abilities); ++ability) {
        tournament.ability_uses.push_back(mean_of(pooled.sums(Amount::ability, 0, ability)).value +
                                          mean_of(pooled.sums(Amount::ability, 1, ability)).value);
    }
    if (practice.gives_ranges(inputs.commanders)) {
        tournament.seat_range = range_of({&pooled, 1}, SetFigure::seat_score);
        tournament.initiative_range = range_of({&pooled, 1}, SetFigure::first_initiative_score);
        tournament.draws_range = range_of({&pooled, 1}, SetFigure::draws);
    }
    return tournament;
}

ReportStudy study_report(const Inputs& given, Sampling sampling, Runner& runner,
                         const PriceOptions& pricing) {
    const Inputs inputs = with_seats_swapped(given);
    const std::vector<Variant> conditions = conditions_for(inputs);
    const Count cells = std::ssize(pairings(inputs.list_count())) * std::ssize(inputs.scenarios);
    const auto troops = std::ssize(inputs.catalogue->troops);
    const Count each = battles_for_one(sampling);
    const Count each_compared = std::max<Count>(each / compare_divisor, 2);
    const Count tournaments = std::ssize(inputs.scenarios) + std::ssize(conditions);
    const Count usual_practice = inputs.sources.system->training_terms().usual_practice;
    Practice practice{*inputs.sources.system, sampling, runner};
    if (!sampling.practice.battles)
        practice = practice.within(matrix_practices * usual_practice, cells);
    sampling.practice = practice.options();
    const Count practised = practice.applies_to(inputs.commanders) ? *sampling.practice.battles : 0;
    const Count best_lists_practice =
        practised * std::min(cells, matrix_practices) * best_lists_practices / matrix_practices;
    const Count price_battles = price_battles_for(sampling) * (conditions.empty() ? 2 : 3) / 2;
    runner.expect_at_least(price_battles + practised * cells + best_lists_practice +
                           each * (cells + best_lists_share + tournament_share * tournaments) +
                           each_compared * troops *
                               (std::min<Count>(troops, most_without_panel) + 6));

    ReportStudy study;
    study.sampling = sampling;
    study.pricing = pricing;
    study.pricing.conditions = conditions;
    study.matrix = study_matrix(inputs, {.keep_duels = true}, sampling, runner);
    for (int scenario = 0; scenario < std::ssize(inputs.scenarios); ++scenario) {
        study.tournaments.push_back(
            play_tournament(inputs, scenario, sampling, each * tournament_share, practice, inputs));
    }
    for (const Variant& condition : conditions) {
        const Inputs there = with_seats_swapped(inputs.with(condition));
        Tournament tournament =
            play_tournament(there, 0, sampling, each * tournament_share, practice.within(0), there);
        tournament.condition = condition_of(condition);
        tournament.name = tournament.condition.name;
        if (runner.complete()) study.elsewhere.push_back(std::move(tournament));
    }
    for (int ability = 0; ability < std::ssize(inputs.vocabulary().abilities); ++ability) {
        const auto unused = [&](const Tournament& tournament) {
            return tournament.battles > 0 && tournament.ability_uses[ability] == 0;
        };
        if (std::ranges::all_of(study.tournaments, unused)) study.dead_abilities.push_back(ability);
    }

    // A catalogue may have too few troops, or none that makes a legal list by itself.
    const auto attempt = [&](const std::function<void()>& part) {
        if (runner.complete())
            std::ranges::copy(problems_in(part), std::back_inserter(study.omissions));
    };
    Sampling part = sampling;
    part.battles = price_battles;
    attempt([&] { study.price = study_price(inputs, study.pricing, part, runner); });
    part.battles = each_compared;
    attempt([&] { study.compare = study_compare(inputs, {.allow_panel = true}, part, runner); });
    study.best_lists_points = std::ranges::max(transformed(inputs.armies, &Army::points));
    attempt([&] {
        if (!study.price || !study.price->lists) return;
        study.best_lists = best_of_each_faction(
            inputs, *study.price->lists, study.best_lists_points,
            {subkey(sampling.seed, best_lists_stage), each * best_lists_share / 2}, practice,
            best_lists_practice);
    });

    for (Finding& finding : findings_of(study, inputs))
        (finding.disputed ? study.disputed : study.findings).push_back(std::move(finding));
    add_fixes(study, inputs, runner);
    add_examples(study, runner);
    study.basis = basis_of(inputs, sampling, runner, practice.gives_ranges(inputs.commanders));
    return study;
}

} // namespace muster
