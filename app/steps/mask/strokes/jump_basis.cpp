#include "app/steps/mask/strokes/jump_basis.h"

#include "gpu/fft.h"

#include <map>
#include <mutex>
#include <numbers>

namespace phasor {
namespace {

/// Keeps a block of the most corners in the processor's cache.
constexpr Eigen::Index blockHarmonics = 128;

/// Harmonic k of an impulse at `sample`.
std::complex<double> impulseAt(std::size_t sample, std::size_t k, std::size_t length) {
    const double radiansPerBin = 2 * std::numbers::pi / static_cast<double>(length);
    return std::polar(1.0, -radiansPerBin * static_cast<double>(k * sample % length));
}

/// A running sum turns an impulse into a step, a step into a kink, and so on. This is what it
/// multiplies harmonic k by.
std::complex<double> runningSum(std::size_t k, std::size_t length) {
    return 2 * std::numbers::pi / static_cast<double>(length) / (1.0 - impulseAt(1, k, length));
}

Eigen::MatrixXd makeEndJumps(std::size_t length) {
    // An odd number leaves the truest curvature. A short stroke has too few points to tell five.
    Eigen::MatrixXd jumps(length, length > 128 ? 5 : 3);
    for (std::size_t k = 1; k <= length / 2; ++k) {
        const std::complex<double> factor = runningSum(k, length);
        std::complex<double> jump = factor;
        for (Eigen::Index column = 0; column < jumps.cols(); ++column, jump *= factor) {
            jumps(2 * k - 2, column) = jump.real();
            jumps(2 * k - 1, column) = jump.imag();
        }
    }
    return jumps;
}

/// Strokes come in only a few lengths.
std::shared_ptr<const Eigen::MatrixXd> sharedEndJumps(std::size_t length) {
    static std::mutex mutex;
    static std::map<std::size_t, std::weak_ptr<const Eigen::MatrixXd>> known;
    const std::lock_guard lock(mutex);
    auto jumps = known[length].lock();
    if (!jumps)
        known[length] = jumps = std::make_shared<const Eigen::MatrixXd>(makeEndJumps(length));
    return jumps;
}

} // namespace

JumpBasis::JumpBasis(std::size_t length, bool open, std::span<const std::size_t> corners)
    : m_length(length), m_ends(open ? sharedEndJumps(length) : nullptr),
      m_corners(corners.begin(), corners.end()) {
    if (corners.empty())
        return;
    m_kink.resize(static_cast<Index>(length / 2));
    for (Index k = 1; k <= m_kink.size(); ++k)
        m_kink[k - 1] = std::norm(runningSum(k, length));
    m_phases.resize(std::min(blockHarmonics, m_kink.size()), cornerColumns());
    for (Index corner = 0; corner < m_phases.cols(); ++corner)
        for (Index k = 0; k < m_phases.rows(); ++k)
            m_phases(k, corner) = impulseAt(corners[corner], k, length);
}

void JumpBasis::forEachBlock(Index first, Index count, const Progress& progress,
                             const std::function<void(Index, const Block&)>& take) const {
    if (m_corners.empty()) {
        if (m_ends)
            take(first, m_ends->middleRows(first, count));
        return;
    }
    const Index ends = columns() - cornerColumns();
    Eigen::MatrixXd block;
    for (Index row = first; row < first + count; row += block.rows()) {
        progress.report(static_cast<double>(row - first) / static_cast<double>(count));
        block.resize(std::min(2 * blockHarmonics, first + count - row), columns());
        if (m_ends)
            block.leftCols(ends) = m_ends->middleRows(row, block.rows());
        for (Index corner = 0; corner < cornerColumns(); ++corner) {
            const std::complex<double> start = impulseAt(m_corners[corner], row / 2 + 1, m_length);
            Eigen::Map<Eigen::ArrayXcd> column(
                reinterpret_cast<std::complex<double>*>(&block(0, ends + corner)),
                block.rows() / 2);
            column = m_phases.col(corner).head(column.size()).array() * start;
            column *= m_kink.segment(row / 2, column.size()).array();
        }
        take(row, block);
    }
}

// Corners differ only in phase, so the product of two depends only on the distance between them.
Eigen::MatrixXd JumpBasis::cornerProducts(Index first, const Eigen::VectorXd& weights,
                                          gpu::Device& device) const {
    std::vector<double> powers(m_length);
    for (Index row = 0; row < weights.size(); row += 2) {
        const Index k = (first + row) / 2 + 1;
        powers[k] = weights[row] * m_kink[k - 1] * m_kink[k - 1];
    }
    const auto byDistance = gpu::rfft(device, std::span<const double>(powers));
    Eigen::MatrixXd products(cornerColumns(), cornerColumns());
    for (Index i = 0; i < products.rows(); ++i)
        for (Index j = 0; j <= i; ++j) {
            const std::size_t apart = m_corners[i] - m_corners[j];
            products(i, j) = products(j, i) = byDistance[std::min(apart, m_length - apart)].real();
        }
    return products;
}

bool JumpBasis::repaysTransform(Index rows) const {
    // In multiplications.
    constexpr double planning = 4e6;
    const auto length = static_cast<double>(m_length);
    const double summing = 0.5 * static_cast<double>(rows * cornerColumns() * cornerColumns());
    return summing > planning && summing > 2 * length * std::log2(length);
}

} // namespace phasor
