#include "scenarios/reader/document/text.hpp"
#include "sim/platform/platform.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace muster::platform {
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

ExclusiveFile::ExclusiveFile(Path path)
    : path_(std::move(path)), file_(open(path_.c_str(), O_RDWR | O_CLOEXEC)) {
    require(file_ >= 0, "open");
    // Any other failure means a file system without locks, as some clusters have.
    const bool held = flock(file_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    struct stat status {};
    is_ours_ = !held && (fstat(file_, &status) != 0 || status.st_nlink > 0);
}

ExclusiveFile::~ExclusiveFile() { close(file_); }

std::string ExclusiveFile::read(std::uint64_t offset, std::size_t size) const {
    std::string bytes(size, '\0');
    for (std::size_t done = 0; done < size;) {
        const ssize_t more =
            pread(file_, &bytes[done], size - done, static_cast<off_t>(offset + done));
        require(more > 0, "read");
        done += more;
    }
    return bytes;
}

void ExclusiveFile::write(std::uint64_t offset, std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written =
            pwrite(file_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
        require(written > 0, "write");
        bytes.remove_prefix(written);
        offset += written;
    }
}

void ExclusiveFile::commit(std::uint64_t size) const {
    require(ftruncate(file_, static_cast<off_t>(size)) == 0 && fsync(file_) == 0, "write");
}

void ExclusiveFile::require(bool succeeded, const char* verb) const {
    if (succeeded) return;
    const std::string cause = std::strerror(errno);
    throw std::runtime_error(std::string("cannot ") + verb + " " + quoted_path(path_) + ": " +
                             cause);
}

} // namespace muster::platform
