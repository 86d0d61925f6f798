#include "tools/workbench/serve.hpp"

#include "sim/runner/workers.hpp"
#include "tools/workbench/http_server.hpp"
#include "tools/workbench/routes.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <ostream>

namespace muster::workbench {
namespace {

/// Asks the desktop to open the address. Returns the process that does so, or 0.
pid_t open_browser(std::string address) {
    std::string program = "xdg-open";
    const std::array words{program.data(), address.data(), static_cast<char*>(nullptr)};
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

int serve(const cli::Arguments& arguments, const cli::Console& console) {
    constexpr int token_digits = 32;
    constexpr std::chrono::milliseconds pause{50};
    const auto port = static_cast<int>(arguments.whole("port", {0, 65'535}).value_or(0));
    const auto threads = static_cast<int>(
        arguments.whole("threads", {1, most_threads}).value_or(available_threads()));
    const std::string token = random_digits(token_digits);
    Routes routes{joined(arguments.operands(), ""), token, threads};
    const HttpServer server{port, token,
                            [&](const HttpRequest& request) { return routes.answer(request); }};

    console.defer_signals(true);
    const std::string address =
        fmt::format("http://{}:{}/?token={}", loopback, server.port(), token);
    console.out << address << '\n' << std::flush;
    if (!arguments.has("quiet"))
        console.err << "muster: the workbench is at that address. Open it in a browser, if none "
                       "opens by itself. Ctrl-C stops it\n";
    const pid_t opener = arguments.has("no-open") ? 0 : open_browser(address);
    while (!console.interrupted) {
        std::this_thread::sleep_for(pause);
        if (opener != 0) waitpid(opener, nullptr, WNOHANG);
    }
    console.defer_signals(false); // a second Ctrl-C does not wait for the history
    return cli::exit_done;
}

} // namespace muster::workbench
