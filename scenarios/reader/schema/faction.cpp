#include "scenarios/reader/schema/faction.hpp"

#include "scenarios/reader/schema/catalogue.hpp"

#include <fmt/format.h>

namespace muster {
namespace {

constexpr int max_members = 500;
constexpr int max_options = 64;

/// A shipped faction does without what a catalogue that extends it has removed.
void refuse_name(const Value& name, const std::string& cause) {
    if (!name.place().is_shipped()) name.refuse(cause, Problem::Kind::unknown_name);
}

std::optional<float> read_share(const Value& value) {
    const std::optional<float> share = value.real({0, 100, true});
    if (share && *share > 0 && *share < 1)
        value.warn(fmt::format("{} is in percent, so it is read as {}%. For {:g}%, write {:g}",
                               value.name(), *share, 100 * *share, 100 * *share));
    return share;
}

void read_shares(ListLimit& limit, Fields& fields) {
    const auto read = [&](double& share, const char* key, const char* meaning) {
        if (const auto given = read_share(fields.key(key, meaning))) share = *given;
    };
    read(limit.min_share, "min_share", "The least share of a list's units, in percent.");
    read(limit.max_share, "max_share", "The greatest share of a list's units, in percent.");
    read(limit.min_points_share, "min_points_share",
         "The least share of a list's points, in percent.");
    read(limit.max_points_share, "max_points_share",
         "The greatest share of a list's points, in percent.");
}

ListLimit read_limit(const Value& entry, const Catalogue& catalogue) {
    constexpr Limits counts{0, max_side_size};
    static const Names bounds{
        "min", "max", "min_share", "max_share", "min_points_share", "max_points_share"};

    ListLimit limit{entry.key(), entry.place()};
    if (const auto fault = catalogue.unknown_label(limit.name)) refuse_name(entry, *fault);
    Fields fields{entry};
    limit.min =
        fields.key("min", "The fewest such units in a list.").whole(counts).value_or(limit.min);
    limit.max =
        fields.key("max", "The most such units in a list.").whole(counts).value_or(limit.max);
    const Value per_points =
        fields.key("per_points", "Min and Max are then for each full so many points of a list.");
    limit.per_points = per_points.whole({1, max_points_limit}).value_or(0);
    read_shares(limit, fields);
    fields.finish();
    if (per_points && !fields["min"] && !fields["max"]) {
        per_points.refuse(per_points.name() + " needs a min or a max to count for those points",
                          Problem::Kind::missing_key);
    } else if (std::ranges::none_of(bounds, [&](auto& key) { return bool{fields[key]}; })) {
        entry.refuse(entry.name() + " needs " + listed(bounds, "or"), Problem::Kind::missing_key);
    }
    if (limit.min > limit.max || limit.min_share > limit.max_share ||
        limit.min_points_share > limit.max_points_share)
        entry.refuse(
            fmt::format("no list can meet {}: it asks for {}", entry.name(), limit.text()));
    return limit;
}

std::vector<int> read_members(const Value& names, const Catalogue& catalogue) {
    std::vector<int> troops;
    for (const Value& name : names.required().names(max_members)) {
        const std::optional<std::string> text = name.text();
        if (!text) continue;
        if (const std::optional<int> place = catalogue.find_troop(*text)) {
            troops.push_back(*place);
        } else {
            refuse_name(name,
                        unknown("troop", *text, transformed(catalogue.troops, &UnitType::name)));
        }
    }
    if (names && names.names(max_members).empty())
        names.refuse(names.name() + " needs at least one troop");
    return troops;
}

/// The option that a name gives: a part, or else a swap.
std::optional<int> read_option(const Value& name, const std::string& text, Catalogue& catalogue) {
    const auto is_troop = [&](int part) { return is_troop_item(catalogue.parts[part].item); };
    std::vector<int> parts = catalogue.parts_named(text);
    std::erase_if(parts, is_troop);
    if (parts.size() > 1)
        refuse_name(name, fmt::format("{} is in several tables. Say which, as in {}",
                                      in_quotes(text), catalogue.parts[parts.back()].item));
    if (!parts.empty()) return parts.back();
    if (const std::optional<Swap> swap = catalogue.swap_table.find(text))
        return catalogue.offer(*swap);
    Names valid;
    for (const PricedPart& part : catalogue.parts) {
        if (!is_troop_item(part.item)) valid.push_back(part.name());
    }
    refuse_name(name, catalogue.swap_table.fault_of(text).value_or(unknown("part", text, valid)));
    return std::nullopt;
}

/// Warns of a swap that none of the troops can make, which may be written the wrong way round.
void warn_of_idle_swap(const Value& name, const Swap& swap, const std::vector<int>& troops,
                       const Catalogue& catalogue) {
    const auto can_swap = [&](int troop) {
        return has_to_give_up(catalogue.troops[troop].details->own_gear(), {}, swap);
    };
    if (name.place().is_shipped() || troops.empty() || std::ranges::any_of(troops, can_swap))
        return;
    name.warn(fmt::format("{} has no effect, because no troop that is offered it has a {} of its "
                          "own to give up. What is taken comes first, and what is given up second",
                          swap.name, swap.dropped.name()));
}

/// `troops` are those that are offered them.
std::vector<int> read_options(const Value& names, const std::vector<int>& troops,
                              Catalogue& catalogue) {
    std::vector<int> options;
    for (const Value& name : names.names(max_options)) {
        const std::optional<std::string> text = name.text();
        const std::optional<int> option = text ? read_option(name, *text, catalogue) : std::nullopt;
        if (!option || std::ranges::count(options, *option) > 0) continue;
        options.push_back(*option);
        if (const Swap* swap = catalogue.swap_of(*option))
            warn_of_idle_swap(name, *swap, troops, catalogue);
    }
    return options;
}

/// Returns the names of its allies, which can be looked up only when every faction is read.
std::vector<Value> read_alliance(Faction& faction, Fields& fields) {
    const Value names =
        fields.key("allies", "Other factions. A list may take troops from one of them.");
    const Value share = fields.key(
        "allies_share", "The greatest share of a list's points that allies may take, in percent.");
    faction.allies_limit.place = share.place();
    faction.allies_limit.max_points_share = read_share(share).value_or(100);
    if (share && names.node() == nullptr)
        share.refuse(share.name() + " needs allies, the factions that they may come from",
                     Problem::Kind::missing_key);
    return names.names(max_allies);
}

/// `written` has every faction's name, even of one that has lost all its troops.
void find_allies(Faction& faction, const std::vector<Value>& names,
                 const std::vector<Faction>& factions, const Named<Faction>& written) {
    for (const Value& name : names) {
        const std::optional<std::string> text = name.text();
        if (!text) continue;
        const Faction* named = written.find(*text);
        if (named == nullptr) {
            refuse_name(name, unknown("faction", *text, written.names()));
        } else if (named->name == faction.name) {
            name.refuse(in_quotes(faction.name) + " cannot be its own ally");
        } else if (const auto ally = std::ranges::find(factions, named->name, &Faction::name);
                   ally != factions.end()) {
            const auto place = static_cast<int>(ally - factions.begin());
            if (std::ranges::count(faction.allies, place) == 0) faction.allies.push_back(place);
        }
    }
}

} // namespace

bool Faction::counts_per_points() const {
    return std::ranges::any_of(limits, [](const ListLimit& limit) { return limit.per_points > 0; });
}

std::vector<const Faction*> with_allies(const Catalogue& catalogue,
                                        std::vector<const Faction*> factions) {
    for (std::size_t at = 0; at < factions.size(); ++at) {
        for (const int ally : factions[at]->allies) {
            if (std::ranges::count(factions, &catalogue.factions[ally]) == 0)
                factions.push_back(&catalogue.factions[ally]);
        }
    }
    return factions;
}

void allow_troop_rules(Fields& troop) {
    for (const char* later : {"options", "unique"}) troop[later];
}

TroopRules read_troop_rules(const Value& entry, int troop, Catalogue& catalogue) {
    Fields fields{entry};
    const Value options = fields.key(
        "options", "The parts and swaps that a list may give it, in place of its faction's.");
    std::vector<int> own = read_options(options, {troop}, catalogue);
    const Value unique = fields.key("unique", "Yes if a list may have only one.");
    TroopRules rules{.unique = unique.flag().value_or(false), .place = unique.place()};
    if (options.node() != nullptr) rules.options = std::move(own);
    return rules;
}

std::vector<Faction> read_factions(const Value& table, Catalogue& catalogue) {
    Named<Faction> factions{"faction"};
    std::unordered_map<std::string, std::vector<Value>> allies;
    table.limit_entries(max_factions);
    factions.read(table, [&](Fields& fields) {
        const Value& entry = fields.table();
        Faction faction{entry.key(), "", entry.place()};
        faction.title = fields["title"].text().value_or(faction.name);
        faction.troops = read_members(
            fields.key("troops", "The faction's troops, with + or a comma between them."),
            catalogue);
        const Value options =
            fields.key("options", "The parts that a list may add to those troops, and swaps such "
                                  "as rifle for musket. The default is any reputation, so "
                                  "name those too if you name anything.");
        faction.options = read_options(options, faction.troops, catalogue);
        if (options.node() == nullptr) faction.options = catalogue.usual_options();
        allies[faction.name] = read_alliance(faction, fields);
        const Value limits = fields["limits"];
        limits.limit_entries(max_limits);
        for (const Value& limit : limits.entries())
            faction.limits.push_back(read_limit(limit, catalogue));
        return faction;
    });
    std::vector<Faction> found = factions.all();
    std::erase_if(found, [](const Faction& faction) { return faction.troops.empty(); });
    for (Faction& faction : found) find_allies(faction, allies[faction.name], found, factions);
    return found;
}

} // namespace muster
