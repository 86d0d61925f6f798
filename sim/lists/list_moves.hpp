#pragma once

#include "sim/lists/list_space.hpp"

namespace muster {

/// The random steps from one list to another, for every search.
class ListMoves {
public:
    /// Some of the units that it adds are of the `favoured` forms. All must outlive it.
    ListMoves(const ListSpace& space, Budget budget, Generator& generator,
              std::span<const int> favoured = {})
        : space_(space), budget_(budget), generator_(generator), favoured_(favoured) {}

    /// Adds, drops or swaps some units, or changes an option or the leader. The list may then be
    /// over its budget, or not legal. Returns the form that it has added, if it has added one.
    std::optional<int> change(List& list);
    /// Drops followers, or their options, until the list is within its budget and the largest size.
    /// Those of one form go last.
    void trim(List& list, std::optional<int> spared = {});
    /// Spends spare points on more units of one form.
    void top_up(List& list);
    /// Spends spare points on an option for one line.
    void upgrade(List& list);

private:
    List::Units draw_line(const List& list) { return generator_.pick(list.lines); }
    int draw_form(const List& list);
    std::optional<int> draw_option(const List& list, int form, bool for_leaders);
    int some_of(int units);
    void change_option(List& list);
    void change_leader(List& list, int successor);
    void spend(List& list, std::optional<int> from, int to);

    const ListSpace& space_;
    Budget budget_;
    Generator& generator_;
    std::span<const int> favoured_;
};

} // namespace muster
