#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>

namespace muster::workbench {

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

private:
    void remove_file();

    std::filesystem::path folder_;
    int file_ = -1; ///< locked while it is open, which shows that its server is alive
    pid_t opener_ = 0;
};

/// Removes the files, and their folders, that were left by servers that were killed.
void remove_abandoned_launches();

} // namespace muster::workbench
