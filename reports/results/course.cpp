// How battles go: their losses turn by turn, where units fall and fire, and what a lead is worth.

#include "reports/numbers.hpp"
#include "reports/results/sections.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

std::vector<double> turns_of(const Character& character) {
    return transformed(character.by_turn, [](const TurnResult& each) { return 1.0 * each.turn; });
}

std::string length_sentence(const Character& character, const Scenario& scenario) {
    const std::vector<TurnResult>& turns = character.by_turn;
    const int turn = *character.deciding_turn();
    if (turn < scenario.turns)
        return fmt::format("Most battles are decided by the end of turn {}, when {} are over.",
                           turn, percent_range(turns[turn - 1].over));
    if (turn == 1) return "Every battle lasts its one turn.";
    return fmt::format(
        "Most battles are decided only in turn {}, which is the last: {} end sooner.", turn,
        percent_range(turns[turn - 2].over));
}

std::string lead_sentences(const Character& character, const Scenario& scenario,
                           const Vocabulary& words) {
    const Estimate& first = character.first_initiative_score;
    const std::string start =
        scenario.first_seat
            ? fmt::format("The seat '{}' always goes first, and scores {}. The rest of that seat's "
                          "lot counts in this too.",
                          scenario.seats[*scenario.first_seat].name,
                          percent_range(character.seats[*scenario.first_seat].score))
            : fmt::format("Whoever wins the first initiative, and so may go first, scores {}{}.",
                          percent_range(first),
                          first.holds(0.5) ? ", which is not shown to differ from 50%" : "");
    return fmt::format(
        "{} In {} of battles, the side that is behind after losing the first {} comes back to win.",
        start, percent_range(character.comebacks), words.unit);
}

Counts sum_of(Counts first, const Counts& second) {
    std::ranges::transform(first, second, first.begin(), std::plus{});
    return first;
}

DotMaps maps_of(const std::shared_ptr<const Scenario>& scenario, const PerSide<std::string>& names,
                const PerSide<Places>& places, const Vocabulary& words) {
    return {scenario,
            names,
            {{"Where " + words.unit + "s fall", {places[0].falls, places[1].falls}},
             {"Where they fire from", {places[0].shots, places[1].shots}}}};
}

} // namespace

void add_turns(Page& page, const Duel& duel, const Names& names) {
    const Character& character = duel.character;
    if (character.by_turn.empty()) return;
    const Vocabulary& words = duel.matchup.system->vocabulary();
    const Scenario& scenario = *duel.matchup.scenario;
    page.say(length_sentence(character, scenario) + " " +
             lead_sentences(character, scenario, words));
    Curves chart{"turn", turns_of(character), {words.unit + "s lost so far, on average", 1, 0.0}};
    for (const Side side : both_sides)
        chart.lines.push_back(
            {names[side], transformed(character.by_turn, [&](const TurnResult& each) {
                 return each.casualties[side];
             })});
    page.add(std::move(chart));
}

Grid turns_grid(const Duel& duel, const Names& names) {
    Grid grid{.headings = {">turn", ">" + names[0] + " has lost", ">" + names[1] + " has lost",
                           ">battles that are over"},
              .folded = true,
              .caption = "Turn by turn"};
    for (const auto& [turn, casualties, over] : duel.character.by_turn)
        grid.rows.push_back({std::to_string(turn), amount_range(casualties[0]),
                             amount_range(casualties[1]), percent_range(over)});
    return grid;
}

void add_places(Page& page, const Duel& duel, const Names& names) {
    const Character& character = duel.character;
    if (character.by_turn.empty()) return;
    const std::shared_ptr<const Scenario>& scenario = duel.matchup.scenario;
    for (int seat = 0; seat < (scenario->swap_seats ? 2 : 1); ++seat) {
        const auto seated = [&](Side side, int own) {
            return fmt::format("{}, in the seat '{}'", names[side], scenario->seats[own].name);
        };
        page.add(maps_of(scenario, {seated(0, seat), seated(1, 1 - seat)},
                         {character.places[0][seat], character.places[1][1 - seat]},
                         duel.matchup.system->vocabulary()));
    }
}

void add_course(Page& page, const Tournament& tournament, const Vocabulary& words) {
    const Character& character = tournament.character;
    if (character.by_turn.empty()) return;
    const Scenario& scenario = *tournament.scenario;
    page.say(length_sentence(character, scenario));
    page.add(Curves{"turn",
                    turns_of(character),
                    {"battles that are over, in %", 100, 0.5},
                    {{"over", transformed(character.by_turn, &TurnResult::over)}}});
    PerSide<Places> places;
    for (int seat = 0; seat < 2; ++seat) {
        const Places& first = character.places[0][seat];
        const Places& second = character.places[1][seat];
        places[seat] = {sum_of(first.falls, second.falls), sum_of(first.shots, second.shots)};
    }
    const auto seated = [&](int seat) {
        return "Any list, in the seat '" + scenario.seats[seat].name + "'";
    };
    page.add(maps_of(tournament.scenario, {seated(0), seated(1)}, places, words));
}

} // namespace muster::report
