#include "scenarios/reader/document/node.hpp"

#include "core/dice.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <unordered_map>

namespace muster {
namespace {

Node made(Node::Kind kind, const Place& place, std::string_view text = {}, double number = 0) {
    Node node;
    node.kind = kind;
    node.place = place;
    node.text = text;
    node.number = number;
    return node;
}

void replace(Node& old, Node value) {
    value.key = std::move(old.key);
    value.id = std::move(old.id);
    old = std::move(value);
}

void merge_tables(Node& base, Node& patch) {
    std::unordered_map<std::string, std::size_t> index;
    for (const Node& child : base.children) index.emplace(child.id, index.size());
    for (Node& child : patch.children) {
        if (const auto found = index.find(child.id); found != index.end()) {
            merge(base.children[found->second], std::move(child));
        } else {
            base.children.push_back(std::move(child));
        }
    }
}

bool names_positions(const Node& table) {
    return std::ranges::any_of(table.children,
                               [](const Node& item) { return position_in(item.id) > 0; });
}

Node as_list(const Node& value) {
    Node list = Node::list(value.place);
    // In a number, a + is its sign.
    if (!value.is_wording() || value.text.find('+', 1) == std::string::npos) {
        list.children.push_back(value);
        return list;
    }
    for (const std::string& name : split(value.text.substr(0, longest_cell), '+')) {
        list.children.push_back(Node::of_cell(name, value.place));
    }
    return list;
}

void patch_list(Node& list, Node& patch) {
    std::ranges::sort(patch.children, {}, [](const Node& item) { return position_in(item.id); });
    for (Node& item : patch.children) {
        const std::size_t position = position_in(item.id);
        if (position == 0 || position > list.children.size() + 1) {
            throw InputError(item.place, in_quotes(list.key) + " is a list of " +
                                             std::to_string(list.children.size()) +
                                             ", counted from 1, and has no " + in_quotes(item.key));
        }
        if (position > list.children.size()) list.children.push_back(Node::of_text(""));
        merge(list.children[position - 1], std::move(item));
    }
}

} // namespace

Node Node::table(const Place& place) { return made(Kind::table, place); }
Node Node::list(const Place& place) { return made(Kind::list, place); }
Node Node::of_text(std::string_view text, const Place& place) {
    Node node = made(Kind::text, place, clean(text));
    if (node.text != text) node.uncleaned = text;
    return node;
}
Node Node::of_cell(std::string_view text, const Place& place) {
    return made(Kind::cell, place, clean(text));
}
Node Node::of_number(double number, const Place& place) {
    return made(Kind::number, place, {}, number);
}
Node Node::of_boolean(bool value, const Place& place) {
    return made(Kind::boolean, place, {}, value ? 1 : 0);
}

bool Node::is_none() const { return is_wording() && text.size() == 4 && fold(text) == "none"; }

const Node* Node::find(std::string_view name) const {
    if (!is_table()) return nullptr;
    const auto found = std::ranges::find(children, fold(name), &Node::id);
    return found == children.end() ? nullptr : &*found;
}

Node* Node::find(std::string_view name) {
    const Node* found = std::as_const(*this).find(name);
    return found == nullptr ? nullptr : &children[found - children.data()];
}

Node& Node::add(std::string_view name, Node child) {
    child.key = clean(name);
    child.id = fold(name);
    return children.emplace_back(std::move(child));
}

const Node* Node::find_path(const Names& names) const {
    const Node* node = this;
    for (const std::string& name : names) node = node != nullptr ? node->find(name) : nullptr;
    return node;
}

Node& Node::put(std::string_view name, Node child) {
    Node* old = find(name);
    if (old == nullptr) return add(name, std::move(child));
    replace(*old, std::move(child));
    return *old;
}

void Node::erase(std::string_view name) {
    std::erase_if(children,
                  [wanted = fold(name)](const Node& child) { return child.id == wanted; });
}

void Node::rename(std::string_view name, std::string_view new_name) {
    Node* child = find(name);
    if (child == nullptr) return;
    child->key = new_name;
    child->id = fold(new_name);
}

void Node::warn(const Place& where, std::string slip) {
    add_remarks({{Remark::Kind::warning, where, std::move(slip)}});
}

void Node::refuse(const Place& where, std::string cause, Problem::Kind problem) {
    add_remarks({{Remark::Kind::refusal, where, std::move(cause), problem}});
}

void Node::add_remarks(const std::vector<Remark>& more) {
    remarks.insert(remarks.end(), more.begin(), more.end());
}

Names Node::keys() const { return transformed(children, &Node::key); }

void place_all(Node& node, const Place& place) {
    node.place = place;
    for (Node& child : node.children) place_all(child, place);
}

void check_name_length(std::string_view name, const Place& place) {
    if (name.size() <= max_name_bytes) return;
    throw InputError(place,
                     in_quotes(name) + " is too long for a name: the limit is " +
                         std::to_string(max_name_bytes) + " bytes",
                     Problem::Kind::over_limit);
}

std::size_t position_in(std::string_view key) {
    std::size_t position = 0;
    const auto [end, error] = std::from_chars(key.data(), key.data() + key.size(), position);
    return error == std::errc{} && end == key.data() + key.size() ? position : 0;
}

Names names_in(const Node& value) {
    return transformed((value.is_wording() ? as_list(value) : value).children, &Node::text);
}

void merge(Node& base, Node patch) {
    if (patch.is_table() && base.is_table()) {
        merge_tables(base, patch);
    } else if (patch.is_table() && base.is_list()) {
        patch_list(base, patch);
    } else if (patch.is_table() && names_positions(patch) && !base.is_none()) {
        replace(base, as_list(base));
        patch_list(base, patch);
    } else {
        replace(base, std::move(patch));
    }
}

std::uint64_t hash_of(const Node& node) {
    std::uint64_t hash = hash_of(node.text, std::bit_cast<std::uint64_t>(node.number));
    for (const Node& child : node.children) hash = subkey(hash_of(child.id, hash), hash_of(child));
    return hash;
}

} // namespace muster
