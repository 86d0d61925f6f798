#include "tools/muster/serve.hpp"

#include "sim/platform/platform.hpp"
#include "tools/workbench/routes.hpp"

#include <fmt/core.h>

#include <ostream>

namespace muster::cli {

int serve(const app::Request& request, int threads, const Console& console) {
    using namespace workbench;
    constexpr int token_digits = 32;
    constexpr std::chrono::milliseconds pause{50};
    const auto port = static_cast<int>(request.whole("port").value_or(0));

    const std::string token = random_digits(token_digits);
    const HttpServer::Handler routes = routes_for(joined(request.operands(), ""), token, threads);
    std::atomic<bool> page_was_opened = false;
    const auto answer = [&](const HttpRequest& asked) {
        if (asked.method == "GET" && asked.path == "/") page_was_opened = true;
        return routes(asked);
    };
    const HttpServer server{port, token, answer};

    console.defer_signals(true);
    const std::string address =
        fmt::format("http://{}:{}/?token={}", loopback, server.port(), token);
    console.out << address << '\n' << std::flush;
    if (!request.has("quiet"))
        console.err << "muster: the workbench is at that address. Open it in a browser, if none "
                       "opens by itself. Ctrl-C stops it\n";
    platform::BrowserLaunch::remove_abandoned();
    std::optional<platform::BrowserLaunch> launch;
    if (!request.has("no-open")) launch.emplace(address);
    while (!console.interrupted) {
        platform::sleep_for(pause);
        if (launch) launch->follow(page_was_opened);
    }
    launch.reset();
    console.defer_signals(false); // a second Ctrl-C does not wait for the history
    return exit_done;
}

} // namespace muster::cli
