#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace muster::cli {

/// Who wrote a file, as far as its contents show.
struct Provenance {
    enum class Kind : std::uint8_t {
        authored, ///< it may be an input that a person wrote or changed, or one that `init` made
        other,    ///< it is neither an input nor Muster's
        result,   ///< or an empty file
        // The inputs that Muster writes, with no sign of a change.
        prices,
        list,
        commander,
        roster,
        workbook,
        shipped_copy,
    };

    Kind kind = Kind::authored;
    /// No person's work is in it. Releases 1.0.0 and 1.1.0 left no checksum, so a number that was
    /// changed in one of their files does not show.
    bool certain = false;
    std::string catalogue; ///< the name and system of a workbook's
};

Provenance provenance_of(std::string bytes, const std::filesystem::path& path);

} // namespace muster::cli
