#include "sim/systems/flintloque/commanders/place_scores.hpp"

namespace muster::flintloque {
namespace {

template <typename Floats> class PlaceScorer {
public:
    explicit PlaceScorer(const PlaceQuery& query)
        : battle_(query.battle), cache_(query.cache), weights_(cache_.weights()),
          figure_(query.figure), own_(cache_.evaluation(figure_)),
          accuracy_(accuracy_in(query.stance)),
          aimed_accuracy_(accuracy_in({.mode = FireMode::aimed})), x_(query.places.x),
          y_(query.places.y), columns_(query.places.columns), cover_(query.places.cover) {
        const TerrainApproximation& terrain = cache_.terrain();
        for (const int index : query.discs) {
            const auto& disc = terrain.discs[index];
            const Floats east = x_ - disc.circle.centre.x;
            const Floats north = y_ - disc.circle.centre.y;
            const Floats inside = east * east + north * north < squared(disc.circle.radius);
            cover_ = max(cover_, inside & disc.cover);
            start_depth_ = min(start_depth_, inside & -battle_.rules().sight_out_of_area);
            if (disc.density > 0) screens_.push_back(&disc);
        }
        cover_ = cover_ * weights_.cover;
    }

    void weigh(const PlaceQuery& query, PlaceScores& result) {
        const Lanes friends = gaps_to_friends(query.enemies);
        const UnitSet poised = battle_.armed - battle_.activated - battle_.engaged;
        const auto& weapons = battle_.profile(figure_).weapons;
        float chance_of_being_hit = 0;
        int lane = 0;
        for (const UnitId enemy : query.enemies) {
            Lines lines = trace(enemy);
            if (query.unseen.has(enemy))
                lines.seen = lines.seen & Floats::mask_without(1U << own_place);
            const float chance = add_danger(enemy, lines, friends[lane++]);
            chance_of_being_hit += chance * static_cast<float>(poised.has(enemy));
            if (battle_.engaged.has(enemy)) continue;
            for (int slot = 0; slot < weapons.size(); ++slot) add_shots(enemy, slot, lines);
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

    float accuracy_in(const Stance& stance) const {
        return static_cast<float>(firer_modifiers(battle_, figure_, stance).total());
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
        for (const auto* disc : screens_) {
            const Point offset = disc->circle.centre - at;
            const Floats middle = (east * offset.x + north * offset.y) * scale;
            const Floats half = sqrt(
                max(middle * middle + (squared(disc->circle.radius) - dot(offset, offset)), 0));
            depth =
                depth + max(min(middle + half, length) - max(middle - half, 0), 0) * disc->density;
        }
        const Rules& rules = battle_.rules();
        const LocalCover& cover = cache_.cover_at(enemy);
        const Floats behind = 0 < east * cover.obstacle.x + north * cover.obstacle.y;
        const Floats obscured =
            (0 < depth) & static_cast<float>(concealment_penalty(Concealment::obscured, rules));
        return {length - (battle_.radius(enemy) + battle_.radius(figure_)),
                depth < rules.sight_blocked_by_area,
                max(max(behind & cover.behind, cover.all_round), obscured)};
    }

    /// Returns his chance of hitting the figure where it stands.
    float add_danger(UnitId enemy, const Lines& lines, float gap_to_friend) {
        const FigureEvaluation& his = cache_.evaluation(enemy);
        const MainWeapon& arms = cache_.model().main_weapon(enemy);
        const Floats share =
            max(1 - max(lines.gap - gap_to_friend, 0) * weights_.screening, weights_.screened);
        const Floats range = lines.gap - his.advance;
        const Floats accuracy = accuracy_of((arms.accuracy + his.accuracy) -
                                            max(range - arms.full_range, 0) * arms.fall - cover_);
        const Floats hits = ((range < arms.end_range) & accuracy) *
                            max(lines.seen & 1, weights_.threat_hidden) * share;
        const float trouble = cache_.trouble(battle_, enemy);
        const float harm = own_.unaimed().shot_harm[arms.impact];
        danger_ = danger_ + hits * (harm * cache_.readiness(battle_, enemy) * trouble);
        if (const Floats in_reach = lines.gap < his.reach; in_reach.bits() != 0) {
            const float gain =
                cache_.model().melee_gain(his, own_, his.melee + his.start_bonus - own_.melee);
            danger_ = danger_ +
                      (in_reach & share) * (std::max(gain, 0.0F) * weights_.threat_melee * trouble);
        }
        return hits.first() / 100;
    }

    void add_shots(UnitId enemy, int slot, const Lines& lines) {
        const Weapon& weapon = battle_.profile(figure_).weapons[slot];
        const FigureEvaluation& his = cache_.evaluation(enemy);
        // Each column replaces the values of the one before, in the lanes that lie beyond that.
        Floats column = 0;
        Floats accuracy = 0;
        Floats aimed_harm = 0;
        Floats harm = 0;
        Floats beyond = Floats::mask_without(0);
        for (const Column& band : weapon.columns) {
            column = column + (beyond & 1);
            accuracy = select(beyond, static_cast<float>(band.accuracy), accuracy);
            aimed_harm = select(beyond, his.body.shot_harm[band.impact], aimed_harm);
            harm = select(beyond, his.unaimed().shot_harm[band.impact], harm);
            beyond = band.range < lines.gap;
        }
        accuracy = accuracy - lines.penalty;
        const Floats weight = select(beyond, 0, lines.seen & cache_.priority(battle_, enemy));
        const Floats aimed = accuracy_of(accuracy + aimed_accuracy_) * aimed_harm * weight;
        if (!weapon.is_grenade()) prospect_ = max(prospect_, aimed);
        if (!battle_.is_loaded(figure_, slot)) return;

        const Floats cost = max(lines.gap, 0) * worth_of_a_cm_nearer +
                            cache_.cost_of_firing(battle_, figure_, weapon);
        const std::int32_t tag = shot_tag(enemy, slot);
        const Floats worth = (accuracy_of(accuracy + accuracy_) * harm * weight - cost).tagged(tag);
        aimed_ = max(aimed_, (aimed - cost).tagged(tag));
        after_ = max(after_, (column <= columns_) & worth);
        before_ = max(before_, (Floats{column.first()} <= columns_) & worth.first());
    }

    const Battle& battle_;
    const EvaluationCache& cache_;
    const Weights& weights_;
    UnitId figure_;
    const FigureEvaluation& own_;
    FixedVector<const TerrainApproximation::Disc*, max_pieces> screens_;
    float accuracy_;
    float aimed_accuracy_;
    Floats x_;
    Floats y_;
    Floats columns_;
    Floats cover_;
    Floats start_depth_ = 0; ///< negative where a firer ignores some of the piece that he is in
    Floats danger_ = 0;
    Floats prospect_ = 0;
    Floats aimed_ = 0;
    Floats after_ = 0;
    Floats before_ = 0;
};

} // namespace

void score_places(const PlaceQuery& query, PlaceScores& result) {
    simd::run([&]<typename Floats>() { PlaceScorer<Floats>{query}.weigh(query, result); });
}

} // namespace muster::flintloque
