// Built for this processor, with matrices of fixed size where that is faster.
#include "bench.h"

#include <Eigen/Eigenvalues>

template <int Size> static double play(const problem *task)
{
    using Matrix = Eigen::Matrix<std::complex<double>, Size, Size>;
    const auto d = static_cast<Eigen::Index>(task->size);
    Matrix score = Matrix::Zero(d, d), x = Matrix::Identity(d, d) / static_cast<double>(d + 1);
    Eigen::SelfAdjointEigenSolver<Matrix> solver(d);
    Eigen::Array<double, Size, 1> weights(d);
    double energy = 0, total = 0;
    for (size_t t = 0; t < task->rounds; t++) {
        total += x(0, 0).real();
        const double step =
            add_gradient(task, t, reinterpret_cast<double *>(score.data()), &energy);
        solver.compute(score);
        const double top = std::max(0.0, solver.eigenvalues()[d - 1]);
        weights = (step * (solver.eigenvalues().array() - top)).max(-460).exp();
        weights /= weights.sum() + std::exp(-step * top);
        x.noalias() =
            solver.eigenvectors() * weights.matrix().asDiagonal() * solver.eigenvectors().adjoint();
    }
    return total / static_cast<double>(task->rounds);
}

double eigen_mxl(const problem *task)
{
    return task->size == 2   ? play<2>(task)
           : task->size == 4 ? play<4>(task)
                             : play<Eigen::Dynamic>(task);
}
