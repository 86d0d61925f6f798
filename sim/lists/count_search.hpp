#pragma once

#include "core/index_set.hpp"
#include "scenarios/reader/schema/list_limit.hpp"

#include <span>
#include <unordered_map>

namespace muster {

/// The allies that a faction's own troop can stand beside.
constexpr IndexSet any_ally{~std::uint64_t{0}};

/// How a faction's rules count one form of unit.
struct Counting {
    IndexSet limits;            ///< that it counts toward
    IndexSet allies = any_ally; ///< that it may come from. A list's units must have one in common
    std::optional<int> unique;  ///< its troop, if a list may have only one

    bool is_ally() const { return allies != any_ally; }
    bool operator==(const Counting&) const = default;
};

/// Units that count alike.
struct UnitKind {
    Counting counting;
    double points = 0;
    int count = 0; ///< in the list, or wanted in it
    int fewest = 0;
    int most = max_side_size;
};

/// A depth-first search for counts that meet the limits. Meeting them is a hard problem in general,
/// so it gives up after a number of steps.
class CountSearch {
public:
    struct Terms {
        int size = 0;
        std::optional<std::int64_t> budget;
        std::optional<int> points_limit; ///< what the list would state
    };

    /// The limits and the kinds must outlive it.
    CountSearch(std::span<const ListLimit> limits, IndexSet heeded, std::span<const UnitKind> kinds,
                Terms terms);

    /// Each kind in turn comes as near to its own count as the kinds before it allow.
    std::optional<std::vector<int>> run();
    bool gave_up() const { return steps_ > most_steps; }

private:
    static constexpr int most_steps = 20'000;

    /// What one kind and those after it offer.
    struct Rest {
        IndexSet limits;
        double cheapest = 0;
        double dearest = 0;
        bool any = false;
    };
    /// The dearest of them that a limit counts, and the dearest that it does not.
    struct Dearest {
        double counted = 0;
        double other = 0;
    };
    /// A list whose kinds before `at` have their counts.
    struct Partial {
        std::size_t at = 0;
        int left = 0;
        double spent = 0;
        IndexSet allies = any_ally;
    };

    bool may_meet(int limit, const Partial& list) const;
    bool may_succeed(const Partial& list) const;
    /// Two partial lists with the same key can be finished in the same ways, but for their cost.
    std::uint64_t key_of(const Partial& list) const;
    int most_of_next(const Partial& list) const;
    void take(std::size_t at, int count);
    bool choose(const Partial& list);

    std::span<const ListLimit> limits_;
    std::span<const UnitKind> kinds_;
    IndexSet heeded_;
    IndexSet weighed_; ///< those of them that depend on what the list costs
    Terms terms_;
    std::vector<std::pair<int, int>> bounds_; ///< the fewest and the most, of the other limits
    std::vector<Rest> rests_;                 ///< by kind
    std::vector<Dearest> dearest_;            ///< by kind and then by limit, if any is weighed
    std::vector<std::size_t> unique_kinds_;
    std::vector<int> counts_;
    std::vector<Holding> taken_;                       ///< toward each limit
    std::unordered_map<std::uint64_t, double> failed_; ///< with the least points spent
    int steps_ = 0;
};

} // namespace muster
