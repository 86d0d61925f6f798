#include "sim/inputs/playtest_files.hpp"

#include "scenarios/reader/formats/typed_list.hpp"
#include "scenarios/reader/formats/workbook.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace muster {
namespace {

constexpr std::size_t max_named_files = 256;
constexpr std::string_view shipped_prefix = "shipped:";

/// No list or scenario is larger, so such a file is not opened for its title.
bool may_have_title(const std::filesystem::path& file) {
    constexpr std::uintmax_t most_bytes = 256U << 10U;
    std::error_code ignored;
    return !has_workbook_extension(file) && std::filesystem::file_size(file, ignored) <= most_bytes;
}

bool may_be_of_kind(const std::filesystem::path& file, FileKind kind) {
    const std::string extension = fold(file.extension().string());
    return extension == ".toml" ||
           (kind == FileKind::list &&
            is_among(extension, {".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".ods"}));
}

/// A path that cannot be taken for a shipped name.
std::string request_path(const std::filesystem::path& path) {
    const std::filesystem::path normal = path.lexically_normal();
    return (normal.has_extension() || normal.has_parent_path() ? normal : "." / normal).string();
}

/// A cell may name a sheet with or without its `#`.
std::string path_of_sheet(const Place& workbook, const std::string& name) {
    return *workbook.file + (name.starts_with('#') ? "" : "#") + name;
}

} // namespace

PlaytestFiles::PlaytestFiles(FileKind kind, Place log, const Names& sheets,
                             const Documents& documents)
    : kind_(kind), log_(std::move(log)), probe_(documents.fresh()) {
    const std::filesystem::path path = *log_.file;
    for (const std::string& sheet : sheets)
        sheets_.push_back({path_of_sheet(log_, "#" + sheet), fold(sheet)});
    std::error_code ignored;
    const std::filesystem::path folder = path.parent_path();
    for (const auto& entry :
         std::filesystem::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        const std::filesystem::path name = entry.path().filename();
        if (name != path.filename() && may_be_of_kind(name, kind) && entry.is_regular_file(ignored))
            files_.push_back({request_path(folder / name), fold(name.stem().string())});
    }
    std::ranges::sort(files_, {}, &Own::name);
}

int PlaytestFiles::add(const std::string& name, const Place& place) {
    const auto found = std::ranges::find(names_, name);
    if (found != names_.end()) return static_cast<int>(found - names_.begin());
    if (names_.size() == max_named_files)
        throw over_limit(place, fmt::format("the games may have {} different {}s at most",
                                            max_named_files, kind_name(kind_)));
    names_.push_back(name);
    places_.push_back(place);
    return static_cast<int>(names_.size()) - 1;
}

int PlaytestFiles::add(const Node& cell) {
    auto known = spellings_.find(cell.text);
    if (known == spellings_.end())
        known = spellings_.emplace(cell.text, Spelling{resolve(cell), cell.place}).first;
    return add(known->second.name, cell.place);
}

bool PlaytestFiles::is_name(const Node& cell) {
    const Reference reference = Reference::in(cell);
    const std::string& text = reference.name;
    const std::filesystem::path path = reference.folder / text;
    std::error_code ignored;
    return fold(text).starts_with(shipped_prefix) || find_shipped(text, kind_, "") != nullptr ||
           !own_called(text).empty() ||
           (may_be_of_kind(path, kind_) && std::filesystem::is_regular_file(path, ignored) &&
            title_of({request_path(path), ""}));
}

std::string PlaytestFiles::resolve(const Node& cell) {
    const Reference reference = Reference::in(cell);
    const std::string& text = reference.name;
    if (fold(text).starts_with(shipped_prefix)) {
        const std::string name = clean(text.substr(text.find(':') + 1));
        if (const ShippedFile* file = find_shipped(name, kind_, ""))
            return std::string(file->name());
        throw InputError(cell.place, unknown(kind_name(kind_), name, shipped_names(kind_)),
                         Problem::Kind::unknown_name);
    }
    const std::filesystem::path path = reference.folder / text;
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path, ignored)) return request_path(path);
    const Names own = own_called(text);
    if (own.size() == 1) return own[0];
    if (!own.empty()) {
        throw InputError(cell.place,
                         fmt::format("{} may be {}. Write the whole name of the file or sheet",
                                     in_quotes(text), listed(transformed(own, quoted_path), "or")));
    }
    if (const ShippedFile* file = find_shipped(text, kind_, "")) return std::string(file->name());
    if (kind_ == FileKind::list && is_typed_list(text)) return text;
    if (path.has_extension()) return request_path(path);
    // The loader's refusal then offers the nearest sheet.
    return sheets_.empty() ? text : path_of_sheet(log_, text);
}

Names PlaytestFiles::own_called(const std::string& text) {
    const std::string id = fold(text);
    const std::string sheet = text.substr(text.starts_with('#') ? 1 : 0);
    Names found;
    const auto try_each = [&](const std::vector<Own>& candidates, const auto& fits) {
        if (!found.empty()) return;
        for (const Own& own : candidates) {
            if (fits(own)) found.push_back(own.name);
        }
    };
    try_each(sheets_, [&](const Own& own) { return own.name == path_of_sheet(log_, text); });
    try_each(sheets_, [&](const Own& own) { return own.id == fold(sheet); });
    try_each(files_, [&](const Own& own) { return own.id == id && title_of(own); });
    try_each(sheets_, [&](const Own& own) { return title_of(own) == id; });
    try_each(files_,
             [&](const Own& own) { return may_have_title(own.name) && title_of(own) == id; });
    return found;
}

const std::optional<std::string>& PlaytestFiles::title_of(const Own& own) {
    const auto [entry, fresh] = titles_.try_emplace(own.name);
    if (!fresh) return entry->second;
    try {
        const Node document = probe_.load({own.name}, FileKind::any);
        if (kind_of(document) == kind_) entry->second = fold(document.find("name")->text);
    } catch (const InputError&) {
        entry->second = "";
    }
    return entry->second;
}

std::vector<Remark> PlaytestFiles::check_shadowed() const {
    std::vector<Remark> notes;
    Names noted;
    for (const auto& [text, spelling] : spellings_) {
        const ShippedFile* shipped = find_shipped(text, kind_, "");
        if (shipped == nullptr || spelling.name == shipped->name() ||
            is_among(spelling.name, noted))
            continue;
        const std::string way = fmt::format("For the shipped {}, write {}{}", kind_name(kind_),
                                            shipped_prefix, shipped->name());
        for (const auto& [other, same] : spellings_) {
            if (same.name != spelling.name || fold(other) == fold(text)) continue;
            throw InputError(
                spelling.place,
                fmt::format("{} may be the shipped {}, or your own, which the log also "
                            "calls {}. Give yours one name throughout. {}",
                            in_quotes(text), kind_name(kind_), in_quotes(other), way));
        }
        noted.push_back(spelling.name);
        notes.push_back({Remark::Kind::skipped, spelling.place,
                         fmt::format("{} is your own {}. {}", in_quotes(text),
                                     quoted_path(spelling.name), way)});
    }
    return notes;
}

void PlaytestFiles::check_each(const std::function<void(std::size_t)>& check) const {
    ErrorCollector errors;
    for (std::size_t at = 0; at < names_.size(); ++at) {
        errors.attempt([&] {
            try {
                check(at);
            } catch (const InputError& error) {
                std::vector<Problem> problems = error.problems();
                for (Problem& problem : problems) {
                    if (problem.place.line == 0 && places_[at].file) problem.place = places_[at];
                }
                throw InputError(std::move(problems));
            }
        });
    }
    errors.throw_if_any();
}

} // namespace muster
