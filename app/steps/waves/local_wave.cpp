#include "app/steps/waves/local_wave.h"

#include "app/data/progress.h"

#include <numeric>

namespace phasor {
namespace {

/// Sums down the columns of one row of cells.
struct ColumnSums {
    Eigen::ArrayXf real, imaginary, plain;
    std::complex<double> ofOne; ///< what real and imaginary would hold for a picture of ones
};

ColumnSums sumColumns(Plane plane, const CellAxis& down, int cell,
                      const std::vector<std::complex<double>>& turns) {
    const Eigen::ArrayXf zeros = Eigen::ArrayXf::Zero(plane.width);
    ColumnSums sums{zeros, zeros, zeros};
    // Sums in float keep their precision on a large offset once a sample is taken off.
    const float offset = plane.row(down.first(cell))[0];
    // One tall cell would leave the other cores idle.
    const int grain = 1 + 2'000'000 / static_cast<int>(down.weights(cell).size());
    parallelFor(plane.width, grain, [&](Eigen::Index begin, Eigen::Index end) {
        int y = down.first(cell);
        Eigen::ArrayXf values(end - begin);
        for (const double weight : down.weights(cell)) {
            const std::complex<double> factor = weight * std::conj(turns[y]);
            const std::complex<float> single(factor);
            values = Eigen::ArrayXf::Map(plane.row(y++) + begin, values.size()) - offset;
            sums.real.segment(begin, values.size()) += single.real() * values;
            sums.imaginary.segment(begin, values.size()) += single.imag() * values;
            sums.plain.segment(begin, values.size()) += static_cast<float>(weight) * values;
            if (begin == 0)
                sums.ofOne += factor;
        }
    });
    return sums;
}

std::complex<double> sumCell(const ColumnSums& sums, const CellAxis& across, int cell,
                             const std::vector<std::complex<double>>& turns) {
    std::complex<double> sum;
    std::complex<double> ofOne;
    double mean = 0;
    int x = across.first(cell);
    for (const double weight : across.weights(cell)) {
        const std::complex<double> factor = weight * std::conj(turns[x]);
        sum += factor * std::complex<double>(sums.real[x], sums.imaginary[x]);
        ofOne += factor;
        mean += weight * sums.plain[x++];
    }
    return 2.0 * (sum - mean * ofOne * sums.ofOne);
}

double periodOf(double fx, double fy) {
    return 1 / std::hypot(std::remainder(fx, 1), std::remainder(fy, 1));
}

} // namespace

CellAxis::CellAxis(int length, double period, int most) : m_length(length) {
    const double shortestHop = std::max(1.5 * period, 4.0);
    const int cells = std::clamp(static_cast<int>(length / shortestHop) - 1, 1, most);
    const double hop = length / (cells + 1.0);
    for (int index = 0; index < cells; ++index) {
        const double start = index * hop;
        Cell cell{static_cast<int>(std::lround(start))};
        for (int n = cell.first; n < length && n + 0.5 < start + 2 * hop; ++n)
            cell.weights.push_back(1 - std::cos(std::numbers::pi * (n + 0.5 - start) / hop));
        const double sum = std::accumulate(cell.weights.begin(), cell.weights.end(), 0.0);
        for (double& weight : cell.weights)
            weight /= sum;
        m_cells.push_back(std::move(cell));
    }
}

LocalWave::LocalWave(Plane plane, double fx, double fy, int mostCells)
    : across(plane.width, periodOf(fx, fy), mostCells),
      down(plane.height, periodOf(fx, fy), mostCells),
      amplitudes(static_cast<std::size_t>(across.count()) * down.count()) {
    const auto turnsAcross = carrier(fx, plane.width);
    const auto turnsDown = carrier(fy, plane.height);
    const bool isSmall = static_cast<double>(plane.width) * plane.height < 1e6;
    parallelForEach(down.count(), isSmall ? down.count() : 1, [&](std::size_t row) {
        const ColumnSums sums = sumColumns(plane, down, static_cast<int>(row), turnsDown);
        for (int column = 0; column < across.count(); ++column)
            amplitudes[row * across.count() + column] = sumCell(sums, across, column, turnsAcross);
    });
}

std::vector<std::complex<double>> carrier(double frequency, int length) {
    std::vector<std::complex<double>> turns(length);
    for (int n = 0; n < length; ++n)
        turns[n] = std::polar(1.0, 2 * std::numbers::pi * frequency * n);
    return turns;
}

} // namespace phasor
