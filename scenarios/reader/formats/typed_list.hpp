#pragma once

#include "scenarios/reader/document/node.hpp"

namespace muster {

/// Whether the text is meant as a list, not as the name of one.
bool is_typed_list(std::string_view text);

/// The document for `8 orc-line, 2 orc-rifles`.
Node typed_list(std::string_view text);

/// The document for a list of one unit. The troop may have parts added: `orc-line+veteran`.
Node list_of_one(const std::string& troop);

} // namespace muster
