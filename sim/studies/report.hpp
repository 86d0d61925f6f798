#pragma once

#include "sim/lists/pricing/field.hpp"
#include "sim/studies/compare.hpp"
#include "sim/studies/fixes/together.hpp"
#include "sim/studies/matrix.hpp"
#include "sim/studies/price.hpp"
#include "sim/training/practice.hpp"

namespace muster {

/// A scenario has too many draws if they are shown to be over this share of its games.
constexpr double many_draws = 0.15;

/// One list counters another if it is shown to score this much more than their ratings predict.
constexpr double least_counter = 0.03;

/// All the lists against each other under one commander in one scenario. Each match-up has pairs
/// of its own, so that their battles can be pooled.
struct Tournament {
    std::string name; ///< the scenario's, or the setting that makes it differ
    std::shared_ptr<const Scenario> scenario;
    Count battles = 0;
    Standings standings;
    Character character;
    /// For each of the vocabulary's abilities, its uses by both sides in an average battle.
    std::vector<double> ability_uses;
    std::optional<CommanderRange> seat_range; ///< of the first seat's score
    std::optional<CommanderRange> initiative_range;
    std::optional<CommanderRange> draws_range;
    Condition condition; ///< that makes it differ, if any does
};

/// Something that the designer should change.
struct Finding {
    enum class Kind : std::uint8_t {
        list,
        matchup,
        troop,
        part,
        seat,
        initiative,
        draws,
        dead_rule
    };

    Kind kind = Kind::list;
    /// A place among the lists, the priced troops or parts, the seats or the abilities.
    int subject = 0;
    int object = 0; ///< the list that a match-up is lost by, or the tournament that shows a flaw
    Estimate measure;
    double severity = 0;                 ///< roughly how far it moves a score
    std::optional<CommanderRange> range; ///< of the measure
    /// Not all the commander's sets of weights show it, so it is not put forward as a finding.
    bool disputed = false;
    /// The list, or the winner of the match-up, is not at the points of the others, and that is
    /// why.
    bool by_cost = false;
    bool is_worst = false; ///< of all the match-ups
    std::optional<Fix> fix;
    std::optional<std::size_t> mended_with; ///< the finding whose fix that is, if it is another
    std::optional<std::size_t> example;     ///< a place in `ReportStudy::examples`
    // The other conditions, by whether it is so under them too.
    std::vector<Condition> holds_under;
    std::vector<Condition> leans_under; ///< it points the same way, but not surely
    std::vector<Condition> fails_under;
    std::vector<Condition> undecided_under;
};

/// One battle to watch.
struct ExampleBattle {
    Matchup matchup;
    std::optional<PerSide<int>> lists; ///< nothing if they were made up, to show a troop or a part
    Count number = 0;
    std::shared_ptr<const Replay> replay;
    std::vector<int> watched; ///< the first list's lines that pay a price which it is to show
};

struct ReportStudy {
    Basis basis;
    Sampling sampling; ///< with its practice settled
    PriceOptions pricing;
    MatrixStudy matrix;
    std::optional<PriceStudy> price;     ///< nothing if the catalogue cannot be priced
    std::optional<CompareStudy> compare; ///< or its troops compared
    std::vector<Problem> omissions;      ///< why not
    std::vector<Tournament> tournaments; ///< one for each scenario
    std::vector<Tournament> elsewhere;   ///< under other commanders and scenarios
    /// The strongest that each faction allows, at the points of the dearest list, and against the
    /// lists.
    std::vector<MeasuredList> best_lists;
    int best_lists_points = 0;
    std::vector<int> dead_abilities; ///< never used in any of `tournaments`
    std::vector<Finding> findings;   ///< most pressing first
    std::vector<Finding> disputed;   ///< what would have been among them
    /// The suggested prices and the fixes that are offered. Nothing, if there are none.
    std::optional<ChangeSet> together;
    /// Those of the findings, and then a typical one of each of the most uneven match-ups.
    std::vector<ExampleBattle> examples;

    /// Of a finding about a troop or a part.
    const Price& price_in(const Finding& finding) const {
        return (finding.kind == Finding::Kind::troop ? price->troops
                                                     : price->parts)[finding.subject];
    }
    /// Its key in the catalogue.
    std::string item_in(const Finding& finding) const {
        return (finding.kind == Finding::Kind::troop ? "troops." : "") + price_in(finding).name;
    }
};

/// `sampling` is for each match-up of two lists. The other parts take their effort from that.
ReportStudy study_report(const Inputs& given, Sampling sampling, Runner& runner,
                         const PriceOptions& pricing = {});

/// Those that `price` needs, to give the prices of a report with this sampling. By default they are
/// its own default.
Count price_battles_for(const Sampling& sampling);

/// Of the middle list, or the cheaper of the middle two.
int typical_points(const Inputs& inputs);
/// Whether the list costs noticeably more than that.
bool is_dear(const Inputs& inputs, int list);

/// The five or so things to change, from all the rest of the study, and any that are disputed.
std::vector<Finding> findings_of(const ReportStudy& study, const Inputs& inputs);

/// Gives each finding a battle that shows it, and does the same for the most uneven match-ups.
void add_examples(ReportStudy& study, Runner& runner);

/// All the match-ups share the battles. Their commanders have practised the same match-ups of
/// `baseline`.
Tournament play_tournament(const Inputs& inputs, int scenario, const Sampling& sampling,
                           Count battles, const Practice& practice, const Inputs& baseline);

} // namespace muster
