#include "sim/studies/price.hpp"

#include "scenarios/reader/schema/list_faults.hpp"
#include "sim/lists/pricing/valuation.hpp"
#include "sim/lists/troop_armies.hpp"
#include "sim/studies/price_surcharges.hpp"
#include "sim/studies/price_verdicts.hpp"

#include <set>

namespace muster {
namespace {

enum Stage : std::uint8_t { fit_stage, counters_stage, judging_stage, refit_stage };

constexpr std::size_t most_counters = 6;

/// By default it is the first held troop, or else the first, that lists are drawn with.
UnitType anchor_of(const Inputs& inputs, const std::string& name, const HeldPrices& held) {
    const std::vector<UnitType>& troops = inputs.catalogue->troops;
    if (name.empty() && troops.empty()) {
        throw InputError("the catalogue names no troops. Join with + the parts of one whose "
                         "price is to stay, and give them",
                         {"anchor"});
    }
    const auto is_drawn = [&](const UnitType& troop) {
        return inputs.factions.empty() ||
               std::ranges::any_of(inputs.factions, [&](const Faction* faction) {
                   return has_troop(*inputs.catalogue, *faction, troop);
               });
    };
    const auto rank = [&](const UnitType& troop) {
        return std::pair{!is_drawn(troop), !held.contains(item_of(troop))};
    };
    const std::string text =
        name.empty() ? std::ranges::min_element(troops, {}, rank)->troop : name;
    UnitType anchor = inputs.unit_named(text);
    if (!is_drawn(anchor))
        throw InputError("the anchor is in none of these factions. Choose another", {"anchor"});
    if (split(without_leader_marks(*inputs.catalogue, text), '+') != split(text, '+'))
        throw InputError("the anchor must be an ordinary troop, not a leader. Choose another",
                         {"anchor"});
    return anchor;
}

/// Where a troop is itself the priced part, one fit values both.
bool troops_need_a_fit(const Catalogue& catalogue) {
    return catalogue.troops.size() > 1 &&
           std::ranges::any_of(catalogue.troops, [&](const UnitType& troop) {
               return !catalogue.is_own_part(troop);
           });
}

/// The fits under one set of conditions.
class Pricing {
public:
    Pricing(Inputs inputs, const PriceOptions& options)
        : inputs_(std::move(inputs)), held_(held_prices(inputs_, options.hold)),
          anchor_(anchor_of(inputs_, options.anchor, held_)) {
        items_.reserve(2);
        items_.emplace_back(inputs_, PricedItems::Kind::parts, anchor_, held_);
        if (troops_need_a_fit(*inputs_.catalogue)) {
            items_.emplace_back(inputs_, PricedItems::Kind::troops, anchor_, held_);
        }
    }
    Pricing(const Pricing&) = delete; // its items point at its inputs
    Pricing& operator=(const Pricing&) = delete;

    /// Starts from the values of `earlier`, if there is one.
    void fit(BattleBudget budget, const Pricing* earlier, Runner& runner) {
        if (earlier != nullptr) parts_scale_ = earlier->parts_scale_;
        for (std::size_t at = 0; at < items_.size(); ++at) {
            const Count pairs = (budget.pairs + Count(at)) / std::ssize(items_);
            Vector start = items_[at].current();
            if (earlier != nullptr) start = earlier->valuations_[at].values;
            valuations_.push_back(
                value_items(items_[at], start, {subkey(budget.seed, at), pairs}, runner));
        }
    }

    /// Those of the named troops count too, because they are the units that players will field.
    PartBattles battles_by_parts() const {
        const std::vector<UnitType>& troops = inputs_.catalogue->troops;
        PartBattles battles{.slope = valuations_.back().fit.slope()};
        battles.add(items_.front().model(), valuations_.front(), &Composition::items);
        if (!fits_troops_apart()) return battles;
        battles.add(items_.back().model(), valuations_.back(), [&](const Composition& unit) {
            return (unit.items[0] < std::ssize(troops) ? troops[unit.items[0]] : anchor_).parts;
        });
        return battles;
    }

    FittedValue part(int item) const { return parts_value({{item}}); }
    FittedValue formula(const UnitType& troop) const {
        return parts_value(
            {troop.parts, items_.front().composition_of(troop).extra - troop.adjustment});
    }
    /// The parts' fit holds the sum of the anchor's parts, and the troops' fit its price. If those
    /// differ and the anchor is mispriced, this brings the parts to the troops' scale.
    void scale_parts_by(double factor) { parts_scale_ = factor; }
    FittedValue troop(const UnitType& unit) const {
        FittedValue found = valuations_.back().fit.value_of(items_.back().composition_of(unit));
        if (found.fair) found.fair = found.fair->within(0, INFINITY);
        return found;
    }

    using RelativeValues = std::vector<std::optional<RelativeValue>>;

    RelativeValues relative_parts() const {
        std::vector<PricedItem> items;
        for (int item = 0; const double price : items_.front().current()) {
            const std::vector<int> alone{item++};
            items.push_back({{alone}, price, alone == items_.front().model().anchor.items});
        }
        // The ratio of a cheap part's worth to its price says little.
        return relative_values(valuations_.front().fit, items, least_typical(anchor_.points / 5.0),
                               verdicts());
    }
    /// The catalogue's troops, and then the anchor if it is not one of them.
    RelativeValues relative_troops() const {
        std::vector<PricedItem> items;
        const auto add = [&](const UnitType& troop) {
            items.push_back({items_.back().composition_of(troop), 1.0 * troop.points,
                             troop.name == anchor_.name});
        };
        std::ranges::for_each(inputs_.catalogue->troops, add);
        if (anchor_place() == items.size()) add(anchor_);
        return relative_values(valuations_.back().fit, items, least_typical(0), verdicts());
    }
    /// The anchor's place among those.
    std::size_t anchor_place() const {
        const std::vector<UnitType>& troops = inputs_.catalogue->troops;
        return std::ranges::find(troops, anchor_.name, &UnitType::name) - troops.begin();
    }

    const Inputs& inputs() const { return inputs_; }
    const HeldPrices& held() const { return held_; }
    const UnitType& anchor() const { return anchor_; }
    bool fits_troops_apart() const { return items_.size() > 1; }
    PricedItems& parts() { return items_.front(); }
    /// The one that values the named troops.
    PricedItems& troops() { return items_.back(); }
    const Valuation& troops_valuation() const { return valuations_.back(); }

private:
    FittedValue parts_value(const Composition& composition) const {
        FittedValue found = valuations_.front().fit.value_of(composition);
        if (found.fair) found.fair = found.fair->scaled(parts_scale_);
        if (found.range) found.range = found.range->scaled(parts_scale_);
        return found;
    }

    /// The least price of an item that may count as typical. None may where prices are held,
    /// because those set the scale.
    double least_typical(double price) const { return held_.empty() ? price : HUGE_VAL; }

    std::int64_t verdicts() const {
        std::int64_t items = 0;
        for (const PricedItems& valued : items_) items += std::ssize(valued.current());
        return items;
    }

    Inputs inputs_;
    HeldPrices held_;
    UnitType anchor_;
    std::vector<PricedItems> items_;
    std::vector<Valuation> valuations_;
    double parts_scale_ = 1;
};

void add_troops(PriceStudy& study, const Pricing& pricing) {
    const Pricing::RelativeValues relative = pricing.relative_troops();
    if (const auto& anchor = relative[pricing.anchor_place()];
        anchor && is_out_of_line(*anchor, study.anchor_points)) {
        study.odd_anchor = anchor->worth;
    }
    for (const UnitType& troop : pricing.inputs().catalogue->troops) {
        Price price{troop.name, troop.points, pricing.troop(troop), relative[study.troops.size()]};
        judge_price(price, study.odd_anchor.has_value(), 1);
        study.troops.push_back(std::move(price));
    }
    double nearest = far_away;
    for (const Price& price : study.troops) {
        if (!price.relative || price.mispriced) continue;
        const double off = std::abs(price.relative->worth.value / price.current - 1);
        if (off < nearest) study.typical_troop = price.name;
        nearest = std::min(nearest, off);
    }
}

void add_parts(PriceStudy& study, Pricing& pricing) {
    const Pricing::RelativeValues relative = pricing.relative_parts();
    const int sum_of_parts = study.anchor_points - pricing.anchor().adjustment;
    if (study.odd_anchor && sum_of_parts > 0)
        pricing.scale_parts_by(1.0 * study.anchor_points / sum_of_parts);
    for (std::size_t at = 0; pricing.fits_troops_apart() && at < study.troops.size(); ++at)
        study.troops[at].formula = pricing.formula(pricing.inputs().catalogue->troops[at]).fair;
    for (int item = 0; const PricedPart& part : pricing.inputs().catalogue->parts) {
        Price price{part.item, part.points, pricing.part(item), relative[item]};
        // A part that is a troop has one verdict. Such parts come first, in the troops' order.
        if (is_troop_item(part.item) && study.troops[item].current == part.points)
            price.relative = study.troops[item].relative;
        judge_price(price, study.odd_anchor.has_value(), part.least_points);
        study.parts.push_back(std::move(price));
        ++item;
    }
}

bool pays_a_new_price(const PriceStudy& study, const Catalogue& catalogue, const UnitType& troop) {
    const Names items = catalogue.items_of(troop);
    const auto is_paid = [&](const Price& price) {
        return price.is_changed() && price.pair->is_paid_by(items);
    };
    return std::ranges::any_of(study.surcharges, is_paid) ||
           std::ranges::any_of(troop.parts,
                               [&](int part) { return study.parts[part].is_changed(); });
}

/// Fills the study's settings, and returns the suggested prices of the items that value the troops.
Vector suggest(PriceStudy& study, Pricing& pricing) {
    const auto suggested = [](const Price& price) { return 1.0 * price.suggested; };
    Vector prices = transformed(study.parts, suggested);
    study.settings = pricing.parts().settings_for(prices);
    for (const Price& surcharge : study.surcharges) {
        if (surcharge.is_changed())
            study.settings.push_back(price_setting(surcharge.name, surcharge.suggested));
    }
    for (std::size_t at = 0; const UnitType& troop : pricing.inputs().catalogue->troops) {
        const Price& price = study.troops[at++];
        // Without a price of its own, a troop would follow its parts.
        if (pricing.inputs().catalogue->is_own_part(troop)) continue;
        if (price.is_changed() || pays_a_new_price(study, *pricing.inputs().catalogue, troop)) {
            study.settings.push_back(price_setting(item_of(troop), price.suggested));
        }
    }
    if (!pricing.fits_troops_apart()) return prices;
    prices = pricing.troops().current();
    std::ranges::transform(study.troops, prices.begin(), suggested);
    return prices;
}

void add_refit(PriceStudy& study, const Pricing& refit) {
    const auto add = [](Price& price, const FittedValue& fitted,
                        const std::optional<RelativeValue>& relative) {
        price.elsewhere.push_back(fitted.fair);
        price.relative_elsewhere.push_back(relative ? std::optional{relative->worth}
                                                    : std::nullopt);
    };
    const Pricing::RelativeValues parts = refit.relative_parts();
    for (int at = 0; at < std::ssize(study.parts); ++at)
        add(study.parts[at], refit.part(at), parts[at]);
    const Pricing::RelativeValues troops = refit.relative_troops();
    for (std::size_t at = 0; at < study.troops.size(); ++at)
        add(study.troops[at], refit.troop(refit.inputs().catalogue->troops[at]), troops[at]);
}

std::vector<Counter> confirmed_counters(Pricing& pricing, const Inputs& priced, BattleBudget budget,
                                        Band band, Runner& runner) {
    const PricedItems& valued = pricing.troops();
    std::vector<TroopArmies> armies = TroopArmies::of(priced, {});
    std::map<int, TroopArmies*> troops; // by item
    for (TroopArmies& troop : armies) {
        const UnitType& unit = pricing.inputs().catalogue->troops[*troop.unit().base];
        if (pricing.troop(unit).usable() && !troop.needs_others())
            troops[valued.composition_of(unit).items[0]] = &troop;
    }
    std::vector<Counter> counters;
    std::vector<MatchupMix> mixes;
    for (const auto& [winner, loser] : likely_counters(valued, pricing.troops_valuation())) {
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
            if (inputs.with(condition).scenarios[0]->hash == inputs.scenarios[0]->hash) continue;
        } catch (const InputError&) {
            continue; // it needs terrain that this catalogue lacks
        }
        conditions.push_back(condition);
    }
    return conditions;
}

void check_price(const Inputs& given, const PriceOptions& options) {
    const Inputs inputs = with_seats_swapped(given);
    anchor_of(inputs, options.anchor, held_prices(inputs, options.hold));
    lists_of(inputs);
    for (const Variant& condition : options.conditions) under(inputs, condition);
}

PriceStudy study_price(const Inputs& given, const PriceOptions& options, const Sampling& sampling,
                       Runner& runner) {
    Pricing pricing{with_seats_swapped(given), options};
    const Inputs& inputs = pricing.inputs();

    const Count refits = std::ssize(options.conditions);
    const Count all =
        (sampling.battles.value_or(usual_price_battles * (refits > 0 ? 2 : 1)) + 1) / 2;
    const Count each_refit = refits > 0 ? all / 2 / refits : 0;
    const Count own = all - refits * each_refit;
    const Count end = runner.battles_played() + 2 * own;
    const auto seed = [&](Stage stage) { return subkey(sampling.seed, stage); };
    runner.expect_at_least(2 * all);

    PriceStudy study;
    study.anchor = pricing.anchor().name;
    study.anchor_points = pricing.anchor().points;
    study.held = pricing.held();
    study.notes = notes_on(inputs);
    pricing.fit({seed(fit_stage), own * 76 / 100}, nullptr, runner);
    add_troops(study, pricing);
    add_parts(study, pricing);
    const Vector part_prices =
        transformed(study.parts, [](const Price& part) { return 1.0 * part.suggested; });
    if (runner.complete())
        study.surcharges = price_surcharges(*inputs.catalogue, study.held, part_prices,
                                            pricing.battles_by_parts());
    const Vector suggested = suggest(study, pricing);
    study.counters =
        confirmed_counters(pricing, inputs.with(study.settings),
                           {seed(counters_stage), own * 6 / 100}, sampling.band, runner);

    // The smaller imbalance is the harder to tell from the dice, so it gets more battles.
    PricedItems& valued = pricing.troops();
    const Count left = (end - runner.battles_played()) / 2;
    study.before = imbalance_at(valued, valued.current(), {seed(judging_stage), left / 3}, runner);
    study.after = imbalance_at(valued, suggested, {seed(judging_stage), left - left / 3}, runner);

    for (const Variant& condition : options.conditions) {
        if (!runner.complete()) break;
        Pricing refit{under(inputs, condition), options};
        refit.fit({seed(refit_stage), each_refit}, &pricing, runner);
        add_refit(study, refit);
        study.conditions.push_back(condition_of(condition));
    }
    judge_firmness(study);
    rank_prices(study);
    study.basis = basis_of(inputs, sampling, runner, takes_sets_in_turn(inputs.commanders));
    return study;
}

} // namespace muster
