#include "sim/studies/price.hpp"

#include "sim/lists/troop_armies.hpp"
#include "sim/studies/formula.hpp"
#include "sim/studies/price_verdicts.hpp"
#include "sim/studies/pricing.hpp"

#include <set>

namespace muster {
namespace {

enum Stage : std::uint8_t {
    lists_stage,
    parts_stage,
    trial_stage,
    parts_trial_stage,
    counters_stage,
    judging_stage,
    lists_refit_stage,
    parts_refit_stage,
    formula_stage
};

// Shares of the battles under one set of conditions, in percent.
constexpr Count lists_percent = 62;
constexpr Count parts_percent = 20;
constexpr Count trial_percent = 2; ///< for each
constexpr Count counters_percent = 3;
constexpr Count most_judging_percent = 17;

constexpr std::size_t most_trials = 3;
constexpr std::size_t most_counters = 6;

/// All the study's prices, with the troops first.
std::vector<Price*> prices_in(PriceStudy& study) {
    std::vector<Price*> all;
    for (std::vector<Price>* prices : {&study.troops, &study.parts, &study.surcharges}) {
        for (Price& price : *prices) all.push_back(&price);
    }
    return all;
}

/// The prices are still in the catalogue's order.
CataloguePrices suggested_in(const PriceStudy& study, const Catalogue& catalogue) {
    CataloguePrices prices{catalogue};
    prices.troops = transformed(study.troops, &Price::suggested);
    prices.parts = transformed(study.parts, &Price::suggested);
    prices.surcharges = transformed(study.surcharges, [](const Price& price) {
        Surcharge surcharge = *price.pair;
        surcharge.points = price.suggested;
        return surcharge;
    });
    return prices;
}

/// Takes and judges the prices that lists pay, or else all the others. They are judged apart, so
/// that the first do not depend on whether the others were fitted.
void add_prices(PriceStudy& study, const Pricing& pricing, bool in_lists) {
    const auto take = [&](std::vector<Price>& prices, const std::vector<Price>& fresh) {
        for (std::size_t at = 0; at < fresh.size(); ++at) {
            if (at == prices.size()) prices.push_back(fresh[at]);
            if (fresh[at].in_lists == in_lists) prices[at] = fresh[at];
            prices[at].formula = fresh[at].formula;
        }
    };
    take(study.troops, pricing.troops());
    take(study.parts, pricing.parts());
    take(study.surcharges, pricing.surcharges());
    std::vector<Price*> some = prices_in(study);
    for (Price* price : some) {
        if (price->fitted.status != FittedValue::Status::priced) price->suggested = price->current;
    }
    std::erase_if(some, [&](const Price* price) {
        return price->in_lists != in_lists || price->fitted.status != FittedValue::Status::priced;
    });
    if (const std::optional<Estimate> anchor = pricing.anchor_worth(); in_lists) {
        const bool odd =
            anchor && is_out_of_line(*anchor, pricing.anchor()->points, std::ssize(some) + 1);
        study.odd_anchor = odd ? anchor : std::nullopt;
        for (Price& troop : study.troops) {
            if (anchor && troop.name == pricing.anchor()->name) troop.mispriced = odd;
        }
    }
    judge_prices(some, study.odd_anchor.has_value());
}

/// Whether a troop's new price may be a fault of one of its specials that no list can buy.
bool may_blame_a_special(const PriceStudy& study, const Inputs& inputs) {
    const Catalogue& catalogue = *inputs.catalogue;
    const auto is_built_in = [&](int part) {
        return part >= catalogue.part_of_special(0) &&
               study.parts[part].fitted.status == FittedValue::Status::unseen;
    };
    const auto wrong = std::ranges::count_if(study.troops, &Price::mispriced);
    for (std::size_t at = 0; wrong <= Count{most_trials} && at < study.troops.size(); ++at) {
        const UnitType& troop = catalogue.troops[at];
        if (study.troops[at].mispriced && follows_its_parts(inputs, troop) &&
            std::ranges::any_of(troop.parts, is_built_in))
            return true;
    }
    return false;
}

void keep_only_specials(PriceStudy& study, const Catalogue& catalogue) {
    const auto withdraw = [](Price& price) {
        if (price.in_lists) return;
        price.mispriced = false;
        price.suggested = price.current;
    };
    for (int part = 0; part < std::ssize(study.parts); ++part) {
        if (part < catalogue.part_of_special(0) || !study.parts[part].mispriced)
            withdraw(study.parts[part]);
    }
    std::ranges::for_each(study.surcharges, withdraw);
}

/// The changes that matter most are played on fresh seeds: of prices that lists pay, or of others.
void try_prices(PriceStudy& study, const Valuation& valuation, std::size_t most, BattleBudget each,
                Runner& runner) {
    if (study.odd_anchor) return; // the suggested prices are on another scale than the present ones
    const bool in_lists = &valuation == study.lists.get();
    std::vector<Price*> wrong = prices_in(study);
    std::erase_if(wrong, [&](const Price* price) {
        return !price->mispriced || price->in_lists != in_lists;
    });
    std::ranges::stable_sort(wrong, std::greater{}, &Price::importance);
    wrong.resize(std::min(wrong.size(), most));
    for (Price* price : wrong) {
        const Vector suggested =
            valuation.variables().values_of(suggested_in(study, valuation.space().catalogue()));
        price->trial = try_price(valuation, suggested, price->item,
                                 {subkey(each.seed, price->item), each.pairs}, runner);
        if (!price->trial || !price->trial->refutes()) continue;
        price->mispriced = false;
        price->suggested = price->current;
    }
}

/// A troop that states no price goes on following its parts, if that leaves it as near to fair.
void let_troops_follow(PriceStudy& study, const Inputs& inputs) {
    CataloguePrices prices = suggested_in(study, *inputs.catalogue);
    // What no list pays for is left out, so that it has no say in what lists pay.
    for (int part = 0; part < inputs.catalogue->part_of_special(0); ++part) {
        if (!study.parts[part].in_lists) prices.parts[part] = study.parts[part].current;
    }
    for (int at = 0; Price & troop : study.troops) {
        const int following = prices.following(inputs, at++);
        if (troop.fitted.status != FittedValue::Status::priced || following < 1 ||
            following == troop.current)
            continue;
        const double fair = troop.fitted.fair->value;
        if (std::abs(following - fair) <= std::abs(troop.suggested - fair))
            troop.suggested = following;
    }
}

/// A part that is a troop has the troop's verdict, less what its specials cost.
void copy_own_parts(PriceStudy& study, const Inputs& inputs) {
    const CataloguePrices prices = suggested_in(study, *inputs.catalogue);
    for (int at = 0; const UnitType& troop : inputs.catalogue->troops) {
        const int following = prices.following(inputs, at);
        Price own = study.troops[at++];
        if (!inputs.catalogue->is_own_part(troop)) continue;
        Price& part = study.parts[troop.parts.front()];
        const int others = following - part.current;
        const auto lessen = [&](std::optional<Estimate>& worth) {
            if (worth) worth = {worth->value - others, worth->low - others, worth->high - others};
        };
        for (auto* worth : {&own.fitted.fair, &own.relative, &own.random}) lessen(*worth);
        std::ranges::for_each(own.elsewhere, lessen);
        if (own.fitted.range)
            own.fitted.range = study.troops[at - 1].range_about(own.fitted.fair->value);
        own.name = part.name;
        own.current = part.current;
        own.suggested = std::max(own.suggested - others, 1);
        part = std::move(own);
    }
}

/// A state is paid for in the price of the trigger that gives it, unless a list can buy it too.
void leave_out_states(PriceStudy& study, const Catalogue& catalogue) {
    for (auto part = static_cast<int>(study.parts.size()) - 1; part >= 0; --part) {
        if (catalogue.is_only_given(part) && !study.parts[part].fitted.fair)
            study.parts.erase(study.parts.begin() + part);
    }
}

void name_anchor(PriceStudy& study, const Pricing& pricing) {
    double nearest = far_away;
    for (const Price& price : study.troops) {
        if (!price.relative || price.mispriced) continue;
        const double off = std::abs(price.relative->value / price.current - 1);
        if (off < nearest) study.typical_troop = price.name;
        nearest = std::min(nearest, off);
    }
    study.anchor_was_given = pricing.anchor().has_value();
    if (pricing.anchor()) {
        study.anchor = pricing.anchor()->name;
        study.anchor_points = pricing.anchor()->points;
        return;
    }
    const Price& first = *std::ranges::min_element(study.troops, {}, [](const Price& price) {
        return std::tuple{price.is_changed(), price.fitted.status != FittedValue::Status::held,
                          !price.fitted.usable()};
    });
    study.anchor = first.name;
    study.anchor_points = first.suggested;
}

void add_refit(PriceStudy& study, const Pricing& refit) {
    const auto add = [](std::vector<Price>& prices, const std::vector<Price>& there) {
        for (std::size_t at = 0; at < prices.size(); ++at)
            prices[at].elsewhere.push_back(there[at].fitted.fair);
    };
    add(study.troops, refit.troops());
    add(study.parts, refit.parts());
}

std::vector<Counter> confirmed_counters(const PriceStudy& study, const Inputs& priced,
                                        BattleBudget budget, Band band, Runner& runner) {
    if (!study.lists) return {};
    std::vector<TroopArmies> armies = TroopArmies::of(priced, {});
    std::map<int, TroopArmies*> troops;
    for (TroopArmies& troop : armies) {
        if (study.troops[*troop.unit().base].fitted.usable() && !troop.needs_others())
            troops[*troop.unit().base] = &troop;
    }
    std::vector<Counter> counters;
    std::vector<MatchupMix> mixes;
    for (const auto& [winner, loser] : study.lists->model().likely_counters()) {
        if (mixes.size() == most_counters || !troops.contains(winner) || !troops.contains(loser))
            continue;
        mixes.push_back(at_equal_points(priced, *troops[winner], *troops[loser]));
        counters.push_back({troops[winner]->text(), troops[loser]->text()});
    }
    if (budget.pairs < std::ssize(mixes) || mixes.empty()) return {};
    const std::vector<Tally> tallies = play_each(
        runner, mixes, {budget.seed, 2 * (budget.pairs / std::ssize(mixes))}, Detail::score);
    std::vector<Counter> sure;
    for (std::size_t at = 0; at < tallies.size(); ++at) {
        counters[at].score = score_of(tallies[at]);
        if (score_of(tallies[at], z_for(std::ssize(tallies))).low > 0.5 &&
            counters[at].score.value > band.high) {
            sure.push_back(counters[at]);
        }
    }
    std::ranges::stable_sort(sure, std::greater{},
                             [](const Counter& each) { return each.score.value; });
    return sure;
}

/// The smaller imbalance is the harder to tell from the dice, so it gets more battles.
void validate(PriceStudy& study, const Valuation& valuation, BattleBudget budget, Runner& runner) {
    const PriceVariables& variables = valuation.variables();
    const Vector suggested =
        variables.values_of(suggested_in(study, valuation.space().catalogue()));
    const Count first = budget.pairs / (suggested == variables.current() ? 1 : 3);
    study.before = study.after =
        imbalance_at(valuation, variables.current(), {budget.seed, first}, runner);
    if (first < budget.pairs)
        study.after =
            imbalance_at(valuation, suggested, {budget.seed, budget.pairs - first}, runner);
}

Names notes_on(const Inputs& inputs) {
    std::set<std::string> notes;
    for (const auto& scenario : inputs.scenarios)
        notes.insert(scenario->pricing_notes.begin(), scenario->pricing_notes.end());
    return {notes.begin(), notes.end()};
}

/// The items and their prices must stay as they are, or the fits could not be compared.
Inputs under(const Inputs& inputs, const Variant& condition) {
    Inputs changed = with_seats_swapped(inputs.with(condition));
    const auto same = [](const auto& a, const auto& b) { return a.points == b.points; };
    if (!std::ranges::equal(inputs.catalogue->parts, changed.catalogue->parts, same) ||
        !std::ranges::equal(inputs.catalogue->surcharges, changed.catalogue->surcharges, same) ||
        !std::ranges::equal(inputs.catalogue->troops, changed.catalogue->troops, same)) {
        throw InputError(condition.front().place(),
                         "price cannot vary what things cost. Change that",
                         Problem::Kind::bad_request, {"set"});
    }
    return changed;
}

} // namespace

std::vector<Variant> usual_conditions(const Inputs& inputs) {
    const std::string system = inputs.sources.system->name();
    std::vector<Variant> conditions;
    for (const std::string& name : shipped_names(FileKind::commander, system)) {
        const bool contrast = name == "bold" || name == "cautious";
        if (contrast && name != inputs.commanders[0]->name) {
            conditions.push_back({Setting::of({}, Node::of_text(name), Setting::Input::commander)});
        }
    }
    for (const std::string& name : shipped_names(FileKind::scenario, system)) {
        const Variant condition{Setting::of({}, Node::of_text(name), Setting::Input::scenario)};
        try {
            // One that is played for victory points is another game, and no check on this one.
            const std::shared_ptr<const Scenario> there = inputs.with(condition).scenarios[0];
            if (there->hash == inputs.scenarios[0]->hash || there->has_points()) continue;
        } catch (const InputError&) {
            continue; // it needs terrain that this catalogue lacks
        }
        conditions.push_back(condition);
    }
    return conditions;
}

int usual_points(const Inputs& inputs) {
    const double cost = usual_size(inputs.legal_sizes(0)) * mean_price(*inputs.catalogue);
    const int usual = inputs.sources.system->usual_points();
    if (usual < 1.5 * cost && cost < 1.5 * usual) return usual;
    const double unit = std::pow(10, std::floor(std::log10(cost)));
    const auto distance = [&](double leading) { return std::abs(std::log(leading * unit / cost)); };
    return static_cast<int>(std::lround(
        unit * std::ranges::min({1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 7.5, 10.0}, {}, distance)));
}

void check_price(const Inputs& given, const PriceOptions& options) {
    const Inputs inputs = with_seats_swapped(given);
    const Pricing pricing{inputs, options};
    lists_of(inputs);
    if (options.stats && !pricing.lists())
        throw InputError("the catalogue names no troops, so a formula would have no scale. Name "
                         "some, or do without",
                         {"stats"});
    for (const Variant& condition : options.conditions) under(inputs, condition);
}

PriceStudy study_price(const Inputs& given, const PriceOptions& options, const Sampling& sampling,
                       Runner& runner) {
    const Inputs inputs = with_seats_swapped(given);
    Pricing pricing{inputs, options};
    const Count refits = std::ssize(options.conditions);
    const Count halves = 2 + (refits > 0 ? 1 : 0) + (options.stats ? 1 : 0);
    const Count all = (sampling.battles.value_or(usual_price_battles * halves / 2) + 1) / 2;
    const Count own = all * 2 / halves;
    const Count end = runner.battles_played() + 2 * own;
    const auto share = [&](Stage stage, Count percent) {
        return BattleBudget{subkey(sampling.seed, stage), own * percent / 100};
    };
    runner.expect_at_least(2 * all);

    PriceStudy study{
        .points = pricing.points(), .best_of = options.best_of, .lists = pricing.lists()};
    study.held = pricing.held();
    study.notes = notes_on(inputs);
    pricing.fit_lists(share(lists_stage, lists_percent), nullptr, runner);
    add_prices(study, pricing, true);
    const bool fits_parts =
        pricing.has_other_parts() && (!options.lists_only || may_blame_a_special(study, inputs));
    const Count for_parts = parts_percent + (study.lists ? 0 : lists_percent);
    if (fits_parts) {
        pricing.fit_parts(share(parts_stage, for_parts), nullptr, runner);
        add_prices(study, pricing, false);
        if (options.lists_only) keep_only_specials(study, *inputs.catalogue);
        try_prices(study, *pricing.other_parts(), 1, share(parts_trial_stage, trial_percent),
                   runner);
    }
    if (fits_parts && study.lists) {
        pricing.lists()->follow_replaced_parts(
            study.lists->variables().values_of(suggested_in(study, *inputs.catalogue)),
            share(lists_stage, 0).seed, runner);
        add_prices(study, pricing, true);
    }
    if (study.lists)
        try_prices(study, *study.lists, most_trials, share(trial_stage, trial_percent), runner);
    let_troops_follow(study, inputs);
    name_anchor(study, pricing);
    study.settings = suggested_in(study, *inputs.catalogue).settings(inputs);
    if (!options.lists_only && runner.complete()) {
        study.counters =
            confirmed_counters(study, pricing.inputs().with(study.settings),
                               share(counters_stage, counters_percent), sampling.band, runner);
        BattleBudget judging = share(judging_stage, most_judging_percent);
        judging.pairs = std::min(judging.pairs, (end - runner.battles_played()) / 2);
        validate(study, pricing.main(), judging, runner);
    }

    for (const Variant& condition : options.conditions) {
        if (!runner.complete()) break;
        PriceOptions same = options;
        same.points = study.points;
        Pricing refit{under(inputs, condition), same};
        const Count pairs = own / 2 / refits;
        const Count parts_pairs =
            fits_parts ? pairs * for_parts / (lists_percent + parts_percent) : 0;
        refit.fit_lists({subkey(sampling.seed, lists_refit_stage), pairs - parts_pairs}, &pricing,
                        runner);
        if (fits_parts)
            refit.fit_parts({subkey(sampling.seed, parts_refit_stage), parts_pairs}, &pricing,
                            runner);
        add_refit(study, refit);
        study.conditions.push_back(condition_of(condition));
    }
    study.stats_asked = options.stats;
    if (options.stats && runner.complete())
        study.formula = study_formula(pricing.inputs(), study.troops, study.points,
                                      share(formula_stage, 50), runner);
    if (study.formula)
        study.settings.push_back(Setting::of({formula_table}, study.formula->formula.table()));
    judge_firmness(study);
    copy_own_parts(study, inputs);
    leave_out_states(study, *inputs.catalogue);
    rank_prices(study);
    study.basis = basis_of(inputs, sampling, runner, takes_sets_in_turn(inputs.commanders));
    return study;
}

} // namespace muster
