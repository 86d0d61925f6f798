#include "scenarios/reader/schema/faction.hpp"

#include "scenarios/reader/schema/catalogue.hpp"

#include <cmath>
#include <fmt/format.h>

namespace muster {
namespace {

constexpr int max_members = 500;
constexpr int max_options = 64;
/// A share is read as a float, so 25% of 8 must not come to just under 2.
constexpr double share_rounding = 1e-4;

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

ListLimit read_limit(const Value& entry, const Catalogue& catalogue) {
    constexpr Limits counts{0, max_side_size};

    ListLimit limit{entry.key(), entry.place()};
    if (const auto fault = catalogue.unknown_label(limit.name)) refuse_name(entry, *fault);
    Fields fields{entry};
    limit.min =
        fields.key("min", "The fewest such units in a list.").whole(counts).value_or(limit.min);
    limit.max =
        fields.key("max", "The most such units in a list.").whole(counts).value_or(limit.max);
    limit.min_share =
        read_share(fields.key("min_share", "The least share of a list's units, in percent."))
            .value_or(limit.min_share);
    limit.max_share =
        read_share(fields.key("max_share", "The greatest share of a list's units, in percent."))
            .value_or(limit.max_share);
    fields.finish();
    if (!fields["min"] && !fields["max"] && !fields["min_share"] && !fields["max_share"])
        entry.refuse(entry.name() + " needs min, max, min_share or max_share",
                     Problem::Kind::missing_key);
    if (limit.min > limit.max || limit.min_share > limit.max_share)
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

std::vector<int> read_options(const Value& names, const Catalogue& catalogue) {
    if (!names && !names.is_cleared()) return catalogue.usual_options();
    std::vector<int> options;
    for (const Value& name : names.names(max_options)) {
        const std::optional<std::string> text = name.text();
        if (!text) continue;
        const std::string id = fold(*text);
        const std::size_t before = options.size();
        Names valid;
        for (int place = 0; place < std::ssize(catalogue.parts); ++place) {
            const PricedPart& part = catalogue.parts[place];
            if (is_troop_item(part.item)) continue;
            valid.push_back(part.name());
            if (part.is_named(id)) options.push_back(place);
        }
        if (options.size() == before) refuse_name(name, unknown("part", *text, valid));
        if (options.size() > before + 1)
            refuse_name(name, fmt::format("{} is in several tables. Say which, as in {}",
                                          in_quotes(*text), catalogue.parts[options.back()].item));
    }
    return options;
}

} // namespace

int ListLimit::fewest_in(int size) const {
    return std::max(min, static_cast<int>(std::ceil(min_share * size / 100 - share_rounding)));
}

int ListLimit::most_in(int size) const {
    return std::min(max, static_cast<int>(max_share * size / 100 + share_rounding));
}

std::string ListLimit::text() const {
    Names bounds;
    if (min == max) bounds.push_back(fmt::format("exactly {}", min));
    if (min != max && min > 0) bounds.push_back(fmt::format("at least {}", min));
    if (min_share > 0) bounds.push_back(fmt::format("at least {:g}%", min_share));
    if (min != max && max < max_side_size) bounds.push_back(fmt::format("at most {}", max));
    if (max_share < 100) bounds.push_back(fmt::format("at most {:g}%", max_share));
    return (bounds.empty() ? "any number of" : listed(bounds)) + " " + name;
}

std::vector<Faction> read_factions(const Value& table, const Catalogue& catalogue) {
    Named<Faction> factions{"faction"};
    table.limit_entries(max_factions);
    factions.read(table, [&](Fields& fields) {
        const Value& entry = fields.table();
        Faction faction{entry.key(), "", entry.place()};
        faction.title = fields["title"].text().value_or(faction.name);
        faction.troops = read_members(
            fields.key("troops", "The faction's troops, with + or a comma between them."),
            catalogue);
        faction.options = read_options(
            fields.key(
                "options",
                "The parts that a list may add to those troops. The default is any reputation."),
            catalogue);
        const Value limits = fields["limits"];
        limits.limit_entries(max_limits);
        for (const Value& limit : limits.entries())
            faction.limits.push_back(read_limit(limit, catalogue));
        return faction;
    });
    std::vector<Faction> found = factions.all();
    std::erase_if(found, [](const Faction& faction) { return faction.troops.empty(); });
    return found;
}

} // namespace muster
