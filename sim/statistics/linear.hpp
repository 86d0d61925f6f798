#pragma once

#include <functional>
#include <vector>

// The linear algebra that the fits need. Eigen stays behind it, because it is slow to compile.
namespace muster {

using Vector = std::vector<double>;
using Square = std::vector<Vector>; ///< by rows

double dot(const Vector& a, const Vector& b);
Vector times(const Square& matrix, const Vector& vector);
/// `from` plus `length` times `direction`.
Vector add_scaled(Vector from, const Vector& direction, double length);

/// The matrix must not be singular.
Vector solved(const Square& matrix, const Vector& right);
/// `poll` is called now and then, and may throw to give up.
Square inverted(const Square& matrix, const std::function<void()>& poll);

/// A step along `direction`, halved until the cost falls. No step, if it never does.
Vector line_search(const Vector& from, const Vector& direction,
                   const std::function<double(const Vector&)>& cost);

} // namespace muster
