#include "app/steps/waves/wave_fit.h"

#include "app/steps/waves/wave.h"

#include <Eigen/Cholesky>

namespace phasor {
namespace {

using Amplitude = std::complex<double>;
using Table = std::vector<std::vector<Amplitude>>;

/// [degree][pixel], each with a mean square of 1.
std::vector<std::vector<double>> legendreTable(int degree, int length) {
    std::vector table(degree + 1, std::vector<double>(length));
    for (int n = 0; n < length; ++n) {
        const double t = (2 * n + 1.0) / length - 1;
        double previous = 0;
        double current = 1;
        for (int d = 0; d <= degree; ++d) {
            table[d][n] = current * std::sqrt(2 * d + 1);
            previous = std::exchange(current, ((2 * d + 1) * t * current - d * previous) / (d + 1));
        }
    }
    return table;
}

/// [degree][cell]: each cell's weighted mean of a polynomial times exp(2 pi i frequency n).
Table cellMeans(const CellAxis& axis, int degree, double frequency) {
    const auto polynomials = legendreTable(degree, axis.length());
    const auto turns = carrier(frequency, axis.length());
    Table means(degree + 1, std::vector<Amplitude>(axis.count()));
    for (int d = 0; d <= degree; ++d) {
        for (int cell = 0; cell < axis.count(); ++cell) {
            int n = axis.first(cell);
            for (const double weight : axis.weights(cell)) {
                means[d][cell] += weight * polynomials[d][n] * turns[n];
                ++n;
            }
        }
    }
    return means;
}

/// What the cells measure of one term. A real wave has a mirror partner, which shows in the
/// cells when it is near: around the origin and around the Nyquist frequency.
struct CellResponse {
    CellResponse(const LocalWave& wave, int degree, double fx, double fy)
        : ownX(cellMeans(wave.across, degree, 0)), ownY(cellMeans(wave.down, degree, 0)),
          mirrorX(cellMeans(wave.across, degree, -2 * fx)),
          mirrorY(cellMeans(wave.down, degree, -2 * fy)) {}

    /// Real and imaginary parts alternate.
    Eigen::VectorXd operator()(int degreeX, int degreeY, Amplitude amplitude) const {
        Eigen::VectorXd values(2 * ownX[0].size() * ownY[0].size());
        Eigen::Index index = 0;
        for (std::size_t y = 0; y < ownY[0].size(); ++y) {
            const Amplitude own = amplitude * ownY[degreeY][y];
            const Amplitude mirror = std::conj(amplitude) * mirrorY[degreeY][y];
            for (std::size_t x = 0; x < ownX[0].size(); ++x) {
                const Amplitude value = own * ownX[degreeX][x] + mirror * mirrorX[degreeX][x];
                values[index++] = value.real();
                values[index++] = value.imag();
            }
        }
        return values;
    }

    Table ownX, ownY, mirrorX, mirrorY;
};

/// One real unknown. Those in phase with the mean wave change its strength, the others bend it.
struct Term {
    int degreeX = 0;
    int degreeY = 0;
    bool inPhase = true;
    bool isBorrowed = false; ///< stands for the whole variation of another wave

    int degree() const { return degreeX + degreeY; }
    bool isMean() const { return degree() == 0 && !isBorrowed; }
    int group() const {
        return isBorrowed ? 2 * Wave::maxVariation + 2 : 2 * degree() + (inPhase ? 0 : 1);
    }
};

std::vector<Term> termsFor(const LocalWave& wave, int degree) {
    // A wave that bends more than this is better served by a notch.
    constexpr int mostBend = 4;
    std::vector<Term> terms;
    for (int y = 0; y <= degree && y < wave.down.count(); ++y) {
        for (int x = 0; x + y <= degree && x < wave.across.count(); ++x) {
            terms.push_back({x, y, true});
            if (x + y <= mostBend)
                terms.push_back({x, y, false});
        }
    }
    return terms;
}

/// One over each residual's variance, judged from its own cell and the neighbours.
Eigen::VectorXd weightsFrom(const Eigen::VectorXd& residuals, int columns) {
    // Overlapping cells, and edges that run through several, are not independent.
    constexpr double dependence = 3;
    const auto rows = static_cast<int>(residuals.size() / 2 / columns);
    const double least =
        0.003 * residuals.squaredNorm() / static_cast<double>(residuals.size()) + 1e-12;
    Eigen::VectorXd weights(residuals.size());
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) {
            double sum = 0;
            int count = 0;
            for (int v = std::max(y - 1, 0); v <= std::min(y + 1, rows - 1); ++v) {
                for (int u = std::max(x - 1, 0); u <= std::min(x + 1, columns - 1); ++u) {
                    sum += residuals.segment<2>(2 * (v * columns + u)).squaredNorm();
                    count += 2;
                }
            }
            weights.segment<2>(2 * (y * columns + x))
                .setConstant(1 / (dependence * (sum / count + least)));
        }
    }
    return weights;
}

/// Bayesian least squares in which each group of terms has a prior variance learnt from the data.
/// The data has a mean square of 1.
class ShrunkFit {
public:
    ShrunkFit(const Eigen::MatrixXd& design, const Eigen::VectorXd& data, std::vector<Term> terms,
              int columns)
        : m_terms(std::move(terms)), m_priors(2 * Wave::maxVariation + 3, 1.0) {
        Eigen::VectorXd weights = Eigen::VectorXd::Constant(data.size(), 10);
        for (int round = 0; round < 4; ++round) {
            const Eigen::MatrixXd weighted = weights.cwiseSqrt().asDiagonal() * design;
            Eigen::MatrixXd normal = Eigen::MatrixXd::Zero(design.cols(), design.cols());
            normal.selfadjointView<Eigen::Lower>().rankUpdate(weighted.transpose());
            const Eigen::VectorXd projected = design.transpose() * weights.cwiseProduct(data);
            solve(normal, projected);
            for (int step = 0; round > 0 && step < 3; ++step) {
                learnPriors();
                solve(normal, projected);
            }
            weights = weightsFrom(data - design * m_values, columns);
        }
    }

    double value(std::size_t term) const { return m_values[static_cast<Eigen::Index>(term)]; }

    double variance(std::size_t term) const { return m_variances[static_cast<Eigen::Index>(term)]; }

    int neededDegree() const {
        std::vector<double> evidence(m_priors.size());
        for (std::size_t i = 0; i < m_terms.size(); ++i)
            evidence[m_terms[i].group()] += value(i) * value(i) / variance(i);
        int degree = 0;
        for (const Term& term : m_terms)
            if (evidence[term.group()] > 6 + term.degree())
                degree = std::max(degree, term.degree());
        return degree;
    }

private:
    void solve(Eigen::MatrixXd normal, const Eigen::VectorXd& projected) {
        for (Eigen::Index i = 0; i < normal.rows(); ++i)
            normal(i, i) += 1 / (m_terms[i].isMean() ? 100 : m_priors[m_terms[i].group()]);
        const Eigen::MatrixXd covariance =
            normal.llt().solve(Eigen::MatrixXd::Identity(normal.rows(), normal.rows()));
        m_values = covariance * projected;
        m_variances = covariance.diagonal();
    }

    /// MacKay's update: a group's energy over the number of its terms that the data determines.
    void learnPriors() {
        std::vector<double> energy(m_priors.size());
        std::vector<double> determined(m_priors.size());
        for (std::size_t i = 0; i < m_terms.size(); ++i) {
            const int group = m_terms[i].group();
            energy[group] += value(i) * value(i);
            determined[group] += 1 - variance(i) / m_priors[group];
        }
        for (std::size_t group = 0; group < m_priors.size(); ++group)
            m_priors[group] =
                std::clamp(energy[group] / std::max(determined[group], 1e-6), 1e-12, 1.0);
    }

    std::vector<Term> m_terms;
    std::vector<double> m_priors;
    Eigen::VectorXd m_values;
    Eigen::VectorXd m_variances;
};

} // namespace

void WaveFit::fitUpTo(int degree, Plane plane, const WaveFit* guide) {
    const LocalWave wave(plane, m_fx, m_fy, 31);
    const CellResponse response(wave, degree, m_fx, m_fy);
    std::vector<Term> terms = termsFor(wave, degree);
    const auto slot = [&](const Term& term) {
        return term.degreeY * (m_degree + 1) + term.degreeX;
    };

    const auto rows = static_cast<Eigen::Index>(2 * wave.amplitudes.size());
    Eigen::VectorXd data = Eigen::Map<const Eigen::VectorXd>(
        reinterpret_cast<const double*>(wave.amplitudes.data()), rows);
    for (const Term& term : terms)
        if (term.inPhase)
            data += response(term.degreeX, term.degreeY, m_taken[slot(term)]);
    std::ranges::fill(m_fitted, 0);
    const double scale = data.norm() / std::sqrt(static_cast<double>(rows));
    if (scale == 0)
        return;

    const Amplitude mean(data.dot(response(0, 0, 1)), data.dot(response(0, 0, {0, 1})));
    const auto unit = [turn = std::polar(1.0, std::arg(mean))](const Term& term) {
        return term.inPhase ? turn : turn * Amplitude(0, 1);
    };
    const auto count = std::ssize(terms);
    Eigen::MatrixXd design(rows, count + 1);
    Eigen::VectorXd borrowed = Eigen::VectorXd::Zero(count);
    for (Eigen::Index i = 0; i < count; ++i) {
        design.col(i) = response(terms[i].degreeX, terms[i].degreeY, unit(terms[i]));
        if (guide != nullptr && terms[i].inPhase && !terms[i].isMean())
            borrowed[i] = guide->relativeStrength(terms[i].degreeX, terms[i].degreeY);
    }
    design.col(count) = design.leftCols(count) * borrowed;
    terms.push_back({.isBorrowed = true});
    const ShrunkFit solution(design, data / scale, terms, wave.across.count());
    for (Eigen::Index i = 0; i < count; ++i)
        m_fitted[slot(terms[i])] +=
            scale * (solution.value(i) + borrowed[i] * solution.value(count)) * unit(terms[i]);
    m_neededDegree = solution.neededDegree();
    m_uncertainty = std::sqrt(solution.variance(0)) / std::max(amplitude() / scale, 1e-9);
}

double WaveFit::relativeStrength(int degreeX, int degreeY) const {
    if (degreeX + degreeY > m_degree || amplitude() == 0)
        return 0;
    return (m_fitted[degreeY * (m_degree + 1) + degreeX] / m_fitted.front()).real();
}

void WaveFit::subtract(Plane plane, double share) {
    const int count = m_degree + 1;
    const auto changes = [&](std::size_t i) { return share * m_fitted[i] != m_taken[i]; };
    int used = 0; // degrees in y
    for (std::size_t i = 0; i < m_taken.size(); ++i)
        used = changes(i) ? static_cast<int>(i) / count + 1 : used;
    const auto polynomialsX = legendreTable(m_degree, plane.width);
    const auto polynomialsY = legendreTable(m_degree, plane.height);
    const auto turnsX = carrier(m_fx, plane.width);
    const auto turnsY = carrier(m_fy, plane.height);
    // Every row of the wave is a mix of these, two for each degree in y.
    Raster rows(plane.width, 2 * used);
    for (int j = 0; j < used; ++j) {
        for (int x = 0; x < plane.width; ++x) {
            Amplitude value;
            for (int i = 0; i + j < count; ++i)
                value +=
                    (share * m_fitted[j * count + i] - m_taken[j * count + i]) * polynomialsX[i][x];
            value *= turnsX[x];
            rows.row(2 * j)[x] = static_cast<float>(value.real());
            rows.row(2 * j + 1)[x] = static_cast<float>(value.imag());
        }
    }
    parallelForEach(plane.height, 500'000 / plane.width, [&](std::size_t y) {
        float* row = plane.row(static_cast<int>(y));
        for (int j = 0; j < used; ++j) {
            const std::complex<float> factor(turnsY[y] * polynomialsY[j][y]);
            const float* real = rows.row(2 * j);
            const float* imaginary = rows.row(2 * j + 1);
            for (int x = 0; x < plane.width; ++x)
                row[x] -= factor.real() * real[x] - factor.imag() * imaginary[x];
        }
    });
    for (std::size_t i = 0; i < m_taken.size(); ++i)
        m_taken[i] = share * m_fitted[i];
}

std::complex<double> WaveFit::frequencyError() const {
    if (m_degree == 0 || amplitude() == 0)
        return {};
    // An error of one bin turns the phase by pi from the middle to the edge.
    const auto bins = [&](int slot) {
        return std::sqrt(3.0) * (m_fitted[slot] / m_fitted[0]).imag() / std::numbers::pi;
    };
    return {bins(1), bins(m_degree + 1)};
}

} // namespace phasor
