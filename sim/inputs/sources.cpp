#include "sim/inputs/sources.hpp"

#include "scenarios/reader/sheets/resolve.hpp"
#include "sim/inputs/edited_source.hpp"
#include "sim/inputs/list_resolver.hpp"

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

void load_scenarios_and_commanders(Sources& sources, const InputNames& names) {
    const Names standard{sources.system->default_scenario()};
    sources.scenarios = transformed(
        names.scenarios.empty() ? standard : names.scenarios,
        [&](const std::string& name) { return load_for(sources, name, FileKind::scenario); });
    const Names commanders = names.commanders.empty() ? Names{"practised"} : names.commanders;
    sources.commanders[0] = load_for(sources, commanders.front(), FileKind::commander);
    sources.commanders[1] = load_for(sources, commanders.back(), FileKind::commander);
}

/// Without a key, the value names another document to take this one's place.
void change_or_swap(const Sources& sources, Node& document, FileKind kind, const Setting& setting) {
    if (setting.keys.empty()) {
        document = load_for(sources, setting.written, kind, setting.place());
    } else {
        apply_setting(document, setting);
    }
}

void change_list(Sources& sources, const Setting& setting) {
    const Side side = *setting.side;
    if (side >= std::ssize(sources.lists))
        throw InputError(setting.place(), "this command has no such list to change");
    if (setting.keys.size() == 1 && fold(setting.keys[0]) == "catalogue") {
        throw InputError(setting.place(), "choose the catalogue", Problem::Kind::bad_request,
                         {"catalogue"});
    }
    if (setting.refills()) {
        sources.budgets[side] = setting.value;
    } else {
        change_or_swap(sources, sources.lists[side], FileKind::list, setting);
    }
}

} // namespace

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
    Sources sources;
    sources.names = names;
    sources.names.settings.clear();
    sources.documents = std::move(documents);
    sources.catalogue = std::move(catalogue);
    sources.system = &system_of(sources.catalogue);
    sources.lists = std::move(lists);
    for (const Node& list : sources.lists) restore_bare_rows(sources.catalogue, list);
    for (const Setting& setting : names.settings)
        restore_bare_rows(sources.catalogue, Node::of_cell(setting.written));
    const ListResolver resolver{sources.catalogue};
    for (Node& list : sources.lists) resolver.resolve(list);
    load_scenarios_and_commanders(sources, names);
    for (const Node& scenario : sources.scenarios) restore_bare_rows(sources.catalogue, scenario);
    borrow_terrain(sources);
    for (const Setting& setting : names.settings) change(sources, setting);
    state_edits(sources.catalogue, names.settings);
    return sources;
}

void replace_all_but_catalogue(Sources& sources, const InputNames& names, std::vector<Node> lists,
                               const ListResolver& resolver) {
    sources.names = names;
    std::erase_if(sources.names.settings, std::not_fn(changes_catalogue));
    sources.budgets = {};
    sources.lists = std::move(lists);
    for (Node& list : sources.lists) resolver.resolve(list);
    load_scenarios_and_commanders(sources, names);
    for (const Setting& setting : names.settings) {
        if (!changes_catalogue(setting)) change(sources, setting);
    }
}

std::optional<Reference> catalogue_named_by(const Node& list) {
    const Node* key = list.find("catalogue");
    return key == nullptr || key->is_none() ? std::nullopt : std::optional{Reference::in(*key)};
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
    const Side side = setting.side.value_or(0);
    switch (setting.input) {
    case Setting::Input::list: return stated_value(sources.lists.at(side), setting);
    case Setting::Input::commander: return stated_value(sources.commanders[side], setting);
    case Setting::Input::scenario: return stated_value(sources.scenarios.front(), setting);
    default: return stated_value(sources.catalogue, setting);
    }
}

void change(Sources& sources, const Setting& setting) {
    switch (setting.input) {
    case Setting::Input::catalogue: apply_setting(sources.catalogue, setting); break;
    case Setting::Input::list: change_list(sources, setting); break;
    case Setting::Input::commander:
        for (const Side side : both_sides) {
            if (setting.side.value_or(side) == side)
                change_or_swap(sources, sources.commanders[side], FileKind::commander, setting);
        }
        break;
    case Setting::Input::scenario:
        for (Node& scenario : sources.scenarios)
            change_or_swap(sources, scenario, FileKind::scenario, setting);
    }
    sources.names.settings.push_back(setting);
}

} // namespace muster
