#pragma once

#include "scenarios/reader/document/node.hpp"

#include <unordered_map>
#include <unordered_set>

namespace muster {

/// The names between plus signs, commas, semicolons, line ends, `&` and `and`.
Names split_names(std::string_view text);

/// The names in a catalogue's document, by which a sheet's rows and cells are understood.
class CatalogueNames {
public:
    struct Entry {
        std::string key;
        std::string table;
        Names parts;               ///< of a troop, folded
        bool is_also_part = false; ///< it is a troop, and a part has the same name

        bool is_troop() const { return table == "troops"; }
        bool is_swap() const { return table == "swaps"; }
    };

    struct Match {
        const Entry* entry = nullptr;
        bool plural = false;
    };

    explicit CatalogueNames(const Node& catalogue);

    /// Whether units are made of a race and weapons, or are whole profiles with one weapon.
    bool has_races() const { return has_races_; }
    /// Whether an entry, a swap or a tag has this name, which may have its table before it.
    bool has(const std::string& name) const;
    /// The entry with this name or title, or with one whose plural this is. Two parts with
    /// "for" between them are the entry of a swap.
    Match find(std::string_view text) const;
    /// The length in bytes of the longest text that `find` may know.
    std::size_t longest() const { return 2 * longest_ + std::string_view{" for "}.size(); }
    /// Whether the text starts from a troop, or has a race: `orc-line+veteran` or `veteran+orc`.
    bool names_unit(const std::string& text) const;
    bool is_troop(const std::string& name) const;
    const Names& troops() const { return troops_; }
    const Names& parts() const { return parts_; }
    /// Empty for anything but a troop.
    Names parts_of(const std::string& troop) const;
    /// Whether some of the text's words are a slip away from a troop's name.
    bool has_misspelt_troop(const std::string& text) const;
    bool is_faction(const std::string& name) const { return factions_.contains(fold(name)); }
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
    /// By a folded name, and without swaps.
    Match find_entry(const std::string& name) const;
    const Entry* find_swap(const std::string& id) const;
    void respell_factions(Node& cell) const;

    bool has_races_;
    std::size_t longest_ = 0;
    Names troops_;
    Names troop_ids_;
    Names parts_;
    std::unordered_map<std::string, Entry> entries_; ///< folded, as are the others
    std::unordered_set<std::string> tags_;
    std::unordered_map<std::string, std::string> titles_;   ///< empty for one that several have
    std::unordered_map<std::string, std::string> factions_; ///< by name or title
    mutable std::unordered_map<std::string, Entry> swaps_;  ///< those that have been found
};

} // namespace muster
