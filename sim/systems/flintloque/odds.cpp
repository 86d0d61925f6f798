#include "core/flintloque/activation.hpp"
#include "core/flintloque/deployment.hpp"
#include "core/flintloque/figures.hpp"
#include "core/flintloque/firing.hpp"
#include "core/flintloque/melee.hpp"
#include "core/flintloque/steady.hpp"
#include "core/flintloque/wounds.hpp"
#include "scenarios/reader/schema/flintloque/catalogue.hpp"
#include "sim/systems/flintloque/game.hpp"
#include "sim/systems/flintloque/unit_names.hpp"

#include <fmt/core.h>

namespace muster::flintloque {
namespace {

constexpr UnitId attacker = first_unit(0);
constexpr UnitId target = first_unit(1);
constexpr int most_hits = 4;

/// What one path through the dice did.
struct AttackRecorder final : Observer {
    std::optional<ShotFired> shot;
    std::optional<MeleeFought> melee;
    PerSide<SteadyResult> suffered{};

    void see(const Battle& /*battle*/, const Event& event) override {
        if (const auto* fired = std::get_if<ShotFired>(&event)) shot = *fired;
        if (const auto* fought = std::get_if<MeleeFought>(&event)) melee = *fought;
        if (const auto* check = std::get_if<SteadyChecked>(&event)) {
            suffered[side_of(check->figure)] = check->result;
        }
    }
};

/// Two fresh figures alone on a wide table.
class TwoFigures {
public:
    TwoFigures(const Matchup& matchup, const Attack& attack)
        : matchup_(matchup), setup_(Game::setup_of(matchup)) {
        for (const Side side : both_sides) {
            if (unit(side).reputation == nullptr)
                setup_->sections[side].leader = first_unit(side) + 1;
        }
        battle = empty_battle(*setup_, table_, 0);
        battle.turn = 1;
        const float radius = battle.base_radius(target);
        const Point from{50, 50};
        const Point to = from + Point{attack.range + battle.base_radius(attacker) + radius, 0};
        shelter(attack.cover, {to, radius});
        for (const auto& [figure, at] : {std::pair{attacker, from}, std::pair{target, to}}) {
            battle.on_table.add(figure);
            place(battle, figure, at);
        }
        // Even at no range at all, a shot is made before the two are locked in melee.
        if (attack.kind == Attack::Kind::shot) battle.engaged = {};
    }

    const Unit& unit(Side side) const { return unit_of(matchup_.armies[side]->lines[0]); }
    std::string name(Side side) const { return matchup_.armies[side]->lines[0].unit.name; }

    /// Tells `count` of each path: what was seen, the battle after Wound Resolution, its chance.
    template <typename Play, typename Counter> void for_each_path(Play play, Counter count) const {
        EveryFace faces;
        faces.for_each_path([&](Dice& dice) {
            Battle after = battle;
            BattleStats stats{};
            AttackRecorder recorder;
            const Referee referee{dice, stats, &recorder};
            play(after, referee);
            resolve_wounds(after, referee);
            count(recorder, after, faces.chance());
        });
    }

    Battle battle;

private:
    void shelter(Attack::Shelter cover, Circle base) {
        if (cover == Attack::Shelter::obscured) {
            const Point edge = base.centre - Point{base.radius, 0};
            table_.add(
                {{.sight = Sight::area}, Shape::line({edge - Point{0, 5}, edge + Point{0, 5}})});
        } else if (cover != Attack::Shelter::none) {
            table_.add({{.cover = cover == Attack::Shelter::heavy ? Cover::heavy : Cover::light},
                        Shape::circle(base)});
        }
    }

    const Matchup& matchup_;
    std::unique_ptr<Setup> setup_;
    Table table_{1200, 100};
};

Shot shot_for(const TwoFigures& figures, const Attack& attack) {
    const Profile& profile = figures.battle.profile(attacker);
    if (attack.aimed && attack.moved)
        throw InputError("a figure that has moved cannot take Aimed Fire");
    if (attack.aimed && !profile.aimed_fire)
        throw InputError(figures.name(0) + " cannot take Aimed Fire");
    if (profile.weapons.empty()) throw InputError(figures.name(0) + " has nothing to fire");
    const Stance stance{attack.aimed ? FireMode::aimed : FireMode::manoeuvre,
                        attack.moved ? March::quick : March::none};
    Names carried;
    Names reaches;
    for (int weapon = 0; weapon < profile.weapons.size(); ++weapon) {
        const std::string& name = carried.emplace_back(weapon_name(figures.unit(0), weapon));
        if (!attack.weapon.empty() && fold(attack.weapon) != fold(name)) continue;
        Choice order = Choice::fire(attacker, weapon, target);
        order.at_rider = attack.aimed;
        if (const std::optional<Shot> shot = line_up_shot(figures.battle, order, stance))
            return *shot;
        const auto& columns = profile.weapons[weapon].columns;
        const int usable =
            std::min(columns.size(), columns_allowed(figures.battle, attacker, stance));
        reaches.push_back(
            fmt::format("the {} reaches {} cm", name, usable > 0 ? columns[usable - 1].range : 0));
    }
    if (reaches.empty())
        throw InputError(unknown("weapon of " + figures.name(0), attack.weapon, carried));
    throw InputError(fmt::format("{} cm is out of range: {}{}", attack.range,
                                 attack.moved ? "after a Quick March, " : "", listed(reaches)));
}

Odds shot_odds(const TwoFigures& figures, const Attack& attack) {
    const Shot shot = shot_for(figures, attack);
    const std::string& weapon = weapon_name(figures.unit(0), shot.weapon);
    const int impact =
        figures.battle.profile(attacker).weapons[shot.weapon].columns[shot.column].impact;
    const int steady = steady_modifiers(figures.battle, target, shot.at_mount).total();
    const std::string struck = shot.at_mount ? "mount" : "figure";

    std::array<double, 4> results{};
    double out = 0;
    double falls = 0;
    Odds::Counted hits{"hits", "hits, and still in action", std::vector<double>(most_hits + 1)};
    figures.for_each_path(
        [&](Battle& battle, const Referee& referee) { fire(battle, shot, referee); },
        [&](const AttackRecorder& seen, const Battle& after, double chance) {
            results[static_cast<int>(seen.shot->result)] += chance;
            (seen.suffered[1].out_of_action ? out : hits.chances[seen.suffered[1].hits]) += chance;
            if (!(shot.at_mount ? after.mounted : after.on_table).has(target)) falls += chance;
        });
    const auto chance_of = [&](ShotResult result) { return results[static_cast<int>(result)]; };
    return {
        .situation = fmt::format("{} at {} cm, in column {}{}", weapon, attack.range,
                                 shot.column + 1, attack.moved ? ", after a Quick March" : ""),
        .facts = {{"weapon", weapon}, {"column", shot.column + 1}, {"struck", struck}},
        .sums = {{"accuracy", "Accuracy, on D100", named(shot, figures.unit(0)), shot.accuracy()},
                 {"steady",
                  "Steady Check, added to D10",
                  {{"steady", steady}, {"impact", -impact}},
                  steady - impact}},
        .chances = {{"hit", "the shot hits",
                     chance_of(ShotResult::hit) + chance_of(ShotResult::critical)},
                    {"falls", "the " + struck + " is down by the end of the turn", falls},
                    {"out_of_action", "the " + struck + " is Out of Action at once", out},
                    {"critical", "the hit is critical", chance_of(ShotResult::critical)},
                    {"misfire", "the weapon misfires", chance_of(ShotResult::misfire)}},
        .counts = {hits}};
}

Odds melee_odds(const TwoFigures& figures, const Attack& attack) {
    Battle before = figures.battle;
    before.engaged = {};
    before.moved_last_turn.add(attacker);
    if (attack.charge && !can_charge(before, attacker)) {
        throw InputError(
            figures.name(0) +
            " cannot charge: that takes a mount, a type that charges, and no Cowardly reputation");
    }
    if (attack.moved && before.rules().cavalry_bonus == CavalryBonus::charge) {
        throw InputError("moving changes nothing in a melee while rules.cavalry_bonus is 'charge'. "
                         "Change that ruling",
                         {"set"});
    }
    std::array<MeleeModifiers, 2> modifiers{};
    PerSide<double> wins{};
    PerSide<double> falls{};
    double tie = 0;
    figures.for_each_path(
        [&](Battle& battle, const Referee& referee) {
            fight(battle, attacker, target, {.charging = attack.charge, .moved = attack.moved},
                  referee);
        },
        [&](const AttackRecorder& seen, const Battle& after, double chance) {
            modifiers = seen.melee->modifiers;
            const int lead = seen.melee->total(0) - seen.melee->total(1);
            (lead == 0 ? tie : wins[lead > 0 ? 0 : 1]) += chance;
            for (const Side side : both_sides) {
                if (!after.on_table.has(first_unit(side))) falls[side] += chance;
            }
        });
    return {
        .situation = attack.charge ? "a charge" : "one round of melee",
        .sums = {{"attacker_bonus", "Attacker, added to D10", named(modifiers[0], figures.unit(0)),
                  modifiers[0].total()},
                 {"defender_bonus", "Defender, added to D10", named(modifiers[1], figures.unit(1)),
                  modifiers[1].total()}},
        .chances = {{"attacker_wins", "the attacker wins", wins[0]},
                    {"defender_wins", "the defender wins", wins[1]},
                    {"tie", "they tie", tie},
                    {"defender_falls", "the defender is down by the end of the turn", falls[1]},
                    {"attacker_falls", "the attacker is down by the end of the turn", falls[0]}}};
}

} // namespace

Odds Game::odds(const Matchup& matchup, const Attack& attack) {
    const TwoFigures figures{matchup, attack};
    return attack.kind == Attack::Kind::shot ? shot_odds(figures, attack)
                                             : melee_odds(figures, attack);
}

} // namespace muster::flintloque
