#include "sim/lists/pricing/list_goals.hpp"

namespace muster {
namespace {

constexpr int third_of(int size) { return (size + 2) / 3; }

/// Of the followers, those that are counted, or those that are not. Failing that, all.
void favour(ListGoal& goal, const ListSpace& space, bool counted) {
    std::vector<int> followers = space.factions()[goal.faction].forms;
    std::erase_if(followers, [&](int form) { return space[form].unit.leads; });
    goal.favoured = followers;
    std::erase_if(goal.favoured, [&](int form) { return (goal.counted[form] != 0) != counted; });
    if (goal.favoured.empty()) goal.favoured = followers;
}

ListGoal goal_for(const ListSpace& space, int faction, std::optional<int> troop) {
    ListGoal goal{faction, troop};
    goal.counted = transformed(space.forms().all(),
                               [&](const UnitForm& form) -> char { return form.troop == troop; });
    goal.wanted.fill({0, max_side_size});
    favour(goal, space, true);
    return goal;
}

ListGoal relying_on(const ListSpace& space, int faction, int troop, const Budget& budget) {
    // Few lists spend all their points, and a limit by points goes by what they do spend.
    const double spent = 0.95 * budget.points;
    ListGoal goal = goal_for(space, faction, troop);
    const ListSpace::Choices& own = space.factions()[faction];
    IndexSet shared{~std::uint64_t{0}}; // the limits that every such unit counts toward
    bool single = true;
    for (const int form : own.forms) {
        if (goal.counted[form] == 0 || space[form].unit.leads) continue;
        shared &= space.limits_of(faction, form);
        single &= space.forms().is_support(form);
    }
    for (int size = 1; size <= max_side_size; ++size) {
        goal.wanted[size].fewest =
            single ? 1
                   : std::clamp(own.rules.most_in(shared, {size, spent}, space.cost(troop, budget)),
                                1, third_of(size));
    }
    return goal;
}

} // namespace

int ListGoal::shortfall(const List& list) const {
    int count = 0;
    for (const auto& line : list.lines) count += counted[line.form] * line.count;
    const SizeLimits bounds = wanted[std::min(list.size(), max_side_size)];
    return std::max({bounds.fewest - count, count - bounds.most, 0});
}

void ListGoal::settle_for_one() {
    for (SizeLimits& bounds : wanted) bounds.fewest = std::min(bounds.fewest, 1);
}

std::vector<ListGoal> goals_of(const ListSpace& space, const Budget& budget) {
    std::vector<ListGoal> goals;
    for (int faction = 0; faction < std::ssize(space.factions()); ++faction) {
        goals.push_back(goal_for(space, faction, std::nullopt));
        for (const int troop : space.factions()[faction].troops) {
            if (!space.belongs_elsewhere(faction, troop))
                goals.push_back(relying_on(space, faction, troop, budget));
        }
    }
    return goals;
}

ListGoal goal_with_at_most(const ListSpace& space, int faction, int troop, const ListLimit& limit) {
    ListGoal goal = goal_for(space, faction, troop);
    for (int size = 1; size <= max_side_size; ++size)
        goal.wanted[size].most = limit.most_in({size});
    favour(goal, space, false);
    return goal;
}

} // namespace muster
