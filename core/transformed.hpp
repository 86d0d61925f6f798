#pragma once

#include <functional>
#include <vector>

namespace muster {

/// What `function` gives for each of the items, in order. It may be a pointer to a member.
auto transformed(auto&& items, auto function) {
    std::vector<std::decay_t<decltype(std::invoke(function, *items.begin()))>> results;
    results.reserve(items.size());
    for (auto&& item : items) results.push_back(std::invoke(function, item));
    return results;
}

} // namespace muster
