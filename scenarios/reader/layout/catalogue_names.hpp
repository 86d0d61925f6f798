#pragma once

#include "scenarios/reader/document/node.hpp"

#include <unordered_map>
#include <unordered_set>

namespace muster {

/// The names in a catalogue's document, by which a sheet's rows and cells are understood.
class CatalogueNames {
public:
    explicit CatalogueNames(const Node& catalogue);

    /// Whether units are made of a race and weapons, or are whole profiles with one weapon.
    bool has_races() const { return has_races_; }
    /// Whether an entry or a tag has this name, which may have its table before it.
    bool has(const std::string& name) const;
    /// Whether the text starts from a troop, or has a race: `orc-line+veteran` or `veteran+orc`.
    bool names_unit(const std::string& text) const;
    bool is_troop(const std::string& name) const { return troops_.contains(fold(name)); }
    bool is_misspelt_troop(const std::string& name) const;
    /// Whether some of the text's words are a troop's name.
    bool mentions_troop(const std::string& text) const;
    /// As `key_for`, among the factions.
    std::string faction_key_for(const std::string& name) const;

    /// The name itself if the catalogue has it, and otherwise that of the entry with this title.
    std::string key_for(const std::string& name) const;
    /// Respells a sheet's cell of names, so that it has keys with `+` between them. A name that has
    /// a comma in it stays whole. A list of such cells is respelt one by one.
    void respell(Node& cell, bool may_hold_several) const;
    /// The same for all of a row's cells, after giving its column of weapons the right key.
    void respell_row(Node& row, std::string_view table) const;

private:
    void add_entry(const Node& entry, const std::string& table);

    bool has_races_;
    std::unordered_set<std::string> all_; ///< folded, as are the others
    std::unordered_set<std::string> troops_;
    std::unordered_set<std::string> races_;
    std::unordered_map<std::string, std::string> titles_;   ///< empty for one that several have
    std::unordered_map<std::string, std::string> factions_; ///< by name or title
};

} // namespace muster
