#pragma once

#include "scenarios/reader/document/text.hpp"

#include <rapidcheck.h>

// Choices within a RapidCheck property, which shrink toward the first.
namespace muster::test {

inline int draw(int low, int high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

inline bool one_in(int times) { return draw(1, times) == times; }

inline std::string any_of(const Names& options) {
    return options[draw(0, static_cast<int>(options.size()) - 1)];
}

} // namespace muster::test
