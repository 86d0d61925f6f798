#pragma once

#include "reports/page.hpp"
#include "sim/studies/replay.hpp"

namespace muster::report {

Page page_of(const ReplayStudy& study);

} // namespace muster::report
