#include "scenarios/reader/formats/archive.hpp"

#include <zip.h>

#include <algorithm>
#include <charconv>

namespace muster {
namespace {

/// With the parts that are never read, such as pictures and skipped sheets.
constexpr std::uint64_t max_unpacked_bytes = 64U << 20U;
constexpr std::size_t max_text_bytes = 4U << 20U;
/// A parsed tag takes far more memory than its text.
constexpr std::ptrdiff_t max_tags_and_attributes = 1'000'000;

std::string_view without_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

/// Some programs write a backslash for each slash.
std::string comparable_part_name(std::string_view name) {
    std::string plain = "/";
    for (std::size_t at = 0; at < name.size(); ++at) {
        auto sign = static_cast<unsigned char>(name[at]);
        const char* hex = name.data() + at + 1;
        if (unsigned char code = 0; sign == '%' && at + 2 < name.size() &&
                                    std::from_chars(hex, hex + 2, code, 16).ptr == hex + 2) {
            sign = code;
            at += 2;
        }
        if (sign >= 'A' && sign <= 'Z') sign += 'a' - 'A';
        plain += static_cast<char>(sign == '\\' ? '/' : sign);
    }
    return std::filesystem::path(plain).lexically_normal().relative_path().generic_string();
}

} // namespace

Archive::Archive(std::string bytes, Place file, InputBudget& budget)
    : bytes_(std::move(bytes)), file_(std::move(file)), budget_(&budget),
      zip_(nullptr, zip_discard) {
    zip_source_t* source = zip_source_buffer_create(bytes_.data(), bytes_.size(), 0, nullptr);
    zip_error_t error;
    zip_error_init(&error);
    zip_.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    if (!zip_) {
        zip_source_free(source);
        refuse_as_damaged(cause);
    }
    std::uint64_t unpacked = 0;
    for (zip_int64_t at = 0; at < zip_get_num_entries(zip_.get(), 0); ++at) {
        zip_stat_t part{};
        zip_stat_index(zip_.get(), at, 0, &part);
        unpacked += std::min(part.size, max_unpacked_bytes + 1);
        if (unpacked > max_unpacked_bytes)
            refuse_size("a whole workbook may unpack to 64 MiB at most");
        if (part.name != nullptr) entries_.emplace(comparable_part_name(part.name), at);
    }
}

Archive::~Archive() = default;

bool Archive::has(const std::string& part) const {
    return entries_.contains(comparable_part_name(part));
}

/// The size that the archive states is not trusted.
std::string Archive::unpack(const std::string& part) {
    const auto [entry, end] = entries_.equal_range(comparable_part_name(part));
    if (entry == end) refuse_as_damaged(in_quotes(part) + " is missing");
    if (std::next(entry) != end) refuse_as_damaged(in_quotes(part) + " is there twice");
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen_index(zip_.get(), entry->second, 0), zip_fclose);
    if (!file) refuse_as_damaged(in_quotes(part) + ": " + zip_strerror(zip_.get()));
    std::string text;
    std::array<char, 1U << 16U> block{};
    while (const zip_int64_t size = zip_fread(file.get(), block.data(), block.size())) {
        if (size < 0) refuse_as_damaged(in_quotes(part) + ": " + zip_file_strerror(file.get()));
        text.append(block.data(), size);
        if (text.size() > budget_->bytes_left())
            refuse_size("an input may hold 8 MiB at most, with its sheets unpacked");
    }
    budget_->spend_bytes(text.size(), file_);
    return text;
}

pugi::xml_document Archive::xml(const std::string& part) {
    const std::string text = unpack(part);
    if (std::ranges::count(text, '<') + std::ranges::count(text, '=') > max_tags_and_attributes)
        refuse_size("a part of it may have 1,000,000 XML tags and attributes at most");
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata);
    if (!result) refuse_as_damaged(in_quotes(part) + ": " + result.description());
    return document;
}

void Archive::spend_text(std::size_t bytes, const Place& sheet) {
    text_bytes_ += bytes;
    if (text_bytes_ > max_text_bytes)
        throw over_limit(sheet, "a workbook's cells may hold 4 MiB of text at most");
}

void Archive::refuse_size(const std::string& limit) const {
    throw over_limit(file_, "this workbook is too large: " + limit);
}

void Archive::refuse_as_damaged(const std::string& cause) const {
    throw malformed(
        file_, "this workbook is damaged (" + cause +
                   "). Open it in your spreadsheet program, and save it again as .xlsx or .ods");
}

std::string_view local_name(pugi::xml_node node) { return without_prefix(node.name()); }

bool is_element(pugi::xml_node node, std::string_view name) { return local_name(node) == name; }

pugi::xml_node child_element(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node child) { return is_element(child, name); });
}

std::vector<pugi::xml_node> elements_of(pugi::xml_node parent, std::string_view name) {
    std::vector<pugi::xml_node> found;
    for (const pugi::xml_node child : parent) {
        if (is_element(child, name)) found.push_back(child);
    }
    return found;
}

std::string element_text(pugi::xml_node element) {
    std::string text;
    for (const pugi::xml_node piece : element) text += piece.value();
    return text;
}

pugi::xml_attribute attribute_of(pugi::xml_node node, std::string_view name) {
    return node.find_attribute(
        [&](pugi::xml_attribute attribute) { return without_prefix(attribute.name()) == name; });
}

pugi::xml_node next_within(pugi::xml_node root, pugi::xml_node node, bool into_children) {
    if (into_children && !node.first_child().empty()) return node.first_child();
    while (node != root && node.next_sibling().empty()) node = node.parent();
    return node == root ? pugi::xml_node{} : node.next_sibling();
}

} // namespace muster
