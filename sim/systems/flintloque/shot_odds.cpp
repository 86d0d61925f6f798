#include "core/flintloque/figures.hpp"
#include "core/flintloque/firing.hpp"
#include "core/flintloque/steady.hpp"
#include "core/flintloque/wounds.hpp"
#include "sim/systems/flintloque/attack_steps.hpp"
#include "sim/systems/flintloque/harm_spread.hpp"
#include "sim/systems/flintloque/unit_names.hpp"

#include <fmt/format.h>

namespace muster::flintloque {
namespace {

constexpr UnitId shot_target = OddsTable::target;
constexpr int most_hits_of_a_check = 4;

struct ShotRecorder final : Observer {
    Harm harm;

    void see(const Battle& /*battle*/, const Event& event) override {
        if (const auto* fired = std::get_if<ShotFired>(&event)) {
            harm.critical = fired->result == ShotResult::critical;
            harm.hit = harm.critical || fired->result == ShotResult::hit;
            harm.misfire = fired->result == ShotResult::misfire;
        }
        if (const auto* check = std::get_if<SteadyChecked>(&event);
            check != nullptr && check->figure == shot_target)
            (check->mount ? harm.mount_hits : harm.hits) = check->result.hits;
    }
};

/// One figure stands for all of a line, and fires as many times as the line has figures.
class Firer {
public:
    Firer(const OddsTable& table, UnitId figure, const Attack& attack)
        : table_(table), figure_(figure), attack_(attack) {
        const Profile& profile = table.battle().profile(figure);
        if (attack.aimed && attack.moved)
            throw InputError("a figure that has moved cannot take Aimed Fire");
        if (attack.aimed && !profile.aimed_fire)
            throw InputError(table.name(figure) + " cannot take Aimed Fire");
        if (profile.weapons.empty()) throw InputError(table.name(figure) + " has nothing to fire");
        Names carried;
        for (int weapon = 0; weapon < profile.weapons.size(); ++weapon) {
            const std::string& name =
                carried.emplace_back(fired_weapon(table.unit(figure), weapon).name);
            if (attack.weapon.empty() || fold(attack.weapon) == fold(name))
                weapons_.push_back(weapon);
        }
        if (weapons_.empty())
            throw InputError(unknown("weapon of " + table.name(figure), attack.weapon, carried));
        if (attack.aimed || attack.moved)
            std::erase_if(weapons_, [&](int weapon) { return profile.weapons[weapon].is_gun(); });
        if (weapons_.empty())
            throw InputError("a gun fires as artillery, which neither moves nor takes Aimed Fire");
    }

    /// With the first weapon that reaches.
    std::optional<Shot> shot_in(const Battle& battle) const {
        for (const int weapon : weapons_) {
            Choice order = Choice::fire(figure_, weapon, shot_target);
            order.at_rider = attack_.aimed;
            if (std::optional<Shot> shot = line_up_shot(battle, order, stance_for(weapon)))
                return shot;
        }
        return std::nullopt;
    }

    Names reaches() const {
        const Battle& battle = table_.battle();
        return transformed(weapons_, [&](int weapon) {
            const Stance stance = stance_for(weapon);
            const auto rules = rules_for(
                battle, figure_,
                firing_at(shot_target, weapon, attack_.range, stance.mode, attack_.moved));
            const auto& columns = battle.profile(figure_).weapons[weapon].columns;
            const int usable =
                std::min(columns.size(), columns_allowed(battle, figure_, stance, *rules));
            return fmt::format("the {} reaches {} cm",
                               fired_weapon(table_.unit(figure_), weapon).name,
                               usable > 0 ? columns[usable - 1].range : 0);
        });
    }

    HarmSpread fire_line(HarmSpread spread, BattleStats& stats) const {
        std::map<ShotState, HarmSpread> known;
        for (int fired = 0; fired < table_.line_of(figure_).count; ++fired)
            spread =
                spread.after(known, [&](const Battle& battle) { return fire_once(battle, stats); });
        return spread;
    }

    /// His own shot, with whatever it sets off.
    AttackSteps::Branches fire(const AttackSteps::Branches& branches, AttackSteps& steps) const {
        AttackSteps::Ends ends = steps.no_ends(figure_);
        for (Branch<Battle, AttackMarks> branch : branches) {
            Battle& start = branch.battle;
            if (!steps.is_entangled()) // a burst leaves the others as they were
                start.on_table = start.standing(1) | UnitSet::only(figure_);
            const bool able = (start.on_table - start.activated).has(figure_);
            const std::optional<Shot> shot = able ? shot_in(start) : std::nullopt;
            AttackSteps::Branches rolled{branch};
            if (shot) rolled = roll_all(rolled, *shot, steps);
            for (const auto& end : rolled) ends.add(end);
        }
        return steps.without(ends.take(), figure_);
    }

private:
    AttackSteps::Branches roll_all(AttackSteps::Branches branches, const Shot& shot,
                                   AttackSteps& steps) const {
        steps.faces().group_faces(100, [&](int roll) { return kind_of_roll(shot, roll); });
        const auto places = places_of(branches[0].battle, shot);
        const int rolls = table_.battle().profile(figure_).weapons[shot.weapon].shots;
        for (int rolled = 0; rolled < rolls; ++rolled) {
            branches = steps.after(branches, figure_, [&](Battle& battle, const Referee& referee) {
                if (rolled == 0) begin_firing(battle, shot, referee.stats);
                if (is_lined_up(battle, shot, places)) roll_shot(battle, shot, referee);
                Figure& target = battle.figures[shot_target];
                for (Injuries* injuries : {&target.body, &target.mount})
                    injuries->hits = std::min<std::int16_t>(injuries->hits, max_wounds);
            });
        }
        return branches;
    }

    Stance stance_for(int weapon) const {
        if (table_.battle().profile(figure_).weapons[weapon].is_gun()) return {FireMode::artillery};
        return {attack_.aimed ? FireMode::aimed : FireMode::manoeuvre,
                attack_.moved ? March::quick : March::none};
    }

    /// Only the attackers who matter are on the table, and a burst leaves them as they were.
    Battle with_fresh_attackers(Battle battle) const {
        for (const UnitId attacker : battle.section(0).figures)
            battle.figures[attacker] = table_.battle().figures[attacker];
        battle.on_table = battle.standing(1) | table_.aura_bearers() | UnitSet::only(figure_);
        battle.mounted = (battle.mounted & units_of(1)) | (table_.battle().mounted & units_of(0));
        battle.shaken = (battle.shaken & units_of(1)) | (table_.battle().shaken & units_of(0));
        battle.figures[shot_target].body.hits = battle.figures[shot_target].mount.hits = 0;
        battle.hit = battle.engaged = {};
        return battle;
    }

    HarmSpread fire_once(const Battle& before, BattleStats& stats) const {
        Battle start = with_fresh_attackers(before);
        const std::optional<Shot> shot = shot_in(start);
        if (!shot) return HarmSpread{start};
        begin_firing(start, *shot, stats);
        const auto roll = [&](const Battle& battle) {
            const auto step = [&](Branch<Battle, Harm>& branch, Dice& dice) {
                ShotRecorder recorder;
                roll_shot(branch.battle, *shot, {dice, stats, &recorder});
                branch.marks = recorder.harm;
            };
            HarmSpread rolled;
            DiceEnumerator faces;
            faces.group_faces(100, [&](int face) { return kind_of_roll(*shot, face); });
            for (const auto& [after, harm, chance, seen] :
                 after_step<Battle, Harm>({{battle}}, faces, step, state_of))
                rolled.add(with_fresh_attackers(after), harm, chance);
            return rolled;
        };
        HarmSpread spread{start};
        std::map<ShotState, HarmSpread> known;
        for (int rolled = 0; rolled < start.profile(figure_).weapons[shot->weapon].shots; ++rolled)
            spread = spread.after(known, roll);
        return with_uses_restored(spread);
    }

    /// The next figure of the line has his own uses, unless they are those of an aura.
    HarmSpread with_uses_restored(const HarmSpread& spread) const {
        HarmSpread restored;
        for (auto [state, entry] : spread.entries()) {
            const SpecialTable& specials = entry.battle.specials();
            for (const int place : specials.borne_by(figure_)) {
                if (specials[place].uses > 0 && specials[place].aura == 0)
                    entry.battle.uses_spent[figure_][place % max_side_specials] = 0;
            }
            for (const auto& [harm, chance] : entry.chances)
                restored.add(entry.battle, harm, chance);
        }
        return restored;
    }

    const OddsTable& table_;
    UnitId figure_;
    const Attack& attack_;
    std::vector<int> weapons_;
};

std::vector<Odds::Sum> sums_of(const OddsTable& table, const Shot& shot, const std::string& whose) {
    Battle battle = table.battle();
    BattleStats unused;
    begin_firing(battle, shot, unused);
    const Strike strike = strike_of(battle, shot, ShotResult::hit);
    SteadyChecked check{
        .modifiers = steady_modifiers(battle, shot_target, shot.at_mount, strike.circumstances),
        .impact_specials = strike.impact_specials};
    check.modifiers["Impact"] = -strike.impact;
    cancel_modifiers(check.modifiers, battle, shot_target, strike.circumstances);
    const Modifiers all = named(check, battle.specials());
    Modifiers terms = all.emptied();
    for (const auto& [name, amount] : all.terms())
        terms.add(name == "Steady" || name == "Impact" || name == "Shaken" ? fold(name) : name,
                  amount);
    return {{"accuracy", "Accuracy" + whose + ", on D100",
             named(shot, battle.specials(), table.unit(shot.firer)), shot.accuracy()},
            {"steady", "Steady Check, added to D10", terms, check.modifiers.total()}};
}

/// The battle once the harm has been done, and Wound Resolution is over.
Battle at_end_of_turn(Battle battle, const Harm& harm) {
    if (!battle.on_table.has(shot_target)) return battle;
    if (battle.rides(shot_target))
        battle.figures[shot_target].mount.hits = static_cast<std::int16_t>(harm.mount_hits);
    change_hits(battle, shot_target, harm.hits);
    Dice unused{Generator{0}};
    BattleStats stats{};
    resolve_wounds(battle, {unused, stats});
    return battle;
}

/// The chances of a shot, which are added up from its ends.
class ShotChances {
public:
    ShotChances(Odds& odds, bool at_mount, bool several) : odds_(odds), at_mount_(at_mount) {
        const std::string struck = at_mount ? "mount" : "figure";
        odds.chances = {
            {"hit", several ? "at least one shot hits" : "the shot hits"},
            {"falls", "the " + struck + " is down by the end of the turn"},
            {"out_of_action", "the " + struck + " is Out of Action at once"},
            {"critical", several ? "at least one hit is critical" : "the hit is critical"},
            {"misfire", several ? "at least one shot misfires" : "the weapon misfires"}};
        odds.counts = {
            {"hits", "hits, and still in action", std::vector<double>(most_hits_of_a_check + 1)}};
    }

    void add_rolls(double hit, double critical, double misfire) {
        odds_.chances[0].chance += hit;
        odds_.chances[3].chance += critical;
        odds_.chances[4].chance += misfire;
    }
    void add_after_shots(const Battle& battle, int hits, int mount_hits, double chance) {
        if (is_down(battle)) {
            odds_.chances[2].chance += chance;
        } else {
            odds_.counts[0].add(at_mount_ ? mount_hits : hits, chance);
        }
    }
    void add_after_turn(const Battle& battle, int firers_lost, double chance) {
        if (is_down(battle)) odds_.chances[1].chance += chance;
        if (!battle.on_table.has(shot_target)) rider_falls_ += chance;
        if (firers_lost > 0) firer_falls_ += chance;
    }
    /// Adds the chances that only some shots have.
    void finish(bool several_rolls, bool several_firers) {
        if (at_mount_ && (several_rolls || !odds_.triggers.empty()))
            odds_.chances.push_back(
                {"rider_falls", "the rider is down by the end of the turn", rider_falls_});
        if (firer_falls_ > 0)
            odds_.chances.push_back({"firer_falls",
                                     std::string(several_firers ? "at least one" : "the") +
                                         " firer is down by the end of the turn",
                                     firer_falls_});
    }

private:
    bool is_down(const Battle& battle) const {
        return !battle.on_table.has(shot_target) || (at_mount_ && !battle.mounted.has(shot_target));
    }

    Odds& odds_;
    bool at_mount_;
    double rider_falls_ = 0;
    double firer_falls_ = 0;
};

/// `firers` has the first figure of each line that can fire.
void fire_without_triggers(const OddsTable& table, const Attack& attack, UnitSet firers, Odds& odds,
                           ShotChances& chances) {
    HarmSpread spread{table.battle()};
    BattleStats stats{};
    for (const UnitId figure : firers)
        spread = Firer{table, figure, attack}.fire_line(spread, stats);
    odds.specials = specials_used(table.battle().specials(), stats);
    for (const auto& [state, entry] : spread.entries()) {
        for (const auto& [harm, chance] : entry.chances) {
            chances.add_rolls(harm.hit ? chance : 0, harm.critical ? chance : 0,
                              harm.misfire ? chance : 0);
            chances.add_after_shots(entry.battle, harm.hits, harm.mount_hits, chance);
            chances.add_after_turn(at_end_of_turn(entry.battle, harm), 0, chance);
        }
    }
}

void fire_with_triggers(const OddsTable& table, const Attack& attack, Odds& odds,
                        ShotChances& chances) {
    AttackSteps steps{table};
    AttackSteps::Branches branches{{table.battle()}};
    for (const UnitId figure : table.battle().force(0))
        branches = Firer{table, figure, attack}.fire(branches, steps);
    for (const auto& [battle, marks, chance, seen] : branches) {
        const Figure& target = battle.figures[shot_target];
        chances.add_after_shots(battle, target.body.hits, target.mount.hits, chance);
    }
    branches = steps.at_end_of_turn(branches);
    for (const auto& [battle, marks, chance, seen] : branches)
        chances.add_after_turn(battle, marks.attackers_lost, chance);
    const Sightings seen = sightings_of(branches);
    const auto share_of = [&](ShotResult result) {
        return seen.share_of(Sightings::Kind::own, static_cast<int>(result));
    };
    chances.add_rolls(share_of(ShotResult::hit), share_of(ShotResult::critical),
                      share_of(ShotResult::misfire));
    seen.report(odds, table.battle().specials());
    odds.specials = steps.specials_in_play();
}

} // namespace

Odds shot_odds(const OddsTable& table, const Attack& attack) {
    require_exposed(table.name(shot_target), exposure_of(table.battle(), shot_target), attack.range,
                    "cm");
    Odds odds;
    UnitSet firers;
    std::optional<Shot> first;
    Names shots;
    Names reaches;
    int rolls = 0;
    for (UnitId figure = 0; const Line& line : table.attackers().lines) {
        const Firer firer{table, std::exchange(figure, figure + line.count), attack};
        const std::optional<Shot> shot = firer.shot_in(table.battle());
        if (!shot) {
            std::ranges::copy(firer.reaches(), std::back_inserter(reaches));
            continue;
        }
        firers.add(shot->firer);
        const std::string& weapon = fired_weapon(table.unit(shot->firer), shot->weapon).name;
        const int each = table.battle().profile(shot->firer).weapons[shot->weapon].shots;
        rolls += line.count * each;
        shots.push_back(fmt::format("{}{} at {} cm, in column {}", weapon,
                                    each > 1 ? fmt::format(" ({} shots)", each) : "", attack.range,
                                    shot->column + 1));
        const std::string whose = table.attackers().lines.size() > 1 ? " of " + line.unit.name : "";
        std::ranges::copy(sums_of(table, *shot, whose),
                          std::back_inserter(first ? odds.further_sums : odds.sums));
        if (first) continue;
        first = shot;
        odds.facts = {{"weapon", weapon},
                      {"column", shot->column + 1},
                      {"struck", shot->at_mount ? "mount" : "figure"}};
    }
    if (!first) {
        throw InputError(fmt::format("{} cm is out of range: {}{}", attack.range,
                                     attack.moved ? "after a Quick March, " : "", listed(reaches)));
    }
    odds.situation = joined(shots, "; ") + (attack.moved ? ", after a Quick March" : "") +
                     (reaches.empty() ? "" : "; but " + listed(reaches));
    ShotChances chances{odds, first->at_mount, rolls > 1};
    if (table.battle().specials().triggers().any()) {
        fire_with_triggers(table, attack, odds, chances);
    } else {
        fire_without_triggers(table, attack, firers, odds, chances);
    }
    chances.finish(rolls > 1, table.attackers().size > 1);
    return odds;
}

} // namespace muster::flintloque
