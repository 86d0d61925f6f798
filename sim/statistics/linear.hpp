#pragma once

#include <functional>
#include <vector>

// The linear algebra that other folders need. Eigen stays behind it, because it is slow to compile.
namespace muster {

using Vector = std::vector<double>;

double dot(const Vector& a, const Vector& b);
/// `from` plus `length` times `direction`.
Vector add_scaled(Vector from, const Vector& direction, double length);

// A matrix is a vector that has its rows one after another.

/// `right` has so many columns.
Vector product(const Vector& left, const Vector& right, std::ptrdiff_t columns);
/// Of a matrix of so many rows.
Vector transposed(const Vector& matrix, std::ptrdiff_t rows);
Vector inverse_of(const Vector& matrix);
/// Solves a symmetric system that is not singular.
Vector solve_symmetric(const Vector& matrix, const Vector& right);
/// The same if it is positive definite, by conjugate gradients. That is far quicker for a large
/// one, and exact enough for a Newton step.
Vector solve_positive(const Vector& matrix, const Vector& right);

/// A step along `direction`, halved until the cost falls. No step, if it never does.
Vector line_search(const Vector& from, const Vector& direction,
                   const std::function<double(const Vector&)>& cost);

} // namespace muster
