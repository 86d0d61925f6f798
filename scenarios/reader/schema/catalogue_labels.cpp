// The names by which limits and specials refer to a catalogue's troops and parts.

#include "scenarios/reader/schema/catalogue.hpp"

namespace muster {

void Catalogue::finish_keys(Fields& fields) {
    for (const char* later : {"factions", "factions_required"}) fields[later];
    fields.finish();
    fields.problems().throw_if_any();
}

void Catalogue::read_list_rules(Fields& fields) {
    for (int at = 0; const UnitType& troop : troops) {
        troop_places_.emplace(fold(troop.name), at++);
        labels_.insert({fold(troop.name), fold(item_of(troop))});
        labels_.insert(troop.labels.tags.begin(), troop.labels.tags.end());
    }
    for (const PricedPart& part : parts) {
        labels_.insert({part.id, fold(part.name())});
        labels_.insert(part.labels.tags.begin(), part.labels.tags.end());
    }
    Problems& problems = fields.problems();
    for (const SpecialRule& rule : specials.all()) {
        for (const std::string& label : rule.against) {
            if (const auto fault = unknown_label(label))
                problems.add(rule.place, *fault, Problem::Kind::unknown_name,
                             rule.item + ".against");
        }
    }
    specials.name_opponents([&](const std::string& label) { return label_in_print(label); });
    troop_rules.resize(troops.size());
    for (const Value& entry : fields["troops"].entries()) {
        const std::optional<int> troop = find_troop(entry.key());
        if (troop) troop_rules[*troop] = read_troop_rules(entry, *troop, *this);
        for (const std::string& slip : troop ? idle_specials(troops[*troop]) : Names{})
            entry.warn(entry.name() + ": " + slip);
    }
    factions = read_factions(fields["factions"], *this);
    const Value required = fields["factions_required"];
    factions_required = required.flag().value_or(false);
    if (factions_required && factions.empty())
        required.refuse("factions_required needs at least one faction");
    problems.throw_if_any();
}

std::optional<int> Catalogue::find_troop(const std::string& troop) const {
    const auto found = troop_places_.find(fold(troop));
    return found == troop_places_.end() ? std::nullopt : std::optional{found->second};
}

std::vector<int> Catalogue::parts_named(const std::string& word) const {
    std::vector<int> found;
    const std::string id = fold(word);
    for (int part = 0; part < std::ssize(parts); ++part) {
        if (parts[part].is_named(id)) found.push_back(part);
    }
    return found;
}

const Faction* Catalogue::find_faction(const std::string& faction) const {
    const auto found = std::ranges::find(factions, fold(faction),
                                         [](const Faction& each) { return fold(each.name); });
    return found == factions.end() ? nullptr : &*found;
}

std::string Catalogue::unknown_faction(const std::string& faction) const {
    if (factions.empty())
        return "unknown faction " + in_quotes(faction) + ": the catalogue " + in_quotes(name) +
               " has none";
    return unknown("faction", faction, transformed(factions, &Faction::name));
}

bool Catalogue::is_called(const UnitType& unit, const std::string& id) const {
    const auto is_tag = [&](const Labels& labels) {
        return std::ranges::count(labels.tags, id) > 0;
    };
    const auto names_part = [&](int part) {
        return parts[part].is_named(id) || is_tag(parts[part].labels);
    };
    if (is_tag(unit.labels) || std::ranges::any_of(unit.parts, names_part)) return true;
    if (std::ranges::any_of(unit.specials,
                            [&](int special) { return names_part(part_of_special(special)); }))
        return true;
    if (const auto swap = unit.swaps.empty() ? std::nullopt : swap_table.find(id);
        swap && std::ranges::count(unit.swaps, *swap) > 0)
        return true;
    const auto troop = troop_places_.find(is_troop_item(id) ? id.substr(id.find('.') + 1) : id);
    return troop != troop_places_.end() && troop->second == unit.base;
}

std::string Catalogue::label_in_print(const std::string& label) const {
    if (const std::optional<int> troop = find_troop(label))
        return name_in_print(troops[*troop].name, troops[*troop].labels);
    const std::vector<int> named = parts_named(label);
    return named.empty() ? label : name_in_print(parts[named[0]].name(), parts[named[0]].labels);
}

std::optional<std::string> Catalogue::unknown_label(const std::string& label) const {
    if (labels_.contains(fold(label)) || swap_table.find(label)) return std::nullopt;
    Names valid = transformed(troops, &UnitType::name);
    for (const PricedPart& part : parts) {
        if (!is_troop_item(part.item)) valid.push_back(part.name());
        valid.insert(valid.end(), part.labels.tags.begin(), part.labels.tags.end());
    }
    for (const UnitType& troop : troops)
        valid.insert(valid.end(), troop.labels.tags.begin(), troop.labels.tags.end());
    std::ranges::sort(valid);
    valid.erase(std::ranges::unique(valid).begin(), valid.end());
    return unknown("troop, part or tag", label, valid);
}

} // namespace muster
