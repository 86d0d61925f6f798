#pragma once

#include "sim/inputs/inputs.hpp"

// A rule system whose truth is known, and whose battles cost a few nanoseconds. A unit is one part
// of `[bodies]` and any of `[gear]`, each with `points` and a hidden `worth`. A part's `factor`
// multiplies the worth of the whole unit. Its `[rules]`:
//   steepness   the log-odds of a win for each unit of log(first list's worth / second's)
//   seat_bonus  the log-odds that the first seat adds
//   draws       the share of battles drawn, whoever plays
//   pairing     whether a pair's two battles share their luck: independent, alike or opposite
namespace muster::synthetic {

/// Every part is priced at its worth.
constexpr std::string_view fair_catalogue = R"(
[bodies]
small = { points = 10, worth = 10 }
middling = { points = 20, worth = 20 }
large = { points = 30, worth = 30 }
[gear]
club = { points = 4, worth = 4 }
shield = { points = 6, worth = 6 }
[troops]
runt = { troop = "small" }
soldier = { troop = "middling+club" }
giant = { troop = "large+club+shield" }
)";

const System& system();

/// `lists` are typed in place, and `settings` are as for `--set`.
Inputs inputs(const Names& lists, const Names& settings = {},
              std::string_view catalogue = fair_catalogue);

/// The first list's expected score.
double true_score(const Matchup& matchup);

} // namespace muster::synthetic
