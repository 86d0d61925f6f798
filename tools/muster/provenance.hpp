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
        /// It shows no sign of being one, but without a checksum or a stamp a change may not show.
        doubtful,
        untouched, ///< no person's work is in it
    };

    Kind kind = Kind::authored;
    std::string subject; ///< the kind of an input, and what it was made for. A result has none
};

/// Of these bytes, as if they were the file at the path.
Provenance provenance_of(const std::string& bytes, const std::filesystem::path& path);

/// Records the checksum of a file that was just written, in an extended attribute, since a result's
/// bytes must stay as they are printed. It does nothing where the file system has no attributes.
void stamp(const std::filesystem::path& path, std::string_view bytes);

} // namespace muster::cli
