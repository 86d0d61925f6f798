#pragma once

#include "reports/front_end.hpp"
#include "reports/page.hpp"
#include "sim/studies/tune.hpp"

namespace muster::report {

Page page_of(const TuneStudy& study, const FrontEnd& front_end);

/// The best list, or the smallest change, and what it scores.
std::string tune_sentence(const TuneStudy& study, const FrontEnd& front_end);
Grid picks_grid(const TuneStudy& study);
Record tune_data(const TuneStudy& study);

/// Where the best list came from, for the `source` of a file that holds it.
std::string tune_source(const TuneStudy& study, const FrontEnd& front_end);

} // namespace muster::report
