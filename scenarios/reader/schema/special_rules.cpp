#include "scenarios/reader/schema/special_rules.hpp"

#include "core/transformed.hpp"
#include "scenarios/reader/schema/rule_clashes.hpp"
#include "scenarios/reader/schema/special_wording.hpp"

#include <fmt/format.h>

namespace muster {
namespace {

constexpr int max_catalogue_specials = 500;
constexpr int max_against = 32;

void add_once(std::vector<int>& places, int place) {
    if (std::ranges::count(places, place) == 0) places.push_back(place);
}

void read_effects(Special& special, Fields& fields, const SpecialTerms& terms) {
    Names rolls;
    std::vector<int> rerolls;
    for (int effect = 0; effect < std::ssize(terms.effects); ++effect) {
        const EffectRow& row = terms.effects[effect];
        const std::string key{row.key_in_files()};
        if (row.kind == EffectRow::Kind::reroll) {
            rolls.push_back(key);
            rerolls.push_back(effect);
        } else if (row.kind != EffectRow::Kind::rules_only) {
            const std::string meaning =
                row.kind == EffectRow::Kind::heal
                    ? fmt::format("A 2 restores 2 {} at the end of a turn.", row.wording)
                    : fmt::format("A 2 gives +2 {}.", row.wording);
            special.set(effect, fields.key(key, meaning).whole(row.limits).value_or(0));
        }
    }
    for (const Value& roll :
         fields.key("reroll", "The rolls that it may make again, once, if they fail.")
             .names(Effects::capacity)) {
        if (const auto chosen = roll.choice(rolls)) special.set(rerolls[*chosen], 1);
    }
}

void read_rule_changes(SpecialRule& rule, const Value& table, const SpecialTerms& terms,
                       std::span<const RuleValue> game_rules) {
    const std::vector<Value> entries = table.entries();
    if (!table.is_table()) return;
    std::vector<RuleValue> values(game_rules.begin(), game_rules.end());
    std::vector<KeyInfo> keys = read_rules(table, terms.rules, values);
    // The listing's order makes a special the same, whatever the order of its keys or columns.
    for (int row = 0; row < std::ssize(keys); ++row) {
        KeyInfo& key = keys[row];
        const auto stated =
            std::ranges::find(entries, key.key, [](const Value& each) { return fold(each.key()); });
        if (stated == entries.end()) continue;
        const Value& entry = *stated;
        const int effect = terms.rules[row].effect;
        if (effect == of_whole_game) {
            entry.refuse(
                fmt::format("{} is a rule of the whole game, and cannot change for one {}. "
                            "Set it under [rules]",
                            entry.name(), terms.unit));
        } else if (rule.special.rule_changes.full()) {
            return table.refuse(fmt::format("{} changes more than {} rules, which is the limit",
                                            table.name(), max_rule_changes),
                                Problem::Kind::over_limit);
        } else if (key.value == key.standard) {
            entry.warn(fmt::format("{} has no effect, because the rule is {} already", entry.name(),
                                   key.value));
        } else {
            key.change = {row, values[row], terms.of_attack().has(effect)};
            rule.special.rule_changes.push_back(key.change);
            rule.special.effects.add(effect);
            rule.rules.push_back(key);
        }
    }
}

Conditions read_conditions(const Value& value, const SpecialTerms& terms) {
    const Names keys =
        transformed(terms.conditions, [](const ConditionRow& row) { return std::string(row.key); });
    Conditions found;
    for (const Value& name : value.names(static_cast<int>(keys.size()))) {
        if (const auto condition = name.choice(keys)) found.add(*condition);
    }
    return found;
}

void read_scope(SpecialRule& rule, Fields& fields, const SpecialTerms& terms) {
    Special& special = rule.special;
    special.when = read_conditions(
        fields.key("when", "It applies while all of these conditions hold."), terms);
    special.unless = read_conditions(
        fields.key("unless", "It does not apply while any of these conditions holds."), terms);
    for (const Value& name :
         fields.key("against", "It applies only against these troops, parts or tags.")
             .names(max_against)) {
        if (const auto text = name.text()) rule.against.push_back(*text);
    }
    if (!rule.against.empty()) special.against.emplace();
    special.within = fields.key("within", "It applies only at this range or less, in cm.")
                         .real(length_between(0, 1000))
                         .value_or(far_away);
    if (const std::vector<Value> ends =
            fields.key("turns", "The first and the last turn in which it applies, as 1 + 3.")
                .names(2);
        !ends.empty()) {
        special.first_turn = ends.front().whole({1, max_turns}).value_or(1);
        special.last_turn =
            ends.back().whole({1.0 * special.first_turn, max_turns}).value_or(max_turns);
    }
    special.uses = fields.key("uses", "It applies only so many times in a battle.")
                       .whole({1, 100})
                       .value_or(0);
    special.aura = fields.key("aura", "It applies to units within this many cm.")
                       .real(length_between(0.1, 1000))
                       .value_or(0);
    const Value affects =
        fields.key("affects", "Whom its aura reaches: friends, which is the default, or enemies.");
    special.on_enemies = affects.choice({"friends", "enemies"}) == 1;
    if (affects && !fields["aura"])
        affects.refuse(affects.name() + " needs an aura. Say how far it reaches");
}

/// Conditions are not handed down to what a special includes, so they need an effect beside them.
void check_scope_has_effect(const SpecialRule& rule, Fields& fields, const SpecialTerms& terms) {
    const auto is_stated = [&](const EffectRow& row) {
        return row.limits.high > 0 && fields[std::string(row.key)];
    };
    if (!fields["includes"] || fields["reroll"] || fields["rules"] ||
        std::ranges::any_of(terms.effects, is_stated))
        return;
    for (const char* key : {"when", "unless", "against", "within", "turns", "uses", "aura"}) {
        if (const Value limit = fields[key])
            limit.refuse(
                fmt::format("{} has no effect of its own for {} to apply to. Give {} to the "
                            "specials that it includes",
                            rule.item, key, key));
    }
}

} // namespace

void SpecialRules::read(const Value& table, const SpecialTerms& terms,
                        std::span<const RuleValue> game_rules) {
    terms_ = terms;
    table.limit_entries(max_catalogue_specials);
    std::vector<std::vector<Value>> included;
    rules_.read(table, [&](Fields& fields) {
        const Value& entry = fields.table();
        const int problems = fields.problems().count();
        SpecialRule rule{entry.key(), entry.name(), entry.place()};
        rule.labels.read(fields);
        rule.points = fields["points"].whole({-10'000, 10'000}).value_or(0);
        rule.text = fields.key("text", "Its wording in print. If this is blank, Muster words it.")
                        .text()
                        .value_or("");
        read_effects(rule.special, fields, terms);
        read_rule_changes(rule,
                          fields.key("rules", "The value that this rule has for the unit alone."),
                          terms, game_rules);
        read_scope(rule, fields, terms);
        rule.special.of_attack = rule.special.effects & terms.of_attack();
        auras_change_rules_ |= rule.special.aura > 0 && !rule.rules.empty();
        check_scope_has_effect(rule, fields, terms);
        included.push_back(fields.key("includes", "Other specials that come with it, free.")
                               .names(max_unit_specials - 1));
        if (fields.problems().count() > problems) return rule;
        if (rule.special.effects.empty() && included.back().empty()) {
            entry.warn(rule.item + " can never apply, because it has no effect");
        } else if (const auto cause = why_idle(rule, terms)) {
            entry.warn(rule.item + " " + *cause);
        }
        return rule;
    });
    resolve_includes(included);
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
    if (rule.special.effects.any() && !rule.special.when.has(terms_.leader_condition)) return false;
    if (rule.special.effects.empty() && rule.includes.empty()) return false;
    return std::ranges::all_of(rule.includes,
                               [&](int other) { return is_only_for_leaders(other); });
}

} // namespace muster
