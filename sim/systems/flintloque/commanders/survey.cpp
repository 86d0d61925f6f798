#include "sim/systems/flintloque/commanders/survey.hpp"

#include "core/wide.hpp"

namespace muster::flintloque {
namespace {

constexpr int most_discs = 8;

/// The figure that is weighing its places.
struct Subject {
    const Battle& battle;
    const Outlook& outlook;
    UnitId figure;
    const Places& places;
    FixedVector<Disc, most_discs> discs;
    Lanes<float> cover;
    Lanes<float> allowance; ///< cm of area terrain that a firer there ignores
};

/// The lines from each place to one enemy.
struct Lines {
    Lanes<float> gap;
    Lanes<float> seen;    ///< 1 or 0
    Lanes<float> penalty; ///< the chance taken off shots at him
};

/// How an enemy's fire and sword weigh on the subject.
struct Menace {
    float chance;     ///< of a hit at close range
    float full_range; ///< beyond which that falls
    float fall;       ///< for each cm
    float end_range;
    float harm; ///< of a hit, times how likely he is to fire
    float melee_range;
    float melee_harm;
    float screen_gap; ///< from him to the subject's nearest friend
};

MUSTER_INLINE void find_cover(Subject& subject) {
    const Places& places = subject.places;
    const float ignored = subject.battle.rules().sight_out_of_area;
    subject.cover = places.cover;
    subject.allowance = {};
    for (const Disc& disc : subject.discs) {
#pragma omp simd
        for (int lane = 0; lane < place_count; ++lane) {
            const float apart = squared(places.x[lane] - disc.circle.centre.x) +
                                squared(places.y[lane] - disc.circle.centre.y);
            const bool inside = apart < squared(disc.circle.radius);
            subject.cover[lane] = larger(subject.cover[lane], inside ? disc.cover : 0);
            subject.allowance[lane] = larger(subject.allowance[lane], inside ? ignored : 0);
        }
    }
}

MUSTER_INLINE void trace(const Subject& subject, UnitId enemy, Lines& lines) {
    const Battle& battle = subject.battle;
    const Places& places = subject.places;
    const Point at = battle.at(enemy);
    const float bases = battle.radius(enemy) + battle.radius(subject.figure);
    Lanes<float> way_x;
    Lanes<float> way_y;
    Lanes<float> length;
    Lanes<float> depth;
#pragma omp simd
    for (int lane = 0; lane < place_count; ++lane) {
        const float x = places.x[lane] - at.x;
        const float y = places.y[lane] - at.y;
        length[lane] = std::sqrt(x * x + y * y + 1e-6F);
        const float scale = 1 / length[lane];
        way_x[lane] = x * scale;
        way_y[lane] = y * scale;
        depth[lane] = -subject.allowance[lane];
    }
    for (const Disc& disc : subject.discs) {
        const Point offset = disc.circle.centre - at;
        const float power = squared(disc.circle.radius) - dot(offset, offset);
#pragma omp simd
        for (int lane = 0; lane < place_count; ++lane) {
            const float middle = offset.x * way_x[lane] + offset.y * way_y[lane];
            const float half = std::sqrt(larger(power + middle * middle, 0));
            const float inside = smaller(middle + half, length[lane]) - larger(middle - half, 0);
            depth[lane] += larger(inside, 0) * disc.density;
        }
    }
    const Shelter shelter = subject.outlook.shelter(enemy);
    const float blocking = battle.rules().sight_blocked_by_area;
    const float obscured = static_cast<float>(battle.rules().obscured_penalty) * 0.01F;
#pragma omp simd
    for (int lane = 0; lane < place_count; ++lane) {
        const float facing = way_x[lane] * shelter.obstacle.x + way_y[lane] * shelter.obstacle.y;
        const float cover = larger(shelter.all_round, facing > 0 ? shelter.behind : 0);
        lines.gap[lane] = length[lane] - bases;
        lines.seen[lane] = depth[lane] < blocking ? 1 : 0;
        lines.penalty[lane] = larger(cover, depth[lane] > 0 ? obscured : 0);
    }
}

MUSTER_INLINE float readiness(const Subject& subject, UnitId enemy) {
    const Battle& battle = subject.battle;
    const Weights& weights = subject.outlook.weights();
    const std::array<float, 4> by_state{weights.threat_reloading, weights.threat_empty, 1,
                                        weights.threat_spent};
    const int state =
        2 * int{subject.outlook.armed().has(enemy)} + int{battle.activated.has(enemy)};
    const bool troubled = (battle.hit | battle.shaken | battle.engaged).has(enemy);
    return by_state[state] * (troubled ? weights.threat_troubled : 1);
}

MUSTER_INLINE Menace menace_of(const Subject& subject, UnitId enemy, float screen_gap) {
    const Battle& battle = subject.battle;
    const Outlook& outlook = subject.outlook;
    const Weights& weights = outlook.weights();
    const Armament& arms = outlook.appraisal().armament(enemy);
    const Condition& his = outlook.condition(enemy);
    const Condition& own = outlook.condition(subject.figure);
    const bool mounted = battle.mounted.has(enemy);
    const MarchRates& march =
        (mounted ? battle.profile(enemy).mount : battle.profile(enemy).body).march;
    const float advance = weights.threat_advance * march[1];

    const Rules& rules = battle.rules();
    const int onset = mounted ? rules.charge_bonus : rules.initiating_bonus;
    const float gain = outlook.appraisal().melee_gain(his, own, static_cast<float>(onset));
    const bool troubled = (battle.shaken | battle.engaged).has(enemy);
    return {.chance = arms.chance + his.accuracy,
            .full_range = arms.full_range + advance,
            .fall = arms.fall,
            .end_range = arms.end_range + advance,
            .harm = own.unaimed.at(arms.impact) * readiness(subject, enemy),
            .melee_range = march[0],
            .melee_harm =
                larger(gain, 0) * weights.threat_melee * (troubled ? weights.threat_troubled : 1),
            .screen_gap = screen_gap};
}

/// Returns his chance of hitting the subject where it stands.
MUSTER_INLINE float add_danger(const Subject& subject, const Menace& menace, const Lines& lines,
                               Survey& result) {
    const Weights& weights = subject.outlook.weights();
    const float hidden = weights.threat_hidden;
    const float trust = weights.cover;
    const float screening = weights.screening;
    const float screened = weights.screened;
    Lanes<float> chances;
#pragma omp simd
    for (int lane = 0; lane < place_count; ++lane) {
        const float gap = lines.gap[lane];
        const float chance = menace.chance - menace.fall * larger(gap - menace.full_range, 0) -
                             subject.cover[lane] * trust;
        const float share = larger(1 - screening * larger(gap - menace.screen_gap, 0), screened);
        chances[lane] = (gap < menace.end_range ? larger(chance, 0) : 0) *
                        larger(lines.seen[lane], hidden) * share;
        const float melee = gap < menace.melee_range ? menace.melee_harm : 0;
        result.danger[lane] += chances[lane] * menace.harm + melee * share;
    }
    return chances[0];
}

MUSTER_INLINE void add_shots(const Subject& subject, UnitId enemy, int slot, const Lines& lines,
                             Survey& result) {
    const Battle& battle = subject.battle;
    const Outlook& outlook = subject.outlook;
    const Weapon& weapon = battle.profile(subject.figure).weapons[slot];
    Lanes<float> column{};
    Lanes<float> chance{};
    Lanes<float> impact{};
    for (int band = weapon.columns.size() - 1; band >= 0; --band) {
        const float range = weapon.columns[band].range;
        const float accuracy = static_cast<float>(weapon.columns[band].accuracy) * 0.01F;
        const auto force = static_cast<float>(weapon.columns[band].impact);
        const auto number = static_cast<float>(band + 1);
#pragma omp simd
        for (int lane = 0; lane < place_count; ++lane) {
            const bool within = lines.gap[lane] <= range;
            column[lane] = within ? number : column[lane];
            chance[lane] = within ? accuracy : chance[lane];
            impact[lane] = within ? force : impact[lane];
        }
    }

    const Condition his = outlook.condition(enemy);
    const float priority = outlook.priority(battle, enemy);
    const float skill = outlook.condition(subject.figure).accuracy;
    const float aiming = static_cast<float>(battle.rules().aimed_fire_bonus) * 0.01F;
    const float cost =
        battle.is_loaded(subject.figure, slot) ? outlook.cost_of_firing(battle, weapon) : far_away;
    const std::int32_t code = shot_code(enemy, slot);
    BestShots& aimed_shots = result.aimed;
    Lanes<float> worth;
#pragma omp simd
    for (int lane = 0; lane < place_count; ++lane) {
        const float weight = column[lane] > 0 ? lines.seen[lane] * priority : 0;
        const float hit = chance[lane] + skill - lines.penalty[lane];
        const float aimed =
            smaller(hit + aiming, 1) * (his.body.base + his.body.slope * impact[lane]) * weight;
        worth[lane] =
            smaller(hit, 1) * (his.unaimed.base + his.unaimed.slope * impact[lane]) * weight - cost;
        result.prospect[lane] = larger(result.prospect[lane], aimed);
        aimed_shots.code[lane] =
            aimed - cost > aimed_shots.worth[lane] ? code : aimed_shots.code[lane];
        aimed_shots.worth[lane] = larger(aimed - cost, aimed_shots.worth[lane]);
    }

    const float worth_here = worth[0];
    const float column_here = column[0];
    BestShots& after = result.after_moving;
    BestShots& before = result.before_moving;
#pragma omp simd
    for (int lane = 0; lane < place_count; ++lane) {
        const float there = column[lane] <= subject.places.columns[lane] ? worth[lane] : 0;
        const float here = column_here <= subject.places.columns[lane] ? worth_here : 0;
        after.code[lane] = there > after.worth[lane] ? code : after.code[lane];
        after.worth[lane] = larger(there, after.worth[lane]);
        before.code[lane] = here > before.worth[lane] ? code : before.code[lane];
        before.worth[lane] = larger(here, before.worth[lane]);
    }
}

/// For each enemy, by his place in his list, the distance to the subject's nearest friend.
MUSTER_INLINE std::array<float, max_side_size> screens(const Battle& battle, UnitId figure) {
    std::array<float, max_side_size> nearest;
    const Side side = other(side_of(figure));
    const int count = battle.section(side).figures.size();
    for (int first = 0; first < count; first += place_count) {
        Lanes<float> least;
        least.fill(far_away);
        for (const UnitId other_figure : battle.friends_of(figure)) {
            const Point at = battle.at(other_figure);
#pragma omp simd
            for (int lane = 0; lane < place_count; ++lane) {
                const Point enemy = battle.at(first_unit(side) + first + lane);
                least[lane] =
                    smaller(least[lane], squared(enemy.x - at.x) + squared(enemy.y - at.y));
            }
        }
#pragma omp simd
        for (int lane = 0; lane < place_count; ++lane)
            nearest[first + lane] = std::sqrt(least[lane]);
    }
    return nearest;
}

MUSTER_WIDE void weigh(Subject& subject, UnitSet enemies, UnitSet unseen, Survey& result) {
    const Battle& battle = subject.battle;
    const UnitId figure = subject.figure;
    const auto& weapons = battle.profile(figure).weapons;
    const UnitSet poised = subject.outlook.armed() - battle.activated - battle.engaged;
    const std::array<float, max_side_size> screen = screens(battle, figure);
    find_cover(subject);
    for (const UnitId enemy : enemies) {
        Lines lines;
        trace(subject, enemy, lines);
        if (unseen.has(enemy)) lines.seen[0] = 0;
        const float bases = battle.radius(enemy) + battle.radius(figure);
        const Menace menace = menace_of(subject, enemy, screen[enemy % max_side_size] - bases);
        const float chance = add_danger(subject, menace, lines, result);
        result.chance_of_being_hit += poised.has(enemy) ? chance : 0;
        if (battle.engaged.has(enemy)) continue;
        for (int slot = 0; slot < weapons.size(); ++slot) {
            if (battle.figures[figure].reload_tokens[slot] == spent) continue;
            add_shots(subject, enemy, slot, lines, result);
        }
    }
}

} // namespace

Survey survey(const Battle& battle, const Outlook& outlook, UnitId figure, const Places& places,
              UnitSet unseen) {
    const UnitSet enemies = battle.enemies_of(figure);
    const Sketch& sketch = outlook.sketch();
    Subject subject{battle, outlook, figure, places, {}, {}, {}};
    IndexSet discs = sketch.all;
    if (sketch.discs.size() > most_discs) { // keep those that lie most in the way
        const Point at = battle.at(figure);
        const Point middle = (at + battle.at(battle.bases.nearest(enemies, at).index)) * 0.5F;
        while (!subject.discs.full()) {
            const int nearest = sketch.circles.nearest(discs, middle).index;
            subject.discs.push_back(sketch.discs[nearest]);
            discs.remove(nearest);
        }
    } else {
        for (const Disc& disc : sketch.discs) subject.discs.push_back(disc);
    }
    Survey result;
    weigh(subject, enemies, unseen, result);
    return result;
}

} // namespace muster::flintloque
