#pragma once

#include "reports/front_end.hpp"
#include "reports/page.hpp"
#include "sim/statistics/advice.hpp"
#include "sim/statistics/firmness.hpp"

// What every result shares: the keys that open its data, and the note on what it rests on.
namespace muster::report {

/// The program's version, such as "2.0.0".
std::string version();

/// A page whose data has `format`, `command` and `run`. It warns if the run was cut short.
Page begin_page(const std::string& command, std::string title, const Basis& basis = {});

/// The same for a study, with the title "`subject`, in encounter: 1,000 battles".
Page begin_study(const std::string& command, const std::string& subject, const Basis& basis);

/// Ends a page with where its numbers come from, the rulings in force, the commanders and the seed.
void add_basis(Page& page, const Basis& basis);

/// "balanced commanders", or "bold against cautious"
std::string commanders_text(const Inputs& inputs);

/// "encounter and open-field"
std::string scenarios_text(const Inputs& inputs);

/// The names as a list, which ends "and 5 more" if there are well over `most`.
std::string some_of(Names names, std::size_t most, std::string_view last_word = "and");

/// The word as a shell must be given it, to get back the very same bytes.
std::string shell_word(const std::string& word);

/// Names for lists or troops, with a number added to any that would be alike.
Names distinct(Names names);
inline Names list_names(const Inputs& inputs) { return distinct(names_of(inputs.armies)); }

/// "338", or a dash where there are no points.
std::string points_text(const Army& army);
std::string points_text(const Line& line);

/// Its key in JSON, such as "favours-first".
std::string verdict_key(Verdict verdict);

/// "change", "keep" or "undecided"
std::string advice_key(Advice advice);

/// "firm", "undecided" or "depends"
std::string firmness_key(Firmness firmness);

} // namespace muster::report
