#include "sim/lists/tune_choices.hpp"

#include "scenarios/reader/formats/typed_list.hpp"
#include "scenarios/reader/schema/list_faults.hpp"

namespace muster {
namespace {

bool are_alike(const UnitType& a, const UnitType& b) {
    return a.troop == b.troop && a.points == b.points && a.leads == b.leads &&
           std::ranges::equal(a.details->explain(), b.details->explain(), {}, &Stat::value,
                              &Stat::value);
}

} // namespace

TuneChoices::TuneChoices(const Inputs& inputs, const TuneOptions& options)
    : catalogue(*inputs.catalogue), units(catalogue), points(options.points),
      sizes(inputs.legal_sizes(0)), has_options(options.options) {
    if (!options.points) add_origin(inputs, !options.only.empty());
    if (!points && options.no_dearer) points = inputs.armies[0]->points;
    const std::vector<int> named = add_troops(inputs, options.only);
    if (roots.empty()) throw InputError("the catalogue names no troops. Give some", {"only"});
    check_limits(options.limits);
    const std::vector<const Faction*> open = factions_for(inputs, options, named);
    std::vector<Problem> obstacles = add_factions(open, options.limits, inputs.vocabulary().unit);
    if (factions.empty() && !origin.empty()) {
        // A list keeps its leader, unless no legal list can.
        for (Root& root : roots) root.fewest = 0;
        obstacles = add_factions(open, options.limits, inputs.vocabulary().unit);
    }
    if (!factions.empty()) return;
    obstacles.back().message += ". Allow more";
    obstacles.back().options =
        options.points ? Names{"points", "only", "max", "min"} : Names{"only", "max", "min"};
    throw InputError(std::move(obstacles));
}

/// Adds those that have a legal list, and returns what stands in the way of the others.
std::vector<Problem> TuneChoices::add_factions(const std::vector<const Faction*>& open,
                                               const std::vector<ListLimit>& limits,
                                               const std::string& noun) {
    std::vector<Problem> obstacles;
    for (const Faction* each : open) {
        FactionChoices faction{{catalogue, each, limits}};
        std::vector<int> addable;
        for (int root = 0; root < std::ssize(roots); ++root) {
            if (!faction.rules.admits(units[root].unit)) continue;
            faction.roots.push_back(root);
            if (roots[root].most == max_side_size || units[root].unit.leads)
                addable.push_back(root);
        }
        faction.fillers = units.fillers(
            faction.rules, addable, [&](int root) { return options_of(faction, root); }, true);
        if (auto obstacle =
                faction.rules.obstacle(kinds_with_fillers(faction, origin), sizes, points, noun)) {
            obstacles.push_back(std::move(*obstacle));
        } else {
            factions.push_back(std::move(faction));
        }
    }
    return obstacles;
}

/// `fixed` says that a line may not grow, unless its troop is one of those that may be added.
void TuneChoices::add_origin(const Inputs& inputs, bool fixed) {
    const Army& army = *inputs.armies[0];
    points = army.points_limit;
    names_faction = army.faction != nullptr || inputs.factions_are_chosen();
    for (const Line& line : army.lines) {
        const int root = units.add_root(
            inputs.sources.lists[0].find("units")->children[roots.size()], line.unit);
        int kind = 0;
        while (kind < root &&
               (roots[kind].reserve != line.reserve || !are_alike(units[kind].unit, line.unit)))
            ++kind;
        roots.push_back(
            {line.leader ? 1 : 0, fixed ? line.count : max_side_size, kind, line.reserve});
        if (line.count > 0) origin[root] = line.count;
    }
}

/// Returns the roots of those that are named.
std::vector<int> TuneChoices::add_troops(const Inputs& inputs, const Names& only) {
    const auto add = [&](const std::string& text, const UnitType& unit, int among) {
        int root = 0;
        while (root < among && !are_alike(units[root].unit, unit)) ++root;
        if (root == among) {
            root = units.add_root(list_of_one(text).find("units")->children[0], unit);
            roots.push_back({.kind = root});
        }
        roots[root].most = unit.leads ? 1 : max_side_size;
        return root;
    };
    std::vector<int> named;
    ErrorCollector errors;
    for (const std::string& text : only)
        errors.attempt([&] { named.push_back(add(text, inputs.unit_named(text), units.size())); });
    errors.throw_if_any();
    const int lines = units.size();
    for (std::size_t at = 0; only.empty() && at < catalogue.troops.size(); ++at)
        add(catalogue.troops[at].troop, catalogue.troops[at], lines);
    return named;
}

/// A limit may also name a line's own tag, or a troop with its options spelt out.
void TuneChoices::check_limits(const std::vector<ListLimit>& limits) const {
    for (const ListLimit& limit : limits) {
        const std::string id = fold(limit.name);
        std::optional<std::string> fault = catalogue.unknown_label(limit.name);
        for (int root = 0; fault && root < std::ssize(roots); ++root) {
            if (fold(units[root].unit.troop) == id || catalogue.is_called(units[root].unit, id))
                fault.reset();
        }
        if (fault) throw InputError(limit.place, *fault, Problem::Kind::unknown_name);
    }
}

/// Null stands for no faction.
std::vector<const Faction*> TuneChoices::factions_for(const Inputs& inputs,
                                                      const TuneOptions& options,
                                                      const std::vector<int>& named) const {
    const Army* army = options.points ? nullptr : inputs.armies[0].get();
    const bool own =
        army != nullptr && army->faction != nullptr && inputs.sources.names.factions.empty();
    std::vector<const Faction*> open = own ? std::vector{army->faction} : inputs.factions;
    const bool bound = own || inputs.factions_are_chosen() ||
                       (army != nullptr && catalogue.factions_required && !open.empty());
    std::optional<std::string> cause;
    std::erase_if(open, [&](const Faction* faction) {
        for (const int root : named) {
            if (auto barred = why_barred(catalogue, *faction, units[root].unit))
                return (cause = barred).has_value();
        }
        return !bound && army != nullptr && !faults_in(catalogue, *army, *faction, "").empty();
    });
    if (open.empty() && bound) throw InputError(*cause + ", or change", {"only", "faction"});
    return open.empty() ? std::vector<const Faction*>{nullptr} : open;
}

std::vector<int> TuneChoices::options_of(const FactionChoices& faction, int root) const {
    if (!has_options) return {};
    std::vector<int> options =
        catalogue.factions.empty() ? catalogue.usual_options() : std::vector<int>{};
    // Without a faction, a troop may have what any of its own would allow it.
    for (const Faction& each : catalogue.factions) {
        const Faction* obeyed = faction.rules.faction();
        if (obeyed != nullptr ? &each == obeyed : has_troop(catalogue, each, units[root].unit))
            std::ranges::copy(each.options, std::back_inserter(options));
    }
    // Such a leader is the plain one.
    std::erase_if(options, [&](int option) {
        return catalogue.parts[option].baseline && catalogue.is_for_leaders(option);
    });
    // Handing the command to another unit is no small change.
    if (origin.empty() || units[root].unit.leads) options.push_back(UnitChoices::plain_leader);
    std::ranges::sort(options);
    options.erase(std::ranges::unique(options).begin(), options.end());
    return options;
}

std::vector<UnitKind> TuneChoices::kinds_with_fillers(const FactionChoices& faction,
                                                      const std::map<int, int>& lines) const {
    std::vector<UnitKind> kinds = transformed(
        faction.fillers, [&](int unit) { return faction.rules.kind_of(units[unit].unit); });
    for (const auto& [unit, count] : lines) {
        UnitKind& kind = kinds.emplace_back(faction.rules.kind_of(units[unit].unit, count));
        const Root& root = roots[units[unit].root];
        const bool admitted = faction.rules.admits(units[unit].unit);
        kind.fewest = admitted ? root.fewest : 0;
        kind.most = admitted ? root.most : 0;
    }
    return kinds;
}

} // namespace muster
