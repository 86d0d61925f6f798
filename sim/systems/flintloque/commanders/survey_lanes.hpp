// The body of `score_places`, written once and built for each vector width. Like wide.hpp, which
// comes before it, it has no guard.

/// The lines from each place to one enemy.
struct Lines {
    Wide gap;
    Wide seen;    ///< a mask
    Wide penalty; ///< the chance taken off shots at him
};

class PlaceScorer {
public:
    explicit PlaceScorer(const PlaceQuery& query)
        : battle_(query.battle), cache_(query.cache), weights_(cache_.weights()),
          figure_(query.figure), own_(cache_.evaluation(figure_)),
          x_(Wide::load(query.places.x.data())), y_(Wide::load(query.places.y.data())),
          columns_(Wide::load(query.places.columns.data())),
          cover_(Wide::load(query.places.cover.data())) {
        const TerrainApproximation& terrain = cache_.terrain();
        for (const int index : query.discs) {
            const TerrainCircle& disc = terrain.discs[index];
            const Wide east = x_ - disc.circle.centre.x;
            const Wide north = y_ - disc.circle.centre.y;
            const Wide inside = east * east + north * north < squared(disc.circle.radius);
            cover_ = larger(cover_, inside & disc.cover);
            start_depth_ = smaller(start_depth_, inside & -battle_.rules().sight_out_of_area);
            if (disc.density > 0) screens_.push_back(&disc);
        }
        cover_ = cover_ * weights_.cover;
    }

    void weigh(const PlaceQuery& query, PlaceScores& result) {
        static constexpr Lanes lane_numbers{0, 1, 2, 3, 4, 5, 6, 7};
        const Lanes friends = gaps_to_friends(query.enemies);
        const UnitSet poised = battle_.armed - battle_.activated - battle_.engaged;
        const auto& weapons = battle_.profile(figure_).weapons;
        float chance_of_being_hit = 0;
        int lane = 0;
        for (const UnitId enemy : query.enemies) {
            Lines lines = trace(enemy);
            if (query.unseen.has(enemy))
                lines.seen = lines.seen & (0 < Wide::load(lane_numbers.data()));
            const float chance = add_danger(enemy, lines, friends[lane++]);
            chance_of_being_hit += chance * static_cast<float>(poised.has(enemy));
            if (battle_.engaged.has(enemy)) continue;
            for (int slot = 0; slot < weapons.size(); ++slot) add_shots(enemy, slot, lines);
        }
        danger_.store(result.danger.data());
        prospect_.store(result.prospect.data());
        after_.store(result.shot_after_moving.data());
        before_.store(result.shot_before_moving.data());
        result.aimed_shot = aimed_.first();
        result.chance_of_being_hit = chance_of_being_hit;
    }

private:
    /// For each enemy in turn, how far he is from the figure's nearest friend.
    Lanes gaps_to_friends(UnitSet enemies) const {
        Lanes east{};
        Lanes north{};
        for (int lane = 0; const UnitId enemy : enemies) {
            east[lane] = battle_.at(enemy).x;
            north[lane++] = battle_.at(enemy).y;
        }
        Wide least = far_away;
        for (const UnitId other : battle_.friends_of(figure_)) {
            const Wide x = Wide::load(east.data()) - battle_.at(other).x;
            const Wide y = Wide::load(north.data()) - battle_.at(other).y;
            least = smaller(least, x * x + y * y);
        }
        Lanes gaps;
        (root(least) - 2 * battle_.radius(figure_)).store(gaps.data());
        return gaps;
    }

    Lines trace(UnitId enemy) const {
        const Point at = battle_.at(enemy);
        const Wide east = x_ - at.x;
        const Wide north = y_ - at.y;
        const Wide length = root(east * east + north * north + 1e-6F);
        const Wide scale = 1 / length;
        Wide depth = start_depth_;
        for (const TerrainCircle* disc : screens_) {
            const Point offset = disc->circle.centre - at;
            const Wide middle = (east * offset.x + north * offset.y) * scale;
            const Wide half = root(
                larger(middle * middle + (squared(disc->circle.radius) - dot(offset, offset)), 0));
            depth = depth + larger(smaller(middle + half, length) - larger(middle - half, 0), 0) *
                                disc->density;
        }
        const Rules& rules = battle_.rules();
        const LocalCover& cover = cache_.cover_at(enemy);
        const Wide behind = 0 < east * cover.obstacle.x + north * cover.obstacle.y;
        const Wide obscured = (0 < depth) & static_cast<float>(rules.obscured_penalty) * 0.01F;
        return {length - (battle_.radius(enemy) + battle_.radius(figure_)),
                depth < rules.sight_blocked_by_area,
                larger(larger(behind & cover.behind, cover.all_round), obscured)};
    }

    /// Returns his chance of hitting the figure where it stands.
    float add_danger(UnitId enemy, const Lines& lines, float gap_to_friend) {
        const FigureEvaluation& his = cache_.evaluation(enemy);
        const MainWeapon& arms = cache_.model().main_weapon(enemy);
        const Wide share = larger(1 - larger(lines.gap - gap_to_friend, 0) * weights_.screening,
                                  weights_.screened);
        const Wide range = lines.gap - his.advance;
        const Wide accuracy =
            (arms.chance + his.accuracy) - larger(range - arms.full_range, 0) * arms.fall - cover_;
        const Wide chance = ((range < arms.end_range) & larger(accuracy, 0)) *
                            larger(lines.seen & 1, weights_.threat_hidden) * share;
        const float melee = larger(cache_.model().melee_gain(his, own_, his.onset), 0).first();
        const float trouble = cache_.trouble(battle_, enemy);
        danger_ =
            danger_ +
            chance * (own_.unaimed.at(arms.impact) * cache_.readiness(battle_, enemy) * trouble) +
            ((lines.gap < his.reach) & share) * (melee * weights_.threat_melee * trouble);
        return chance.first();
    }

    void add_shots(UnitId enemy, int slot, const Lines& lines) {
        const Weapon& weapon = battle_.profile(figure_).weapons[slot];
        const FigureEvaluation& his = cache_.evaluation(enemy);
        // Each column adds its difference from the one beyond, wherever the range is within it.
        Wide columns_left = 0;
        Wide hit = own_.accuracy - lines.penalty;
        Wide impact = 0;
        for (const Step& step : cache_.model().steps(figure_, slot)) {
            const Wide within = lines.gap <= step.range;
            columns_left = columns_left + (within & 1);
            hit = hit + (within & step.accuracy);
            impact = impact + (within & step.impact);
        }
        const Wide column = static_cast<float>(weapon.columns.size() + 1) - columns_left;
        const Wide weight = lines.seen & (0 < columns_left) & cache_.priority(battle_, enemy);
        const float aiming = static_cast<float>(battle_.rules().aimed_fire_bonus) * 0.01F;
        const Wide aimed =
            smaller(hit + aiming, 1) * (impact * his.body.slope + his.body.base) * weight;
        if (!weapon.is_grenade()) prospect_ = larger(prospect_, aimed);
        if (!battle_.is_loaded(figure_, slot)) return;

        const Wide cost = larger(lines.gap, 0) * worth_of_a_cm_nearer +
                          cache_.cost_of_firing(battle_, figure_, weapon);
        const std::int32_t tag = shot_tag(enemy, slot);
        const Wide worth = tagged(
            smaller(hit, 1) * (impact * his.unaimed.slope + his.unaimed.base) * weight - cost, tag);
        aimed_ = larger(aimed_, tagged(aimed - cost, tag));
        after_ = larger(after_, (column <= columns_) & worth);
        before_ = larger(before_, (Wide{column.first()} <= columns_) & worth.first());
    }

    const Battle& battle_;
    const EvaluationCache& cache_;
    const Weights& weights_;
    UnitId figure_;
    const FigureEvaluation& own_;
    FixedVector<const TerrainCircle*, max_pieces> screens_;
    Wide x_;
    Wide y_;
    Wide columns_;
    Wide cover_;
    Wide start_depth_ = 0; ///< negative where a firer ignores some of the piece that he is in
    Wide danger_ = 0;
    Wide prospect_ = 0;
    Wide aimed_ = 0;
    Wide after_ = 0;
    Wide before_ = 0;
};
