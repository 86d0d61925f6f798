#pragma once

#include "sim/statistics/linear.hpp"

#include <Eigen/LU>

// Eigen, for this folder's source files alone. Each further type of matrix or of decomposition
// costs seconds to compile, so a vector is a matrix of one column.
namespace muster {

using Matrix = Eigen::MatrixXd;
using Factors = Eigen::PartialPivLU<Matrix>;

inline Matrix as_matrix(const Vector& values, Eigen::Index columns = 1) {
    Matrix matrix(std::ssize(values) / columns, columns);
    std::copy_n(values.begin(), matrix.size(), matrix.data());
    return matrix;
}

/// Column by column. A matrix that a `Vector` holds row by row is therefore transposed in a
/// `Matrix`.
inline Vector values_in(const Matrix& matrix) {
    return {matrix.data(), matrix.data() + matrix.size()};
}

} // namespace muster
