#pragma once

#include "reports/figures.hpp"

namespace muster::report {

std::string html_of(const Map& map);

} // namespace muster::report
