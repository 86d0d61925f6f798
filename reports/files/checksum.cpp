#include "reports/files/checksum.hpp"

#include "scenarios/reader/document/text.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

/// Users' files hold it, so it is permanent.
constexpr std::string_view checksum_lead = "\n# Written by Muster, with checksum ";

} // namespace

std::string with_checksum(const std::string& text) {
    return fmt::format("{}{}{:016x}\n", text, checksum_lead, hash_of(text));
}

bool has_checksum(std::string_view text) {
    return text.find(checksum_lead) != std::string_view::npos;
}

bool matches_checksum(std::string_view text) {
    return text == with_checksum(std::string(text.substr(0, text.rfind(checksum_lead))));
}

} // namespace muster
