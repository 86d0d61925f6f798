#include "sim/inputs/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace muster {
namespace {

/// The catalogue that the lists name. Those that name none take the others'.
std::optional<Node> catalogue_of(const std::vector<Node>& lists, Documents& documents) {
    std::optional<Node> chosen;
    std::set<std::filesystem::path> seen;
    for (const Node& list : lists) {
        const Node* key = list.find("catalogue");
        if (key == nullptr || key->is_none()) continue;
        const Reference reference = Reference::in(*key);
        if (!seen.insert(reference.folder / reference.name).second) continue;
        Node catalogue = documents.load(reference, FileKind::catalogue);
        if (!chosen) {
            chosen = std::move(catalogue);
        } else if (&system_of(catalogue) != &system_of(*chosen)) {
            throw InputError(key->place,
                             fmt::format("this list is for {}, and an earlier one for {}. Rule "
                                         "systems cannot be mixed",
                                         system_of(catalogue).vocabulary().title,
                                         system_of(*chosen).vocabulary().title));
        } else if (hash_of(catalogue) != hash_of(*chosen)) {
            throw InputError(key->place,
                             fmt::format("this list uses the catalogue {}, and an earlier one {}. "
                                         "Choose one for all with --catalogue",
                                         in_quotes(reference.name), chosen->place.text()));
        }
    }
    return chosen;
}

Node load_for(const Sources& sources, const std::string& name, FileKind kind,
              const Place& place = {}) {
    return sources.documents->load({name, place}, kind, sources.system->name());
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

/// Splits `first.units.2.count` into `first` and a setting of `units.2.count`.
std::pair<std::string, Setting> split_scope(const Setting& setting) {
    const std::size_t dot = setting.key.find('.');
    Setting inner = setting;
    inner.key = dot == std::string::npos ? "" : setting.key.substr(dot + 1);
    return {fold(setting.key.substr(0, dot)), inner};
}

/// Without a key, the value names another document to take this one's place.
void change_or_swap(const Sources& sources, Node& document, FileKind kind, const Setting& setting) {
    if (setting.key.empty()) {
        document = load_for(sources, setting.value, kind, setting.place);
    } else {
        apply_setting(document, setting);
    }
}

void change_side(Sources& sources, Side side, const Setting& setting) {
    if (const auto [scope, inner] = split_scope(setting); scope == "commander") {
        return change_or_swap(sources, sources.commanders[side], FileKind::commander, inner);
    }
    if (side >= std::ssize(sources.lists)) {
        throw InputError(setting.place, "this command has no such list to change");
    }
    if (fold(setting.key) == "catalogue") {
        throw InputError(setting.place, "choose the catalogue with --catalogue");
    }
    change_or_swap(sources, sources.lists[side], FileKind::list, setting);
}

/// Where nobody chose the catalogue, that is the likeliest cause of an unknown name.
std::shared_ptr<const Army> read_list(const Catalogue& catalogue, const Node& list,
                                      const Sources& sources) {
    try {
        return catalogue.read_army(list);
    } catch (const InputError& error) {
        const std::string causes = error.what();
        const bool chosen =
            !sources.names.catalogue.empty() || std::ranges::any_of(sources.lists, names_catalogue);
        if (chosen || causes.find("unknown troop") == std::string::npos) throw;
        throw InputError(fmt::format(
            "{}\nno catalogue is named, so {} was used. Choose another with --catalogue", causes,
            in_quotes(catalogue.name)));
    }
}

} // namespace

Names system_names() {
    Names names;
    for (const System* system : systems()) names.push_back(system->name());
    return names;
}

const System& system_of(const Node& document) {
    const Node* key = document.find("system");
    if (key == nullptr) return *systems().front();
    for (const System* system : systems()) {
        if (system->name() == fold(key->text)) return *system;
    }
    throw InputError(key->place, unknown("system", key->text, system_names()));
}

Sources gather(const InputNames& request, std::shared_ptr<Documents> documents) {
    Sources sources;
    sources.names = request;
    for (const std::string& list : request.lists) {
        sources.lists.push_back(documents->load({list}, FileKind::list));
    }
    std::optional<Node> catalogue;
    if (request.catalogue.empty()) {
        catalogue = catalogue_of(sources.lists, *documents);
    } else {
        catalogue = documents->load({request.catalogue}, FileKind::catalogue);
    }
    if (!catalogue) {
        const bool stated = !sources.lists.empty();
        const System& system = stated ? system_of(sources.lists[0]) : *systems().front();
        catalogue = documents->load({system.default_catalogue()}, FileKind::catalogue);
    }
    sources.documents = std::move(documents);
    sources.catalogue = std::move(*catalogue);
    sources.system = &system_of(sources.catalogue);

    const Names standard{sources.system->default_scenario()};
    for (const std::string& name : request.scenarios.empty() ? standard : request.scenarios) {
        sources.scenarios.push_back(load_for(sources, name, FileKind::scenario));
    }
    borrow_terrain(sources);
    const Names commanders = request.commanders.empty() ? Names{"balanced"} : request.commanders;
    sources.commanders = {load_for(sources, commanders.front(), FileKind::commander),
                          load_for(sources, commanders.back(), FileKind::commander)};
    for (const Setting& setting : request.settings) change(sources, setting);
    return sources;
}

void change(Sources& sources, const Setting& setting) {
    const auto [scope, inner] = split_scope(setting);
    if (scope == "first" || scope == "second") {
        change_side(sources, scope == "first" ? 0 : 1, inner);
    } else if (scope == "commander") {
        for (const Side side : both_sides) change_side(sources, side, setting);
    } else if (scope == "scenario") {
        for (Node& scenario : sources.scenarios) {
            change_or_swap(sources, scenario, FileKind::scenario, inner);
        }
    } else {
        apply_setting(sources.catalogue, setting);
    }
    sources.settings.push_back(setting.text());
}

Inputs::Inputs(Sources from)
    : sources(std::move(from)), catalogue(sources.system->read_catalogue(sources.catalogue)) {
    ErrorCollector errors;
    for (const Node& list : sources.lists) {
        errors.attempt([&] { armies.push_back(read_list(*catalogue, list, sources)); });
    }
    for (const Node& scenario : sources.scenarios) {
        errors.attempt([&] { scenarios.push_back(catalogue->read_scenario(scenario)); });
    }
    for (const Side side : both_sides) {
        errors.attempt(
            [&] { commanders[side] = sources.system->read_commander(sources.commanders[side]); });
    }
    errors.throw_if_any();
}

Inputs Inputs::with(const std::vector<Setting>& settings) const {
    Sources changed = sources;
    for (const Setting& setting : settings) change(changed, setting);
    return Inputs{std::move(changed)};
}

void Inputs::require_legal(const Army& army, Side side) const {
    const SizeLimits legal = legal_sizes(side);
    if (legal.allows(army.size)) return;
    throw InputError(army.place,
                     fmt::format("the list has {}, and a legal one has {} to {}. A "
                                 "scenario may allow other sizes",
                                 counted(army.size, vocabulary().unit), legal.fewest, legal.most));
}

SizeLimits Inputs::legal_sizes(Side side) const {
    if (scenarios.empty()) return catalogue->size;
    SizeLimits legal{1, max_side_size};
    for (const auto& scenario : scenarios) {
        const SizeLimits own = scenario->size_for(side);
        legal = {std::max(legal.fewest, own.fewest), std::min(legal.most, own.most)};
    }
    return legal;
}

std::shared_ptr<const Army> Inputs::army_of(const Squads& squads) const {
    return catalogue->read_army(list_of(squads));
}

Matchup Inputs::matchup(std::shared_ptr<const Army> first, std::shared_ptr<const Army> second,
                        int scenario) const {
    return {sources.system,
            catalogue,
            scenarios[scenario],
            {std::move(first), std::move(second)},
            commanders};
}

Matchup Inputs::matchup(int first, int second, int scenario) const {
    require_legal(*armies[first], 0);
    require_legal(*armies[second], 1);
    return matchup(armies[first], armies[second], scenario);
}

std::vector<const Heading*> Inputs::headings() const {
    std::vector<const Heading*> all{catalogue.get()};
    for (const auto& army : armies) all.push_back(army.get());
    for (const auto& scenario : scenarios) all.push_back(scenario.get());
    for (const auto& commander : commanders) all.push_back(commander.get());
    return all;
}

std::uint64_t Inputs::hash() const {
    std::uint64_t result = 0;
    for (const Heading* heading : headings()) result = subkey(result, heading->hash);
    return result;
}

} // namespace muster
