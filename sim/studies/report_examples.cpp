#include "sim/studies/report.hpp"

namespace muster {
namespace {

constexpr std::size_t most_examples = 10;
/// The battles of a match-up that are searched for one that shows a finding.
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

/// With the first of its battles that passes the test, if any of the first few does.
ExampleBattle showing(ExampleBattle example, const ReportStudy& study,
                      const std::function<bool(const Outcome&, Count number)>& test) {
    const std::unique_ptr<Match> match = example.matchup.system->prepare(example.matchup);
    for (Count number = 0; number < most_searched; ++number) {
        Outcome outcome;
        match->play({study.sampling.seed, number}, outcome, Runner::never);
        if (!test(outcome, number)) continue;
        example.number = number;
        break;
    }
    return example;
}

ExampleBattle of_flaw(const Finding& finding, const ReportStudy& study) {
    const bool draws = finding.kind == Finding::Kind::draws;
    ExampleBattle example = typical_of(best_duel(study, [&](const ScenarioDuel& played) {
        const double evenness = -std::abs(played.duel.sides[0].score.value - 0.5);
        return played.scenario == finding.object
                   ? std::optional{draws ? played.duel.character.draw_rate.value : evenness}
                   : std::nullopt;
    }));
    return showing(example, study, [&](const Outcome& outcome, Count number) {
        Side wanted = draws ? neither_side : outcome.first_initiative;
        if (finding.kind == Finding::Kind::seat)
            wanted = example.matchup.first_seat(number) == finding.subject ? 0 : 1;
        if (finding.kind == Finding::Kind::initiative && finding.measure.value < 0.5)
            wanted = other(wanted);
        return outcome.winner == wanted;
    });
}

/// From the price's trial: a list that relies on the item wins if that is too cheap, or loses.
ExampleBattle of_price(const Finding& finding, const ReportStudy& study) {
    const PriceTrial& trial = *study.price_in(finding).trial;
    ExampleBattle example{trial.example};
    const std::string id = fold(study.item_in(finding));
    for (int at = 0; const Line& line : trial.example.armies[0]->lines) {
        if (trial.example.catalogue->is_called(line.unit, id)) example.watched.push_back(at);
        ++at;
    }
    return showing(example, study, [&](const Outcome& outcome, Count /*number*/) {
        return outcome.winner == (trial.raises ? 0 : 1);
    });
}

ExampleBattle example_of(const Finding& finding, const ReportStudy& study) {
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
    case Finding::Kind::part: return of_price(finding, study);
    case Finding::Kind::dead_rule: return most_telling(finding.object, {}, 1);
    default: return of_flaw(finding, study);
    }
}

} // namespace

void add_examples(ReportStudy& study, Runner& runner) {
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
        finding.example = place_of(example_of(finding, study));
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
