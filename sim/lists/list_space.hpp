#pragma once

#include "sim/inputs/inputs.hpp"

namespace muster {

/// At most so many units of a troop, or with a part.
struct Cap {
    std::string part;
    int most = 0;
    Place place; ///< where it was given
};

struct TuneOptions {
    /// The most that the list may cost. Without it, the inputs' first list is the one to change.
    std::optional<std::int64_t> points;
    Names only; ///< the troops that may be added; if empty, all the catalogue's
    std::vector<Cap> caps;
};

/// The lists that a search may try. Each is a count for every slot: the lines of the list that is
/// being changed, and then the troops that may be added.
class ListSpace {
public:
    using SlotCounts = std::vector<int>;

    /// The inputs must outlive it.
    ListSpace(const Inputs& inputs, const TuneOptions& options);

    /// The list that is being changed; otherwise, no units at all.
    const SlotCounts& origin() const { return origin_; }
    /// Whether its size, its points and its parts are within the limits.
    bool allows(const SlotCounts& counts) const;
    /// Null if the catalogue does not allow it.
    std::shared_ptr<const Army> army(const SlotCounts& counts) const;
    /// The same list, to be saved as a file.
    Node document(const SlotCounts& counts) const;

    /// Where a search starts. If the space is small, that is all of it.
    std::vector<SlotCounts> seeds() const;
    /// A random list near this one, which may not be allowed.
    SlotCounts near(SlotCounts counts, Generator& generator) const;

    /// The same list, in which no unit is dropped from one slot for its like in another.
    SlotCounts without_idle_swaps(SlotCounts counts) const;
    /// The units added, removed or swapped since the origin.
    int changes(const SlotCounts& counts) const;
    /// The units of troops that the origin lacks.
    int units_of_new_troops(const SlotCounts& counts) const;
    /// "add 2 orc-line", "drop 1 orc-rifles"
    Names steps_to(const SlotCounts& counts) const;

private:
    struct Slot {
        Node line; ///< as a file would have it
        UnitType unit;
        int fewest = 0;
        int most = max_side_size;
        std::size_t kind = 0; ///< the first slot whose units are the same as its own
    };
    struct Quota {
        std::vector<int> slots; ///< in rising order
        int most;

        int count_in(const SlotCounts& counts) const;
    };

    void add_quota(const Cap& cap);
    std::int64_t points_of(const SlotCounts& counts) const;
    /// The same as `allows`, for a list that may still grow.
    bool fits(const SlotCounts& counts) const;
    /// Spends the spare points on each of the slots in turn.
    void top_up(SlotCounts& counts, std::span<const int> slots) const;
    bool enumerate(SlotCounts& counts, std::size_t slot, std::vector<SlotCounts>& all,
                   int& steps) const;

    const Inputs* inputs_;
    std::optional<std::int64_t> points_;
    SizeLimits sizes_;
    std::vector<Slot> slots_;
    std::vector<Quota> quotas_;
    SlotCounts origin_;
};

} // namespace muster
