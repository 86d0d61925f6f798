#pragma once

#include "sim/statistics/linear.hpp"

#include <Eigen/LU>

// Eigen, for this folder's source files alone. Each further type of matrix or of decomposition
// costs seconds to compile, so a vector is a matrix of one column, and LU solves every system.
namespace muster {

using Matrix = Eigen::MatrixXd;
using Factors = Eigen::PartialPivLU<Matrix>;

inline Matrix as_matrix(const Vector& values, Eigen::Index columns = 1) {
    Matrix matrix(std::ssize(values) / columns, columns);
    std::copy(values.begin(), values.end(), matrix.data());
    return matrix;
}

inline Vector column_in(const Matrix& matrix, Eigen::Index column = 0) {
    const double* top = matrix.data() + column * matrix.rows();
    return {top, top + matrix.rows()};
}

} // namespace muster
