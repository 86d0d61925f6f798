#include "sim/files/whole_file.hpp"

#include "scenarios/reader/document/problems.hpp"
#include "scenarios/reader/document/text.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <charconv>
#include <cstring>
#include <optional>

namespace muster {
namespace {

namespace fs = std::filesystem;

std::string failure(const fs::path& path, int error) {
    return "cannot write " + quoted_path(path) + ": " + std::strerror(error);
}

/// The open descriptor that a path such as /dev/fd/1 stands for.
std::optional<int> descriptor_of(const fs::path& path) {
    std::error_code ignored;
    if (!fs::equivalent(path.parent_path(), "/dev/fd", ignored)) return std::nullopt;
    const std::string name = path.filename().string();
    int descriptor = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), descriptor);
    const bool whole = error == std::errc{} && end == name.data() + name.size();
    return whole ? std::optional{descriptor} : std::nullopt;
}

fs::path draft_of(const fs::path& target) {
    return target.parent_path() / (".muster-" + std::to_string(getpid()) + ".part");
}

/// Returns 0, or the number of the error.
int write_all(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(file, bytes.data(), bytes.size());
        if (written >= 0) bytes.remove_prefix(written);
        if (written < 0 && errno != EINTR) return errno;
    }
    return 0;
}

/// The same, for a whole file. A link that has the name of a draft must not lead it elsewhere.
int write_file(const fs::path& path, std::string_view bytes, bool durable, int flags = O_NOFOLLOW) {
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | flags, 0666);
    if (file < 0) return errno;
    int error = write_all(file, bytes);
    if (error == 0 && durable && fsync(file) != 0) error = errno;
    if (close(file) != 0 && error == 0) error = errno;
    return error;
}

} // namespace

fs::path target_of(fs::path path) {
    constexpr int most_links = 40; // as Linux has it
    std::error_code error;
    for (int links = 0; links < most_links && !descriptor_of(path); ++links) {
        const fs::path next = fs::read_symlink(path, error);
        if (error) break;
        path = path.parent_path() / next;
    }
    return path;
}

bool is_stream(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored) || descriptor_of(target_of(path));
}

void require_writable(const fs::path& path) {
    std::error_code ignored;
    int error = 0;
    if (fs::is_directory(path, ignored) || !path.has_filename()) {
        error = EISDIR;
    } else if (const std::optional<int> descriptor = descriptor_of(target_of(path))) {
        const int mode = fcntl(*descriptor, F_GETFL);
        if (mode < 0 || (mode & O_ACCMODE) == O_RDONLY) error = EBADF;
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
    const fs::path target = target_of(path);
    if (const std::optional<int> descriptor = descriptor_of(target)) {
        error = write_all(*descriptor, bytes); // opening it again would start from the top
    } else if (is_stream(path)) {
        error = write_file(path, bytes, false, 0);
    } else {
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
