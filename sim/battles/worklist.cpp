#include "sim/battles/worklist.hpp"

namespace muster {

void Worklist::add(const Slice& slice) {
    if (slice.pairs.size() <= 0) return;
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(slice);
    pairs_waiting_ += slice.pairs.size();
    changed_.notify_all();
}

void Worklist::close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    changed_.notify_all();
}

std::optional<Slice> Worklist::take(Count pairs) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closed_ || !waiting_.empty(); });
    if (waiting_.empty()) return std::nullopt;
    return cut(std::min(pairs, 1 + pairs_waiting_ / (2 * takers_)));
}

std::vector<Slice> Worklist::take_batch(Count pairs, int takers) {
    const std::scoped_lock lock(mutex_);
    std::vector<Slice> batch;
    pairs = std::min(pairs, takers + takers * pairs_waiting_ / (2 * takers_));
    for (; pairs > 0 && !waiting_.empty(); pairs -= batch.back().pairs.size())
        batch.push_back(cut(pairs));
    return batch;
}

Count Worklist::pairs_waiting() {
    const std::scoped_lock lock(mutex_);
    return pairs_waiting_;
}

Slice Worklist::cut(Count pairs) {
    Slice& next = waiting_.front();
    const Count size = std::min(pairs, next.pairs.size());
    const Slice taken{next.job, {next.pairs.first, next.pairs.first + size}};
    next.pairs.first += size;
    pairs_waiting_ -= size;
    if (next.pairs.size() == 0) waiting_.pop_front();
    return taken;
}

void Worklist::finish(const Slice& slice, const Tally& tally) {
    const std::scoped_lock lock(mutex_);
    sink_(slice, tally);
}

} // namespace muster
