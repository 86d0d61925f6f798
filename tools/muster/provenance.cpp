#include "tools/muster/provenance.hpp"

#include "reports/files/checksum.hpp"
#include "reports/files/workbook_writer.hpp"
#include "reports/formats/formats.hpp"
#include "scenarios/reader/formats/toml.hpp"
#include "scenarios/reader/formats/workbook.hpp"
#include "scenarios/reader/loader/documents.hpp"
#include "scenarios/reader/loader/workbook_inputs.hpp"
#include "scenarios/reader/sheets/columns.hpp"
#include "sim/platform/platform.hpp"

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

/// Users' files hold it, so it is permanent.
constexpr const char* stamp_attribute = "user.muster.checksum";

std::string stamp_for(std::string_view bytes) { return std::to_string(hash_of(bytes)); }

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts,
                               [&](std::string_view start) { return text.starts_with(start); });
}

Provenance workbook_provenance(std::string_view bytes, const Place& place) {
    if (!is_untouched_workbook(bytes)) return {};
    InputBudget budget;
    const std::unique_ptr<Workbook> workbook = open_workbook(bytes, place, budget);
    const Names& sheets = workbook->sheets();
    if (sheets.front() == "Summary") return {Kind::untouched};
    // An export replaces one that has the same scenarios. Only a project's workbook has lists.
    Names subject = scenario_sheets(*workbook, place, budget);
    const auto is_exported = [&](const std::string& sheet) {
        return table_named(sheet) != nullptr || sheet == formula_sheet_name ||
               is_among(sheet, subject);
    };
    if (!std::all_of(sheets.begin() + 1, sheets.end(), is_exported)) return {};
    subject.insert(subject.begin(), "workbook");
    for (const CellGrid game = workbook->read(0); const GridRow& row : game.rows) {
        if (is_among(row[0].text, {"system", "name"})) subject.push_back(row[1].text);
    }
    return {Kind::untouched, joined(subject, "\n")};
}

bool is_shipped_copy(std::string_view text) {
    return std::ranges::count(once_shipped, static_cast<std::uint32_t>(hash_of(text))) > 0 ||
           std::ranges::any_of(shipped_files(), [&](const ShippedFile& file) {
               return file.folder != "starter" && file.text == text;
           });
}

/// Whether a line of a result's Basis section names a release, as in "Muster 1.0.0, Flintloque."
bool has_signature(std::string_view lines) {
    constexpr std::string_view lead = "\n  - Muster ";
    const std::size_t basis = lines.find("\n\nBasis\n  - ");
    for (std::size_t at = lines.find(lead, basis); at != std::string_view::npos;
         at = lines.find(lead, at + 1)) {
        const std::string_view rest = lines.substr(at + lead.size());
        const std::size_t end = rest.find_first_not_of("0123456789.");
        if (std::ranges::count(rest.substr(0, end), '.') == 2 && end != std::string_view::npos &&
            rest[end] == ',')
            return true;
    }
    return false;
}

/// Whether the text has the layout that some kind of result has had in every release. A person may
/// have changed it or written around it. Only `check`, `list`, `export` and `bench` do not sign.
bool holds_result(const std::string& text) {
    const std::string lines = '\n' + text;
    const auto holds = [&](std::string_view part) { return lines.find(part) != std::string::npos; };
    const auto holds_any = [&](std::initializer_list<std::string_view> parts) {
        return std::ranges::any_of(parts, holds);
    };
    if (holds("\n{\n") && holds("\n  \"command\": ") && holds("\n  \"run\": ")) return true;
    if (holds("\n<!DOCTYPE html>\n") && holds("content=\"default-src 'none'; style-src"))
        return true;
    if (holds(": price list\n\n") && holds("\nSource: ") && holds("  Points  ")) return true;
    if (holds("\n  count  line  ") && holds("\n  profile  ")) return true;
    if (holds_any({"\nA valid Flintloque ", "\nA valid Basic Baroque "}) &&
        holds_any({" catalogue, with ", " scenario of ", " commander.\n"}))
        return true;
    if (holds_any({"\nThe troops and parts of ", "\nThe specials of ", "\nThe factions of "}) &&
        holds_any({"\n\n  troop  ", "\n\n  special rule  ", "\n\n  faction\n"}))
        return true;
    return has_signature(lines) ||
           holds_any({"\nsection,item,measure,value,low,high\n",
                      "\n\xEF\xBB\xBFsection,item,measure,value,low,high\n", "\n  [rules] key  ",
                      "\n  [weights] key  ", "\n\nAll shipped profiles and points are house values",
                      "\nThese weights depend on them: ",
                      "\n\nThe signature is a hash of these battles' results."});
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

/// The catalogue that an answer was made for. A commander names it only in its source.
std::string subject_of(const Node& answer) {
    const auto text_at = [&](const char* key) {
        const Node* node = answer.find(key);
        return node != nullptr ? node->text : "";
    };
    const FileKind kind = kind_of(answer);
    if (kind == FileKind::catalogue) return text_at("name") + '\n' + text_at("extends");
    if (kind == FileKind::list) return text_at("catalogue");
    const std::string source = text_at("source");
    const std::string lead = source.substr(0, source.rfind(", in "));
    return lead.substr(std::min(lead.find(" on "), lead.size()));
}

Provenance text_provenance(const std::string& text, const std::filesystem::path& path) {
    const bool has_sum = has_checksum(text);
    if (has_sum && !matches_checksum(text)) return {};
    const Kind by_sum = has_sum ? Kind::untouched : Kind::doubtful;
    if (text.starts_with("++ "))
        return has_sum || has_only_whole_rosters(text) ? Provenance{by_sum, "roster"}
                                                       : Provenance{};
    if (is_shipped_copy(text)) return {Kind::untouched, "shipped"};
    if (text.empty() || text == "\n") return {Kind::untouched};
    InputBudget budget;
    if (Node document; problems_in([&] { document = parse_toml(text, {}, budget); }).empty()) {
        if (!has_sum && !is_answer_of_release_1(document, text)) return {};
        return {by_sum, kind_name(kind_of(document)) + '\n' + subject_of(document)};
    }
    if (holds_result(text)) return {Kind::doubtful};
    const std::string extension = fold(path.extension().string());
    // One line of words alone holds no list and no table.
    const bool is_remark = text.find_first_of("0123456789=,") == std::string::npos &&
                           text.find('\n') >= text.size() - 1 && extension != ".toml";
    const bool is_no_input = is_among(extension, {".json", ".html"}) || is_remark;
    return {is_no_input ? Kind::doubtful : Kind::authored};
}

Provenance content_provenance(std::string bytes, const std::filesystem::path& path) {
    try {
        if (is_workbook(bytes, {})) return workbook_provenance(bytes, Place::in(path.string()));
        std::erase(bytes, '\r'); // version control may have changed the line ends
        return text_provenance(bytes, path);
    } catch (const InputError&) {
        return {}; // all that Muster writes can be read
    }
}

} // namespace

Provenance provenance_of(const std::string& bytes, const std::filesystem::path& path) {
    Provenance found = content_provenance(bytes, path);
    // Every input that Muster writes is known by its contents, so what else it stamped is a result.
    if (found.kind != Kind::untouched &&
        platform::has_attribute(path, stamp_attribute, stamp_for(bytes)))
        return {Kind::untouched};
    return found;
}

void stamp(const std::filesystem::path& path, std::string_view bytes) {
    platform::set_attribute(path, stamp_attribute, stamp_for(bytes));
}

} // namespace muster::cli
