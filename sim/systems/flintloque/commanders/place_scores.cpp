#include "sim/systems/flintloque/commanders/place_scores.hpp"
#include "sim/systems/flintloque/commanders/special_bonuses.hpp"

namespace muster::flintloque {
namespace {

/// Without `Specials` it serves a plain match-up, and does none of the work of specials or
/// fieldcraft.
template <typename Floats, bool Specials> class PlaceScorer {
public:
    explicit PlaceScorer(const PlaceQuery& query)
        : battle_(query.battle), cache_(query.cache), weights_(cache_.weights(query.figure)),
          figure_(query.figure), own_(cache_.evaluation(figure_)), places_(query.places),
          stance_(query.stance), x_(query.places.x), y_(query.places.y), cover_(query.places.cover),
          obscured_penalty_(
              static_cast<float>(concealment_penalty(Concealment::obscured, battle_.rules()))) {
        const int distinct = Specials ? battle_.profile(figure_).weapons.size() : 1;
        for (int slot = 0; slot < distinct; ++slot)
            skills_[slot] = {
                accuracy_in(stance_, slot), accuracy_in({.mode = FireMode::aimed}, slot),
                Specials ? battle_.specials().constant_bonus(figure_, Effect{"impact"}, slot) : 0};
        const TerrainApproximation& terrain = cache_.terrain();
        for (const int index : query.discs) {
            const auto& disc = terrain.discs[index];
            const Floats east = x_ - disc.circle.centre.x;
            const Floats north = y_ - disc.circle.centre.y;
            const Floats inside = east * east + north * north < squared(disc.circle.radius);
            cover_ = max(cover_, inside & disc.cover);
            start_depth_ = min(start_depth_, inside & -battle_.rules().real("sight_out_of_area"));
            screens_.set(index, disc.density > 0);
        }
    }

    void weigh(const PlaceQuery& query, PlaceScores& result) {
        cover_.store(result.cover);
        cover_ = cover_ * weights_["cover"];
        const Lanes friends = gaps_to_friends(query.enemies);
        const UnitSet poised = battle_.armed - battle_.activated - battle_.engaged;
        const auto& weapons = battle_.profile(figure_).weapons;
        std::array<float, max_weapons> costs;
        for (int slot = 0; slot < weapons.size(); ++slot)
            costs[slot] = cache_.cost_of_firing(battle_, figure_, slot);
        float chance_of_being_hit = 0;
        int lane = 0;
        for (const UnitId enemy : query.enemies) {
            Lines lines = trace(enemy);
            if (query.unseen.has(enemy))
                lines.seen = lines.seen & Floats::mask_without(1U << own_place);
            const float chance = add_danger(enemy, lines, friends[lane++]);
            if (Specials && battle_.unrevealed.has(enemy))
                lines.seen = lines.seen & (lines.gap <= exposure_of(battle_, enemy));
            chance_of_being_hit += chance * static_cast<float>(poised.has(enemy));
            if (battle_.engaged.has(enemy)) continue;
            for (int slot = 0; slot < weapons.size(); ++slot)
                add_shots(enemy, slot, costs[slot], lines);
        }
        danger_.store(result.danger);
        prospect_.store(result.prospect);
        after_.store(result.shot_after_moving);
        before_.store(result.shot_before_moving);
        result.aimed_shot = aimed_.first();
        result.chance_of_being_hit = chance_of_being_hit;
    }

private:
    /// The lines from each place to one enemy.
    struct Lines {
        Floats gap;
        Floats seen;    ///< a mask
        Floats penalty; ///< the Accuracy taken off shots at him
    };

    /// What specials do to a shot, at each place.
    struct Bonuses {
        Floats accuracy = 0;
        Floats harm = 1; ///< a factor
        Floats reroll = 0;

        /// The chance to hit, times that factor.
        Floats effect_of(const Floats& total) const {
            return with_reroll(accuracy_of(total + accuracy), reroll) * harm;
        }
    };

    /// What the figure adds to every shot with one weapon.
    struct Skill {
        float accuracy;
        float aimed_accuracy;
        int impact;
    };

    /// Only specials make it differ from one weapon to another.
    const Skill& skill_with(int slot) const { return skills_[Specials ? slot : 0]; }

    float accuracy_in(const Stance& stance, int slot) const {
        if (!Specials)
            return static_cast<float>(
                firer_modifiers(battle_, figure_, stance, battle_.rules()).total());
        const auto rules =
            rules_for(battle_, figure_, firing_at(nobody, slot, 0, stance.mode, false));
        return static_cast<float>(
            firer_modifiers(battle_, figure_, stance, *rules).total() +
            battle_.specials().constant_bonus(figure_, Effect{"accuracy"}, slot));
    }

    /// `shot_at` gives the shot of a lane, given the place there.
    Bonuses bonuses(UnitId target, auto shot_at) const {
        const FigureEvaluation& his = cache_.evaluation(target);
        std::array<Lanes, 3> lanes;
        for (int lane = 0; lane < place_count; ++lane) {
            const Point place = place_at(lane);
            if (lane != own_place && place == place_at(own_place)) {
                for (Lanes& each : lanes) each[lane] = each[own_place];
                continue;
            }
            const SupposedShot shot = shot_at(lane, &place);
            const ShotBonus bonus = shot_bonus(battle_, cache_, shot);
            const float usual =
                (shot.at_mount ? his.unaimed : his.body).shot_harm[impact_place(shot.impact)];
            lanes[0][lane] = static_cast<float>(bonus.accuracy);
            lanes[1][lane] = usual > 0 ? bonus.harm / usual : 1;
            lanes[2][lane] = bonus.reroll ? 1 : 0;
        }
        return {lanes[0], lanes[1], lanes[2]};
    }

    Point place_at(int lane) const { return {places_.x[lane], places_.y[lane]}; }

    Bonuses own_bonuses(UnitId enemy, int slot, const Lines& lines, FireMode mode,
                        auto has_moved_at) const {
        Lanes gaps;
        Lanes penalties;
        lines.gap.store(gaps);
        lines.penalty.store(penalties);
        const LocalCover& cover = cache_.cover_at(enemy);
        const Weapon& weapon = battle_.profile(figure_).weapons[slot];
        const bool aimed = mode == FireMode::aimed;
        return bonuses(enemy, [&](int lane, const Point* place) {
            const bool covered = penalties[lane] > 0 && cover.all_round + cover.behind > 0;
            const int column = std::min(weapon.column_at(gaps[lane]), weapon.columns.size() - 1);
            Circumstances own = firing_at(enemy, slot, gaps[lane], mode, has_moved_at(lane));
            own.at = place;
            return SupposedShot{own,
                                under_fire(figure_, slot, gaps[lane], mode, covered),
                                aimed ? Stance{mode} : stance_,
                                weapon.columns[column].impact + skill_with(slot).impact,
                                penalties[lane],
                                !aimed && battle_.rides(enemy)};
        });
    }

    Bonuses enemy_bonuses(UnitId enemy, const MainWeapon& arms, const Floats& range) const {
        Lanes ranges;
        Lanes covers;
        range.store(ranges);
        cover_.store(covers);
        return bonuses(figure_, [&](int lane, const Point* place) {
            Circumstances own =
                under_fire(enemy, arms.slot, ranges[lane], FireMode::manoeuvre, covers[lane] > 0);
            own.at = place;
            if (lane != own_place) own = own.with(Condition{"moved"}, true);
            return SupposedShot{
                firing_at(figure_, arms.slot, ranges[lane], FireMode::manoeuvre, false),
                own,
                {},
                arms.impact,
                covers[lane] / std::max(weights_["cover"], 0.01F),
                own_.mounted};
        });
    }

    /// For each enemy in turn, how far he is from the figure's nearest friend.
    Lanes gaps_to_friends(UnitSet enemies) const {
        Lanes east{};
        Lanes north{};
        for (int lane = 0; const UnitId enemy : enemies) {
            east[lane] = battle_.at(enemy).x;
            north[lane++] = battle_.at(enemy).y;
        }
        Floats least = far_away;
        for (const UnitId other : battle_.friends_of(figure_)) {
            const Floats x = Floats{east} - battle_.at(other).x;
            const Floats y = Floats{north} - battle_.at(other).y;
            least = min(least, x * x + y * y);
        }
        Lanes gaps;
        (sqrt(least) - 2 * battle_.radius(figure_)).store(gaps);
        return gaps;
    }

    Lines trace(UnitId enemy) const {
        const Point at = battle_.at(enemy);
        const Floats east = x_ - at.x;
        const Floats north = y_ - at.y;
        const Floats length = sqrt(east * east + north * north + 1e-6F);
        const Floats scale = 1 / length;
        Floats depth = start_depth_;
        for (const int index : screens_) {
            const auto& disc = cache_.terrain().discs[index];
            const Point offset = disc.circle.centre - at;
            const Floats middle = (east * offset.x + north * offset.y) * scale;
            const Floats half =
                sqrt(max(middle * middle + (squared(disc.circle.radius) - dot(offset, offset)), 0));
            depth =
                depth + max(min(middle + half, length) - max(middle - half, 0), 0) * disc.density;
        }
        const Rules& rules = battle_.rules();
        const LocalCover& cover = cache_.cover_at(enemy);
        const Floats behind = 0 < east * cover.obstacle.x + north * cover.obstacle.y;
        const Floats obscured = (0 < depth) & obscured_penalty_;
        return {length - (battle_.radius(enemy) + battle_.radius(figure_)),
                depth < rules.real("sight_blocked_by_area"),
                max(max(behind & cover.behind, cover.all_round), obscured)};
    }

    /// Returns his chance of hitting the figure where it stands.
    float add_danger(UnitId enemy, const Lines& lines, float gap_to_friend) {
        const FigureEvaluation& his = cache_.evaluation(enemy);
        const MainWeapon& arms = cache_.model().main_weapon(enemy);
        const Floats share = max(1 - max(lines.gap - gap_to_friend, 0) * weights_["screening"],
                                 weights_["screened"]);
        const Floats range = lines.gap - weights_["threat_advance"] * his.quick_march;
        const Floats total =
            (arms.accuracy + his.accuracy) - max(range - arms.full_range, 0) * arms.fall - cover_;
        const Floats accuracy =
            Specials && arms.end_range > 0 && cache_.model().has_shot_bonus(enemy, figure_)
                ? enemy_bonuses(enemy, arms, range).effect_of(total)
                : accuracy_of(total);
        const Floats hits =
            ((range < (Specials ? std::min(arms.end_range, exposure_) : arms.end_range)) &
             accuracy) *
            max(lines.seen & 1, weights_["threat_hidden"]) * share;
        const float trouble = cache_.trouble(battle_, enemy);
        const float harm = own_.unaimed.shot_harm[arms.impact] * arms.shots;
        danger_ = danger_ + hits * (harm * cache_.readiness(battle_, enemy) * trouble);
        if (const Floats in_reach = lines.gap < his.reach; in_reach.bits() != 0) {
            const MeleeStart start{.charging =
                                       battle_.mounted.has(enemy) && battle_.profile(enemy).charges,
                                   .moved = true};
            const Weights& usual = cache_.model().weights();
            const int lead = his.melee + his.start_bonus - own_.melee;
            const float gain =
                Specials && cache_.model().has_melee_bonus(enemy, figure_)
                    ? melee_gain_with_specials(battle_, cache_, usual,
                                               {enemy, figure_, start, true, true}, lead, 1)
                    : cache_.model().melee_gain(usual, his, own_, lead);
            danger_ = danger_ + (in_reach & share) *
                                    (std::max(gain, 0.0F) * weights_["threat_melee"] * trouble);
        }
        return hits.first() / 100;
    }

    /// The chances of hitting from each place: aimed, and in a manoeuvre.
    struct Chances {
        Floats aimed;
        Floats after;
        std::optional<Floats>
            before; ///< with a move to come, if a special tells that from standing
    };

    Chances chances_of(UnitId enemy, int slot, const Lines& lines, const Floats& accuracy) const {
        const Weapon& weapon = battle_.profile(figure_).weapons[slot];
        const Skill& skill = skill_with(slot);
        const Floats aimed = accuracy + (weapon.is_gun() ? skill.accuracy : skill.aimed_accuracy);
        const Floats unaimed = accuracy + skill.accuracy;
        if (!Specials || !cache_.model().has_shot_bonus(figure_, enemy))
            return {accuracy_of(aimed), accuracy_of(unaimed)};

        const bool moved = has_moved(battle_, figure_, stance_);
        const auto with = [&](FireMode mode, auto has_moved_at) {
            return own_bonuses(enemy, slot, lines, mode, has_moved_at);
        };
        return {with(FireMode::aimed, [](int /*lane*/) { return false; }).effect_of(aimed),
                with(FireMode::manoeuvre, [&](int lane) { return moved || lane != own_place; })
                    .effect_of(unaimed),
                with(FireMode::manoeuvre, [](int /*lane*/) { return true; }).effect_of(unaimed)};
    }

    void add_shots(UnitId enemy, int slot, float cost_of_firing, const Lines& lines) {
        const Weapon& weapon = battle_.profile(figure_).weapons[slot];
        const FigureEvaluation& his = cache_.evaluation(enemy);
        // Each column replaces the values of the one before, in the lanes that lie beyond that.
        Floats column = 0;
        Floats accuracy = 0;
        Floats aimed_harm = 0;
        Floats harm = 0;
        Floats beyond = Floats::mask_without(0);
        for (const Column& band : weapon.columns) {
            const int impact =
                Specials ? impact_place(band.impact + skill_with(slot).impact) : band.impact;
            column = column + (beyond & 1);
            accuracy = select(beyond, static_cast<float>(band.accuracy), accuracy);
            aimed_harm = select(beyond, his.body.shot_harm[impact], aimed_harm);
            harm = select(beyond, his.unaimed.shot_harm[impact], harm);
            beyond = band.range < lines.gap;
        }
        accuracy = accuracy - lines.penalty;
        const Floats weight = select(
            beyond, 0,
            lines.seen & (cache_.priority(battle_, enemy) * static_cast<float>(weapon.shots)));
        if (Specials && (0 < weight).bits() == 0) return;
        const Chances chances = chances_of(enemy, slot, lines, accuracy);
        const Floats aimed = chances.aimed * aimed_harm * weight;
        const bool used_up = Specials && battle_.figures[figure_].reload_tokens[slot] == spent;
        if (!weapon.is_grenade() && !used_up) prospect_ = max(prospect_, aimed);
        if (!battle_.is_loaded(figure_, slot) || weapon.is_gun()) return;
        const Floats cost = max(lines.gap, 0) * worth_of_a_cm_nearer + cost_of_firing;
        const std::int32_t tag = shot_tag(enemy, slot);
        const Floats worth = (chances.after * harm * weight - cost).tagged(tag);
        const Floats from_here =
            chances.before ? (*chances.before * harm * weight - cost).tagged(tag) : worth;
        aimed_ = max(aimed_, (aimed - cost).tagged(tag));
        const Floats allowed{places_.columns[Specials ? slot : 0]};
        after_ = max(after_, (column <= allowed) & worth);
        before_ = max(before_, (Floats{column.first()} <= allowed) & from_here.first());
    }

    const Battle& battle_;
    const EvaluationCache& cache_;
    const Weights& weights_;
    UnitId figure_;
    const FigureEvaluation& own_;
    const Places& places_;
    Stance stance_;
    float exposure_ = Specials ? exposure_of(battle_, figure_) : far_away;
    IndexSet screens_; ///< the discs that hinder sight
    std::array<Skill, Specials ? max_weapons : 1> skills_{};
    Floats x_;
    Floats y_;
    Floats cover_;
    float obscured_penalty_;
    Floats start_depth_ = 0; ///< negative where a firer ignores some of the piece that he is in
    Floats danger_ = 0;
    Floats prospect_ = 0;
    Floats aimed_ = 0;
    Floats after_ = 0;
    Floats before_ = 0;
};

} // namespace

void score_places(const PlaceQuery& query, PlaceScores& result) {
    if (query.cache.model().is_plain()) {
        simd::run(
            [&]<typename Floats>() { PlaceScorer<Floats, false>{query}.weigh(query, result); });
    } else {
        simd::run(
            [&]<typename Floats>() { PlaceScorer<Floats, true>{query}.weigh(query, result); });
    }
}

} // namespace muster::flintloque
