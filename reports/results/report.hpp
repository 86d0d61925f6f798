#pragma once

#include "reports/front_end.hpp"
#include "reports/page.hpp"
#include "sim/studies/report.hpp"

namespace muster::report {

Page page_of(const ReportStudy& study, const FrontEnd& front_end);

/// A finding in a designer's words.
Findings::Item words_for(const Finding& finding, const ReportStudy& study,
                         const FrontEnd& front_end);
Record finding_data(const Finding& finding, const ReportStudy& study, const FrontEnd& front_end);

/// "commander=bold" as "bold commanders", and "scenario=open-field" as "open-field".
std::string condition_text(const std::string& condition);

} // namespace muster::report
