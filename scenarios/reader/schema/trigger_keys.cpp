#include "scenarios/reader/schema/trigger_keys.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

void read_outcome(Trigger& trigger, Fields& fields, const TriggerTerms& terms) {
    const auto is_set = [&](const char* key, const std::string& meaning) {
        return fields.key(key, meaning).flag().value_or(false);
    };
    trigger.strike = fields
                         .key("strike", "Its targets take a Steady Check at this Impact, or this "
                                        "many dice of fire.")
                         .whole(terms.strike);
    trigger.test =
        fields.key("test", "Its targets take a test of morale or cohesion, with this modifier.")
            .whole(terms.test);
    trigger.shake = is_set("shake", "Yes if its targets are " + terms.troubled + ".");
    trigger.rally = is_set("rally", "Yes if its targets cease to be " + terms.troubled + ".");
    trigger.revive = is_set("revive", "Yes if its bearer stays when he would be removed.");
}

/// A cell that says no is as good as a blank one.
void refuse_without_event(const Trigger& trigger, Fields& fields) {
    const auto refuse_if = [&](bool stated, const char* key) {
        if (const Value value = fields[key]; value && stated)
            value.refuse(fmt::format("{} needs on, which says when it happens: {}", value.name(),
                                     listed(event_keys(), "or")));
    };
    for (const char* key : {"roll", "to", "strike", "test", "give"}) refuse_if(true, key);
    refuse_if(trigger.shake, "shake");
    refuse_if(trigger.rally, "rally");
    refuse_if(trigger.revive, "revive");
}

void check_outcome(const Trigger& trigger, Fields& fields) {
    const std::string& item = fields.table().name();
    if (!trigger.strike && !trigger.test && !trigger.shake && !trigger.rally && !trigger.revive &&
        trigger.heal == 0 && !fields["give"]) {
        fields["on"].refuse(item + " does nothing when it is set off. Give it strike, test, shake, "
                                   "rally, heal, revive or give. A bonus that lasts for a time is "
                                   "a second special, which this one gives");
    }
    if (trigger.shake && trigger.rally)
        fields["rally"].refuse(item + " has both shake and rally, which undo each other");
    if (trigger.revive &&
        (trigger.on != Trigger::Event::removed || trigger.to != Trigger::Target::self)) {
        fields["revive"].refuse(item + ".revive saves only its bearer, as he is removed. It needs "
                                       "on = \"removed\", and no other target under to");
    }
}

void check_targets(const Special& special, Fields& fields) {
    const Trigger& trigger = *special.trigger;
    const std::string& item = fields.table().name();
    const Value to = fields["to"] ? fields["to"] : fields["on"];
    const std::string& event = event_keys()[static_cast<int>(trigger.on)];
    if (trigger.takes_all() && !fields["aura"])
        to.refuse(to.name() + " needs an aura. Say how far it reaches");
    if (trigger.takes_all() && fields["affects"] && special.effects.empty())
        fields["affects"].refuse(item + ".affects has no effect, because to says whom it reaches");
    if (trigger.to == Trigger::Target::opponent && !trigger.has_opponent()) {
        to.refuse(fmt::format("{} has no opponent on {}. Use to = \"enemy\" for one in sight, or "
                              "\"enemies\" with an aura",
                              item, in_quotes(event)));
    }
    if (trigger.to == Trigger::Target::opponent && trigger.on == Trigger::Event::kill)
        to.refuse(item + " cannot affect an opponent who has been removed. Choose another target "
                         "under to, or use on = \"hit\"");
    if (trigger.to == Trigger::Target::self && trigger.on == Trigger::Event::removed &&
        !trigger.revive)
        to.refuse(item + " cannot affect a bearer who has been removed. Add revive, or choose "
                         "another target under to");
}

} // namespace

const Names& event_keys() {
    static const Names keys{"hit",     "was-hit",   "kill",       "removed",  "best-roll",
                            "contact", "contacted", "turn-start", "turn-end", "action"};
    return keys;
}

Value read_trigger(Special& special, Fields& fields, const SpecialTerms& terms) {
    const int problems = fields.problems().count();
    Trigger trigger;
    const Value on = fields.key("on", "What sets it off: " + listed(event_keys(), "or") + ".");
    trigger.on = on.choice(event_keys(), trigger.on);
    trigger.roll =
        fields.key("roll", "It takes effect on this score or more, on a D10, or a D6 in Baroque.")
            .whole({1, 1.0 * terms.triggers.die})
            .value_or(0);
    trigger.to =
        fields
            .key("to", "Its targets: self, which is the default, opponent, one friend or enemy in "
                       "sight, or all friends or enemies in its aura.")
            .choice({"self", "opponent", "friend", "enemy", "friends", "enemies"}, trigger.to);
    read_outcome(trigger, fields, terms.triggers);
    Value give = fields.key("give", "The special that its targets gain, such as poisoned.");
    give.entry_name();
    const Value lasts =
        fields.key("lasts", "The turns for which they keep it. Leave it blank for good.");
    trigger.lasts = lasts.whole({1, max_turns}).value_or(0);
    if (lasts && !give) lasts.refuse(lasts.name() + " needs give. Say which special lasts so long");
    if (!on) {
        refuse_without_event(trigger, fields);
        return give;
    }
    const int heal = terms.effect("heal");
    trigger.heal = special.amount(heal);
    special.set(heal, 0);
    special.trigger = trigger;
    if (fields.problems().count() > problems) return give;
    check_outcome(trigger, fields);
    if (fields.problems().count() == problems) check_targets(special, fields);
    return give;
}

} // namespace muster
