#include "core/flintloque/figures.hpp"
#include "core/flintloque/firing.hpp"
#include "core/flintloque/steady.hpp"
#include "core/flintloque/wounds.hpp"
#include "sim/systems/common/branches.hpp"
#include "sim/systems/flintloque/odds_table.hpp"
#include "sim/systems/flintloque/unit_names.hpp"

#include <fmt/format.h>

namespace muster::flintloque {
namespace {

constexpr UnitId shot_target = OddsTable::target;
constexpr int most_hits_of_a_check = 4;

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
auto state_of(const Battle& battle) {
    return std::tuple{battle.on_table.has(shot_target), battle.mounted.has(shot_target),
                      battle.shaken.has(shot_target), battle.shot_at.has(shot_target),
                      battle.uses_spent};
}

using ShotState = decltype(state_of(std::declval<Battle>()));

/// The chance of each harm, for each state that the target may be in.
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
                known[state] = before.battle.on_table.has(shot_target) ? attack(before.battle)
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
            const std::string& name = carried.emplace_back(weapon_name(table.unit(figure), weapon));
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
            return fmt::format("the {} reaches {} cm", weapon_name(table_.unit(figure_), weapon),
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

private:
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
            for (const auto& [after, harm, chance] :
                 after_step<Battle, Harm>({{battle}}, step, state_of))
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
    Modifiers terms{};
    const Modifiers all = named(check, battle.specials());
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

void add_chances(Odds& odds, const HarmSpread& spread, bool at_mount, bool several) {
    const std::string struck = at_mount ? "mount" : "figure";
    odds.chances = {{"hit", several ? "at least one shot hits" : "the shot hits"},
                    {"falls", "the " + struck + " is down by the end of the turn"},
                    {"out_of_action", "the " + struck + " is Out of Action at once"},
                    {"critical", several ? "at least one hit is critical" : "the hit is critical"},
                    {"misfire", several ? "at least one shot misfires" : "the weapon misfires"}};
    if (at_mount && several)
        odds.chances.push_back({"rider_falls", "the rider is down by the end of the turn"});
    Odds::Counted hits{"hits", "hits, and still in action",
                       std::vector<double>(most_hits_of_a_check + 1)};
    const auto is_down = [&](const Battle& battle) {
        return !(at_mount ? battle.mounted : battle.on_table).has(shot_target);
    };
    for (const auto& [state, entry] : spread.entries()) {
        for (const auto& [harm, chance] : entry.chances) {
            const Battle after = at_end_of_turn(entry.battle, harm);
            const std::array happened{
                harm.hit,      is_down(after), is_down(entry.battle),
                harm.critical, harm.misfire,   !after.on_table.has(shot_target)};
            for (std::size_t at = 0; at < odds.chances.size(); ++at)
                odds.chances[at].chance += happened[at] ? chance : 0;
            if (!is_down(entry.battle)) hits.add(at_mount ? harm.mount_hits : harm.hits, chance);
        }
    }
    odds.counts = {hits};
}

} // namespace

Odds shot_odds(const OddsTable& table, const Attack& attack) {
    Odds odds;
    HarmSpread spread{table.battle()};
    BattleStats stats{};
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
        spread = firer.fire_line(spread, stats);
        const std::string& weapon = weapon_name(table.unit(shot->firer), shot->weapon);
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
    odds.specials = specials_used(table.battle().specials(), stats);
    add_chances(odds, spread, first->at_mount, rolls > 1);
    return odds;
}

} // namespace muster::flintloque
