#include "sim/studies/check.hpp"
#include "sim/lists/legal_lists.hpp"

#include <set>

namespace muster {
namespace {

namespace fs = std::filesystem;

struct Found {
    std::string argument;
    Node document;
    FileKind kind;
};

/// The catalogue for a file that names none, from the other files of the same rule system.
void choose_catalogue(InputNames& names, const Found& file, const std::vector<Found>& all,
                      Documents& documents) {
    if (!names.catalogue.empty() || names_catalogue(file.document)) return;
    const bool stated = file.document.find("system") != nullptr;
    const auto suits = [&](const Node& catalogue) {
        return !stated || &system_of(catalogue) == &system_of(file.document);
    };
    for (const Found& other : all) {
        if (other.kind != FileKind::catalogue || !suits(other.document)) continue;
        names.catalogue = other.argument;
        return;
    }
    for (const Found& other : all) {
        if (!names_catalogue(other.document)) continue;
        const Reference reference = Reference::in(*other.document.find("catalogue"));
        const Node catalogue = documents.load(reference, FileKind::catalogue);
        if (!suits(catalogue)) continue;
        names.catalogue = name_of(catalogue);
        return;
    }
    if (file.kind != FileKind::list) names.catalogue = system_of(file.document).default_catalogue();
}

bool has_table(const fs::path& catalogue, const fs::path& sheet, Documents documents) {
    try {
        if (documents.load({catalogue.string()}, FileKind::any).find("units") != nullptr)
            return false;
    } catch (const InputError&) {
        // The fault may be in this very sheet, so it is enough that the sheet was reached.
    }
    return std::ranges::any_of(documents.files_read(), [&](const fs::path& read) {
        std::error_code ignored;
        return fs::equivalent(read, sheet, ignored);
    });
}

/// A catalogue's sheet means nothing alone, so the catalogue beside it is checked in its place.
std::string whole_of(const std::string& file, const Documents& documents) {
    const fs::path sheet = file;
    if (fold(sheet.extension().string()) != ".csv") return file;
    documents.require_allowed(sheet);
    std::set<fs::path> beside;
    std::error_code ignored;
    for (const auto& entry :
         fs::directory_iterator(fs::absolute(sheet, ignored).parent_path(), ignored)) {
        if (entry.path().extension() == ".toml")
            beside.insert(sheet.parent_path() / entry.path().filename());
    }
    const auto owner = std::ranges::find_if(
        beside, [&](const fs::path& each) { return has_table(each, sheet, documents.fresh()); });
    return owner == beside.end() ? file : owner->string();
}

CheckedFile check_one(const Found& file, const std::vector<Found>& all, const InputNames& common,
                      const std::shared_ptr<Documents>& documents) {
    InputNames names = common;
    if (file.kind == FileKind::catalogue) names.catalogue = file.argument;
    if (file.kind == FileKind::list) names.lists = {file.argument};
    if (file.kind == FileKind::scenario) names.scenarios = {file.argument};
    if (file.kind == FileKind::commander) names.commanders = {file.argument};
    choose_catalogue(names, file, all, *documents);
    const bool for_scenario = !names.scenarios.empty();
    Sources sources = gather(names, documents);
    // A catalogue need not have the terrain that the shipped scenarios use.
    if (!for_scenario) sources.scenarios.clear();
    const auto inputs = std::make_shared<const Inputs>(std::move(sources));
    if (file.kind == FileKind::list) inputs->require_legal(*inputs->armies[0], 0);
    if (file.kind == FileKind::catalogue)
        legal_lists_of(*inputs); // for its refusal of limits that no list can meet
    if (file.kind != FileKind::scenario) return {file.argument, file.kind, inputs, nullptr};
    const auto table = std::make_shared<Table>();
    Generator generator = BattleId{}.generator(Stream::table);
    lay_table(inputs->scenarios[0]->layout, generator, *table);
    return {file.argument, file.kind, inputs, table};
}

/// A commander may leave its system to the shipped one that it extends, and each system ships one
/// of that name. It is tried in each: first those of the other files, and then the default one.
CheckedFile check_commander(const Found& file, const std::vector<Found>& all,
                            const InputNames& common, const std::shared_ptr<Documents>& documents) {
    std::vector<const System*> order{systems().begin(), systems().end()};
    std::ranges::stable_partition(order, [&](const System* system) {
        return std::ranges::any_of(all, [&](const Found& other) {
            return other.kind != FileKind::commander && &system_of(other.document) == system;
        });
    });
    std::optional<InputError> closest;
    for (const System* system : order) {
        try {
            const Node document = documents->load({file.argument}, file.kind, system->name());
            return check_one({file.argument, document, file.kind}, all, common, documents);
        } catch (const InputError& error) {
            if (!closest || error.problems().size() < closest->problems().size()) closest = error;
        }
    }
    throw InputError(closest->problems());
}

} // namespace

const Heading& CheckedFile::heading() const {
    switch (kind) {
    case FileKind::list: return *inputs->armies[0];
    case FileKind::scenario: return *inputs->scenarios[0];
    case FileKind::commander: return *inputs->commanders[0];
    default: return *inputs->catalogue;
    }
}

std::vector<CheckedFile> check_files(const Names& files, const InputNames& common,
                                     const std::shared_ptr<Documents>& documents, FileKind wanted) {
    ErrorCollector errors;
    std::vector<Found> found;
    std::set<std::string> seen;
    for (const std::string& given : files) {
        const std::string file = whole_of(given, *documents);
        if (!seen.insert(file).second) continue;
        errors.attempt([&] {
            Node document = documents->load({file}, wanted);
            const FileKind kind = kind_of(document);
            if (wanted != FileKind::any && kind != wanted)
                throw InputError(in_quotes(file) + " is a " + kind_name(kind) + ", not a " +
                                 kind_name(wanted));
            found.push_back({file, std::move(document), kind});
        });
    }
    std::vector<CheckedFile> checked;
    for (const Found& file : found) {
        errors.attempt([&] {
            const auto check = file.kind == FileKind::commander ? check_commander : check_one;
            checked.push_back(check(file, found, common, documents));
        });
    }
    errors.throw_if_any();
    return checked;
}

} // namespace muster
