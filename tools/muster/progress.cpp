#include "tools/muster/progress.hpp"

#include "reports/numbers.hpp"
#include "tools/app/outputs.hpp"

#include <fmt/core.h>

#include <ostream>
#include <utility>

namespace muster::cli {

using namespace std::chrono_literals;

void Progress::update(const Runner::Progress& so_far, Clock::time_point now) {
    const auto [played, expected, reused] = so_far;
    const auto first_pause = drawn_ ? 100ms : 500ms;
    if (played == reused || now - shown_ < (console_.err_is_terminal ? first_pause : 10s)) return;
    shown_ = now;
    const double share =
        static_cast<double>(played) / static_cast<double>(std::max(expected, played));
    const std::string words =
        fmt::format("{:3.0f}%  {} battles, about {} left", std::floor(100 * share),
                    report::grouped(played), app::time_left(so_far, now - start_));
    if (!console_.err_is_terminal) {
        console_.err << words << '\n';
        return;
    }
    constexpr int width = 30;
    const auto filled = static_cast<std::size_t>(share * width);
    console_.err << fmt::format("\r[{:<{}}] {}\x1B[K", std::string(filled, '#'), width, words)
                 << std::flush;
    drawn_ = true;
}

void Progress::clear() {
    if (std::exchange(drawn_, false)) console_.err << "\r\x1B[K" << std::flush;
}

} // namespace muster::cli
