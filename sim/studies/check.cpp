#include "sim/studies/check.hpp"
#include "scenarios/reader/loader/workbook_inputs.hpp"
#include "scenarios/reader/sheets/resolve.hpp"
#include "sim/lists/list_space.hpp"

#include <set>

namespace muster {
namespace {

namespace fs = std::filesystem;

struct Found {
    std::string argument;
    Node document;
    FileKind kind;
};

/// The files that each TOML file is made of, or none if it is a list.
using MadeOf = std::map<fs::path, std::vector<fs::path>>;

/// A catalogue's sheet means nothing alone, so the catalogue beside it is checked in its place.
std::string whole_of(const std::string& file, const Documents& documents, MadeOf& made_of) {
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
    for (const fs::path& each : beside) {
        if (!made_of.contains(each)) {
            Documents probe = documents.fresh();
            Node document;
            // A fault may be in this very sheet, so it is enough that the sheet was reached.
            problems_in([&] { document = probe.load({each.string()}, FileKind::any); });
            if (document.find("units") == nullptr) made_of[each] = probe.files_read();
        }
        for (const fs::path& read : made_of[each]) {
            if (fs::equivalent(read, sheet, ignored)) return each.string();
        }
    }
    return file;
}

/// A whole workbook stands for its scenarios too, and for no more if it has nothing else to check.
Names with_scenarios(const std::string& file, Documents& documents) {
    if (!has_workbook_extension(file) || SheetPath::of(file).sheet) return {file};
    Names inputs = documents.scenarios_in(file);
    if (inputs.empty() || documents.has_catalogue(file)) inputs.insert(inputs.begin(), file);
    return inputs;
}

/// Each catalogue that the files use is loaded and read once, and so is one with faults.
class FileChecker {
public:
    FileChecker(const std::vector<Found>& files, const InputNames& common,
                std::shared_ptr<Documents> documents)
        : files_(files), common_(common), documents_(std::move(documents)) {
        for (const Found& file : files) {
            if (file.kind == FileKind::catalogue)
                share(canonical_name({file.argument}), file.document);
        }
    }

    CheckedFile check(const Found& file) {
        return file.kind == FileKind::commander ? check_commander(file) : check_one(file);
    }

private:
    struct Shared {
        Node document; ///< before any setting
        ListResolver resolver{document};
        /// The second is for the user's own scenarios, for which it borrows no terrain.
        std::array<std::shared_ptr<Inputs>, 2> inputs;
    };

    void share(const std::string& name, Node catalogue) {
        if (shared_.contains(name)) return;
        for (const Found& file : files_) {
            if (file.kind != FileKind::catalogue) restore_bare_rows(catalogue, file.document);
        }
        shared_[name].document = std::move(catalogue);
    }

    /// A step that has failed fails again without being taken, unless the fault was in the
    /// reference, which each file has in a place of its own.
    void once(const std::string& name, const Reference& reference,
              const std::function<void()>& step) {
        const std::vector<Problem> problems =
            failures_.contains(name) ? failures_[name] : problems_in(step);
        if (problems.empty()) return;
        if (problems.front().place.text() != reference.place.text()) failures_[name] = problems;
        throw InputError(problems);
    }

    Shared& loaded(const Reference& reference) {
        const std::string name = canonical_name(reference);
        if (!shared_.contains(name))
            once(name, reference,
                 [&] { share(name, documents_->load(reference, FileKind::catalogue)); });
        return shared_.at(name);
    }

    /// The inputs that all the catalogue's files share, with this one's in place of the last.
    std::shared_ptr<Inputs> inputs_for(const Found& file, const Reference& reference,
                                       const InputNames& names) {
        Shared& shared = loaded(reference);
        const bool own = file.kind == FileKind::scenario && !is_shipped(file.document);
        std::shared_ptr<Inputs>& inputs = shared.inputs[own ? 1 : 0];
        if (!inputs) {
            once(canonical_name(reference) + (own ? "/own" : "/"), reference, [&] {
                InputNames bare = names;
                bare.lists = bare.commanders = {};
                std::erase_if(bare.settings, std::not_fn(changes_catalogue));
                Sources sources = gather(bare, documents_, shared.document);
                sources.scenarios.clear();
                inputs = std::make_shared<Inputs>(std::move(sources));
            });
        }
        const std::vector<Node> lists(names.lists.size(), file.document);
        replace_all_but_catalogue(inputs->sources, names, lists, shared.resolver);
        // A catalogue need not have the terrain that the shipped scenarios use.
        if (names.scenarios.empty()) inputs->sources.scenarios.clear();
        inputs->check({Setting::Input::list, Setting::Input::scenario, Setting::Input::commander});
        return inputs;
    }

    /// A file that names none takes one from the other files of its rule system, if they have one.
    std::optional<Reference> catalogue_for(const Found& file) {
        if (file.kind == FileKind::catalogue) return Reference{file.argument};
        if (!common_.catalogue.empty()) return Reference{common_.catalogue};
        if (names_catalogue(file.document)) return catalogue_named_by(file.document);
        if (const Place& place = file.document.place; file.kind == FileKind::scenario &&
                                                      place.sheet &&
                                                      documents_->has_catalogue(*place.file))
            return Reference{*place.file};
        const auto suits = [&](const Node& catalogue) {
            return file.document.find("system") == nullptr ||
                   &system_of(catalogue) == &system_of(file.document);
        };
        for (const Found& other : files_) {
            if (other.kind == FileKind::catalogue && suits(other.document))
                return Reference{other.argument};
        }
        for (const Found& other : files_) {
            std::optional<Reference> named = catalogue_named_by(other.document);
            if (named && suits(loaded(*named).document)) return named;
        }
        return std::nullopt;
    }

    CheckedFile check_one(const Found& file) {
        const std::optional<Reference> chosen = catalogue_for(file);
        InputNames names = common_;
        if (chosen) names.catalogue = chosen->name;
        if (file.kind == FileKind::list) names.lists = {file.argument};
        if (file.kind == FileKind::scenario) names.scenarios = {file.argument};
        if (file.kind == FileKind::commander) names.commanders = {file.argument};
        const std::shared_ptr<Inputs> inputs = inputs_for(
            file, chosen ? *chosen : Reference{system_of(file.document).default_catalogue()},
            names);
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

    /// A commander may leave its system to the shipped one that it extends, and each system ships
    /// one of that name. It is tried in each: first those of the other files, and then the default
    /// one.
    CheckedFile check_commander(const Found& file) {
        std::vector<const System*> order{systems().begin(), systems().end()};
        std::ranges::stable_partition(order, [&](const System* system) {
            return std::ranges::any_of(files_, [&](const Found& other) {
                return other.kind != FileKind::commander && &system_of(other.document) == system;
            });
        });
        std::optional<InputError> closest;
        for (const System* system : order) {
            try {
                const Node document = documents_->load({file.argument}, file.kind, system->name());
                return check_one({file.argument, document, file.kind});
            } catch (const InputError& error) {
                if (!closest || error.problems().size() < closest->problems().size())
                    closest = error;
            }
        }
        throw InputError(closest->problems());
    }

    const std::vector<Found>& files_;
    const InputNames& common_;
    std::shared_ptr<Documents> documents_;
    std::map<std::string, Shared> shared_; ///< by canonical name
    std::map<std::string, std::vector<Problem>> failures_;
};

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
    MadeOf made_of;
    Names inputs;
    for (const std::string& given : files) {
        errors.attempt([&] {
            std::ranges::copy(wanted == FileKind::any ? with_scenarios(given, *documents)
                                                      : Names{given},
                              std::back_inserter(inputs));
        });
    }
    for (const std::string& given : inputs) {
        const std::string file = whole_of(given, *documents, made_of);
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
    FileChecker checker{found, common, documents};
    for (const Found& file : found) errors.attempt([&] { checked.push_back(checker.check(file)); });
    errors.throw_if_any();
    return checked;
}

} // namespace muster
