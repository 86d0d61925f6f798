#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

// Fits to a table of all against all.
namespace muster {

inline double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

/// log(1 + e^x), without overflow.
inline double softplus(double x) { return std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x))); }

/// Row against column. The two scores of a match-up sum to 1, and the diagonal is a half.
using ScoreTable = std::vector<std::vector<double>>;

/// Bradley-Terry ratings, as log odds that average zero. No score may be 0 or 1.
/// `start` is a guess, or empty.
std::vector<double> bradley_terry(const ScoreTable& scores, const std::vector<double>& start = {});

/// The rating that best explains these scores against opponents of known ratings.
double rating_against(const std::vector<double>& ratings, const std::vector<double>& scores);

/// The shares in which players would bring the lists if each picked the best against the rest.
/// It is a logit equilibrium, which treats scores within half a percentage point as nearly equal,
/// so that equally good lists get like shares whatever the noise. `start` is the answer for a table
/// much like it, or empty.
std::vector<double> equilibrium(const ScoreTable& table, const std::vector<double>& start = {});

} // namespace muster
