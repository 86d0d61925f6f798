#include "tests/support/random_triggers.hpp"

#include "scenarios/reader/schema/trigger_keys.hpp"
#include "tests/support/program.hpp"

#include <fmt/core.h>

namespace muster::test {
namespace {

/// The states t0 to t4. The last gives itself to whoever touches its bearer.
constexpr std::string_view fixed_specials =
    "t0 = {on = 'turn-end', strike = 2, tags = 'curse'}, t1 = {flies = true}, t2 = {hidden = 8}, "
    "t3 = {on = 'removed', revive = true, uses = 1}, "
    "t4 = {on = 'was-hit', to = 'opponent', strike = 3, give = 't4', lasts = 1}, "
    "barbed = {on = 'hit', to = 'opponent', give = 't0', lasts = 2}";

/// The keys that say whom a trigger takes.
std::string random_targets(const std::string& event, Generator& generator) {
    const bool opposed = event != "kill" && event != "action" && !event.starts_with("turn");
    Names targets{"friend", "enemy", "friends", "enemies", "enemies"};
    if (event != "removed") targets.emplace_back("self");
    if (opposed) targets.insert(targets.end(), 3, "opponent");
    const std::string& to = generator.pick(targets);
    const int reach = generator.between(3, 30);
    if (to.ends_with('s')) return fmt::format("to = '{}', aura = {}", to, reach);
    if (to == "friend" || to == "enemy") return fmt::format("to = '{}', within = {}", to, reach);
    if (!generator.one_in(4)) return fmt::format("to = '{}'", to);
    return fmt::format("to = '{}', aura = {}, affects = '{}'", to, reach,
                       generator.one_in(2) ? "enemies" : "friends");
}

std::string random_trigger(const SpecialTerms& terms, Generator& generator) {
    const std::string& event = generator.pick(event_keys());
    Names keys{fmt::format("on = '{}'", event)};
    const bool revives = event == "removed" && generator.one_in(2);
    keys.push_back(revives ? "revive = true" : random_targets(event, generator));
    if (revives && generator.one_in(3)) keys.emplace_back("aura = 10");
    Names effects{generator.one_in(2) ? "shake = true" : "rally = true", "heal = 2"};
    effects.push_back(fmt::format("strike = {}", generator.between(1, 7)));
    effects.push_back(fmt::format("test = {}", generator.between(-3, 3)));
    effects.push_back(fmt::format("give = 't{}'", generator.below(5)));
    if (generator.one_in(2)) effects.back() += ", lasts = 2";
    generator.shuffle(effects);
    keys.insert(keys.end(), effects.begin(), effects.begin() + generator.between(!revives, 2));
    const auto sometimes = [&](int odds, const std::string& key) {
        if (generator.one_in(odds)) keys.push_back(key);
    };
    sometimes(2, fmt::format("roll = {}", generator.between(2, 6)));
    sometimes(4, fmt::format("uses = {}", generator.between(1, 2)));
    sometimes(6, fmt::format("unless = '{}'", generator.pick(terms.conditions).key));
    sometimes(8, "turns = [2, 5]");
    sometimes(8, "group = 'spells'");
    sometimes(3, "tags = 'curse'");
    return joined(keys, ", ");
}

} // namespace

Inputs with_random_triggers(InputNames names, int count, Generator& generator) {
    const Names others{"flies = true", "infiltrates = 15, hidden = 12", "immune = 'curse'",
                       "flies = true, infiltrates = 100"};
    const Inputs plain = inputs_of(std::move(names));
    Names entries{std::string{fixed_specials}};
    for (int at = 0; at < count; ++at) {
        entries.push_back(
            fmt::format("s{} = {{{}}}", at,
                        at < std::ssize(others)
                            ? others[at]
                            : random_trigger(plain.catalogue->specials.terms(), generator)));
    }
    return plain.with({Setting::parse("specials={" + joined(entries, ", ") + "}"),
                       Setting::parse("weapons.musket.ammo=2"),
                       Setting::parse("weapons.musket.specials=['barbed']")});
}

std::string scenario_of_all_goals(std::string_view system, std::string_view obstacle) {
    return fmt::format("system = '{}'\nrandom_terrain.kinds = ['{}', 'wood', 'hill']", system,
                       obstacle) +
           R"(
random_terrain.pieces = [3, 6]
random_terrain.size = [6, 14]
table = { width = 90, depth = 60 }
turns = [6, 9]
first_turn = 'second'
terrain = [{ kind = 'road', line = [[0, 10], [45, 30], [90, 25]], width = 8 }]
objectives = [
  { name = 'ford', at = [45, 30], radius = 10 },
  { name = 'chest', at = [30, 14], radius = 8, movable = true },
  { name = 'flag', at = [60, 46], radius = 8, movable = true },
]

[[seats]]
name = 'first'
deploy = [{ x = [0, 50], y = [0, 14] }, { x = [55, 90], y = [0, 10] }]
reserves = { turn = 2, roll = 4, share = 30 }
goals = [
  { do = 'hold', objective = 'ford', points = 1, each_turn = true },
  { do = 'carry', edge = 'south', points = 3 },
  { do = 'exit', edge = 'north', count = 3, wins = true },
  { do = 'keep', who = 'leader', points = 2 },
]

[[seats]]
name = 'second'
deploy = { x = [0, 90], y = [44, 60] }
goals = [
  { do = 'hold', count = 2, points = 2 },
  { do = 'carry', objective = 'chest', edge = 'west', wins = true },
  { do = 'exit', edge = 'east', points = 1 },
  { do = 'kill', count = 2, points = 2 },
]
)";
}

} // namespace muster::test
