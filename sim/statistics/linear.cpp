#include "sim/statistics/matrix.hpp"

#include <Eigen/IterativeLinearSolvers>

#include <numeric>

namespace muster {

double dot(const Vector& a, const Vector& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Vector add_scaled(Vector from, const Vector& direction, double length) {
    for (std::size_t at = 0; at < from.size(); ++at) from[at] += length * direction[at];
    return from;
}

Vector product(const Vector& left, const Vector& right, std::ptrdiff_t columns) {
    if (left.empty() || right.empty()) return {};
    const Eigen::Index inner = std::ssize(right) / columns;
    return values_in(as_matrix(right, inner) * as_matrix(left, std::ssize(left) / inner));
}

Vector transposed(const Vector& matrix, std::ptrdiff_t rows) {
    return values_in(as_matrix(matrix, rows).transpose());
}

Vector inverse_of(const Vector& matrix) {
    const Eigen::Index size = std::lround(std::sqrt(matrix.size()));
    const Matrix identity = Matrix::Identity(size, size);
    return values_in(Factors{as_matrix(matrix, size)}.solve(identity));
}

Vector solve_symmetric(const Vector& matrix, const Vector& right) {
    return values_in(Factors{as_matrix(matrix, std::ssize(right))}.solve(as_matrix(right)));
}

Vector solve_positive(const Vector& matrix, const Vector& right) {
    constexpr double relative_error = 1e-6;
    const Matrix square = as_matrix(matrix, std::ssize(right));
    Eigen::ConjugateGradient<Matrix, Eigen::Lower | Eigen::Upper> solver{square};
    return values_in(solver.setTolerance(relative_error).solve(as_matrix(right)));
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
