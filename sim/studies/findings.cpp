#include "sim/studies/report.hpp"

namespace muster {
namespace {

using Kind = Finding::Kind;

constexpr std::size_t most_findings = 6;
constexpr double many_draws = 0.15;

/// Notes whether an estimate from elsewhere lies on the same side of `neutral` as the finding's.
void compare_with(Finding& finding, const std::string& condition, const Estimate& there,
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
        found_.resize(std::min(found_.size(), most_findings));
        return std::move(found_);
    }

private:
    const Standings& standings() const { return study_.matrix.overall; }

    /// `measure` reads the finding's own figure off a tournament.
    template <typename Measure> void add(Finding finding, double neutral, Measure measure) {
        for (const Tournament& tournament : study_.elsewhere) {
            if (const std::optional<Estimate> there = measure(tournament))
                compare_with(finding, tournament.name, *there, neutral);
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
            add({Kind::list, list, 0, score, std::abs(score.value - 0.5) + 0.05}, 0.5,
                [&](const Tournament& tournament) {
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
        if (standings().cells.empty()) return;
        const Cell worst = std::ranges::max(standings().cells, {}, surprise);
        if (surprise(worst) < 0.03) return;
        const bool first = worst.score.value > 0.5;
        const int winner = first ? worst.first : worst.second;
        const int loser = first ? worst.second : worst.first;
        add({Kind::matchup, winner, loser, first ? worst.score : worst.score.complement(),
             surprise(worst)},
            0.5, [&](const Tournament& tournament) {
                return tournament.standings.score(winner, loser);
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
            Finding finding{kind, at, 0, fair,
                            std::min(std::abs(fair.value - price.current) / whole, 0.5) / 2};
            const bool rounding = std::abs(fair.value - price.current) < 1;
            if (rounding || finding.severity < worth_changing / 2) continue;
            const auto& elsewhere = pricing.odd_anchor ? price.relative_elsewhere : price.elsewhere;
            for (std::size_t other = 0; other < elsewhere.size(); ++other) {
                const std::string& condition = pricing.conditions[other].name;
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
        const Character& character = study_.tournaments[tournament].character;
        const Band band = study_.sampling.band;
        const int seat = character.seats[0].score.value > 0.5 ? 0 : 1;
        if (const Estimate& score = character.seats[seat].score;
            favours_a_side(verdict_of(score, band))) {
            add({Kind::seat, seat, tournament, score, score.value - 0.5}, 0.5,
                [&](const Tournament& other) {
                    const bool same_table =
                        other.scenario->hash == study_.tournaments[tournament].scenario->hash;
                    return same_table ? std::optional{other.character.seats[seat].score}
                                      : std::nullopt;
                });
        }
        if (const Estimate& score = character.first_initiative_score;
            favours_a_side(verdict_of(score, band))) {
            add({Kind::initiative, 0, tournament, score, std::abs(score.value - 0.5)}, 0.5,
                [](const Tournament& other) { return other.character.first_initiative_score; });
        }
        if (character.draw_rate.low > many_draws) {
            add({Kind::draws, 0, tournament, character.draw_rate, character.draw_rate.value / 2},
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
            for (const Tournament& tournament : study_.elsewhere) {
                (tournament.ability_uses[ability] == 0 ? finding.holds_under : finding.fails_under)
                    .push_back(tournament.name);
            }
            found_.push_back(std::move(finding));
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
