#pragma once

#include <exception>

namespace muster {

/// A commander gave an order that the rules forbid. That is a fault in the commander.
class IllegalChoice : public std::exception {
public:
    const char* what() const noexcept override { return "a commander broke the rules"; }
};

} // namespace muster
