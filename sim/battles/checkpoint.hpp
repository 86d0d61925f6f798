#pragma once

#include "sim/battles/identity.hpp"
#include "sim/battles/journal.hpp"
#include "sim/battles/worklist.hpp"

#include <set>

namespace muster {

/// A store of finished pairs, which a thread of its own saves every second.
/// docs/long-runs.md gives the format.
class Checkpoint {
public:
    /// Throws `InputError` if the file is damaged or another study's. A new file is made only
    /// when play begins, so that a refused command leaves none. With `force`, it then replaces a
    /// file that is no checkpoint.
    Checkpoint(const std::filesystem::path& path, Identity identity, bool force = false);
    Checkpoint(const Checkpoint&) = delete;
    Checkpoint& operator=(const Checkpoint&) = delete;
    ~Checkpoint();

    /// This build's battles, when the file was opened.
    Count battles_at_start() const { return battles_at_start_; }
    /// Whether the file has battles of other builds, which are kept but never used.
    bool has_other_builds() const { return !other_builds_.empty(); }

    /// Starts on these jobs. Returns the finished ranges inside each, in order and apart.
    std::vector<std::vector<CompletedRange>> begin(std::span<const Job> jobs);
    /// Takes in a slice of those jobs. Throws if a save has failed.
    void keep(const Slice& slice, const Tally& tally);
    void save();

private:
    /// `Job::series`, the first pair, and the end.
    using Span = std::tuple<std::uint64_t, Count, Count>;

    void load(std::string_view contents);
    void store(const Span& span, std::string tally);
    std::vector<CompletedRange> ranges_in(std::uint64_t series, PairRange pairs) const;
    void store_changes();
    std::string contents() const;
    void save_often();

    Identity identity_;
    std::string preamble_;     ///< unread, and kept for the release that wrote it
    std::string other_builds_; ///< their blocks, unread
    bool has_terms_ = false;   ///< the file has this build's first block
    Count battles_at_start_ = 0;

    std::mutex file_mutex_; ///< taken first, and never by a worker
    Journal journal_;

    std::mutex mutex_;
    std::map<Span, std::string> stored_; ///< packed tallies
    std::size_t stored_bytes_ = 0;
    Packer unsaved_;
    /// For each of the present jobs. Ranges are joined only within a job, so that a later run,
    /// which asks for the same jobs, finds each inside one.
    std::vector<std::pair<std::uint64_t, CompletedRanges>> jobs_;
    std::set<std::size_t> changed_jobs_;
    std::exception_ptr failure_;

    std::condition_variable alarm_;
    bool closing_ = false;
    std::optional<platform::Thread> saver_;
};

} // namespace muster
