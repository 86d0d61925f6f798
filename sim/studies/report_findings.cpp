#include "sim/studies/report.hpp"

#include <numeric>

namespace muster {
namespace {

using Kind = Finding::Kind;

constexpr std::size_t most_findings = 6;
/// Lists are at equal points if their costs are within this ratio.
constexpr double unequal_points = 1.05;

bool is_cheap(const Inputs& inputs, int list) {
    return unequal_points * inputs.armies[list]->points < typical_points(inputs);
}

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
            add_prices(Kind::troop, study_.price->troops);
            add_prices(Kind::part, study_.price->parts);
        }
        for (int tournament = 0; tournament < std::ssize(study_.tournaments); ++tournament)
            add_flaws(tournament);
        add_dead_rules();
        std::ranges::stable_sort(found_, std::greater{}, &Finding::severity);
        // The worst match-up always has its place.
        auto agreed = static_cast<std::size_t>(std::ranges::count_if(found_, &Finding::is_worst));
        std::erase_if(found_, [&](const Finding& finding) {
            return !finding.is_worst && (finding.disputed ? agreed : ++agreed) > most_findings;
        });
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

    /// Whether the list is as far from even among the lists of typical cost alone.
    bool stands_out_among_peers(int list) const {
        Vector scores;
        for (int other = 0; other < inputs_.list_count(); ++other) {
            const std::optional<Estimate> score = standings().score(list, other);
            if (other != list && score && !is_dear(inputs_, other) && !is_cheap(inputs_, other))
                scores.push_back(score->value);
        }
        if (scores.empty()) return false;
        const double mean =
            std::reduce(scores.begin(), scores.end()) / static_cast<double>(scores.size());
        return standings().entrants[list].rated_score.value > 0.5 ? mean > study_.sampling.band.high
                                                                  : mean < study_.sampling.band.low;
    }

    /// Between two lists, the match-up says it all.
    void add_stronger_of_two() {
        const Cell cell = standings().cells.front().from_favourite();
        Finding finding{Kind::list, cell.first, cell.second, cell.score, cell.score.value - 0.45};
        finding.by_cost = is_dear(inputs_, cell.first);
        finding.is_worst = true;
        add(with_range(finding, cell.range, study_.sampling.band), 0.5,
            [&](const Tournament& tournament) {
                return tournament.standings.score(cell.first, cell.second);
            });
    }

    /// The strongest list and the weakest.
    void add_lists() {
        if (!standings().unbalanced()) return;
        const std::vector<int>& ranking = standings().ranking;
        if (ranking.size() == 2) return add_stronger_of_two();
        for (const int list : {ranking.front(), ranking.back()}) {
            const Estimate& score = standings().entrants[list].rated_score;
            Finding finding{Kind::list, list, 0, score, std::abs(score.value - 0.5) + 0.05};
            finding.by_cost = score.value > 0.5 ? is_dear(inputs_, list) : is_cheap(inputs_, list);
            if (!favours_a_side(verdict_of(score, study_.sampling.band)) ||
                (!finding.by_cost && !stands_out_among_peers(list)))
                continue;
            add(with_range(finding, standings().entrants[list].range, study_.sampling.band), 0.5,
                [&](const Tournament& tournament) {
                    return tournament.standings.entrants[list].rated_score;
                });
        }
    }

    /// How much of an uneven match-up the lists' general strength is shown to leave unexplained.
    static double surprise_of(const Cell& cell) {
        if (!favours_a_side(cell.verdict)) return 0;
        return (cell.score.value - cell.expected) * (cell.score.value > 0.5 ? 1 : -1) -
               cell.score.half_width();
    }

    void add_matchup(const Cell& cell, bool is_worst) {
        const Cell won = cell.from_favourite();
        Finding finding{Kind::matchup, won.first, won.second, won.score,
                        std::max(surprise_of(cell), 0.0)};
        finding.is_worst = is_worst;
        finding.by_cost =
            (is_dear(inputs_, won.first) || is_cheap(inputs_, won.second)) &&
            inputs_.armies[won.first]->points > unequal_points * inputs_.armies[won.second]->points;
        const double high = study_.sampling.band.high;
        add(with_range(finding, won.range, is_worst ? high : std::max(won.expected, high)), 0.5,
            [&](const Tournament& tournament) {
                return tournament.standings.score(won.first, won.second);
            });
    }

    /// The worst match-up, and the one that general strength explains least.
    void add_matchups() {
        const std::vector<Cell>& cells = standings().cells;
        // Until every match-up has a battle, there are no ratings to explain one.
        if (cells.size() < 2 || cells.size() < pairings(inputs_.list_count()).size()) return;
        const auto worst = std::ranges::find_if(cells, favours_a_side, &Cell::verdict);
        if (worst == cells.end()) return;
        add_matchup(*worst, true);
        const auto oddest = std::ranges::max_element(cells, {}, surprise_of);
        if (oddest != worst && surprise_of(*oddest) >= least_counter) add_matchup(*oddest, false);
    }

    /// Only those that their trials bear out. The fix is the price that the table gives.
    void add_prices(Kind kind, const std::vector<Price>& prices) {
        const PriceStudy& pricing = *study_.price;
        for (int at = 0; at < std::ssize(prices); ++at) {
            const Price& price = prices[at];
            if (!price.mispriced || !price.trial || !price.trial->supports() ||
                is_troop_item(price.name))
                continue;
            // Few lists rely on any one item, so it counts for half of what it does to those.
            const double severity = std::abs(price.trial->before.value - 0.5) / 2;
            Finding finding = with_range({kind, at, 0, *price.fitted.fair, severity},
                                         price.fitted.range, 1.0 * price.current);
            const Setting setting = setting_for(kind, price);
            finding.fix = Fix{{.steps = {setting.text()}, .settings = {setting}},
                              {price.trial->before, price.trial->after}};
            finding.fix->tried = 1;
            if (!finding.fix->helps()) continue;
            for (std::size_t other = 0; other < price.elsewhere.size(); ++other) {
                const Condition& condition = pricing.conditions[other];
                if (price.elsewhere[other]) {
                    compare_with(finding, condition, *price.elsewhere[other], price.current);
                } else {
                    finding.undecided_under.push_back(condition);
                }
            }
            found_.push_back(std::move(finding));
        }
    }

    Setting setting_for(Kind kind, const Price& price) const {
        if (kind == Kind::part) return price_setting(price.name, price.suggested);
        const Catalogue& catalogue = *inputs_.catalogue;
        const UnitType& troop = catalogue.troops[*catalogue.find_troop(price.name)];
        const auto own = std::ranges::find(study_.price->parts, item_of(troop), &Price::name);
        return price_setting(item_of(troop),
                             catalogue.is_own_part(troop) ? own->suggested : price.suggested);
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

int typical_points(const Inputs& inputs) {
    std::vector<int> costs = transformed(inputs.armies, &Army::points);
    std::ranges::sort(costs);
    return costs[(costs.size() - 1) / 2];
}

bool is_dear(const Inputs& inputs, int list) {
    return inputs.armies[list]->points > unequal_points * typical_points(inputs);
}

std::vector<Finding> findings_of(const ReportStudy& study, const Inputs& inputs) {
    return FindingCollector{study, inputs}.run();
}

} // namespace muster
