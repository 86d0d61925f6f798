#include "reports/files/starter_project.hpp"

#include "reports/files/catalogue_workbook.hpp"
#include "reports/files/input_sheets.hpp"
#include "scenarios/reader/formats/toml.hpp"
#include "scenarios/reader/loader/documents.hpp"
#include "scenarios/reader/loader/workbook_inputs.hpp"
#include "scenarios/reader/sheets/header.hpp"
#include "scenarios/reader/sheets/table_sheet.hpp"
#include "sim/platform/platform.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

namespace fs = std::filesystem;

/// Every `[rules]` key as a comment, ready to be taken into use.
std::string commented_rules(const std::vector<KeyInfo>& rules) {
    std::string text;
    for (const KeyInfo& key : rules) {
        const bool word = key.choice && key.standard != "true" && key.standard != "false";
        text +=
            fmt::format("## {} ({}{})\n# {} = {}\n", key.meaning, key.ruling ? "our ruling: " : "",
                        key.allowed, key.key, word ? '"' + key.standard + '"' : key.standard);
    }
    return text;
}

/// Each file's bytes, by its name.
using ProjectFiles = std::map<std::string, std::string>;

ProjectFiles starter_files(const System& system) {
    constexpr std::string_view rules_mark = "# RULES\n";
    const Node catalogue = Documents{}.load({system.default_catalogue()}, FileKind::catalogue);
    const std::string rules = commented_rules(system.read_catalogue(catalogue)->rules);
    ProjectFiles files;
    for (const ShippedFile& file : shipped_files()) {
        if (file.system != system.name() || file.folder != "starter") continue;
        std::string& text = files[std::string(file.file)] = file.text;
        if (const std::size_t at = text.find(rules_mark); at != std::string::npos)
            text.replace(at, rules_mark.size(), rules);
    }
    return files;
}

/// The project's catalogue, with its tables and its lists.
std::string starter_workbook(const System& system, const StarterProject& project,
                             const ProjectFiles& files) {
    InputBudget budget;
    const Place place = Place::in(project.catalogue);
    Node catalogue = parse_toml(files.at(project.catalogue), place, budget);
    const Node tables = *catalogue.find("tables");
    catalogue.erase("tables");
    for (const Node& table : tables.children)
        add_table(catalogue, table.key,
                  read_table(csv_grid(files.at(table.text), place, table.id), table.id, budget));
    const auto sheet_for = [&](const std::string& list) {
        return list_sheet(Documents{}.parse(files.at(list), list));
    };
    return catalogue_workbook(system, catalogue, *system.read_catalogue(catalogue), {},
                              transformed(project.lists, sheet_for));
}

} // namespace

StarterProject write_starter_project(const fs::path& folder, const System& system, bool as_workbook,
                                     bool replace) {
    ProjectFiles files = starter_files(system);
    StarterProject project{{}, "catalogue.toml", {"red.toml", "blue.csv"}, "scenario.toml"};
    if (as_workbook) {
        const std::string workbook = starter_workbook(system, project, files);
        project.catalogue = "catalogue.xlsx";
        project.lists = {project.catalogue + "#Red", project.catalogue + "#Blue"};
        files = {{project.catalogue, workbook}, {project.scenario, files.at(project.scenario)}};
    }
    std::error_code error;
    for (const auto& file : files) {
        project.files.push_back(file.first);
        if (replace || !fs::exists(fs::symlink_status(folder / file.first, error))) continue;
        throw InputError(quoted_path(folder / file.first) +
                         " is there already, and init overwrites nothing. Choose another folder");
    }
    fs::create_directories(folder, error);
    if (error)
        throw InputError(Place{},
                         "cannot make the folder " + quoted_path(folder) + ": " + error.message(),
                         Problem::Kind::file_access);
    for (const std::string& name : project.files) platform::require_writable(folder / name);
    for (const auto& [name, bytes] : files) platform::write_whole(folder / name, bytes);
    return project;
}

} // namespace muster
