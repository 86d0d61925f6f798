#pragma once

#include "reports/front_end.hpp"
#include "reports/results/standings.hpp"

// The requests that lead from a result to its causes.
namespace muster::report {

Offer offer(std::string purpose, const Suggestion& request, const FrontEnd& front_end);

/// With the inputs, the seed and the band that a result rests on, and no command yet.
Suggestion request_like(const Basis& basis);

/// The same with only these of its lists, in this order. Nothing, if a list that a setting changes
/// would come after the second, where no setting reaches.
std::optional<Suggestion> request_with_lists(const Basis& basis, const std::vector<int>& lists);

/// Of two of its lists, in one of its scenarios or in all.
Suggestion duel_request(const Basis& basis, PerSide<int> lists, std::optional<int> scenario = {});
DuelRequests duel_requests(const Basis& basis, const FrontEnd& front_end);

/// Whichever plays all of the request's lists.
Suggestion duel_or_matrix(Suggestion request);

} // namespace muster::report
