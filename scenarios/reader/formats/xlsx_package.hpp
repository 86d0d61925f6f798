#pragma once

#include "scenarios/reader/formats/archive.hpp"

// How the parts of an .xlsx file refer to each other, and spell their text.
namespace muster {

/// A link from one part to another, as in ECMA-376 part 2.
struct PartRelationship {
    std::string id;
    std::string type; ///< the last word of its address, which transitional and strict files share
    std::string part;
};

/// Those of a part, or of the whole package if `source` is empty.
std::vector<PartRelationship> relationships_of(Archive& archive, const std::string& source);

/// Reads each `_x0020_` as the UTF-16 code that it stands for.
std::string without_xlsx_escapes(std::string_view text);

} // namespace muster
