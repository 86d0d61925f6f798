#include "sim/studies/pricing.hpp"

#include "scenarios/reader/schema/list_faults.hpp"
#include "sim/lists/random_matchups.hpp"

namespace muster {
namespace {

constexpr Count fewest_invented = 100;
constexpr Count most_invented = 4000;
constexpr Count pairs_for_each_invented = 6;

std::optional<UnitType> anchor_of(const Inputs& inputs, const std::string& name) {
    if (name.empty() && inputs.catalogue->troops.empty()) {
        throw InputError("the catalogue names no troops. Join with + the parts of one whose "
                         "price is to stay, and give them",
                         {"anchor"});
    }
    if (name.empty()) return std::nullopt;
    UnitType anchor = inputs.unit_named(name);
    const auto has_it = [&](const Faction* faction) {
        return has_troop(*inputs.catalogue, *faction, anchor);
    };
    if (!inputs.factions.empty() && std::ranges::none_of(inputs.factions, has_it))
        throw InputError("the anchor is in none of these factions. Choose another", {"anchor"});
    if (split(without_leader_marks(*inputs.catalogue, name), '+') != split(name, '+'))
        throw InputError("the anchor must be an ordinary troop, not a leader. Choose another",
                         {"anchor"});
    return anchor;
}

/// Its place among the catalogue's troops, or the one after them.
int place_of(const Catalogue& catalogue, const UnitType& troop) {
    return static_cast<int>(std::ranges::find(catalogue.troops, troop.name, &UnitType::name) -
                            catalogue.troops.begin());
}

LinearCost price_of(int item) { return {{{item, 1}}}; }

FittedValue kept_at(double price) {
    return {FittedValue::Status::held, Estimate{price, price, price}};
}

} // namespace

ListSpace lists_to_price(const Inputs& inputs, const std::optional<UnitType>& anchor) {
    std::vector<ListTroop> troops = troops_of(*inputs.catalogue);
    if (anchor && place_of(*inputs.catalogue, *anchor) == std::ssize(troops))
        troops.push_back({.line = line_naming(anchor->troop),
                          .unit = *anchor,
                          .fills = false,
                          .leader = anchor});
    ListSpace space{inputs, std::move(troops), {.factions = inputs.factions, .marks_leader = true}};
    if (space.factions().empty()) throw InputError(space.obstacles());
    space.close_with_every_form();
    return space;
}

Pricing::Pricing(const Inputs& inputs, const PriceOptions& options)
    : inputs_(inputs.without_lists()), held_(held_prices(inputs_, options.hold)),
      points_(options.points.value_or(usual_points(inputs_))), best_of_(options.best_of),
      anchor_(anchor_of(inputs_, options.anchor)) {
    if (inputs_.catalogue->troops.empty()) {
        points_ = options.points.value_or(
            static_cast<int>(usual_size(inputs_.legal_sizes(0)) * anchor_->points));
        return;
    }
    if (anchor_) anchor_troop_ = place_of(*inputs_.catalogue, *anchor_);
    lists_ = std::make_shared<Valuation>(
        inputs_, lists_to_price(inputs_, anchor_), PriceVariables::Basis::troops,
        ValuationTerms{1.0 * points_, best_of_, held_, true, true});
}

bool Pricing::keeps_price(int troop) const {
    return troop == anchor_troop_ || held_.contains(lists_->variables().key(troop));
}

PriceScale Pricing::scale_of_troops(bool all) const {
    const PriceVariables& variables = lists_->variables();
    std::vector<int> troops;
    for (int troop = 0; troop < variables.troop_count(); ++troop) {
        if (lists_->is_paid(troop) && variables.current()[troop] > 0) troops.push_back(troop);
    }
    const auto keeps = [&](int troop) { return keeps_price(troop); };
    // Of two troops, neither is the more typical.
    const bool few = troops.size() <= 2;
    if ((!all || few) && std::ranges::any_of(troops, keeps)) {
        std::erase_if(troops, std::not_fn(keeps));
    } else if (few && !troops.empty()) {
        troops.resize(1);
    }
    PriceScale scale;
    for (const int troop : troops) scale.add(price_of(troop), variables.current()[troop]);
    return scale;
}

void Pricing::fit_lists(BattleBudget budget, const Pricing* earlier, Runner& runner) {
    if (!lists_) return;
    if (earlier != nullptr) lists_->build_on(*earlier->lists_);
    lists_->fit(scale_of_troops(false), budget, runner);
    if (anchor_ && std::ranges::none_of(held_, is_troop_item))
        typical_ = scale_of_troops(true).typical_ratio(lists_->prices());
}

bool Pricing::has_other_parts() const {
    const std::vector<PricedPart>& all = inputs_.catalogue->parts;
    for (int at = 0; lists_ && at < std::ssize(all); ++at) {
        if (!all[at].baseline && !is_troop_item(all[at].item) && !held_.contains(all[at].item) &&
            !inputs_.catalogue->is_only_given(at) &&
            !lists_->is_paid(lists_->variables().part_item(at)))
            return true;
    }
    return !lists_;
}

/// The typical troop's parts add up to its fair price.
void Pricing::fit_parts(BattleBudget budget, const Pricing* earlier, Runner& runner) {
    const auto invented = static_cast<int>(
        std::clamp(budget.pairs / pairs_for_each_invented, fewest_invented, most_invented));
    parts_ = std::make_unique<Valuation>(
        inputs_, plain_lists(inputs_, invented, Generator{budget.seed}),
        PriceVariables::Basis::parts, ValuationTerms{1.0 * points_, 1, held_, earlier == nullptr});
    if (earlier != nullptr && earlier->parts_) parts_->build_on(*earlier->parts_);
    PriceScale scale;
    const auto add = [&](const UnitType& troop, double price) {
        if (price > 0) scale.add(parts_->variables().sum_of_parts(troop), price);
    };
    if (!lists_) add(*anchor_, anchor_->points);
    for (int at = 0; const UnitType& troop : inputs_.catalogue->troops) {
        if (lists_->is_paid(at)) add(troop, lists_->prices()[at]);
        ++at;
    }
    parts_->fit(std::move(scale), budget, runner);
}

Price Pricing::priced(Price price, const Valuation* valuation, int item) const {
    if (valuation == nullptr) return price;
    price.fitted = valuation->value_of(price_of(item));
    if (price.fitted.status != FittedValue::Status::priced) return price;
    price.item = item;
    price.rounded = valuation->whole_price(item);
    price.usual_count = valuation->usual_count(item);
    price.in_lists = valuation == lists_.get();
    if (price.in_lists) {
        price.random = valuation->random_value_of(price_of(item)).fair;
        price.relative = valuation->value_of(price_of(item), typical_).fair;
    } else {
        price.random = price.fitted.fair;
        price.relative = price.fitted.fair->scaled(lists_ ? 1 / typical_.at(lists_->prices()) : 1);
    }
    return price;
}

std::vector<Price> Pricing::troops() const {
    std::vector<Price> all;
    for (int at = 0; const UnitType& troop : inputs_.catalogue->troops) {
        Price price =
            priced({.name = troop.name, .current = troop.points, .least = 1}, lists_.get(), at);
        if (price.fitted.fair) price.fitted.fair = price.fitted.fair->within(0, INFINITY);
        if (keeps_price(at)) {
            price.fitted = kept_at(troop.points);
            price.random.reset();
            if (typical_.weights.empty()) price.relative.reset();
        }
        if (parts_ && !inputs_.catalogue->is_own_part(troop))
            price.formula = parts_->value_of(parts_->variables().sum_of_parts(troop)).fair;
        all.push_back(std::move(price));
        ++at;
    }
    // Until the battles show a typical troop, the first sets the scale of troops and of parts.
    const auto has_worth = [](const Price& price) { return price.fitted.fair.has_value(); };
    if (all.empty() || anchor_) return all;
    if (std::ranges::none_of(all, has_worth)) all.front().fitted = kept_at(all.front().current);
    const auto has_sum = [](const Price& price) { return price.formula.has_value(); };
    if (parts_ && !inputs_.catalogue->is_own_part(inputs_.catalogue->troops.front()) &&
        std::ranges::none_of(all, has_sum))
        all.front().formula = kept_at(all.front().current).fair;
    return all;
}

std::vector<Price> Pricing::parts() const {
    std::vector<Price> all;
    for (int at = 0; const PricedPart& part : inputs_.catalogue->parts) {
        const bool in_lists = lists_ && lists_->is_paid(lists_->variables().part_item(at));
        const Valuation* valuation = in_lists ? lists_.get() : parts_.get();
        Price price{.name = part.item, .current = part.points, .least = part.least_points};
        if (part.baseline || held_.contains(part.item)) {
            price.fitted = kept_at(part.points);
        } else if (valuation != nullptr && !is_troop_item(part.item)) {
            price = priced(std::move(price), valuation, valuation->variables().part_item(at));
            price.replaced = lists_ && lists_->is_replaced(lists_->variables().part_item(at));
        }
        all.push_back(std::move(price));
        ++at;
    }
    return all;
}

std::vector<Price> Pricing::surcharges() const {
    const std::vector<Surcharge>& own = inputs_.catalogue->surcharges;
    std::vector<Price> all;
    const auto add = [&](const Surcharge& surcharge, const Valuation* valuation, int at) {
        const bool proposed = at >= std::ssize(own);
        Price price{.name = surcharge.item(),
                    .current = surcharge.points,
                    .least = proposed ? 0 : least_surcharge_points,
                    .pair = surcharge,
                    .proposed = proposed};
        if (held_.contains(price.name)) {
            price.fitted = kept_at(surcharge.points);
        } else if (valuation != nullptr) {
            price = priced(std::move(price), valuation, valuation->variables().surcharge_item(at));
        }
        all.push_back(std::move(price));
    };
    for (int at = 0; at < std::ssize(own); ++at) {
        const bool in_lists = lists_ && lists_->is_paid(lists_->variables().surcharge_item(at));
        add(own[at], in_lists ? lists_.get() : parts_.get(), at);
        all.back().replaced = lists_ && lists_->is_replaced(lists_->variables().surcharge_item(at));
    }
    for (const Valuation* valuation : {lists_.get(), parts_.get()}) {
        if (valuation == nullptr) continue;
        const std::vector<Surcharge>& more = valuation->variables().surcharges();
        for (auto at = static_cast<int>(own.size()); at < std::ssize(more); ++at)
            add(more[at], valuation, at);
    }
    return all;
}

std::optional<Estimate> Pricing::anchor_worth() const {
    if (typical_.weights.empty()) return std::nullopt;
    return priced({}, lists_.get(), anchor_troop_).relative;
}

} // namespace muster
