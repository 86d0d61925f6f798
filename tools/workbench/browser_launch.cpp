#include "tools/workbench/browser_launch.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>

namespace muster::workbench {
namespace {

namespace fs = std::filesystem;

constexpr const char* redirect_file = "workbench.html";

/// A new folder that only this user can enter, or an empty path. A browser in a snap's sandbox
/// reads the home folder, but neither what is hidden there nor the system's temporary folder.
fs::path private_folder() {
    std::error_code ignored;
    const char* home = std::getenv("HOME");
    for (const fs::path& parent :
         {fs::path(home != nullptr ? home : ""), fs::temp_directory_path(ignored)}) {
        std::string folder = (parent / "muster-opening-XXXXXX").string();
        if (!parent.is_absolute() || mkdtemp(folder.data()) == nullptr) continue;
        // Some file systems have no permissions.
        if ((fs::status(folder, ignored).permissions() & fs::perms::all) == fs::perms::owner_all)
            return folder;
        fs::remove(folder, ignored);
    }
    return {};
}

bool write_redirect(const fs::path& path, const std::string& address) {
    std::ofstream file{path};
    std::error_code error;
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write, error);
    file << fmt::format("<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>Muster</title>\n"
                        "<meta http-equiv=\"refresh\" content=\"0; url={0}\">\n"
                        "<a href=\"{0}\">Open the workbench</a>\n",
                        address);
    return !error && file.flush();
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
    if (!folder_.empty() && write_redirect(folder_ / redirect_file, address))
        opener_ = open_on_desktop(folder_ / redirect_file);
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
    std::error_code ignored;
    fs::remove(folder_ / redirect_file, ignored);
    fs::remove(folder_, ignored);
    folder_.clear();
}

} // namespace muster::workbench
