#include "sim/studies/report.hpp"

#include "sim/lists/troop_armies.hpp"

namespace muster {
namespace {

constexpr std::size_t most_examples = 10;
/// The battles of a match-up that are searched for one that shows a flaw of the scenario.
constexpr Count most_searched = 32;

ExampleBattle typical_of(const ScenarioDuel& played) {
    return {played.duel.matchup, played.lists, played.duel.examples.typical.value_or(0)};
}

/// The list's score, if it plays there against `opponent`, or against anyone.
std::optional<double> score_in(const ScenarioDuel& played, int list,
                               std::optional<int> opponent = {}) {
    for (const Side side : both_sides) {
        if (played.lists[side] == list &&
            opponent.value_or(played.lists[other(side)]) == played.lists[other(side)])
            return played.duel.sides[side].score.value;
    }
    return std::nullopt;
}

/// The duel of the highest merit. One that does not suit has none.
const ScenarioDuel&
best_duel(const ReportStudy& study,
          const std::function<std::optional<double>(const ScenarioDuel&)>& merit) {
    return *std::ranges::max_element(study.matrix.duels, {}, merit);
}

ExampleBattle of_flaw(const Finding& finding, const ReportStudy& study) {
    const bool draws = finding.kind == Finding::Kind::draws;
    ExampleBattle example = typical_of(best_duel(study, [&](const ScenarioDuel& played) {
        const double evenness = -std::abs(played.duel.sides[0].score.value - 0.5);
        return played.scenario == finding.object
                   ? std::optional{draws ? played.duel.character.draw_rate.value : evenness}
                   : std::nullopt;
    }));
    const std::unique_ptr<Match> match = example.matchup.system->prepare(example.matchup);
    for (Count number = 0; number < most_searched; ++number) {
        Outcome outcome;
        match->play({study.sampling.seed, number}, outcome, Runner::never);
        Side wanted = draws ? neither_side : outcome.first_initiative;
        if (finding.kind == Finding::Kind::seat)
            wanted = example.matchup.first_seat(number) == finding.subject ? 0 : 1;
        if (finding.kind == Finding::Kind::initiative && finding.measure.value < 0.5)
            wanted = other(wanted);
        if (outcome.winner != wanted) continue;
        example.number = number;
        break;
    }
    return example;
}

/// One of the user's lists that pays the price or, failing that, a troop that does against the
/// anchor.
std::optional<ExampleBattle> of_price(const Finding& finding, const ReportStudy& study,
                                      const Inputs& inputs) {
    const Catalogue& catalogue = *inputs.catalogue;
    const Price& price = study.price_in(finding);
    const bool is_troop = finding.kind == Finding::Kind::troop;
    const std::string id = fold(study.item_in(finding));
    const auto buyers = [&](const ScenarioDuel& played) -> std::optional<double> {
        const int first = catalogue.count_called(*played.duel.matchup.armies[0], id);
        const int second = catalogue.count_called(*played.duel.matchup.armies[1], id);
        return first + second > 0 ? std::optional{std::abs(first - second)} : std::nullopt;
    };
    if (const ScenarioDuel& played = best_duel(study, buyers); buyers(played))
        return typical_of(played);

    Names candidates;
    for (const UnitType& troop : catalogue.troops) {
        if (catalogue.is_called(troop, id)) candidates.push_back(troop.name);
    }
    for (const int part : is_troop ? std::vector<int>{} : catalogue.parts_named(price.name)) {
        for (const UnitType& troop : catalogue.troops)
            candidates.push_back(troop.name + "+" + catalogue.word_for(part));
    }
    for (const std::string& candidate : candidates) {
        MatchupMix mix;
        // This troop may not have the part, but another may.
        problems_in([&] {
            std::vector<TroopArmies> troops =
                TroopArmies::of(inputs, {candidate, study.price->anchor});
            mix = at_equal_points(inputs, troops[0], troops[1]);
        });
        if (!mix.empty())
            return ExampleBattle{std::ranges::max(mix, {}, &WeightedMatchup::weight).matchup};
    }
    return std::nullopt;
}

std::optional<ExampleBattle> example_of(const Finding& finding, const ReportStudy& study,
                                        const Inputs& inputs) {
    const auto most_telling = [&](int list, std::optional<int> opponent, double sign) {
        return typical_of(best_duel(study, [&](const ScenarioDuel& played) {
            const std::optional<double> score = score_in(played, list, opponent);
            return score ? std::optional{sign * *score} : std::nullopt;
        }));
    };
    switch (finding.kind) {
    case Finding::Kind::list: return most_telling(finding.subject, {}, finding.measure.value - 0.5);
    case Finding::Kind::matchup: return most_telling(finding.subject, finding.object, 1);
    case Finding::Kind::troop:
    case Finding::Kind::part: return of_price(finding, study, inputs);
    case Finding::Kind::dead_rule: return most_telling(finding.object, {}, 1);
    default: return of_flaw(finding, study);
    }
}

} // namespace

void add_examples(ReportStudy& study, const Inputs& inputs, Runner& runner) {
    std::vector<ExampleBattle>& examples = study.examples;
    const auto place_of = [&](ExampleBattle example) {
        const auto same = std::ranges::find_if(examples, [&](const ExampleBattle& other) {
            return other.number == example.number && other.matchup.hash() == example.matchup.hash();
        });
        if (same != examples.end()) return static_cast<std::size_t>(same - examples.begin());
        example.replay = std::make_shared<const Replay>(
            example.matchup.system->prepare(example.matchup)
                ->replay({study.sampling.seed, example.number}, Runner::never));
        examples.push_back(std::move(example));
        return examples.size() - 1;
    };
    for (Finding& finding : study.findings) {
        if (runner.check_for_stop()) return;
        if (std::optional<ExampleBattle> example = example_of(finding, study, inputs))
            finding.example = place_of(std::move(*example));
    }
    for (const Cell& cell : study.matrix.overall.cells) {
        if (runner.check_for_stop() || examples.size() >= most_examples) return;
        const PerSide<int> lists{cell.first, cell.second};
        if (std::ranges::count(examples, lists, &ExampleBattle::lists) == 0)
            place_of(
                typical_of(*std::ranges::find(study.matrix.duels, lists, &ScenarioDuel::lists)));
    }
}

} // namespace muster
