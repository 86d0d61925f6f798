#include "sim/studies/balance.hpp"

#include "sim/lists/pricing/price_solver.hpp"
#include "sim/statistics/interactions.hpp"
#include "sim/statistics/value_fit.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

enum BalanceStage : std::uint8_t {
    learning_stage,
    before_stage,
    after_stage,
    fixing_stage,
    practised_stage
};

constexpr std::size_t most_balanced_troops = 100;
constexpr int most_option_surcharges = 4;
/// By default the last check has at most the usual practice of so many match-ups.
constexpr Count checked_practices = 6;

/// A round of battles: its share of them in percent, and the share of its lists that are random.
struct Round {
    Count percent;
    double spread;
    double damping = 0; ///< of the prices that are solved after it
};
constexpr std::array rounds{Round{8, 1},         Round{9, 0.4},        Round{9, 0.2},
                            Round{9, 0.1, 0.03}, Round{9, 0.05, 0.07}, Round{9, 0, 0.12},
                            Round{9, 0, 0.2},    Round{9, 0, 0.4},     Round{9, 0, 0.7},
                            Round{10, 0, 1.2},   Round{10, 0, 2}};
constexpr double unseen_penalty_for_damping = 0.2;
constexpr double most_unseen_penalty = 0.1;
/// Surcharges are fitted to the battles of so many rounds, whose lists vary most.
constexpr std::size_t varied_rounds = 3;

/// An amount of imbalance that a change must remove. Part of it is in proportion to the variance of
/// the model's error, so that few battles change few prices.
struct Threshold {
    double fixed;
    double per_variance;

    double at(const BestLists& lists) const {
        const auto troops = static_cast<double>(lists.space().catalogue().troops.size());
        return fixed + per_variance * (troops / static_cast<double>(1 + lists.results().size()));
    }
};
// These have no derivation. They were chosen to leave balanced prices as they are.
constexpr Threshold for_each_move{0.01, 16};
constexpr Threshold for_a_large_move{0.15, 200}; ///< besides, where small ones would do
constexpr Threshold for_all_moves{0.04, 400};    ///< of the imbalance that a player would notice

/// Balanced prices have solutions too, which follow the dice. So there are no moves, or mainly
/// small ones, unless more would remove enough of what a player would notice.
PriceSolution choose_prices(BestLists& lists, const PriceVariables& prices, const GoalLists& now,
                            const PriceMoves& before, SolverTerms terms) {
    PriceSolution chosen{PriceMoves(before.size()), now};
    double left = noticeable_imbalance(now, lists, prices, now);
    for (const double large_penalty : {for_a_large_move.at(lists), 0.0}) {
        const double most_left = left - for_all_moves.at(lists);
        if (most_left < 0) break;
        terms.large_penalty = large_penalty;
        PriceSolution solution = solve_prices(lists, prices, now, before, terms);
        const double own = noticeable_imbalance(solution.best, lists, prices, now);
        if (own > most_left) continue;
        left = own;
        chosen = std::move(solution);
    }
    return chosen;
}

/// Options that are worth far more to one kind of unit than to others. The kind is its first part,
/// such as its race. An option that has surcharges already gets no more.
std::vector<Surcharge> option_surcharges(const BestLists& lists, const HeldPrices& held) {
    const ListSpace& space = lists.space();
    const Catalogue& catalogue = space.catalogue();
    ValueModel model{.anchor = {{space.factions().front().troops.front()}}};
    Vector values =
        transformed(catalogue.troops, [](const UnitType& troop) { return 1.0 * troop.points; });
    std::map<int, int> items; // of the options, by part
    for (const UnitForm& form : space.forms().all()) {
        Composition unit{{form.troop}};
        for (const int option : form.options) {
            const auto [item, fresh] = items.try_emplace(option, values.size());
            if (fresh) values.push_back(catalogue.parts[option].points);
            unit.items.push_back(item->second);
        }
        unit.extra = form.unit.points - unit.cost(values);
        model.compositions.push_back(std::move(unit));
    }
    model.held.resize(values.size());
    const auto observations = transformed(lists.results(), [&](const PairResult& result) {
        Observation observation{.result = {1, std::lround(4 * result.score)}};
        for (const Side side : both_sides) {
            for (const auto& [form, count] : lists.played()[result.lists[side]].lines)
                observation.lists[side].push_back({form, count});
        }
        return observation;
    });
    const auto is_open = [&](int part) {
        const auto names_it = [&](const Surcharge& each) {
            return std::ranges::count(each.parts, part) > 0;
        };
        return items.contains(part) && !catalogue.is_for_leaders(part) &&
               std::ranges::none_of(catalogue.surcharges, names_it);
    };
    const auto allows = [&](PartPair pair) {
        const auto is_its_kind = [&](const UnitType& troop) {
            return troop.parts.front() == pair[0];
        };
        return is_open(pair[1]) && std::ranges::any_of(catalogue.troops, is_its_kind) &&
               may_surcharge(catalogue, pair, held);
    };
    const auto parts =
        transformed(space.forms().all(), [](const UnitForm& form) { return form.unit.parts; });
    return transformed(
        find_interactions(model, observations, values,
                          {parts, allows, most_option_surcharges, mean_price(catalogue)}),
        [&](const FittedPair& pair) {
            return surcharge_for(catalogue, pair.parts, nearest_price(pair.extra.value, 1));
        });
}

/// In those of the inputs' factions that have any.
ListSpace lists_to_balance(const Inputs& inputs, std::optional<int> points = {}) {
    if (inputs.catalogue->troops.empty())
        throw InputError("the catalogue names no troops to make lists of");
    ListSpace space{
        inputs, troops_of(*inputs.catalogue), {inputs.factions, {}, points, true, true}};
    if (space.factions().empty() && !points) throw InputError(space.obstacles());
    return space;
}

[[noreturn]] void refuse_points(const ListSpace& space, int points) {
    throw InputError(
        fmt::format("no legal list of {} units or more can be made for {} points. Allow more",
                    space.sizes().fewest, points),
        {"points"});
}

bool are_underspent(const BestLists& lists, const GoalLists& best) {
    const std::vector<int> costs = costs_of(lists.space());
    const std::map<int, RatedList> troops = lists.by_troop(best);
    const auto underspends = [&](const auto& entry) {
        return entry.second.units.total(costs) < 0.75 * lists.budget();
    };
    return 2 * std::ranges::count_if(troops, underspends) > std::ssize(troops);
}

Names unfielded_in(const Inputs& inputs, const ListSpace& space, const MeasuredField& field) {
    std::set<int> troops;
    for (const ListSpace::Choices& faction : space.factions())
        troops.insert(faction.troops.begin(), faction.troops.end());
    for (const MeasuredList& list : field.troops) troops.erase(list.troop);
    Names names = transformed(troops, [&](int troop) { return space[troop].unit.name; });
    for (const Faction* faction : inputs.factions) {
        const auto is_its = [&](const MeasuredList& list) {
            return list.faction->name == faction->name;
        };
        if (std::ranges::none_of(field.factions, is_its)) names.push_back(faction->title);
    }
    return names;
}

/// Whether the scores are too wide to tell balanced prices from others. The usual band reaches 5
/// percentage points each way, and the strongest list matters most.
bool is_rough(const MeasuredField& field) {
    const auto is_wide = [](const MeasuredList& list) { return list.score.half_width() > 0.05; };
    return field.exploit.score.half_width() > 0.03 ||
           (field.troops.size() > 1 && std::ranges::any_of(field.troops, is_wide));
}

void add_changes(BalanceStudy& study, const PriceVariables& prices, const PriceSolution& solution,
                 Band band) {
    std::vector<std::size_t> moved;
    for (std::size_t item = 0; item < solution.moves.size(); ++item) {
        const PriceChange change = prices.change_of(item, solution.moves);
        if (solution.moves[item] != 0 && change.suggested != change.current) moved.push_back(item);
    }
    std::ranges::stable_sort(moved, std::greater{},
                             [&](std::size_t item) { return solution.importance[item]; });
    const List& exploit = study.before.exploit.units;
    const auto added_by = [&](std::size_t item) {
        return solution.moves[item] * exploit.total(prices.items()[item].paid);
    };
    const auto blamed = std::ranges::max_element(moved, {}, added_by);
    study.abused = blamed != moved.end() && added_by(*blamed) > 0 &&
                   study.before.exploit.score.low > band.high;
    if (study.abused) std::rotate(moved.begin(), blamed, blamed + 1);
    study.changes = transformed(
        moved, [&](std::size_t item) { return prices.change_of(item, solution.moves); });
    study.exploit_points = exploit.total(prices.costs(solution.moves));
}

/// Measures a scored list again, after its commanders have practised each match-up. It does nothing
/// if they do not practise.
void measure_practised(MeasuredList& list, std::span<const std::shared_ptr<const Army>> opponents,
                       const Inputs& inputs, BattleBudget budget, const Practice& practice) {
    if (!practice.applies_to(inputs.commanders) || opponents.empty()) return;
    const std::vector<Matchup> matchups = against_each(inputs, list.army, opponents);
    const Count pairs = std::max<Count>(budget.pairs / std::ssize(matchups), 1);
    const std::vector<Tally> tallies =
        practise_and_play_aside(practice, matchups, {budget.seed, 2 * pairs});
    if (!practice.runner().complete()) return;
    if (practice.battles_for(matchups) > 0) list.unpractised_score = list.score;
    list.score = mean_score(tallies);
    if (practice.gives_ranges(inputs.commanders)) list.range = range_of(tallies, SetFigure::score);
}

/// The field, with the scores of its factions' best lists and its strongest list after practice.
MeasuredField after_practice(MeasuredField field, const Sampling& sampling, BattleBudget budget,
                             Runner& runner) {
    const Inputs& inputs = *field.inputs;
    const Count factions = std::ssize(field.factions);
    const Count matchups =
        (factions * (factions - 1) / 2 + std::ssize(field.troops)) * std::ssize(inputs.scenarios);
    const Practice practice =
        practice_for_claims(*inputs.sources.system, sampling, checked_practices, matchups, runner);
    if (!practice.applies_to(inputs.commanders)) return field;
    runner.expect_at_least(matchups * *practice.options().battles + 2 * budget.pairs);
    const BattleBudget each{budget.seed, budget.pairs / (factions + 1)};
    const auto armies = transformed(field.factions, &MeasuredList::army);
    for (int at = 0; factions > 1 && at < factions; ++at) {
        auto rivals = armies;
        rivals.erase(rivals.begin() + at);
        measure_practised(field.factions[at], rivals, inputs, each, practice);
    }
    measure_practised(field.exploit, transformed(field.troops, &MeasuredList::army), inputs, each,
                      practice);
    if (factions == 1) field.factions = {field.exploit};
    if (factions > 1 && field.worst) {
        MeasuredList winner = field.factions[field.worst->lists[0]];
        measure_practised(winner, {&armies[field.worst->lists[1]], 1}, inputs, each, practice);
        field.worst->score = winner.score;
    }
    return field;
}

/// A check that is stopped leaves all the scores unpractised.
void check_after_practice(BalanceStudy& study, const Sampling& sampling, BattleBudget budget,
                          Runner& runner) {
    MeasuredField practised = after_practice(study.after, sampling, budget, runner);
    if (runner.complete()) study.after = std::move(practised);
    if (study.settings.empty()) study.before = study.after;
}

} // namespace

int usual_points(const Inputs& inputs) {
    const double cost = usual_size(inputs.legal_sizes(0)) * mean_price(*inputs.catalogue);
    const int usual = inputs.sources.system->usual_points();
    if (usual < 1.5 * cost && cost < 1.5 * usual) return usual;
    const double unit = std::pow(10, std::floor(std::log10(cost)));
    const auto distance = [&](double leading) { return std::abs(std::log(leading * unit / cost)); };
    return static_cast<int>(std::lround(
        unit * std::ranges::min({1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 7.5, 10.0}, {}, distance)));
}

void check_balance(const Inputs& given, const BalanceOptions& options) {
    const Inputs inputs = with_seats_swapped(given);
    if (inputs.catalogue->troops.size() > most_balanced_troops) {
        throw InputError(
            inputs.catalogue->place,
            fmt::format("the catalogue has {} troops, and balance takes {} at most. Balance a "
                        "catalogue that extends it and removes some",
                        inputs.catalogue->troops.size(), most_balanced_troops),
            Problem::Kind::over_limit);
    }
    held_prices(inputs, options.hold);
    const ListSpace space = lists_to_balance(inputs);
    const int points = options.points.value_or(usual_points(inputs));
    if (lists_to_balance(inputs, points).factions().empty()) refuse_points(space, points);
}

BalanceStudy study_balance(const Inputs& given, const BalanceOptions& options,
                           const Sampling& sampling, Runner& runner) {
    const Inputs inputs = with_seats_swapped(given);
    BalanceStudy study{.points = options.points.value_or(usual_points(inputs))};
    study.held = held_prices(inputs, options.hold);
    ListSpace space = lists_to_balance(inputs);
    space.close_with_every_form();
    PriceVariables prices{inputs, space, study.held};
    const Count all = (sampling.battles.value_or(usual_balance_battles) + 1) / 2;
    const auto part = [&](BalanceStage stage, Count percent) {
        return BattleBudget{subkey(sampling.seed, stage), all * percent / 100};
    };
    runner.expect_at_least(2 * all);

    const BattleBudget learning = part(learning_stage, 70);
    BestLists lists{space, study.points, learning.seed, runner};
    PriceMoves fixed(prices.items().size());
    const std::vector<int> costs_now = prices.costs(fixed);
    GoalLists now = lists.search(costs_now);
    if (std::ranges::none_of(now, [](const auto& found) { return found.has_value(); }))
        refuse_points(space, study.points);
    study.all_held = prices.items().empty();
    study.underspent = are_underspent(lists, now);
    PriceSolution solution{fixed, now};
    for (std::size_t round = 0; round < rounds.size() && runner.complete(); ++round) {
        PricedArmies armies{space, inputs.with(prices.settings(solution.moves))};
        // The second round tries the lists that abuse the present prices.
        const bool at_present = round == 1;
        lists.play_round(at_present ? now : solution.best,
                         at_present ? costs_now : prices.costs(solution.moves), armies,
                         learning.pairs * rounds[round].percent / 100, rounds[round].spread);
        if (!runner.complete()) break;
        for (const Surcharge& surcharge : round + 1 == varied_rounds
                                              ? option_surcharges(lists, study.held)
                                              : std::vector<Surcharge>{}) {
            prices.add_surcharge(surcharge);
            fixed.push_back(surcharge.points);
            solution.moves.push_back(surcharge.points);
        }
        lists.set_unseen_penalty(
            std::min(unseen_penalty_for_damping * rounds[round].damping, most_unseen_penalty));
        now = lists.search(costs_now);
        solution = choose_prices(lists, prices, now, solution.moves,
                                 {fixed, for_each_move.at(lists), rounds[round].damping});
    }

    study.settings = prices.settings(solution.moves);
    std::vector<int> costs = prices.costs(solution.moves);
    PricedArmies armies{space, inputs.with(study.settings)};
    // One more search adds the best answers to these very lists to the candidates for an exploit.
    lists.move_field(solution.best);
    lists.set_unseen_penalty(0);
    lists.search(costs);
    study.before = study.after =
        measure_field(lists, solution.best, costs, armies, part(after_stage, 17), runner);
    if (!study.settings.empty()) {
        PricedArmies present{space, inputs};
        lists.move_field(now);
        now = lists.search(costs_now);
        study.before = measure_field(lists, now, costs_now, present, part(before_stage, 7), runner);
    }
    study.scored = runner.complete() && study.after.exploit.score.half_width() < 0.5;
    // Small moves may only follow the model's errors, so they must be seen to help.
    if (!study.scored ||
        (prices.are_small(solution.moves) &&
         noticeable_imbalance(study.before) <= noticeable_imbalance(study.after))) {
        solution = {PriceMoves(fixed.size()), now};
        costs = costs_now;
        study.settings.clear();
        study.after = study.before;
    }
    add_changes(study, prices, solution, sampling.band);
    study.unfielded = unfielded_in(inputs, space, study.after);
    if (study.scored) {
        if (!is_rough(study.after))
            study.advice = study.changes.empty() ? Advice::keep : Advice::change;
        check_after_practice(study, sampling, part(practised_stage, 8), runner);
        study.faults = leftover_faults(study.after, sampling.band, study.held);
        find_rule_fixes(study.faults, study.after, lists, costs, sampling.band,
                        part(fixing_stage, 6), runner);
    }
    study.basis = basis_of(inputs, sampling, runner, takes_sets_in_turn(inputs.commanders));
    return study;
}

std::vector<MeasuredList> best_of_each_faction(const Inputs& inputs, int points,
                                               BattleBudget budget, const Practice& practice,
                                               Count practice_battles) {
    Runner& runner = practice.runner();
    constexpr std::array short_rounds{Round{25, 1}, Round{25, 0.2}, Round{30, 0.05}};
    ListSpace space = lists_to_balance(inputs);
    space.close_with_every_form();
    const std::vector<int> costs = costs_of(space);
    BestLists lists{space, points, subkey(budget.seed, learning_stage), runner};
    PricedArmies armies{space, inputs};
    GoalLists best = lists.search(costs);
    for (const Round& round : short_rounds) {
        lists.play_round(best, costs, armies, budget.pairs * round.percent / 100, round.spread);
        if (!runner.complete()) return {};
        best = lists.search(costs);
    }
    std::vector<MeasuredList> found = faction_lists(lists, best, armies);
    // However rough the report, each of these match-ups gets its pair.
    const Count pairs =
        std::max<Count>(budget.pairs / 5, std::ssize(found) * std::ssize(inputs.armies));
    measure_against(found, inputs.armies, inputs, {subkey(budget.seed, after_stage), pairs},
                    runner);
    const Practice each =
        practice.within(practice_battles, std::ssize(found) * std::ssize(inputs.armies) *
                                              std::ssize(inputs.scenarios));
    for (MeasuredList& list : found)
        measure_practised(list, inputs.armies, inputs,
                          {subkey(budget.seed, practised_stage), pairs / std::ssize(found)}, each);
    return runner.complete() ? found : std::vector<MeasuredList>{};
}

} // namespace muster
