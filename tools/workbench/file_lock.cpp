#include "tools/workbench/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace muster::workbench {
namespace {

int open_to_lock(const std::filesystem::path& path) {
    return open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
}

} // namespace

FileLock::FileLock(const std::filesystem::path& path) : file_(open_to_lock(path)) {
    if (file_ >= 0) flock(file_, LOCK_EX);
}

FileLock::~FileLock() {
    if (file_ >= 0) close(file_);
}

bool is_locked(const std::filesystem::path& path) {
    const int file = open_to_lock(path);
    if (file < 0) return false;
    const bool locked = flock(file, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(file);
    return locked;
}

} // namespace muster::workbench
