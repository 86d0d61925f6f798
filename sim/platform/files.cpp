#include "sim/platform/platform.hpp"

#include "scenarios/reader/document/problems.hpp"
#include "scenarios/reader/document/text.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <charconv>
#include <csignal>
#include <cstring>
#include <fstream>
#include <optional>

namespace muster::platform {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view pending_lead = ".muster-";
constexpr const char* pending_extension = ".part";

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

/// Returns 0, or the number of the error.
int write_all(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(file, bytes.data(), bytes.size());
        if (written >= 0) bytes.remove_prefix(written);
        if (written < 0 && errno != EINTR) return errno;
    }
    return 0;
}

int write_stream(const fs::path& path, std::string_view bytes) {
    const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (file < 0) return errno;
    const int error = write_all(file, bytes);
    return close(file) != 0 && error == 0 ? errno : error;
}

/// A file that is written beside its target, and then takes its place. Where the file system
/// allows, it has no name until it is whole, so that even a killed process leaves nothing behind.
/// Its functions return 0, or the number of the error.
class PendingFile {
public:
    explicit PendingFile(fs::path target) : target_(std::move(target)) {}
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile() {
        if (file_ >= 0) close(file_);
        if (!name_.empty()) unlink(name_.c_str());
    }

    int write(std::string_view bytes) {
        constexpr int flags = O_WRONLY | O_CLOEXEC;
        if (access(open_files, X_OK) == 0)
            file_ = open((target_.parent_path() / ".").c_str(), flags | O_TMPFILE, 0666);
        if (file_ < 0) file_ = open(take_name(), flags | O_CREAT | O_EXCL, 0666);
        if (file_ < 0) return errno;
        if (struct stat old{}; stat(target_.c_str(), &old) == 0)
            fchmod(file_, old.st_mode & ALLPERMS);
        return write_all(file_, bytes);
    }

    int put_in_place() {
        if (fsync(file_) != 0) return errno;
        if (name_.empty()) {
            // A link cannot replace a file, so only a new one can do without a name on the way.
            if (link_as(target_.c_str())) return 0;
            if (!link_as(take_name())) return errno;
        }
        if (rename(name_.c_str(), target_.c_str()) != 0) return errno;
        name_.clear();
        return 0;
    }

private:
    static constexpr const char* open_files = "/proc/self/fd/";

    /// Each thread has its own, so a file of that name was left by one that has ended.
    const char* take_name() {
        name_ = target_.parent_path() /
                (std::string(pending_lead) + std::to_string(gettid()) + pending_extension);
        unlink(name_.c_str());
        return name_.c_str();
    }

    bool link_as(const char* name) const {
        const std::string self = open_files + std::to_string(file_);
        return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
    }

    fs::path target_;
    fs::path name_;
    int file_ = -1;
};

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
        error = PendingFile{target_of(path)}.write("\n");
    }
    if (error != 0) throw InputError(Place{}, failure(path, error), Problem::Kind::file_access);
}

void write_whole(const fs::path& path, std::string_view bytes) {
    int error = 0;
    const fs::path target = target_of(path);
    if (const std::optional<int> descriptor = descriptor_of(target)) {
        error = write_all(*descriptor, bytes); // opening it again would start from the top
    } else if (is_stream(path)) {
        error = write_stream(path, bytes);
    } else {
        PendingFile file{target};
        error = file.write(bytes);
        if (error == 0) error = file.put_in_place();
    }
    if (error != 0) throw std::runtime_error(failure(path, error));
}

void remove_unfinished_writes(const fs::path& folder) {
    std::error_code ignored;
    for (const fs::directory_entry& file : fs::directory_iterator(folder, ignored)) {
        const std::string name = file.path().filename().string();
        if (!name.starts_with(pending_lead) || !name.ends_with(pending_extension)) continue;
        pid_t writer = 0;
        std::from_chars(name.data() + pending_lead.size(), name.data() + name.size(), writer);
        if (writer > 0 && kill(writer, 0) != 0 && errno == ESRCH) fs::remove(file, ignored);
    }
}

std::string bytes_written_by(const std::function<void(const char* path)>& write) {
    std::string name = (fs::temp_directory_path() / "muster-XXXXXX").string();
    const int file = mkostemp(name.data(), O_CLOEXEC);
    if (file < 0) throw std::runtime_error(failure(name, errno));
    const std::unique_ptr<const int, void (*)(const int*)> closer{
        &file, [](const int* own) { close(*own); }};
    unlink(name.c_str());
    const std::string path = "/dev/fd/" + std::to_string(file);
    write(path.c_str());
    std::ifstream written(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(written), {}};
}

void set_attribute(const fs::path& path, const char* name, std::string_view value) {
    setxattr(path.c_str(), name, value.data(), value.size(), 0);
}

bool has_attribute(const fs::path& path, const char* name, std::string_view value) {
    std::string found(value.size(), '\0');
    return getxattr(path.c_str(), name, found.data(), found.size()) > 0 && found == value;
}

} // namespace muster::platform
