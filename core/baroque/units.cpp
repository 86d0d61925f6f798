#include "core/baroque/units.hpp"
#include "core/baroque/triggers.hpp"

#include <utility>

namespace muster::baroque {

void place(Battle& battle, UnitId unit, const Base& base) {
    battle.units[unit].base = base;
    battle.bounds.set(unit, {base.centre, base.radius()});
    const Table& table = *battle.table;
    const PieceSet under = table.containing(table.all(), base.centre);
    const PieceSet underfoot = (under & table.roads()).any() ? PieceSet{} : under;
    const PieceSet difficult = table.with(Going::difficult);
    battle.in_rough.set(unit, (underfoot & (difficult | table.with(Going::broken))).any());
    battle.in_difficult.set(unit, (underfoot & difficult).any());
    battle.in_cover.set(unit, (under & table.giving_cover()).any());
    battle.on_hill.set(unit, (under & table.high()).any());
}

void move_unit(Battle& battle, const Moved& move, const Base& to, const Referee& referee) {
    place(battle, move.unit, to);
    referee.tell(battle, move);
}

void disorder(Battle& battle, UnitId unit, DisorderCause cause, const Referee& referee) {
    if (cause == DisorderCause::none || (battle.disordered | battle.routed).has(unit)) return;
    battle.disordered.add(unit);
    referee.tell(battle, Disordered{unit, cause});
}

void weaken(Battle& battle, UnitId unit, int losses, UnitId by, const Referee& referee) {
    const int lost = std::min(losses, battle.units[unit].strength);
    battle.units[unit].strength -= lost;
    if (by != nobody) referee.stats.dealt[by] += lost;
}

void take_losses(Battle& battle, UnitId unit, int losses, HitSource source,
                 const Referee& referee) {
    if (losses == 0 || battle.routed.has(unit)) return;
    weaken(battle, unit, losses, source.by, referee);
    referee.tell(battle, LossesTaken{unit, losses, source.cause});
    if (battle.vbu(unit) == 0) rout(battle, unit, source, referee);
}

bool rout(Battle& battle, UnitId unit, HitSource source, const Referee& referee) {
    if (battle.routed.has(unit)) return false;
    Triggered removal{};
    Triggered kill{};
    if (battle.specials().triggers().any()) [[unlikely]] {
        std::tie(removal, kill) = triggers_of_rout(battle, unit, source);
        if (is_revived(battle, removal, true, referee)) return false;
    }
    weaken(battle, unit, battle.units[unit].strength, source.by, referee);
    disengage(battle, unit);
    battle.on_table.remove(unit);
    battle.waiting.remove(unit);
    battle.with_general.remove(unit);
    if (battle.routed.empty()) referee.stats.first_to_lose_a_unit = side_of(unit);
    battle.routed.add(unit);
    referee.stats.removed_by[unit] = source.cause;
    if (source.by != nobody) ++referee.stats.kills[source.by];
    referee.tell(battle, Routed{unit, source.cause});
    drop_objective(battle, unit, referee);
    resolve(battle, removal, referee);
    resolve(battle, kill, referee);
    return true;
}

void exit_table(Battle& battle, UnitId unit, Edge edge, const Referee& referee) {
    battle.on_table.remove(unit);
    note_exit(battle, unit, edge, referee);
}

void disengage(Battle& battle, UnitId unit) {
    for (const UnitId enemy : std::exchange(battle.units[unit].contacts, {})) {
        battle.units[enemy].contacts.remove(unit);
        battle.units[enemy].flankers.remove(unit);
        battle.engaged.set(enemy, battle.units[enemy].contacts.any());
    }
    battle.units[unit].flankers = {};
    battle.engaged.remove(unit);
}

float roll_distance(const Battle& battle, UnitId unit, MoveKind kind, int most,
                    const Referee& referee) {
    const int die = referee.dice.d6();
    referee.tell(battle, DistanceRolled{unit, kind, die, distance_on(die, most)});
    return static_cast<float>(distance_on(die, most));
}

} // namespace muster::baroque
