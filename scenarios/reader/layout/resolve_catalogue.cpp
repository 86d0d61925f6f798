#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/layout/columns.hpp"
#include "scenarios/reader/layout/resolve.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace muster {
namespace {

using NameSet = std::unordered_set<std::string>;

bool has_entries(const Node& table) {
    const TableInfo* info = table_named(table.id);
    return info != nullptr && !info->settings && table.is_table();
}

void add_used_name(NameSet& used, const std::string& name) {
    const std::string id = fold(name);
    used.insert({id, id.substr(id.find('.') + 1)});
}

void add_names_in_cells(NameSet& used, const Node& entry, const std::string& table) {
    for (const Node& cell : entry.children) {
        const ColumnInfo* column = column_info(cell.id, table);
        const bool is_names = column != nullptr && column->form == ColumnInfo::Form::names;
        if (!is_names && cell.id != "limits") continue;
        for (const std::string& name : is_names ? names_in(cell) : cell.keys())
            add_used_name(used, name);
    }
}

/// Every name that one entry gives of another, and those that a figure has by default.
NameSet used_names(const Node& catalogue) {
    NameSet used{"average", "regular", "professional"};
    for (const Node& table : catalogue.children) {
        if (!has_entries(table)) add_names_in_cells(used, table, table.id);
        for (const Node& entry : table.children) {
            add_names_in_cells(used, entry, table.id);
            if (table.id != "surcharges") continue;
            for (const std::string& name : split(entry.key, '+')) add_used_name(used, name);
        }
    }
    return used;
}

/// In the other tables an entry has a key that it cannot do without.
bool may_be_bare(const std::string& table, const std::string& name, const CatalogueNames& names) {
    if (table == "reputations")
        return is_among(name, {"professional", "heroic", "aggressive", "cowardly", "dastardly"});
    return is_among(table, {"races", "experience", "types", "specials", "terrain"}) ||
           (table == "weapons" && names.has_races());
}

void settle_bare_rows(Node& table, const NameSet& used, const CatalogueNames& names,
                      std::vector<Remark>& remarks) {
    for (Node& entry : table.children) {
        if (entry.bare == Node::Bare::no) continue;
        const bool is_legal = may_be_bare(table.id, entry.id, names);
        // A scenario may use a kind of terrain, and a list may use a reputation.
        const bool for_others =
            entry.bare == Node::Bare::placeholder && is_among(table.id, {"terrain", "reputations"});
        if (!entry.children.empty() || (is_legal && (used.contains(entry.id) || for_others))) {
            entry.bare = Node::Bare::no;
            continue;
        }
        if (!is_legal) entry.bare = Node::Bare::heading;
        if (entry.bare == Node::Bare::heading) {
            remarks.push_back(Remark::skipped(entry.place, entry.key,
                                              footnote_mark_size(entry.key) > 0
                                                  ? "a footnote"
                                                  : "which has only a name, as a heading"));
        } else {
            remarks.push_back({Remark::Kind::warning, entry.place,
                               fmt::format("{} has only a name, so it is a free entry of {} that "
                                           "no study offers or prices. If it "
                                           "is a heading or a footnote, put '# ' before it. If it "
                                           "is real, give it points, even 0",
                                           in_quotes(entry.key), table.id)});
        }
    }
    std::erase_if(table.children,
                  [](const Node& entry) { return entry.bare == Node::Bare::heading; });
}

/// The folded name without a footnote's mark, as in `**Sword**`, `Rifle (1)` or `Musket¹`.
std::string undecorated(const Node& entry) {
    const std::size_t open = entry.key.find(" (");
    const bool numbered = open != std::string::npos &&
                          entry.key.find_first_not_of("0123456789)", open + 2) == std::string::npos;
    std::string key = numbered ? entry.key.substr(0, open) : entry.key;
    for (const std::string_view mark : {"*", "\u2020", "\u00B9", "\u00B2", "\u00B3"}) {
        for (std::size_t at = 0; (at = key.find(mark)) != std::string::npos;)
            key.erase(at, mark.size());
    }
    return fold(key);
}

bool has_stated_unit(const Node& node) {
    return length_in(node.text).value || std::ranges::any_of(node.children, has_stated_unit);
}

/// A title or a footnote cannot change the unit of the numbers.
void warn_of_skipped_inches(Node& catalogue) {
    const auto mentions_inches = [](const Remark& remark) {
        return fold(remark.text).find("inches") != std::string::npos;
    };
    const auto note = std::ranges::find_if(catalogue.remarks, mentions_inches);
    if (note == catalogue.remarks.end() || has_stated_unit(catalogue)) return;
    catalogue.warn(Place{note->place},
                   "this speaks of inches, but a length with no unit is read as cm. Put (in) after "
                   "each such heading, as in Range 1 (in)");
}

void warn_of_near_names(const Node& table, const NameSet& used, std::vector<Remark>& remarks) {
    constexpr std::size_t most_comparisons = 50'000;
    std::vector<const Node*> old;
    for (const Node& entry : table.children) {
        if (entry.inherited || used.contains(entry.id)) old.push_back(&entry);
    }
    std::size_t comparisons = 0;
    for (const Node& entry : table.children) {
        if (!entry.is_from_sheet() || entry.inherited || entry.is_placeholder() ||
            used.contains(entry.id))
            continue;
        comparisons += old.size();
        if (comparisons > most_comparisons) return;
        const std::string plain = undecorated(entry);
        const auto meant = std::ranges::find_if(old, [&](const Node* other) {
            return plain == other->id || is_plural_of(entry.id, other->id) ||
                   is_plural_of(other->id, entry.id) ||
                   (table.id != "troops" && other->inherited &&
                    is_misspelling(entry.id, other->id));
        });
        if (meant == old.end()) continue;
        remarks.push_back(
            {Remark::Kind::warning, entry.place,
             fmt::format(
                 "{0} is new and unused; did you mean {1}? To change {1}, write its name here",
                 in_quotes(entry.key), in_quotes((*meant)->key))});
    }
}

/// How many bands a list, or a table of positions, states from the first on.
std::size_t bands_in(const Node* series) {
    if (series == nullptr) return 0;
    if (series->is_list()) return series->children.size();
    std::size_t count = 0;
    for (const Node* band = nullptr;
         (band = series->find(std::to_string(count + 1))) != nullptr && !band->is_none();)
        ++count;
    return count;
}

bool has_sheet_rows(const Node& node, int depth) {
    return node.is_from_sheet() ||
           (depth > 0 && std::ranges::any_of(node.children, [&](const Node& child) {
                return has_sheet_rows(child, depth - 1);
            }));
}

} // namespace

void resolve_catalogue(Node& catalogue) {
    if (!has_sheet_rows(catalogue, 3)) return;
    const CatalogueNames names{catalogue};
    for (Node& table : catalogue.children) {
        if (!has_entries(table)) {
            names.respell_row(table, table.id);
            continue;
        }
        for (Node& entry : table.children) names.respell_row(entry, table.id);
    }
    const NameSet used = used_names(catalogue);
    for (Node& table : catalogue.children) {
        if (!has_entries(table)) continue;
        settle_bare_rows(table, used, names, catalogue.remarks);
        if (!is_among(table.id, {"surcharges", "factions"}))
            warn_of_near_names(table, used, catalogue.remarks);
    }
    warn_of_skipped_inches(catalogue);
}

void warn_of_inherited_bands(Node& catalogue, const Node& parent) {
    constexpr std::size_t most_weapons = 500;
    const Node* own = catalogue.find("weapons");
    const Node* inherited = parent.find("weapons");
    if (own == nullptr || inherited == nullptr || own->children.size() > most_weapons) return;
    for (const Node& weapon : own->children) {
        const Node* old = weapon.is_from_sheet() ? inherited->find(weapon.key) : nullptr;
        const Node* ranges = weapon.find("range");
        if (old == nullptr || ranges == nullptr || !ranges->is_table()) continue;
        const std::size_t given = bands_in(ranges);
        const std::size_t had = bands_in(old->find("range"));
        Names columns;
        bool whole = given > 0 && given < had && ranges->children.size() == given;
        for (const char* key : {"range", "accuracy", "impact", "dice"}) {
            if (old->find(key) == nullptr) continue;
            whole &= bands_in(weapon.find(key)) == given;
            for (std::size_t band = given + 1; band <= had && whole; ++band)
                columns.push_back(fmt::format("{}.{}", key, band));
        }
        if (!whole) continue;
        catalogue.warn(
            weapon.place,
            fmt::format("{} states {} of its {} range columns, so it keeps the others from the "
                        "catalogue that this one extends. To clear them, write none under {}",
                        in_quotes(weapon.key), given, had, listed(columns)));
    }
}

} // namespace muster
