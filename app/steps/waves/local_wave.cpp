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
    const auto& weights = down.weights(cell);
    // One tall cell would leave the other cores idle.
    const int grain = 1 + 2'000'000 / static_cast<int>(weights.size());
    parallelFor(plane.width, grain, [&](Eigen::Index begin, Eigen::Index end) {
        // Four rows at once, as storing the sums costs more than reading the picture.
        for (std::size_t first = 0; first < weights.size(); first += 4) {
            std::array<const float*, 4> rows{};
            std::array<float, 4> real{}, imaginary{}, plain{};
            for (std::size_t i = 0; i < 4; ++i) {
                const std::size_t index = std::min(first + i, weights.size() - 1);
                const int y = down.first(cell) + static_cast<int>(index);
                const double weight = index == first + i ? weights[index] : 0;
                const std::complex<double> factor = weight * std::conj(turns[y]);
                rows[i] = plane.row(y) + begin;
                real[i] = static_cast<float>(factor.real());
                imaginary[i] = static_cast<float>(factor.imag());
                plain[i] = static_cast<float>(weight);
                if (begin == 0)
                    sums.ofOne += factor;
            }
            const auto row = [&](int i) {
                return Eigen::ArrayXf::Map(rows[i], end - begin) - offset;
            };
            const auto add = [&](Eigen::ArrayXf& sum, const std::array<float, 4>& by) {
                sum.segment(begin, end - begin) +=
                    by[0] * row(0) + by[1] * row(1) + by[2] * row(2) + by[3] * row(3);
            };
            add(sums.real, real);
            add(sums.imaginary, imaginary);
            add(sums.plain, plain);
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
