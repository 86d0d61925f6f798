#include "sim/lists/pricing/draft_search.hpp"

namespace muster {
namespace {

constexpr double hottest = 0.06;
constexpr double coldest = 0.002;
/// The strength that a list is taken to lose for each unit by which it is not legal.
constexpr double fault_penalty = 1.5;

/// Adds followers, or drops as many as there are. It adds none that would need a line too many.
void add_followers(Draft& draft, int form, int more) {
    auto& lines = draft.lines;
    auto* line = std::find_if(lines.begin() + 1, lines.end(),
                              [&](const Draft::Units& each) { return each.form >= form; });
    if (line == lines.end() || line->form != form) {
        if (more <= 0 || lines.full()) return;
        lines.push_back({form, 0});
        std::rotate(line, lines.end() - 1, lines.end());
    }
    line->count += more;
    if (line->count > 0) return;
    std::rotate(line, line + 1, lines.end());
    lines.pop_back();
}

void swap_followers(Draft& draft, int from, int to, int count) {
    add_followers(draft, from, -count);
    add_followers(draft, to, count);
}

/// The draft must have one.
Draft::Units follower_line(const Draft& draft, Generator& generator) {
    return draft.lines[generator.between(1, draft.lines.size() - 1)];
}

} // namespace

DraftSearch::DraftSearch(const UnitForms& forms, const StrengthModel& model, const ListGoal& goal,
                         std::span<const int> costs, int budget, Generator generator)
    : forms_(forms), model_(model), goal_(goal), faction_(forms.factions()[goal.faction]),
      costs_(costs), budget_(budget), generator_(generator) {
    const bool asks = goal.wanted.back().fewest > 0;
    std::ranges::copy_if(faction_.followers, std::back_inserter(wanted_),
                         [&](int form) { return (goal.counted[form] != 0) == asks; });
    if (wanted_.empty()) wanted_ = faction_.followers;
}

int DraftSearch::faults(const Draft& draft) const {
    const int size = draft.size();
    int count = goal_.shortfall(draft) +
                std::max({forms_.sizes().fewest - size, size - forms_.sizes().most, 0}) +
                (draft.cost(costs_) > budget_ ? 1 : 0) + (forms_.has_clash(draft) ? 1 : 0);
    if (faction_.rules.has_limits()) {
        FixedVector<UnitKind, most_draft_lines> kinds;
        for (const auto& line : draft.lines)
            kinds.push_back({faction_.limits[line.form], 0, line.count});
        count += faction_.rules.excess({kinds.begin(), kinds.end()});
    }
    return count;
}

double DraftSearch::merit(const Draft& draft) const {
    return model_.strength(draft) - fault_penalty * faults(draft);
}

int DraftSearch::draw_follower(const Draft& draft) {
    if (draft.lines.size() > 1 && generator_.one_in(2))
        return follower_line(draft, generator_).form;
    return generator_.pick(generator_.one_in(4) ? wanted_ : faction_.followers);
}

int DraftSearch::draw_sibling(int form, bool leads) {
    const std::vector<int>& siblings =
        (leads ? faction_.leaders_by_troop : faction_.followers_by_troop)[forms_[form].troop];
    return generator_.pick(siblings.empty() ? (leads ? faction_.leaders : wanted_) : siblings);
}

Draft DraftSearch::plain_list() {
    const int form = generator_.pick(wanted_);
    Draft draft{goal_.faction, {{draw_sibling(form, true), 1}}};
    add_followers(draft, form, std::min(budget_ / costs_[form], forms_.sizes().most));
    trim(draft, -1);
    return draft;
}

/// Drops followers, or their options, until the list fits. Those of one form go last.
void DraftSearch::trim(Draft& draft, int spared) {
    while (draft.lines.size() > 1 &&
           (draft.cost(costs_) > budget_ || draft.size() > forms_.sizes().most)) {
        const int form = follower_line(draft, generator_).form;
        if (form == spared && !generator_.one_in(6)) continue;
        const int plainer = generator_.one_in(3) ? draw_sibling(form, false) : form;
        add_followers(draft, form, -1);
        if (costs_[plainer] < costs_[form]) add_followers(draft, plainer, 1);
    }
}

/// Spends spare points on more followers, and on dearer forms of those that it has.
void DraftSearch::fill(Draft& draft) {
    for (int tries = generator_.below(4); tries > 0; --tries) {
        const int spare = budget_ - draft.cost(costs_);
        if (draft.lines.size() == 1 || !generator_.one_in(3)) {
            const int form = draw_follower(draft);
            add_followers(
                draft, form,
                std::max(std::min(spare / costs_[form], forms_.sizes().most - draft.size()), 0));
            continue;
        }
        const auto [form, count] = follower_line(draft, generator_);
        const int better = draw_sibling(form, false);
        if (const int extra = costs_[better] - costs_[form]; extra > 0 && spare >= extra)
            swap_followers(draft, form, better, std::min(count, spare / extra));
    }
}

Draft DraftSearch::neighbour(Draft draft) {
    enum Move : std::uint8_t { add, new_leader, leaders_options, drop, swap, options, moves };
    const int move = generator_.below(draft.lines.size() > 1 ? moves + 1 : drop);
    int form = draw_follower(draft);
    if (move == add) {
        add_followers(draft, form, generator_.between(1, 3));
    } else if (move < drop) {
        draft.lines[0].form = draw_sibling(move == new_leader ? form : draft.lines[0].form, true);
    } else {
        const Draft::Units line = follower_line(draft, generator_);
        const int count =
            generator_.one_in(2) ? 1 : std::min(generator_.between(1, 2 * line.count), line.count);
        if (move == options) form = draw_sibling(line.form, false);
        add_followers(draft, line.form, -count);
        if (move != drop) add_followers(draft, form, count);
    }
    trim(draft, form);
    fill(draft);
    return draft;
}

void DraftSearch::step(Draft& draft, double& value, double temperature) {
    const Draft next = neighbour(draft);
    const double next_value = merit(next);
    if (next_value < value && generator_.fraction() >= std::exp((next_value - value) / temperature))
        return;
    draft = next;
    value = next_value;
}

std::optional<Draft> DraftSearch::improve(Draft draft, int steps) {
    trim(draft, -1);
    std::optional<Draft> best;
    double best_value = -HUGE_VAL;
    double value = merit(draft);
    const double cooling = std::pow(coldest / hottest, 1.0 / steps);
    double temperature = hottest;
    for (int taken = 0; taken <= steps; ++taken, temperature *= cooling) {
        if (taken > 0) step(draft, value, temperature);
        if (value <= best_value || !is_legal(draft)) continue;
        best = draft;
        best_value = value;
    }
    return best;
}

std::optional<Draft> DraftSearch::wander(Draft draft, int steps, double temperature) {
    constexpr int most_steps_to_mend = 200;
    trim(draft, -1);
    fill(draft);
    double value = merit(draft);
    for (int taken = 0; taken < steps; ++taken) step(draft, value, temperature);
    for (int taken = 0; taken < most_steps_to_mend && !is_legal(draft); ++taken)
        step(draft, value, temperature);
    return is_legal(draft) ? std::optional{draft} : std::nullopt;
}

} // namespace muster
