#include "sim/studies/report.hpp"

namespace muster {
namespace {

using Kind = Finding::Kind;

constexpr std::size_t most_findings = 6;

/// Notes whether an estimate from elsewhere lies on the same side of `neutral` as the finding's.
void compare_with(Finding& finding, const Condition& condition, const Estimate& there,
                  double neutral) {
    const bool same_way = (there.value > neutral) == (finding.measure.value > neutral);
    if (same_way) {
        (there.holds(neutral) ? finding.leans_under : finding.holds_under).push_back(condition);
    } else {
        // It fails only if the effect there is shown to be under half of what it is here.
        const bool open = there.holds((neutral + finding.measure.value) / 2);
        (open ? finding.undecided_under : finding.fails_under).push_back(condition);
    }
}

/// The finding with its range. `threshold` is the number or the band that it claims to lie beyond.
Finding with_range(Finding finding, const std::optional<CommanderRange>& range, auto threshold) {
    finding.range = range;
    finding.disputed = !sets_agree(range, finding.measure.value, threshold);
    return finding;
}

class FindingCollector {
public:
    FindingCollector(const ReportStudy& study, const Inputs& inputs)
        : study_(study), inputs_(inputs) {}

    std::vector<Finding> run() {
        add_lists();
        add_matchups();
        if (study_.price) {
            add_prices(Kind::troop, study_.price->troops, 2);
            add_prices(Kind::part, study_.price->parts, 1);
        }
        for (int tournament = 0; tournament < std::ssize(study_.tournaments); ++tournament)
            add_flaws(tournament);
        add_dead_rules();
        std::ranges::stable_sort(found_, std::greater{}, &Finding::severity);
        std::size_t agreed = 0;
        const auto last = std::ranges::find_if(found_, [&](const Finding& finding) {
            return !finding.disputed && ++agreed > most_findings;
        });
        found_.erase(last, found_.end());
        return std::move(found_);
    }

private:
    const Standings& standings() const { return study_.matrix.overall; }

    /// `measure` reads the finding's own figure off a tournament.
    template <typename Measure> void add(Finding finding, double neutral, Measure measure) {
        for (const Tournament& tournament : study_.elsewhere) {
            if (const std::optional<Estimate> there = measure(tournament))
                compare_with(finding, tournament.condition, *there, neutral);
        }
        found_.push_back(std::move(finding));
    }

    /// The strongest list and the weakest. Between two lists, the match-up says it all.
    void add_lists() {
        if (!standings().unbalanced()) return;
        const std::vector<int>& ranking = standings().ranking;
        for (const int list : {ranking.front(), ranking.back()}) {
            const Estimate& score = standings().entrants[list].rated_score;
            const bool pair = ranking.size() == 2;
            if (pair ? list != ranking.front()
                     : !favours_a_side(verdict_of(score, study_.sampling.band)))
                continue;
            const Finding finding{Kind::list, list, 0, score, std::abs(score.value - 0.5) + 0.05};
            // Of two lists, the rated score is nearer to even than the score of their match-up.
            const Cell cell = standings().cells.front().from_favourite();
            Finding judged =
                with_range(finding, standings().entrants[list].range, study_.sampling.band);
            if (pair)
                judged.disputed = !sets_agree(cell.range, cell.score.value, study_.sampling.band);
            add(std::move(judged), 0.5, [&](const Tournament& tournament) {
                return tournament.standings.entrants[list].rated_score;
            });
        }
    }

    /// The uneven match-up that general strength explains least.
    void add_matchups() {
        const auto surprise = [](const Cell& cell) {
            if (!favours_a_side(cell.verdict)) return 0.0;
            return (cell.score.value - cell.expected) * (cell.score.value > 0.5 ? 1 : -1) -
                   cell.score.half_width();
        };
        // Until every match-up has a battle, there are no ratings to explain one.
        const auto lists = static_cast<int>(standings().entrants.size());
        if (standings().cells.empty() || standings().cells.size() < pairings(lists).size()) return;
        const Cell worst = std::ranges::max(standings().cells, {}, surprise);
        if (surprise(worst) < 0.03) return;
        const Cell won = worst.from_favourite();
        add(with_range({Kind::matchup, won.first, won.second, won.score, surprise(worst)},
                       won.range, std::max(won.expected, study_.sampling.band.high)),
            0.5, [&](const Tournament& tournament) {
                return tournament.standings.score(won.first, won.second);
            });
    }

    void add_prices(Kind kind, const std::vector<Price>& prices, int most) {
        constexpr double worth_changing = 0.04;
        const PriceStudy& pricing = *study_.price;
        for (int at = 0; at < std::ssize(prices) && most > 0; ++at) {
            const Price& price = prices[at];
            if (!price.mispriced || is_troop_item(price.name)) continue;
            // A part matters by its share of a whole unit, and few lists are all of one troop.
            const double whole = kind == Kind::troop ? price.current : 2.0 * pricing.anchor_points;
            const Estimate fair = pricing.worth_of(price);
            Finding finding =
                with_range({kind, at, 0, fair,
                            std::min(std::abs(fair.value - price.current) / whole, 0.5) / 2},
                           price.range_about(fair.value), 1.0 * price.current);
            const bool rounding = std::abs(fair.value - price.current) < 1;
            if (rounding || finding.severity < worth_changing / 2) continue;
            const auto& elsewhere = pricing.odd_anchor ? price.relative_elsewhere : price.elsewhere;
            for (std::size_t other = 0; other < elsewhere.size(); ++other) {
                const Condition& condition = pricing.conditions[other];
                if (elsewhere[other]) {
                    compare_with(finding, condition, *elsewhere[other], price.current);
                } else {
                    finding.undecided_under.push_back(condition);
                }
            }
            found_.push_back(std::move(finding));
            --most;
        }
    }

    void add_flaws(int tournament) {
        const Tournament& played = study_.tournaments[tournament];
        const Character& character = played.character;
        const Band band = study_.sampling.band;
        const int seat = character.seats[0].score.value > 0.5 ? 0 : 1;
        if (const Estimate& score = character.seats[seat].score;
            favours_a_side(verdict_of(score, band))) {
            std::optional<CommanderRange> range = played.seat_range;
            if (range && seat == 1) range = range->complement();
            add(with_range({Kind::seat, seat, tournament, score, score.value - 0.5}, range, band),
                0.5, [&](const Tournament& other) {
                    const bool same_table = other.scenario->hash == played.scenario->hash;
                    return same_table ? std::optional{other.character.seats[seat].score}
                                      : std::nullopt;
                });
        }
        if (const Estimate& score = character.first_initiative_score;
            favours_a_side(verdict_of(score, band))) {
            add(with_range({Kind::initiative, 0, tournament, score, std::abs(score.value - 0.5)},
                           played.initiative_range, band),
                0.5,
                [](const Tournament& other) { return other.character.first_initiative_score; });
        }
        if (character.draw_rate.low > many_draws) {
            add(with_range({Kind::draws, 0, tournament, character.draw_rate,
                            character.draw_rate.value / 2},
                           played.draws_range, many_draws),
                many_draws, [](const Tournament& other) { return other.character.draw_rate; });
        }
    }

    /// Abilities that a list has paid for and that nobody ever used.
    void add_dead_rules() {
        for (const int ability : study_.dead_abilities) {
            const auto buyer = std::ranges::find_if(inputs_.armies, [&](const auto& army) {
                return std::ranges::count(inputs_.sources.system->paid_abilities(*army), ability) >
                       0;
            });
            if (buyer == inputs_.armies.end()) continue;
            Finding finding{Kind::dead_rule,
                            ability,
                            static_cast<int>(buyer - inputs_.armies.begin()),
                            {},
                            0.03};
            Count battles = 0; // in which it was not used
            for (const Tournament& tournament : study_.tournaments) battles += tournament.battles;
            for (const Tournament& tournament : study_.elsewhere) {
                const bool unused = tournament.ability_uses[ability] == 0;
                (unused ? finding.holds_under : finding.fails_under)
                    .push_back(tournament.condition);
                battles += unused ? tournament.battles : 0;
            }
            if (battles >= battles_to_call_unused) found_.push_back(std::move(finding));
        }
    }

    const ReportStudy& study_;
    const Inputs& inputs_;
    std::vector<Finding> found_;
};

} // namespace

std::vector<Finding> findings_of(const ReportStudy& study, const Inputs& inputs) {
    return FindingCollector{study, inputs}.run();
}

} // namespace muster
