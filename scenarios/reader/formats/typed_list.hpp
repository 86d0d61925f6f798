#pragma once

#include "scenarios/reader/document/node.hpp"

namespace muster {

/// So many of one troop. The troop may have parts added: `orc-line+veteran`.
struct Squad {
    int count = 1;
    std::string troop;

    auto operator<=>(const Squad&) const = default;
};
using Squads = std::vector<Squad>;

/// Whether the text is meant as a list, not as the name of one.
bool is_typed_list(std::string_view text);

/// The document for `8 orc-line, 2 orc-rifles`.
Node typed_list(std::string_view text);

/// The document for a list that a study has made up.
Node list_of(const Squads& squads);

/// The list as it would be typed.
std::string typed(const Squads& squads);

} // namespace muster
