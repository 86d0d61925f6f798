#include "scenarios/reader/formats/cell.hpp"
#include "scenarios/reader/schema/swap.hpp"
#include "scenarios/reader/sheets/columns.hpp"
#include "scenarios/reader/sheets/own_columns.hpp"
#include "scenarios/reader/sheets/resolve.hpp"
#include "scenarios/reader/sheets/sheet_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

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
    for (const auto& [taken, dropped] : sides_of_swap(id)) used.insert({taken, dropped});
}

void add_names_in_cells(NameSet& used, const Node& entry, const std::string& table) {
    for (const Node& cell : entry.children) {
        const ColumnInfo* column = column_info(cell.id, table);
        const bool is_names = column != nullptr && column->names_entries();
        if (!is_names && cell.id != "limits") continue;
        for (const std::string& name : is_names ? names_in(cell) : cell.keys())
            add_used_name(used, name);
    }
}

/// Every name that one entry gives of another, and those that a figure has by default.
NameSet used_names(const Node& catalogue) {
    NameSet used{"average", "regular"};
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

/// The names that a list or a scenario gives. A row's lone label is none, as it may be a heading.
void add_added_names(NameSet& used, const Node& value) {
    std::string text = value.text.substr(0, longest_cell);
    std::ranges::replace_if(
        text, [](char sign) { return std::string_view{":()[]="}.find(sign) != std::string::npos; },
        ',');
    for (const std::string& name : split_names(text)) add_used_name(used, name);
    for (const Node& inner : value.children) {
        const bool is_label = inner.id == "troop" && value.children.size() == 1 &&
                              value.depth == 0 && !has_digit(inner.text) &&
                              inner.text.find_first_of("+,") == std::string::npos;
        if (!is_label && !is_among(inner.id, {"name", "notes", "description"}))
            add_added_names(used, inner);
    }
}

/// In the other tables an entry has a key that it cannot do without.
bool may_be_bare(const std::string& table, const CatalogueNames& names) {
    return is_among(table, {"races", "experience", "types", "specials", "terrain"}) ||
           (table == "weapons" && names.has_races());
}

/// A row with only a name is a part if something uses it, and otherwise a heading. The rules
/// themselves use the five reputations.
void settle_bare_rows(Node& table, const NameSet& used, const CatalogueNames& names,
                      std::vector<Remark>& remarks) {
    static const Names reputations{"professional", "heroic", "aggressive", "cowardly", "dastardly"};
    const bool is_legal = may_be_bare(table.id, names);
    std::erase_if(table.children, [&](const Node& entry) {
        if (!entry.is_from_sheet() || !entry.is_table() || !entry.children.empty() ||
            (is_legal && used.contains(entry.id)) ||
            (table.id == "reputations" && is_among(entry.id, reputations)))
            return false;
        Remark& remark = remarks.emplace_back(
            skipped_row(entry.place, entry.key, table.id,
                        footnote_mark_size(entry.key) > 0 ? "a footnote"
                                                          : "which has only a name, as a heading"));
        if (is_legal) remark.bare_row = {table.id, entry.key};
        return true;
    });
}

/// The folded name without a footnote's mark, as in `**Sword**`, `Rifle (1)` or `Musket¹`.
std::string undecorated(const Node& entry) {
    const std::size_t open = entry.key.find(" (");
    const bool numbered = open != std::string::npos &&
                          entry.key.find_first_not_of("0123456789)", open + 2) == std::string::npos;
    std::string key = numbered ? entry.key.substr(0, open) : entry.key;
    for (const std::string_view mark : {"*", "\u2020", "\u00B9", "\u00B2", "\u00B3"})
        key = replaced(key, mark, "");
    return fold(key);
}

/// One sheet of a workbook cannot give its unit of length to the others, which may not share it.
void refuse_lengths_in_doubt(Node& catalogue) {
    const auto said = std::ranges::find(catalogue.remarks, Remark::Kind::inches, &Remark::kind);
    if (said == catalogue.remarks.end()) return;
    const std::vector<UnitStatement> doubt{{said->place, said->text}};
    const auto check = [&](Node& row, const std::string& table) {
        for (Node& value : row.children) {
            if (const auto refusal = settle_length(value, value.key, table, doubt)) {
                catalogue.add_remarks({*refusal});
                return true;
            }
        }
        return false;
    };
    for (Node& table : catalogue.children) {
        if (!has_entries(table)) check(table, table.id);
        for (Node& entry : has_entries(table) ? std::span{table.children} : std::span<Node>{}) {
            if (check(entry, table.id)) break;
        }
    }
}

/// Whether the new entry may have been meant to change the old one.
bool is_near(const Node& entry, const Node& old, const std::string& table) {
    const Node* title = old.find("title");
    // A row that has an old name among its words, and half of its keys or fewer, looks like an
    // edit.
    const bool is_partial = table != "troops" && 2 * entry.children.size() <= old.children.size() &&
                            std::ranges::any_of(words_of(entry.key), [&](const std::string& word) {
                                return word == old.id || is_plural_of(word, old.id) ||
                                       (word.size() == old.id.size() && word.size() == 3 &&
                                        word.starts_with(old.id.substr(0, 2)));
                            });
    return is_partial || undecorated(entry) == old.id ||
           (title != nullptr && fold(title->text) == entry.id) || is_plural_of(entry.id, old.id) ||
           is_plural_of(old.id, entry.id) ||
           (table != "troops" && old.inherited && is_misspelling(entry.id, old.id));
}

/// An edit under a slightly wrong name would make a new entry, and change nothing that is played.
void refuse_near_names(const Node& table, const NameSet& used, std::vector<Remark>& remarks) {
    constexpr std::size_t most_comparisons = 50'000;
    std::vector<const Node*> old;
    for (const Node& entry : table.children) {
        if (entry.inherited || !entry.is_from_sheet()) old.push_back(&entry);
    }
    std::size_t comparisons = 0;
    for (const Node& entry : table.children) {
        if (!entry.is_from_sheet() || entry.inherited || used.contains(entry.id) ||
            entry.find("title") != nullptr)
            continue;
        comparisons += old.size();
        if (comparisons > most_comparisons) return;
        const auto meant = std::ranges::find_if(
            old, [&](const Node* other) { return is_near(entry, *other, table.id); });
        if (meant == old.end()) continue;
        remarks.push_back({Remark::Kind::refusal, entry.place,
                           fmt::format("{0} would be a new entry that nothing uses; did you mean "
                                       "{1}? To change {1}, write its name here. If {0} is new, "
                                       "give it a title",
                                       in_quotes(entry.key), in_quotes((*meant)->key)),
                           Problem::Kind::unknown_name});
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

/// The columns of the old weapon's further bands, if the row looks like all of a weapon with fewer.
Names bands_left_out(const Node& weapon, const Node& old) {
    const Node* ranges = weapon.find("range");
    const std::size_t given = bands_in(ranges);
    if (given == 0 || !ranges->is_table()) return {};
    Names columns;
    int alike = 0;
    for (const ColumnInfo& column : known_columns("weapons")) {
        if (column.form != KeyForm::series || old.find(column.key) == nullptr) continue;
        const Node* series = weapon.find(column.key);
        if (series != nullptr && series->children.size() > given) return {};
        alike += bands_in(series) == given ? 1 : 0;
        for (std::size_t band = given + 1; band <= bands_in(old.find("range")); ++band)
            columns.push_back(fmt::format("{}.{}", column.key, band));
    }
    return alike > 1 ? columns : Names{};
}

bool has_sheet_cells(const Node& node) {
    return node.is_from_sheet() || std::ranges::any_of(node.children, has_sheet_cells);
}

} // namespace

void resolve_catalogue(Node& catalogue) {
    if (!has_sheet_cells(catalogue)) return;
    const CatalogueNames names{catalogue};
    for (Node& table : catalogue.children) {
        if (!has_entries(table)) {
            names.respell_row(table, table.id);
            continue;
        }
        for (Node& entry : table.children) {
            names.respell_row(entry, table.id);
            drop_own_cells(entry, names, catalogue.remarks);
        }
    }
    const NameSet used = used_names(catalogue);
    for (Node& table : catalogue.children) {
        if (!has_entries(table)) continue;
        settle_bare_rows(table, used, names, catalogue.remarks);
        if (table.id != "surcharges") refuse_near_names(table, used, catalogue.remarks);
    }
    refuse_lengths_in_doubt(catalogue);
}

void restore_bare_rows(Node& catalogue, const Node& user) {
    const auto is_bare = [](const Remark& remark) { return !remark.bare_row.empty(); };
    if (std::ranges::none_of(catalogue.remarks, is_bare)) return;
    NameSet used;
    add_added_names(used, user);
    std::erase_if(catalogue.remarks, [&](const Remark& remark) {
        if (!is_bare(remark) || !used.contains(fold(remark.bare_row[1]))) return false;
        Node* table = catalogue.find(remark.bare_row[0]);
        if (table != nullptr && table->is_table())
            table->put(remark.bare_row[1], Node::table(remark.place));
        return true;
    });
}

void check_inherited_bands(Node& catalogue, const Node& parent) {
    constexpr std::size_t most_weapons = 500;
    const Node* own = catalogue.find("weapons");
    const Node* inherited = parent.find("weapons");
    if (own == nullptr || inherited == nullptr || own->children.size() > most_weapons) return;
    for (const Node& weapon : own->children) {
        const Node* old = weapon.is_from_sheet() ? inherited->find(weapon.key) : nullptr;
        const Names columns = old != nullptr ? bands_left_out(weapon, *old) : Names{};
        if (columns.empty()) continue;
        catalogue.refuse(
            weapon.place,
            fmt::format("{} may have the {} range bands that this row states, or the {} that it "
                        "inherits. Write the others out, or write none under {}",
                        in_quotes(weapon.key), bands_in(weapon.find("range")),
                        bands_in(old->find("range")), listed(columns)));
    }
}

} // namespace muster
