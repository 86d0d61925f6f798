#pragma once

#include "reports/page.hpp"
#include "sim/studies/check.hpp"

namespace muster::report {

Page page_of(const std::vector<CheckedFile>& files);

} // namespace muster::report
