#pragma once

#include "scenarios/reader/schema/catalogue.hpp"
#include "sim/systems/commander.hpp"
#include "sim/systems/course.hpp"
#include "sim/systems/odds.hpp"
#include "sim/systems/replay.hpp"

#include <atomic>
#include <span>

// All that the runner, the statistics, the studies and the reports know of a rule system.
namespace muster {

/// A counter: its permanent key, and a player's words for it.
struct Term {
    std::string key;
    std::string label;
};

/// Something that a side does, which shows how it is led. Its value is a mean of a `HabitCount`.
struct Habit {
    const char* key;
    const char* more;    ///< the tactic that raises it: "keeping their distance"
    const char* less;    ///< and the one that lowers it
    const char* wording; ///< with its new value and its old: "fire from {} cm where..."
    double noticeable;   ///< the least change that a player would notice
};

/// A state that exact odds can give a unit.
struct StateTerm {
    std::string name;
    bool counted;
    std::string (*wording)(int count) = nullptr; ///< of a counted one: "2 wounds"
    bool melee_only = false;
};

struct Vocabulary {
    std::string title;  ///< the game's name
    std::string unit;   ///< "figure"
    std::string leader; ///< "leader"
    std::string harm;   ///< "wounds"
    std::vector<Term> endings;
    std::vector<Term> causes;
    std::vector<Term> abilities;
    std::vector<Term> measures; ///< further amounts for each side, which a report averages
    std::string trouble;        ///< the state that a map marks a unit for
    std::string abbreviations;  ///< sentences that explain those of the game, if it has any
    std::span<const Habit> habits;
    std::vector<StateTerm> states;
    std::string main_stat; ///< the key of the stat that a sweep is first offered for
};

class System;

/// Whether pairs are played with different sets of weights, which gives a commander range.
inline bool takes_sets_in_turn(const PerSide<std::shared_ptr<const Commander>>& commanders) {
    return commanders[0]->sets->size() > 1 || commanders[1]->sets->size() > 1;
}

/// Everything that decides a series of battles, but for the seed.
struct Matchup {
    const System* system = nullptr;
    std::shared_ptr<const Catalogue> catalogue;
    std::shared_ptr<const Scenario> scenario;
    PerSide<std::shared_ptr<const Army>> armies;
    PerSide<std::shared_ptr<const Commander>> commanders;
    bool keeps_seats = false; ///< the first list takes the first seat, whatever the scenario says
    /// Nothing, unless its score is to stand for that of practised commanders.
    std::optional<PracticeMark> practice;

    std::uint64_t hash() const;
    /// Whether every battle of the other is certain to go as this one's does, however each input
    /// was written.
    bool plays_like(const Matchup& other) const;
    /// With the lists and their commanders in the other order.
    Matchup reversed() const;
    /// Whether the scenario has rules, specials or units to add, which `seated` has yet to do.
    bool needs_seating() const {
        return scenario && scenario->catalogue && scenario->catalogue != catalogue;
    }
    /// As it is fought with the first list in that seat: with the scenario's own catalogue, and
    /// with armies that have their seats' specials and, after their own lines, the free ones.
    Matchup seated(int seat) const;
    /// Whether its battles have other units or specials when the lists swap seats.
    bool has_two_seatings() const { return first_seat(1) == 1 && scenario->seats_differ(); }
    /// For each unit, the place of its line in its list.
    PerUnit<int> lines_of_units() const;
    const Line& line_of(UnitId unit) const {
        return armies[side_of(unit)]->lines[lines_of_units()[unit]];
    }
    /// The seat that the first list takes: the two battles of a pair swap seats.
    int first_seat(std::int64_t battle) const {
        return scenario->swap_seats && !keeps_seats ? static_cast<int>(battle % 2) : 0;
    }
};

/// A battle is a pure function of its match-up and these two.
struct BattleId {
    std::uint64_t seed = 1;
    std::int64_t number = 0;

    Generator generator(Stream stream) const {
        const std::int64_t key = stream == Stream::table ? number / 2 : number;
        return {seed, static_cast<std::uint64_t>(key), stream};
    }
    Generator commander(Side side) const {
        return generator(side == 0 ? Stream::first_commander : Stream::second_commander);
    }
};

/// What a match may measure besides its usual outcome. Each takes a little longer.
enum class Meter : std::uint8_t {
    none,
    luck,
    course,
    habits, ///< and the course too
};

/// A match-up that is ready to play. It belongs to one thread.
class Match {
public:
    virtual ~Match() = default;

    /// Gives up, and returns false, soon after `stop` is set.
    virtual bool play(BattleId battle, Outcome& outcome, const std::atomic<bool>& stop) = 0;
    /// From now on, `play` also measures this.
    virtual void measure(Meter /*meter*/) {}
    /// Of the battle that was played last, if that was measured.
    virtual BattleCourse course() const { return {}; }
    /// If it is stopped, the replay has the events so far and no outcome.
    virtual Replay replay(BattleId battle, const std::atomic<bool>& stop) = 0;
};

/// A mirror match that `bench` times.
struct BenchCase {
    std::string name;
    std::string catalogue;
    std::string list;
    std::string commander;
    int battles;
};

struct SystemInfo {
    std::string_view name; ///< as files give it under `system`, and as its shipped folder is called
    std::string default_catalogue;
    std::string default_scenario;
    Vocabulary vocabulary;
    std::vector<BenchCase> bench_cases; ///< the standard case first
    int usual_points = 0; ///< of a list in a game of ordinary size, at the shipped prices
};

class System {
public:
    explicit System(SystemInfo info) : info_(std::move(info)) {}
    virtual ~System() = default;

    std::string name() const { return std::string(info_.name); }
    const std::string& default_catalogue() const { return info_.default_catalogue; }
    const std::string& default_scenario() const { return info_.default_scenario; }
    int usual_points() const { return info_.usual_points; }
    const Vocabulary& vocabulary() const { return info_.vocabulary; }
    const std::vector<BenchCase>& bench_cases() const { return info_.bench_cases; }

    virtual std::shared_ptr<const Catalogue> read_catalogue(const Node& document) const = 0;
    virtual std::shared_ptr<const Commander> read_commander(const Node& document) const = 0;

    virtual std::unique_ptr<Match> prepare(const Matchup& matchup) const = 0;
    /// Whether the two have the same rules, table, ways to win and units.
    virtual bool same_setup(const Matchup& a, const Matchup& b) const = 0;
    /// The places in `Vocabulary::abilities` of those that the army's troops have been bought with.
    virtual std::vector<int> paid_abilities(const Army& army) const = 0;
    /// It has no weights if the system's commanders cannot be trained.
    virtual const TrainingTerms& training_terms() const {
        static const TrainingTerms none;
        return none;
    }
    /// Of each side, with the first list in the first seat.
    virtual PerSide<FeatureSummary> features(const Matchup& /*matchup*/) const { return {}; }
    /// The exact chances of one attack, by the first army's units on the second's one. Throws
    /// `InputError` if the rules forbid it, or if it asks for something that they do not have.
    virtual Odds odds(const Matchup& /*matchup*/, const Attack& /*attack*/) const {
        throw InputError(vocabulary().title + " has no exact odds");
    }

private:
    SystemInfo info_;
};

/// Every rule system. The first is the default.
std::span<const System* const> systems();
/// The states of them all, in their order and each once.
std::vector<StateTerm> all_states();

} // namespace muster
