#pragma once

#include "reports/results/pages.hpp"

// The parts that several pages show.
namespace muster::report {

/// The keys of one match-up's result.
Record duel_data(const Duel& duel);
/// The keys that say what kind of game it was.
Record character_data(const Character& character, const Scenario& scenario,
                      const Vocabulary& words);
/// The verdict in one sentence.
std::string verdict_sentence(const Estimate& score, Verdict verdict, const Names& names, Band band);
/// Each side's casualty histogram and its summary.
void add_casualties(Page& page, const Duel& duel, const Names& names);
void add_causes(Page& page, const Duel& duel, const Names& names);
/// When its battles are decided, what a lead is worth, and a chart of the losses turn by turn.
void add_turns(Page& page, const Duel& duel, const Names& names);
Grid turns_grid(const Duel& duel, const Names& names);
/// Maps of where each list's units fall and fire, in each seat that it took.
void add_places(Page& page, const Duel& duel, const Names& names);
/// When all the lists' battles are decided, and the same maps for each seat.
void add_course(Page& page, const Tournament& tournament, const Vocabulary& words);
/// A table of how often a seat's goals are met, with a column for each result under its heading.
void add_goal_table(Page& page, const Seat& seat, const Names& headings,
                    const std::vector<GoalsResult>& results);
/// `lists` and `scenario` are the duel's places in the inputs.
Offers example_replays(const Duel& duel, const Basis& basis, PerSide<int> lists, int scenario,
                       const FrontEnd& front_end);

std::string battle_title(const ReplayStudy& study);
std::string outcome_sentence(const ReplayStudy& study);
Map viewer_of(const Matchup& matchup, const std::shared_ptr<const Replay>& replay);

/// "They do best by keeping their distance: they fire from 34 cm where they fired from 22." It
/// calls a change better only if the gain is shown.
std::string habits_sentence(const Lesson& lesson);
Record lesson_data(const Lesson& lesson);

/// A catalogue's special rules and factions. Each adds a table, and returns its data. `places` are
/// in `Catalogue::specials`.
DataList add_special_rules(Page& page, const Catalogue& catalogue, const std::vector<int>& places);
DataList add_special_rules(Page& page, const Catalogue& catalogue);
DataList add_factions(Page& page, const Catalogue& catalogue);
/// The troops that are unique, or have options of their own.
DataList add_troop_rules(Page& page, const Catalogue& catalogue);

/// All that a checked scenario has, in words and tables. Returns its data.
Record add_scenario(Page& page, const CheckedFile& file);

Record matrix_data(const MatrixStudy& study);

/// Which troop is best for its points, and which worst.
std::string value_sentence(const CompareStudy& study);
/// Warns of the pairs that are mostly drawn, or that cannot meet at equal points.
void warn_of_equal_points(Page& page, const CompareStudy& study);
Record compare_data(const CompareStudy& study);

/// What sets the scale of the prices: "orc-line stays at 31".
std::string scale_text(const PriceStudy& study);
/// Whom the prices are fair for.
std::string player_sentence(const PriceStudy& study);
/// How many prices are wrong, and the worst of them.
std::string mispricing_sentence(const PriceStudy& study, const FrontEnd& front_end);
/// What the suggested prices do for unseen lists.
std::string validation_sentence(const PriceStudy& study);
/// A chart of that.
void add_validation(Page& page, const PriceStudy& study);
/// Sections on the troops, the parts, where the sum of parts is furthest off, and the counters that
/// no price can fix. They are `minor` within a larger report, which has its own table of counters.
void add_price_tables(Page& page, const PriceStudy& study, bool minor, const FrontEnd& front_end);
Record price_data(const PriceStudy& study);
/// What each stat is worth, and the points formula.
void add_stats(Page& page, const PriceStudy& study, const FrontEnd& front_end);
Record stats_data(const std::optional<FormulaStudy>& fitted);
DataList troop_prices_data(const PriceStudy& study);
/// For each kind of condition that was tried, the verdicts and the fair prices under each
/// condition.
std::vector<Grid> firmness_grids(const PriceStudy& study, const std::vector<Price>& prices,
                                 const std::string& noun);
/// What those verdicts mean.
std::string firmness_note(const PriceStudy& study);
/// The answer for `commanders`, `scenarios` and `other`, each null if it was not tried.
Record firmness_data(const Price& price);

/// Of a report's lopsided match-ups.
constexpr std::size_t most_explained = 300;
/// The ids of the report's parts.
std::string duel_id(const Cell& cell);
std::string battle_id(std::size_t battle);
std::string list_id(int list);
/// The most uneven match-ups, each of which has an inset. They include the lopsided ones.
std::span<const Cell> cells_with_duels(const ReportStudy& study);
/// The first are in full, and the rest are shorter, to keep the file small.
std::vector<Inset> duel_insets(const ReportStudy& study, const FrontEnd& front_end);
/// Adds a dialog with the viewer for each of the study's example battles.
void add_example_battles(Page& page, const ReportStudy& study);

/// The keys of a list that a search found.
Record list_data(const MeasuredList& list);

/// Data names a troop or a part by its key, which a program can use.
enum class Naming : std::uint8_t { printed, keys };
/// A finding in a designer's words.
Findings::Item words_for(const Finding& finding, const ReportStudy& study,
                         Naming naming = Naming::printed);
/// Its links to the evidence, and the offers that try its fix.
Links evidence_of(const Finding& finding, const ReportStudy& study);
Offers trials_of(const Finding& finding, const ReportStudy& study, const FrontEnd& front_end);
Record finding_data(const Finding& finding, const ReportStudy& study);
/// "a match-up is typically 4 percentage points from even, where it was 7, and..."
std::string unevenness_text(const Standings& before, const Standings& after);
Record unevenness_data(const Standings& standings);
/// What all the changes do as one set. It adds nothing if there are none.
void add_changes_together(Page& page, const ReportStudy& study, const FrontEnd& front_end);
Data together_data(const ReportStudy& study);
/// The request that makes the report again.
Suggestion report_request(const ReportStudy& study);
/// One sentence on how the favourite of a match-up wins.
std::string explanation_of(const Cell& cell, const ReportStudy& study);
/// The same from a duel alone, which must favour a side.
std::string explanation_of(const Duel& duel, const Names& names);

} // namespace muster::report
