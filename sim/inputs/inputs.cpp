#include "sim/inputs/inputs.hpp"
#include "scenarios/reader/formats/typed_list.hpp"
#include "scenarios/reader/schema/list_faults.hpp"
#include "scenarios/reader/schema/scenario_forces.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

/// Where nobody chose the catalogue, that is the likeliest cause of an unknown troop.
std::shared_ptr<const Army> read_list(const Catalogue& catalogue, const Node& list,
                                      const Sources& sources) {
    try {
        return catalogue.read_army(list);
    } catch (const InputError& error) {
        const bool chosen =
            !sources.names.catalogue.empty() || std::ranges::any_of(sources.lists, names_catalogue);
        if (chosen || !error.has(Problem::Kind::unknown_troop)) throw;
        throw error.with_advice("no catalogue is named, so " + in_quotes(catalogue.name) +
                                    " was used. Choose another",
                                {"catalogue"});
    }
}

std::vector<const Faction*> factions_named(const Catalogue& catalogue, const Names& names) {
    if (names.empty())
        return transformed(catalogue.factions, [](const Faction& faction) { return &faction; });
    std::vector<const Faction*> found;
    for (const std::string& name : names) {
        if (fold(name) == "none") {
            if (names.size() > 1)
                throw InputError("none mixes all troops freely, so it stands alone. Change",
                                 {"faction"});
            continue;
        }
        const Faction* faction = catalogue.find_faction(name);
        if (faction == nullptr)
            throw InputError(Place{}, catalogue.unknown_faction(name), Problem::Kind::unknown_name);
        if (std::ranges::count(found, faction) == 0) found.push_back(faction);
    }
    return found;
}

} // namespace

Inputs::Inputs(Sources from) : sources(std::move(from)) {
    check({Setting::Input::catalogue, Setting::Input::commander});
}

void Inputs::check(const std::vector<Setting::Input>& changed) {
    using Input = Setting::Input;
    const auto has = [&](Input input) { return std::ranges::count(changed, input) > 0; };
    if (has(Input::catalogue)) {
        catalogue = sources.system->read_catalogue(sources.catalogue);
        factions = factions_named(*catalogue, sources.names.factions);
    }
    const bool new_scenarios = has(Input::catalogue) || has(Input::scenario);
    // The scenarios limit the size of a list that is refilled.
    const bool new_armies = has(Input::catalogue) || has(Input::list) ||
                            (new_scenarios && (sources.budgets[0] || sources.budgets[1]));
    ErrorCollector errors;
    if (new_armies) {
        armies.clear();
        for (const Node& list : sources.lists)
            errors.attempt([&] { armies.push_back(read_list(*catalogue, list, sources)); });
    }
    if (new_scenarios) {
        scenarios.clear();
        for (const Node& scenario : sources.scenarios)
            errors.attempt([&] {
                scenarios.push_back(catalogue->read_scenario(scenario, sources.catalogue));
            });
    }
    if (has(Input::commander)) {
        for (const Side side : both_sides)
            errors.attempt([&] {
                commanders[side] = sources.system->read_commander(sources.commanders[side]);
            });
    }
    errors.throw_if_any();
    if (new_armies) refill_armies();
}

void Inputs::refill_armies() {
    for (const Side side : both_sides) {
        const std::optional<Node>& budget = sources.budgets[side];
        if (!budget || side >= list_count()) continue;
        Problems problems;
        const std::optional<int> points =
            Value{&*budget, "points", budget->place, problems}.required().whole({1, 1e6});
        problems.throw_if_any();
        const SizeLimits legal = legal_sizes(side);
        armies[side] = refilled(*catalogue, *armies[side], *points, legal.most, budget->place);
        if (armies[side]->size >= legal.fewest) continue;
        throw InputError(budget->place,
                         fmt::format("{} points buy {} of {}, and a legal list has at least {}",
                                     *points, counted(armies[side]->size, vocabulary().unit),
                                     in_quotes(armies[side]->name), legal.fewest));
    }
}

Inputs Inputs::with(const std::vector<Setting>& settings) const {
    Inputs changed = *this;
    for (const Setting& setting : settings) change(changed.sources, setting);
    changed.check(transformed(settings, &Setting::input));
    return changed;
}

Inputs Inputs::with_catalogue(Node document) const {
    Inputs changed = *this;
    changed.sources.catalogue = std::move(document);
    changed.check({Setting::Input::catalogue});
    return changed;
}

Inputs Inputs::without_lists() const {
    Inputs bare = *this;
    bare.sources.lists.clear();
    bare.armies.clear();
    return bare;
}

void Inputs::require_legal_lists() const {
    for (int list = 0; list < list_count(); ++list) require_legal(*armies[list], std::min(list, 1));
}

void Inputs::require_legal(const Army& army, Side side) const {
    const SizeLimits legal = legal_sizes(side);
    std::vector<Problem> faults = faults_of(*catalogue, army, vocabulary().unit);
    if (!legal.allows(army.size)) {
        faults.insert(
            faults.begin(),
            {Problem::Kind::invalid_value, army.place, "",
             fmt::format(
                 "the list has {}, and a legal one has {} to {}. A scenario may allow other sizes",
                 counted(army.size, vocabulary().unit), legal.fewest, legal.most)});
    }
    for (const auto& scenario : scenarios) {
        auto cause = why_unseated(army, *scenario, side);
        if (!cause && scenario->swap_seats) cause = why_unseated(army, *scenario, other(side));
        if (cause) faults.push_back({Problem::Kind::invalid_value, army.place, "", *cause});
    }
    if (!faults.empty()) throw InputError(std::move(faults));
}

SizeLimits Inputs::legal_sizes(Side side) const {
    if (scenarios.empty()) return catalogue->size;
    SizeLimits legal{1, max_side_size};
    for (const auto& scenario : scenarios) {
        const SizeLimits own = scenario->size_for(side);
        legal = {std::max(legal.fewest, own.fewest), std::min(legal.most, own.most)};
    }
    return legal;
}

Inputs Inputs::without_other_factions() const {
    std::vector<Setting> removals;
    const auto remove = [&](const char* table, const std::string& name) {
        removals.push_back(Setting::of({table, name}, Node::of_text("none")));
    };
    const std::vector<const Faction*> kept = with_allies(*catalogue, factions);
    for (const Faction& faction : catalogue->factions) {
        if (std::ranges::count(kept, &faction) == 0) remove("factions", faction.name);
    }
    const auto stays = [&](const UnitType& troop) {
        return std::ranges::any_of(
            kept, [&](const Faction* each) { return has_troop(*catalogue, *each, troop); });
    };
    // A troop stays too if a special or a limit names it, and no other answers to that name.
    Names named;
    for (const SpecialRule& rule : catalogue->specials.all())
        std::ranges::transform(rule.against, std::back_inserter(named), fold);
    for (const Faction* faction : kept)
        std::ranges::transform(faction->limits, std::back_inserter(named), fold, &ListLimit::name);
    const auto answers_to = [](const UnitType& troop, const std::string& id) {
        return id == fold(troop.name) || std::ranges::count(troop.labels.tags, id) > 0;
    };
    for (const UnitType& troop : catalogue->troops) {
        if (stays(troop)) std::erase_if(named, std::bind_front(answers_to, troop));
    }
    Names gone;
    for (const UnitType& troop : catalogue->troops) {
        if (stays(troop) || std::ranges::any_of(named, std::bind_front(answers_to, troop)))
            continue;
        remove("troops", troop.name);
        gone.push_back(item_of(troop));
    }
    for (const Surcharge& surcharge : catalogue->surcharges) {
        if (std::ranges::find_first_of(surcharge.items, gone) != surcharge.items.end())
            remove("surcharges", surcharge.name);
    }
    return with(removals);
}

UnitType Inputs::unit_named(const std::string& troop) const {
    return catalogue->read_army(list_of_one(troop))->lines.front().unit;
}

Matchup Inputs::matchup(std::shared_ptr<const Army> first, std::shared_ptr<const Army> second,
                        int scenario) const {
    return {sources.system,
            catalogue,
            scenarios[scenario],
            {std::move(first), std::move(second)},
            commanders};
}

Matchup Inputs::matchup(int first, int second, int scenario) const {
    if (std::max(first, second) >= list_count()) throw InputError("this takes two lists");
    require_legal(*armies[first], 0);
    require_legal(*armies[second], 1);
    return matchup(armies[first], armies[second], scenario);
}

std::vector<Matchup> Inputs::matchups(const std::vector<PerSide<int>>& pairs) const {
    std::vector<Matchup> all;
    for (const auto& [first, second] : pairs) {
        for (int at = 0; at < std::ssize(scenarios); ++at)
            all.push_back(matchup(first, second, at));
    }
    return all;
}

std::vector<const Heading*> Inputs::headings() const {
    std::vector<const Heading*> all{catalogue.get()};
    for (const auto& army : armies) all.push_back(army.get());
    for (const auto& scenario : scenarios) all.push_back(scenario.get());
    for (const auto& commander : commanders) all.push_back(commander.get());
    return all;
}

std::uint64_t Inputs::hash() const {
    std::uint64_t result = 0;
    for (const Heading* heading : headings()) result = subkey(result, heading->hash);
    return result;
}

} // namespace muster
