#include "sim/lists/list_space.hpp"

#include "scenarios/reader/schema/list_faults.hpp"
#include "scenarios/reader/schema/rule_clashes.hpp"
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
    if (terms_.factions.empty()) terms_.factions = {nullptr};
    for (const Faction* faction : terms_.factions) add_faction(faction, inputs.vocabulary().unit);
    for (List other = origin_; other.faction < std::ssize(factions_); ++other.faction) {
        if (faults(other) < faults(origin_)) origin_ = other;
    }
}

void ListSpace::add_faction(const Faction* faction, const std::string& noun) {
    const int place = static_cast<int>(factions_.size());
    Choices& own = factions_.emplace_back(Choices{{*catalogue_, faction, terms_.limits}});
    known_.emplace_back().options.resize(troops_.size());
    for (int troop = 0; troop < std::ssize(troops_); ++troop) {
        if (!admits(place, troop)) continue;
        own.troops.push_back(troop);
        if (terms_.options) known_.back().options[troop] = options_for(faction, troop);
    }
    if (faction != nullptr) {
        std::ranges::stable_sort(own.troops, {}, [&](int troop) {
            return std::ranges::find(faction->troops, troops_[troop].unit.base);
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

std::array<std::vector<int>, 2> ListSpace::options_for(const Faction* faction, int troop) const {
    if (troops_[troop].leader) return {{{}, {UnitForms::plain_leader}}};
    const UnitType& unit = troops_[troop].unit;
    std::vector<int> all =
        catalogue_->factions.empty() ? catalogue_->usual_options() : std::vector<int>{};
    // Without a faction, a troop may have what any of its own would allow it.
    for (const Faction& each : catalogue_->factions) {
        if (faction != nullptr ? &each == faction : has_troop(*catalogue_, each, unit))
            all.insert(all.end(), each.options.begin(), each.options.end());
    }
    // Handing the command to another unit is no small change.
    if (origin_.lines.empty() || unit.leads) all.push_back(UnitForms::plain_leader);
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    std::array<std::vector<int>, 2> found;
    for (const int option : all) {
        if (!forms_.is_for_leaders(option)) {
            found[0].push_back(option);
        } else if (option == UnitForms::plain_leader || !catalogue_->parts[option].baseline) {
            found[1].push_back(option); // a leader with a baseline part is the plain one
        }
    }
    return found;
}

/// Enough forms to meet the limits: each troop alone, with each option, and with all that count
/// toward a minimum. Of those that count toward the same limits, it keeps the first or, where
/// points are limited, the cheapest. The faction's first troop comes last, and is the likeliest.
std::vector<int> ListSpace::fillers_for(int faction) const {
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
    std::vector<int> found;
    for (const int form : candidates) {
        if (!admits(faction, form)) continue;
        const auto like = std::ranges::find(found, limits_of(faction, form).bits(), [&](int kept) {
            return limits_of(faction, kept).bits();
        });
        if (like == found.end()) {
            found.push_back(form);
        } else if (terms_.points && cost(form) < cost(*like)) {
            *like = form;
        }
    }
    return {found.rbegin(), found.rend()};
}

const ListSpace::Admission& ListSpace::admission(int faction, int form) const {
    std::vector<Admission>& admissions = known_[faction].admissions;
    const ListRules& rules = factions_[faction].rules;
    while (std::ssize(admissions) <= form) {
        const UnitForm& next = forms_[static_cast<int>(admissions.size())];
        const bool is_foreign =
            next.troop < std::ssize(admissions) && !admissions[next.troop].admitted;
        const bool admitted =
            !is_foreign &&
            (troops_[next.troop].leader ? rules.has_troop(next.unit) : rules.admits(next.unit));
        admissions.push_back({admitted, admitted ? rules.limits_of(next.unit) : IndexSet{}});
    }
    return admissions[form];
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

int ListSpace::breaches_of_bounds(const List& list) const {
    int breaches = 0;
    for (const int troop : bounded_troops_) {
        int count = 0;
        for (const auto& line : list.lines)
            count += forms_[line.form].troop == troop ? line.count : 0;
        const int fewest = admits(list.faction, troop) ? troops_[troop].fewest : 0;
        breaches += std::max({fewest - count, count - troops_[troop].most, 0});
    }
    return breaches;
}

/// Whether it has too many specials, or an aura that would give a unit two values for one rule.
bool ListSpace::has_clash(const List& list) const {
    const SpecialRules& all = catalogue_->specials;
    if (all.all().size() <= max_list_specials && !all.auras_change_rules() && givers_.empty())
        return false;
    std::vector<int> specials;
    for (const List::Units& line : list.lines) {
        for (const int special : forms_[line.form].unit.specials) {
            if (std::ranges::count(specials, special) == 0) specials.push_back(special);
        }
    }
    const auto has_no_room = [&](const auto& scenario) {
        return why_unseated(specials, *scenario, 0) || why_unseated(specials, *scenario, 1);
    };
    return specials.size() > max_list_specials || clash_in_list(all, specials) ||
           std::ranges::any_of(givers_, has_no_room);
}

int ListSpace::faults(const List& list, const Budget& budget) const {
    const int size = list.size();
    int found = std::max({sizes_.fewest - size, size - sizes_.most, 0}) + breaches_of_bounds(list);
    LimitCounts counts{};
    for (const auto& [form, count] : list.lines) {
        const Admission& own = admission(list.faction, form);
        for (const int limit : own.limits) counts[limit] += count;
        if (!own.admitted) found += max_side_size * count;
    }
    if (terms_.marks_leader && counts[ListRules::leader_limit] == 0) ++found;
    if (cost(list, budget) > budget.points) ++found;
    if (has_clash(list)) ++found;
    return found + factions_[list.faction].rules.excess(counts, size);
}

std::vector<UnitKind> ListSpace::kinds_of(int faction, std::span<const List::Units> lines,
                                          std::optional<int> kept) const {
    std::vector<UnitKind> kinds = transformed(factions_[faction].fillers, [&](int form) {
        return UnitKind{limits_of(faction, form), forms_[form].unit.points};
    });
    for (const auto& [form, count] : lines) {
        const ListTroop& troop = troops_[forms_[form].troop];
        const bool admitted = admits(faction, form);
        kinds.push_back({limits_of(faction, form), forms_[form].unit.points, count,
                         admitted ? std::max(troop.fewest, form == kept ? 1 : 0) : 0,
                         admitted ? troop.most : 0});
    }
    return kinds;
}

std::optional<List> ListSpace::nearest(const List& wanted, int size,
                                       std::optional<int> kept) const {
    // The earlier a line, the nearer it comes to its count.
    std::vector<List::Units> lines = wanted.lines;
    std::ranges::stable_partition(
        lines, [&](const List::Units& line) { return forms_[line.form].unit.leads; });
    const Choices& own = factions_[wanted.faction];
    const std::optional<std::vector<int>> counts =
        own.rules.nearest(kinds_of(wanted.faction, lines, kept), size, terms_.points);
    if (!counts) return std::nullopt;
    List list{wanted.faction};
    auto count = counts->begin();
    for (const int form : own.fillers) list.add(form, *count++);
    for (const List::Units& line : lines) list.add(line.form, *count++);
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
