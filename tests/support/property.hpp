#pragma once

#include <doctest/doctest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <sstream>
#include <string>
#include <unordered_map>

namespace muster {

/// Tries a RapidCheck property on the same cases in every run. A bare `rc::check` draws a new
/// seed each time, and its failure does not fail the doctest case.
template <typename Property> void check_property(Property property, int cases = 200) {
    rc::detail::TestParams params;
    params.seed = 1;
    params.maxSuccess = cases;
    rc::detail::TestListenerAdapter silent;
    const std::unordered_map<std::string, rc::detail::Reproduce> no_replays;
    const rc::detail::TestResult result =
        rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params, silent, no_replays);
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    CHECK_MESSAGE(result.is<rc::detail::SuccessResult>(), report.str());
}

} // namespace muster
