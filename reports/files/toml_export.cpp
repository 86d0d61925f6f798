#include "reports/files/toml_export.hpp"

#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/formats/toml.hpp"
#include "scenarios/reader/sheets/scenario_cells.hpp"
#include "sim/systems/trained_sets.hpp"

namespace muster {
namespace {

namespace fs = std::filesystem;

void add_changes(Node& patch, const Node& base, const Node& changed) {
    for (const Node& child : changed.children) {
        const Node* old = base.find(child.key);
        if (old != nullptr && hash_of(*old) == hash_of(child)) continue;
        if (old != nullptr && old->is_table() && child.is_table()) {
            add_changes(patch.put(child.key, Node::table()), *old, child);
        } else {
            patch.put(child.key, with_typed_cells(child));
        }
    }
    for (const Node& old : base.children) {
        if (changed.find(old.key) == nullptr) patch.put(old.key, Node::of_text("none"));
    }
}

Node heading(const std::string& name, const std::string& source) {
    Node document = Node::table();
    document.add("format", Node::of_number(file_format));
    document.add("name", Node::of_text(name));
    document.add("source", Node::of_text(source));
    return document;
}

std::string list_text(Node document, const std::string& catalogue, const Node& list,
                      const Inputs& inputs, const fs::path& path) {
    document.add("catalogue", Node::of_text(catalogue));
    for (const Node& child : list.children) {
        if (document.find(child.key) == nullptr && child.id != "description") {
            document.add(child.key, with_typed_cells(child));
        }
    }
    std::string text = toml_text(document);
    InputBudget budget;
    inputs.catalogue->read_army(parse_toml(text, Place::in(path.string()), budget));
    return text;
}

} // namespace

Node with_typed_cells(Node node) {
    for (Node& child : node.children) child = with_typed_cells(std::move(child));
    if (node.kind != Node::Kind::cell) return node;
    const std::string id = fold(node.text);
    if (takes_own_words(node.id) || node.id == "troop") return node;
    if (const auto number = amount_in(node.text, node.continental)) {
        node.kind = Node::Kind::number;
        node.number = *number;
    } else if (const auto flag = boolean_in(node.text); flag && id.size() > 1) {
        node.kind = Node::Kind::boolean;
        node.number = *flag ? 1 : 0;
    }
    return node;
}

Node changes_between(const Node& base, const Node& changed) {
    Node patch = Node::table();
    add_changes(patch, base, changed);
    return patch;
}

std::string catalogue_reference(const Inputs& inputs, const fs::path& path) {
    std::string file = name_of(inputs.sources.catalogue);
    if (is_shipped(inputs.sources.catalogue)) return file;
    const auto refuse = [&](const std::string& cause) {
        throw InputError(Place::in(file),
                         quoted_path(path) + " would have to name this catalogue, but " + cause,
                         Problem::Kind::bad_request);
    };
    if (!fs::is_regular_file(file)) refuse("it is not an ordinary file. Save it as one");
    const fs::path relative = fs::proximate(fs::absolute(file), fs::absolute(path).parent_path());
    if (!is_utf8(relative.native())) refuse("TOML cannot hold a path that is not UTF-8. Rename it");
    return (relative.has_parent_path() || relative.has_extension() ? relative : "." / relative)
        .generic_string();
}

std::string extending_catalogue(const Inputs& inputs, const std::string& source,
                                const fs::path& path, const std::string& name_suffix) {
    InputNames plain = inputs.sources.names;
    plain.settings.clear();
    const std::string& name = inputs.catalogue->name;
    Node document =
        heading(name.ends_with(", " + name_suffix) ? name : name + ", " + name_suffix, source);
    document.add("system", Node::of_text(inputs.sources.system->name()));
    document.add("extends", Node::of_text(catalogue_reference(inputs, path)));
    add_changes(document, gather(plain, inputs.sources.documents).catalogue,
                inputs.sources.catalogue);
    // Settings change the source too, but the file keeps the one that it was given.
    if (!inputs.sources.names.settings.empty()) document.put("source", Node::of_text(source));
    std::string text = toml_text(document);
    inputs.sources.system->read_catalogue(
        inputs.sources.documents->fresh().parse(text, (path.parent_path() / "new.toml").string()));
    return text;
}

std::string list_file(const Inputs& inputs, const Node& list, const std::string& source,
                      const fs::path& path, const std::string& name) {
    return list_text(heading(name.empty() ? path.stem().string() : name, source),
                     catalogue_reference(inputs, path), list, inputs, path);
}

std::string list_beside(const Inputs& inputs, int list, const std::string& source,
                        const fs::path& catalogue) {
    return list_text(heading(inputs.armies[list]->name, source),
                     catalogue.filename().generic_string(), inputs.sources.lists[list], inputs,
                     catalogue);
}

std::string scenario_file(const Inputs& inputs, int scenario) {
    Node document = with_typed_cells(inputs.sources.scenarios[scenario]);
    document.erase("extends");
    std::string text = toml_text(document);
    InputBudget budget;
    inputs.catalogue->read_scenario(parse_toml(text, Place{}, budget), inputs.sources.catalogue);
    return text;
}

Setting lines_setting(const Node& list) {
    return Setting::of({"units"}, with_typed_cells(*list.find("units")), Setting::Input::list, 0);
}

std::string commander_file(const Inputs& inputs, const Commander& trained,
                           const std::string& source, const fs::path& path) {
    const System& system = *inputs.sources.system;
    Node document =
        heading(path.stem().string(), with_edits(source, inputs.sources.names.settings));
    document.add("system", Node::of_text(system.name()));
    Node own = Node::table();
    for (const KeyInfo& weight : inputs.commanders[0]->weights) {
        if (weight.value != weight.standard) own.add(weight.key, Node::of_cell(weight.value));
    }
    if (!own.children.empty()) document.add("weights", with_typed_cells(std::move(own)));
    add_trained_sets(document, *trained.sets, system.training_terms());
    if (trained.tactics) add_tactics(document, *trained.tactics, system.training_terms());
    std::string text = toml_text(document);
    system.read_commander(
        inputs.sources.documents->fresh().parse(text, (path.parent_path() / "new.toml").string()));
    return text;
}

} // namespace muster
