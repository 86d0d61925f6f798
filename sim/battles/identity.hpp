#pragma once

#include "sim/battles/packing.hpp"

#include <map>
#include <optional>

namespace muster {

/// What a study was asked, as words under labels such as "seed" and "vary".
struct StudyTerms {
    std::map<std::string, std::string> terms;

    std::string packed() const;

    /// "seed: '2' there, '1' here", for each term in which another, as it was packed, differs.
    std::optional<std::string> difference_from(std::string_view other) const;
};

/// What two runs must share before they share battles.
struct Identity {
    StudyTerms study;
    std::uint64_t inputs = 0; ///< a hash of their values
    std::uint64_t build = 0;
};

/// Builds with the same fingerprint play the same battles. It is a hash of the source code, which
/// shows any change to a rule or a commander, and of a few battles, which show a compiler or a
/// processor that calculates differently.
std::uint64_t build_fingerprint();

/// The version, and a hash of the code and data that decide battles, without comments.
/// CMake writes it.
std::string_view source_digest();

} // namespace muster
