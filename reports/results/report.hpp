#pragma once

#include "reports/page.hpp"
#include "sim/studies/report.hpp"

namespace muster::report {

Page page_of(const ReportStudy& study);

/// A finding in a designer's words.
Findings::Item words_for(const Finding& finding, const ReportStudy& study);
Record finding_data(const Finding& finding, const ReportStudy& study);

/// "commander=bold" as "bold commanders", and "scenario=open-field" as "open-field".
std::string condition_text(const std::string& condition);

} // namespace muster::report
