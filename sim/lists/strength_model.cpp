#include "sim/lists/strength_model.hpp"

#include "sim/platform/platform.hpp"

#include <boost/container/small_vector.hpp>

namespace muster {
namespace {

constexpr double usual_slope = 4;
/// In the order of the groups. A correction's is about half of its item's price.
constexpr std::array first_deviations{10.0, 1.0,  0.05, 0.2,  0.05, 0.05, 0.05, 0.2, 0.1,
                                      0.3,  0.15, 0.3,  0.15, 0.03, 0.05, 0.4,  3.0};
/// Those count as so many coefficients, when a group's deviation is estimated.
constexpr double first_deviation_weight = 3;

/// A group of more terms than this could never be fitted, and is left out.
constexpr int largest_group = 20'000;
/// The shrunk terms are limited by the battles, and by the time that a fit takes.
constexpr std::size_t comparisons_for_each_term = 8;
constexpr std::size_t most_shrunk_terms = 800;
constexpr int fewest_appearances = 4;

/// Shares of a list's cost, by troop, option or item.
using Shares = boost::container::small_vector<Entry, 16>;

void for_each_part_pair(const std::vector<int>& parts, int part_count, float share, auto use) {
    for (const int a : parts) {
        for (const int b : parts) {
            if (a < b) use(a * part_count + b, share);
        }
    }
}

} // namespace

StrengthModel::StrengthModel(const PriceVariables& variables, double points)
    : variables_(&variables), points_(points), usual_size_(usual_size(variables.space().sizes())),
      deviations_(first_deviations) {
    const std::int64_t troops = variables.troop_count();
    const std::int64_t parts = std::ssize(variables.space().catalogue().parts);
    const std::int64_t options = troops > 0 ? variables.space().catalogue().option_count() : 0;
    const bool mixes_parts = troops == 0 && variables.space().catalogue().factions.empty();
    const std::array<std::int64_t, corrections> counts{3,
                                                       2,
                                                       max_side_size + 1,
                                                       options,
                                                       troops,
                                                       troops,
                                                       options,
                                                       options,
                                                       options,
                                                       troops,
                                                       options * troops,
                                                       troops * troops,
                                                       mixes_parts ? parts * parts : 0,
                                                       options * troops,
                                                       options * troops,
                                                       troops * troops};
    for (int group = 0; group < corrections; ++group)
        starts_[group + 1] =
            starts_[group] + static_cast<int>(counts[group] <= largest_group ? counts[group] : 0);
    starts_.back() = starts_[corrections];
    base_.resize(starts_.back());
    base_[0] = usual_slope;
    coefficients_ = base_;
}

void StrengthModel::build_on(const StrengthModel& other) {
    std::copy_n(other.coefficients_.begin(), starts_[corrections], base_.begin());
    coefficients_ = base_;
    // Half of what the other model found is expected to differ.
    for (int group = sizes; group < corrections; ++group)
        deviations_[group] = other.deviations_[group] / 2;
}

void StrengthModel::for_each_mix_term(const auto& troops, const auto& options,
                                      const UnitForm* leader, float log_size, auto use) const {
    const ListSpace& space = variables_->space();
    const int troop_count = variables_->troop_count();
    for (const auto& [troop, share] : troops) {
        use(presences, troop, 1.0F);
        use(troops_by_size, troop, share * log_size);
        for (const auto& [other, other_share] : troops) {
            if (troop <= other) use(troop_pairs, troop * troop_count + other, share * other_share);
        }
    }
    for (const auto& [option, share] : options) {
        use(option_shares, option, share);
        use(option_presences, option, 1.0F);
        use(option_squares, option, share * share);
        use(options_by_size, option, share * log_size);
    }
    if (leader == nullptr) return;
    use(leaders, leader->troop, 1.0F);
    for (const int option : leader->options) {
        if (!space.forms().is_for_leaders(option)) continue;
        use(options_by_size, option, log_size);
        use(reputations_by_leader, option * troop_count + leader->troop, 1.0F);
        for (const auto& [troop, share] : troops)
            use(reputations_by_troop, option * troop_count + troop, share);
    }
}

void StrengthModel::for_each_term(const List& list, auto use) const {
    if (list.lines.empty()) return use(scale, 2, 1.0F);
    const ListSpace& space = variables_->space();
    const Budget prices{.costs = costs_};
    const double cost = space.cost(list, prices);
    const int size = list.size();
    const auto log_cost = static_cast<float>(std::log(cost / points_));
    const auto log_size = static_cast<float>(std::log(size / usual_size_));
    use(scale, 0, log_cost);
    use(scale, 1, log_size);
    use(curvature, 0, log_cost * log_cost);
    use(curvature, 1, log_size * log_size);
    use(sizes, std::min(size, max_side_size), 1.0F);

    const int troop_count = variables_->troop_count();
    const auto part_count = static_cast<int>(space.catalogue().parts.size());
    Shares paid;
    Shares troops;
    Shares options;
    const UnitForm* leader = nullptr;
    for (const auto& [index, count] : list.lines) {
        const UnitForm& form = space[index];
        const auto share = static_cast<float>(count * space.cost(index, prices) / cost);
        for (const auto& [item, times] : variables_->payments(index))
            add_entry(paid, item, times * static_cast<float>(count / cost));
        add_entry(troops, form.troop, share);
        if (form.unit.leads) leader = &form;
        for (const int option : form.options) {
            if (form.unit.leads && space.forms().is_for_leaders(option)) continue;
            add_entry(options, option, share);
            use(options_by_troop, option * troop_count + form.troop, share);
        }
        if (size_of(part_pairs) > 0)
            for_each_part_pair(form.unit.parts, part_count, static_cast<float>(1.0 * count / size),
                               std::bind_front(use, part_pairs));
    }
    for (const auto& [item, amount] : paid) {
        if (item < size_of(corrections))
            use(corrections, item, static_cast<float>(amount * correction_units_[item]));
    }
    if (troop_count > 0) for_each_mix_term(troops, options, leader, log_size, use);
}

auto StrengthModel::shares_in(const List& list) const {
    const ListSpace& space = variables_->space();
    const Budget prices{.costs = costs_};
    const double cost = space.cost(list, prices);
    Shares shares;
    for (const auto& [form, count] : list.lines)
        add_entry(shares, space[form].troop,
                  static_cast<float>(count * space.cost(form, prices) / cost));
    return shares;
}

void StrengthModel::for_each_counter(const List& list, const auto& enemy_shares, auto use) const {
    if (size_of(counters) == 0) return;
    for (const auto& [own, share] : shares_in(list)) {
        for (const auto& [enemy, enemy_share] : enemy_shares) {
            if (own != enemy)
                use(counters,
                    std::min(own, enemy) * variables_->troop_count() + std::max(own, enemy),
                    (own < enemy ? share : -share) * enemy_share);
        }
    }
}

void StrengthModel::for_each_side(const PlayedLists& played, const PairResult& result,
                                  auto use) const {
    const List& first = played.lists[result.entrants[0]];
    const List& second = played.lists[result.entrants[1]];
    use(result.entrants[0], [&](auto each) {
        for_each_term(first, each);
        for_each_counter(first, shares_in(second), each);
    });
    use(result.entrants[1], [&](auto each) { for_each_term(second, each); });
}

double StrengthModel::strength(const List& list) const {
    double sum = 0;
    for_each_term(list, [&](Group group, int place, float value) {
        if (size_of(group) > 0) sum += value * coefficients_[starts_[group] + place];
    });
    if (edges_.empty()) return sum;
    for (const auto& [troop, share] : shares_in(list)) sum += share * edges_[troop];
    return sum;
}

std::vector<Entry> StrengthModel::terms_of(const List& list) const {
    std::vector<Entry> terms;
    const auto add = std::bind_front(&StrengthModel::add_term, this, std::ref(terms));
    for_each_term(list, add);
    for_each_counter(list, field_, add);
    return terms;
}

void StrengthModel::add_term(std::vector<Entry>& terms, Group group, int place, float value) const {
    if (size_of(group) > 0 && places_[starts_[group] + place] >= 0)
        terms.push_back({places_[starts_[group] + place], value});
}

void StrengthModel::move_field(std::span<const List> lists, double share) {
    if (size_of(counters) == 0 || lists.empty()) return;
    const int troops = variables_->troop_count();
    Vector shares(troops);
    for (const auto& [troop, old] : field_) shares[troop] = (1 - share) * old;
    for (const List& list : lists) {
        for (const auto& [troop, own] : shares_in(list))
            shares[troop] += share * own / static_cast<double>(lists.size());
    }
    field_.clear();
    edges_.assign(troops, 0);
    for (int first = 0; first < troops; ++first) {
        field_.push_back({first, static_cast<float>(shares[first])});
        for (int second = first + 1; second < troops; ++second) {
            const double edge = coefficients_[starts_[counters] + first * troops + second];
            edges_[first] += edge * shares[second];
            edges_[second] -= edge * shares[first];
        }
    }
}

std::vector<std::array<int, 2>> StrengthModel::likely_counters() const {
    std::multimap<double, std::array<int, 2>, std::greater<>> ranked;
    for (int place = 0; place < size_of(counters); ++place) {
        const double edge = coefficients_[starts_[counters] + place];
        const auto [first, second] = std::div(place, variables_->troop_count());
        if (edge != 0)
            ranked.emplace(std::abs(edge),
                           edge > 0 ? std::array{first, second} : std::array{second, first});
    }
    return transformed(ranked, [](const auto& entry) { return entry.second; });
}

double StrengthModel::slope() const { return coefficients_[0] + coefficients_[1]; }

double StrengthModel::slope_error() const {
    return posterior_.means.empty() ? HUGE_VAL : std::sqrt(posterior_.variance(slope_terms()));
}

void StrengthModel::choose_terms(const PlayedLists& played) {
    std::vector<int> appearances(starts_.back());
    for (const PairResult& result : played.results) {
        for_each_side(played, result, [&](int /*entrant*/, auto for_each) {
            for_each([&](Group group, int place, float /*value*/) {
                if (size_of(group) > 0) ++appearances[starts_[group] + place];
            });
        });
    }
    places_.assign(appearances.size(), -1);
    std::size_t room =
        std::min(played.results.size() / comparisons_for_each_term, most_shrunk_terms);
    for (int group = scale, next = 0; group < groups; ++group) {
        const bool shrunk = group != scale && group != corrections;
        std::vector<int> seen;
        for (int term = starts_[group]; term < starts_[group + 1]; ++term) {
            if (group == scale || appearances[term] >= (shrunk ? fewest_appearances : 1))
                seen.push_back(term);
        }
        if (shrunk && seen.size() > room) continue;
        room -= shrunk ? seen.size() : 0;
        for (const int term : seen) places_[term] = next++;
    }
}

NormalPrior StrengthModel::prior() const {
    NormalPrior prior;
    for (int group = scale; group < groups; ++group) {
        for (int term = starts_[group]; term < starts_[group + 1]; ++term) {
            if (places_[term] < 0) continue;
            prior.means.push_back(base_[term]);
            prior.deviations.push_back(deviations_[group]);
        }
    }
    return prior;
}

/// One step of MacKay's evidence approximation, for the next fit.
void StrengthModel::estimate_deviations(const NormalPrior& prior) {
    for (int group = sizes; group < corrections; ++group) {
        double squares = first_deviation_weight * std::pow(first_deviations[group], 2);
        double determined = first_deviation_weight;
        for (int term = starts_[group]; term < starts_[group + 1]; ++term) {
            const int place = places_[term];
            if (place < 0) continue;
            squares += std::pow(posterior_.means[place] - prior.means[place], 2);
            determined += 1 - posterior_.variance(place) / std::pow(deviations_[group], 2);
        }
        deviations_[group] = std::sqrt(squares / determined);
    }
}

void StrengthModel::fit(const PlayedLists& played, const Vector& prices, int threads) {
    if (!prices.empty()) costs_ = variables_->costs(prices);
    correction_units_ =
        transformed(prices.empty() ? variables_->current() : prices, [&](double price) {
            return std::max(std::abs(price), points_ / usual_size_ / 2);
        });
    starts_.back() = starts_[corrections] + variables_->size();
    base_.resize(starts_.back());
    // New prices have taken up the last corrections.
    if (!prices.empty()) coefficients_.resize(starts_[corrections]);
    coefficients_.resize(starts_.back());
    choose_terms(played);

    Vector start;
    for (std::size_t term = 0; term < places_.size(); ++term) {
        if (places_[term] >= 0) start.push_back(coefficients_[term]);
    }
    std::vector<std::vector<Entry>> entrants(played.lists.size());
    platform::for_each_index(played.results.size(), threads, [&](std::size_t at) {
        for_each_side(played, played.results[at], [&](int entrant, auto for_each) {
            for_each(std::bind_front(&StrengthModel::add_term, this, std::ref(entrants[entrant])));
        });
    });
    const NormalPrior before = prior();
    posterior_ = fit_comparisons(entrants, played.results, before, std::move(start), threads);
    for (std::size_t term = 0; term < places_.size(); ++term)
        coefficients_[term] = places_[term] >= 0 ? posterior_.means[places_[term]] : base_[term];
    estimate_deviations(before);
    move_field(played.lists, 1);
}

} // namespace muster
