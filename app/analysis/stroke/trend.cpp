#include "app/analysis/stroke/trend.h"

#include "app/io/limits.h"

#include <Eigen/Cholesky>

#include <map>
#include <mutex>
#include <numbers>

namespace phasor {
namespace {

using Eigen::Index;
using Eigen::MatrixX2d;
using Eigen::MatrixXd;

MatrixXd makeBasis(std::size_t length, bool open, std::span<const std::size_t> corners) {
    // An odd number leaves the truest curvature. A short stroke has too few points to tell five.
    const Index jumpsAtEnds = length > 128 ? 5 : 3;
    if (const double values = static_cast<double>(length * corners.size()); values > 1e6)
        checkFreeMemory(values * sizeof(double));
    MatrixXd basis(length, (open ? jumpsAtEnds : 0) + static_cast<Index>(corners.size()));
    const double radiansPerBin = 2 * std::numbers::pi / static_cast<double>(length);
    for (std::size_t k = 1; k <= length / 2; ++k) {
        Index column = 0;
        const auto append = [&](std::complex<double> value) {
            basis(2 * k - 2, column) = value.real();
            basis(2 * k - 1, column++) = value.imag();
        };
        // A running sum turns an impulse into a step, a step into a kink, and so on.
        const auto runningSum = radiansPerBin / (1.0 - std::polar(1.0, -radiansPerBin * k));
        auto jump = runningSum;
        for (; open && column < jumpsAtEnds; jump *= runningSum)
            append(jump);
        for (const std::size_t corner : corners)
            append(std::polar(std::norm(runningSum), -radiansPerBin * (k * corner % length)));
    }
    return basis;
}

/// Most open strokes have no corners and one of a few lengths.
std::shared_ptr<const MatrixXd> sharedOpenBasis(std::size_t length) {
    static std::mutex mutex;
    static std::map<std::size_t, std::weak_ptr<const MatrixXd>> bases;
    const std::lock_guard lock(mutex);
    auto basis = bases[length].lock();
    if (!basis)
        bases[length] = basis = std::make_shared<const MatrixXd>(makeBasis(length, true, {}));
    return basis;
}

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
    explicit NormalEquations(Index unknowns)
        : gram(MatrixXd::Zero(unknowns, unknowns)), moments(MatrixX2d::Zero(unknowns, 2)) {}

    void add(const MatrixXd& basis, const MatrixX2d& axes, Index first,
             const Eigen::VectorXd& weights) {
        const Index rows = weights.size();
        Eigen::VectorXd weighted(rows);
        for (Index i = 0; i < basis.cols(); ++i) {
            weighted = weights.cwiseProduct(basis.col(i).segment(first, rows));
            for (Index j = 0; j <= i; ++j)
                gram(j, i) = gram(i, j) += weighted.dot(basis.col(j).segment(first, rows));
            for (Index axis = 0; axis < 2; ++axis)
                moments(i, axis) += weighted.dot(axes.col(axis).segment(first, rows));
        }
    }

    MatrixXd gram;
    MatrixX2d moments;
};

} // namespace

Trend::Trend(std::size_t length, bool open, std::span<const std::size_t> corners) {
    if (!corners.empty())
        m_basis = std::make_shared<const MatrixXd>(makeBasis(length, open, corners));
    else if (open)
        m_basis = sharedOpenBasis(length);
}

void Trend::mask(Spectrum spectrum, std::span<const double> gains,
                 std::span<std::complex<float>> masked) const {
    const std::size_t length = spectrum.size();
    masked[0] = spectrum[0];
    for (std::size_t k = 1; k <= length / 2; ++k) {
        masked[k] = spectrum[k] * static_cast<float>(gains[k]);
        masked[length - k] = spectrum[length - k] * static_cast<float>(gains[k]);
    }
    if (!m_basis)
        return;

    // Everything past the mask's first edge counts: a narrow band would be fitted exactly.
    Eigen::VectorXd weights(length);
    double weight = 0;
    for (std::size_t k = 1; k <= length / 2; ++k) {
        weight = std::max(weight, std::abs(gains[0] - gains[k]));
        weights[2 * k - 2] = weights[2 * k - 1] = weight;
    }
    NormalEquations equations(m_basis->cols());
    equations.add(*m_basis, splitAxes(spectrum), 0, weights);
    const MatrixX2d jumps = solveScaled(equations.gram, equations.moments);
    const Eigen::VectorXd x = *m_basis * jumps.col(0);
    const Eigen::VectorXd y = *m_basis * jumps.col(1);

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

std::vector<double> Trend::powerAbove(Spectrum spectrum,
                                      std::span<const std::size_t> cutoffs) const {
    const MatrixX2d axes = splitAxes(spectrum);
    NormalEquations equations(m_basis ? m_basis->cols() : 0);
    std::vector<double> powers(cutoffs.size());
    double total = 0;
    Index end = axes.rows();
    for (std::size_t i = cutoffs.size(); i-- > 0;) {
        const auto first = static_cast<Index>(2 * cutoffs[i]);
        total += axes.middleRows(first, end - first).squaredNorm();
        double explained = 0;
        if (m_basis) {
            equations.add(*m_basis, axes, first, Eigen::VectorXd::Ones(end - first));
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
