#include "sim/statistics/matrix.hpp"

#include <numeric>

namespace muster {

double dot(const Vector& a, const Vector& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Vector add_scaled(Vector from, const Vector& direction, double length) {
    for (std::size_t at = 0; at < from.size(); ++at) from[at] += length * direction[at];
    return from;
}

Vector solve_symmetric(const Vector& matrix, const Vector& right) {
    return column_in(Factors{as_matrix(matrix, std::ssize(right))}.solve(as_matrix(right)));
}

Vector line_search(const Vector& from, const Vector& direction,
                   const std::function<double(const Vector&)>& cost) {
    constexpr int most_halvings = 20;
    const double now = cost(from);
    for (int halvings = 0; halvings < most_halvings; ++halvings) {
        Vector candidate = add_scaled(from, direction, std::ldexp(1.0, -halvings));
        if (cost(candidate) < now) return candidate;
    }
    return from;
}

} // namespace muster
