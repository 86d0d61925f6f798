#include "sim/studies/price.hpp"

#include "sim/sampling/valuation.hpp"

#include <set>

namespace muster {
namespace {

enum Stage : std::uint8_t { fit_stage, counters_stage, judging_stage, refit_stage };

constexpr std::size_t most_counters = 6;

Troop anchor_of(const Inputs& inputs, const std::string& name) {
    const std::vector<UnitType>& troops = inputs.catalogue->troops;
    if (name.empty() && troops.empty()) {
        throw InputError("the catalogue names no troops. Join with + the parts of one whose "
                         "price is to stay, and give them",
                         {"anchor"});
    }
    Troop anchor{inputs, name.empty() ? troops.front().troop : name};
    if (anchor.leads())
        throw InputError("the anchor must be an ordinary troop, not a leader. Choose another",
                         {"anchor"});
    return anchor;
}

/// Where a troop is itself the priced part, one fit values both.
bool troops_need_a_fit(const Catalogue& catalogue) {
    return catalogue.troops.size() > 1 &&
           std::ranges::any_of(catalogue.troops, [&](const UnitType& troop) {
               return catalogue.items_of(troop) != Names{item_of(troop)};
           });
}

/// The fits under one set of conditions.
class Pricing {
public:
    Pricing(Inputs inputs, const std::string& anchor)
        : inputs_(std::move(inputs)), anchor_(anchor_of(inputs_, anchor)) {
        samplers_.reserve(2);
        samplers_.emplace_back(inputs_, ListSampler::Items::parts, anchor_);
        if (troops_need_a_fit(*inputs_.catalogue)) {
            samplers_.emplace_back(inputs_, ListSampler::Items::troops, anchor_);
        }
    }
    Pricing(const Pricing&) = delete; // its samplers point at its inputs
    Pricing& operator=(const Pricing&) = delete;

    /// Starts from the values of `earlier`, if there is one.
    void fit(BattleBudget budget, const Pricing* earlier, Runner& runner) {
        for (std::size_t at = 0; at < samplers_.size(); ++at) {
            const Count pairs = (budget.pairs + Count(at)) / std::ssize(samplers_);
            Vector start = samplers_[at].current();
            if (earlier != nullptr) start = earlier->valuations_[at].values;
            valuations_.push_back(
                value_items(samplers_[at], start, {subkey(budget.seed, at), pairs}, runner));
        }
    }

    FittedValue part(int item) const { return valuations_.front().fit.value_of({{item}}); }
    FittedValue formula(const UnitType& troop) const {
        return valuations_.front().fit.value_of(samplers_.front().composition_of(troop));
    }
    FittedValue troop(const UnitType& unit) const {
        FittedValue found = valuations_.back().fit.value_of(samplers_.back().composition_of(unit));
        if (found.fair) found.fair = found.fair->within(0, INFINITY);
        return found;
    }

    const Inputs& inputs() const { return inputs_; }
    const Troop& anchor() const { return anchor_; }
    bool fits_troops_apart() const { return samplers_.size() > 1; }
    ListSampler& parts_sampler() { return samplers_.front(); }
    /// The one that values the named troops.
    ListSampler& troops_sampler() { return samplers_.back(); }
    const Valuation& troops_valuation() const { return valuations_.back(); }

private:
    Inputs inputs_;
    Troop anchor_;
    std::vector<ListSampler> samplers_;
    std::vector<Valuation> valuations_;
};

/// Fills the study's prices in the catalogue's order, and returns those of the troops' sampler.
Vector suggest(PriceStudy& study, Pricing& pricing) {
    const Catalogue& catalogue = *pricing.inputs().catalogue;
    Vector prices;
    for (int item = 0; const PricedPart& part : catalogue.parts) {
        Price& price = study.parts.emplace_back(
            Price{part.item, part.points, pricing.part(item), part.points});
        if (price.fitted.usable()) {
            price.suggested = pricing.parts_sampler().price_for(item, price.fitted.fair->value);
        }
        prices.push_back(price.suggested);
        ++item;
    }
    study.settings = pricing.parts_sampler().settings_for(prices);
    const bool apart = pricing.fits_troops_apart();
    if (apart) prices = pricing.troops_sampler().current();
    for (int item = 0; const UnitType& troop : catalogue.troops) {
        Price& price = study.troops.emplace_back(
            Price{troop.name, troop.points, pricing.troop(troop), troop.points});
        if (price.fitted.usable()) {
            price.suggested = static_cast<int>(
                std::lround(std::clamp(price.fitted.fair->value, 1.0, 1.0 * dearest_price)));
        }
        study.settings.push_back(price_setting(item_of(troop), price.suggested));
        if (!apart) continue;
        price.formula = pricing.formula(troop).fair;
        prices[item++] = price.suggested;
    }
    return prices;
}

/// Whether two independent estimates surely lie further apart than `tolerance`.
bool differ(const Estimate& a, const Estimate& b, double tolerance, std::int64_t verdicts) {
    const double gap = std::abs(a.value - b.value);
    return gap > tolerance &&
           gap > std::hypot(a.half_width(), b.half_width()) * z_for(verdicts) / z_for();
}

void judge_firmness(Price& price, int anchor_points) {
    if (price.fitted.status != FittedValue::Status::priced) return;
    const Estimate& fair = *price.fitted.fair;
    const double tolerance = std::max(std::abs(fair.value), anchor_points / 2.0) / 10;
    for (const std::optional<Estimate>& other : price.elsewhere) {
        if (!other) continue;
        price.firm = price.firm.value_or(true) &&
                     !differ(fair, *other, tolerance, std::ssize(price.elsewhere));
    }
}

void add_refit(PriceStudy& study, const Pricing& refit) {
    for (int item = 0; Price & price : study.parts)
        price.elsewhere.push_back(refit.part(item++).fair);
    for (std::size_t at = 0; Price & price : study.troops) {
        price.elsewhere.push_back(refit.troop(refit.inputs().catalogue->troops[at++]).fair);
    }
}

std::vector<Counter> confirmed_counters(Pricing& pricing, const Inputs& priced, BattleBudget budget,
                                        Band band, Runner& runner) {
    const ListSampler& sampler = pricing.troops_sampler();
    std::map<int, std::string> names;
    for (const UnitType& troop : pricing.inputs().catalogue->troops) {
        const Composition composition = sampler.composition_of(troop);
        if (composition.items.size() == 1 && pricing.troop(troop).usable())
            names[composition.items[0]] = troop.troop;
    }
    std::vector<Counter> counters;
    std::vector<MatchupMix> mixes;
    for (const auto& [winner, loser] : likely_counters(sampler, pricing.troops_valuation())) {
        if (mixes.size() == most_counters || !names.contains(winner) || !names.contains(loser))
            continue;
        Troop first{priced, names[winner]};
        Troop second{priced, names[loser]};
        mixes.push_back(at_equal_points(priced, first, second));
        counters.push_back({first.text(), second.text()});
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

void rank(PriceStudy& study) {
    const auto fair = [](const Price& price) {
        return price.fitted.usable() ? price.fitted.fair->value : price.current;
    };
    const auto ratio = [](double a, double b) {
        return std::abs(std::log(std::max(a, 1.0) / std::max(b, 1.0)));
    };
    std::ranges::stable_sort(study.parts, std::greater{}, [&](const Price& price) {
        return std::abs(fair(price) - price.current);
    });
    std::ranges::stable_sort(study.troops, std::greater{},
                             [&](const Price& price) { return ratio(fair(price), price.current); });
    for (int at = 0; at < std::ssize(study.troops); ++at) {
        const Price& troop = study.troops[at];
        if (troop.formula && troop.fitted.usable() &&
            differ(*troop.formula, *troop.fitted.fair, 1, std::ssize(study.troops))) {
            study.formula_misses.push_back(at);
        }
    }
    std::ranges::stable_sort(study.formula_misses, std::greater{}, [&](int at) {
        return ratio(study.troops[at].formula->value, fair(study.troops[at]));
    });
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
        !std::ranges::equal(inputs.catalogue->troops, changed.catalogue->troops, same)) {
        throw InputError(condition.front().place, "price cannot vary what things cost. Change that",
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
            conditions.push_back({Setting::parse("commander=" + name)});
        }
    }
    for (const std::string& name : shipped_names(FileKind::scenario, system)) {
        const Variant condition{Setting::parse("scenario=" + name)};
        try {
            if (inputs.with(condition).scenarios[0]->hash == inputs.scenarios[0]->hash) continue;
        } catch (const InputError&) {
            continue; // it needs terrain that this catalogue lacks
        }
        conditions.push_back(condition);
    }
    return conditions;
}

PriceStudy study_price(const Inputs& given, const PriceOptions& options, const Sampling& sampling,
                       Runner& runner) {
    Pricing pricing{with_seats_swapped(given), options.anchor};
    const Inputs& inputs = pricing.inputs();
    for (const Variant& condition : options.conditions) under(inputs, condition);

    const Count refits = std::ssize(options.conditions);
    const Count all =
        (sampling.battles.value_or(usual_price_battles * (refits > 0 ? 2 : 1)) + 1) / 2;
    const Count each_refit = refits > 0 ? all / 2 / refits : 0;
    const Count own = all - refits * each_refit;
    const Count end = runner.battles_played() + 2 * own;
    const auto seed = [&](Stage stage) { return subkey(sampling.seed, stage); };
    runner.expect_at_least(2 * all);

    PriceStudy study;
    study.anchor = pricing.anchor().unit().name;
    study.anchor_points = pricing.anchor().unit().points;
    study.notes = notes_on(inputs);
    pricing.fit({seed(fit_stage), own * 76 / 100}, nullptr, runner);
    const Vector suggested = suggest(study, pricing);
    study.counters =
        confirmed_counters(pricing, inputs.with(study.settings),
                           {seed(counters_stage), own * 6 / 100}, sampling.band, runner);

    // The smaller imbalance is the harder to tell from the dice, so it gets more battles.
    ListSampler& sampler = pricing.troops_sampler();
    const Count left = (end - runner.battles_played()) / 2;
    study.before =
        imbalance_at(sampler, sampler.current(), {seed(judging_stage), left / 3}, runner);
    study.after = imbalance_at(sampler, suggested, {seed(judging_stage), left - left / 3}, runner);

    for (const Variant& condition : options.conditions) {
        if (!runner.complete()) break;
        Pricing refit{under(inputs, condition), options.anchor};
        refit.fit({seed(refit_stage), each_refit}, &pricing, runner);
        add_refit(study, refit);
        study.conditions.push_back(text_of(condition));
    }
    for (Price& price : study.parts) judge_firmness(price, study.anchor_points);
    for (Price& price : study.troops) judge_firmness(price, study.anchor_points);
    rank(study);
    study.basis = basis_of(inputs, sampling, runner);
    return study;
}

} // namespace muster
