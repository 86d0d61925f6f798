#pragma once

#include "scenarios/reader/document/problems.hpp"

namespace muster {

/// What one input may still hold, with its tables and the files that it extends. A value takes
/// far more memory than its text, so the limit on a file's size is not enough.
class InputBudget {
public:
    static constexpr std::size_t max_values = 250'000;

    std::size_t values_left() const { return max_values - values_; }

    std::size_t bytes_left() const { return max_bytes - std::min(bytes_, max_bytes); }

    void spend_values(std::size_t count, const Place& place) {
        if (count > values_left()) refuse(place, "250,000 values");
        values_ += count;
    }
    void spend_bytes(std::size_t count, const Place& place) {
        bytes_ += count;
        if (bytes_ > max_bytes) refuse(place, "8 MiB");
    }

private:
    static constexpr std::size_t max_bytes = 8U << 20U;

    [[noreturn]] static void refuse(const Place& place, const std::string& limit) {
        throw InputError(place,
                         "an input may hold " + limit +
                             " at most, with its tables and the files that it extends",
                         Problem::Kind::over_limit);
    }

    std::size_t values_ = 0;
    std::size_t bytes_ = 0;
};

} // namespace muster
