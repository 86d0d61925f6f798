#include "sim/studies/report.hpp"
#include "scenarios/reader/schema/list_faults.hpp"

namespace muster {
namespace {

// The battles of each part, for every battle of one match-up of the matrix.
constexpr Count price_share = 20;
constexpr Count tournament_share = 2; ///< over all its match-ups
constexpr Count compare_divisor = 32; ///< for each of its match-ups
constexpr Count remedy_divisor = 2;   ///< over all the other lists

/// A fix is not offered if the interval of its score reaches further than this.
constexpr double roughest_remedy = 0.2;
/// Nor if it leaves more than this share of the list's distance from an even score.
constexpr double feeblest_remedy = 2.0 / 3;

enum ReportStage : std::uint8_t { tournament_stage, search_stage, confirm_stage };

Tournament play_tournament(const Inputs& inputs, int scenario, const Sampling& sampling,
                           Count battles, Runner& runner) {
    const auto pairs = pairings(inputs.list_count());
    const Count each = std::max<Count>(battles / 2 / std::ssize(pairs), 1);
    std::vector<Job> jobs;
    for (Count first = 0; const auto& [a, b] : pairs) {
        jobs.push_back({inputs.matchup(a, b, scenario),
                        subkey(sampling.seed, tournament_stage),
                        {first, first + each},
                        Detail::full});
        first += each;
    }
    const std::vector<Tally> tallies = runner.play(jobs);
    Tally pooled;
    std::vector<std::span<const Tally>> cells;
    for (const Tally& tally : tallies) {
        pooled.merge(tally);
        cells.emplace_back(&tally, 1);
    }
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
    if (takes_sets_in_turn(inputs.commanders)) {
        tournament.seat_range = range_of({&pooled, 1}, SetFigure::seat_score);
        tournament.initiative_range = range_of({&pooled, 1}, SetFigure::first_initiative_score);
        tournament.draws_range = range_of({&pooled, 1}, SetFigure::draws);
    }
    return tournament;
}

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

/// Looks for the count of a list's commonest line that makes it an even match for the others.
class RemedySearch {
public:
    RemedySearch(const Inputs& inputs, int list, const Sampling& sampling, Count battles,
                 Runner& runner)
        : inputs_(inputs), list_(list), seed_(sampling.seed), battles_(battles), runner_(runner) {
        const auto& lines = inputs.armies[list]->lines;
        line_ = static_cast<int>(std::ranges::max_element(lines, {}, &Line::count) - lines.begin());
    }

    /// `step` is 1 for a weak list and -1 for a strong one.
    std::optional<Remedy> run(int step) {
        constexpr int most_change = 6;
        const double score_now = score_of(inputs_.armies[list_], search_stage).value;
        const double furthest = feeblest_remedy * std::abs(score_now - 0.5);
        int best = 0;
        double least = furthest;
        for (int change = step; std::abs(change) <= most_change; change += step) {
            const auto army = changed(change);
            if (!army) break;
            const double off = score_of(army, search_stage).value - 0.5;
            if (std::abs(off) < least) best = change;
            least = std::min(least, std::abs(off));
            if (off * step >= 0) break;
        }
        if (best == 0) return std::nullopt;
        const auto army = changed(best);
        const Remedy remedy{line_, best, army->points, score_of(army, confirm_stage)};
        const bool telling = runner_.complete() && remedy.score.half_width() < roughest_remedy &&
                             std::abs(remedy.score.value - 0.5) < furthest;
        return telling ? std::optional{remedy} : std::nullopt;
    }

private:
    std::shared_ptr<const Army> changed(int change) const {
        const Army& army = *inputs_.armies[list_];
        const int count = army.lines[line_].count + change;
        if (army.lines[line_].count == 1 || count < 1 ||
            !inputs_.legal_sizes(0).allows(army.size + change))
            return nullptr;
        std::vector<Line> lines = army.lines;
        lines[line_].count = count;
        const auto made = inputs_.catalogue->make_army(std::move(lines), army.name);
        if (!made) return nullptr;
        Army held = *made;
        held.faction = army.faction;
        held.points_limit = army.points_limit;
        return faults_of(*inputs_.catalogue, held, "").empty() ? made : nullptr;
    }

    Estimate score_of(const std::shared_ptr<const Army>& army, ReportStage stage) {
        const Count opponents = (inputs_.list_count() - 1) * std::ssize(inputs_.scenarios);
        const PairRange pairs{0, std::max<Count>(battles_ / 2 / opponents, 1)};
        std::vector<Job> jobs;
        for (int other = 0; other < inputs_.list_count(); ++other) {
            if (other == list_) continue;
            for (const WeightedMatchup& part :
                 in_every_scenario(inputs_, army, inputs_.armies[other])) {
                jobs.push_back({part.matchup, subkey(seed_, stage), pairs, Detail::grouped});
            }
        }
        return mean_score(runner_.play(jobs));
    }

    const Inputs& inputs_;
    int list_;
    int line_ = 0;
    std::uint64_t seed_;
    Count battles_;
    Runner& runner_;
};

/// A catalogue may have too few troops, or none that makes a legal list by itself.
void attempt(ReportStudy& study, const std::function<void()>& part) {
    try {
        part();
    } catch (const InputError& error) {
        std::ranges::copy(error.problems(), std::back_inserter(study.omissions));
    }
}

} // namespace

ReportStudy study_report(const Inputs& given, const Sampling& sampling, Runner& runner) {
    const Inputs inputs = with_seats_swapped(given);
    const std::vector<Variant> conditions = conditions_for(inputs);
    const Count cells = std::ssize(pairings(inputs.list_count())) * std::ssize(inputs.scenarios);
    const auto troops = std::ssize(inputs.catalogue->troops);
    // The most that a score's interval can need.
    const Count each =
        sampling.battles.value_or(std::llround(std::pow(z_for() / sampling.precision, 2) / 4));
    const Count each_compared = std::max<Count>(each / compare_divisor, 2);
    const Count tournaments = std::ssize(inputs.scenarios) + std::ssize(conditions);
    runner.expect_at_least(each * (cells + price_share + tournament_share * tournaments) +
                           each_compared * troops *
                               (std::min<Count>(troops, most_without_panel) + 6));

    ReportStudy study;
    study.sampling = sampling;
    study.matrix = study_matrix(inputs, {.keep_duels = true}, sampling, runner);
    for (int scenario = 0; scenario < std::ssize(inputs.scenarios); ++scenario) {
        study.tournaments.push_back(
            play_tournament(inputs, scenario, sampling, each * tournament_share, runner));
    }
    for (const Variant& condition : conditions) {
        Tournament tournament = play_tournament(with_seats_swapped(inputs.with(condition)), 0,
                                                sampling, each * tournament_share, runner);
        tournament.name = text_of(condition);
        if (runner.complete()) study.elsewhere.push_back(std::move(tournament));
    }
    for (int ability = 0; ability < std::ssize(inputs.vocabulary().abilities); ++ability) {
        const auto unused = [&](const Tournament& tournament) {
            return tournament.battles > 0 && tournament.ability_uses[ability] == 0;
        };
        if (std::ranges::all_of(study.tournaments, unused)) study.dead_abilities.push_back(ability);
    }

    Sampling part = sampling;
    part.battles = each * price_share;
    if (runner.complete())
        attempt(study, [&] { study.price = study_price(inputs, {"", conditions}, part, runner); });
    part.battles = each_compared;
    if (runner.complete())
        attempt(study, [&] {
            study.compare = study_compare(inputs, {.allow_panel = true}, part, runner);
        });

    for (Finding& finding : findings_of(study, inputs))
        (finding.disputed ? study.disputed : study.findings).push_back(std::move(finding));
    for (Finding& finding : study.findings) {
        if (finding.kind != Finding::Kind::list || !runner.complete()) continue;
        RemedySearch search{inputs, finding.subject, sampling, each / remedy_divisor, runner};
        finding.remedy = search.run(finding.measure.value < 0.5 ? 1 : -1);
    }
    study.basis = basis_with_ranges(inputs, sampling, runner);
    return study;
}

} // namespace muster
