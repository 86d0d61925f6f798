#pragma once

#include "reports/page.hpp"
#include "sim/studies/bench.hpp"

namespace muster::report {

Page page_of(const Bench& bench);

} // namespace muster::report
