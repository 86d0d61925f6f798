#include "sim/files/whole_file.hpp"

#include "scenarios/reader/document/problems.hpp"
#include "scenarios/reader/document/text.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstring>

namespace muster {
namespace {

namespace fs = std::filesystem;

std::string failure(const fs::path& path, int error) {
    return "cannot write " + in_quotes(path.string()) + ": " + std::strerror(error);
}

/// A device or a pipe, which cannot be replaced.
bool is_stream(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored);
}

/// The file that the path leads to, so that a link stays a link.
fs::path target_of(const fs::path& path) {
    std::error_code error;
    const fs::path target = fs::weakly_canonical(path, error);
    return error ? path : target;
}

fs::path draft_of(const fs::path& target) {
    return target.parent_path() / (".muster-" + std::to_string(getpid()) + ".part");
}

/// Returns 0, or the number of the error.
int write_file(const fs::path& path, std::string_view bytes, bool durable) {
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0) return errno;
    int error = 0;
    while (!bytes.empty() && error == 0) {
        const ssize_t written = write(file, bytes.data(), bytes.size());
        if (written >= 0) bytes.remove_prefix(written);
        if (written < 0 && errno != EINTR) error = errno;
    }
    if (error == 0 && durable && fsync(file) != 0) error = errno;
    if (close(file) != 0 && error == 0) error = errno;
    return error;
}

} // namespace

void require_writable(const fs::path& path) {
    std::error_code ignored;
    int error = 0;
    if (fs::is_directory(path, ignored) || !path.has_filename()) {
        error = EISDIR;
    } else if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) {
        error = errno;
    } else if (!is_stream(path)) {
        const fs::path draft = draft_of(target_of(path));
        error = write_file(draft, "\n", false);
        fs::remove(draft, ignored);
    }
    if (error != 0) throw InputError(Place{}, failure(path, error), Problem::Kind::file_access);
}

void write_whole(const fs::path& path, std::string_view bytes) {
    int error = 0;
    if (is_stream(path)) {
        error = write_file(path, bytes, false);
    } else {
        const fs::path target = target_of(path);
        const fs::path draft = draft_of(target);
        std::error_code ignored;
        error = write_file(draft, bytes, true);
        if (const fs::file_status old = fs::status(target, ignored); fs::exists(old)) {
            fs::permissions(draft, old.permissions(), ignored);
        }
        if (error == 0 && rename(draft.c_str(), target.c_str()) != 0) error = errno;
        if (error != 0) fs::remove(draft, ignored);
    }
    if (error != 0) throw std::runtime_error(failure(path, error));
}

} // namespace muster
