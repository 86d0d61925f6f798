#pragma once

#include "sim/lists/list_space.hpp"

// The lists that a player may choose among, and how one differs from the list that he has.
namespace muster {

constexpr int usual_swaps = 3;

struct TuneOptions {
    /// The most that the list may cost. Without it, the inputs' first list is the one to change.
    std::optional<std::int64_t> points;
    Names only; ///< the troops that may be added; if empty, all the catalogue's
    std::vector<ListLimit> limits;
    bool options = true; ///< whether to try options, and other leaders
    /// The list is to be made stronger and no dearer, by changing at most so many units. Without
    /// it, the list is to be made even.
    std::optional<int> swaps;
    /// The most that a list which is being evened may cost, unless it states a limit.
    std::optional<int> most_points;
    bool first_apart = false; ///< it is to be even with the first opponent, and with the rest
};

/// The lines of the list that is being changed are its first troops. Throws `InputError` if no
/// legal list can be made.
ListSpace lists_to_tune(const Inputs& inputs, const TuneOptions& options);

/// Where a search starts: the list that is being changed, and legal ones like it if it is not. If
/// there is none, every list of a small space, or else the one with most of each troop.
std::vector<List> starting_lists(const ListSpace& space);

/// The same list in its one form: no unit is dropped from a line for its like in another, and no
/// mark is put on a unit that would lead without it.
List normalised(const ListSpace& space, List list);
/// The units added, removed or swapped since the origin.
int changes_to(const ListSpace& space, const List& list);
/// Those changes in words: "add 2 orc-line", "drop 1 orc-rifles".
Names steps_to(const ListSpace& space, const List& list);
/// The list, to be saved as a file.
Node document_of(const ListSpace& space, const List& list, bool names_faction);

} // namespace muster
