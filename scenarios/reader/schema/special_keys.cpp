#include "scenarios/reader/schema/special_keys.hpp"

#include "core/transformed.hpp"

#include <fmt/format.h>

namespace muster {
namespace {

void read_amounts(Special& special, Fields& fields, const SpecialTerms& terms) {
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
             .offering(rolls)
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
    for (const Value& name : value.offering(keys).names(static_cast<int>(keys.size()))) {
        if (const auto condition = name.choice(keys)) found.add(*condition);
    }
    return found;
}

IndexSet read_modifiers(const Value& value, const SpecialTerms& terms) {
    Names keys;
    for (const Row& row : terms.modifiers) {
        const std::string id = fold(row.key);
        if (!is_among(id, keys) && !is_among(id, {"minimum", "special"})) keys.push_back(id);
    }
    IndexSet found;
    for (const Value& name : value.offering(keys).names(static_cast<int>(keys.size()))) {
        if (const auto chosen = name.choice(keys)) found |= terms.modifiers_named({keys[*chosen]});
    }
    return found;
}

/// Those of the special's effects that a weapon would have only in its own attacks. Ignoring counts
/// if it bears on any such attack, and denying if it bears on nothing else.
Effects effects_on_attacks(const Special& special, const SpecialTerms& terms) {
    if (special.aura > 0) return {}; // it serves units that have other weapons
    bool ignores = false;
    bool denies = special.denies.any();
    for (const RollTerms& roll : terms.rolls) {
        ignores |= (special.ignores & roll.modifiers).any() && terms.of_attack().has(roll.own);
        if ((special.denies & roll.modifiers).any() && roll.opposing)
            denies &= terms.of_attack().has(*roll.opposing);
    }
    Effects found = special.effects & terms.of_attack();
    found.set(terms.effect("ignores"), ignores);
    found.set(terms.effect("denies"), denies);
    return found;
}

bool helps_its_unit(const Special& special, const SpecialTerms& terms) {
    if (const auto& trigger = special.trigger; trigger && !trigger->is_on_enemies() &&
                                               !trigger->revive &&
                                               (trigger->strike || trigger->test || trigger->shake))
        return false;
    float worth = 0;
    for (const int effect : special.effects) {
        const EffectRow::Worth each = terms.effects[effect].worth;
        // An effect that commanders do not weigh is still a gain.
        worth += static_cast<float>(special.amount(effect)) *
                 (each.numerator == 0 ? 1 : each.numerator / each.denominator);
    }
    return worth == 0 ? !special.on_enemies : worth > 0;
}

void refuse_stated(Fields& fields, std::initializer_list<const char*> keys,
                   const std::function<std::string(const char*)>& cause) {
    for (const char* key : keys) {
        if (const Value limit = fields[key]) limit.refuse(cause(key));
    }
}

} // namespace

void read_effects(SpecialRule& rule, Fields& fields, const SpecialTerms& terms,
                  std::span<const RuleValue> game_rules) {
    Special& special = rule.special;
    read_amounts(special, fields, terms);
    read_rule_changes(rule, fields.key("rules", "The value that this rule has for the unit alone."),
                      terms, game_rules);
    special.ignores = read_modifiers(
        fields.key("ignores", "The modifiers that do not count in its own rolls."), terms);
    special.denies = read_modifiers(
        fields.key("denies", "The modifiers that do not count in its opponent's rolls."), terms);
    special.effects.set(terms.effect("ignores"), special.ignores.any());
    special.effects.set(terms.effect("denies"), special.denies.any());
}

void read_scope(SpecialRule& rule, Fields& fields, const SpecialTerms& terms) {
    Special& special = rule.special;
    special.when = read_conditions(
        fields.key("when", "It applies while all of these conditions hold."), terms);
    special.unless = read_conditions(
        fields.key("unless", "It does not apply while any of these conditions holds."), terms);
    for (const Value& name :
         fields.key("against", "It applies only against these troops, parts or tags.")
             .names(max_mentions)) {
        if (const auto text = name.text()) rule.against.push_back(*text);
    }
    if (!rule.against.empty()) special.against.emplace();
    rule.against_in_print = rule.against;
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
    rule.group = fields.key("group", "Of the specials of one group, only the dearest applies.")
                     .text()
                     .value_or("");
}

void check_scope(const SpecialRule& rule, Fields& fields, const SpecialTerms& terms) {
    const Special& special = rule.special;
    const auto is_stated = [&](const EffectRow& row) {
        return row.limits.high > 0 && fields[std::string(row.key)];
    };
    const bool has_amounts =
        fields["reroll"] || fields["rules"] || std::ranges::any_of(terms.effects, is_stated);
    if (has_amounts || special.trigger) return;
    const auto every_limit = {"when",   "unless", "against", "with", "against_weapon",
                              "within", "turns",  "uses",    "aura", "group"};
    if (fields["includes"] && special.effects.empty()) {
        refuse_stated(fields, every_limit, [&](const char* key) {
            return fmt::format("{} has no effect of its own for {} to apply to. Give {} to the "
                               "specials that it includes",
                               rule.item, key, key);
        });
    } else if (special.effects == set_of(terms.effect("fieldcraft")) && !special.fieldcraft.flies &&
               !special.fieldcraft.hides()) {
        refuse_stated(fields, every_limit, [&](const char* key) {
            return fmt::format("{} infiltrates before the battle begins, so {} cannot apply to it",
                               rule.item, key);
        });
    } else if (special.effects == set_of(terms.effect("immune"))) {
        refuse_stated(fields, {"with", "against_weapon", "within"}, [&](const char* key) {
            return fmt::format("{} is an immunity, which {} cannot limit. It may have when, "
                               "unless, against, turns, uses and aura",
                               rule.item, key);
        });
    }
}

void classify(Special& special, const SpecialTerms& terms) {
    special.of_attack = effects_on_attacks(special, terms);
    special.helps = helps_its_unit(special, terms);
}

} // namespace muster
