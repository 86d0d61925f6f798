#include "sim/lists/pricing/unit_forms.hpp"

#include "scenarios/reader/schema/rule_clashes.hpp"
#include "sim/lists/tune_choices.hpp"

namespace muster {
namespace {

/// Beyond so many forms of one troop, its options are tried only one at a time.
constexpr std::size_t most_combinations = 32;

/// The root alone, and with each set of the options that are not for leaders, the smallest first.
std::vector<int> follower_choices(UnitChoices& units, int root, const std::vector<int>& options) {
    std::vector<int> found{root};
    for (std::size_t at = 0; at < found.size() && found.size() <= most_combinations; ++at) {
        for (const int option : options) {
            std::vector<int> more = units[found[at]].options;
            if (units.is_for_leaders(option) || (!more.empty() && option <= more.back())) continue;
            more.push_back(option);
            if (const std::optional<int> choice = units.with_options(root, more))
                found.push_back(*choice);
        }
    }
    return found;
}

/// The troop's followers, and each of those as every kind of leader.
std::vector<int> choices_of(TuneChoices& choices, const TuneChoices::FactionChoices& faction,
                            int root) {
    UnitChoices& units = choices.units;
    const std::vector<int> options = choices.options_of(faction, root);
    std::vector<int> found = follower_choices(units, root, options);
    for (const int follower : std::vector{found}) {
        for (const int option : options) {
            if (!units.is_for_leaders(option)) continue;
            std::vector<int> more = units[follower].options;
            more.push_back(option);
            if (const std::optional<int> choice = units.with_options(root, more))
                found.push_back(*choice);
        }
    }
    std::erase_if(found, [&](int choice) { return !faction.rules.admits(units[choice].unit); });
    return found;
}

UnitForm form_of(const UnitChoice& choice) {
    UnitForm form{choice.line.find("troop")->text, choice.unit, choice.root, choice.options};
    std::erase(form.options, UnitChoices::plain_leader);
    return form;
}

void admit_form(FactionForms& faction, int place, const UnitForm& form) {
    (form.unit.leads ? faction.leaders : faction.followers).push_back(place);
    (form.unit.leads ? faction.leaders_by_troop : faction.followers_by_troop)[form.troop].push_back(
        place);
    faction.limits.resize(std::max<std::size_t>(faction.limits.size(), place + 1));
    faction.limits[place] = faction.rules.kind_of(form.unit).limits;
    for (const int option : form.options) {
        if (std::ranges::count(faction.options, option) == 0) faction.options.push_back(option);
    }
}

} // namespace

UnitForms::UnitForms(const Inputs& inputs)
    : catalogue_(inputs.catalogue.get()), sizes_(inputs.legal_sizes(0)) {
    if (catalogue_->troops.empty())
        throw InputError("the catalogue names no troops to make lists of");
    TuneChoices choices{inputs, {.points = std::numeric_limits<int>::max()}};
    std::map<int, int> places; // of the forms, by choice
    const auto place_of = [&](int choice) {
        const auto [entry, fresh] = places.try_emplace(choice, forms_.size());
        if (fresh) forms_.push_back(form_of(choices.units[choice]));
        return entry->second;
    };
    const std::size_t troops = catalogue_->troops.size();
    for (std::size_t troop = 0; troop < troops; ++troop) place_of(static_cast<int>(troop));
    for (const TuneChoices::FactionChoices& own : choices.factions) {
        FactionForms faction{.rules = own.rules, .troops = own.roots};
        faction.followers_by_troop.resize(troops);
        faction.leaders_by_troop.resize(troops);
        for (const int root : own.roots) {
            for (const int choice : choices_of(choices, own, root)) {
                const int place = place_of(choice);
                admit_form(faction, place, forms_[place]);
            }
        }
        if (!faction.leaders.empty() && !faction.followers.empty())
            factions_.push_back(std::move(faction));
    }
}

bool UnitForms::is_support(int form) const {
    const UnitType& unit = forms_[form].unit;
    return unit.crewed || std::ranges::any_of(unit.specials, [&](int special) {
               return catalogue_->specials[special].special.aura > 0;
           });
}

bool UnitForms::has_clash(const Draft& draft) const {
    if (!catalogue_->specials.auras_change_rules()) return false;
    std::vector<int> specials;
    for (const Draft::Units& line : draft.lines)
        std::ranges::copy(forms_[line.form].unit.specials, std::back_inserter(specials));
    return clash_in_list(catalogue_->specials, specials).has_value();
}

std::shared_ptr<const Army> DraftArmies::army(const Draft& draft) {
    std::vector<Line> lines;
    for (const auto& [form, count] : draft.lines) {
        if (!units_[form]) units_[form] = inputs_.unit_named((*forms_)[form].text);
        lines.push_back({*units_[form], count});
    }
    return inputs_.catalogue->make_army(std::move(lines));
}

} // namespace muster
