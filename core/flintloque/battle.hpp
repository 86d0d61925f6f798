#pragma once

#include "core/basic_battle.hpp"
#include "core/flintloque/modifiers.hpp"
#include "core/flintloque/sight_memo.hpp"
#include "core/flintloque/specials.hpp"

namespace muster::flintloque {

/// Bases this close are in contact, and a base that must not touch stops twice as far off.
constexpr float contact_gap = 0.02F;

enum class Phase : std::uint8_t {
    initiative,
    manoeuvre,
    aimed_fire,
    reload,
    artillery_fire,
    wound_resolution
};

/// What the rules are waiting to be told. `Action` lists the answers to each.
enum class Decision : std::uint8_t {
    reroll_initiative,
    go_first,
    activate,
    heroic_charge,
    act,
    interrupt_fire,
    pass_hits,
    retain_initiative,
    officers_fortune,
    none, ///< the battle is over
};

enum class Ending : std::uint8_t {
    objectives_held,
    leader_killed,
    broke_out,
    wiped_out,
    held_out,
    more_objectives,
    fewer_losses,
    level,
    conceded,
    targets_killed,
    carried_off,
    more_points,
};

enum class Morale : std::uint8_t { rout, flee, no_action, no_advance, act_freely };
enum class Contest : std::uint8_t { won, tied, lost };

/// The markers on a figure or its mount.
struct Injuries {
    std::int16_t wounds = 0;
    std::int16_t hits = 0;

    bool operator==(const Injuries&) const = default;
};

/// The reload tokens of a grenade that has been thrown, or of a weapon that is out of ammunition.
constexpr std::uint8_t spent = 255;

struct Figure {
    Injuries body;
    Injuries mount;
    std::int16_t shaken_tokens = 0;
    std::array<std::uint8_t, max_weapons> reload_tokens{};
    std::array<std::uint8_t, max_weapons>
        fired{}; ///< how often, of those whose ammunition is limited
};

/// The figure that is acting, and what it may still do after its checks and its actions so far.
struct Activation {
    UnitId figure = nobody;
    Morale morale = Morale::act_freely;
    Contest contest = Contest::won;
    int actions_left = 0;
    March fastest = March::double_march;
    March marched = March::none;
    bool may_move = true;
    bool may_fire = true;
    bool may_fight = true;
    bool may_rally = true;
    bool direct_orders = false;
    bool charging = false;
    bool moved = false;
    bool heroic_charge = false;
    bool reached_enemy = false;
    UnitSet interrupters; ///< enemies who may still fire at it for the move just made

    bool may_advance() const { return morale == Morale::act_freely; }
};

/// One side's go: a pair of activations, or what a Command Point makes of it.
struct Go {
    Side side = 0;
    int left = 0;
    int made = 0;
    bool retained = false;
    bool coordinated = false;
    UnitSet group; ///< who may take part in a Coordinated Activation
};

enum class Cause : std::uint8_t { fire, grenade, melee, routed, fled, special };

/// Who caused a hit, and how.
struct HitSource {
    std::uint8_t by;
    Cause cause;
    std::int8_t weapon; ///< its slot, unless the cause is a special
    std::uint8_t trigger_depth;
};

struct SideState {
    int command_points = 0;
    int initiative_total = 0;
    int shaken_by_leader_loss = 0; ///< the turn in which it last was, if it has been
    int shaken_by_half_strength = 0;
    bool fortune_offered = false;
    bool hits_passed = false;
    int passable_hits = 0; ///< just taken by a Dastardly leader
    HitSource passable_source{};
};

/// The whole state of a battle. A plain copy can be played on from any decision.
struct Battle : BasicBattle<Setup, Decision, Ending> {
    static constexpr Condition leader_condition{"leader"};
    static constexpr int usual_die = 10;
    using EffectKey = Effect;
    using Modifiers = AllModifiers;

    Phase phase = Phase::initiative;
    Side lost_last_initiative = neither_side;
    Side goes_first = 0;
    int passes = 0;
    bool own_bases = false; ///< some figure has a base of its own size
    Go go;
    Activation activation;
    PerSide<SideState> sides{};

    UnitSet mounted;
    UnitSet activated;
    UnitSet hit;      ///< with hit markers, on the figure or its mount
    UnitSet shaken;   ///< with at least one token
    UnitSet unloaded; ///< with a weapon that can be reloaded
    UnitSet armed;    ///< with a weapon that is ready to fire
    UnitSet moved;
    UnitSet moved_last_turn;
    UnitSet shot_at;    ///< in this turn
    UnitSet gunners;    ///< with a crewed gun, loaded or not
    UnitSet marksmen;   ///< of a type that may take Aimed Fire
    UnitSet guerrillas; ///< able to use Interrupt Fire in this turn
    UnitSet forlorn;    ///< shaken by losses nearby
    UnitSet unnerved;   ///< those of them that saw one in this turn
    UnitSet daunted; ///< may not advance in this turn, after a Morale Check that a special caused
    Circles bases;
    PerUnit<Figure> figures{};
    PerUnit<HitSource> last_blows{}; ///< the hit that each figure's wounds were first fatal with
    PerUnit<UnitSet> contacts{};     ///< the enemies that each engaged figure touches
    /// For caches: whose place, injuries or Shaken tokens have changed since each side last chose.
    PerSide<UnitSet> revised{};
    mutable SightMemo sight_lines;

    Figure& revise(UnitId figure) {
        for (UnitSet& changed : revised) changed.add(figure);
        return figures[figure];
    }

    const Section& section(Side side) const { return setup->sections[side]; }
    UnitSet force(Side side) const { return section(side).figures; }
    UnitId leader_of(Side side) const { return section(side).leader; }
    bool has_lost_leader(Side side) const { return lost(side).has(leader_of(side)); }
    UnitSet troubled() const { return shaken; }
    /// Shaken tokens add up.
    static bool may_be_troubled(UnitId /*figure*/) { return true; }
    /// Leaves him one wound from death.
    void revive(UnitId figure) {
        Figure& markers = revise(figure);
        markers.body = {static_cast<std::int16_t>(profile(figure).body.wounds - 1), 0};
        hit.set(figure, markers.mount.hits > 0);
        if (is_leader(figure)) sides[side_of(figure)].passable_hits = 0;
    }

    Point at(UnitId figure) const { return bases.centre(figure); }
    float radius(UnitId figure) const { return bases.radius(figure); }
    /// On a mount that can be shot.
    bool rides(UnitId figure) const {
        return mounted.has(figure) && !profile(figure).always_mounted;
    }
    /// The width that the figure's parts give its base, or 0.
    float own_base(UnitId figure) const {
        const Profile& own = profile(figure);
        if (!rides(figure) || own.body.base + own.mount.base == 0) return own.body.base;
        return std::max(own.body.base,
                        own.mount.base > 0 ? own.mount.base : rules().real("mounted_base"));
    }
    /// The radius that the rules give the figure's base, even before it is placed.
    float base_radius(UnitId figure) const {
        if (const float own = own_base(figure); own > 0) return own / 2;
        return (mounted.has(figure) ? rules().real("mounted_base") : rules().real("foot_base")) / 2;
    }
    /// From base edge to base edge.
    float gap(UnitId a, UnitId b) const { return distance(at(a), at(b)) - radius(a) - radius(b); }

    UnitSet lost(Side side) const { return section(side).figures - on_table - exited - reserves; }
    int hurt(UnitId figure) const { return figures[figure].body.wounds; }
    /// He will have wounds after Wound Resolution, and live.
    bool expects_hurt(UnitId figure) const {
        const int wounds = hurt(figure) + figures[figure].body.hits;
        return wounds > 0 && wounds < profile(figure).body.wounds;
    }
    void restore(UnitId figure, int wounds) {
        revise(figure).body.wounds = static_cast<std::int16_t>(hurt(figure) - wounds);
    }

    /// Those of `among` whose bases are within `range` of the figure's.
    UnitSet near(UnitSet among, UnitId figure, float range) const {
        return bases.within(among, at(figure), radius(figure) + range + tolerance);
    }
    UnitSet enemies_touching(UnitId figure) const {
        return engaged.has(figure) ? contacts[figure] : UnitSet{};
    }

    bool is_leader(UnitId figure) const { return section(side_of(figure)).leader == figure; }
    bool has_leader(Side side) const { return on_table.has(section(side).leader); }
    bool is_led_by(Side side, Reputation reputation) const {
        return section(side).reputation == reputation && has_leader(side);
    }
    bool is_leader(UnitId figure, Reputation reputation) const {
        return is_leader(figure) && section(side_of(figure)).reputation == reputation;
    }
    /// True for the leader himself.
    bool is_near_leader(UnitId figure, float range) const {
        const UnitId leader = section(side_of(figure)).leader;
        const float reach = range + radius(figure) + radius(leader) + tolerance;
        return on_table.has(leader) && squared_distance(at(figure), at(leader)) <= squared(reach);
    }

    bool is_heavily_wounded(UnitId figure, bool mount = false) const {
        const int wounds = (mount ? figures[figure].mount : figures[figure].body).wounds;
        const int limit = (mount ? profile(figure).mount : profile(figure).body).wounds;
        return 100 * wounds >=
               std::max(rules_for(*this, figure)["heavily_wounded_percent"] * limit, 1);
    }
    bool is_loaded(UnitId figure, int weapon) const {
        return figures[figure].reload_tokens[weapon] == 0;
    }
    bool has_faded(UnitId figure) const { return turn > profile(figure).fades_after_turn; }
    /// Unactivated, and free of hits, Shaken tokens and enemies: able to aim, reload or interrupt.
    UnitSet undisturbed(Side side) const {
        return standing(side) - activated - hit - shaken - engaged;
    }
};

} // namespace muster::flintloque
