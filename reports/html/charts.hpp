#pragma once

#include "reports/page.hpp"

// Charts as inline SVG. Places across them are percentages, so they fit any width while their
// lettering keeps its size.
namespace muster::report {

std::string html_of(const Histograms& charts);
std::string html_of(const Intervals& chart);
std::string html_of(const HeatMap& chart);
std::string html_of(const Curves& chart);
std::string html_of(const Map& map);

} // namespace muster::report
