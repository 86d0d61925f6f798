// Why a special can never apply: to any unit, or to one that has it.

#include "scenarios/reader/schema/special_wording.hpp"
#include "scenarios/reader/schema/trigger_keys.hpp"

#include <fmt/format.h>

namespace muster {
namespace {

using Cause = std::optional<std::string>;

std::string keys_of(Conditions conditions, const SpecialTerms& terms) {
    return listed(
        transformed(conditions, [&](int at) { return in_quotes(terms.conditions[at].key); }));
}

Cause contradiction(const Special& special, const SpecialTerms& terms, const UnitFacts& bearer) {
    if (const Conditions both = special.when & special.unless; both.any())
        return keys_of(both, terms) + " is under both when and unless";

    if (const Conditions unmet = special.when & bearer.never; unmet.any())
        return fmt::format("{} never holds for this {}", keys_of(unmet, terms), terms.unit);
    if (const Conditions met = special.unless & bearer.always; met.any())
        return fmt::format("{} always holds for this {}", keys_of(met, terms), terms.unit);
    return std::nullopt;
}

/// The moment at which one thing that a special does would count.
struct Moment {
    std::string name; ///< "its melee"
    std::string verb; ///< "would count"
    const Occasion& occasion;
    bool needs_an_opponent = false; ///< for the special's `against` or `within`
    bool own_weapon = false;        ///< the unit is using one
    bool opposing_weapon = false;
};

Cause obstacle_at(const Moment& moment, const Special& special, const SpecialTerms& terms) {
    const Occasion& occasion = moment.occasion;
    const std::string then = fmt::format("when {} {}", moment.name, moment.verb);
    if (moment.needs_an_opponent && !occasion.in_attack)
        return fmt::format("against and within need an attack, and {} is no part of one",
                           moment.name);
    if (special.with && !moment.own_weapon)
        return fmt::format("with needs a weapon in use, and the {} uses none {}", terms.unit, then);
    if (special.against_weapon && !moment.opposing_weapon)
        return fmt::format("against_weapon needs an enemy's weapon, and none is in use {}", then);
    if (const Conditions unmet = special.when & occasion.never; unmet.any())
        return fmt::format("{} never holds {}", keys_of(unmet, terms), then);
    for (const Conditions set : occasion.exclusive) {
        if ((set - special.when).empty())
            return fmt::format("{} never hold together {}", keys_of(set, terms), then);
    }
    if (const Conditions met = special.unless & occasion.always; met.any())
        return fmt::format("{} always holds {}", keys_of(met, terms), then);
    return std::nullopt;
}

/// Checks the effects of one special for one bearer.
class IdleCheck {
public:
    IdleCheck(const SpecialRule& rule, const SpecialTerms& terms, const UnitFacts& bearer)
        : rule_(rule), special_(rule.special), terms_(terms), bearer_(bearer) {}

    /// One for each effect, and for each modifier that it cancels.
    std::vector<Cause> of_effects() const {
        std::vector<Cause> causes;
        for (const int effect : special_.effects) {
            const EffectRow& row = terms_.effects[effect];
            if (row.key == "ignores" || row.key == "denies") {
                add_cancelled(row.key == "ignores", causes);
            } else if (row.key == "immune") {
                causes.emplace_back();
            } else {
                causes.push_back(of_effect(effect, name_of(effect)));
            }
        }
        return causes;
    }

    Cause of_trigger(const UnitFacts& holder) const {
        const Trigger& trigger = *special_.trigger;
        const auto event = static_cast<int>(trigger.on);
        const std::string name = in_quotes(event_keys()[event]);
        if (holder.no_events.has(event))
            return fmt::format("{} never happens to this {}", name, terms_.unit);
        const bool only_heals_bearer = trigger.to == Trigger::Target::self && trigger.heal > 0 &&
                                       !trigger.strike && !trigger.test && !trigger.shake &&
                                       !trigger.rally && !trigger.revive && !rule_.gives;
        if (only_heals_bearer && holder.useless.has(terms_.effect("heal")))
            return fmt::format("this {} has no use for its heal", terms_.unit);
        const bool needs_an_opponent = (special_.against && !trigger.filters_targets()) ||
                                       (special_.within < far_away && !trigger.picks_one());
        if (Cause cause = obstacle_at({name, "happens", terms_.triggers.occasions[event],
                                       needs_an_opponent, terms_.own_weapon.events.has(event),
                                       terms_.opposing_weapon.events.has(event)},
                                      special_, terms_))
            return cause;
        return lack_of_weapon(holder, {});
    }

private:
    std::string name_of(int effect) const {
        const EffectRow& row = terms_.effects[effect];
        if (row.key == "fieldcraft") return special_.fieldcraft.flies ? "flies" : "hidden";
        if (special_.amount(effect) == 0) return "changed rule";
        return row.kind == EffectRow::Kind::reroll ? fmt::format("re-roll of {}", row.wording)
                                                   : std::string(row.key);
    }

    Cause lack_of_weapon(const UnitFacts& holder, Effects needed) const {
        if (!rule_.with || !holder.weapons) return std::nullopt;
        bool carries = false;
        for (const CarriedWeapon& each : *holder.weapons) {
            if (!rule_.with.has(each.weapon)) continue;
            if (each.slots.any() && (each.idle & needed).empty()) return std::nullopt;
            carries = true;
        }
        return fmt::format("this {} {} {}{}", terms_.unit, carries ? "never uses" : "does not have",
                           listed(rule_.with.in_print, "or"),
                           carries ? " in the way that it needs" : "");
    }

    Cause of_effect(int effect, const std::string& name) const {
        if (bearer_.useless.has(effect))
            return fmt::format("this {} has no use for its {}", terms_.unit, name);
        if (Cause cause = obstacle_at(
                {"its " + name, "would count", terms_.effects[effect].occasion,
                 special_.against || special_.within < far_away,
                 terms_.own_weapon.effects.has(effect), terms_.opposing_weapon.effects.has(effect)},
                special_, terms_))
            return cause;
        return lack_of_weapon(bearer_, set_of(effect));
    }

    /// Several rolls may have a modifier of one name, and one of them is enough.
    Cause of_modifier(IndexSet rows, const std::string& key, bool ignored) const {
        const std::string name = fmt::format("{} of {}", ignored ? "ignoring" : "denial", key);
        Cause cause = ignored ? fmt::format("the rolls of this {} never have {}", terms_.unit, key)
                              : fmt::format("no roll that has {} is made against an opponent", key);
        for (const RollTerms& roll : terms_.rolls) {
            const std::optional<int> effect = ignored ? roll.own : roll.opposing;
            const bool absent = ignored && (bearer_.useless.has(roll.own) ||
                                            (rows & roll.modifiers & bearer_.no_modifiers).any());
            if ((rows & roll.modifiers).empty() || !effect || absent) continue;
            cause = of_effect(*effect, name);
            if (!cause) break;
        }
        return cause;
    }

    void add_cancelled(bool ignored, std::vector<Cause>& causes) const {
        for (IndexSet left = ignored ? special_.ignores : special_.denies; left.any();) {
            const std::string id = fold(terms_.modifiers[left.first()].key);
            const IndexSet rows = terms_.modifiers_named({id});
            causes.push_back(of_modifier(rows, in_quotes(id), ignored));
            left -= rows;
        }
    }

    const SpecialRule& rule_;
    const Special& special_;
    const SpecialTerms& terms_;
    const UnitFacts& bearer_;
};

} // namespace

std::optional<std::string> why_idle(const SpecialRule& rule, const SpecialTerms& terms,
                                    const UnitFacts& bearer) {
    const Special& special = rule.special;
    // An aura may serve others, whatever its bearer is.
    const Conditions leader = set_of(terms.leader_condition);
    const UnitFacts reached = special.aura > 0 ? UnitFacts{.never = bearer.never & leader,
                                                           .always = bearer.always & leader}
                                               : bearer;
    const UnitFacts& holder = special.trigger && special.trigger->takes_all() ? bearer : reached;
    if (const Cause cause = contradiction(special, terms, special.effects.any() ? reached : holder))
        return "can never apply, because " + *cause;

    const IdleCheck check{rule, terms, reached};
    std::vector<Cause> causes = check.of_effects();
    if (special.trigger) causes.push_back(check.of_trigger(holder));
    const bool wholly = std::erase(causes, std::nullopt) == 0;
    if (causes.empty()) return std::nullopt;
    return (wholly ? "can never apply, because " : "can never apply in full, because ") +
           *causes.front();
}

} // namespace muster
