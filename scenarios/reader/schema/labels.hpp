#pragma once

#include "scenarios/reader/schema/fields.hpp"

namespace muster {

constexpr int max_tags = 16;

/// What any troop or part may be called, besides its name.
struct Labels {
    std::string title; ///< its name in print; empty if it has none
    Names tags;        ///< folded

    /// Reads `title`, and adds `tags` to those that it has.
    void read(Fields& fields) {
        title = fields.key("title", "Its name in print.").text().value_or(title);
        const Value given = fields.key(
            "tags", "Your own labels, for limits and specials to refer to, with + between them.");
        if (given.is_cleared()) tags.clear();
        for (const Value& tag : given.names(max_tags)) {
            if (const auto text = tag.text()) tags.push_back(fold(*text));
        }
    }
};

} // namespace muster
