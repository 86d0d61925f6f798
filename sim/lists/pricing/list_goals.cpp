#include "sim/lists/pricing/list_goals.hpp"

namespace muster {
namespace {

constexpr int third_of(int size) { return (size + 2) / 3; }

ListGoal goal_for(const UnitForms& forms, ListGoal::Kind kind, int faction, int subject) {
    ListGoal goal{kind, faction, subject};
    goal.counted = transformed(forms.all(), [&](const UnitForm& form) -> char {
        if (kind == ListGoal::Kind::any) return 0;
        return kind == ListGoal::Kind::troop ? form.troop == subject : form.has_option(subject);
    });
    goal.wanted.fill({0, max_side_size});
    return goal;
}

ListGoal relying_on(const UnitForms& forms, ListGoal::Kind kind, int faction, int subject) {
    ListGoal goal = goal_for(forms, kind, faction, subject);
    const FactionForms& own = forms.factions()[faction];
    IndexSet shared{~std::uint64_t{0}}; // the limits that every such unit counts toward
    bool single = true;
    for (const int form : own.followers) {
        if (goal.counted[form] == 0) continue;
        shared &= own.limits[form];
        single &= forms.is_support(form);
    }
    for (int size = 1; size <= max_side_size; ++size) {
        goal.wanted[size].fewest =
            single ? 1 : std::clamp(own.rules.most_in(shared, size), 1, third_of(size));
    }
    return goal;
}

ListGoal doing_without(ListGoal goal) {
    goal.kind = ListGoal::Kind::without;
    goal.wanted.fill({0, 0});
    return goal;
}

} // namespace

int ListGoal::shortfall(const Draft& draft) const {
    int count = 0;
    for (const auto& line : draft.lines) count += counted[line.form] * line.count;
    const SizeLimits bounds = wanted[std::min(draft.size(), max_side_size)];
    return std::max({bounds.fewest - count, count - bounds.most, 0});
}

void ListGoal::settle_for_one() {
    for (SizeLimits& bounds : wanted) bounds.fewest = std::min(bounds.fewest, 1);
}

std::vector<ListGoal> goals_of(const UnitForms& forms) {
    using enum ListGoal::Kind;
    std::vector<ListGoal> goals;
    for (int faction = 0; faction < std::ssize(forms.factions()); ++faction) {
        goals.push_back(goal_for(forms, any, faction, 0));
        for (const int each : forms.factions()[faction].troops) {
            goals.push_back(relying_on(forms, troop, faction, each));
            if (goals.back().wanted.back().fewest < third_of(max_side_size))
                goals.push_back(doing_without(goals.back()));
        }
        for (const int option : forms.factions()[faction].options) {
            goals.push_back(relying_on(forms, with_option, faction, option));
            goals.push_back(doing_without(goals.back()));
        }
    }
    return goals;
}

ListGoal goal_with_at_most(const UnitForms& forms, int faction, int troop, const ListLimit& limit) {
    ListGoal goal = goal_for(forms, ListGoal::Kind::troop, faction, troop);
    for (int size = 1; size <= max_side_size; ++size) goal.wanted[size].most = limit.most_in(size);
    return goal;
}

} // namespace muster
