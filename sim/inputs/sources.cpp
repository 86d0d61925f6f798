#include "sim/inputs/sources.hpp"

#include "scenarios/reader/formats/workbook.hpp"
#include "scenarios/reader/loader/source_layers.hpp"
#include "scenarios/reader/sheets/resolve.hpp"
#include "scenarios/reader/sheets/scenario_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace muster {
namespace {

/// The catalogue that the lists name. Those that name none take the others'.
std::optional<Node> catalogue_of(const std::vector<Node>& lists, Documents& documents) {
    std::optional<Node> chosen;
    std::set<std::string> seen;
    for (const Node& list : lists) {
        const std::optional<Reference> named = catalogue_named_by(list);
        if (!named || !seen.insert(canonical_name(*named)).second) continue;
        const Reference& reference = *named;
        Node catalogue = documents.load(reference, FileKind::catalogue);
        if (!chosen) {
            chosen = std::move(catalogue);
        } else if (&system_of(catalogue) != &system_of(*chosen)) {
            throw InputError(reference.place,
                             fmt::format("this list is for {}, and an earlier one for {}. Rule "
                                         "systems cannot be mixed",
                                         system_of(catalogue).vocabulary().title,
                                         system_of(*chosen).vocabulary().title));
        } else if (hash_of(catalogue) != hash_of(*chosen)) {
            throw InputError(reference.place,
                             fmt::format("this list uses the catalogue {}, and an earlier one {}. "
                                         "Choose one for all",
                                         in_quotes(reference.name), chosen->place.text()),
                             Problem::Kind::bad_request, {"catalogue"});
        }
    }
    return chosen;
}

Node load_for(const Sources& sources, const std::string& name, FileKind kind,
              const Place& place = {}) {
    Node document = sources.documents->load({name, place}, kind, sources.system->name());
    if (kind == FileKind::list) ListResolver{sources.catalogue}.resolve(document);
    if (kind == FileKind::scenario) resolve_scenario(document, sources.catalogue);
    return document;
}

/// A catalogue can play the shipped scenarios, whatever terrain it has of its own.
void borrow_terrain(Sources& sources) {
    Node* own = sources.catalogue.find("terrain");
    if (own != nullptr && (!own->is_table() || std::ranges::none_of(sources.scenarios, is_shipped)))
        return;
    if (is_shipped(sources.catalogue) && own != nullptr) return;
    Node shipped = load_for(sources, sources.system->default_catalogue(), FileKind::catalogue);
    if (own == nullptr) own = &sources.catalogue.add("terrain", Node::table(shipped.place));
    for (const Node& kind : shipped.find("terrain")->children) {
        if (own->find(kind.key) == nullptr) own->add(kind.key, kind);
    }
}

void load_all_but_catalogue(Sources& sources, const InputNames& names, std::vector<Node> lists,
                            const ListResolver& resolver) {
    sources.names = names;
    sources.lists = std::move(lists);
    for (Node& list : sources.lists) resolver.resolve(list);
    const Names standard{sources.system->default_scenario()};
    sources.scenarios = transformed(
        names.scenarios.empty() ? standard : names.scenarios,
        [&](const std::string& name) { return load_for(sources, name, FileKind::scenario); });
    const Names commanders = names.commanders.empty() ? Names{"practised"} : names.commanders;
    sources.commanders[0] = load_for(sources, commanders.front(), FileKind::commander);
    sources.commanders[1] = load_for(sources, commanders.back(), FileKind::commander);
}

/// The documents that a setting concerns. They are const if the sources are.
auto documents_for(auto& sources, const Setting& setting) {
    std::span all{&sources.catalogue, 1};
    if (setting.input == Setting::Input::list) all = sources.lists;
    if (setting.input == Setting::Input::commander) all = sources.commanders;
    if (setting.input == Setting::Input::scenario) all = sources.scenarios;
    return setting.side ? all.subspan(*setting.side, 1) : all;
}

/// "Edited: races.orc.steady=5", or nothing if no value of the catalogue was changed.
std::string edits_layer(const std::vector<Setting>& settings) {
    constexpr std::size_t most_named = 8;
    Names edits;
    constexpr std::size_t longest_value = 40;
    for (const Setting& setting : settings) {
        if (changes_catalogue(setting) && !is_among(fold(setting.key), {"name", "source"}))
            edits.push_back(setting.written.size() > longest_value ? setting.key : setting.text());
    }
    if (const std::size_t count = edits.size(); count > most_named) {
        edits.resize(most_named);
        edits.push_back(fmt::format("and {} more", count - most_named));
    }
    return edits.empty() ? "" : "Edited: " + joined(edits, ", ");
}

/// Every result repeats its catalogue's `source`, so the settings that changed the catalogue go at
/// its head, in place of any claim that Muster set its prices.
void state_edits(Node& catalogue, const std::vector<Setting>& settings) {
    std::string layers = edits_layer(settings);
    if (layers.empty()) return;
    drop_price_claims(catalogue);
    const Node* source = catalogue.find("source");
    if (source != nullptr && !source->is_wording()) return; // for the reader to refuse
    if (source != nullptr && !source->is_none()) layers += layer_joint + source->text;
    catalogue.put("source", Node::of_text(layers, catalogue.place));
}

} // namespace

void ListResolver::resolve(Node& list) const {
    const Node* units = list.find("units");
    if (units == nullptr || std::ranges::none_of(units->children, &Node::is_from_sheet)) return;
    if (!names_) names_ = std::make_shared<const CatalogueNames>(*document_);
    resolve_list(list, *names_, [&]() -> const Catalogue& {
        if (!checked_) checked_ = system_of(*document_).read_catalogue(*document_);
        return *checked_;
    });
}

Names system_names() { return transformed(systems(), &System::name); }

const System& system_of(const Node& document) {
    const Node* key = document.find("system");
    if (key == nullptr) return *systems().front();
    for (const System* system : systems()) {
        if (system->name() == fold(key->text)) return *system;
    }
    throw InputError(key->place, unknown("system", key->text, system_names()),
                     Problem::Kind::unknown_name);
}

Sources gather(const InputNames& names, std::shared_ptr<Documents> documents) {
    std::vector<Node> lists = transformed(names.lists, [&](const std::string& list) {
        return documents->load({list}, FileKind::list);
    });
    std::optional<Node> catalogue;
    if (names.catalogue.empty()) {
        catalogue = catalogue_of(lists, *documents);
    } else {
        catalogue = documents->load({names.catalogue}, FileKind::catalogue);
    }
    if (!catalogue) {
        const auto stated = std::ranges::find_if(
            lists, [](const Node& list) { return list.find("system") != nullptr; });
        const System& system = stated != lists.end()
                                   ? system_of(*stated)
                                   : or_default(lists.empty() ? names.system : nullptr);
        catalogue = documents->load({system.default_catalogue()}, FileKind::catalogue);
    }
    return gather(names, std::move(documents), std::move(*catalogue), std::move(lists));
}

Sources gather(const InputNames& names, std::shared_ptr<Documents> documents, Node catalogue,
               std::vector<Node> lists) {
    for (const Node& list : lists) restore_bare_rows(catalogue, list);
    for (const Setting& setting : names.settings)
        restore_bare_rows(catalogue, Node::of_cell(setting.written));
    Sources sources;
    sources.documents = std::move(documents);
    sources.system = &system_of(catalogue);
    sources.catalogue = std::move(catalogue);
    load_all_but_catalogue(sources, names, std::move(lists), ListResolver{sources.catalogue});
    sources.names.settings.clear();
    for (const Node& scenario : sources.scenarios) restore_bare_rows(sources.catalogue, scenario);
    borrow_terrain(sources);
    for (const Setting& setting : names.settings) change(sources, setting);
    state_edits(sources.catalogue, names.settings);
    return sources;
}

void replace_all_but_catalogue(Sources& sources, const InputNames& names, std::vector<Node> lists,
                               const ListResolver& resolver) {
    load_all_but_catalogue(sources, names, std::move(lists), resolver);
    std::erase_if(sources.names.settings, std::not_fn(changes_catalogue));
    sources.budgets = {};
    for (const Setting& setting : names.settings) {
        if (!changes_catalogue(setting)) change(sources, setting);
    }
}

std::optional<Reference> catalogue_named_by(const Node& list) {
    const Node* key = list.find("catalogue");
    return key == nullptr || key->is_none() ? std::nullopt : std::optional{Reference::in(*key)};
}

Names scenarios_kept_with(const std::string& catalogue, const Documents& documents) {
    Documents probe = documents.fresh();
    probe.load({catalogue}, FileKind::catalogue);
    Names scenarios;
    std::set<std::filesystem::path> seen;
    for (const std::filesystem::path& file : std::vector{probe.files_read()}) {
        if (has_workbook_extension(file) && seen.insert(file.lexically_normal()).second)
            std::ranges::copy(probe.scenarios_in(file.string()), std::back_inserter(scenarios));
    }
    return scenarios;
}

/// A link to the file is another catalogue, since the paths in it start from the link's folder.
std::string canonical_name(const Reference& catalogue) {
    namespace fs = std::filesystem;
    if (find_shipped(catalogue.name, FileKind::catalogue, {}) != nullptr)
        return fold(catalogue.name);
    const fs::path path = "." / catalogue.folder / catalogue.name;
    std::error_code error;
    const fs::path folder = fs::canonical(path.parent_path(), error);
    return (error ? path : folder / path.filename()).string();
}

const Node* stated_value(const Sources& sources, const Setting& setting) {
    return stated_value(documents_for(sources, setting).front(), setting);
}

void change(Sources& sources, const Setting& setting) {
    if (setting.input == Setting::Input::list) {
        if (*setting.side >= std::ssize(sources.lists))
            throw InputError(setting.place(), "this command has no such list to change");
        if (setting.keys.size() == 1 && fold(setting.keys[0]) == "catalogue")
            throw InputError(setting.place(), "choose the catalogue", Problem::Kind::bad_request,
                             {"catalogue"});
    }
    constexpr std::array kinds{FileKind::catalogue, FileKind::list, FileKind::commander,
                               FileKind::scenario};
    const FileKind kind = kinds[static_cast<std::size_t>(setting.input)];
    for (Node& document : documents_for(sources, setting)) {
        if (setting.refills()) {
            sources.budgets[*setting.side] = setting.value;
        } else if (setting.keys.empty() && kind != FileKind::catalogue) {
            // The value names another document to take this one's place.
            document = load_for(sources, setting.written, kind, setting.place());
        } else {
            apply_setting(document, setting);
        }
    }
    sources.names.settings.push_back(setting);
}

std::string with_edits(const std::string& source, const std::vector<Setting>& settings) {
    const std::string edits = edits_layer(settings);
    return edits.empty() ? source : source + layer_joint + edits;
}

} // namespace muster
