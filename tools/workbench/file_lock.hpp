#pragma once

#include <filesystem>

namespace muster::workbench {

/// Keeps other workbenches from locking a file or a folder for as long as it lives. The system lets
/// go of it if the program dies. On a file system that has no locks, it holds nothing.
class FileLock {
public:
    /// Waits for whoever has the lock.
    explicit FileLock(const std::filesystem::path& path);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

private:
    int file_;
};

bool is_locked(const std::filesystem::path& path);

} // namespace muster::workbench
