#include "sim/studies/balance.hpp"

#include "sim/studies/pricing.hpp"

#include <fmt/core.h>

#include <set>

namespace muster {
namespace {

enum BalanceStage : std::uint8_t {
    search_stage = 16,
    before_stage,
    after_stage,
    fixing_stage,
    practised_stage
};

constexpr std::size_t most_balanced_troops = 100;
/// By default the last check has at most the usual practice of so many match-ups.
constexpr Count checked_practices = 6;

// Shares of the battles, in percent, beside those that find the prices.
constexpr Count fixing_percent = 3;
constexpr Count practised_percent = 16;

[[noreturn]] void refuse_points(const ListSpace& space, int points) {
    throw InputError(
        fmt::format("no legal list of {} units or more can be made for {} points. Allow more",
                    space.sizes().fewest, points),
        {"points"});
}

bool are_underspent(const BestLists& lists, int points) {
    const std::map<int, RatedList> troops = lists.by_troop();
    const auto underspends = [&](const auto& entry) {
        return lists.cost(entry.second.units) < 0.75 * points;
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

/// A change, and what it adds to the cost of some lists.
struct WeighedChange {
    PriceChange change;
    double importance = 0;
    double to_exploit = 0;
};

/// A troop that goes on following its parts is no change of its own, and lends them its importance.
void lend_to_parts(std::vector<WeighedChange>& changes, const Names& items, const Price& troop,
                   double to_exploit) {
    for (WeighedChange& part : changes) {
        if (std::ranges::count(items, part.change.item) == 0 || is_troop_item(part.change.item))
            continue;
        const int more = part.change.suggested - part.change.current;
        part.importance = std::max(part.importance, troop.usual_count * std::abs(more));
        if (troop.is_changed())
            part.to_exploit += to_exploit * more / (troop.suggested - troop.current);
    }
}

std::vector<WeighedChange> changes_in(const BalanceStudy& study, const Inputs& before,
                                      const Inputs& after) {
    const Catalogue& catalogue = *before.catalogue;
    const MeasuredList& exploit = study.before.exploit;
    const std::vector<Entry> paid = study.price.lists->variables().payments(exploit.units);
    const auto weighed = [&](const Price& price, const std::string& item) {
        const int more = price.suggested - price.current;
        const auto times = std::ranges::find(paid, price.in_lists ? price.item : -1, &Entry::index);
        return WeighedChange{{item, price.current, price.suggested},
                             price.in_lists ? price.importance() : 0,
                             times != paid.end() ? more * double{times->value} : 0};
    };
    std::vector<WeighedChange> all;
    for (const std::vector<Price>* prices : {&study.price.parts, &study.price.surcharges}) {
        for (const Price& price : *prices) {
            if (price.is_changed()) all.push_back(weighed(price, price.name));
        }
    }
    for (const Price& price : study.price.troops) {
        const UnitType& troop = catalogue.troops[*catalogue.find_troop(price.name)];
        const WeighedChange own = weighed(price, item_of(troop));
        if (!follows_its_parts(after, troop)) {
            if (price.is_changed()) all.push_back(own);
            continue;
        }
        lend_to_parts(all, catalogue.items_of(troop), price, own.to_exploit);
    }
    std::ranges::stable_sort(all, std::greater{}, &WeighedChange::importance);
    return all;
}

void add_changes(BalanceStudy& study, const Inputs& before, const BestLists& after, Band band) {
    std::vector<WeighedChange> all = changes_in(study, before, after.armies().inputs());
    const auto blamed = std::ranges::max_element(all, {}, &WeighedChange::to_exploit);
    study.abused =
        blamed != all.end() && blamed->to_exploit > 0 && study.before.exploit.score.low > band.high;
    if (study.abused) std::rotate(all.begin(), blamed, blamed + 1);
    study.changes = transformed(all, &WeighedChange::change);
    study.exploit_points = static_cast<int>(std::lround(after.cost(study.before.exploit.units)));
}

void withdraw_changes(BalanceStudy& study) {
    study.price.settings.clear();
    study.after = study.before;
    for (Price& troop : study.price.troops) troop.suggested = troop.current;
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
    if (!practice.applies_to(inputs.commanders) || practice.options().battles == 0) return field;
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
    if (study.price.settings.empty()) study.before = study.after;
}

} // namespace

std::optional<Estimate> BalanceStudy::practice_in_points(const MeasuredList& list) const {
    if (!list.unpractised_score || price.lists->model().slope() <= 0) return std::nullopt;
    const auto log_odds = [](double score) {
        const double inside = std::clamp(score, 0.01, 0.99);
        return std::log(inside / (1 - inside));
    };
    const auto points_for = [&](double score) {
        const double gain = log_odds(score) - log_odds(list.unpractised_score->value);
        return price.points * std::expm1(gain / price.lists->model().slope());
    };
    const double margin = std::hypot(list.score.half_width(), list.unpractised_score->half_width());
    return Estimate{points_for(list.score.value), points_for(list.score.value - margin),
                    points_for(list.score.value + margin)};
}

void check_balance(const Inputs& given, const PriceOptions& options) {
    const Inputs inputs = with_seats_swapped(given);
    if (inputs.catalogue->troops.size() > most_balanced_troops) {
        throw InputError(
            inputs.catalogue->place,
            fmt::format("the catalogue has {} troops, and balance takes {} at most. Balance a "
                        "catalogue that extends it and removes some",
                        inputs.catalogue->troops.size(), most_balanced_troops),
            Problem::Kind::over_limit);
    }
    if (inputs.catalogue->troops.empty())
        throw InputError("the catalogue names no troops to make lists of");
    const int points = Pricing{inputs, options}.points();
    const ListSpace space{
        inputs, troops_of(*inputs.catalogue), {inputs.factions, {}, points, true, true}};
    if (space.factions().empty()) refuse_points(space, points);
}

BalanceStudy study_balance(const Inputs& given, PriceOptions options, const Sampling& sampling,
                           Runner& runner) {
    check_balance(given, options);
    const Inputs inputs = with_seats_swapped(given).without_lists();
    const Count all = (sampling.battles.value_or(usual_price_battles) + 1) / 2;
    const Count end = runner.battles_played() + 2 * all;
    const auto part = [&](BalanceStage stage, Count percent) {
        return BattleBudget{subkey(sampling.seed, stage), all * percent / 100};
    };
    options.lists_only = true;
    BalanceStudy study{.price = study_price(inputs, options, sampling, runner)};
    const PriceStudy& price = study.price;
    const ListSpace space = lists_to_price(inputs);
    const auto best_at = [&](const Inputs& priced) {
        auto lists =
            std::make_unique<const BestLists>(space, *price.lists, priced, price.points,
                                              part(search_stage, 0).seed, runner.threads());
        if (lists->found().empty()) refuse_points(space, price.points);
        return lists;
    };
    const auto repriced = best_at(inputs.with(price.settings));
    const BestLists& after = *repriced;
    const auto is_held = [](const Price& each) {
        return each.fitted.status == FittedValue::Status::held;
    };
    study.all_held = std::ranges::all_of(price.troops, is_held) &&
                     std::ranges::none_of(price.parts, &Price::in_lists);

    const Count left =
        (end - runner.battles_played()) / 2 - part(fixing_stage, fixing_percent).pairs;
    const Count for_before = price.settings.empty() ? 0 : left / 4;
    study.before = study.after =
        measure_field(after, {part(after_stage, 0).seed, left - for_before}, runner);
    study.underspent = are_underspent(after, price.points);
    if (!price.settings.empty())
        study.before =
            measure_field(*best_at(inputs), {part(before_stage, 0).seed, for_before}, runner);
    study.scored = runner.complete() && study.after.exploit.score.half_width() < 0.5;
    if (study.scored) {
        add_changes(study, inputs, after, sampling.band);
    } else {
        withdraw_changes(study);
    }
    study.unfielded = unfielded_in(inputs, space, study.after);
    if (study.scored) {
        if (!is_rough(study.after))
            study.advice = study.changes.empty() ? Advice::keep : Advice::change;
        check_after_practice(study, sampling, part(practised_stage, practised_percent), runner);
        study.faults = leftover_faults(study.after, sampling.band, price.held);
        find_rule_fixes(study.faults, study.after, after, price.held, sampling.band,
                        part(fixing_stage, fixing_percent), runner);
    }
    study.basis = basis_of(with_seats_swapped(given), sampling, runner,
                           takes_sets_in_turn(inputs.commanders));
    return study;
}

std::vector<MeasuredList> best_of_each_faction(const Inputs& inputs, const Valuation& valuation,
                                               int points, BattleBudget budget,
                                               const Practice& practice, Count practice_battles) {
    Runner& runner = practice.runner();
    const ListSpace space = lists_to_price(inputs);
    const BestLists lists{
        space, valuation, inputs, points, subkey(budget.seed, search_stage), runner.threads()};
    std::vector<MeasuredList> found = faction_lists(lists);
    // However rough the report, each of these match-ups gets its pair.
    const Count pairs =
        std::max<Count>(budget.pairs, std::ssize(found) * std::ssize(inputs.armies));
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
