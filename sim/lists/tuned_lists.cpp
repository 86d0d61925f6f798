#include "sim/lists/tuned_lists.hpp"

#include "scenarios/reader/schema/list_faults.hpp"

#include <fmt/core.h>

#include <ranges>

namespace muster {
namespace {

constexpr std::size_t small_space = 400;
constexpr std::size_t most_forms_to_enumerate = 128;
constexpr int most_enumeration_steps = 100'000;

bool are_alike(const UnitType& a, const UnitType& b) {
    return a.troop == b.troop && a.points == b.points && a.leads == b.leads &&
           std::ranges::equal(a.details->explain(), b.details->explain(), {}, &Stat::value,
                              &Stat::value);
}

/// `fixed` says that a line may not grow, unless its troop is one of those that may be added.
std::vector<ListTroop> lines_to_change(const Inputs& inputs, bool fixed) {
    std::vector<ListTroop> troops;
    for (const Line& line : inputs.armies[0]->lines) {
        troops.push_back({inputs.sources.lists[0].find("units")->children[troops.size()], line.unit,
                          !fixed || line.unit.leads, line.count, line.leader ? 1 : 0,
                          fixed ? line.count : max_side_size, line.reserve});
    }
    return troops;
}

/// Adds the troops that are named, or else the catalogue's. Returns the units of those named.
std::vector<UnitType> add_troops(std::vector<ListTroop>& troops, const Inputs& inputs,
                                 const Names& only) {
    const auto add = [&](const std::string& text, const UnitType& unit, std::size_t among) {
        std::size_t place =
            among; // of the first line that is like it, and has units if any such has
        for (std::size_t at = among; at-- > 0;) {
            if (are_alike(troops[at].unit, unit) &&
                (place == among || troops[at].count > 0 || troops[place].count == 0))
                place = at;
        }
        ListTroop& troop =
            place < among ? troops[place] : troops.emplace_back(ListTroop{line_naming(text), unit});
        troop.fills = true;
        troop.most = unit.leads ? 1 : max_side_size;
    };
    std::vector<UnitType> named;
    ErrorCollector errors;
    for (const std::string& text : only)
        errors.attempt(
            [&] { add(text, named.emplace_back(inputs.unit_named(text)), troops.size()); });
    errors.throw_if_any();
    const std::size_t lines = troops.size();
    for (const UnitType& troop : inputs.catalogue->troops) {
        if (only.empty()) add(troop.troop, troop, lines);
    }
    if (troops.empty()) throw InputError("the catalogue names no troops. Give some", {"only"});
    return named;
}

/// A limit may also name a line's own tag, or a troop with its options spelt out.
void check_limit(const ListLimit& limit, const std::vector<ListTroop>& troops,
                 const Catalogue& catalogue) {
    const std::string id = fold(limit.name);
    const std::optional<std::string> fault = catalogue.unknown_label(limit.name);
    const auto is_named = [&](const ListTroop& troop) {
        return fold(troop.unit.troop) == id || catalogue.is_called(troop.unit, id);
    };
    if (fault && std::ranges::none_of(troops, is_named))
        throw InputError(limit.place, *fault, Problem::Kind::unknown_name);
}

/// `army` is the list that is being changed, if there is one.
std::vector<const Faction*> factions_for(const Inputs& inputs, const Army* army,
                                         const std::vector<UnitType>& named) {
    const Catalogue& catalogue = *inputs.catalogue;
    const bool own =
        army != nullptr && army->faction != nullptr && inputs.sources.names.factions.empty();
    std::vector<const Faction*> open = own ? std::vector{army->faction} : inputs.factions;
    const bool bound = own || inputs.factions_are_chosen() ||
                       (army != nullptr && catalogue.factions_required && !open.empty());
    std::optional<std::string> cause;
    std::erase_if(open, [&](const Faction* faction) {
        for (const UnitType& unit : named) {
            if (auto barred = why_barred(catalogue, *faction, unit))
                return (cause = barred).has_value();
        }
        return !bound && army != nullptr && !faults_in(catalogue, *army, *faction, "").empty();
    });
    if (open.empty() && bound) throw InputError(*cause + ", or change", {"only", "faction"});
    return open;
}

/// Adds every legal list that has these units, and any more of those forms. False once the space
/// has proved large.
bool enumerate(const ListSpace& space, List& list, std::span<const int> forms,
               std::vector<List>& all, int& steps) {
    if (++steps > most_enumeration_steps) return false;
    if (space.faults(list, space.budget()) == 0 && normalised(space, list) == list)
        all.push_back(list);
    if (list.size() == space.sizes().most) return true;
    const bool is_led = space.leader_of(list).has_value();
    for (std::size_t at = 0; at < forms.size() && all.size() <= small_space; ++at) {
        if (is_led && space[forms[at]].unit.leads) continue;
        list.add(forms[at], 1);
        const bool fits = space.cost(list) <= space.budget().points;
        if (fits && !enumerate(space, list, forms.subspan(at), all, steps)) return false;
        list.add(forms[at], -1);
    }
    return all.size() <= small_space;
}

std::optional<std::vector<List>> all_if_few(const ListSpace& space) {
    std::vector<List> all;
    int steps = 0;
    for (List list; list.faction < std::ssize(space.factions()); ++list.faction) {
        std::vector<int> forms;
        for (const int troop : space.factions()[list.faction].troops) {
            std::ranges::copy(space.forms_of(list.faction, troop), std::back_inserter(forms));
            if (forms.size() > most_forms_to_enumerate) return std::nullopt;
        }
        if (!enumerate(space, list, forms, all, steps)) return std::nullopt;
    }
    std::ranges::stable_sort(all, std::greater{}, &List::size);
    return all;
}

/// The legal list with the most of this troop, and the largest of those.
std::optional<List> with_most_of(const ListSpace& space, int faction, int troop) {
    std::optional<List> best;
    for (int size = space.sizes().most; size >= space.sizes().fewest; --size) {
        if (best && best->count_of(troop) >= size) break;
        std::optional<List> list = space.nearest({faction, {{troop, size}}}, size);
        if (list && (!best || list->count_of(troop) > best->count_of(troop)))
            best = std::move(list);
    }
    return best;
}

/// What each form has gained since the origin.
std::map<int, int> gains_of(const ListSpace& space, const List& list) {
    std::map<int, int> gains;
    for (const auto& [form, count] : list.lines) gains[form] += count;
    for (const auto& [form, count] : space.origin().lines) gains[form] -= count;
    std::erase_if(gains, [](const auto& entry) { return entry.second == 0; });
    return gains;
}

/// The form itself, or the first line of the origin that is just like it.
int kind_of(const ListSpace& space, int form) {
    if (form >= std::ssize(space.troops())) return form;
    const ListTroop& own = space.troops()[form];
    for (const List::Units& line : space.origin().lines) {
        const ListTroop& other = space.troops()[line.form];
        if (line.form == form || (other.reserve == own.reserve && are_alike(other.unit, own.unit)))
            return line.form;
    }
    return form;
}

void drop_needless_mark(const ListSpace& space, List& list) {
    const std::optional<int> leader = space.leader_of(list);
    if (!leader || !space[*leader].marked || space[space[*leader].troop].unit.leads) return;
    const std::optional<int> unmarked =
        space.forms().with_options(space[*leader].troop, space[*leader].options);
    const auto is_rival = [&](const List::Units& line) {
        return line.form != leader && kind_of(space, line.form) != kind_of(space, *unmarked) &&
               space.cost(line.form) >= space.cost(*unmarked);
    };
    if (unmarked && std::ranges::none_of(list.lines, is_rival)) list.replace(*leader, *unmarked, 1);
}

} // namespace

ListSpace lists_to_tune(const Inputs& inputs, const TuneOptions& options) {
    const Army* army = options.points ? nullptr : inputs.armies[0].get();
    std::vector<ListTroop> troops;
    ListTerms terms{{}, options.limits, options.points, options.options};
    if (options.points)
        terms.points_limit = std::min<std::int64_t>(*options.points, max_points_limit);
    if (army != nullptr) {
        terms.points_limit = army->points_limit;
        troops = lines_to_change(inputs, !options.only.empty());
        terms.points = army->points_limit ? army->points_limit : options.most_points;
        if (options.swaps)
            terms.points =
                std::min<std::int64_t>(terms.points.value_or(army->points), army->points);
    }
    const std::vector<UnitType> named = add_troops(troops, inputs, options.only);
    for (const ListLimit& limit : options.limits) check_limit(limit, troops, *inputs.catalogue);
    terms.factions = factions_for(inputs, army, named);
    ListSpace space{inputs, troops, terms};
    if (space.factions().empty() && army != nullptr) {
        // A list keeps its leader, unless no legal list can.
        for (ListTroop& troop : troops) troop.fewest = 0;
        space = {inputs, troops, terms};
    }
    if (!space.factions().empty()) return space;
    std::vector<Problem> obstacles = space.obstacles();
    obstacles.back().message += ". Allow more";
    obstacles.back().options =
        options.points ? Names{"points", "only", "max", "min"} : Names{"only", "max", "min"};
    throw InputError(std::move(obstacles));
}

std::vector<List> starting_lists(const ListSpace& space) {
    std::vector<List> all;
    const auto add = [&](const std::optional<List>& list) {
        if (list) all.push_back(*list);
    };
    const auto factions = static_cast<int>(space.factions().size());
    if (space.origin().lines.empty()) {
        if (std::optional<std::vector<List>> every = all_if_few(space)) return std::move(*every);
        for (int faction = 0; faction < factions; ++faction) {
            for (const int troop : space.factions()[faction].troops)
                add(with_most_of(space, faction, troop));
        }
        return all;
    }
    add(space.origin());
    if (space.faults(space.origin(), space.budget()) == 0) return all;
    for (int faction = 0; faction < factions; ++faction) {
        for (int size = space.sizes().fewest; size <= space.sizes().most; ++size)
            add(space.nearest({faction, space.origin().lines}, size));
    }
    std::ranges::stable_sort(all, {}, [&](const List& list) { return changes_to(space, list); });
    return all;
}

List normalised(const ListSpace& space, List list) {
    drop_needless_mark(space, list);
    // Of lines that are alike, the first takes what is added, and the last give what is dropped.
    std::map<int, int> left; // the change of each kind
    for (const auto& [form, more] : gains_of(space, list)) {
        const int kind = kind_of(space, form);
        left[kind] += more;
        if (kind != form && space.origin().count_of(form) == 0) list.add(form, -more);
    }
    for (const auto& [form, had] : std::views::reverse(space.origin().lines)) {
        const int kind = kind_of(space, form);
        const int taken = kind == form
                              ? left[kind]
                              : std::clamp(left[kind], space.troops()[form].fewest - had, 0);
        left[kind] -= taken;
        list.add(form, had + taken - list.count_of(form));
    }
    return list;
}

int changes_to(const ListSpace& space, const List& list) {
    int added = 0;
    int dropped = 0;
    for (const auto& [form, more] : gains_of(space, list))
        (more > 0 ? added : dropped) += std::abs(more);
    return std::max(added, dropped);
}

Names steps_to(const ListSpace& space, const List& list) {
    std::map<std::pair<int, std::string>, int> changes; // by kind and name
    for (const auto& [form, more] : gains_of(space, list)) {
        const UnitType& unit = space[form].unit;
        changes[{kind_of(space, form), space[form].troop == form ? unit.name : unit.troop}] += more;
    }
    Names steps;
    for (const auto& [units, more] : changes) {
        const std::string& name = units.second;
        // A line that states its own stats has the name of a troop that it differs from.
        const bool namesake =
            std::ranges::any_of(changes, [&, kind = units.first](const auto& other) {
                return other.first.second == name && other.first.first != kind;
            });
        const bool listed = namesake && space.origin().count_of(units.first) > 0;
        steps.push_back(fmt::format("{} {} {}{}", more > 0 ? "add" : "drop", std::abs(more), name,
                                    listed ? fmt::format(" as in line {}", units.first + 1) : ""));
    }
    return steps;
}

Node document_of(const ListSpace& space, const List& list, bool names_faction) {
    Node document = Node::table();
    const Faction* faction = space.factions()[list.faction].rules.faction();
    if (faction != nullptr && names_faction) document.add("faction", Node::of_text(faction->name));
    // A new list states its points only if its legality may depend on them.
    const bool states_limit =
        !space.origin().lines.empty() || (faction != nullptr && faction->counts_per_points());
    if (const std::optional<int> limit = space.terms().points_limit; limit && states_limit)
        document.add("points_limit", Node::of_number(*limit));
    Node& units = document.add("units", Node::list());
    for (const auto& [form, count] : list.lines)
        units.children.emplace_back(space[form].line).put("count", Node::of_number(count));
    return document;
}

} // namespace muster
