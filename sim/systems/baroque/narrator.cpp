#include "core/baroque/victory.hpp"
#include "sim/systems/baroque/game.hpp"

#include <fmt/core.h>

namespace muster::baroque {
namespace {

/// Nothing if its ammunition has no limit.
std::optional<int> ammunition_of(const Battle& battle, UnitId unit) {
    const int ammo = battle.profile(unit).weapon.ammo;
    return ammo > 0 ? std::optional{ammo - battle.units[unit].volleys} : std::nullopt;
}

std::string status_of(const Battle& battle, UnitId unit) {
    Names marks{fmt::format("VBU {}", battle.vbu(unit))};
    if (battle.has_rear_base(unit)) {
        marks[0] += fmt::format("+{}", battle.units[unit].strength - battle.vbu(unit));
    }
    if (battle.disordered.has(unit)) marks.emplace_back("disordered");
    if (battle.engaged.has(unit)) marks.emplace_back("in melee");
    if (unit == battle.setup->generals[side_of(unit)] && !battle.with_general.has(unit))
        marks.emplace_back("general killed");
    if (const std::optional<int> left = ammunition_of(battle, unit))
        marks.push_back(ammunition_text(*left));
    return joined(marks, ", ");
}

UnitView::Symbol symbol_of(const Profile& profile) {
    if (profile.is(Type::artillery)) return UnitView::Symbol::gun;
    return profile.is_mounted() ? UnitView::Symbol::horse : UnitView::Symbol::foot;
}

/// Highest first.
std::vector<int> faces_of(const Pool& pool) {
    std::vector<int> faces;
    for (int face = 6; face > 0; --face) faces.insert(faces.end(), pool.showing[face - 1], face);
    return faces;
}

std::string rolled(const Pool& pool) {
    const Names faces = transformed(faces_of(pool), [](int face) { return std::to_string(face); });
    return fmt::format("rolls {}: {}", faces.empty() ? "nothing" : joined(faces, " "),
                       counted(pool.hits(), "hit"));
}

const char* key_of(MoveKind kind) {
    return word(kind, {"advance", "charge", "side", "oblique", "rear", "about_face", "retreat",
                       "driven_back", "pushed", "pursuit"});
}

std::string motion_of(const Moved& move, bool flying) {
    if (move.kind == MoveKind::about_face) return "turns about";
    Names parts;
    if (move.wheel != 0) {
        parts.push_back(fmt::format("wheels {} degrees {}", std::abs(move.wheel),
                                    move.wheel > 0 ? "left" : "right"));
    }
    if (move.length > 0 || parts.empty()) {
        const char* verb = word(move.kind, {"advances", "charges", "moves sideways",
                                            "moves obliquely", "falls back", "", "retreats",
                                            "is driven back", "is pushed back", "pursues"});
        parts.push_back(
            fmt::format("{} {:.1f} U{}", verb, move.length, flying ? " through the air" : ""));
    }
    return listed(parts);
}

/// Words one event.
class Wording : public Phrases {
public:
    Wording(const Matchup& matchup, const Battle& battle)
        : Phrases(matchup, battle), battle_(battle) {}

    using Phrases::operator();

    ReplayEvent operator()(const InitiativeRolled& roll) const {
        const Modifiers modifiers = named<AllModifiers>(roll.modifiers, specials());
        return action("initiative",
                      fmt::format("Initiative for {}: rolls {} and {}{} = {}.", side(roll.side),
                                  roll.dice[0], roll.dice[1], modifiers.text(in_print()),
                                  roll.total()),
                      {{"side", roll.side},
                       {"dice", roll.dice},
                       {"modifiers", modifiers},
                       {"cancelled_by", modifiers.cancellers()},
                       {"total", roll.total()}});
    }

    ReplayEvent operator()(const GoBegan& go) const {
        const char* when = go.side == battle_.initiative ? "first" : "second";
        return action("go", fmt::format("{} acts {}.", side(go.side), when), {{"side", go.side}});
    }

    ReplayEvent operator()(const Rallied& event) const {
        return action("rally", name(event.unit) + " rallies.", {{"unit", event.unit}});
    }

    ReplayEvent operator()(const Moved& move) const {
        const Base& to = battle_.base(move.unit);
        const bool flying = flies(battle_, move.unit);
        ReplayEvent told = action("move",
                                  fmt::format("{} {}, to ({:.0f}, {:.0f}).", name(move.unit),
                                              motion_of(move, flying), to.centre.x, to.centre.y),
                                  {{"unit", move.unit},
                                   {"from", move.from.centre},
                                   {"to", to.centre},
                                   {"facing", to.facing},
                                   {"manner", key_of(move.kind)},
                                   {"flying", flying},
                                   {"wheel", move.wheel},
                                   {"length", move.length}});
        told.consequence = move.kind >= MoveKind::driven_back;
        return told;
    }

    ReplayEvent operator()(const DistanceRolled& roll) const {
        const char* purpose = roll.kind == MoveKind::charge    ? "to add to its charge"
                              : roll.kind == MoveKind::pursuit ? "to pursue"
                                                               : "for the retreat";
        ReplayEvent told = action(
            "distance",
            fmt::format("{} rolls {} {}: {} U.", name(roll.unit), roll.die, purpose, roll.length),
            {{"unit", roll.unit},
             {"manner", key_of(roll.kind)},
             {"die", roll.die},
             {"length", roll.length}});
        told.consequence = roll.kind != MoveKind::charge;
        return told;
    }

    ReplayEvent operator()(const Contacted& event) const {
        return result("contact",
                      fmt::format("It strikes {}{}.", name(event.target),
                                  event.flank ? " in the flank or rear" : ""),
                      {{"unit", event.unit}, {"target", event.target}, {"flank", event.flank}});
    }

    ReplayEvent operator()(const Disordered& event) const {
        const char* cause =
            word(event.cause,
                 {"", "the manoeuvre", "the ground", "a charge that fell short", "the flank charge",
                  "friends passing through", "a friend's rout", "a special rule"});
        return result(
            "disordered", fmt::format("{} is disordered by {}.", name(event.unit), cause),
            {{"unit", event.unit},
             {"cause", word(event.cause, {"", "manoeuvre", "ground", "failed_charge",
                                          "flank_charge", "passed_through", "rout", "special"})}});
    }

    ReplayEvent operator()(const VolleyFired& volley) const {
        const Shot& shot = volley.shot;
        const Modifiers terms = named<AllModifiers>(shot.dice, specials(), shot.target,
                                                    set_of(Effect{"fire_dice_against"}));
        const std::optional<int> ammo = ammunition_of(battle_, shot.unit);
        return action("volley",
                      fmt::format("{} fires on {} at {:.1f} U with {}, and {}.{}", name(shot.unit),
                                  name(shot.target), shot.range,
                                  dice_text(shot.dice.total(), terms), rolled(volley.pool),
                                  ammo == 0 ? " It has no more ammunition." : ""),
                      {{"unit", shot.unit},
                       {"target", shot.target},
                       {"range", shot.range},
                       {"modifiers", terms},
                       {"cancelled_by", terms.cancellers()},
                       {"dice", faces_of(volley.pool)},
                       {"hits", volley.pool.hits()},
                       {"ammo_left", ammo}});
    }

    ReplayEvent operator()(const StrikeRolled& strike) const {
        return result("strike",
                      fmt::format("The strike on {} {}.", name(strike.target), rolled(strike.pool)),
                      {{"unit", strike.unit},
                       {"target", strike.target},
                       {"dice", faces_of(strike.pool)},
                       {"hits", strike.pool.hits()}});
    }

    ReplayEvent operator()(const PistolsFired& event) const {
        return action("pistols",
                      fmt::format("{} fires pistols point-blank, and {}.", name(event.unit),
                                  rolled(event.pool)),
                      {{"unit", event.unit},
                       {"target", event.target},
                       {"dice", faces_of(event.pool)},
                       {"hits", event.pool.hits()}});
    }

    ReplayEvent operator()(const MeleeFought& fought) const {
        std::string text = "Melee.";
        DataList parties;
        for (const int at : {0, 1}) {
            const Party& party = fought.melee[at];
            const PartyRoll& roll = fought.rolls[at];
            const Modifiers terms = named<AllModifiers>(roll.dice, specials());
            text += fmt::format(
                " {}{} has {}, and {}{}.", name(party.main),
                party.supports.any() ? " with " + tags(party.supports) : "",
                dice_text(roll.dice.total(), terms), rolled(roll.pool),
                roll.pistol_hits > 0 ? fmt::format(", or {} with pistols", roll.hits()) : "");
            parties.emplace_back(Record{{"unit", party.main},
                                        {"supports", ids_of(party.supports)},
                                        {"modifiers", terms},
                                        {"cancelled_by", terms.cancellers()},
                                        {"dice", faces_of(roll.pool)},
                                        {"pistol_hits", roll.pistol_hits},
                                        {"hits", roll.hits()}});
        }
        return action("melee", text,
                      {{"unit", fought.melee[0].main},
                       {"target", fought.melee[1].main},
                       {"parties", parties}});
    }

    ReplayEvent operator()(const CohesionTest& test) const {
        const Modifiers terms = named<AllModifiers>(test.modifiers, specials());
        Names costs;
        if (test.losses > 0) {
            costs.push_back(fmt::format("loses {}, to {}", test.losses, strength_of(test.unit)));
        }
        if (!test.was_disordered && battle_.vbu(test.unit) > 0) costs.emplace_back("is disordered");
        const bool floored = test.critical > test.modifiers.total();
        return result("cohesion",
                      fmt::format("{} tests against {} ({}{}), rolls {} and {}: it {}.",
                                  name(test.unit), test.critical, terms.sum_text(in_print()),
                                  floored ? "; the least allowed" : "",
                                  die_text(test.die, test.reroll), test.failed ? "fails" : "passes",
                                  costs.empty() ? "stays disordered" : listed(costs)),
                      {{"unit", test.unit},
                       {"die", test.die},
                       {"vbu", test.modifiers["vbu"]},
                       {"hits", test.hits},
                       {"disordered", test.was_disordered},
                       {"modifiers", terms},
                       {"cancelled_by", terms.cancellers()},
                       {"critical", test.critical},
                       {"failed", test.failed},
                       {"losses", test.losses},
                       {"reroll", reroll_data(test.reroll)}});
    }

    ReplayEvent operator()(const GeneralRolled& roll) const {
        return result("general",
                      fmt::format("The general rolls {} and {}.", roll.die,
                                  roll.killed ? "is killed" : "is unhurt"),
                      {{"unit", roll.unit}, {"die", roll.die}, {"killed", roll.killed}});
    }

    ReplayEvent operator()(const LossesTaken& event) const {
        return result(
            "losses",
            fmt::format("{} takes {} ({}), to {}.", name(event.unit), counted(event.losses, "loss"),
                        term(event.cause).label, strength_of(event.unit)),
            {{"unit", event.unit}, {"losses", event.losses}, {"cause", term(event.cause).key}});
    }

    ReplayEvent operator()(const MeleeDecided& event) const {
        if (event.winner == nobody) {
            return result("melee_result", "A draw: they stay in contact.",
                          {{"winner", {}}, {"loser", {}}});
        }
        return result("melee_result", name(event.winner) + " wins the melee.",
                      {{"winner", event.winner}, {"loser", event.loser}});
    }

    ReplayEvent operator()(const Routed& event) const {
        const Side loser = side_of(event.unit);
        return result("removed",
                      fmt::format("{} routs ({}). Its army has lost {} VD, and breaks at {}.",
                                  name(event.unit), term(event.cause).label,
                                  vd_lost(battle_, loser),
                                  break_point(total_vd(battle_, loser), battle_.rules())),
                      {{"unit", event.unit}, {"cause", term(event.cause).key}});
    }

    ReplayEvent operator()(const Healed& event) const {
        return healing(event, fmt::format("{} VBU", event.amount));
    }

    ReplayEvent operator()(const Revived& event) const { return revival(event, "with 1 VBU"); }

    ReplayEvent operator()(const ArmyBroke& event) const {
        return action("army_broke", side(event.side) + " breaks.", {{"side", event.side}});
    }

private:
    std::string dice_text(int count, const Modifiers& terms) const {
        return fmt::format("{} {} ({})", count, count == 1 ? "die" : "dice",
                           terms.sum_text(in_print()));
    }
    std::string strength_of(UnitId unit) const { return split(status_of(battle_, unit), ',')[0]; }

    const Battle& battle_;
};

} // namespace

std::vector<UnitView> Game::views_of(const Matchup& /*matchup*/, const Battle& battle) {
    std::vector<UnitView> views;
    for (const UnitId unit : battle.setup->units) {
        const Base& base = battle.base(unit);
        const float left = static_cast<float>(battle.units[unit].strength) /
                           static_cast<float>(battle.profile(unit).full_strength());
        views.push_back({unit, base.centre, base.facing, 2 * base.half_width, 2 * base.half_depth,
                         battle.on_table.has(unit), left, battle.disordered.has(unit),
                         status_of(battle, unit), battle.reserves.has(unit),
                         symbol_of(battle.profile(unit))});
    }
    return views;
}

ReplayEvent Game::describe(const Matchup& matchup, const Battle& battle, const Event& event) {
    return std::visit(Wording{matchup, battle}, event);
}

} // namespace muster::baroque
