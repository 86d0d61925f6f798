#include "reports/results/basis.hpp"
#include "reports/results/sections.hpp"

namespace muster::report {
namespace {

Record summary_data(const Distribution& spread) {
    const auto& at = spread.quantiles;
    const bool any = spread.battles > 0;
    return {
        {"battles", spread.battles},
        {"mean", any ? Data(spread.mean) : Data()},
        {"deviation", any ? Data(spread.deviation) : Data()},
        {"quantiles",
         any ? Data(Record{
                   {"p5", at[0]}, {"p25", at[1]}, {"p50", at[2]}, {"p75", at[3]}, {"p95", at[4]}})
             : Data()}};
}

Record distribution_data(const Distribution& spread) {
    return Record{{"histogram", spread.histogram}} + summary_data(spread);
}

/// Few totals of points occur, so only those are listed.
Record points_data(const Distribution& spread) {
    DataList counts;
    for (int points = 0; points < std::ssize(spread.histogram); ++points) {
        if (spread.histogram[points] == 0) continue;
        counts.emplace_back(Record{{"points", points}, {"battles", spread.histogram[points]}});
    }
    return summary_data(spread) + Record{{"counts", counts}};
}

template <typename Item>
Record by_term(const std::vector<Term>& terms, const std::vector<Item>& items) {
    Record record;
    for (std::size_t at = 0; at < terms.size(); ++at) record.emplace_back(terms[at].key, items[at]);
    return record;
}

Record goals_data(const GoalsResult& result, const Seat& seat) {
    DataList goals;
    for (std::size_t at = 0; at < seat.goals.size(); ++at)
        goals.emplace_back(Record{{"text", seat.goals[at].text}, {"met", result.met[at]}});
    return {{"victory_points", result.victory_points}, {"goals", goals}};
}

/// For each seat that the list took, if the scenario has goals.
DataList by_seat_data(const SideResult& side, const Scenario& scenario) {
    DataList seats;
    for (int at = 0; const Seat& seat : scenario.seats) {
        if (const auto& result = side.goals[at++]; result && scenario.has_goals())
            seats.emplace_back(Record{{"name", seat.name}} + goals_data(*result, seat));
    }
    return seats;
}

Record side_data(const Duel& duel, Side which) {
    const SideResult& side = duel.sides[which];
    const Army& army = *duel.matchup.armies[which];
    const Vocabulary& words = duel.matchup.system->vocabulary();
    Record specials;
    for (std::size_t at = 0; const int special : army.specials) {
        const SpecialRule& rule = duel.matchup.catalogue->specials[special];
        const Estimate& uses = side.special_uses[at++];
        if (!rule.only_includes()) specials.emplace_back(rule.name, uses);
    }
    DataList lines;
    for (std::size_t at = 0; at < army.lines.size(); ++at) {
        const Line& line = army.lines[at];
        const LineResult& did = side.lines[at];
        lines.emplace_back(Record{{"name", line.unit.name},
                                  {"count", line.count},
                                  {"points", line.points},
                                  {"leader", line.leader},
                                  {"dealt", did.dealt},
                                  {"kills", did.kills},
                                  {"suffered", did.suffered},
                                  {"lost", did.lost}});
    }
    Names unused;
    for (const int ability : side.unused_abilities) unused.push_back(words.abilities[ability].key);
    return {{"name", army.name},
            {"points", army.points},
            {"size", army.size},
            {"wins", side.wins},
            {"win_rate", side.win_rate},
            {"score", side.score},
            {"commander_range", side.score_range},
            {"casualties_commander_range", side.casualties_range},
            {"casualties", distribution_data(side.casualties)},
            {"casualties_in_wins", distribution_data(side.casualties_in_wins)},
            {"points_lost", points_data(side.points_lost)},
            {"points_lost_in_wins", points_data(side.points_lost_in_wins)},
            {"leader_lost", side.leader_lost},
            {"losses_by_cause", by_term(words.causes, side.losses_by_cause)},
            {"measures", by_term(words.measures, side.measures)},
            {"abilities", by_term(words.abilities, side.ability_uses)},
            {"unused_abilities", unused},
            {"specials", specials},
            {"unused_specials", side.unused_specials},
            {"by_seat", by_seat_data(side, *duel.matchup.scenario)},
            {"learned", side.lesson ? Data{lesson_data(*side.lesson)} : Data{}},
            {"lines", lines},
            {"notes", army.notes}};
}

} // namespace

Record character_data(const Character& character, const Scenario& scenario,
                      const Vocabulary& words) {
    DataList seats;
    for (int seat = 0; seat < 2; ++seat) {
        const SeatResult& did = character.seats[seat];
        seats.emplace_back(Record{{"name", scenario.seats[seat].name},
                                  {"wins", did.wins},
                                  {"win_rate", did.win_rate},
                                  {"score", did.score},
                                  {"first_list_score", did.first_list_score}} +
                           goals_data(did.goals, scenario.seats[seat]));
    }
    const auto turns = transformed(character.by_turn, [](const TurnResult& each) {
        return Record{{"turn", each.turn}, {"casualties", each.casualties}, {"over", each.over}};
    });
    return {{"draws", character.draws},
            {"draw_rate", character.draw_rate},
            {"seats", seats},
            {"endings", by_term(words.endings, character.ending_counts)},
            {"ending_rates", by_term(words.endings, character.endings)},
            {"turns", distribution_data(character.turns)},
            {"by_turn", turns},
            {"deciding_turn", character.deciding_turn()},
            {"without_attack", character.without_attack},
            {"first_initiative_score", character.first_initiative_score},
            {"comebacks", character.comebacks},
            {"routs", character.walkovers}};
}

Record duel_data(const Duel& duel) {
    const Matchup& matchup = duel.matchup;
    const Vocabulary& words = matchup.system->vocabulary();
    const Record result{{"scenario", matchup.scenario->name},
                        {"battles", duel.battles},
                        {"verdict", verdict_key(duel.verdict)},
                        {"commander_range", duel.sides[0].score_range},
                        {"unpractised_score", duel.unpractised_score},
                        {"mostly_draws", duel.mostly_draws},
                        {"lopsided_table", duel.lopsided_table},
                        {"sides", DataList{side_data(duel, 0), side_data(duel, 1)}}};
    const Record examples{{"typical", duel.examples.typical},
                          {"rout", duel.examples.crushing_win},
                          {"upset", duel.examples.upset}};
    return result + character_data(duel.character, *matchup.scenario, words) +
           Record{{"examples", examples}};
}

} // namespace muster::report
