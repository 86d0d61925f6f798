#include "sim/studies/check.hpp"
#include "scenarios/reader/sheets/resolve.hpp"
#include "sim/inputs/list_resolver.hpp"
#include "sim/lists/list_space.hpp"

#include <set>

namespace muster {
namespace {

namespace fs = std::filesystem;

struct Found {
    std::string argument;
    std::shared_ptr<const Node> document;
    FileKind kind;
};

/// The catalogues that the files use. Each is loaded and read once, and so is one with faults.
class Catalogues {
public:
    struct Read {
        std::shared_ptr<const Node> document; ///< before any setting
        ListResolver resolver;
        std::shared_ptr<Inputs> inputs;
    };

    explicit Catalogues(std::shared_ptr<Documents> documents) : documents_(std::move(documents)) {}

    Documents& documents() const { return *documents_; }

    void add(const Found& file) { loaded_.emplace(canonical_name({file.argument}), file.document); }

    const Node& document(const Reference& reference) {
        const std::string name = canonical_name(reference);
        if (!loaded_.contains(name)) {
            once(name, reference, [&] {
                loaded_.emplace(name, std::make_shared<const Node>(
                                          documents_->load(reference, FileKind::catalogue)));
            });
        }
        return *loaded_.at(name);
    }

    /// For a scenario of the user's own it borrows no terrain, and so is kept apart.
    const Read& read(const Reference& reference, InputNames names, bool for_own_scenario,
                     const std::vector<Found>& files) {
        const Node& catalogue = document(reference);
        const std::string name = canonical_name(reference) + (for_own_scenario ? "/own" : "/");
        if (!read_.contains(name)) {
            names.lists = names.commanders = {};
            std::erase_if(names.settings, std::not_fn(changes_catalogue));
            once(name, reference, [&] {
                auto used = std::make_shared<Node>(catalogue);
                for (const Found& file : files) {
                    if (file.kind != FileKind::catalogue) restore_bare_rows(*used, *file.document);
                }
                Sources sources = gather(names, documents_, *used);
                sources.scenarios.clear();
                auto inputs = std::make_shared<Inputs>(std::move(sources));
                read_.emplace(name, Read{used, ListResolver{*used}, std::move(inputs)});
            });
        }
        return read_.at(name);
    }

private:
    /// A step that has failed fails again without being taken, unless the fault was in the
    /// reference, which each file has in a place of its own.
    void once(const std::string& name, const Reference& reference,
              const std::function<void()>& step) {
        if (const auto failed = failures_.find(name); failed != failures_.end())
            throw InputError(failed->second);
        try {
            step();
        } catch (const InputError& error) {
            if (error.problems().front().place.text() != reference.place.text())
                failures_.emplace(name, error.problems());
            throw;
        }
    }

    std::shared_ptr<Documents> documents_;
    std::map<std::string, std::shared_ptr<const Node>> loaded_;
    std::map<std::string, Read> read_;
    std::map<std::string, std::vector<Problem>> failures_;
};

/// The catalogue for a file that names none, from the other files of the same rule system.
std::optional<Reference> catalogue_among(const std::vector<Found>& all, const Node& document,
                                         Catalogues& catalogues) {
    const bool stated = document.find("system") != nullptr;
    const auto suits = [&](const Node& catalogue) {
        return !stated || &system_of(catalogue) == &system_of(document);
    };
    for (const Found& other : all) {
        if (other.kind == FileKind::catalogue && suits(*other.document))
            return Reference{other.argument};
    }
    for (const Found& other : all) {
        std::optional<Reference> named = catalogue_named_by(*other.document);
        if (named && suits(catalogues.document(*named))) return named;
    }
    return std::nullopt;
}

/// Nothing, if the file is left to its system's own.
std::optional<Reference> catalogue_for(const Found& file, const std::vector<Found>& all,
                                       const InputNames& common, Catalogues& catalogues) {
    if (file.kind == FileKind::catalogue) return Reference{file.argument};
    if (!common.catalogue.empty()) return Reference{common.catalogue};
    if (names_catalogue(*file.document)) return catalogue_named_by(*file.document);
    return catalogue_among(all, *file.document, catalogues);
}

/// Finds the catalogue that a sheet is a table of. It looks into each file beside the sheets once.
class SheetOwners {
public:
    explicit SheetOwners(const Documents& documents) : documents_(&documents) {}

    /// A catalogue's sheet means nothing alone, so the catalogue is checked in its place.
    std::string whole_of(const std::string& file) {
        const fs::path sheet = file;
        if (fold(sheet.extension().string()) != ".csv") return file;
        documents_->require_allowed(sheet);
        std::set<fs::path> beside;
        std::error_code ignored;
        for (const auto& entry :
             fs::directory_iterator(fs::absolute(sheet, ignored).parent_path(), ignored)) {
            if (entry.path().extension() == ".toml")
                beside.insert(sheet.parent_path() / entry.path().filename());
        }
        for (const fs::path& each : beside) {
            for (const fs::path& read : files_of(each)) {
                if (fs::equivalent(read, sheet, ignored)) return each.string();
            }
        }
        return file;
    }

private:
    /// The files that it is made of, or none if it is a list.
    const std::vector<fs::path>& files_of(const fs::path& catalogue) {
        const auto [entry, fresh] = files_.try_emplace(catalogue);
        if (!fresh) return entry->second;
        Documents documents = documents_->fresh();
        bool is_list = false;
        try {
            is_list = documents.load({catalogue.string()}, FileKind::any).find("units") != nullptr;
        } catch (const InputError&) {
            // The fault may be in this very sheet, so it is enough that the sheet was reached.
        }
        if (!is_list) entry->second = documents.files_read();
        return entry->second;
    }

    const Documents* documents_;
    std::map<fs::path, std::vector<fs::path>> files_;
};

CheckedFile check_one(const Found& file, const std::vector<Found>& all, const InputNames& common,
                      Catalogues& catalogues) {
    const Node& document = *file.document;
    const std::optional<Reference> chosen = catalogue_for(file, all, common, catalogues);
    InputNames names = common;
    if (chosen) names.catalogue = chosen->name;
    std::vector<Node> lists;
    if (file.kind == FileKind::list) {
        names.lists = {file.argument};
        lists.push_back(document);
    }
    if (file.kind == FileKind::scenario) names.scenarios = {file.argument};
    if (file.kind == FileKind::commander) names.commanders = {file.argument};
    const Catalogues::Read& read =
        catalogues.read(chosen ? *chosen : Reference{system_of(document).default_catalogue()},
                        names, file.kind == FileKind::scenario && !is_shipped(document), all);
    const std::shared_ptr<Inputs>& inputs = read.inputs;
    replace_all_but_catalogue(inputs->sources, names, std::move(lists), read.resolver);
    // A catalogue need not have the terrain that the shipped scenarios use.
    if (names.scenarios.empty()) inputs->sources.scenarios.clear();
    inputs->check({Setting::Input::list, Setting::Input::scenario, Setting::Input::commander});

    CheckedFile checked{file.argument, file.kind, inputs};
    if (file.kind == FileKind::list) {
        checked.list = std::move(std::exchange(inputs->sources.lists, {}).front());
        checked.army = std::exchange(inputs->armies, {}).front();
        inputs->require_legal(*checked.army, 0);
    } else if (file.kind == FileKind::scenario) {
        checked.scenario = inputs->scenarios[0];
        const auto table = std::make_shared<Table>();
        Generator generator = BattleId{}.generator(Stream::table);
        lay_table(checked.scenario->layout, generator, *table);
        checked.table = table;
    } else if (file.kind == FileKind::commander) {
        checked.commander = inputs->commanders[0];
    } else {
        lists_of(*inputs); // for its refusal of limits that no list can meet
    }
    return checked;
}

/// A commander may leave its system to the shipped one that it extends, and each system ships one
/// of that name. It is tried in each: first those of the other files, and then the default one.
CheckedFile check_commander(const Found& file, const std::vector<Found>& all,
                            const InputNames& common, Catalogues& catalogues) {
    std::vector<const System*> order{systems().begin(), systems().end()};
    std::ranges::stable_partition(order, [&](const System* system) {
        return std::ranges::any_of(all, [&](const Found& other) {
            return other.kind != FileKind::commander && &system_of(*other.document) == system;
        });
    });
    std::optional<InputError> closest;
    for (const System* system : order) {
        try {
            const auto document = std::make_shared<const Node>(
                catalogues.documents().load({file.argument}, file.kind, system->name()));
            return check_one({file.argument, document, file.kind}, all, common, catalogues);
        } catch (const InputError& error) {
            if (!closest || error.problems().size() < closest->problems().size()) closest = error;
        }
    }
    throw InputError(closest->problems());
}

} // namespace

const Heading& CheckedFile::heading() const {
    switch (kind) {
    case FileKind::list: return *army;
    case FileKind::scenario: return *scenario;
    case FileKind::commander: return *commander;
    default: return *inputs->catalogue;
    }
}

std::vector<CheckedFile> check_files(const Names& files, const InputNames& common,
                                     const std::shared_ptr<Documents>& documents, FileKind wanted) {
    ErrorCollector errors;
    std::vector<Found> found;
    std::set<std::string> seen;
    Catalogues catalogues{documents};
    SheetOwners owners{*documents};
    for (const std::string& given : files) {
        const std::string file = owners.whole_of(given);
        if (!seen.insert(file).second) continue;
        errors.attempt([&] {
            Node document = documents->load({file}, wanted);
            const FileKind kind = kind_of(document);
            if (wanted != FileKind::any && kind != wanted)
                throw InputError(in_quotes(file) + " is a " + kind_name(kind) + ", not a " +
                                 kind_name(wanted));
            found.push_back({file, std::make_shared<const Node>(std::move(document)), kind});
            if (kind == FileKind::catalogue) catalogues.add(found.back());
        });
    }
    std::vector<CheckedFile> checked;
    for (const Found& file : found) {
        errors.attempt([&] {
            const auto check = file.kind == FileKind::commander ? check_commander : check_one;
            checked.push_back(check(file, found, common, catalogues));
        });
    }
    errors.throw_if_any();
    return checked;
}

} // namespace muster
