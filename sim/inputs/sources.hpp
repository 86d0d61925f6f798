#pragma once

#include "scenarios/reader/loader/documents.hpp"
#include "scenarios/reader/loader/setting.hpp"
#include "sim/systems/system.hpp"

namespace muster {

class CatalogueNames;

/// Turns the rows of sheets and text lists into lines, by one catalogue's names and prices. It
/// indexes and checks the catalogue only if some list needs that, and then once.
class ListResolver {
public:
    /// The document must outlive the resolver, and stay as it is.
    explicit ListResolver(const Node& catalogue) : document_(&catalogue) {}

    void resolve(Node& list) const;

private:
    const Node* document_;
    mutable std::shared_ptr<const CatalogueNames> names_;
    mutable std::shared_ptr<const Catalogue> checked_;
};

/// The inputs as a user names them. Whatever is empty takes its default.
struct InputNames {
    std::string catalogue;
    Names lists;
    Names scenarios;
    Names commanders; ///< one for both sides, or one for each
    std::vector<Setting> settings;
    const System* system = nullptr; ///< whose catalogue to use if no catalogue or list is named
    Names factions;                 ///< that made-up lists may obey: all if empty, or `none`
};

/// The inputs as documents, which settings can still change.
struct Sources {
    InputNames names; ///< with every setting that has been applied so far
    std::shared_ptr<Documents> documents;
    const System* system = nullptr;
    Node catalogue;
    std::vector<Node> lists;
    std::vector<Node> scenarios;
    PerSide<Node> commanders;
    /// The points that each of the first two lists is refilled to, if a setting gives any.
    PerSide<std::optional<Node>> budgets;
};

Names system_names();
inline const System& or_default(const System* system) {
    return system != nullptr ? *system : *systems().front();
}
/// The system that a catalogue, scenario or commander names; otherwise the default one.
const System& system_of(const Node& document);

/// Finds the files, chooses the catalogue and so the system, and applies the settings.
Sources gather(const InputNames& names, std::shared_ptr<Documents> documents);

/// The same with the catalogue and the lists loaded already.
Sources gather(const InputNames& names, std::shared_ptr<Documents> documents, Node catalogue,
               std::vector<Node> lists = {});

/// Gathers other lists, scenarios and commanders for the same catalogue, and applies the settings
/// that concern them. `resolver` has the catalogue as it was before any setting.
void replace_all_but_catalogue(Sources& sources, const InputNames& names, std::vector<Node> lists,
                               const ListResolver& resolver);

/// The catalogue that a list names, if it names one.
std::optional<Reference> catalogue_named_by(const Node& list);
/// The scenarios in the workbooks that a catalogue is made of, by its name.
Names scenarios_kept_with(const std::string& catalogue, const Documents& documents);
/// A name that is the same for every way of naming one file from any folder.
std::string canonical_name(const Reference& catalogue);

inline bool changes_catalogue(const Setting& setting) {
    return setting.input == Setting::Input::catalogue;
}
/// What the inputs state under the setting's key: the first, if it names several. Null if none
/// does.
const Node* stated_value(const Sources& sources, const Setting& setting);

/// The one way in which a user or a study changes an input. `Inputs` checks the result.
void change(Sources& sources, const Setting& setting);

/// The source for a file that a study made, with any changes to the catalogue that it played.
std::string with_edits(const std::string& source, const std::vector<Setting>& settings);

} // namespace muster
