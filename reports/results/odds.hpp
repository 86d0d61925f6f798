#pragma once

#include "reports/page.hpp"
#include "sim/studies/odds.hpp"

namespace muster::report {

Page page_of(const OddsStudy& study);

} // namespace muster::report
