#pragma once

#include <functional>
#include <vector>

// The linear algebra that the fits need. Eigen stays behind it, because it is slow to compile.
namespace muster {

using Vector = std::vector<double>;
using Square = std::vector<Vector>; ///< by rows

double dot(const Vector& a, const Vector& b);
Vector times(const Square& matrix, const Vector& vector);
/// `from` plus `length` times `way`.
Vector moved(Vector from, const Vector& way, double length);

/// The matrix must not be singular.
Vector solved(const Square& matrix, const Vector& right);
Square inverted(const Square& matrix);

/// A step along `way`, halved until the cost falls. No step, if it never does.
Vector descended(const Vector& from, const Vector& way,
                 const std::function<double(const Vector&)>& cost);

} // namespace muster
