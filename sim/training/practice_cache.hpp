#pragma once

#include "core/sides.hpp"
#include "sim/systems/training.hpp"

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>

namespace muster {

/// For each side of a match-up, what practice changed in each of its sets of weights. Empty if it
/// did not practise.
using Lessons = PerSide<WeightSets>;

/// The lessons that were most lately used. Several threads may share it.
class PracticeCache {
public:
    /// Null if it does not have them.
    std::shared_ptr<const Lessons> find(std::uint64_t id) {
        const std::scoped_lock lock{mutex_};
        const auto found = std::ranges::find(entries_, id, &Entry::first);
        if (found == entries_.end()) return nullptr;
        entries_.splice(entries_.begin(), entries_, found);
        return found->second;
    }

    void add(std::uint64_t id, std::shared_ptr<const Lessons> lessons) {
        const std::scoped_lock lock{mutex_};
        entries_.emplace_front(id, std::move(lessons));
        if (entries_.size() > most_kept) entries_.pop_back();
    }

private:
    using Entry = std::pair<std::uint64_t, std::shared_ptr<const Lessons>>;
    static constexpr std::size_t most_kept = 250; ///< about 25 MB

    std::mutex mutex_;
    std::list<Entry> entries_;
};

} // namespace muster
