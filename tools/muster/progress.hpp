#pragma once

#include "sim/battles/runner.hpp"
#include "tools/muster/program.hpp"

#include <chrono>

namespace muster::cli {

/// Progress on standard error: a bar on a terminal, and a line now and then anywhere else.
/// A short run shows nothing.
class Progress {
public:
    using Clock = std::chrono::steady_clock;

    explicit Progress(const Console& console) : console_(console) {}
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear(); }

    void update(const Runner::Progress& so_far, Clock::time_point now = Clock::now());
    void clear();

private:
    const Console& console_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point shown_ = start_;
    bool drawn_ = false;
};

} // namespace muster::cli
