#pragma once

#include "sim/platform/platform.hpp"
#include "tools/app/invocation.hpp"
#include "tools/app/task.hpp"
#include "tools/workbench/project.hpp"

#include <set>

namespace muster::workbench {

constexpr std::size_t most_kept_runs = 200;
constexpr std::size_t most_kept_bytes = 100U << 20U;

enum class RunState : std::uint8_t { queued, running, done, failed, cancelled };

/// The bytes of a run's results, by the name of the format.
using Results = std::map<std::string, std::string>;

/// All that is known of a run, but for its results.
struct RunRecord {
    std::string id; ///< later runs have greater ones
    app::Invocation call;
    double started = 0; ///< in seconds since 1970
    RunState state = RunState::queued;
    Count done = 0; ///< battles
    Count total = 0;
    std::string title;
    std::string answer;
    std::string game; ///< its catalogue's name
    Names lists;      ///< their names
    Names scenarios;  ///< the same
    bool pinned = false;
    Names notes;
    Names versions; ///< of the files that it read
    DataList problems;
    Names formats;
    std::size_t bytes = 0; ///< of its results and this record

    Record record() const;
};

/// Finished runs. When it is full, the cheapest to play again make way, but never the latest few,
/// nor any that is pinned. They are kept in memory until it is given a folder, which other servers
/// may share. Several threads may use it.
class History {
public:
    explicit History(std::size_t most_runs) : most_runs_(most_runs) {}

    /// Takes up the runs in the folder, and keeps its own there too.
    void keep_in(const std::filesystem::path& folder);

    /// Notes a run that is yet to end. If the program dies first, the next one shows it as failed.
    void expect(RunRecord run);
    /// If the run cannot be written, it stays in memory, with a note.
    void add(RunRecord run, Results results);
    /// These two do nothing if the run is not here.
    void pin(const std::string& id, bool pinned);
    void remove(const std::string& id);
    std::vector<RunRecord> runs() const;
    std::optional<RunRecord> find(const std::string& id) const;
    std::optional<std::string> result(const std::string& id, const std::string& format) const;

private:
    struct Entry {
        RunRecord run;
        Results unwritten;
        bool is_written = false;
    };

    std::filesystem::path path_of(const std::string& id, const std::string& format) const;
    /// The ids of the files in the folder that have this format.
    std::set<std::string> ids_with(const std::string& format) const;
    /// Follows what other servers have added and dropped.
    void read_folder() const;
    void clear_up_after_crashes();
    /// Makes the folder, if need be.
    platform::FileLock lock_folder() const;
    void write(Entry& entry);
    void make_room(const std::string& spared);
    void remove_files(const std::string& id) const;

    std::size_t most_runs_;
    mutable std::mutex mutex_;
    std::filesystem::path folder_;
    mutable std::map<std::string, Entry> entries_;
    std::map<std::string, platform::FileLock> expected_;
};

/// Every format that a run may have.
Names run_formats();

} // namespace muster::workbench
