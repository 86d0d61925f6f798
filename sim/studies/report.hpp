#pragma once

#include "sim/studies/compare.hpp"
#include "sim/studies/matrix.hpp"
#include "sim/studies/price.hpp"

namespace muster {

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
};

/// A change of one line's count, and the list's mean score against the others on fresh seeds.
struct Remedy {
    int line = 0;
    int change = 0;
    int points = 0; ///< the list's, afterwards
    Estimate score;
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
    std::optional<Remedy> remedy;
    Names holds_under; ///< other conditions under which it is surely so too
    Names leans_under; ///< those under which it points the same way, but not surely
    Names fails_under;
    Names undecided_under;
};

struct ReportStudy {
    Basis basis;
    Sampling sampling;
    MatrixStudy matrix;
    std::optional<PriceStudy> price;     ///< nothing if the catalogue cannot be priced
    std::optional<CompareStudy> compare; ///< or its troops compared
    std::vector<Problem> omissions;      ///< why not
    std::vector<Tournament> tournaments; ///< one for each scenario
    std::vector<Tournament> elsewhere;   ///< under other commanders and scenarios
    std::vector<int> dead_abilities;     ///< never used in any of `tournaments`
    std::vector<Finding> findings;       ///< most pressing first
    std::vector<Finding> disputed;       ///< what would have been among them
};

/// `sampling` is for each match-up of two lists. The other parts take their effort from that.
ReportStudy study_report(const Inputs& given, const Sampling& sampling, Runner& runner);

/// The five or so things to change, from all the rest of the study, and any that are disputed.
std::vector<Finding> findings_of(const ReportStudy& study, const Inputs& inputs);

} // namespace muster
