#pragma once

#include "reports/front_end.hpp"
#include "reports/page.hpp"
#include "sim/studies/duel.hpp"

namespace muster::report {

Page page_of(const DuelStudy& study, const FrontEnd& front_end);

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
/// `lists` and `scenario` are the duel's places in the inputs.
Commands example_replays(const Duel& duel, const Basis& basis, PerSide<int> lists, int scenario,
                         const FrontEnd& front_end);

} // namespace muster::report
