#include "scenarios/reader/schema/baroque/troop.hpp"

#include "scenarios/reader/schema/catalogue.hpp"
#include "scenarios/reader/schema/fieldcraft_keys.hpp"
#include "scenarios/reader/schema/special_wording.hpp"

#include <fmt/core.h>

namespace muster::baroque {
namespace {

constexpr Limits dice_limits{-20, 20};

void read_musket_modifier(Profile& profile, Fields& fields, const Rules& rules) {
    const Value ratio = fields.key("muskets_per_pike",
                                   "A number such as 2 or 0.5, which gives the Musket Modifier.");
    const Value modifier =
        fields.key("musket_modifier", "Dice added to its fire, in place of muskets per pike.");
    if (!profile.has_musket_modifier() || modifier.is_cleared() || ratio.is_cleared()) {
        profile.musket_modifier = 0;
    }
    if (!ratio && !modifier) return;
    const Value& given = modifier ? modifier : ratio;
    if (ratio && modifier) {
        return given.refuse(fields.table().name() +
                            " may state muskets_per_pike or musket_modifier, but not both");
    }
    if (!profile.has_musket_modifier()) {
        return given.refuse(given.name() + " is only for pike-and-muskets, tercio and "
                                           "horse-and-muskets");
    }
    const std::array by_band{rules["musket_modifier_under_one"], rules["musket_modifier_one"],
                             rules["musket_modifier_two"], rules["musket_modifier_three"]};
    const auto band = static_cast<int>(std::min(ratio.real({0, 1000}).value_or(0), 3.0F));
    profile.musket_modifier = modifier.whole(dice_limits).value_or(by_band[band]);
}

void read_stats(TroopDetails& troop, Fields& fields, const TroopTables& tables) {
    Profile& profile = troop.profile;
    profile.type = read_type(fields["type"]).value_or(profile.type);
    profile.move =
        fields.key("move", "Its move, in U.").real(length_between(0, 100)).value_or(profile.move);
    profile.vbu = fields.key("vbu", "Its strength. A tercio has this for each of its two bases.")
                      .whole({1, max_vbu})
                      .value_or(profile.vbu);
    profile.impetus = fields.key("impetus", "The dice that it adds when it charges.")
                          .whole({0, 20})
                          .value_or(profile.impetus);
    profile.vd = fields.key("vd", "What its rout counts toward the army's break point.")
                     .whole({1, 100})
                     .value_or(profile.vd);
    profile.depth = fields.key("depth", "The depth of its base, in U. The default is 4.")
                        .real(length_between(1, 24))
                        .value_or(profile.depth);
    read_musket_modifier(profile, fields, tables.rules);
    read_fieldcraft(profile.fieldcraft, fields);
    troop.tables = &tables;
    troop.labels.read(fields);
    tables.specials->read_given(fields, troop.given);
    const Value weapon = fields.key("weapon", "What it fires with.");
    const WeaponEntry* found = tables.weapons.named_by(weapon);
    if (!weapon && !weapon.is_cleared()) return;
    profile.weapon = found != nullptr ? found->weapon : Weapon{};
    troop.weapon = found != nullptr ? weapon.text().value_or("") : "";
}

/// Warns of the keys that the table gives and that cannot affect the unit.
void warn_of_idle_keys(const Profile& profile, Fields& fields) {
    if (const Value impetus = fields["impetus"];
        impetus && profile.impetus > 0 && profile.is(Type::artillery)) {
        impetus.warn(impetus.name() + " has no effect, because artillery never charges");
    }
    for (const char* key : {"musket_modifier", "muskets_per_pike"}) {
        if (const Value given = fields[key]; given && profile.weapon.bands.empty())
            given.warn(given.name() + " has no effect, because the unit has no weapon");
    }
}

constexpr int most_words = 16;

/// Adds the gun, the general or a special, or makes a swap.
void add_part(TroopDetails& troop, const Value& word) {
    const Names additions{"regimental-gun", "general", Catalogue::plain_leader};
    const std::string part = word.text().value_or("");
    const auto found = std::ranges::find(additions, fold(part), fold);
    const SpecialRules& specials = *troop.tables->specials;
    if (found != additions.end()) {
        (found == additions.begin() ? troop.profile.regimental_gun : troop.general) = true;
    } else if (const std::optional<int> special = specials.find(part)) {
        troop.given.push_back(*special);
    } else if (looks_like_swap(part)) {
        read_swap(troop, word);
    } else {
        Names valid = transformed(specials.all(), &SpecialRule::name);
        valid.insert(valid.begin(), additions.begin(), additions.end());
        word.refuse(unknown("part", part, valid), Problem::Kind::unknown_name);
    }
}

/// A line's `options` may name its weapon too.
void read_options(TroopDetails& troop, const Value& options) {
    for (const Value& option : options.names(most_words)) {
        const std::string word = option.text().value_or("");
        if (const WeaponEntry* entry = troop.tables->weapons.find(word)) {
            troop.profile.weapon = entry->weapon;
            troop.weapon = word;
        } else if (std::ranges::count(troop.swaps,
                                      troop.tables->catalogue->swap_table.find(word)) == 0) {
            add_part(troop, option);
        }
    }
}

void require_profile(Fields& fields) {
    for (const char* key : {"type", "move", "vbu", "vd"}) fields[key].required();
}

void warn_of_missing_musket_modifier(const TroopDetails& troop, Fields& fields) {
    if (troop.profile.has_musket_modifier() && !troop.weapon.empty() &&
        !fields["muskets_per_pike"] && !fields["musket_modifier"]) {
        fields.table().warn(
            fields.table().name() +
            " states no muskets_per_pike or musket_modifier, so fires at no penalty");
    }
}

/// Returns whether the text names a troop, so that nothing more is held against the line if not.
bool read_troop_text(TroopDetails& troop, const Value& text, const Named<TroopDetails>& troops) {
    const std::vector<Value> words = text.required().names(most_words);
    if (words.empty()) {
        if (text) text.refuse(text.name() + " names no troop");
        return false;
    }
    const std::string name = words[0].text().value_or("");
    const TroopDetails* base = troops.find(name);
    if (base == nullptr && fold(name).starts_with("troops.")) base = troops.find(name.substr(7));
    if (base == nullptr) {
        text.refuse(unknown("troop", name, troops.names()), Problem::Kind::unknown_troop);
        return false;
    }
    troop = *base;
    for (const Value& word : std::span{words}.subspan(1)) add_part(troop, word);
    return true;
}

void check_gun(const Profile& profile, const Value& line, const TroopTables& tables) {
    if (!profile.regimental_gun) return;
    if (!tables.gun_points) {
        line.refuse(line.name() + " has a regimental gun, but the catalogue has no "
                                  "[regimental_gun] table");
    } else if (!profile.may_take_gun()) {
        line.refuse(line.name() + " has a regimental gun, which is only for pike-and-muskets "
                                  "with a weapon");
    }
}

std::string bands_text(const Weapon& weapon) {
    const Names bands = transformed(weapon.bands, [](const RangeBand& band) {
        return fmt::format("{:+} to {} U", band.dice, band.range);
    });
    return "dice " + joined(bands, ", ") +
           (weapon.ammo > 0 ? fmt::format(", ammo {}", weapon.ammo) : "");
}

} // namespace

Weapon read_weapon(Fields& fields) {
    const std::vector<Value> ranges = fields["range"].required().items(max_bands);
    const std::vector<Value> dice =
        fields.key("dice", "The dice that are added to VBU in this band.")
            .required()
            .items(max_bands);
    const Value& entry = fields.table();
    Weapon weapon{.ammo = read_ammo(fields)};
    if (ranges.size() != dice.size()) {
        entry.refuse(fmt::format("{} needs a range and dice for each band, but has {} and {}",
                                 entry.name(), ranges.size(), dice.size()));
        return weapon;
    }
    for (std::size_t at = 0; at < ranges.size(); ++at) {
        const RangeBand band{
            ranges[at].real(length_between(0.1, 1000)).value_or(weapon.reach() + 1),
            dice[at].whole(dice_limits).value_or(0)};
        if (band.range > weapon.reach()) {
            weapon.bands.push_back(band);
        } else {
            ranges[at].warn(fmt::format("{}: the ranges are out of order, so band {} is never used",
                                        entry.name(), at + 1));
        }
    }
    return weapon;
}

TroopDetails read_troop(Fields& fields, const TroopTables& tables, int place) {
    TroopDetails troop;
    troop.name = fields.table().key();
    troop.place = place;
    require_profile(fields);
    read_stats(troop, fields, tables);
    warn_of_idle_keys(troop.profile, fields);
    warn_of_missing_musket_modifier(troop, fields);
    troop.listed_points = fields.key("points", "What one unit costs, without its specials.")
                              .required()
                              .whole({1, point_limits.high})
                              .value_or(1);
    troop.profile.points = troop.sum_of_parts();
    if (const auto cause = illegality(troop))
        fields.table().refuse(fields.table().name() + " " + *cause);
    return troop;
}

TroopDetails read_line(Fields& fields, const TroopTables& tables,
                       const Named<TroopDetails>& troops) {
    TroopDetails troop;
    const bool is_profile = !fields["troop"] && (fields["type"] || fields["vbu"]);
    const bool known = is_profile || read_troop_text(troop, fields["troop"], troops);
    read_stats(troop, fields, tables);
    read_options(troop, fields["options"]);
    Profile& profile = troop.profile;
    if (is_profile) {
        require_profile(fields);
        troop.name = type_names()[static_cast<int>(profile.type)];
        warn_of_missing_musket_modifier(troop, fields);
    }
    warn_of_idle_keys(profile, fields);
    profile.regimental_gun = fields.key(gun_item, "Yes if it has a regimental gun.")
                                 .flag()
                                 .value_or(profile.regimental_gun);
    troop.general = fields["leader"].flag().value_or(troop.general);
    troop.general = fields.key("general", "Yes for the unit that the general is with.")
                        .flag()
                        .value_or(troop.general);
    if (known) check_gun(profile, fields.table(), tables);

    profile.points = fields["points"].whole({1, point_limits.high}).value_or(troop.sum_of_parts());
    if (const auto cause = known ? illegality(troop) : std::nullopt)
        fields.table().refuse(fields.table().name() + " " + *cause);
    for (const char* key : {"points", "type", "move", "vbu", "impetus", "vd", "depth",
                            "musket_modifier", "muskets_per_pike"}) {
        if (fields[key]) troop.stated.emplace_back(key);
    }
    return troop;
}

UnitSpecials TroopDetails::specials() const {
    std::vector<int> all = given;
    if (profile.regimental_gun) std::ranges::copy(tables->gun_specials, std::back_inserter(all));
    if (const WeaponEntry* entry = weapon_entry())
        std::ranges::copy(entry->specials, std::back_inserter(all));
    return tables->specials->of_unit(all);
}

int TroopDetails::surcharges() const {
    if (tables->catalogue->surcharges.empty()) return 0;
    Names items{"troops." + name};
    if (profile.regimental_gun) items.emplace_back(gun_item);
    for (const int special : specials().paid) items.push_back((*tables->specials)[special].item);
    return tables->catalogue->surcharges_on(items);
}

int TroopDetails::sum_of_parts() const {
    if (!place) return 0;
    return listed_points + (profile.regimental_gun ? tables->gun_points.value_or(0) : 0) +
           tables->specials->points_of(specials()) + surcharges();
}

std::optional<std::string> illegality(const TroopDetails& troop) {
    if (troop.place && troop.profile.points < 1)
        return fmt::format("costs {} points, and no unit may cost under 1", troop.profile.points);
    return troop.tables->specials->fault_of(troop.specials());
}

Names TroopDetails::departures_from(const UnitDetails& details) const {
    const TroopDetails start = after_swaps(dynamic_cast<const TroopDetails&>(details), *this);
    Names found;
    const std::vector<int> own = specials().all;
    for (const int special : start.given) {
        const SpecialRule& rule = (*tables->specials)[special];
        if (std::ranges::count(own, special) == 0)
            found.push_back("drops its " + name_in_print(rule.name, rule.labels));
    }
    if (fold(weapon) != fold(start.weapon)) {
        found.push_back(weapon.empty() ? "drops its " + in_title_case(start.weapon)
                                       : restated("weapon", weapon,
                                                  start.weapon.empty() ? "none" : start.weapon));
    }
    const auto compare = [&](const char* key, auto value_of) {
        const std::string value = fmt::format("{}", std::invoke(value_of, profile));
        const std::string listed_value = fmt::format("{}", std::invoke(value_of, start.profile));
        if (value != listed_value) found.push_back(restated(key, value, listed_value));
    };
    compare("type", [](const Profile& each) { return type_names()[static_cast<int>(each.type)]; });
    compare("move", &Profile::move);
    compare("vbu", &Profile::vbu);
    compare("impetus", &Profile::impetus);
    compare("vd", &Profile::vd);
    compare("depth", &Profile::depth);
    compare("musket_modifier", &Profile::musket_modifier);
    add_departures(profile.fieldcraft, start.profile.fieldcraft, found);
    return found;
}

std::vector<Stat> TroopDetails::explain() const {
    std::vector<Stat> lines;
    const auto add = [&](const std::string& key, const auto& value, const char* alias = "") {
        const bool is_stated = std::ranges::any_of(
            stated, [&](const std::string& each) { return each == key || each == alias; });
        lines.push_back({key, fmt::format("{}", value),
                         is_stated ? "as stated" : (place ? name : "the default")});
    };
    if (profile.points > 0) add("points", profile.points);
    if (place && std::ranges::count(stated, "points") == 0) {
        Names sources{name};
        if (profile.regimental_gun) sources.emplace_back("its regimental gun");
        for (const int special : specials().paid) {
            const SpecialRule& rule = (*tables->specials)[special];
            sources.push_back(fmt::format("{} {:+}", rule.name, rule.points));
        }
        if (surcharges() != 0) sources.push_back(fmt::format("surcharges {:+}", surcharges()));
        lines.back().origin = listed(sources);
    }
    add("type", type_names()[static_cast<int>(profile.type)]);
    add("move", profile.move);
    add("vbu", profile.vbu);
    add("impetus", profile.impetus);
    add("vd", profile.vd);
    add("depth", profile.depth);
    if (profile.has_musket_modifier()) {
        add("musket_modifier", profile.musket_modifier, "muskets_per_pike");
    }
    if (!weapon.empty()) lines.push_back({"weapon", weapon, bands_text(profile.weapon)});
    explain_fieldcraft(profile.fieldcraft, special_terms(), lines);
    explain_specials(*tables->specials, specials(), lines, weapon_specials());
    return lines;
}

} // namespace muster::baroque
