#pragma once

#include "sim/systems/flintloque/odds_table.hpp"

#include <functional>
#include <map>

namespace muster::flintloque {

/// What shots have done that does not change the next one's dice.
struct Harm {
    int hits = 0;
    int mount_hits = 0;
    bool hit = false;
    bool critical = false;
    bool misfire = false;

    Harm operator+(const Harm& other) const {
        return {std::min(hits + other.hits, max_wounds),
                std::min(mount_hits + other.mount_hits, max_wounds), hit || other.hit,
                critical || other.critical, misfire || other.misfire};
    }
    auto operator<=>(const Harm&) const = default;
};

/// All that does change them.
inline auto state_of(const Battle& battle) {
    return std::tuple{battle.on_table.has(OddsTable::target), battle.mounted.has(OddsTable::target),
                      battle.shaken.has(OddsTable::target), battle.shot_at.has(OddsTable::target),
                      battle.uses_spent};
}

using ShotState = decltype(state_of(std::declval<Battle>()));

/// The chance of each harm, for each state that the target may be in. Without triggers that is all
/// that shots change, which is far quicker to follow than `AttackSteps`.
class HarmSpread {
public:
    struct Entry {
        Battle battle;
        std::map<Harm, double> chances;
    };

    HarmSpread() = default;
    explicit HarmSpread(const Battle& battle) { add(battle, {}, 1); }

    void add(const Battle& battle, const Harm& harm, double chance) {
        entry_for(battle).chances[harm] += chance;
    }

    /// After an attack whose own spread from a battle is `attack(battle)`. `known` keeps those.
    HarmSpread after(std::map<ShotState, HarmSpread>& known,
                     const std::function<HarmSpread(const Battle&)>& attack) const {
        HarmSpread result;
        for (const auto& [state, before] : entries_) {
            if (!known.contains(state))
                known[state] = before.battle.on_table.has(OddsTable::target)
                                   ? attack(before.battle)
                                   : HarmSpread{before.battle};
            for (const auto& [next, step] : known[state].entries_) {
                std::map<Harm, double>& chances = result.entry_for(step.battle).chances;
                for (const auto& [earlier, chance] : before.chances) {
                    for (const auto& [more, further] : step.chances)
                        chances[earlier + more] += chance * further;
                }
            }
        }
        return result;
    }

    const std::map<ShotState, Entry>& entries() const { return entries_; }

private:
    Entry& entry_for(const Battle& battle) {
        return entries_.try_emplace(state_of(battle), Entry{battle}).first->second;
    }

    std::map<ShotState, Entry> entries_;
};

} // namespace muster::flintloque
