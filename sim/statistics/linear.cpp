#include "sim/statistics/linear.hpp"

#include "core/transformed.hpp"

#include <Eigen/LU>

#include <numeric>

namespace muster {
namespace {

using Factors = Eigen::PartialPivLU<Eigen::MatrixXd>;

Eigen::Map<const Eigen::VectorXd> view(const Vector& vector) {
    return {vector.data(), std::ssize(vector)};
}

Factors factors_of(const Square& matrix) {
    Eigen::MatrixXd copy(matrix.size(), matrix.size());
    for (Eigen::Index row = 0; row < copy.rows(); ++row) copy.row(row) = view(matrix[row]);
    return Factors{copy};
}

Vector solved_by(const Factors& factors, const Vector& right) {
    const Eigen::VectorXd answer = factors.solve(view(right));
    return {answer.begin(), answer.end()};
}

} // namespace

double dot(const Vector& a, const Vector& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Vector times(const Square& matrix, const Vector& vector) {
    return transformed(matrix, [&](const Vector& row) { return dot(row, vector); });
}

Vector add_scaled(Vector from, const Vector& direction, double length) {
    for (std::size_t at = 0; at < from.size(); ++at) from[at] += length * direction[at];
    return from;
}

Vector solved(const Square& matrix, const Vector& right) {
    return solved_by(factors_of(matrix), right);
}

Square inverted(const Square& matrix, const std::function<void()>& poll) {
    const Factors factors = factors_of(matrix);
    Square inverse = matrix;
    for (std::size_t column = 0; column < matrix.size(); ++column) {
        poll();
        Vector unit(matrix.size());
        unit[column] = 1;
        const Vector answer = solved_by(factors, unit);
        for (std::size_t row = 0; row < matrix.size(); ++row) inverse[row][column] = answer[row];
    }
    return inverse;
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
