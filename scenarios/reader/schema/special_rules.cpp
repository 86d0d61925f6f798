#include "scenarios/reader/schema/special_rules.hpp"

#include "core/transformed.hpp"
#include "scenarios/reader/schema/fieldcraft_keys.hpp"
#include "scenarios/reader/schema/rule_clashes.hpp"
#include "scenarios/reader/schema/special_keys.hpp"
#include "scenarios/reader/schema/special_wording.hpp"
#include "scenarios/reader/schema/trigger_keys.hpp"

#include <fmt/format.h>

#include <set>

namespace muster {
namespace {

constexpr int max_catalogue_specials = 500;

void add_once(std::vector<int>& places, int place) {
    if (std::ranges::count(places, place) == 0) places.push_back(place);
}

/// "any fire weapon (Brand or Torch)"
std::string tag_in_print(const std::string& tag, const std::string& noun, const Names& tagged) {
    constexpr std::size_t most_named = 4;
    return fmt::format("any {} {}", tag, noun) +
           (tagged.size() > most_named ? "" : " (" + listed(tagged, "or") + ")");
}

Names names_and_tags(const std::vector<Mentionable>& entries) {
    std::set<std::string> all;
    for (const Mentionable& entry : entries) {
        all.insert(entry.name);
        all.insert(entry.labels.tags.begin(), entry.labels.tags.end());
    }
    return {all.begin(), all.end()};
}

/// `noun` is what one entry is called, and `article` goes before its name in print.
Mentioned find_mentioned(const std::vector<Value>& names, const std::vector<Mentionable>& entries,
                         const std::string& noun, const std::string& article) {
    Mentioned found;
    for (const Value& name : names) {
        const std::optional<std::string> word = name.text();
        if (!word) continue;
        const std::string id = fold(*word);
        Names meant;
        bool is_tag = false;
        for (int place = 0; place < std::ssize(entries); ++place) {
            const Mentionable& entry = entries[place];
            const bool tagged = is_among(id, entry.labels.tags);
            if (!tagged && fold(entry.name) != id) continue;
            is_tag |= tagged;
            add_once(found.places, place);
            meant.push_back(name_in_print(entry.name, entry.labels));
        }
        if (meant.empty()) {
            name.refuse(unknown(noun + " or tag", *word, names_and_tags(entries)),
                        Problem::Kind::unknown_name);
        } else {
            found.in_print.push_back(is_tag ? tag_in_print(*word, noun, meant)
                                            : article + meant[0]);
        }
    }
    return found;
}

} // namespace

std::string SpecialRule::printed_name() const { return name_in_print(name, labels); }

void SpecialRules::read(const Value& table, const SpecialTerms& terms,
                        std::span<const RuleValue> game_rules) {
    terms_ = terms;
    table.limit_entries(max_catalogue_specials);
    std::vector<std::vector<Value>> included;
    rules_.read(table, [&](Fields& fields) {
        const Value& entry = fields.table();
        const int problems = fields.problems().count();
        SpecialRule rule = read_rule(fields, game_rules);
        auras_change_rules_ |= rule.special.aura > 0 && !rule.rules.empty();
        included.push_back(fields.key("includes", "Other specials that come with it, free.")
                               .names(max_unit_specials - 1));
        if (fields.problems().count() == problems) check_scope(rule, fields, terms);
        if (fields.problems().count() > problems) return rule;
        if (!rule.does_anything() && included.back().empty()) {
            entry.warn(rule.item + " can never apply, because it has no effect");
        } else if (const auto cause = why_idle(rule, terms)) {
            entry.warn(rule.item + " " + *cause);
        }
        return rule;
    });
    resolve_includes(included);
    resolve_states_and_immunities();
    warn_of_lone_groups();
}

SpecialRule SpecialRules::read_rule(Fields& fields, std::span<const RuleValue> game_rules) {
    const Value& entry = fields.table();
    SpecialRule rule{entry.key(), entry.name(), entry.place()};
    Special& special = rule.special;
    References& named = references_.emplace_back();
    rule.labels.read(fields);
    rule.points = fields["points"].whole({-10'000, 10'000}).value_or(0);
    rule.text = fields.key("text", "Its wording in print. If this is blank, Muster words it.")
                    .text()
                    .value_or("");
    read_effects(rule, fields, terms_, game_rules);
    named.immune = fields.key("immune", "The specials, by name or tag, that do not affect it.")
                       .names(max_mentions);
    special.effects.set(terms_.effect("immune"), !named.immune.empty());
    read_fieldcraft(special.fieldcraft, fields);
    special.effects.set(terms_.effect("fieldcraft"), special.fieldcraft.any());

    read_scope(rule, fields, terms_);
    if (!rule.group.empty()) named.group = fields["group"];
    named.with = fields.key("with", "It applies only while using one of these weapons or tags.")
                     .names(max_mentions);
    named.against_weapon =
        fields.key("against_weapon", "It applies only against one of these weapons or tags.")
            .names(max_mentions);
    if (!named.with.empty()) special.with.emplace();
    if (!named.against_weapon.empty()) special.against_weapon.emplace();

    if (Value give = read_trigger(special, fields, terms_); give && give.node()->is_wording())
        named.give = std::move(give);
    classify(special, terms_);
    return rule;
}

void SpecialRules::resolve_states_and_immunities() {
    const auto entries = transformed(all(), [](const SpecialRule& rule) {
        return Mentionable{rule.name, rule.labels};
    });
    for (int place = 0; const References& named : references_) {
        SpecialRule& rule = rules_[place++];
        rule.immune = find_mentioned(named.immune, entries, "special", "");
        for (const int other : std::vector{rule.immune.places}) {
            for (const int included : rules_[other].includes)
                add_once(rule.immune.places, included);
        }
        const SpecialRule* state = named.give ? rules_.named_by(*named.give) : nullptr;
        if (state == nullptr) continue;
        rule.gives = rules_.place_of(*state);
        for (const int given : of_unit({*rule.gives}).all) {
            rules_[given].is_given = true;
            if (rules_[given].special.fieldcraft.infiltrates > 0)
                named.give->warn(fmt::format("{} gives {} too late for anyone to infiltrate",
                                             rule.item, rules_[given].name));
        }
    }
}

void SpecialRules::warn_of_lone_groups() const {
    std::map<std::string, int> members;
    for (const SpecialRule& rule : all()) ++members[fold(rule.group)];
    for (int place = 0; const SpecialRule& rule : all()) {
        const std::optional<Value>& group = references_[place++].group;
        if (group && members[fold(rule.group)] == 1)
            group->warn(fmt::format("{} has no effect, because no other special is in the group {}",
                                    group->name(), in_quotes(rule.group)));
    }
}

void SpecialRules::resolve_weapons(const std::vector<Mentionable>& weapons) {
    for (int place = 0; const References& named : std::exchange(references_, {})) {
        SpecialRule& rule = rules_[place++];
        rule.with = find_mentioned(named.with, weapons, "weapon", "the ");
        rule.against_weapon = find_mentioned(named.against_weapon, weapons, "weapon", "the ");
    }
}

void SpecialRules::name_opponents(const std::function<std::string(const std::string&)>& in_print) {
    for (int place = 0; place < std::ssize(all()); ++place)
        rules_[place].against_in_print = transformed(rules_[place].against, in_print);
}

void SpecialRules::resolve_includes(const std::vector<std::vector<Value>>& named) {
    std::vector<std::vector<int>> direct(named.size());
    for (std::size_t place = 0; place < named.size(); ++place) {
        for (const Value& name : named[place]) {
            if (const SpecialRule* found = rules_.named_by(name))
                add_once(direct[place], rules_.place_of(*found));
        }
    }
    for (int place = 0; place < std::ssize(named); ++place) {
        std::vector<int> found = direct[place];
        for (std::size_t next = 0; next < found.size() && next < max_unit_specials; ++next) {
            for (const int further : direct[found[next]]) add_once(found, further);
        }
        const std::string& item = rules_[place].item;
        if (std::ranges::count(found, place) > 0) {
            named[place].front().refuse(item + " includes itself, in a circle");
        } else if (found.size() >= max_unit_specials) {
            named[place].front().refuse(fmt::format("{} and what it includes are more than {} "
                                                    "specials, which is the limit for a {}",
                                                    item, max_unit_specials, terms_.unit),
                                        Problem::Kind::over_limit);
        } else {
            rules_[place].includes = std::move(found);
            if (const auto clash = clash_in_unit(*this, of_unit({place}).all))
                named[place].front().refuse(item + ", with what it includes, " + *clash);
        }
    }
}

std::optional<int> SpecialRules::find(const std::string& word) const {
    constexpr std::string_view prefix = "specials.";
    const std::string id = fold(word);
    const SpecialRule* found = rules_.find(id.starts_with(prefix) ? id.substr(prefix.size()) : id);
    return found == nullptr ? std::nullopt : std::optional{rules_.place_of(*found)};
}

void SpecialRules::read_given(Fields& fields, std::vector<int>& given) const {
    const Value names =
        fields.key("specials", "Its special rules, with + or a comma between them.");
    if (names.is_cleared()) given.clear();
    for (const Value& name : names.names(max_unit_specials)) {
        if (const SpecialRule* found = rules_.named_by(name))
            add_once(given, rules_.place_of(*found));
    }
}

UnitSpecials SpecialRules::of_unit(const std::vector<int>& given) const {
    UnitSpecials found;
    std::vector<int> included;
    for (const int place : given) {
        add_once(found.all, place);
        for (const int other : rules_[place].includes) {
            add_once(found.all, other);
            included.push_back(other);
        }
    }
    std::ranges::copy_if(found.all, std::back_inserter(found.paid),
                         [&](int place) { return std::ranges::count(included, place) == 0; });
    return found;
}

std::vector<int> SpecialRules::with_states(std::vector<int> places) const {
    for (std::size_t next = 0; next < places.size(); ++next) {
        const std::optional<int> state = rules_[places[next]].gives;
        for (const int each : state ? of_unit({*state}).all : std::vector<int>{})
            add_once(places, each);
    }
    return places;
}

int SpecialRules::points_of(const UnitSpecials& specials) const {
    int points = 0;
    for (const int place : specials.paid) points += rules_[place].points;
    return points;
}

std::optional<std::string>
SpecialRules::fault_of(const UnitSpecials& specials,
                       const std::vector<WeaponSpecial>& of_weapons) const {
    if (specials.all.size() <= max_unit_specials)
        return clash_in_unit(*this, specials.all, of_weapons);
    return fmt::format("has {} specials, and the limit is {}", specials.all.size(),
                       max_unit_specials);
}

bool SpecialRules::is_only_for_leaders(int place) const {
    const SpecialRule& rule = rules_[place];
    if (rule.does_anything() && !rule.special.when.has(terms_.leader_condition)) return false;
    if (!rule.does_anything() && rule.includes.empty()) return false;
    return std::ranges::all_of(rule.includes,
                               [&](int other) { return is_only_for_leaders(other); });
}

} // namespace muster
