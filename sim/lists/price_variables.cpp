#include "sim/lists/price_variables.hpp"

namespace muster {
namespace {

bool has_both(const UnitType& unit, std::array<int, 2> parts) {
    return std::ranges::count(unit.parts, parts[0]) > 0 &&
           std::ranges::count(unit.parts, parts[1]) > 0;
}

} // namespace

PriceVariables::PriceVariables(const ListSpace& space, Basis basis)
    : space_(&space), basis_(basis),
      troops_(basis == Basis::troops ? static_cast<int>(space.troops().size()) : 0) {
    propose({});
}

void PriceVariables::propose(const std::vector<Surcharge>& surcharges) {
    const Catalogue& catalogue = space_->catalogue();
    surcharges_ = catalogue.surcharges;
    std::ranges::copy(surcharges, std::back_inserter(surcharges_));
    current_.clear();
    for (int troop = 0; troop < troops_; ++troop) current_.push_back((*space_)[troop].unit.points);
    for (const PricedPart& part : catalogue.parts) current_.push_back(part.points);
    for (const Surcharge& surcharge : catalogue.surcharges) current_.push_back(surcharge.points);
    current_.resize(current_.size() + surcharges.size());
    payments_.clear();
    if (space_->forms().size() > 0) payments(space_->forms().size() - 1);
}

std::string PriceVariables::key(int item) const {
    if (item < troops_) return item_of((*space_)[item].unit);
    return item < surcharge_item(0) ? space_->catalogue().parts[item - troops_].item
                                    : surcharges_[item - surcharge_item(0)].item();
}

Vector PriceVariables::values_of(const CataloguePrices& prices) const {
    Vector values = current_;
    std::copy_n(prices.troops.begin(), std::min<std::size_t>(troops_, prices.troops.size()),
                values.begin());
    std::ranges::copy(prices.parts, values.begin() + troops_);
    for (int at = 0; at < std::ssize(surcharges_); ++at) {
        const auto own =
            std::ranges::find(prices.surcharges, surcharges_[at].parts, &Surcharge::parts);
        if (own != prices.surcharges.end()) values[surcharge_item(at)] = own->points;
    }
    return values;
}

CataloguePrices PriceVariables::rounded(const Vector& prices) const {
    const Catalogue& catalogue = space_->catalogue();
    CataloguePrices whole{catalogue};
    for (int troop = 0; troop < troops_ && troop < std::ssize(whole.troops); ++troop)
        whole.troops[troop] = nearest_price(prices[troop], 1);
    for (int part = 0; part < std::ssize(whole.parts); ++part)
        whole.parts[part] =
            nearest_price(prices[part_item(part)], catalogue.parts[part].least_points);
    whole.surcharges = surcharges_;
    for (int at = 0; at < std::ssize(surcharges_); ++at)
        whole.surcharges[at].points =
            nearest_price(prices[surcharge_item(at)], least_surcharge_points);
    return whole;
}

int PriceVariables::times_paid(int form, std::array<int, 2> parts) const {
    const UnitForm& own = (*space_)[form];
    const bool troop_pays = basis_ == Basis::troops && has_both((*space_)[own.troop].unit, parts);
    return (has_both(own.unit, parts) ? 1 : 0) - (troop_pays ? 1 : 0);
}

const std::vector<Entry>& PriceVariables::payments(int form) const {
    for (auto next = static_cast<int>(payments_.size()); next <= form; ++next) {
        std::vector<Entry>& paid = payments_.emplace_back();
        const UnitForm& own = (*space_)[next];
        if (basis_ == Basis::troops) {
            paid.push_back({own.troop, 1});
            for (const int part : (*space_)[own.troop].unit.parts)
                add_entry(paid, part_item(part), -1);
        }
        for (const int part : own.unit.parts) add_entry(paid, part_item(part), 1);
        for (int at = 0; at < std::ssize(surcharges_); ++at) {
            if (const int times = times_paid(next, surcharges_[at].parts); times != 0)
                paid.push_back({surcharge_item(at), static_cast<float>(times)});
        }
        std::erase_if(paid, [](const Entry& entry) { return entry.value == 0; });
    }
    return payments_[form];
}

std::vector<Entry> PriceVariables::payments(const List& list) const {
    std::vector<Entry> all;
    for (const auto& [form, count] : list.lines) {
        for (const auto& [item, times] : payments(form))
            add_entry(all, item, times * static_cast<float>(count));
    }
    return all;
}

LinearCost PriceVariables::sum_of_parts(const UnitType& unit) const {
    LinearCost sum;
    for (const int part : unit.parts) add_entry(sum.weights, part_item(part), 1);
    for (int at = 0; at < std::ssize(surcharges_); ++at) {
        if (has_both(unit, surcharges_[at].parts)) sum.weights.push_back({surcharge_item(at), 1});
    }
    return sum;
}

Vector PriceVariables::costs(const Vector& prices) const {
    constexpr double least_cost = 0.1;
    Vector all(space_->forms().size());
    for (int form = 0; form < std::ssize(all); ++form) {
        double cost = (*space_)[form].unit.points;
        for (const auto& [item, times] : payments(form))
            cost += times * (prices[item] - current_[item]);
        all[form] = std::max(cost, least_cost);
    }
    return all;
}

} // namespace muster
