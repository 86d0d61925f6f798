#include "scenarios/reader/schema/catalogue.hpp"
#include "scenarios/reader/schema/flintloque/unit.hpp"

#include <fmt/core.h>

#include <span>

// Reading a figure: from `troop = "orc-line+veteran"`, then from the keys beside it.
namespace muster::flintloque {
namespace {

/// The entry that a word names: by itself, or with its table as in `races.orc`.
template <typename Entry>
const Entry* find_part(const Named<Entry>& table, const std::string& word, const char* prefix) {
    const std::string id = fold(word);
    return table.find(id.starts_with(prefix) ? id.substr(std::string_view{prefix}.size()) : id);
}

/// Adds or swaps in the part that the word names, and returns how many parts it could mean.
int add_part(Unit& unit, const std::string& word, const Parts& parts) {
    int meanings = 0;
    const auto take = [&](auto*& slot, auto* part) {
        if (part == nullptr) return;
        slot = part;
        ++meanings;
    };
    take(unit.race, find_part(parts.races, word, "races."));
    take(unit.experience, find_part(parts.experience, word, "experience."));
    take(unit.type, find_part(parts.types, word, "types."));
    take(unit.mount, find_part(parts.mounts, word, "mounts."));
    take(unit.reputation, find_part(parts.reputations, word, "reputations."));
    if (parts.elite && fold(word) == "elite") take(unit.elite, &*parts.elite);
    const WeaponPart* arm = nullptr;
    take(arm, find_part(parts.weapons, word, "weapons."));
    if (arm != nullptr) unit.weapons.push_back(arm);
    if (const std::optional<int> special = parts.specials->find(word)) {
        if (std::ranges::count(unit.grants.specials, *special) == 0)
            unit.grants.specials.push_back(*special);
        ++meanings;
    }
    if (meanings == 0 && fold(word) == muster::Catalogue::plain_leader) {
        take(unit.reputation, parts.reputations.find("professional"));
    }
    return meanings;
}

/// Warns if the figure's last weapon, which was added to a troop, is one that it does not need.
void warn_of_needless_weapon(const Unit& unit, const Value& troop) {
    const WeaponPart* added = unit.weapons.back();
    const auto others = std::span{unit.weapons}.first(unit.weapons.size() - 1);
    const auto as_good = [&](const WeaponPart* arm) { return arm->melee >= added->melee; };
    const auto has_specials = [](const WeaponPart* arm) { return !arm->grants.specials.empty(); };
    // Its own specials are warned of one by one, and it may spare him those of another weapon.
    const bool does_more =
        has_specials(added) || added->grants.base > 0 || added->grants.mounted ||
        added->grants.fieldcraft.any() ||
        (unit.melee_weapon() == added && std::ranges::any_of(others, has_specials));
    if (std::ranges::count(others, added) > 0) {
        troop.warn(fmt::format("{0} has a {1} already, so +{1} buys a second one", unit.troop,
                               added->name));
    } else if (added->weapon.columns.empty() && std::ranges::any_of(others, as_good) &&
               !does_more) {
        troop.warn(fmt::format("+{} has no effect, because a figure fights with its best weapon, "
                               "and {} has one as good",
                               added->name, unit.troop));
    }
}

/// Warns if one word of a troop's text undoes another. `named` has the parts that the words gave.
void warn_of_replaced_part(const Unit& before, const Unit& after, std::vector<const Part*>& named,
                           const Value& troop) {
    const std::vector<const Part*> had = before.parts();
    const std::vector<const Part*> has = after.parts();
    const auto added = std::ranges::find_if(
        has, [&](const Part* part) { return std::ranges::count(had, part) == 0; });
    if (added == has.end()) return;
    for (const Part* part : named) {
        if (std::ranges::count(had, part) > 0 && std::ranges::count(has, part) == 0)
            troop.warn(fmt::format("{} has no effect, because +{} takes its place", part->name,
                                   (*added)->name));
    }
    named.push_back(*added);
}

/// Warns of what a list's line is given that cannot help it.
void warn_of_idle_parts(const Unit& unit, const Value& line, const Named<Unit>& troops) {
    const auto charges_on_foot = [](const Unit& each) {
        return each.mount == nullptr && !each.is_always_mounted() &&
               std::ranges::any_of(each.traits(), &Trait::charges);
    };
    // The catalogue warns of its own troops.
    const Unit* base = troops.find(unit.troop);
    if (charges_on_foot(unit) && (base == nullptr || !charges_on_foot(*base)))
        line.warn(troop_text(unit, troops) + " cannot charge, because that needs a mount");

    const auto slow = [](const WeaponPart* arm) {
        return !arm->weapon.is_grenade() && arm->weapon.reload_steps > 1;
    };
    if (unit.reputation != nullptr && unit.reputation->reputation == Reputation::cowardly &&
        std::ranges::none_of(unit.weapons, slow)) {
        line.warn("a Cowardly leader's fast reload cannot help him, because none of his weapons "
                  "takes more than one step to reload");
    }
}

/// Warns of a key that the figure's parts overrule, since the best of each counts.
void warn_of_outdone_fieldcraft(const Unit& unit, Fields& fields) {
    const auto check = [&](const char* key, auto Fieldcraft::*kind) {
        const Value stated = fields[key];
        if ((stated || stated.is_cleared()) &&
            unit.grants.fieldcraft.*kind != unit.fieldcraft().*kind)
            stated.warn(stated.name() + " has no effect, because one of the figure's parts gives "
                                        "it more");
    };
    check("flies", &Fieldcraft::flies);
    check("infiltrates", &Fieldcraft::infiltrates);
    check("hidden", &Fieldcraft::hidden);
}

std::string in_several_tables(const std::string& word) {
    return in_quotes(word) + " is in several tables. Say which, as in races.orc";
}

void add_names(Names& names, const Parts& parts) {
    for (const Part* part : parts.all()) names.push_back(part->name);
    for (const SpecialRule& rule : parts.specials->all()) names.push_back(rule.name);
}

/// False, with a refusal, if the word names no swap that the figure can make.
bool read_swap(Unit& unit, const Value& word, const Parts& parts, const Named<Unit>& troops) {
    const std::optional<Swap> swap = parts.catalogue->swap_table.named_by(word);
    if (!swap) return false;
    const Unit* base = unit.troop.empty() ? nullptr : troops.find(unit.troop);
    if (base != nullptr && has_to_give_up(base->own_gear(), unit.swaps, *swap) &&
        make_swap(unit, *swap, parts))
        return true;
    word.refuse(swap_refusal(unit.troop, *swap));
    return false;
}

/// False if a word is unknown, so that nothing more is held against the figure.
bool read_troop(Unit& unit, const Value& troop, const Parts& parts, const Named<Unit>& troops) {
    constexpr int most_words = 16;
    const std::vector<Value> words = troop.names(most_words);
    std::vector<const Part*> named;
    for (const Value& word : words) {
        const std::string text = word.text().value_or("");
        const bool first = &word == words.data();
        if (const Unit* base = first ? troops.find(text) : nullptr) {
            unit = *base;
            continue;
        }
        const Unit before = unit;
        const int meanings = add_part(unit, text, parts);
        if (unit.weapons.size() > before.weapons.size() && !unit.troop.empty())
            warn_of_needless_weapon(unit, troop);
        warn_of_replaced_part(before, unit, named, troop);
        if (meanings == 1) continue;
        if (meanings > 1) {
            troop.refuse(in_several_tables(text));
            return false;
        }
        if (!first && looks_like_swap(text)) {
            if (read_swap(unit, word, parts, troops)) continue;
            return false;
        }
        Names valid = first ? troops.names() : Names{muster::Catalogue::plain_leader};
        if (!first || words.size() > 1) add_names(valid, parts);
        troop.refuse(unknown(first ? "troop" : "part", text, valid),
                     first ? Problem::Kind::unknown_troop : Problem::Kind::unknown_name);
        return false;
    }
    return true;
}

/// False if the key names nothing that the catalogue has.
template <typename Entry>
bool swap_part(const Entry*& slot, const Value& key, const Named<Entry>& table) {
    const Entry* named = table.named_by(key);
    if (key || key.is_cleared()) slot = named;
    return !key || slot != nullptr;
}

bool read_part_keys(Unit& unit, Fields& fields, const Parts& parts) {
    bool sound = swap_part(unit.race, fields.key("race", "One of the races."), parts.races);
    sound &=
        swap_part(unit.experience,
                  fields.key("experience", "One of the experience levels. The default is average."),
                  parts.experience);
    sound &= swap_part(
        unit.type, fields.key("type", "Its troop type, which chooses the rules that it follows."),
        parts.types);
    sound &= swap_part(unit.mount, fields.key("mount", "One of the mounts, for a type that rides."),
                       parts.mounts);

    const Value weapons =
        fields.key("weapons", "Up to four weapons, with + or a comma between them.");
    if (weapons || weapons.is_cleared()) unit.weapons.clear();
    for (const Value& name : weapons.names(max_weapons)) {
        const WeaponPart* arm = parts.weapons.named_by(name);
        sound &= arm != nullptr;
        if (arm != nullptr) unit.weapons.push_back(arm);
    }

    const Value elite = fields.key("elite", "Yes if it is Elite.");
    if (elite || elite.is_cleared()) unit.elite = nullptr;
    if (elite.flag().value_or(false)) {
        if (!parts.elite) elite.refuse("the catalogue has no [elite] table");
        unit.elite = parts.elite ? &*parts.elite : nullptr;
    }
    if (unit.experience == nullptr) unit.experience = parts.experience.find("average");
    if (unit.type == nullptr) unit.type = parts.types.find("regular");
    return sound;
}

/// Adds those of a line's `options` that the figure lacks. A weapon that is named twice is carried
/// twice. False if one is unknown.
bool read_options(Unit& unit, const Value& options, const Parts& parts, const Named<Unit>& troops) {
    constexpr int most_options = 24;
    bool sound = true;
    Names named;
    for (const Value& option : options.names(most_options)) {
        const std::string word = option.text().value_or("");
        const auto is_it = [id = fold(word)](const Part* part) {
            return fold(part->name) == id || fold(part->item) == id;
        };
        named.push_back(fold(word));
        if (std::ranges::count_if(unit.parts(), is_it) >= std::ranges::count(named, named.back()))
            continue;
        const int meanings = add_part(unit, word, parts);
        if (meanings == 1) continue;
        if (meanings == 0 && looks_like_swap(word)) {
            if (std::ranges::count(unit.swaps, parts.catalogue->swap_table.find(word)) <
                std::ranges::count(named, named.back()))
                sound &= read_swap(unit, option, parts, troops);
            continue;
        }
        Names valid;
        add_names(valid, parts);
        option.refuse(meanings > 1 ? in_several_tables(word) : unknown("part", word, valid),
                      Problem::Kind::unknown_name);
        sound = false;
    }
    return sound;
}

void read_leader_keys(Unit& unit, Fields& fields, const Parts& parts) {
    swap_part(unit.reputation, fields.key("reputation", "The leader's reputation."),
              parts.reputations);
    const Value leader = fields.key("leader", "Yes for the one who leads.");
    const std::optional<bool> leads = leader.flag();
    if (leads == true && unit.reputation == nullptr) {
        unit.reputation = parts.reputations.find("professional");
    }
    if (leads == false && unit.reputation != nullptr) {
        leader.refuse("only the leader has a reputation, and this figure is marked as not leading");
    }
}

} // namespace

std::optional<std::string> illegality(const Unit& unit) {
    if (unit.race == nullptr) return "needs a troop or a race";
    if (std::ssize(unit.weapons) > max_weapons) {
        return fmt::format("has more than {} weapons", max_weapons);
    }
    const std::vector<const Trait*> traits = unit.traits();
    const auto barred = std::ranges::find(traits, false, &Trait::can_be_elite);
    if (unit.elite != nullptr && barred != traits.end()) {
        return "cannot be Elite, because it is " + (*barred)->name;
    }
    if (unit.mount != nullptr && std::ranges::none_of(traits, &Trait::rides)) {
        return "has a mount, but is not of a type that rides";
    }
    if (unit.mount != nullptr && unit.is_always_mounted())
        return "has a mount, but counts as mounted without one";
    if (auto fault = unit.catalogue->specials.fault_of(unit.specials(), unit.weapon_specials()))
        return fault;
    const Stats stats = unit.stats();
    if (stats[Summed::points] < 1) {
        return fmt::format("costs {} points, and no figure may cost under 1",
                           stats[Summed::points]);
    }
    if (stats[Summed::wounds] < 1 || stats[Summed::wounds] > max_wounds) {
        return fmt::format("has {} wounds, and needs 1 to {}", stats[Summed::wounds], max_wounds);
    }
    if (std::ranges::min(stats.march()) < 0 || stats[Summed::march_percent] < -100) {
        return "has a march of less than nothing";
    }
    return std::nullopt;
}

Unit read_unit(Fields& fields, const Parts& parts, const Named<Unit>* troops) {
    Unit unit;
    unit.catalogue = parts.catalogue;
    bool sound =
        troops == nullptr ||
        read_troop(unit,
                   fields.key("troop", "A troop of the catalogue. Parts may be added with +."),
                   parts, *troops);
    sound &= read_part_keys(unit, fields, parts);
    if (troops != nullptr) {
        sound &= read_options(
            unit,
            fields.key("options", "Parts that are added to the troop, unless it has them already."),
            parts, *troops);
        read_leader_keys(unit, fields, parts);
    }
    unit.labels.read(fields);
    unit.grants.read(fields, *parts.specials);
    if (const Value mounted = fields["mounted"];
        mounted && !unit.grants.mounted && (unit.mount != nullptr || unit.is_always_mounted()))
        mounted.warn(mounted.name() +
                     " has no effect, because the figure's mount or another part makes it mounted");
    warn_of_outdone_fieldcraft(unit, fields);

    const StatedStats stated = read_stats(fields);
    const Stats sum = unit.stats();
    for (int stat = 0; stat < summed_count; ++stat) {
        unit.adjustment.values[stat] += stated[stat].value_or(sum.values[stat]) - sum.values[stat];
    }
    if (const auto cause = sound ? illegality(unit) : std::nullopt) {
        fields.table().refuse(fields.table().name() + " " + *cause);
    } else if (sound && troops != nullptr) {
        warn_of_idle_parts(unit, fields.table(), *troops);
    }
    return unit;
}

} // namespace muster::flintloque
