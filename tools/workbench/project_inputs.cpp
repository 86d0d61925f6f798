#include "tools/workbench/project.hpp"

#include "scenarios/reader/formats/workbook.hpp"
#include "scenarios/reader/sheets/columns.hpp"
#include "sim/inputs/sources.hpp"
#include "tools/workbench/json.hpp"

#include <set>

namespace muster::workbench {
namespace {

struct FoundInput {
    std::string name; ///< as a request gives it
    std::string kind = "unread";
    std::string system; ///< if it states one
    bool shipped = false;
    bool extends = false;
    std::vector<Problem> problems;

    Record record() const {
        return {{"name", name},       {"kind", kind},       {"system", system},
                {"shipped", shipped}, {"extends", extends}, {"problems", problems_data(problems)}};
    }
};

struct InputFinder {
    std::shared_ptr<Documents> blank;
    std::vector<FoundInput> found;
    std::set<std::string> tables; ///< the sheets that another file reads

    void add_file(const std::string& file) {
        FoundInput whole = read(file);
        Names sheets;
        Names scenarios;
        Names lists;
        if (has_workbook_extension(file)) {
            problems_in([&] {
                sheets = blank->fresh().sheets_of(file);
                scenarios = blank->fresh().scenarios_in(file);
                lists = blank->fresh().lists_in(file);
            });
        }
        const std::size_t before = found.size();
        for (const std::string& sheet : whole.kind == "list" ? Names{} : sheets) {
            if (table_named(sheet) != nullptr) continue;
            // A workbook may have any other sheets, so one that is no list or scenario is no fault.
            FoundInput input = read(joined({file, sheet}, "#"));
            if (input.kind == "unread" && is_among(input.name, lists)) input.kind = "list";
            if (input.kind == "unread" && is_among(input.name, scenarios)) input.kind = "scenario";
            if (is_among(input.name, scenarios) || !is_among(input.kind, {"unread", "scenario"}))
                found.push_back(std::move(input));
        }
        const bool only_lists = found.size() > before && std::ranges::none_of(sheets, table_named);
        // So may a folder have notes.
        const bool notes = whole.kind == "unread" && fold(file).ends_with(".txt");
        if (!only_lists && !notes)
            found.insert(found.begin() + static_cast<std::ptrdiff_t>(before), std::move(whole));
    }

    FoundInput read(const std::string& name) {
        FoundInput input{name};
        Documents documents = blank->fresh();
        input.problems = problems_in([&] {
            const Node document = documents.load({name}, FileKind::any);
            input.kind = kind_name(kind_of(document));
            if (const Node* system = document.find("system")) input.system = fold(system->text);
            input.extends = std::ranges::any_of(document.children, &Node::inherited);
        });
        for (const std::filesystem::path& path : documents.files_read()) {
            const std::string file = path.lexically_normal().string();
            if (file != name && !name.starts_with(file + "#") &&
                fold(path.extension().string()) != ".toml")
                tables.insert(file);
        }
        const bool may_be_games = input.kind == "unread" && !fold(name).ends_with(".toml");
        if (may_be_games && problems_in([&] { blank->fresh().load_games(name); }).empty())
            return {name, "games"};
        return input;
    }
};

/// Whether the file is a catalogue, as far as that can be told without reading any other.
bool holds_game(const std::filesystem::path& file) {
    Documents documents{[&](const std::filesystem::path& path, const Place& named_at) {
        if (path != file) throw InputError(named_at, "it names another file");
    }};
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(std::filesystem::symlink_status(file, ignored)))
        return false;
    bool found = false;
    problems_in([&] {
        if (has_workbook_extension(file)) {
            found = documents.has_catalogue(file.string());
        } else if (file.extension() == ".toml") {
            found = file.stem() == "catalogue" ||
                    documents.load({file.string()}, FileKind::any).find("troops") != nullptr;
        }
    });
    return found;
}

/// The first few of its entries, in order, without those that are hidden.
std::vector<std::filesystem::path> entries_in(const std::filesystem::path& folder) {
    constexpr std::size_t most = 300;
    std::vector<std::filesystem::path> paths;
    std::error_code error;
    for (std::filesystem::directory_iterator entry{folder, error};
         !error && entry != end(entry) && paths.size() < most; entry.increment(error)) {
        if (!entry->path().filename().string().starts_with('.')) paths.push_back(entry->path());
    }
    std::ranges::sort(paths);
    return paths;
}

bool is_project(const std::filesystem::path& folder) {
    constexpr std::size_t most_tried = 8;
    std::error_code ignored;
    if (!std::filesystem::is_directory(std::filesystem::symlink_status(folder, ignored)))
        return false;
    std::vector<std::filesystem::path> files = entries_in(folder);
    std::erase_if(files, [](const std::filesystem::path& file) {
        return !has_workbook_extension(file) && file.extension() != ".toml";
    });
    files.resize(std::min(files.size(), most_tried));
    return std::filesystem::is_directory(folder / ".muster", ignored) ||
           std::ranges::any_of(files, holds_game);
}

} // namespace

Names projects_in(const std::filesystem::path& folder) {
    Names names;
    if (is_project(folder)) names.emplace_back(".");
    for (const std::filesystem::path& inner : entries_in(folder)) {
        if (is_project(inner)) names.push_back(inner.filename().string());
    }
    return names;
}

DataList inputs_data(const Project& project) {
    InputFinder finder{project.documents()};
    for (const std::string& file : project.files()) finder.add_file(file);
    DataList inputs;
    for (const FoundInput& input : finder.found) {
        if (input.kind == "catalogue" || !finder.tables.contains(input.name))
            inputs.emplace_back(input);
    }
    for (const std::string& system : system_names()) {
        for (const FileKind kind :
             {FileKind::catalogue, FileKind::list, FileKind::scenario, FileKind::commander}) {
            for (const std::string& name : shipped_names(kind, system))
                inputs.emplace_back(FoundInput{name, kind_name(kind), system, true});
        }
    }
    return inputs;
}

} // namespace muster::workbench
