#include "scenarios/reader/formats/xlsx_package.hpp"

#include <utf8proc.h>

#include <array>
#include <charconv>
#include <optional>

namespace muster {
namespace {

constexpr std::size_t xlsx_escape_size = 7;

std::optional<int> leading_xlsx_escape(std::string_view text) {
    if (text.size() < xlsx_escape_size || !text.starts_with("_x") || text[6] != '_')
        return std::nullopt;
    std::uint16_t code = 0;
    const char* last = text.data() + 6;
    if (std::from_chars(text.data() + 2, last, code, 16).ptr != last) return std::nullopt;
    return code;
}

} // namespace

std::vector<PartRelationship> relationships_of(Archive& archive, const std::string& source) {
    const std::size_t name = source.find_last_of("/\\") + 1;
    const std::string folder = source.substr(0, name);
    const std::string part = folder + "_rels/" + source.substr(name) + ".rels";
    std::vector<PartRelationship> found;
    if (!archive.has(part)) return found;
    const pugi::xml_document links = archive.xml(part);
    for (const pugi::xml_node link : elements_of(links.document_element(), "Relationship")) {
        if (std::string_view{link.attribute("TargetMode").value()} == "External") continue;
        const std::string type = link.attribute("Type").value();
        const std::string target = link.attribute("Target").value();
        found.push_back({link.attribute("Id").value(), type.substr(type.rfind('/') + 1),
                         target.find_first_of("/\\") == 0 ? target : folder + target});
    }
    return found;
}

std::string without_xlsx_escapes(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        std::optional<int> code = leading_xlsx_escape(text);
        if (!code) result += text[0];
        text.remove_prefix(code ? xlsx_escape_size : 1);
        if (!code) continue;
        const int next = leading_xlsx_escape(text).value_or(0);
        if ((*code & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            code = 0x10000 + (*code & 0x3FF) * 0x400 + (next & 0x3FF);
            text.remove_prefix(xlsx_escape_size);
        }
        std::array<utf8proc_uint8_t, 4> bytes{};
        result.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(*code, bytes.data()));
    }
    return result;
}

} // namespace muster
