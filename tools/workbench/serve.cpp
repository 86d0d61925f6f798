#include "tools/workbench/serve.hpp"

#include "sim/battles/workers.hpp"
#include "tools/workbench/browser_launch.hpp"
#include "tools/workbench/http_server.hpp"
#include "tools/workbench/routes.hpp"

#include <fmt/core.h>

#include <ostream>

namespace muster::workbench {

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
    remove_abandoned_launches();
    std::optional<BrowserLaunch> launch;
    if (!arguments.has("no-open")) launch.emplace(address);
    while (!console.interrupted) {
        std::this_thread::sleep_for(pause);
        if (launch) launch->follow(routes.page_was_opened());
    }
    launch.reset();
    console.defer_signals(false); // a second Ctrl-C does not wait for the history
    return cli::exit_done;
}

} // namespace muster::workbench
