#pragma once

#include "tools/workbench/run_request.hpp"

namespace muster::workbench {

constexpr std::size_t most_kept_runs = 200;
constexpr std::size_t most_kept_bytes = 100U << 20U;

enum class RunState : std::uint8_t { queued, running, done, failed, cancelled };

/// All that is known of a run, but for its results.
struct RunRecord {
    std::string id; ///< later runs have greater ones
    cli::Invocation call;
    double started = 0; ///< in seconds since 1970
    RunState state = RunState::queued;
    Count done = 0; ///< battles
    Count total = 0;
    std::string title;
    std::string answer;
    Names notes;
    Names versions; ///< of the files that it read
    DataList problems;
    Names formats;
    std::size_t bytes = 0; ///< of its results and this record

    Record record() const;
};

/// Finished runs, of which the oldest make way for the new. They are kept in memory until it is
/// given a folder. Several threads may use it.
class History {
public:
    explicit History(std::size_t most_runs) : most_runs_(most_runs) {}

    /// Takes up the runs in the folder, and keeps its own there too.
    void keep_in(const std::filesystem::path& folder);

    /// If the run cannot be written, it stays in memory, with a note.
    void add(RunRecord run, std::map<std::string, std::string> results);
    /// The newest first.
    std::vector<RunRecord> runs() const;
    std::optional<RunRecord> find(const std::string& id) const;
    std::optional<std::string> result(const std::string& id, const std::string& format) const;

private:
    struct Entry {
        RunRecord run;
        std::map<std::string, std::string> unwritten;
    };

    std::filesystem::path path_of(const std::string& id, const std::string& format) const;
    void write(Entry& entry);
    void drop(std::map<std::string, Entry>::iterator entry);

    std::size_t most_runs_;
    mutable std::mutex mutex_;
    std::filesystem::path folder_;
    std::map<std::string, Entry> entries_;
};

/// Every format that a run may have.
Names run_formats();

} // namespace muster::workbench
