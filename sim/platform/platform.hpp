#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

// All that Muster asks of the operating system beyond standard C++. The files beside this one give
// it on Linux.
namespace muster::platform {

using Path = std::filesystem::path;

// Files.

/// Where the path's links lead, whether or not a file is there yet. A link stays a link.
Path target_of(Path path);
/// Whether it is a device, a pipe or an open descriptor, which is written to and never replaced.
bool is_stream(const Path& path);
/// Throws `InputError` unless a file could be written at the path. It leaves nothing behind.
void require_writable(const Path& path);
/// Writes the file whole or not at all: whatever goes wrong, an older one stays as it was.
void write_whole(const Path& path, std::string_view bytes);
/// Removes what `write_whole` left in the folder, in programs that were killed.
void remove_unfinished_writes(const Path& folder);
/// For a library that writes only to a path: the bytes that it writes to a temporary file. An
/// interrupted run leaves nothing behind.
std::string bytes_written_by(const std::function<void(const char* path)>& write);
/// Keeps a short text beside a file's bytes. It does nothing where the file system cannot.
void set_attribute(const Path& path, const char* name, std::string_view value);
bool has_attribute(const Path& path, const char* name, std::string_view value);

// Locks. The system lets go of them if the program dies. Some file systems have none.

/// Keeps other programs from locking a file or a folder for as long as it lives.
class FileLock {
public:
    /// Waits for whoever has the lock.
    explicit FileLock(const Path& path);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

private:
    int file_;
};

bool is_locked(const Path& path);

/// A file that is changed in place, and is locked for as long as this lives. Whatever fails throws.
class ExclusiveFile {
public:
    explicit ExclusiveFile(Path path);
    ExclusiveFile(const ExclusiveFile&) = delete;
    ExclusiveFile& operator=(const ExclusiveFile&) = delete;
    ~ExclusiveFile();

    /// False if another program has the lock, or has just put another file in this one's place.
    bool is_ours() const { return is_ours_; }
    std::string read(std::uint64_t offset, std::size_t size) const;
    void write(std::uint64_t offset, std::string_view bytes) const;
    /// Ends the file here, and waits until it is on the disk.
    void commit(std::uint64_t size) const;

private:
    void require(bool succeeded, const char* verb) const;

    Path path_;
    int file_;
    bool is_ours_ = false;
};

// Threads.

constexpr int most_threads = 1024;
/// The threads that this machine can run at once.
int available_threads();
/// How many threads to play on. It is `wanted` if the system lets so many start. Otherwise it is
/// half of those that it does, and no more than the cores, to leave room for the rest of the
/// program.
int startable_threads(int wanted);
/// Runs `work` once on each of so many threads, and throws what any of them threw.
void on_threads(int threads, const std::function<void()>& work);
/// Calls `work` with each index below `count`, on so many threads and in no fixed order.
void for_each_index(std::size_t count, int threads, const std::function<void(std::size_t)>& work);
void sleep_for(std::chrono::nanoseconds time);

/// Work on a thread of its own, which its destructor waits for. If it throws, the program ends.
class Thread {
public:
    explicit Thread(std::function<void()> work);
    Thread(const Thread&) = delete;
    Thread& operator=(const Thread&) = delete;
    ~Thread();

    /// Waits so long at most, and says whether the work has ended.
    bool wait_for(std::chrono::nanoseconds time) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

// The process.

/// From now on, a request to stop ends the program with the first code, and a thread that fails
/// where nothing can catch it with the second, and this advice.
void catch_signals(int interrupted_code, int failed_code, const char* advice);
/// While signals are deferred, a request to stop only sets `interrupted`.
void defer_signals(bool defer);
const std::atomic<bool>& interrupted();
bool errors_go_to_terminal();
/// Keeps a server's port from being shared with another server, or with a program that it starts.
void make_exclusive(int socket);

/// Has the desktop open an address that must stay secret. Every user can read a process's
/// arguments, so the browser is given a private file that redirects there.
class BrowserLaunch {
public:
    /// It opens nothing if there is no private place for the file.
    explicit BrowserLaunch(const std::string& address);
    BrowserLaunch(const BrowserLaunch&) = delete;
    BrowserLaunch& operator=(const BrowserLaunch&) = delete;
    ~BrowserLaunch();

    /// Call it now and then. It removes the file once the page is open, or cannot be opened.
    void follow(bool page_is_open);
    /// Removes the files, and their folders, that were left by programs that were killed.
    static void remove_abandoned();

private:
    void remove_file();

    Path folder_;
    std::optional<FileLock> lock_; ///< of the file, which shows that its program is alive
    int opener_ = 0;               ///< a process
};

} // namespace muster::platform
