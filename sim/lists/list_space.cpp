#include "sim/lists/list_space.hpp"

#include <fmt/core.h>

#include <set>

namespace muster {
namespace {

constexpr std::size_t small_space = 400;
constexpr std::size_t most_units_to_enumerate = 128;
constexpr int most_enumeration_steps = 100'000;

int count_in(const ListSpace::UnitCounts& counts, int unit) {
    const auto found = counts.find(unit);
    return found == counts.end() ? 0 : found->second;
}

/// What each unit has gained since the origin.
ListSpace::UnitCounts difference(ListSpace::UnitCounts counts,
                                 const ListSpace::UnitCounts& origin) {
    for (const auto& [unit, count] : origin) counts[unit] -= count;
    std::erase_if(counts, [](const auto& entry) { return entry.second == 0; });
    return counts;
}

} // namespace

int size_of(const ListSpace::UnitCounts& counts) {
    int size = 0;
    for (const auto& [unit, count] : counts) size += count;
    return size;
}

void add_units(ListSpace::UnitCounts& counts, int unit, int more) {
    counts[unit] += more;
    if (counts[unit] <= 0) counts.erase(unit);
}

int ListSpace::excess(const UnitCounts& counts, std::size_t faction) {
    const ListRules& rules = choices_.factions[faction].rules;
    std::vector<UnitKind> list;
    int barred = 0;
    for (const auto& [unit, count] : counts) {
        const auto [entry, fresh] = kinds_.try_emplace({faction, unit});
        std::optional<UnitKind>& kind = entry->second;
        if (fresh && rules.admits(choices_.units[unit].unit))
            kind = rules.kind_of(choices_.units[unit].unit);
        if (kind) list.push_back({kind->limits, kind->points, count});
        barred += kind ? 0 : count;
    }
    return rules.excess(list) + max_side_size * barred;
}

std::size_t ListSpace::nearest_faction(const UnitCounts& counts) {
    std::pair best{excess(counts, 0), std::size_t{0}};
    for (std::size_t faction = 1; faction < choices_.factions.size() && best.first > 0; ++faction)
        best = std::min(best, {excess(counts, faction), faction});
    return best.second;
}

std::int64_t ListSpace::points_of(const UnitCounts& counts) const {
    std::int64_t points = 0;
    for (const auto& [unit, count] : counts)
        points += std::int64_t{count} * choices_.units[unit].unit.points;
    return points;
}

bool ListSpace::fits(const UnitCounts& counts) const {
    const std::int64_t points = points_of(counts);
    int leaders = 0;
    UnitCounts by_root;
    for (const auto& [unit, count] : counts) {
        const UnitChoice& choice = choices_.units[unit];
        leaders += choice.unit.leads ? count : 0;
        by_root[choice.root] += count;
        if (by_root[choice.root] > choices_.roots[choice.root].most) return false;
    }
    return size_of(counts) <= choices_.sizes.most && leaders <= 1 &&
           points <= choices_.points.value_or(points);
}

bool ListSpace::allows(const UnitCounts& counts) {
    if (size_of(counts) < choices_.sizes.fewest || !fits(counts) ||
        excess(counts, nearest_faction(counts)) > 0)
        return false;
    const auto keeps = [&](const auto& line) {
        const auto is_of_line = [&](const auto& entry) {
            return choices_.units[entry.first].root == line.first;
        };
        const auto is_admitted = [&](const auto& faction) {
            return faction.rules.admits(choices_.units[line.first].unit);
        };
        return choices_.roots[line.first].fewest == 0 || std::ranges::any_of(counts, is_of_line) ||
               std::ranges::none_of(choices_.factions, is_admitted);
    };
    return std::ranges::all_of(origin(), keeps);
}

std::shared_ptr<const Army> ListSpace::army(const UnitCounts& counts) {
    if (!allows(counts)) return nullptr;
    const auto line_of = [&](const auto& entry) {
        const UnitChoice& choice = choices_.units[entry.first];
        return Line{.unit = choice.unit,
                    .count = entry.second,
                    .reserve = choices_.roots[choice.root].reserve};
    };
    auto army = choices_.catalogue.make_army(transformed(counts, line_of), "the tuned list");
    // A leader who is appointed may cost more.
    return army && army->points <= choices_.points.value_or(army->points) ? army : nullptr;
}

Node ListSpace::document(const UnitCounts& counts) {
    Node list = Node::table();
    if (const Faction* faction = faction_of(counts); faction != nullptr && choices_.names_faction)
        list.add("faction", Node::of_text(faction->name));
    if (choices_.points && !spends_)
        list.add("points_limit", Node::of_number(static_cast<double>(*choices_.points)));
    Node& units = list.add("units", Node::list());
    for (const auto& [unit, count] : counts)
        units.children.emplace_back(choices_.units[unit].line).put("count", Node::of_number(count));
    return list;
}

std::optional<ListSpace::UnitCounts>
ListSpace::nearest_legal(std::size_t faction, const UnitCounts& wanted, int size) const {
    const TuneChoices::FactionChoices& own = choices_.factions[faction];
    const std::optional<std::vector<int>> found =
        own.rules.nearest(choices_.kinds_with_fillers(own, wanted), size, choices_.points);
    if (!found) return std::nullopt;
    UnitCounts counts;
    auto count = found->begin();
    for (const int unit : own.fillers) add_units(counts, unit, *count++);
    for (const auto& entry : wanted) add_units(counts, entry.first, *count++);
    return counts;
}

/// The legal list with the most of this unit, and the largest of those.
std::optional<ListSpace::UnitCounts> ListSpace::most_of(std::size_t faction, int unit) const {
    std::optional<UnitCounts> best;
    for (int size = choices_.sizes.most; size >= choices_.sizes.fewest; --size) {
        if (best && count_in(*best, unit) >= size) break;
        std::optional<UnitCounts> counts = nearest_legal(faction, {{unit, size}}, size);
        if (counts && (!best || count_in(*counts, unit) > count_in(*best, unit)))
            best = std::move(counts);
    }
    return best;
}

/// False once the space has proved large.
bool ListSpace::enumerate(UnitCounts& counts, std::span<const int> units,
                          std::vector<UnitCounts>& all, int& steps) {
    if (++steps > most_enumeration_steps) return false;
    if (allows(counts) && normalised(counts) == counts) all.push_back(counts);
    for (std::size_t at = 0; at < units.size() && all.size() <= small_space; ++at) {
        add_units(counts, units[at], 1);
        if (fits(counts) && !enumerate(counts, units.subspan(at), all, steps)) return false;
        add_units(counts, units[at], -1);
    }
    return all.size() <= small_space;
}

std::optional<std::vector<ListSpace::UnitCounts>> ListSpace::all_if_few() {
    std::set<int> forms;
    for (const TuneChoices::FactionChoices& faction : choices_.factions) {
        for (const int root : faction.roots) {
            std::vector<int> own{root};
            for (const int option : choices_.options_of(faction, root)) {
                for (const int form : std::vector{own}) {
                    std::vector<int> options = choices_.units[form].options;
                    options.push_back(option);
                    const std::optional<int> more = choices_.units.with_options(root, options);
                    if (more && std::ranges::count(own, *more) == 0) own.push_back(*more);
                }
                if (forms.size() + own.size() > most_units_to_enumerate) return std::nullopt;
            }
            forms.insert(own.begin(), own.end());
        }
    }
    UnitCounts scratch;
    std::vector<UnitCounts> all;
    int steps = 0;
    if (forms.size() > most_units_to_enumerate ||
        !enumerate(scratch, std::vector<int>{forms.begin(), forms.end()}, all, steps))
        return std::nullopt;
    std::ranges::stable_sort(all, std::greater{}, size_of);
    return all;
}

std::vector<ListSpace::UnitCounts> ListSpace::seeds() {
    if (std::optional<std::vector<UnitCounts>> all = spends_ ? all_if_few() : std::nullopt)
        return std::move(*all);
    std::vector<UnitCounts> all;
    if (!spends_) all.push_back(origin());
    if (!spends_ && allows(origin())) return all;
    for (std::size_t faction = 0; faction < choices_.factions.size(); ++faction) {
        // For a list that breaks a limit, the legal ones like it. Otherwise, one of each troop.
        for (int size = choices_.sizes.fewest; !spends_ && size <= choices_.sizes.most; ++size) {
            if (auto counts = nearest_legal(faction, origin(), size))
                all.push_back(std::move(*counts));
        }
        for (const int root : spends_ ? choices_.factions[faction].roots : std::vector<int>{}) {
            if (auto counts = most_of(faction, root)) all.push_back(std::move(*counts));
        }
    }
    if (!spends_)
        std::ranges::stable_sort(all, {},
                                 [&](const UnitCounts& counts) { return changes(counts); });
    return all;
}

ListSpace::UnitCounts ListSpace::normalised(UnitCounts counts) {
    for (const auto& [unit, count] : UnitCounts{counts}) {
        const UnitChoice& choice = choices_.units[unit];
        std::vector<int> others = choice.options;
        if (choices_.units[choice.root].unit.leads ||
            std::erase(others, UnitChoices::plain_leader) == 0)
            continue;
        const std::optional<int> unmarked = choices_.units.with_options(choice.root, others);
        const auto is_rival = [&, leader = unit](const auto& entry) {
            const bool alike = choices_.units[entry.first].options.empty() &&
                               choices_.roots[entry.first].kind == unmarked;
            return entry.first != leader && entry.first != unmarked && !alike &&
                   choices_.units[entry.first].unit.points >= choices_.units[*unmarked].unit.points;
        };
        if (!unmarked || std::ranges::any_of(counts, is_rival)) continue;
        add_units(counts, unit, -count);
        add_units(counts, *unmarked, count);
    }
    // Of lines that are alike, the first takes what is added, and the last give what is dropped.
    UnitCounts left; // the change of each kind
    for (const auto& [unit, more] : difference(counts, origin())) {
        if (choices_.units[unit].options.empty()) left[choices_.roots[unit].kind] += more;
    }
    for (int root = std::min(static_cast<int>(choices_.roots.size()), max_side_size); root-- > 0;) {
        const TuneChoices::Root& line = choices_.roots[root];
        const int had = count_in(origin(), root);
        const int taken =
            line.kind == root ? left[root] : std::clamp(left[line.kind], line.fewest - had, 0);
        left[line.kind] -= taken;
        add_units(counts, root, had + taken - count_in(counts, root));
    }
    return counts;
}

int ListSpace::changes(const UnitCounts& counts) const {
    int added = 0;
    int dropped = 0;
    for (const auto& [unit, more] : difference(counts, origin()))
        (more > 0 ? added : dropped) += std::abs(more);
    return std::max(added, dropped);
}

int ListSpace::units_of_new_troops(const UnitCounts& counts) const {
    int total = 0;
    for (const auto& [unit, count] : counts) total += origin().contains(unit) ? 0 : count;
    return total;
}

Names ListSpace::steps_to(const UnitCounts& counts) const {
    std::map<std::pair<int, std::string>, int> changes; // by kind and name
    for (const auto& [unit, more] : difference(counts, origin())) {
        const UnitChoice& choice = choices_.units[unit];
        const bool plain = choice.options.empty();
        changes[{plain ? choices_.roots[unit].kind : unit,
                 plain ? choice.unit.name : choice.unit.troop}] += more;
    }
    Names steps;
    for (const auto& [units, more] : changes) {
        const std::string& name = units.second;
        // A line that states its own stats has the name of a troop that it differs from.
        const bool namesake =
            std::ranges::any_of(changes, [&, kind = units.first](const auto& other) {
                return other.first.second == name && other.first.first != kind;
            });
        const bool listed = namesake && origin().contains(units.first);
        steps.push_back(fmt::format("{} {} {}{}", more > 0 ? "add" : "drop", std::abs(more), name,
                                    listed ? fmt::format(" as in line {}", units.first + 1) : ""));
    }
    return steps;
}

} // namespace muster
