#include "tools/muster/provenance.hpp"

#include "reports/formats/formats.hpp"
#include "scenarios/reader/formats/toml.hpp"
#include "scenarios/reader/formats/workbook.hpp"
#include "scenarios/reader/layout/columns.hpp"
#include "scenarios/reader/loader/documents.hpp"
#include "sim/files/checksum.hpp"
#include "sim/files/workbook_writer.hpp"

#include <charconv>

namespace muster::cli {
namespace {

using Kind = Provenance::Kind;

/// The low half of the hash of each file that an earlier release shipped, and so could copy.
constexpr std::array<std::uint32_t, 67> once_shipped{
    0x041b69ca, 0x073b4286, 0x09bbddfc, 0x0b87bf0d, 0x0c98e682, 0x0d7d224c, 0x0dfdec75, 0x1348e1de,
    0x18d99c90, 0x19e58ccf, 0x1cae3f83, 0x2050e063, 0x25b28cab, 0x26694110, 0x26ea5070, 0x326a89fe,
    0x32d502db, 0x34124fcf, 0x369cbc7f, 0x39fd6f93, 0x43e66e07, 0x448d9114, 0x45dd1e73, 0x4c544984,
    0x56a034c1, 0x57a6e450, 0x61379bb5, 0x634c6b81, 0x6374935a, 0x6477c7ac, 0x67d0d11d, 0x6937463f,
    0x6d899536, 0x6e5ae1fd, 0x6ee37c43, 0x7dc13c0b, 0x850e33ac, 0x897e6535, 0x8a9e933b, 0xa384eeb8,
    0xa69c7fae, 0xae478a87, 0xb240f124, 0xb2aa11d6, 0xba279aeb, 0xbae3c349, 0xbb1a9207, 0xbe7a7cb5,
    0xbf217c1c, 0xc0538beb, 0xccd2e52d, 0xce290d9a, 0xdbfc97cc, 0xdcde70e7, 0xe4ae443f, 0xe8ea64c8,
    0xea0c55a2, 0xea5c366e, 0xeaa25cda, 0xecead3ae, 0xee257427, 0xf05745d9, 0xf40739ea, 0xf5b84135,
    0xf8c6952f, 0xfc7e0fea, 0xffdfaff5};

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts,
                               [&](std::string_view start) { return text.starts_with(start); });
}

Provenance workbook_provenance(std::string_view bytes, const Place& place) {
    if (!is_untouched_workbook(bytes)) return {};
    InputBudget budget;
    const std::unique_ptr<Workbook> workbook = open_workbook(bytes, place, budget);
    const Names& sheets = workbook->sheets();
    if (sheets.front() == "Summary") return {Kind::result, true};
    // Only a project's workbook has lists.
    if (!std::all_of(sheets.begin() + 1, sheets.end(), table_named)) return {};
    Names catalogue;
    for (const CellGrid game = workbook->read(0); const GridRow& row : game.rows) {
        if (is_among(row[0].text, {"system", "name"})) catalogue.push_back(row[1].text);
    }
    return {Kind::workbook, true, joined(catalogue, "\n")};
}

bool is_shipped_copy(std::string_view text) {
    return std::ranges::count(once_shipped, static_cast<std::uint32_t>(hash_of(text))) > 0 ||
           std::ranges::any_of(shipped_files(), [&](const ShippedFile& file) {
               return file.folder != "starter" && file.text == text;
           });
}

/// Each kind of result is known by words that it has had in every release. Only the pages of
/// `check`, `list`, `export` and `bench` do not name Muster's version.
bool is_result(const std::string& text) {
    const auto holds = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    if (text.starts_with('{')) return holds("\"command\":") && holds("\"run\":");
    if (text.starts_with("<!DOCTYPE html>"))
        return holds("content=\"default-src 'none'; style-src");
    const auto holds_any = [&](std::initializer_list<std::string_view> parts) {
        return std::ranges::any_of(parts, holds);
    };
    const std::string_view title = std::string_view(text).substr(0, text.find('\n'));
    if (title.ends_with(": price list")) return holds("  Points  ");
    if (holds("\n  count  line  ") && holds("\n  profile  ")) return true;
    if (holds("\nA valid ") && holds_any({" catalogue, with ", " scenario of ", " commander.\n"}))
        return true;
    return starts_with_any(text, {"section,item,measure,value,low,high\n",
                                  "\xEF\xBB\xBFsection,item,measure,value,low,high\n",
                                  "The troops and parts of ", "The specials of ",
                                  "The factions of ", "  [rules] key  ", "  [weights] key  "}) ||
           holds_any({"\n  - Muster ", "\nAll shipped profiles and points are ",
                      "\nThese weights depend on them: ", "\nThe signature is a hash of "});
}

/// The number that the text starts with, or -1.
int leading_number(std::string_view text) {
    int number = -1;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

/// Whether the comment's line is there only because the one before had no room for its first word.
bool continues_comment(const std::string& line, const std::string& before) {
    return display_width(before) + display_width(line.substr(1, line.find(' ', 2) - 1)) >
           report::text_width;
}

/// One list as `roster` lays it out: keys, lines that each have a profile and that add up to the
/// stated size, and then comments that end with the source.
bool is_whole_roster(std::span<const std::string> lines) {
    auto line =
        std::ranges::find_if_not(lines.begin() + 1, lines.end(), [](const std::string& text) {
            return starts_with_any(text, {"catalogue: ", "faction: ", "points limit: "});
        });
    const auto next_starts = [&](std::string_view start) {
        return line != lines.end() && line->starts_with(start);
    };
    const auto skip_blank = [&] { return line != lines.end() && (line++)->empty(); };
    if (!skip_blank()) return false;
    std::int64_t size = 0;
    while (line != lines.end() && leading_number(*line) >= 0) {
        size += leading_number(*line++);
        if (!next_starts("    # ")) return false;
        while (next_starts("    # ")) ++line;
    }
    if (!skip_blank() || !next_starts("# ") || leading_number(line->substr(2)) != size)
        return false;
    for (bool after_source = false; line != lines.end(); ++line) {
        if (line->empty()) continue;
        if (!line->starts_with("# ") || (after_source && !continues_comment(*line, line[-1])))
            return false;
        after_source = after_source || line->starts_with("# Source: ");
    }
    return true;
}

bool has_only_whole_rosters(const std::string& text) {
    const Names lines = split_exactly(text, '\n');
    for (auto first = lines.begin(); first != lines.end();) {
        const auto end = std::find_if(first + 1, lines.end(), [](const std::string& line) {
            return line.starts_with("++ ");
        });
        if (!is_whole_roster({first, end})) return false;
        first = end;
    }
    return true;
}

std::optional<Node> toml_in(const std::string& text) {
    try {
        InputBudget budget;
        return parse_toml(text, {}, budget);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

/// Releases 1.0.0 and 1.1.0 both signed as 1.0.0. Writing the document again would drop a comment
/// or a change of layout.
bool is_answer_of_release_1(const Node& document, const std::string& text) {
    const Node* source = document.find("source");
    return source != nullptr &&
           starts_with_any(source->text,
                           {"Prices fitted by Muster 1.0.0 ", "Prices balanced by Muster 1.0.0 ",
                            "Found by Muster 1.0.0 ", "Trained by Muster 1.0.0 "}) &&
           toml_text(document) == text;
}

Provenance text_provenance(const std::string& text, const std::filesystem::path& path) {
    const bool has_sum = has_checksum(text);
    if (has_sum && !matches_checksum(text)) return {};
    if (text.starts_with("++ "))
        return has_sum || has_only_whole_rosters(text) ? Provenance{Kind::roster, has_sum}
                                                       : Provenance{};
    if (is_shipped_copy(text)) return {Kind::shipped_copy, true};
    if (text.empty() || text == "\n") return {Kind::result, true};
    if (const std::optional<Node> document = toml_in(text)) {
        if (!has_sum && !is_answer_of_release_1(*document, text)) return {};
        const FileKind kind = kind_of(*document);
        if (kind == FileKind::catalogue) return {Kind::prices, has_sum};
        return {kind == FileKind::list ? Kind::list : Kind::commander, has_sum};
    }
    if (is_result(text)) return {Kind::result, true};
    const std::string extension = fold(path.extension().string());
    // One line of words alone holds no list and no table.
    const bool is_remark = text.find_first_of("0123456789=,") == std::string::npos &&
                           text.find('\n') >= text.size() - 1 && extension != ".toml";
    const bool is_no_input = is_among(extension, {".json", ".html"}) || is_remark;
    return {is_no_input ? Kind::other : Kind::authored};
}

} // namespace

Provenance provenance_of(std::string bytes, const std::filesystem::path& path) {
    try {
        if (is_workbook(bytes, {})) return workbook_provenance(bytes, Place::in(path.string()));
        std::erase(bytes, '\r'); // version control may have changed the line ends
        return text_provenance(bytes, path);
    } catch (const InputError&) {
        return {}; // all that Muster writes can be read
    }
}

} // namespace muster::cli
