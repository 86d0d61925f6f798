#include "sim/battles/tally.hpp"

#include "core/dice.hpp"
#include "sim/battles/packing.hpp"

#include <algorithm>
#include <limits>

namespace muster {
namespace {

constexpr Count last_battle = std::numeric_limits<Count>::max();
constexpr int casualty_values = max_side_size + 1;

// Where each series is kept.
constexpr std::size_t groups_at = 0;
constexpr std::size_t training_at = 0; ///< a tally for training has no groups
constexpr std::size_t finishes_at = 1;
constexpr std::size_t index_of(Spread spread, Side side) {
    return 2 + 2 * static_cast<std::size_t>(spread) + side;
}
constexpr std::size_t index_of(Amount amount, Side side) {
    return 8 + 2 * static_cast<std::size_t>(amount) + side;
}

int place_of(SetFigure figure, Count set) {
    return static_cast<int>(figure) * set_count + static_cast<int>(set);
}

int place_of(HabitFigure figure, int habit) {
    return static_cast<int>(figure) * max_habits + habit;
}

int place_of_goal(int seat, int goal) { return seat * (victory_points_at + 1) + goal; }

int place_of_square(int seat, int square) { return 2 * square + seat; }

Count& slot(Counts& counts, std::size_t place) {
    if (place >= counts.size()) counts.resize(place + 1);
    return counts[place];
}

int half_points(const Outcome& battle) {
    return battle.winner == neither_side ? 1 : 2 - 2 * battle.winner;
}

std::uint64_t hash_of(Count number, const Outcome& battle) {
    std::uint64_t packed = 0;
    for (const int value : {half_points(battle), battle.turns, battle.sides[0].casualties,
                            battle.sides[1].casualties}) {
        packed = packed << 8U | static_cast<std::uint64_t>(value);
    }
    return subkey(number, packed << 32U | static_cast<std::uint64_t>(battle.activations));
}

constexpr std::uint64_t most_series = 256;
constexpr std::uint64_t most_counts = std::uint64_t{1} << 28U;

/// Most counts are 0, so each of the others is given with its distance from the one before.
void pack_counts(Packer& packer, const Counts& counts) {
    packer.number(counts.size());
    for (std::size_t at = 0, passed = 0; at < counts.size(); ++at) {
        if (counts[at] == 0) continue;
        packer.number(at + 1 - passed).number(counts[at]);
        passed = at + 1;
    }
    packer.number(0);
}

Counts unpack_counts(Unpacker& unpacker) {
    Counts counts(unpacker.below(most_counts));
    for (std::size_t passed = 0;;) {
        const std::size_t step = unpacker.below(counts.size() - passed + 1);
        if (step == 0) return counts;
        passed += step;
        counts[passed - 1] = static_cast<Count>(unpacker.number());
    }
}

} // namespace

Counts& Tally::series(std::size_t index) {
    if (index >= series_.size()) series_.resize(index + 1);
    return series_[index];
}

Count Tally::at(std::size_t index, std::size_t place) const {
    return index < series_.size() && place < series_[index].size() ? series_[index][place] : 0;
}

void Tally::add_amount(Amount amount, Side side, int place, Count total) {
    if (total == 0) return;
    Counts& counts = series(index_of(amount, side));
    const auto first = 2 * static_cast<std::size_t>(place);
    slot(counts, first + 1) += total * total;
    counts[first] += total;
}

void Tally::add_to_set(Count pair, SetFigure figure, Count total) {
    add_amount(Amount::by_set, 0, place_of(figure, pair % set_count), total);
}

void Tally::add_side(Side side, const std::array<Outcome, 2>& battles) {
    const SideOutcome& a = battles[0].sides[side];
    const SideOutcome& b = battles[1].sides[side];
    add_amount(Amount::casualties, side, 0, a.casualties + b.casualties);
    add_amount(Amount::points_lost, side, 0, a.points_lost + b.points_lost);
    add_amount(Amount::leader_lost, side, 0, Count{a.leader_lost} + Count{b.leader_lost});
    const auto add_each = [&](Amount amount, const auto& first, const auto& second) {
        for (int at = 0; at < std::ssize(first); ++at) {
            add_amount(amount, side, at, first[at] + second[at]);
        }
    };
    add_each(Amount::cause, a.losses_by_cause, b.losses_by_cause);
    add_each(Amount::ability, a.ability_uses, b.ability_uses);
    add_each(Amount::special, a.special_uses, b.special_uses);
    add_each(Amount::measure, a.measures, b.measures);
    for (int at = 0; at < max_side_size; ++at) {
        add_amount(Amount::line_dealt, side, at, a.lines[at].dealt + b.lines[at].dealt);
        add_amount(Amount::line_kills, side, at, a.lines[at].kills + b.lines[at].kills);
        add_amount(Amount::line_suffered, side, at, a.lines[at].suffered + b.lines[at].suffered);
        add_amount(Amount::line_lost, side, at, a.lines[at].lost + b.lines[at].lost);
    }
    for (const Outcome& battle : battles) {
        const int points = battle.sides[side].points_lost;
        ++slot(series(index_of(Spread::points_lost, side)), points);
        if (battle.winner == side)
            ++slot(series(index_of(Spread::points_lost_in_wins, side)), points);
    }
}

void Tally::add_goals(int seat, const std::array<Outcome, 2>& battles) {
    std::array<PerSide<Count>, victory_points_at + 1> totals{};
    bool any = false;
    for (const Outcome& battle : battles) {
        const Side side = battle.first_seat == seat ? 0 : 1;
        const SideOutcome& own = battle.sides[side];
        for (const int goal : own.goals_met) ++totals[goal][side];
        totals[victory_points_at][side] += own.victory_points;
        any |= own.goals_met.any();
    }
    if (!any) return;
    for (int goal = 0; const PerSide<Count>& total : totals) {
        for (const Side side : both_sides)
            add_amount(Amount::goal, side, place_of_goal(seat, goal), total[side]);
        add_amount(Amount::seat_goal, seat, goal++, total[0] + total[1]);
    }
}

void Tally::add_habits(Side side, const std::array<Outcome, 2>& battles) {
    for (int habit = 0; habit < max_habits; ++habit) {
        const HabitCount& a = battles[0].sides[side].habits[habit];
        const HabitCount& b = battles[1].sides[side].habits[habit];
        const auto add_figure = [&](HabitFigure figure, Count total) {
            add_amount(Amount::habit, side, place_of(figure, habit), total);
        };
        add_figure(HabitFigure::total, a.total + b.total);
        add_figure(HabitFigure::times, a.times + b.times);
        add_figure(HabitFigure::both, a.total + b.total + a.times + b.times);
    }
}

void Tally::add_battles(Count pair, const std::array<Outcome, 2>& battles, PerSide<int> sizes) {
    const auto both = [&](auto of) { return Count{of(battles[0])} + Count{of(battles[1])}; };
    const auto add_both = [&](Amount amount, int place, auto of) {
        add_amount(amount, 0, place, both(of));
    };
    add_both(Amount::turns, 0, [](const Outcome& battle) { return battle.turns; });
    add_both(Amount::no_attack, 0, [](const Outcome& battle) {
        return battle.sides[0].attacks + battle.sides[1].attacks == 0;
    });
    const auto initiative_score = [](const Outcome& battle) {
        return battle.first_initiative == 0 ? half_points(battle) : 2 - half_points(battle);
    };
    add_both(Amount::first_initiative_score, 0, initiative_score);
    add_to_set(pair, SetFigure::first_initiative_score, both(initiative_score));
    add_to_set(pair, SetFigure::seat_score, half_points(battles[0]) + 2 - half_points(battles[1]));
    add_to_set(pair, SetFigure::draws,
               both([](const Outcome& battle) { return battle.winner == neither_side; }));
    add_both(Amount::comeback, 0, [](const Outcome& battle) {
        return battle.winner != neither_side && battle.winner == battle.first_to_lose_a_unit;
    });
    add_both(Amount::walkover, 0, [&](const Outcome& battle) {
        const Side winner = battle.winner;
        return winner != neither_side && 10 * battle.sides[winner].casualties <= sizes[winner];
    });
    if (battles[0].ending == battles[1].ending) add_amount(Amount::ending, 0, battles[0].ending, 2);

    for (Count number = 2 * pair; const Outcome& battle : battles) {
        if (battles[0].ending != battles[1].ending) add_amount(Amount::ending, 0, battle.ending, 1);
        ++slot(series(index_of(Spread::turns, 0)), battle.turns);
        const int finish =
            (battle.sides[0].casualties * casualty_values + battle.sides[1].casualties) * 3 +
            half_points(battle);
        ++slot(series(finishes_at), finish);
        Count& earliest = slot(earliest_, finish);
        earliest = std::max(earliest, last_battle - number++);
    }
}

void Tally::add(Count pair, const std::array<Outcome, 2>& battles, Detail detail,
                PerSide<int> sizes) {
    ++base_[3 * half_points(battles[0]) + half_points(battles[1])];
    base_[activations_at] += battles[0].activations + battles[1].activations;
    signature_ += hash_of(2 * pair, battles[0]) + hash_of(2 * pair + 1, battles[1]);
    if (detail == Detail::score) return;

    const auto total = [&](Side side, int SideOutcome::*amount) {
        return battles[0].sides[side].*amount + battles[1].sides[side].*amount;
    };
    if (detail == Detail::training) {
        const std::array amounts{total(0, &SideOutcome::casualties),
                                 total(1, &SideOutcome::casualties), total(0, &SideOutcome::effort),
                                 total(1, &SideOutcome::effort), battles[0].luck + battles[1].luck};
        for (std::size_t at = amounts.size(); at-- > 0;)
            slot(series(training_at), at) += amounts[at];
        return;
    }

    add_to_set(pair, SetFigure::score, half_points(battles[0]) + half_points(battles[1]));
    for (const Side side : both_sides)
        add_to_set(pair, casualties_of(side), total(side, &SideOutcome::casualties));
    const auto group = static_cast<std::size_t>(pair % group_count);
    slot(series(groups_at), 2 * group + 1) += half_points(battles[0]) + half_points(battles[1]);
    ++series(groups_at)[2 * group];
    if (detail == Detail::grouped) return;

    for (const Side side : both_sides) add_side(side, battles);
    for (int seat = 0; seat < 2; ++seat) add_goals(seat, battles);
    add_battles(pair, battles, sizes);
    if (detail != Detail::habits) return;

    for (const Side side : both_sides) add_habits(side, battles);
}

void Tally::add_courses(const std::array<Outcome, 2>& battles,
                        const std::array<BattleCourse, 2>& courses) {
    for (int turn = courses[0].most_turns; turn > 0; --turn) {
        add_amount(Amount::over_by_turn, 0, turn,
                   Count{battles[0].turns <= turn} + Count{battles[1].turns <= turn});
        const auto is_past = [&](int then) { return then <= turn; };
        for (const Side side : both_sides) {
            add_amount(Amount::lost_by_turn, side, turn,
                       std::ranges::count_if(courses[0].turns_of_losses[side], is_past) +
                           std::ranges::count_if(courses[1].turns_of_losses[side], is_past));
        }
    }
    const auto add_squares = [&](Amount amount, Side side,
                                 PerSide<BattleCourse::BySquare> BattleCourse::*counts) {
        for (int square = TableGrid::most_squares; square-- > 0;) {
            std::array<Count, 2> in_seat{};
            for (std::size_t at = 0; at < battles.size(); ++at)
                in_seat[battles[at].first_seat == side ? 0 : 1] +=
                    (courses[at].*counts)[side][square];
            for (int seat = 0; seat < 2; ++seat)
                add_amount(amount, side, place_of_square(seat, square), in_seat[seat]);
        }
    };
    for (const Side side : both_sides) {
        add_squares(Amount::falls, side, &BattleCourse::falls);
        add_squares(Amount::shots, side, &BattleCourse::shots);
    }
}

void Tally::merge(const Tally& other) {
    for (std::size_t at = 0; at < base_.size(); ++at) base_[at] += other.base_[at];
    signature_ += other.signature_;
    if (other.practice && (!practice || practice->missed < other.practice->missed))
        practice = other.practice;
    for (std::size_t index = other.series_.size(); index-- > 0;) {
        const Counts& counts = other.series_[index];
        Counts& own = series(index);
        own.resize(std::max(own.size(), counts.size()));
        std::ranges::transform(counts, own, own.begin(), std::plus{});
    }
    for (std::size_t at = other.earliest_.size(); at-- > 0;) {
        Count& earliest = slot(earliest_, at);
        earliest = std::max(earliest, other.earliest_[at]);
    }
}

std::string Tally::packed() const {
    Packer packer;
    for (const Count count : base_) packer.number(count);
    packer.word(signature_).number(series_.size());
    for (const Counts& counts : series_) pack_counts(packer, counts);
    pack_counts(packer, earliest_);
    return packer.bytes();
}

Tally Tally::unpacked(std::string_view bytes) {
    Unpacker unpacker{bytes};
    Tally tally;
    for (Count& count : tally.base_) count = static_cast<Count>(unpacker.number());
    tally.signature_ = unpacker.word();
    tally.series_.resize(unpacker.below(most_series));
    for (Counts& counts : tally.series_) counts = unpack_counts(unpacker);
    tally.earliest_ = unpack_counts(unpacker);
    return tally;
}

Count Tally::pairs() const { return score().pairs; }

Count Tally::battles_with(Result result) const {
    return sums([&](Result own, int) { return own == result ? 1 : 0; }).sum;
}

Sums Tally::score() const {
    return sums([](Result result, int) { return static_cast<int>(result); });
}

Sums Tally::group(int number) const {
    const auto first = 2 * static_cast<std::size_t>(number);
    return {at(groups_at, first), at(groups_at, first + 1), 0};
}

Sums Tally::of_set(int set, SetFigure figure) const {
    Sums own = sums(Amount::by_set, 0, place_of(figure, set));
    own.pairs = 0;
    for (int number = set; number < group_count; number += set_count)
        own.pairs += group(number).pairs;
    return own;
}

Tally::TrainingTotals Tally::training_totals() const {
    const auto total = [&](std::size_t place) { return at(training_at, place); };
    return {{total(0), total(1)}, {total(2), total(3)}, total(4)};
}

Sums Tally::of_habit(Side side, int habit, HabitFigure figure) const {
    return sums(Amount::habit, side, place_of(figure, habit));
}

Sums Tally::of_goal(int seat, int goal, std::optional<Side> side) const {
    return side ? sums(Amount::goal, *side, place_of_goal(seat, goal))
                : sums(Amount::seat_goal, seat, goal);
}

Counts Tally::by_square(Amount amount, Side side, int seat) const {
    Counts counts(TableGrid::most_squares);
    for (int square = 0; Count & count : counts)
        count = sums(amount, side, place_of_square(seat, square++)).sum;
    return counts;
}

Sums Tally::sums(Amount amount, Side side, int place) const {
    const auto first = 2 * static_cast<std::size_t>(place);
    return {pairs(), at(index_of(amount, side), first), at(index_of(amount, side), first + 1)};
}

Counts Tally::spread(Spread spread, Side side) const {
    const std::size_t index = index_of(spread, side);
    return index < series_.size() ? series_[index] : Counts{};
}

std::vector<Tally::Finish> Tally::finishes() const {
    std::vector<Finish> found;
    for (int finish = 0; finish < std::ssize(earliest_); ++finish) {
        if (earliest_[finish] == 0) continue;
        found.push_back({static_cast<Result>(finish % 3),
                         {finish / 3 / casualty_values, finish / 3 % casualty_values},
                         at(finishes_at, finish),
                         last_battle - earliest_[finish]});
    }
    return found;
}

} // namespace muster
