#pragma once

#include <functional>
#include <vector>

// The linear algebra that other folders need. Eigen stays behind it, because it is slow to compile.
namespace muster {

using Vector = std::vector<double>;

double dot(const Vector& a, const Vector& b);
/// `from` plus `length` times `direction`.
Vector add_scaled(Vector from, const Vector& direction, double length);

/// Solves a symmetric system that is not singular. `matrix` has its rows one after another.
Vector solve_symmetric(const Vector& matrix, const Vector& right);

/// A step along `direction`, halved until the cost falls. No step, if it never does.
Vector line_search(const Vector& from, const Vector& direction,
                   const std::function<double(const Vector&)>& cost);

} // namespace muster
