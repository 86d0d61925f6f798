#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace muster::cli {

/// Who wrote a file, as far as its contents and its stamp show.
struct Provenance {
    enum class Kind : std::uint8_t {
        authored, ///< it may be an input that a person wrote or changed, or one that `init` made
        other,    ///< it is neither an input nor Muster's
        result,   ///< changed or not, or an empty file
        // The inputs that Muster writes, with no sign of a change.
        prices,
        list,
        commander,
        roster,
        workbook,
        shipped_copy,
    };

    Kind kind = Kind::authored;
    /// No person's work is in it. Without a checksum or a stamp, a changed number does not show.
    bool certain = false;
    std::string subject; ///< what a workbook, prices, a list or a commander was made for
};

/// Of these bytes, as if they were the file at the path.
Provenance provenance_of(const std::string& bytes, const std::filesystem::path& path);

/// Records the checksum of a file that was just written, in an extended attribute, since a result's
/// bytes must stay as they are printed. It does nothing where the file system has no attributes.
void stamp(const std::filesystem::path& path, std::string_view bytes);

} // namespace muster::cli
