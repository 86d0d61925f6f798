// What a scenario's goals ask of each unit, in every rule system.
#pragma once

#include "core/goals.hpp"

namespace muster {

/// The turns after this one that are sure to be played.
inline int sure_turns_left(const auto& battle) {
    const Mission& mission = battle.mission();
    return std::max(mission.fewest_turns.value_or(mission.turns) - battle.turn, 0);
}

/// The side that would have more victory points at the end, if nothing were to change.
template <typename Battle> [[gnu::noinline]] Side side_ahead_on_points(const Battle& battle) {
    const auto projected = [&](Side side) {
        int points = final_score(battle, side);
        for (const Goal& goal : battle.goals(side)) {
            if (goal.each_turn && is_met(battle, side, goal))
                points += goal.points * (sure_turns_left(battle) + 1);
        }
        return points;
    };
    return side_with_more(projected(0), projected(1));
}

/// 1 if the side is ahead on victory points in that way, -1 if it is behind, and otherwise nothing.
template <typename Battle> std::optional<int> lead_on_points(const Battle& battle, Side side) {
    const Side ahead = battle.mission().has_points() ? side_ahead_on_points(battle) : neither_side;
    return ahead == neither_side ? std::nullopt : std::optional{ahead == side ? 1 : -1};
}

/// The side that its goals would give the battle to at the time limit, as things stand.
template <typename Battle> Side side_that_wins_on_time(const Battle& battle) {
    if (!battle.mission().has_goals()) [[likely]]
        return neither_side;
    const Side lasting = side_that_holds_out(battle);
    return lasting == neither_side && battle.mission().has_points() ? side_ahead_on_points(battle)
                                                                    : lasting;
}

struct Errand {
    enum class Kind : std::uint8_t {
        none,
        hold,   ///< the objective `subject`
        fetch,  ///< the same, to carry it off
        exit,   ///< by `edge`
        hunt,   ///< the enemy `subject`
        escort, ///< the friend `subject`, who is making for `edge` if he has that errand
    };

    Kind kind = Kind::none;
    int subject = 0;
    Edge edge = Edge::north;
    float speed = 0; ///< of the unit that has it
};

/// Shares a side's goals, and the thwarting of the enemy's, among its units. Each goal has a stake:
/// the points that are still to be had by it, or more than all of them if it wins. Runners and
/// fetchers are named first. Then the best pair of a free unit and a task is taken, again and
/// again, where a task is worth less the further off it is, and the more units it has.
template <typename Battle> class Errands {
public:
    /// `speeds` has how far each of the side's units gets in a turn. One with none has no errand.
    /// `fighting` is the stake of simply fighting the enemy, as a share of a win's.
    void assign(const Battle& battle, Side side, const PerUnit<float>& speeds, float fighting) {
        errands_.fill({});
        quarry_ = wards_ = {};
        Assigner{battle, side, speeds, *this}.run(fighting);
    }

    const Errand& of(UnitId unit) const { return errands_[unit % max_side_size]; }
    bool is_empty() const {
        return std::ranges::all_of(
            errands_, [](const Errand& each) { return each.kind == Errand::Kind::none; });
    }
    /// The enemies whose removal scores, or keeps the enemy from scoring.
    UnitSet quarry() const { return quarry_; }
    /// The side's own units of which the same is true for the enemy.
    UnitSet wards() const { return wards_; }

    /// Where the errand takes the unit, as things stand now.
    Circle place_of(const Battle& battle, UnitId unit) const {
        const Errand& errand = of(unit);
        switch (errand.kind) {
        case Errand::Kind::exit: return {edge_before(battle, unit, errand.edge), 0};
        case Errand::Kind::hunt: return {battle.at(errand.subject), 0};
        case Errand::Kind::escort:
            return {post_beside(battle, errand.subject), escort_distance / 2};
        default: return objective_of(battle, errand.subject);
        }
    }

    /// An objective that the unit could take now, and could then carry off for a goal.
    static std::optional<int> worth_taking(const Battle& battle, UnitId unit) {
        const Side side = side_of(unit);
        for (const int index : objectives_to_take(battle, unit)) {
            for (const Goal& goal : battle.goals(side)) {
                if (goal.kind == Goal::Kind::carry && goal.is_for(index) &&
                    subjects_of(battle, side, goal).has(unit) && !is_met(battle, side, goal))
                    return index;
            }
        }
        return std::nullopt;
    }

private:
    /// How far from its ward an escort keeps, toward the enemy.
    static constexpr float escort_distance = 12;

    static Point edge_before(const Battle& battle, UnitId unit, Edge edge) {
        return battle.table->area().nearest(battle.at(unit) + outward(edge) * far_away);
    }

    static UnitId nearest_of(const Battle& battle, UnitSet units, Point point) {
        UnitId nearest = nobody;
        for (const UnitId unit : units) {
            if (nearest == nobody ||
                distance(battle.at(unit), point) < distance(battle.at(nearest), point))
                nearest = unit;
        }
        return nearest;
    }

    /// Between the ward and the enemy who is nearest to him. If that enemy lies ahead of a ward who
    /// is getting away, it is measured from where he is about to be.
    Point post_beside(const Battle& battle, UnitId ward) const {
        Point at = battle.at(ward);
        const UnitId threat = nearest_of(battle, battle.enemies_of(ward), at);
        if (of(ward).kind == Errand::Kind::exit) {
            const Point way = outward(of(ward).edge);
            const float most = escort_distance + of(ward).speed;
            const float ahead = threat == nobody ? most : dot(battle.at(threat) - at, way);
            at = at + way * std::clamp(ahead, 0.0F, most);
        }
        return threat == nobody ? at : toward(at, battle.at(threat), escort_distance);
    }

    class Assigner {
    public:
        Assigner(const Battle& battle, Side side, const PerUnit<float>& speeds, Errands& errands)
            : battle_(battle), side_(side), speeds_(speeds), result_(errands) {
            for (const UnitId unit : battle.standing(side)) free_.set(unit, speeds[unit] > 0);
            for (const Side each : both_sides) {
                for (const Goal& goal : battle.goals(each)) win_ += points_left(goal);
            }
        }

        void run(float fighting) {
            for (const Goal::Kind first : {Goal::Kind::carry, Goal::Kind::exit}) {
                for (const Goal& goal : battle_.goals(side_)) {
                    if (goal.kind != first || !is_open(side_, goal)) continue;
                    if (first == Goal::Kind::carry) send_carriers(goal);
                    if (first == Goal::Kind::exit) send_runners(goal);
                }
            }
            for (const Side whose : both_sides) {
                for (const Goal& goal : battle_.goals(whose)) {
                    if (is_open(whose, goal)) add_tasks(whose, goal);
                }
            }
            // With no goal for them, objectives still break a tie.
            for (const int index : tasks_.empty() ? objectives_on_table(battle_) : IndexSet{})
                add_task({Errand::Kind::hold, index}, 1, free_);
            add_task({}, fighting * win_, free_);
            share_tasks();
        }

    private:
        struct Task {
            Errand errand;
            float stake;
            UnitSet able;
            int given;
        };

        float points_left(const Goal& goal) const {
            return static_cast<float>(goal.points *
                                      (goal.each_turn ? sure_turns_left(battle_) + 1 : 1));
        }
        float stake_of(const Goal& goal) const { return goal.wins ? win_ : points_left(goal); }

        /// Whether anything can still be gained or lost by it.
        bool is_open(Side whose, const Goal& goal) const {
            if (stake_of(goal) <= 0 || (goal.is_lasting() && is_met(battle_, whose, goal)))
                return false;
            if (goal.kind == Goal::Kind::keep) return is_met(battle_, whose, goal);
            return goal.kind != Goal::Kind::exit ||
                   (subjects_of(battle_, whose, goal) - battle_.lost(whose)).size() >= goal.count;
        }

        /// Whether it is about some units, and not about any.
        bool singles_out(Side whose, const Goal& goal) const {
            const Side of = goal.kind == Goal::Kind::kill ? other(whose) : whose;
            return goal.leader || subjects_of(battle_, whose, goal) != battle_.force(of);
        }

        void send(UnitId unit, Errand errand) {
            errand.speed = speeds_[unit];
            result_.errands_[unit % max_side_size] = errand;
            free_.remove(unit);
        }

        float turns_to(UnitId unit, Circle place) const {
            return std::max(distance(battle_.at(unit), place.centre) - place.radius, 0.0F) /
                   speeds_[unit];
        }

        UnitId quickest(UnitSet units, auto place_for) const {
            UnitId best = nobody;
            for (const UnitId unit : units) {
                if (best == nobody ||
                    turns_to(unit, place_for(unit)) < turns_to(best, place_for(best)))
                    best = unit;
            }
            return best;
        }

        /// The leader stays with his side, unless nobody else will do.
        UnitSet without_leader(UnitSet units, int needed) const {
            const UnitSet others = units.without(battle_.leader_of(side_));
            return others.size() >= needed ? others : units;
        }

        void send_carriers(const Goal& goal) {
            const UnitSet subjects = subjects_of(battle_, side_, goal);
            IndexSet lying;
            int needed = goal.count - progress_of(battle_, side_, goal);
            for (const int index : battle_.setup->layout.movable& objectives_on_table(battle_)) {
                const UnitId carrier = carrier_of(battle_, index);
                if (!goal.is_for(index)) continue;
                lying.set(index, carrier == nobody);
                if (!(subjects & free_).holds(carrier)) continue;
                send(carrier, {Errand::Kind::exit, 0, goal.edge});
                guard(UnitSet::only(carrier), stake_of(goal) / 2);
                --needed;
            }
            for (const int index : lying)
                add_task({Errand::Kind::hold, index}, stake_of(goal) / 2, free_);
            for (; needed > 0 && lying.any(); --needed) {
                const auto nearest = [&](UnitId unit) {
                    int best = lying.first();
                    for (const int index : lying) {
                        if (turns_to(unit, objective_of(battle_, index)) <
                            turns_to(unit, objective_of(battle_, best)))
                            best = index;
                    }
                    return best;
                };
                const UnitId unit = quickest(
                    without_leader((subjects & free_) - battle_.carrying - battle_.engaged, 1),
                    [&](UnitId each) { return objective_of(battle_, nearest(each)); });
                if (unit == nobody) return;
                send(unit, {Errand::Kind::fetch, nearest(unit)});
                lying.remove(nearest(unit));
            }
        }

        /// Units that the goal singles out all go, and the rest escort them. Otherwise the quickest
        /// go, with one to spare, if they can be in time.
        void send_runners(const Goal& goal) {
            const UnitSet subjects = subjects_of(battle_, side_, goal);
            const Errand errand{Errand::Kind::exit, 0, goal.edge};
            if (singles_out(side_, goal)) {
                for (const UnitId unit : subjects& free_) send(unit, errand);
                return guard(subjects & battle_.on_table, stake_of(goal));
            }
            const auto edge_for = [&](UnitId unit) {
                return Circle{edge_before(battle_, unit, goal.edge), 0};
            };
            const int needed = goal.count - progress_of(battle_, side_, goal);
            const UnitSet able = without_leader(free_ - battle_.engaged, needed);
            // The enemy will have a say, so a long run must have time to spare.
            const auto turns = static_cast<float>(sure_turns_left(battle_) + 1);
            const float in_time = std::max(0.65F * turns, std::min(turns, 3.0F));
            UnitSet runners;
            while (runners.size() <= needed) {
                const UnitId unit = quickest(able - runners, edge_for);
                if (unit == nobody || turns_to(unit, edge_for(unit)) > in_time) break;
                runners.add(unit);
            }
            for (const UnitId unit : runners.size() >= needed ? runners : UnitSet{})
                send(unit, errand);
        }

        void guard(UnitSet wards, float stake) {
            result_.wards_ |= wards;
            for (const UnitId ward : wards)
                add_task({Errand::Kind::escort, ward}, stake / static_cast<float>(wards.size()),
                         free_ - wards);
        }

        void hunt(UnitSet quarry, float stake) {
            for (const UnitId enemy : quarry)
                add_task({Errand::Kind::hunt, enemy}, stake / static_cast<float>(quarry.size()),
                         free_);
        }

        /// Of the enemy's units, the few that are nearest to leaving, once they are half way there.
        UnitSet likely_runners(const Goal& goal) const {
            const Side enemy = other(side_);
            const Point way = outward(goal.edge);
            const auto to_go = [&](Point from) {
                return run_within({from, way, 0}, battle_.table->area());
            };
            UnitSet found;
            for (const UnitId unit : battle_.standing(enemy))
                found.set(unit, 2 * to_go(battle_.at(unit)) < to_go(battle_.zones(enemy).centre()));
            return found;
        }

        void add_tasks(Side whose, const Goal& goal) {
            const float stake = stake_of(goal);
            const bool own = whose == side_;
            const UnitSet subjects = subjects_of(battle_, whose, goal) & battle_.on_table;
            if (goal.kind == Goal::Kind::hold || goal.kind == Goal::Kind::carry) {
                if (goal.kind == Goal::Kind::hold || !own)
                    contest(goal, stake, own ? subjects : free_);
            } else if (singles_out(whose, goal)) {
                const bool ours = own != (goal.kind == Goal::Kind::kill);
                if (!ours) {
                    result_.quarry_ |= subjects;
                    hunt(subjects, stake);
                } else if (goal.leader || goal.kind == Goal::Kind::exit) {
                    result_.wards_ |= subjects;
                } else {
                    guard(subjects, stake);
                }
            } else if (!own && goal.kind == Goal::Kind::exit) {
                hunt(likely_runners(goal), stake);
            } else if (own != (goal.kind == Goal::Kind::keep) && goal.kind != Goal::Kind::exit) {
                add_task({}, stake, free_); // any enemy will do
            }
        }

        /// An objective that the side does not hold needs more of it than one that it does.
        void contest(const Goal& goal, float stake, UnitSet able) {
            for (const int index : objectives_on_table(battle_)) {
                const bool carried = goal.kind == Goal::Kind::carry;
                if (!goal.is_for(index) || (carried && !battle_.setup->layout.movable.has(index)))
                    continue;
                const UnitId carrier = carrier_of(battle_, index);
                if (carrier != nobody && side_of(carrier) != side_) {
                    result_.quarry_.add(carrier);
                    hunt(UnitSet::only(carrier), stake);
                } else if (carrier == nobody || !carried) {
                    add_task({Errand::Kind::hold, index},
                             holder_of(battle_, index) == side_ ? stake : 1.5F * stake, able);
                }
            }
        }

        void add_task(Errand errand, float stake, UnitSet able) {
            const auto same = std::ranges::find_if(tasks_, [&](const Task& task) {
                return task.errand.kind == errand.kind && task.errand.subject == errand.subject;
            });
            if (same == tasks_.end()) return tasks_.push_back({errand, stake, able, 0});
            same->stake += stake;
            same->able |= able;
        }

        float worth_of(const Task& task, UnitId unit) const {
            const Errand& errand = task.errand;
            float turns = 2;
            if (errand.kind == Errand::Kind::hold) {
                turns = turns_to(unit, objective_of(battle_, errand.subject));
            } else if (errand.kind != Errand::Kind::none) {
                turns = turns_to(unit, {battle_.at(errand.subject), 0});
            }
            return task.stake / (static_cast<float>(2 + task.given) * (2 + turns));
        }

        void share_tasks() {
            free_ -= result_.wards_.without(battle_.leader_of(side_));
            while (true) {
                Task* best = nullptr;
                UnitId chosen = nobody;
                float most = 0;
                for (Task& task : tasks_) {
                    for (const UnitId unit : task.able& free_) {
                        const float worth = worth_of(task, unit);
                        if (worth > most)
                            std::tie(best, chosen, most) = std::tuple{&task, unit, worth};
                    }
                }
                if (best == nullptr) return;
                ++best->given;
                send(chosen, best->errand);
            }
        }

        const Battle& battle_;
        Side side_;
        const PerUnit<float>& speeds_;
        Errands& result_;
        UnitSet free_;
        float win_ = 1; ///< the stake of a goal that wins
        FixedVector<Task, max_units + max_objectives + 1> tasks_;
    };

    std::array<Errand, max_side_size> errands_{};
    UnitSet quarry_;
    UnitSet wards_;
};

} // namespace muster
