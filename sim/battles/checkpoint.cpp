#include "sim/battles/checkpoint.hpp"

#include <limits>
#include <utility>

namespace muster {
namespace {

constexpr std::chrono::seconds save_interval{1};
/// The file is written anew when it passes twice what it needs by this many bytes.
constexpr std::size_t slack = 64 << 10U;
/// About what a record takes, besides its tally.
constexpr std::size_t record_overhead = 16;
constexpr Count last_pair = std::numeric_limits<Count>::max() / 4;

void pack_record(Packer& packer, const std::tuple<std::uint64_t, Count, Count>& span,
                 std::string_view tally) {
    const auto& [series, first, end] = span;
    packer.word(series).number(first).number(end - first).text(tally);
}

std::string block_of(const Identity& identity, std::string_view records) {
    return Packer{}.word(identity.build).word(identity.inputs).text(records).bytes();
}

} // namespace

Checkpoint::Checkpoint(const std::filesystem::path& path, Identity identity, bool force)
    : identity_(std::move(identity)), journal_(path) {
    try {
        if (const std::optional<std::string> found = journal_.open(force)) load(*found);
    } catch (const UnpackError& error) {
        journal_.refuse(std::string("is damaged: ") + error.what());
    }
    for (const auto& [span, tally] : stored_)
        battles_at_start_ += 2 * (std::get<2>(span) - std::get<1>(span));
}

Checkpoint::~Checkpoint() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    alarm_.notify_one();
    saver_.reset();
    try {
        save();
    } catch (const std::exception&) {
        return; // a run that ends well has saved already, so this one has an error to report
    }
}

void Checkpoint::load(std::string_view contents) {
    Unpacker file{contents};
    preamble_ = file.text();
    while (!file.done()) {
        const std::uint64_t build = file.word();
        const std::uint64_t inputs = file.word();
        const std::string_view records = file.text();
        // Another build may have other terms and shipped data, so neither can be compared.
        if (build != identity_.build) {
            other_builds_ += block_of({.inputs = inputs, .build = build}, records);
            continue;
        }
        if (!std::exchange(has_terms_, true)) {
            if (const auto difference = identity_.study.difference_from(records))
                journal_.refuse("is of another study (" + *difference + ")");
            if (inputs != identity_.inputs)
                journal_.refuse(
                    "is of other inputs: their names are the same, but a value differs");
            continue;
        }
        for (Unpacker record{records}; !record.done();) {
            const std::uint64_t series = record.word();
            const auto first = static_cast<Count>(record.below(last_pair));
            const auto size = static_cast<Count>(record.below(last_pair));
            store({series, first, first + size}, std::string(record.text()));
        }
    }
}

/// A range takes the place of those that it has grown from.
void Checkpoint::store(const Span& span, std::string tally) {
    const auto& [series, first, end] = span;
    auto old = stored_.lower_bound({series, first, 0});
    while (old != stored_.end() && old->first < Span{series, end, 0}) {
        if (std::get<2>(old->first) > end) {
            ++old;
        } else {
            stored_bytes_ -= old->second.size() + record_overhead;
            old = stored_.erase(old);
        }
    }
    stored_bytes_ += tally.size() + record_overhead;
    stored_.emplace_hint(old, span, std::move(tally));
}

std::vector<CompletedRange> Checkpoint::ranges_in(std::uint64_t series, PairRange pairs) const {
    std::vector<CompletedRange> found;
    for (auto next = stored_.lower_bound({series, pairs.first, 0});
         next != stored_.end() && next->first < Span{series, pairs.end, 0}; ++next) {
        const PairRange own{std::get<1>(next->first), std::get<2>(next->first)};
        if (own.end > pairs.end) continue;
        // Ranges overlap after a run of fewer battles. Of two that start alike, this is longer.
        if (!found.empty() && found.back().pairs.first == own.first) found.pop_back();
        if (found.empty() || found.back().pairs.end <= own.first)
            found.push_back({own, Tally::unpacked(next->second)});
    }
    return found;
}

std::vector<std::vector<CompletedRange>> Checkpoint::begin(std::span<const Job> jobs) {
    if (!saver_) {
        if (!std::exchange(has_terms_, true)) journal_.replace(contents());
        try {
            saver_.emplace([this] { save_often(); });
        } catch (const std::system_error& error) {
            throw std::runtime_error(
                std::string("cannot start the thread that saves the checkpoint: ") + error.what());
        }
    }
    const std::scoped_lock lock(mutex_);
    store_changes();
    jobs_.clear();
    std::vector<std::vector<CompletedRange>> found;
    for (const Job& job : jobs) {
        jobs_.emplace_back(job.series(), CompletedRanges{});
        found.push_back(ranges_in(jobs_.back().first, job.pairs));
    }
    return found;
}

void Checkpoint::keep(const Slice& slice, const Tally& tally) {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    jobs_[slice.job].second.add(slice.pairs, tally);
    changed_jobs_.insert(slice.job);
}

void Checkpoint::store_changes() {
    for (const std::size_t job : std::exchange(changed_jobs_, {})) {
        const auto& [series, finished] = jobs_[job];
        for (const auto& [first, range] : finished.ranges()) {
            const Span span{series, first, range.pairs.end};
            std::string tally = range.tally.packed();
            pack_record(unsaved_, span, tally);
            store(span, std::move(tally));
        }
    }
}

std::string Checkpoint::contents() const {
    // Longest first, since on loading a record drops the earlier ones that it covers.
    auto order = transformed(stored_, [](const auto& entry) { return &entry; });
    std::ranges::stable_sort(order, {}, [](const auto* entry) {
        return std::get<1>(entry->first) - std::get<2>(entry->first);
    });
    Packer records;
    for (const auto* entry : order) pack_record(records, entry->first, entry->second);
    return Packer{}.text(preamble_).bytes() + other_builds_ +
           block_of(identity_, identity_.study.packed()) + block_of(identity_, records.bytes());
}

void Checkpoint::save() {
    const std::scoped_lock file_lock(file_mutex_);
    std::unique_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    store_changes();
    const Packer records = std::exchange(unsaved_, {});
    if (records.bytes().empty()) return;
    const bool bloated = journal_.size() > 2 * (stored_bytes_ + other_builds_.size()) + slack;
    const std::string bytes = bloated ? contents() : block_of(identity_, records.bytes());
    lock.unlock();
    journal_.require_unchanged();
    if (bloated) return journal_.replace(bytes);
    journal_.append(bytes);
}

void Checkpoint::save_often() {
    std::unique_lock lock(mutex_);
    while (!failure_ && !alarm_.wait_for(lock, save_interval, [&] { return closing_; })) {
        lock.unlock();
        std::exception_ptr failure;
        try {
            save();
        } catch (const std::exception&) {
            failure = std::current_exception();
        }
        lock.lock();
        failure_ = failure;
    }
}

} // namespace muster
