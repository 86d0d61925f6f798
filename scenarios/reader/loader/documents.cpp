#include "scenarios/reader/loader/documents.hpp"

#include "scenarios/reader/formats/encoding.hpp"
#include "scenarios/reader/formats/toml.hpp"
#include "scenarios/reader/formats/typed_list.hpp"
#include "scenarios/reader/loader/name_or_path.hpp"
#include "scenarios/reader/loader/setting.hpp"
#include "scenarios/reader/loader/source_layers.hpp"
#include "scenarios/reader/loader/workbook_inputs.hpp"
#include "scenarios/reader/schema/fields.hpp"
#include "scenarios/reader/sheets/game_columns.hpp"
#include "scenarios/reader/sheets/list_sheet.hpp"
#include "scenarios/reader/sheets/records.hpp"
#include "scenarios/reader/sheets/resolve.hpp"
#include "scenarios/reader/sheets/table_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <fstream>

namespace muster {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_file_bytes = 4U << 20U;
constexpr int max_removals = 500;
constexpr std::size_t max_tables = 32;

bool is_of_kind(const ShippedFile& file, FileKind kind) {
    if (kind != FileKind::any) return file.folder == kind_name(kind) + "s";
    return file.folder != "starter" && file.folder != "trained";
}

std::string extension_of(const fs::path& path) { return fold(path.extension().string()); }

bool is_spreadsheet(const fs::path& path) {
    const std::string extension = extension_of(path);
    return extension == ".csv" || extension == ".tsv" || extension == ".txt";
}

bool looks_like_path(const std::string& name) {
    return name.find('/') != std::string::npos || is_spreadsheet(name) ||
           extension_of(name) == ".toml" || has_workbook_extension(SheetPath::of(name).file);
}

std::string missing_file(const fs::path& path) {
    constexpr std::size_t most = 500;
    Names neighbours;
    std::error_code ignored;
    const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        const std::string name = entry.path().filename().string();
        if (looks_like_path(name)) neighbours.push_back(escaped(name));
        if (neighbours.size() == most) break;
    }
    std::ranges::sort(neighbours);
    const std::string name = path.filename().string();
    // Cleaning would hide the very difference, if that is all that there is.
    const auto alike = std::ranges::find(neighbours, clean(name), clean);
    std::string hint;
    if (alike != neighbours.end() && *alike != name) {
        hint = ". Did you mean " + quoted_path(*alike) + ", whose spaces or accents differ?";
    } else if (!neighbours.empty()) {
        hint = ". " + suggestion(name, neighbours);
    }
    return "there is no file " + quoted_path(path) + hint;
}

std::string contents_of(const fs::path& path, const Place& named_at) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found)
        throw InputError(named_at, missing_file(path), Problem::Kind::file_access);
    const Place place = Place::in(path.string());
    if (fs::is_directory(status))
        throw InputError(place, "this is a folder, not a file", Problem::Kind::file_access);
    std::ifstream file(path, std::ios::binary);
    if (!file)
        throw InputError(place, std::string("cannot read it: ") + std::strerror(errno),
                         Problem::Kind::file_access);
    std::string bytes;
    std::array<char, 1U << 16U> block{};
    while (file.read(block.data(), block.size()).gcount() > 0) {
        bytes.append(block.data(), file.gcount());
        if (bytes.size() > max_file_bytes)
            throw InputError(place, "a file may be 4 MiB at most", Problem::Kind::over_limit);
    }
    return bytes;
}

void check_format(Node& document) {
    Problems problems;
    const Value format = Fields{document, problems}["format"];
    if (format.whole({1, 1e6}).value_or(file_format) > file_format) {
        format.refuse(fmt::format("this file has a newer format than {}, which this Muster reads. "
                                  "Upgrade Muster",
                                  file_format));
    }
    problems.throw_if_any();
    document.erase("format");
}

void remove_entries(Node& base, const Node& document) {
    Problems problems;
    std::vector<Node> removals;
    for (const Value& item : Fields{document, problems}["remove"].items(max_removals)) {
        if (const auto key = item.text()) removals.push_back(Node::of_text(*key, item.place()));
    }
    problems.throw_if_any();
    remove_keys(base, removals);
}

void mark_inherited(Node& node) {
    node.inherited = true;
    std::ranges::for_each(node.children, mark_inherited);
}

} // namespace

std::string kind_name(FileKind kind) {
    return Names{"catalogue", "list", "scenario", "commander", "name"}[static_cast<int>(kind)];
}

FileKind kind_of(const Node& document) {
    const auto has_any = [&](const Names& keys) {
        return std::ranges::any_of(keys, [&](const auto& key) { return document.find(key); });
    };
    if (has_any({"units", "catalogue"})) return FileKind::list;
    // A catalogue is made of a whole workbook, so one sheet that is no list is a scenario.
    if (document.place.sheet || has_any({"seats", "turns", "table", "objectives", "random_terrain",
                                         "victory", "swap_seats", "first_turn"}))
        return FileKind::scenario;
    return has_any({"method", "weights", "adapts", "trained"}) ? FileKind::commander
                                                               : FileKind::catalogue;
}

bool names_catalogue(const Node& document) { return document.find("catalogue") != nullptr; }

bool is_shipped(const Node& node) { return node.place.is_shipped(); }

std::string name_of(const Node& document) {
    const std::string& file = *document.place.file;
    return is_shipped(document) ? file.substr(file.find(':') + 1) : file;
}

const ShippedFile* find_shipped(const std::string& name, FileKind kind, std::string_view system) {
    const ShippedFile* found = nullptr;
    const std::string wanted = fold(name);
    for (const ShippedFile& file : shipped_files()) {
        if (!is_of_kind(file, kind) || fold(file.name()) != wanted) continue;
        if (found == nullptr || file.system == system) found = &file;
    }
    return found;
}

Names shipped_names(FileKind kind, std::string_view system) {
    Names names;
    for (const ShippedFile& file : shipped_files()) {
        if (!is_of_kind(file, kind) || (!system.empty() && file.system != system)) continue;
        if (std::ranges::find(names, file.name()) == names.end()) names.emplace_back(file.name());
    }
    return names;
}

Node shipped_training(std::string_view system) {
    for (const ShippedFile& file : shipped_files()) {
        if (file.system == system && file.folder == "trained")
            return Documents{}.parse(file.text, fmt::format("shipped:{}", file.name()));
    }
    return Node::table();
}

Reference Reference::in(const Node& key) {
    if (!key.is_wording()) {
        throw InputError(key.place, key.key + " must be a shipped name or a path, in quotes");
    }
    const bool in_file = key.place.line > 0;
    const fs::path folder = in_file ? fs::path(*key.place.file).parent_path() : fs::path{};
    return {name_or_path(key.exact_text(), folder), key.place, folder};
}

Node Documents::load(const Reference& reference, FileKind kind, std::string_view system) {
    // A list may be typed only where a request names it.
    const std::tuple key{reference.folder / reference.name, reference.place.file != nullptr, kind,
                         std::string(system)};
    if (!loaded_.contains(key)) loaded_.emplace(key, load_afresh(reference, kind, system));
    return loaded_.at(key);
}

Node Documents::load_afresh(const Reference& reference, FileKind kind, std::string_view system) {
    default_system_ = system;
    budget_ = {};
    Node document = find(reference, kind, system);
    const FileKind found = kind_of(document);
    if (found == FileKind::catalogue) resolve_catalogue(document);
    if (kind == FileKind::list && found == FileKind::catalogue &&
        has_workbook_extension(reference.name)) {
        throw InputError(reference.place,
                         fmt::format("{} is a catalogue. For a list, name its sheet too, as in {}",
                                     quoted_path(reference.name),
                                     quoted_path(reference.name + "#Redcoats")));
    }
    // A document with no telling key passes for a catalogue, and its reader says what it lacks.
    if (kind != FileKind::any && found != kind && found != FileKind::catalogue) {
        throw InputError(reference.place,
                         fmt::format("{} is a {}, not a {}", in_quotes(reference.name),
                                     kind_name(found), kind_name(kind)));
    }
    return document;
}

Node Documents::load_games(const std::string& file) {
    budget_ = {};
    return read_rows(prepared_game_log(read_grid(file, {}, games_table)), games_table, budget_);
}

Names Documents::sheets_of(const std::string& workbook) {
    budget_ = {};
    const std::string& bytes = read_bytes(workbook, {});
    return open_workbook(bytes, Place::in(workbook), budget_)->sheets();
}

Names Documents::scenarios_in(const std::string& workbook) {
    budget_ = {};
    const Place place = Place::in(workbook);
    const std::string& bytes = read_bytes(workbook, {});
    return transformed(scenario_sheets(*open_workbook(bytes, place, budget_), place, budget_),
                       [&](const std::string& sheet) { return workbook + "#" + sheet; });
}

Names Documents::lists_in(const std::string& workbook) {
    budget_ = {};
    const std::string& bytes = read_bytes(workbook, {});
    return transformed(list_sheets(*open_workbook(bytes, Place::in(workbook), budget_), budget_),
                       [&](const std::string& sheet) { return workbook + "#" + sheet; });
}

std::optional<Reference> Documents::base_of(const Node& document) const {
    const auto found = bases_.find(document.place.text());
    return found == bases_.end() ? std::nullopt : std::optional{found->second};
}

bool Documents::has_catalogue(const std::string& workbook) {
    budget_ = {};
    const std::string& bytes = read_bytes(workbook, {});
    return has_tables(*open_workbook(bytes, Place::in(workbook), budget_));
}

Node Documents::parse(std::string_view bytes, const std::string& file) {
    Node document = parse_file(bytes, {file});
    if (kind_of(document) == FileKind::catalogue) resolve_catalogue(document);
    return document;
}

Node Documents::find(const Reference& reference, FileKind kind, std::string_view system) {
    const std::string& name = reference.name;
    const fs::path path = reference.folder / name;
    if (!looks_like_path(name)) {
        if (const ShippedFile* file = find_shipped(name, kind, system)) {
            return parse_file(file->text, {fmt::format("shipped:{}", file->name())});
        }
        const bool may_be_typed = kind == FileKind::list || kind == FileKind::any;
        if (may_be_typed && !reference.place.file && is_typed_list(name)) return typed_list(name);
        std::error_code ignored;
        if (!fs::is_regular_file(path, ignored) && !fs::is_other(path, ignored)) {
            throw InputError(reference.place,
                             unknown(kind_name(kind), name, shipped_names(kind, system)),
                             Problem::Kind::unknown_name);
        }
    }
    const SheetPath source = SheetPath::of(path);
    return parse_file(read_bytes(source.file, reference.place), source, kind);
}

const std::string& Documents::read_bytes(const fs::path& path, const Place& named_at) {
    require_allowed(path, named_at);
    const Place place = Place::in(path.string());
    if (!bytes_->contains(path)) bytes_->emplace(path, contents_of(path, named_at));
    const std::string& bytes = bytes_->at(path);
    budget_.spend_bytes(bytes.size(), place);
    files_read_.push_back(path);
    return bytes;
}

CellGrid Documents::read_grid(const fs::path& path, const Place& named_at,
                              const std::string& table) {
    const SheetPath source = SheetPath::of(path);
    const Place place = Place::in(source.file.string());
    const std::string& bytes = read_bytes(source.file, named_at);
    if (!is_workbook(bytes, source.file)) return csv_grid(decode(bytes, place), place, table);
    return chosen_sheet(*open_workbook(bytes, place, budget_), place, source.sheet, table);
}

Node Documents::parse_file(std::string_view bytes, const SheetPath& source, FileKind kind) {
    const std::string file = source.file.string();
    const Place place = Place::in(file);
    Node document;
    if (is_workbook(bytes, file)) {
        const auto read = kind == FileKind::scenario ? workbook_scenario : workbook_document;
        document = read(*open_workbook(bytes, place, budget_), place, source.sheet, budget_);
    } else if (is_spreadsheet(file)) {
        document = read_list_file(decode(bytes, place), place, budget_);
    } else {
        document = parse_toml(decode(bytes, place), place, budget_);
    }
    check_format(document);
    if (const Node* name = document.find("name");
        name == nullptr || (name->is_wording() && name->text.empty())) {
        document.put("name", Node::of_text(fs::path(file).stem().string(), place));
    }
    add_tables(document);
    if (const Node* parent = document.find("extends")) {
        const Reference reference = Reference::in(*parent);
        return inherit(std::move(document), reference);
    }
    if (const Node* removal = document.find("remove")) {
        throw InputError(removal->place, "remove needs a file to remove from: add extends");
    }
    return document;
}

Node Documents::inherit(Node document, const Reference& parent) {
    std::error_code ignored;
    const std::string self = fs::weakly_canonical(*document.place.file, ignored).string() +
                             (document.place.sheet ? "#" + *document.place.sheet : "");
    if (std::ranges::find(chain_, self) != chain_.end()) {
        throw InputError(parent.place, "extends goes round in a circle, back to this file");
    }
    if (chain_.size() == max_depth) {
        throw InputError(parent.place, fmt::format("extends goes more than {} deep", max_depth),
                         Problem::Kind::over_limit);
    }
    const Names before = chain_;
    chain_.push_back(self);
    const Node* system = document.find("system");
    Node base;
    try {
        base =
            find(parent, FileKind::any, system != nullptr ? fold(system->text) : default_system_);
    } catch (const InputError&) {
        chain_ = before;
        throw;
    }
    chain_ = before;

    bases_.insert_or_assign(document.place.text(), parent);
    remove_entries(base, document);
    if (document.find("remove") != nullptr ||
        std::ranges::any_of(document.children, &Node::is_table))
        drop_price_claims(base);
    document.erase("extends");
    document.erase("remove");
    // The parent's values are still in play, so its note on where they come from is kept.
    Node* source = document.find("source");
    const Node* inherited = base.find("source");
    if (source != nullptr && inherited != nullptr &&
        inherited->text.find(source->text) == std::string::npos) {
        source->text += layer_joint + inherited->text;
    } else if (inherited != nullptr) {
        document.erase("source");
    }
    base.erase("description");
    check_inherited_bands(document, base);
    base.add_remarks(document.remarks);
    mark_inherited(base);
    base.place = document.place;
    merge(base, std::move(document));
    return base;
}

void Documents::add_tables(Node& document) {
    const Node* found = document.find("tables");
    if (found == nullptr) return;
    const Node tables = *found;
    if (!tables.is_table()) throw InputError(tables.place, "tables must be a table of file names");
    if (tables.children.size() > max_tables) {
        throw InputError(tables.place, fmt::format("tables may name {} files at most", max_tables),
                         Problem::Kind::over_limit);
    }
    document.erase("tables");
    for (const Node& entry : tables.children) {
        if (entry.id == "notes") continue;
        const Reference sheet = Reference::in(entry);
        Node table = read_table(read_grid(sheet.folder / sheet.name, entry.place, entry.id),
                                entry.id, budget_);
        table.place = entry.place;
        add_table(document, entry.key, std::move(table));
    }
}

} // namespace muster
