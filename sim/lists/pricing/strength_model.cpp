#include "sim/lists/pricing/strength_model.hpp"

#include "sim/inputs/prices.hpp"
#include "sim/statistics/fits.hpp"

namespace muster {
namespace {

enum FirstParameter : std::uint8_t { slope_parameter, size_parameter, squared_size_parameter };

constexpr int most_newton_steps = 5;
/// A step that gains less log-likelihood than this is the last.
constexpr double settled_gain = 400;
/// With more pairs of troops than this, only the squares of the shares have terms.
constexpr std::size_t most_products = 600;
constexpr std::size_t most_troops_with_counters = 40;
constexpr int most_centres = 300;
constexpr double same_centre = 0.7; ///< the closeness above which a list needs no centre of its own
constexpr double usual_list_size = 11;

void add_term(auto& terms, int parameter, double amount) {
    const auto found = std::ranges::find(terms, parameter, &ModelTerm::parameter);
    if (found == terms.end()) return terms.push_back({parameter, amount});
    found->amount += amount;
}

} // namespace

StrengthModel::StrengthModel(const ListSpace& space)
    : space_(&space), typical_cost_(mean_price(space.catalogue())),
      options_(space.catalogue().parts.size()), local_(space.catalogue().troops.size()) {
    add_parameter(5, 2);
    add_parameter(0, 1);
    add_parameter(0, 0.5);
    std::vector<int> troop_worths;
    for (const UnitType& troop : space.catalogue().troops)
        troop_worths.push_back(
            add_parameter(troop.points, 0.3 * troop.points + 0.1 * typical_cost_));
    add_troop_terms();
    std::map<std::pair<int, int>, int> on_troops;
    for (const UnitForm& form : space.forms().all()) {
        std::vector<int>& terms = worth_terms_.emplace_back(1, troop_worths[form.troop]);
        for (const int option : form.options) {
            if (options_[option].worth < 0) add_option_terms(option);
            // A troop's first form with the option has no other, so it shows what the option costs
            // this troop, which may have had a part that the option replaces.
            const auto [entry, fresh] = on_troops.try_emplace({form.troop, option});
            const int plain = space[form.troop].unit.points;
            const int extra = form.unit.points - plain - space.catalogue().parts[option].points;
            if (fresh) {
                entry->second = add_parameter(form.options.size() == 1 ? extra : 0,
                                              0.04 * (plain + typical_cost_));
            }
            terms.insert(terms.end(), {options_[option].worth, entry->second});
        }
    }
    const std::size_t dimensions = troops_.size() + 1;
    for (std::size_t high = 0; troops_.size() <= most_troops_with_counters && high < dimensions;
         ++high) {
        counters_.emplace_back();
        for (std::size_t low = 0; low < high; ++low)
            counters_.back().push_back(add_parameter(0, 0.6));
    }
    field_.resize(dimensions);
    field_counters_.resize(dimensions);
    update_worths();
}

int StrengthModel::add_parameter(double mean, double deviation) {
    parameters_.push_back(mean);
    prior_means_.push_back(mean);
    prior_precisions_.push_back(1 / (deviation * deviation));
    return static_cast<int>(parameters_.size()) - 1;
}

void StrengthModel::add_troop_terms() {
    const std::size_t count = space_->catalogue().troops.size();
    for (std::size_t troop = 0; troop < count; ++troop) {
        troops_.push_back({add_parameter(0, 0.3), add_parameter(0, 0.08), add_parameter(0, 0.08),
                           std::vector<int>(count, -1)});
    }
    std::set<std::pair<int, int>> pairs;
    for (const ListSpace::Choices& faction : space_->factions()) {
        for (const int first : faction.troops) {
            for (const int second : faction.troops) pairs.insert(std::minmax(first, second));
        }
    }
    for (const auto& [first, second] : pairs) {
        if (first == second || pairs.size() <= most_products)
            troops_[first].products[second] = troops_[second].products[first] =
                add_parameter(0, 0.5);
    }
}

void StrengthModel::add_option_terms(int option) {
    const Catalogue& catalogue = space_->catalogue();
    OptionTerms& terms = options_[option];
    terms = {add_parameter(catalogue.parts[option].points, 0.3 * typical_cost_),
             add_parameter(0, 0.1), add_parameter(0, 0.2), add_parameter(0, 0.08)};
    if (!catalogue.is_for_leaders(option)) return;
    terms.with_troops = static_cast<int>(parameters_.size());
    for (std::size_t troop = 0; troop < troops_.size(); ++troop) add_parameter(0, 0.07);
}

void StrengthModel::update_worths() {
    worths_ = transformed(worth_terms_, [&](const std::vector<int>& terms) {
        double sum = 0;
        for (const int term : terms) sum += parameters_[term];
        return sum;
    });
}

double StrengthModel::slope() const { return std::max(parameters_[slope_parameter], 1.0); }

double StrengthModel::worth(const List& list) const {
    double sum = 0;
    for (const auto& [form, count] : list.lines) sum += count * worths_[form];
    return std::max(sum, typical_cost_ / 10);
}

template <typename Use> void StrengthModel::linear_terms(const List& list, Use use) const {
    const double size = list.size();
    const double log_size = std::log(size / usual_list_size);
    use(size_parameter, log_size);
    use(squared_size_parameter, log_size * log_size);
    Spending troops;
    FixedVector<Term, 8 * max_side_size> options;
    for (const auto& [form, count] : list.lines) {
        add_term(troops, (*space_)[form].troop, count / size);
        for (const int option : (*space_)[form].options) {
            if (options_[option].with_troops < 0 && !options.full())
                add_term(options, option, count / size);
        }
    }
    for (int at = 0; const auto& [troop, share] : troops) {
        const TroopTerms& terms = troops_[troop];
        use(terms.share, share);
        use(terms.presence, 1.0);
        for (int other = at++; other < troops.size(); ++other) {
            if (const int product = terms.products[troops[other].parameter]; product >= 0)
                use(product, share * troops[other].amount);
        }
    }
    for (const auto& [option, share] : options) {
        use(options_[option].share, share);
        use(options_[option].squared_share, share * share);
    }
    local_.each_near(spending_of(list), use);
    const std::optional<int> led_by = space_->leader_of(list);
    if (!led_by) return;
    const UnitForm& leader = (*space_)[*led_by];
    use(troops_[leader.troop].leader, 1.0);
    for (const int option : leader.options) {
        const OptionTerms& terms = options_[option];
        use(terms.on_leader, 1.0);
        if (terms.with_troops < 0) continue;
        for (const auto& [troop, share] : troops) use(terms.with_troops + troop, share);
    }
}

double StrengthModel::base(const List& list) const {
    double sum =
        parameters_[slope_parameter] * std::log(worth(list) / typical_cost_ / usual_list_size);
    linear_terms(list, [&](int term, double amount) { sum += parameters_[term] * amount; });
    return sum;
}

StrengthModel::Spending StrengthModel::spending_of(const List& list) const {
    Spending shares;
    double total = 0;
    for (const auto& [form, count] : list.lines) {
        const double spent = count * (*space_)[form].unit.points;
        add_term(shares, (*space_)[form].troop, spent);
        total += spent;
    }
    for (Term& share : shares) share.amount /= total;
    return shares;
}

StrengthModel::Spending StrengthModel::profile_of(const List& list) const {
    Spending profile = spending_of(list);
    profile.push_back({static_cast<int>(troops_.size()), list.size() / usual_list_size - 1});
    return profile;
}

Vector StrengthModel::profile_of(std::span<const List> field) const {
    Vector mean(field_.size());
    for (const List& list : field) {
        for (const auto& [dimension, amount] : profile_of(list))
            mean[dimension] += amount / static_cast<double>(field.size());
    }
    return mean;
}

void StrengthModel::add_centre(const List& list) {
    const Spending shares = spending_of(list);
    if (centres_ == most_centres || local_.closeness(shares) > same_centre) return;
    local_.add(shares, add_parameter(0, 0.12));
    ++centres_;
}

Vector StrengthModel::counters_to(const Vector& field) const {
    Vector gains(field.size());
    for (std::size_t high = 0; high < counters_.size(); ++high) {
        for (std::size_t low = 0; low < high; ++low) {
            gains[high] += parameters_[counters_[high][low]] * field[low];
            gains[low] -= parameters_[counters_[high][low]] * field[high];
        }
    }
    return gains;
}

void StrengthModel::move_field(const Vector& field, double share) {
    field_ = add_scaled(field_, add_scaled(field, field_, -1), share);
    field_counters_ = counters_to(field_);
}

double StrengthModel::strength(const List& list) const {
    double sum = base(list);
    for (const auto& [dimension, amount] : profile_of(list))
        sum += field_counters_[dimension] * amount;
    return unseen_penalty_ > 0 ? sum - unseen_penalty_ * (1 - local_.closeness(spending_of(list)))
                               : sum;
}

double StrengthModel::gain_against(const List& list, const Vector& field) const {
    return dot(profile_of({&list, 1}), add_scaled(counters_to(field), field_counters_, -1));
}

void StrengthModel::counter_terms(const Spending& first, const Spending& second,
                                  std::vector<Term>& terms) const {
    terms.clear();
    if (counters_.empty()) return;
    for (const auto& [own, share] : first) {
        for (const auto& [enemy, enemy_share] : second) {
            if (own > enemy) terms.push_back({counters_[own][enemy], share * enemy_share});
            if (own < enemy) terms.push_back({counters_[enemy][own], -share * enemy_share});
        }
    }
}

double StrengthModel::edge(const List& first, const List& second) const {
    std::vector<Term> counters;
    counter_terms(profile_of(first), profile_of(second), counters);
    double logit = base(first) - base(second);
    for (const Term& term : counters) logit += parameters_[term.parameter] * term.amount;
    return logit;
}

template <typename Use>
void StrengthModel::predict_each(std::span<const List> lists, std::span<const PairResult> results,
                                 Use use) const {
    const Vector bases = transformed(lists, [&](const List& list) { return base(list); });
    const auto profiles = transformed(lists, [&](const List& list) { return profile_of(list); });
    std::vector<Term> counters;
    for (const PairResult& result : results) {
        const auto [first, second] = result.lists;
        counter_terms(profiles[first], profiles[second], counters);
        double logit = bases[first] - bases[second];
        for (const Term& term : counters) logit += parameters_[term.parameter] * term.amount;
        use(result, logit, counters);
    }
}

Vector StrengthModel::logits(std::span<const List> lists,
                             std::span<const PairResult> results) const {
    Vector all;
    predict_each(lists, results,
                 [&](const PairResult& /*result*/, double logit, const auto& /*counters*/) {
                     all.push_back(logit);
                 });
    return all;
}

std::vector<StrengthModel::Term> StrengthModel::gradient_of(const List& list) const {
    std::vector<Term> terms;
    const auto add = [&](int parameter, double amount) { add_term(terms, parameter, amount); };
    const double whole = worth(list);
    add(slope_parameter, std::log(whole / typical_cost_ / usual_list_size));
    for (const auto& [form, count] : list.lines) {
        for (const int term : worth_terms_[form])
            add(term, parameters_[slope_parameter] * count / whole);
    }
    linear_terms(list, add);
    return terms;
}

double StrengthModel::loss(std::span<const List> lists, std::span<const PairResult> results) const {
    double total = 0;
    predict_each(
        lists, results, [&](const PairResult& result, double logit, const auto& /*counters*/) {
            total += battles_in_a_pair * result.weight * (softplus(logit) - result.score * logit);
        });
    for (std::size_t at = 0; at < parameters_.size(); ++at)
        total += prior_precisions_[at] * std::pow(parameters_[at] - prior_means_[at], 2) / 2;
    return total;
}

/// The information is the sum of weight * (a - b + c)(a - b + c)', where a and b are the gradients
/// of the two lists' bases, and c that of the counter. Half of it is summed, and its transpose
/// added. Each list's own products are added once, with the sum of its weights.
Vector StrengthModel::newton_step(std::span<const List> lists,
                                  std::span<const PairResult> results) const {
    const std::size_t count = parameters_.size();
    const auto gradients = transformed(lists, [&](const List& list) { return gradient_of(list); });
    Vector half(count * count);
    const auto add_products = [&](const std::vector<Term>& rows, const std::vector<Term>& columns,
                                  double weight) {
        for (const Term& row : rows) {
            double* products = &half[row.parameter * count];
            const double factor = weight * row.amount;
            for (const Term& column : columns) products[column.parameter] += factor * column.amount;
        }
    };
    Vector weights(lists.size());
    Vector residuals(lists.size());
    Vector gradient(count);
    predict_each(lists, results,
                 [&](const PairResult& result, double logit, const std::vector<Term>& counters) {
                     const double expected = logistic(logit);
                     const double weight =
                         battles_in_a_pair * result.weight * expected * (1 - expected);
                     const double residual =
                         battles_in_a_pair * result.weight * (result.score - expected);
                     add_products(gradients[result.lists[0]], gradients[result.lists[1]], -weight);
                     add_products(counters, counters, weight / 2);
                     for (const Side side : both_sides) {
                         const int list = result.lists[side];
                         add_products(counters, gradients[list], side == 0 ? weight : -weight);
                         weights[list] += weight;
                         residuals[list] += side == 0 ? residual : -residual;
                     }
                     for (const Term& term : counters)
                         gradient[term.parameter] += residual * term.amount;
                 });
    for (std::size_t list = 0; list < lists.size(); ++list) {
        add_products(gradients[list], gradients[list], weights[list] / 2);
        for (const Term& term : gradients[list])
            gradient[term.parameter] += residuals[list] * term.amount;
    }
    Vector information = half;
    for (std::size_t row = 0; row < count; ++row) {
        for (std::size_t column = 0; column < count; ++column)
            information[row * count + column] += half[column * count + row];
        information[row * count + row] += prior_precisions_[row];
        gradient[row] -= prior_precisions_[row] * (parameters_[row] - prior_means_[row]);
    }
    return solve_symmetric(information, gradient);
}

void StrengthModel::fit(std::span<const List> lists, std::span<const PairResult> results) {
    const auto loss_at = [&](const Vector& parameters) {
        parameters_ = parameters;
        update_worths();
        return loss(lists, results);
    };
    double before = loss(lists, results);
    for (int step = 0; step < most_newton_steps; ++step) {
        const Vector direction = newton_step(lists, results);
        const double after = loss_at(line_search(Vector{parameters_}, direction, loss_at));
        if (std::exchange(before, after) - after < settled_gain) break;
    }
}

} // namespace muster
