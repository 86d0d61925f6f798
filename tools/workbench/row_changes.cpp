#include "tools/workbench/row_changes.hpp"

#include "tools/workbench/catalogue_tables.hpp"
#include "tools/workbench/json.hpp"
#include "tools/workbench/table_fields.hpp"

namespace muster::workbench {
namespace {

/// `goblin-archers` for "Goblin Archers", with none of the signs that lists and settings read.
std::string name_for(const std::string& typed) {
    std::string name = fold(typed);
    std::erase(name, '\'');
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter < 128 && std::isalnum(letter) == 0; }, ' ');
    name = joined(pieces_between(name, " "), "-");
    if (name.empty() || is_among(name, {"none", "notes"}))
        throw InputError(in_quotes(typed) + " cannot be a row's name. Choose another");
    check_name_length(name, {});
    return name;
}

/// The table that holds the row at the end of the path. It is made if it is not there.
Node& holder_of(Node& document, const Names& path) {
    Node* table = &document;
    for (const std::string& key : std::span{path}.first(path.size() - 1)) {
        Node* inner = table->find(key);
        table = inner != nullptr && inner->is_table() ? inner : &table->put(key, Node::table());
    }
    return *table;
}

/// It has the keys that every row has, with the first row's values, so that it can be played at
/// once.
Node starting_row(const std::string& table, const Node& rows) {
    Node row = Node::table();
    if (is_among(table, {"specials", "surcharges"})) row.add("points", Node::of_number(0));
    const auto first = std::ranges::find_if(rows.children, &Node::is_table);
    if (first == rows.children.end() ||
        is_among(table, {"specials", "surcharges", "factions", "limits"}))
        return row;
    for (const Node& value : first->children) {
        const auto has_it = [&](const Node& other) {
            return !other.is_table() || other.find(value.id) != nullptr;
        };
        const bool is_needed =
            table == "troops" &&
            is_among(value.id, {"weapon", "weapons", "muskets_per_pike", "experience", "type"});
        if (!is_among(value.id, {"title", "text", "tags"}) &&
            (is_needed || std::ranges::all_of(rows.children, has_it)))
            row.add(value.key, value);
    }
    return row;
}

/// A row that is renamed or removed.
class Departure {
public:
    /// `new_name` is empty if the row is removed.
    Departure(std::string table, const std::string& name, std::string new_name)
        : table_(std::move(table)), id_(fold(name)), new_name_(std::move(new_name)) {}

    void follow_in(Node& document) const {
        for (Node& table : document.children) {
            if (table_info(table.id) == nullptr || table.id == "rules") continue;
            if (table.id == "surcharges" && refers_to(table.id, "name", table_))
                follow_in_keys(table);
            if (is_settings_table(table.id)) follow_in_row(table.id, table);
            for (Node& row : table.children) follow_in_row(table.id, row);
        }
    }

private:
    /// The name as it must now be written, which is empty if it is no more. A swap has two in it.
    std::string followed(const std::string& name) const {
        const std::string id = fold(name);
        if (id == id_) return new_name_;
        if (id == table_ + "." + id_) return new_name_.empty() ? "" : table_ + "." + new_name_;
        for (const auto& [taken, dropped] : sides_of_swap(id)) {
            if (taken != id_ && dropped != id_) continue;
            const auto side = [&](const std::string& own) {
                return own == id_ ? new_name_ : replaced(own, "_", "-");
            };
            return new_name_.empty() ? "" : side(taken) + " for " + side(dropped);
        }
        return name;
    }

    Names all_followed(const Names& names) const {
        return transformed(names, [&](const std::string& name) { return followed(name); });
    }

    /// A limit's key is one name, and a surcharge's is two.
    void follow_in_keys(Node& table) const {
        for (const std::string& key : table.keys()) {
            const Names names = all_followed(split(key, '+'));
            if (is_among("", names)) {
                table.erase(key);
            } else if (names != split(key, '+')) {
                table.rename(key, joined(names, "+"));
            }
        }
    }

    void follow_in_row(const std::string& table, Node& row) const {
        for (Node& value : row.children) {
            if (value.id == "limits" && refers_to("limits", "name", table_)) follow_in_keys(value);
            if (!refers_to(table, value.id, table_)) continue;
            const Names old = names_in(value);
            Names names = all_followed(old);
            const ColumnInfo* column = column_info(value.id, table);
            const bool is_a_set = column != nullptr && column->form == KeyForm::several;
            std::erase(names, "");
            // To clear a troop's race, or a special's only target, would quietly change its
            // meaning.
            const bool must_stay =
                names.empty() &&
                (!is_a_set || is_among(value.id, {"against", "with", "against_weapon"}));
            if (names != old && !must_stay)
                row.put(value.key, Node::of_cell(names.empty() ? "none" : joined(names, " + ")));
        }
    }

    std::string table_;
    std::string id_;
    std::string new_name_;
};

/// A new or renamed row is printed as it was typed.
void entitle(Node& row, const std::string& table, const std::string& typed) {
    row.erase("title");
    const bool differs = in_title_case(name_for(typed)) != in_title_case(clean(typed));
    if (table == "factions" || (column_info("title", table) != nullptr && differs))
        row.add("title", Node::of_text(typed));
}

/// A troop's copy is in each faction that the troop is in.
void join_factions(Node& document, const std::string& troop, const std::string& copy) {
    Node* factions = document.find("factions");
    if (factions == nullptr) return;
    for (Node& faction : factions->children) {
        const Node* troops = faction.find("troops");
        const Names members = troops != nullptr ? names_in(*troops) : Names{};
        if (std::ranges::count(members, fold(troop), fold) > 0)
            faction.put("troops", Node::of_cell(joined(members, " + ") + " + " + copy));
    }
}

} // namespace

RowChange::RowChange(Fields fields)
    : kind(fields["do"].required().choice({"add", "copy", "rename", "remove"}, Kind::add)),
      table(word_of(fields["table"].required())), from(words_of(fields["from"])),
      to(words_of(fields["to"])) {
    fields.finish();
}

Names RowChange::apply(Node& document) const {
    const bool has_own_name = !is_among(table, {"limits", "surcharges"});
    const std::size_t count = has_own_name ? 1 : 2;
    if (table_info(table) == nullptr || is_settings_table(table) ||
        (kind != Kind::add && from.size() != count) || (kind != Kind::remove && to.size() != count))
        throw InputError("that names no row of a table");
    Node row;
    if (kind != Kind::add) {
        const Names path = path_of_row(table, from);
        const Node* old = document.find_path(path);
        if (old == nullptr) throw InputError("there is no row called " + in_quotes(path.back()));
        row = *old;
        if (kind != Kind::copy) holder_of(document, path).erase(path.back());
    }
    Names names = has_own_name && kind != Kind::remove ? Names{name_for(to[0])} : to;
    if (has_own_name && kind >= Kind::rename)
        Departure{table, from[0], kind == Kind::rename ? names[0] : ""}.follow_in(document);
    if (kind == Kind::remove) return {};

    const Names path = path_of_row(table, names);
    Node& rows = holder_of(document, path);
    if (const Node* taken = rows.find(path.back()); taken != nullptr && !taken->is_none())
        throw InputError("there is a row called " + in_quotes(path.back()) + " already");
    if (kind == Kind::add) row = starting_row(table, rows);
    if (has_own_name) entitle(row, table, to[0]);
    rows.put(path.back(), std::move(row));
    if (kind == Kind::copy && table == "troops") join_factions(document, from[0], names[0]);
    return names;
}

} // namespace muster::workbench
