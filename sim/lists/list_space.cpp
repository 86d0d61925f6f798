#include "sim/lists/list_space.hpp"

#include "scenarios/reader/schema/list_faults.hpp"
#include "scenarios/reader/schema/scenario_forces.hpp"

namespace muster {
namespace {

/// Beyond so many forms of one troop, its options are tried only one at a time.
constexpr std::size_t most_combinations = 32;
/// Beyond so many forms in all, options are left out of the fillers.
constexpr int most_forms_for_fillers = 4000;

} // namespace

std::vector<ListTroop> troops_of(const Catalogue& catalogue) {
    return transformed(catalogue.troops, [](const UnitType& troop) {
        return ListTroop{line_naming(troop.troop), troop};
    });
}

ListSpace::ListSpace(const Inputs& inputs, std::vector<ListTroop> troops, ListTerms terms)
    : catalogue_(inputs.catalogue), terms_(std::move(terms)), sizes_(inputs.legal_sizes(0)),
      troops_(std::move(troops)), forms_(*catalogue_) {
    std::ranges::copy_if(inputs.scenarios, std::back_inserter(givers_), &Scenario::gives_specials);
    for (const ListTroop& troop : troops_) {
        const int form = forms_.add_troop(troop.line, troop.unit);
        origin_.add(form, troop.count);
        if (troop.fewest > 0 || troop.most < max_side_size) bounded_troops_.push_back(form);
    }
    for (int troop = 0; troop < std::ssize(troops_); ++troop) {
        if (troops_[troop].leader) forms_.add_leader(troop, *troops_[troop].leader);
    }
    if (const auto army = troops_.empty() || troops_.back().unit.leads
                              ? nullptr
                              : catalogue_->make_army({{troops_.back().unit}}))
        appointment_points_ = army->points - troops_.back().unit.points;
    if (terms_.factions.empty()) terms_.factions = {nullptr};
    for (const Faction* faction : terms_.factions) add_faction(faction, inputs.vocabulary().unit);
    for (List other = origin_; other.faction < std::ssize(factions_); ++other.faction) {
        if (faults(other) < faults(origin_)) origin_ = other;
    }
}

void ListSpace::add_faction(const Faction* faction, const std::string& noun) {
    const int place = static_cast<int>(factions_.size());
    Choices& own =
        factions_.emplace_back(Choices{{*catalogue_, faction, terms_.limits, terms_.points_limit}});
    known_.emplace_back().options.resize(troops_.size());
    for (int troop = 0; troop < std::ssize(troops_); ++troop) {
        if (!admits(place, troop)) continue;
        own.troops.push_back(troop);
        if (terms_.options) known_.back().options[troop] = options_for(faction, troop);
    }
    if (faction != nullptr) {
        std::ranges::stable_sort(own.troops, {}, [&](int troop) {
            return std::pair{is_ally(place, troop),
                             std::ranges::find(faction->troops, troops_[troop].unit.base)};
        });
    }
    own.fillers = fillers_for(place);
    // Troops that mix freely make a list of any size, unless its points forbid it.
    if (!own.rules.has_limits() && !terms_.points && origin_.lines.empty()) return;
    const std::optional<Problem> obstacle =
        own.rules.obstacle(kinds_of(place, origin_.lines), sizes_, terms_.points, noun);
    if (!obstacle) return;
    obstacles_.push_back(*obstacle);
    factions_.pop_back();
    known_.pop_back();
}

/// An ally keeps the options of its own faction. Without a faction, a troop may have what any of
/// its own would allow it.
std::vector<int> ListSpace::offered_to(const Faction* faction, const UnitType& troop) const {
    const Catalogue& game = *catalogue_;
    if (troop.base && game.troop_rules[*troop.base].options)
        return *game.troop_rules[*troop.base].options;
    if (game.factions.empty()) return game.usual_options();
    std::vector<int> all;
    const auto add = [&](const Faction& each) {
        if (has_troop(game, each, troop))
            all.insert(all.end(), each.options.begin(), each.options.end());
    };
    if (faction == nullptr) {
        std::ranges::for_each(game.factions, add);
        return all;
    }
    add(*faction);
    for (const int ally : allies_with_troop(game, *faction, troop))
        add(game.factions[faction->allies[ally]]);
    return all;
}

std::array<std::vector<int>, 2> ListSpace::options_for(const Faction* faction, int troop) const {
    if (troops_[troop].leader) return {{{}, {UnitForms::plain_leader}}};
    const UnitType& unit = troops_[troop].unit;
    std::vector<int> all = offered_to(faction, unit);
    // Handing the command to another unit is no small change.
    if (origin_.lines.empty() || unit.leads) all.push_back(UnitForms::plain_leader);
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    std::array<std::vector<int>, 2> found;
    for (const int option : all) {
        if (!forms_.is_for_leaders(option)) {
            found[0].push_back(option);
        } else if (option == UnitForms::plain_leader || !catalogue_->is_plain_reputation(option)) {
            found[1].push_back(option); // a leader with a baseline part is the plain one
        }
    }
    return found;
}

/// Enough forms to meet the limits: each troop alone, with each option, and with all that count
/// toward a minimum. Allies are among them only if they count toward one.
std::vector<int> ListSpace::filler_candidates(int faction) const {
    const IndexSet minimums = factions_[faction].rules.minimums();
    std::vector<int> candidates = factions_[faction].troops;
    std::erase_if(candidates, [&](int troop) { return !troops_[troop].fills; });
    for (const int troop : minimums.any() || terms_.points ? candidates : std::vector<int>{}) {
        if (forms_.size() >= most_forms_for_fillers) break;
        const IndexSet lacking = minimums - limits_of(faction, troop);
        std::vector<int> required;
        for (const std::vector<int>& some : known_[faction].options[troop]) {
            for (const int option : some) {
                candidates.push_back(forms_.toggled(troop, option));
                if ((limits_of(faction, candidates.back()) & lacking).any())
                    required.push_back(option);
            }
        }
        candidates.push_back(forms_.with_options(troop, required).value_or(troop));
    }
    std::erase_if(candidates, [&](int form) {
        return !admits(faction, form) ||
               (is_ally(faction, form) && (limits_of(faction, form) & minimums).empty());
    });
    return candidates;
}

/// Of the candidates that count alike, it keeps the first or, where points are limited, the
/// cheapest. Where limits go by points, the dearest troop may be needed too. The faction's first
/// troop comes last, and is the likeliest.
std::vector<int> ListSpace::fillers_for(int faction) const {
    const std::vector<int> candidates = filler_candidates(faction);
    std::vector<int> found;
    const auto like = [&](int form) {
        return std::ranges::find(found, counting_of(faction, form),
                                 [&](int kept) { return counting_of(faction, kept); });
    };
    for (const int form : candidates) {
        if (const auto kept = like(form); kept == found.end()) {
            found.push_back(form);
        } else if (terms_.points && cost(form) < cost(*kept)) {
            *kept = form;
        }
    }
    std::vector<int> dearest = found;
    for (const int form :
         factions_[faction].rules.weighs_points() ? candidates : std::vector<int>{}) {
        int& kept = dearest[like(form) - found.begin()];
        if (forms_[form].troop == form && cost(form) > cost(kept)) kept = form;
    }
    std::erase_if(dearest, [&](int form) { return std::ranges::count(found, form) > 0; });
    found.insert(found.end(), dearest.begin(), dearest.end());
    return {found.rbegin(), found.rend()};
}

const ListSpace::Admission& ListSpace::admission(int faction, int form) const {
    std::vector<Admission>& admissions = known_[faction].admissions;
    const ListRules& rules = factions_[faction].rules;
    while (std::ssize(admissions) <= form) {
        const UnitForm& next = forms_[static_cast<int>(admissions.size())];
        const bool is_foreign = next.troop < std::ssize(admissions) && !admissions[next.troop];
        admissions.push_back(
            is_foreign ? std::nullopt
                       : rules.counting_of(next.unit, troops_[next.troop].leader.has_value()));
    }
    return admissions[form];
}

bool ListSpace::belongs_elsewhere(int faction, int form) const {
    for (int other = 0; is_ally(faction, form) && other < std::ssize(factions_); ++other) {
        if (admits(other, form) && !is_ally(other, form)) return true;
    }
    return false;
}

const std::vector<int>& ListSpace::options(int faction, int form, bool for_leaders) const {
    return known_[faction].options[forms_[form].troop][for_leaders ? 1 : 0];
}

std::vector<int> ListSpace::forms_of(int faction, int troop) const {
    std::vector<int> found{troop};
    const auto add_with = [&](int form, int option) {
        std::vector<int> more = forms_[form].options;
        more.push_back(option);
        if (const std::optional<int> made = forms_.with_options(troop, more))
            found.push_back(*made);
    };
    for (std::size_t at = 0; at < found.size() && found.size() <= most_combinations; ++at) {
        const std::vector<int>& had = forms_[found[at]].options;
        for (const int option : options(faction, troop, false)) {
            if (had.empty() || option > had.back()) add_with(found[at], option);
        }
    }
    for (const int follower : std::vector{found}) {
        for (const int option : options(faction, troop, true)) add_with(follower, option);
    }
    std::erase_if(found, [&](int form) { return !admits(faction, form); });
    return found;
}

void ListSpace::close() {
    forms_.close();
    for (int faction = 0; faction < std::ssize(factions_) && forms_.size() > 0; ++faction)
        admission(faction, forms_.size() - 1);
}

void ListSpace::close_with_leaders(const std::vector<int>& troops) {
    for (const int troop : troops) forms_.remember_toggles(troop, {UnitForms::plain_leader});
    close();
    for (int faction = 0; faction < std::ssize(factions_); ++faction) {
        for (const int troop : troops) {
            const int leader = forms_.toggled(troop, UnitForms::plain_leader);
            if (!admits(faction, troop)) continue;
            factions_[faction].forms.push_back(troop);
            if (leader != troop) factions_[faction].forms.push_back(leader);
        }
    }
}

void ListSpace::close_with_every_form() {
    for (int faction = static_cast<int>(factions_.size()); faction-- > 0;) {
        std::vector<int>& all = factions_[faction].forms;
        for (const int troop : factions_[faction].troops)
            std::ranges::copy(forms_of(faction, troop), std::back_inserter(all));
        if (std::ranges::any_of(all, [&](int form) { return !forms_[form].unit.leads; })) continue;
        factions_.erase(factions_.begin() + faction);
        known_.erase(known_.begin() + faction);
    }
    close();
    for (int faction = 0; faction < std::ssize(factions_); ++faction) {
        for (const int form : factions_[faction].forms) {
            for (const std::vector<int>& some : known_[faction].options[forms_[form].troop])
                forms_.remember_toggles(form, some);
        }
    }
}

void ListSpace::waive_fixed_counts() {
    for (Choices& faction : factions_) faction.rules.waive_fixed_counts();
}

std::optional<int> ListSpace::leader_of(const List& list) const {
    for (const List::Units& line : list.lines) {
        if (forms_[line.form].unit.leads) return line.form;
    }
    return std::nullopt;
}

double ListSpace::cost(const List& list, const Budget& budget) const {
    double total = 0;
    for (const auto& [form, count] : list.lines) total += count * cost(form, budget);
    return total;
}

std::vector<UnitKind> ListSpace::kinds_of(int faction, std::span<const List::Units> lines,
                                          std::optional<int> kept, const Budget& prices) const {
    std::vector<UnitKind> kinds = transformed(factions_[faction].fillers, [&](int form) {
        return UnitKind{counting_of(faction, form), cost(form, prices)};
    });
    for (const auto& [form, count] : lines) {
        const ListTroop& troop = troops_[forms_[form].troop];
        const bool admitted = admits(faction, form);
        kinds.push_back({counting_of(faction, form), cost(form, prices), count,
                         admitted ? std::max(troop.fewest, form == kept ? 1 : 0) : 0,
                         admitted ? troop.most : 0});
    }
    return kinds;
}

std::optional<List> ListSpace::nearest(const List& wanted, int size, std::optional<int> kept,
                                       std::span<const double> costs) const {
    const Budget prices{.costs = costs};
    // The earlier a line, the nearer it comes to its count.
    std::vector<List::Units> lines = wanted.lines;
    std::ranges::stable_partition(
        lines, [&](const List::Units& line) { return forms_[line.form].unit.leads; });
    const Choices& own = factions_[wanted.faction];
    const std::optional<std::vector<int>> counts =
        own.rules.nearest(kinds_of(wanted.faction, lines, kept, prices), size, terms_.points);
    if (!counts) return std::nullopt;
    List list{wanted.faction};
    auto count = counts->begin();
    for (const int form : own.fillers) list.add(form, *count++);
    for (const List::Units& line : lines) list.add(line.form, *count++);
    // The search does not know what an appointed leader costs.
    if (appointment_points_ != 0 && breaches_of_rules(list, prices) > 0) return std::nullopt;
    return list;
}

std::shared_ptr<const Army> ListSpace::army(const List& list, const std::string& name) const {
    const auto line_of = [&](const List::Units& units) {
        const UnitForm& form = forms_[units.form];
        return Line{
            .unit = form.unit, .count = units.count, .reserve = troops_[form.troop].reserve};
    };
    return catalogue_->make_army(transformed(list.lines, line_of), name);
}

ListSpace lists_of(const Inputs& inputs, std::vector<ListTroop> own_troops) {
    std::ranges::move(troops_of(*inputs.catalogue), std::back_inserter(own_troops));
    ListSpace space{inputs, std::move(own_troops), {inputs.factions}};
    if (!space.obstacles().empty()) throw InputError(space.obstacles());
    return space;
}

double usual_size(SizeLimits legal) {
    constexpr double section = 11;
    const double range = std::max(legal.most - legal.fewest, 0);
    return std::clamp(section, legal.fewest + range / 4, legal.fewest + range / 2);
}

} // namespace muster
