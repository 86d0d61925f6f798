#include "sim/platform/platform.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>

namespace muster::platform {
namespace {

namespace fs = std::filesystem;

constexpr const char* redirect_file = "workbench.html";
constexpr std::string_view folder_lead = "muster-opening-";
constexpr std::string_view redirect_lead =
    "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>Muster</title>\n<meta "
    "http-equiv=\"refresh\" ";

/// Where the folder may be, best first. A browser in a snap's sandbox reads the home folder, but
/// neither what is hidden there nor the system's temporary folder.
std::array<fs::path, 2> parent_folders() {
    std::error_code ignored;
    const char* home = std::getenv("HOME");
    return {fs::path(home != nullptr ? home : ""), fs::temp_directory_path(ignored)};
}

/// A new folder that only this user can enter, or an empty path.
fs::path private_folder() {
    std::error_code ignored;
    for (const fs::path& parent : parent_folders()) {
        std::string folder = (parent / folder_lead).string() + "XXXXXX";
        if (!parent.is_absolute() || mkdtemp(folder.data()) == nullptr) continue;
        // Some file systems have no permissions.
        if ((fs::status(folder, ignored).permissions() & fs::perms::all) == fs::perms::owner_all)
            return folder;
        fs::remove(folder, ignored);
    }
    return {};
}

/// The file is locked before it has any text, so a live program's never looks abandoned.
bool is_abandoned(const fs::path& folder) {
    const fs::path path = folder / redirect_file;
    std::error_code ignored;
    if (!fs::is_regular_file(fs::symlink_status(path, ignored))) return false;
    std::string lead(redirect_lead.size(), '\0');
    std::ifstream{path}.read(lead.data(), std::ssize(lead));
    return lead == redirect_lead && !is_locked(path);
}

/// The folder stays if anything else has been put in it.
void remove_redirect(const fs::path& folder) {
    std::error_code ignored;
    fs::remove(folder / redirect_file, ignored);
    fs::remove(folder, ignored);
}

/// Returns the process that opens it, or 0.
pid_t open_on_desktop(std::string path) {
    std::string program = "xdg-open";
    const std::array words{program.data(), path.data(), static_cast<char*>(nullptr)};
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&quiet, stream, "/dev/null", O_RDWR, 0);
    // In a group of its own, the browser outlives the Ctrl-C that stops the workbench.
    posix_spawnattr_t apart;
    posix_spawnattr_init(&apart);
    posix_spawnattr_setflags(&apart, POSIX_SPAWN_SETPGROUP);
    pid_t process = 0;
    const int error =
        posix_spawnp(&process, program.c_str(), &quiet, &apart, words.data(), environ);
    posix_spawnattr_destroy(&apart);
    posix_spawn_file_actions_destroy(&quiet);
    return error == 0 ? process : 0;
}

} // namespace

BrowserLaunch::BrowserLaunch(const std::string& address) : folder_(private_folder()) {
    if (folder_.empty()) return;
    const fs::path path = folder_ / redirect_file;
    std::ofstream file{path};
    std::error_code ignored;
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write, ignored);
    lock_.emplace(path);
    file << fmt::format("{0}content=\"0; url={1}\">\n<a href=\"{1}\">Open the workbench</a>\n",
                        redirect_lead, address);
    file.close();
    if (file) opener_ = open_on_desktop(path);
    if (opener_ == 0) remove_file();
}

BrowserLaunch::~BrowserLaunch() { remove_file(); }

void BrowserLaunch::follow(bool page_is_open) {
    // An opener that succeeds may end before the browser has read the file.
    int status = 0;
    if (opener_ != 0 && waitpid(opener_, &status, WNOHANG) != 0) opener_ = 0;
    if (page_is_open || status != 0) remove_file();
}

void BrowserLaunch::remove_file() {
    if (folder_.empty()) return;
    lock_.reset();
    remove_redirect(folder_);
    folder_.clear();
}

void BrowserLaunch::remove_abandoned() {
    for (const fs::path& parent : parent_folders()) {
        std::error_code error;
        for (fs::directory_iterator entry{parent, error}; entry != fs::directory_iterator{};
             entry.increment(error)) {
            const fs::path& folder = entry->path();
            if (folder.filename().string().starts_with(folder_lead) && !entry->is_symlink(error) &&
                is_abandoned(folder))
                remove_redirect(folder);
        }
    }
}

} // namespace muster::platform
