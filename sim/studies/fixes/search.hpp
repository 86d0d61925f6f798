#pragma once

#include "sim/statistics/sampling.hpp"
#include "sim/statistics/standings.hpp"

// The search for the smallest change that mends a fault: it proposes, races and confirms.
namespace muster {

/// A change to a list, a price, a stat, a limit or a scenario.
struct Change {
    Names steps;                      ///< in words
    std::vector<Setting> settings;    ///< that make it, unless it changes a list or its points
    std::string old_value;            ///< of a stat, as it stands
    int list = 0;                     ///< that it changes, if it changes one
    std::shared_ptr<const Army> army; ///< that list afterwards, if its units change
    Node document;                    ///< of that army
    std::optional<int> percent;       ///< of the points, that the favoured seat gets
};

/// What battles show of a change.
struct Measurement {
    Estimate before; ///< the score that the fault is in
    Estimate score;  ///< the same with the change
    std::optional<Estimate>
        overall;     ///< the changed list's against all, if the score is against one
    double miss = 0; ///< how far the scores lie from what would mend the fault
};

/// The best change that was found, and its measurement on fresh seeds.
struct Fix : Change, Measurement {
    /// Why it is not offered, though it may move the score.
    enum class Harm : std::uint8_t {
        none,
        overshoots,  ///< the score ends outside the band on the other side
        upsets_list, ///< the changed list ends further from an average one
        upsets_game, ///< the lists as a whole are no more even
        clashes,     ///< the same, but only together with the other fixes
    };

    Harm harm = Harm::none;
    std::optional<Standings> standings; ///< of a report's lists, with this change alone
    Count tried = 0;
    Count lists_tried = 0; ///< those of them that change a list's units
    double goal = 0.5;

    /// It is shown to move the score, closes over a third of the gap to the goal, and does no harm.
    bool helps() const;
    /// It is shown to move the score, and leaves no fault.
    bool mends() const;
};

struct Proposal {
    Change change;
    /// Nothing, if the change proves not to be legal.
    std::function<std::optional<Measurement>(BattleBudget)> play;
};

struct FixSearch {
    /// The changes of a size, from 1.
    std::function<std::vector<Proposal>(int size)> propose;
    int sizes = 1;
    double goal = 0.5;
    BattleBudget race; ///< for all the changes of one size
    BattleBudget confirmation;
};

/// The first size that has a change that mends the fault is the last. The fix has no steps if
/// nothing could be tried.
Fix find_fix(const FixSearch& search, const Runner& runner);

} // namespace muster
