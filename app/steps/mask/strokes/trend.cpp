#include "app/steps/mask/strokes/trend.h"

#include "gpu/device.h"

#include <Eigen/Cholesky>

#include <optional>

namespace phasor {
namespace {

using Eigen::Index;
using Eigen::MatrixX2d;
using Eigen::MatrixXd;

/// Twice the half spectra of x and of y, laid out as the basis is.
MatrixX2d splitAxes(Trend::Spectrum spectrum) {
    const std::size_t length = spectrum.size();
    MatrixX2d axes(length / 2 * 2, 2);
    for (std::size_t k = 1; k <= length / 2; ++k) {
        const std::complex<double> up = spectrum[k];
        const std::complex<double> down = spectrum[length - k];
        axes(2 * k - 2, 0) = up.real() + down.real();
        axes(2 * k - 1, 0) = up.imag() - down.imag();
        axes(2 * k - 2, 1) = up.imag() + down.imag();
        axes(2 * k - 1, 1) = down.real() - up.real();
    }
    return axes;
}

/// Solves normal equations whose columns differ in scale by many orders, and may be dependent.
MatrixX2d solveScaled(const MatrixXd& gram, const MatrixX2d& moments) {
    const Eigen::VectorXd scale = (gram.diagonal().array() + 1e-300).rsqrt();
    MatrixXd scaled = scale.asDiagonal() * gram * scale.asDiagonal();
    scaled.diagonal().array() += 1e-11;
    MatrixX2d solution = scale.asDiagonal() * moments;
    const Eigen::LLT<MatrixXd> factors(scaled);
    for (Index axis = 0; axis < 2; ++axis)
        solution.col(axis) = factors.solve(Eigen::VectorXd(solution.col(axis)));
    return scale.asDiagonal() * solution;
}

/// The normal equations of a weighted fit, gathered over ranges of rows.
struct NormalEquations {
    explicit NormalEquations(const JumpBasis& jumps)
        : basis(jumps), gram(MatrixXd::Zero(jumps.columns(), jumps.columns())),
          moments(MatrixX2d::Zero(jumps.columns(), 2)) {}

    void add(const MatrixX2d& axes, Index first, const Eigen::VectorXd& weights,
             const Progress& progress) {
        const Index corners = basis.cornerColumns();
        const bool byTransform = basis.repaysTransform(weights.size());
        if (byTransform) {
            if (!device)
                device.emplace(gpu::DeviceOptions{gpu::Engine::Cpu, gpu::ContextSource::Egl});
            gram.bottomRightCorner(corners, corners) +=
                basis.cornerProducts(first, weights, *device);
        }
        const Index summed = basis.columns() - (byTransform ? corners : 0);
        Eigen::VectorXd weighted;
        const auto addBlock = [&](Index row, const JumpBasis::Block& block) {
            for (Index i = 0; i < block.cols(); ++i) {
                weighted = weights.segment(row - first, block.rows()).cwiseProduct(block.col(i));
                for (Index j = 0; j <= i && j < summed; ++j)
                    gram(j, i) = gram(i, j) += weighted.dot(block.col(j));
                for (Index axis = 0; axis < 2; ++axis)
                    moments(i, axis) += weighted.dot(axes.col(axis).segment(row, block.rows()));
            }
        };
        basis.forEachBlock(first, weights.size(), progress, addBlock);
    }

    const JumpBasis& basis;
    MatrixXd gram;
    MatrixX2d moments;
    /// Not the job's: strokes are fitted on several threads, and in double precision on any engine.
    std::optional<gpu::Device> device;
};

} // namespace

void Trend::mask(Spectrum spectrum, std::span<const double> gains,
                 std::span<std::complex<float>> masked, const Progress& progress) const {
    const std::size_t length = spectrum.size();
    masked[0] = spectrum[0];
    for (std::size_t k = 1; k <= length / 2; ++k) {
        masked[k] = spectrum[k] * static_cast<float>(gains[k]);
        masked[length - k] = spectrum[length - k] * static_cast<float>(gains[k]);
    }
    if (m_basis.columns() == 0)
        return;

    // Everything past the mask's first edge counts: a narrow band would be fitted exactly.
    Eigen::VectorXd weights(length);
    double weight = 0;
    for (std::size_t k = 1; k <= length / 2; ++k) {
        weight = std::max(weight, std::abs(gains[0] - gains[k]));
        weights[2 * k - 2] = weights[2 * k - 1] = weight;
    }
    NormalEquations equations(m_basis);
    equations.add(splitAxes(spectrum), 0, weights, progress.part(0, 0.6));
    const MatrixX2d jumps = solveScaled(equations.gram, equations.moments);
    Eigen::VectorXd x(length);
    Eigen::VectorXd y(length);
    const auto sumJumps = [&](Index row, const JumpBasis::Block& block) {
        x.segment(row, block.rows()).noalias() = block * jumps.col(0);
        y.segment(row, block.rows()).noalias() = block * jumps.col(1);
    };
    m_basis.forEachBlock(0, x.size(), progress.part(0.6, 1), sumJumps);

    for (std::size_t k = 1; k <= length / 2; ++k) {
        const double share = (gains[0] - gains[k]) / 2;
        const std::size_t re = 2 * k - 2;
        const std::size_t im = 2 * k - 1;
        masked[k] += std::complex<float>(share * (x[re] - y[im]), share * (x[im] + y[re]));
        if (2 * k < length)
            masked[length - k] +=
                std::complex<float>(share * (x[re] + y[im]), share * (y[re] - x[im]));
    }
}

std::vector<double> Trend::powerAbove(Spectrum spectrum, std::span<const std::size_t> cutoffs,
                                      const Progress& progress) const {
    const MatrixX2d axes = splitAxes(spectrum);
    NormalEquations equations(m_basis);
    std::vector<double> powers(cutoffs.size());
    double total = 0;
    Index end = axes.rows();
    const auto shareFrom = [&](Index row) {
        return 1 - static_cast<double>(row) / static_cast<double>(axes.rows());
    };
    for (std::size_t i = cutoffs.size(); i-- > 0;) {
        const auto first = static_cast<Index>(2 * cutoffs[i]);
        total += axes.middleRows(first, end - first).squaredNorm();
        double explained = 0;
        if (m_basis.columns() > 0) {
            equations.add(axes, first, Eigen::VectorXd::Ones(end - first),
                          progress.part(shareFrom(end), shareFrom(first)));
            explained = solveScaled(equations.gram, equations.moments)
                            .cwiseProduct(equations.moments)
                            .sum();
        }
        // |2X|² + |2Y|² is twice the power of harmonics k and -k together.
        powers[i] = (total - explained) / 2;
        end = first;
    }
    return powers;
}

} // namespace phasor
