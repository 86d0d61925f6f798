#include "scenarios/reader/formats/typed_list.hpp"

namespace muster {
namespace {

/// `8 orc-line`, `8x orc-line` and `8 x orc-line` give a count; `95th rifles` is a name.
Node unit_of(std::string_view text, const Place& place) {
    Node unit = Node::table(place);
    const std::size_t end = std::min(text.find_first_not_of("0123456789.+-"), text.size());
    std::string_view rest = text.substr(end);
    for (const std::string_view times : {" x ", "x ", " \u00D7 ", "\u00D7 ", " "}) {
        if (end == 0 || !rest.starts_with(times)) continue;
        unit.add("count", Node::of_cell(text.substr(0, end), place));
        text = rest.substr(times.size());
        break;
    }
    unit.add("troop", Node::of_text(text, place));
    return unit;
}

Node list_named(std::string_view name, Node units) {
    Node list = Node::table(units.place);
    list.add("name", Node::of_text(name, units.place));
    list.add("units", std::move(units));
    return list;
}

} // namespace

bool is_typed_list(std::string_view text) {
    const std::string plain = clean(text);
    return !plain.empty() && (plain.find_first_of(",+") != std::string::npos ||
                              unit_of(plain, {}).find("count") != nullptr);
}

Node typed_list(std::string_view text) {
    Node units = Node::list(Place::in("the list " + in_quotes(text)));
    for (const std::string& item : split(text, ',')) {
        if (!item.empty()) units.children.push_back(unit_of(item, units.place));
    }
    return list_named(text, std::move(units));
}

Node list_of_one(const std::string& troop) {
    const std::string name = "1 " + troop;
    Node units = Node::list(Place::in("the list " + in_quotes(name)));
    units.children.emplace_back(Node::table(units.place))
        .add("troop", Node::of_text(troop, units.place));
    return list_named(name, std::move(units));
}

} // namespace muster
