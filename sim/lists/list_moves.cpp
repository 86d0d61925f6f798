#include "sim/lists/list_moves.hpp"

namespace muster {

/// One that the list has, a favoured one, or any troop, which sometimes has an option.
int ListMoves::draw_form(const List& list) {
    if (!list.lines.empty() && generator_.one_in(2)) {
        if (const int form = draw_line(list).form; !space_[form].unit.leads) return form;
    }
    if (!favoured_.empty() && generator_.one_in(4)) return generator_.pick(favoured_);
    const int troop = generator_.pick(space_.factions()[list.faction].troops);
    const std::optional<int> option =
        generator_.one_in(3) ? draw_option(list, troop, false) : std::nullopt;
    return option ? space_.forms().toggled(troop, *option) : troop;
}

std::optional<int> ListMoves::draw_option(const List& list, int form, bool for_leaders) {
    const std::vector<int>& options = space_.options(list.faction, form, for_leaders);
    return options.empty() ? std::nullopt : std::optional{generator_.pick(options)};
}

/// One half of the time, and otherwise any number of them, most often all.
int ListMoves::some_of(int units) {
    return generator_.one_in(2) ? 1 : std::min(generator_.between(1, 2 * units), units);
}

/// For some units of one line, or for all the list.
void ListMoves::change_option(List& list) {
    const auto [form, count] = draw_line(list);
    const std::optional<int> option = draw_option(list, form, false);
    if (!option) return;
    if (!generator_.one_in(3))
        return list.replace(form, space_.forms().toggled(form, *option), some_of(count));
    for (const List::Units& line : std::vector{list.lines}) {
        if (space_[line.form].has_option(*option) == space_[form].has_option(*option))
            list.replace(line.form, space_.forms().toggled(line.form, *option), line.count);
    }
}

/// Gives the leader another reputation, or the command to a unit of this form. If the list has none
/// such, one takes the leader's place.
void ListMoves::change_leader(List& list, int successor) {
    UnitForms& forms = space_.forms();
    const std::optional<int> old = space_.leader_of(list);
    std::optional<int> option = draw_option(list, successor, true);
    if (!option) return;
    if (!old || successor == *old)
        return list.replace(successor, forms.toggled(successor, *option), 1);
    std::vector<int> kept;
    int reputation = UnitForms::plain_leader;
    for (const int each : forms[*old].options) {
        if (forms.is_for_leaders(each)) {
            reputation = each;
        } else {
            kept.push_back(each);
        }
    }
    if (generator_.one_in(2)) option = reputation;
    const int troop = forms[*old].troop;
    if (list.count_of(successor) > 0 && !forms[troop].unit.leads)
        list.replace(successor, forms.with_options(troop, kept).value_or(troop), 1);
    list.replace(*old, forms.toggled(successor, *option), 1);
}

std::optional<int> ListMoves::change(List& list) {
    enum Move : std::uint8_t { add, drop, swap, swap_again, option, option_again, leader };
    const int move =
        list.lines.empty() ? add : generator_.below(space_.terms().options ? leader + 1 : option);
    if (move == option || move == option_again) {
        change_option(list);
        return std::nullopt;
    }
    const int form = draw_form(list);
    if (move == add) {
        list.add(form, some_of(std::max(list.size() / 2, 2)));
        return form;
    }
    const List::Units line = draw_line(list);
    if (move == leader) {
        const std::optional<int> old = space_.leader_of(list);
        change_leader(list, old && generator_.one_in(2) ? *old : line.form);
    } else if (space_[line.form].unit.leads && space_.terms().options) {
        change_leader(list, move == drop ? line.form : form);
    } else if (move == drop) {
        list.add(line.form, -some_of(line.count));
    } else {
        list.replace(line.form, form, some_of(line.count));
        return form;
    }
    return std::nullopt;
}

void ListMoves::trim(List& list, std::optional<int> spared) {
    const auto follows = [&](const List::Units& line) { return !space_[line.form].unit.leads; };
    while ((space_.cost(list, budget_) > budget_.points || list.size() > space_.sizes().most) &&
           std::ranges::any_of(list.lines, follows)) {
        const List::Units line = draw_line(list);
        if (!follows(line) || (line.form == spared && !generator_.one_in(6))) continue;
        const std::vector<int>& options = space_[line.form].options;
        const int plainer = !options.empty() && generator_.one_in(3)
                                ? space_.forms().toggled(line.form, generator_.pick(options))
                                : line.form;
        list.add(line.form, -1);
        if (space_.cost(plainer, budget_) < space_.cost(line.form, budget_)) list.add(plainer, 1);
    }
}

/// Adds units of a form, or gives it to those of another, one at a time. It stops before the list
/// would pass its budget or be further from legal.
void ListMoves::spend(List& list, std::optional<int> from, int to) {
    const double price = space_.cost(to, budget_) - (from ? space_.cost(*from, budget_) : 0);
    if (price <= 0) return;
    const double affordable = (budget_.points - space_.cost(list, budget_)) / price;
    const int room = from ? list.count_of(*from) : space_.sizes().most - list.size();
    const auto most = static_cast<int>(std::min<double>(affordable, room));
    const auto step = [&](int direction) {
        if (from) list.add(*from, -direction);
        list.add(to, direction);
    };
    const Budget prices{.costs = budget_.costs};
    for (int taken = 0, before = most > 0 ? space_.faults(list, prices) : 0; taken < most;
         ++taken) {
        step(1);
        const int after = space_.faults(list, prices);
        if (after > before) return step(-1);
        before = after;
    }
}

void ListMoves::top_up(List& list) { spend(list, std::nullopt, draw_form(list)); }

void ListMoves::upgrade(List& list) {
    if (list.lines.empty()) return;
    const int form = draw_line(list).form;
    const bool may_lead = space_[form].unit.leads || !space_.leader_of(list);
    if (const std::optional<int> option = draw_option(list, form, may_lead && generator_.one_in(2)))
        spend(list, form, space_.forms().toggled(form, *option));
}

} // namespace muster
