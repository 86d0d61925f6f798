#include "sim/lists/pricing/surcharge_search.hpp"

namespace muster {
namespace {

constexpr std::size_t most_proposed = 6;
// As shares of what a unit that would pay it costs.
constexpr double large_surcharge = 0.1;
constexpr double least_surcharge = 0.06;

/// The pairs that the form could be charged for, the lower part first.
std::vector<std::array<int, 2>> pairs_in(const PriceVariables& variables, const UnitForm& form) {
    const std::vector<int>& parts = form.unit.parts;
    std::vector<std::array<int, 2>> pairs;
    const auto add = [&](int a, int b) {
        if (a != b && !variables.space().forms().is_for_leaders(b))
            pairs.push_back({std::min(a, b), std::max(a, b)});
    };
    if (variables.basis() == PriceVariables::Basis::troops) {
        for (const int option : form.options) {
            const std::optional<int> part = variables.space().catalogue().part_of_option(option);
            if (part && std::ranges::count(parts, *part) > 0) add(parts.front(), *part);
        }
    } else if (variables.space().catalogue().factions.empty()) {
        for (auto a = parts.begin(); a != parts.end(); ++a) {
            if (variables.space().forms().is_for_leaders(*a)) continue;
            for (auto b = a + 1; b != parts.end(); ++b) add(*a, *b);
        }
    }
    return pairs;
}

} // namespace

SurchargeSearch::SurchargeSearch(const PriceVariables& variables, const HeldPrices& held,
                                 const Vector& prices)
    : variables_(&variables), by_form_(variables.space().forms().size()) {
    const ListSpace& space = variables.space();
    const Vector costs = variables.costs(prices);
    std::map<std::array<int, 2>, int> places;
    for (const ListSpace::Choices& faction : space.factions()) {
        for (const int form : faction.forms) {
            if (!by_form_[form].empty()) continue;
            for (const std::array<int, 2>& parts : pairs_in(variables, space[form])) {
                if (!may_surcharge(space.catalogue(), parts, held)) continue;
                const auto [place, fresh] = places.try_emplace(parts, candidates_.size());
                if (fresh) candidates_.push_back({parts});
                Candidate& candidate = candidates_[place->second];
                candidate.unit_cost += (costs[form] - candidate.unit_cost) / ++candidate.bearers;
                by_form_[form].push_back(place->second);
            }
        }
    }
}

std::vector<Surcharge> SurchargeSearch::likeliest(std::span<const PooledList> lists,
                                                  const ListPool::Choice& choice,
                                                  double slope) const {
    const double mean = dot(choice.chances, choice.values);
    Vector products(candidates_.size());
    Vector squares(candidates_.size());
    for (std::size_t at = 0; at < lists.size(); ++at) {
        std::vector<Entry> shares;
        for (const auto& [form, count] : lists[at].list.lines) {
            for (const int candidate : by_form_[form])
                add_entry(shares, candidate, static_cast<float>(count / choice.costs[at]));
        }
        for (const auto& [candidate, share] : shares) {
            products[candidate] += share * (choice.values[at] - mean);
            squares[candidate] += share * share;
        }
    }
    // The other prices have taken up much of a pair's worth, so this is an underestimate.
    std::multimap<double, int, std::greater<>> ranked;
    for (int at = 0; at < std::ssize(candidates_); ++at) {
        const double share = products[at] / squares[at] / slope / candidates_[at].unit_cost;
        if (share > least_surcharge / 3) ranked.emplace(products[at] / std::sqrt(squares[at]), at);
    }
    std::vector<Surcharge> found;
    for (const auto& [score, at] : ranked) {
        if (found.size() < most_proposed)
            found.push_back(surcharge_for(variables_->space().catalogue(), candidates_[at].parts));
    }
    return found;
}

std::vector<Surcharge> SurchargeSearch::confirmed(const Posterior& prices) const {
    const std::vector<Surcharge>& all = variables_->surcharges();
    const double z = z_for(std::ssize(candidates_));
    std::vector<Surcharge> kept;
    bool any_large = false;
    for (auto at = static_cast<int>(variables_->space().catalogue().surcharges.size());
         at < std::ssize(all); ++at) {
        const int item = variables_->surcharge_item(at);
        const double unit =
            std::ranges::find(candidates_, all[at].parts, &Candidate::parts)->unit_cost;
        const double least = prices.means[item] - z * std::sqrt(prices.variance(item));
        any_large |= least > std::max(large_surcharge * unit, 1.0);
        if (least > 0 && prices.means[item] > std::max(least_surcharge * unit, 1.0))
            kept.push_back(all[at]);
    }
    return any_large ? kept : std::vector<Surcharge>{};
}

} // namespace muster
