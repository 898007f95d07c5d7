#include "app/measure/uneven/line_search.h"

#include "app/data/plane.h"
#include "app/data/quantile.h"
#include "app/measure/signal/fitting.h"
#include "app/measure/signal/prominence.h"
#include "app/measure/signal/signal_peaks.h"

#include <Eigen/Dense>
#include <bit>
#include <numbers>

namespace phasor {
namespace {

constexpr double fewestCycles = 1.5; ///< in the record; fewer are a trend
constexpr double listedFalseAlarm = 0.01;
/// Surveys of up to this many points are searched far above their mean rate.
constexpr std::size_t largestSurvey = 5000;

std::size_t searchedLength(const Observations& seen) {
    std::vector<double> steps;
    bool isOnGrid = seen.places.front() == std::round(seen.places.front());
    for (std::size_t i = 1; i < seen.size(); ++i) {
        isOnGrid &= seen.places[i] == std::round(seen.places[i]);
        if (seen.places[i] > seen.places[i - 1])
            steps.push_back(seen.places[i] - seen.places[i - 1]);
    }
    if (isOnGrid || steps.empty())
        return seen.span;
    const auto span = static_cast<double>(seen.span);
    const auto count = static_cast<double>(seen.size());
    const double wanted = std::max(
        span / medianOf(steps),
        seen.size() <= largestSurvey ? std::max(100 * count, std::min(1000 * count, 0x1p17)) : 0);
    return static_cast<std::size_t>(std::clamp(wanted, span, std::max(0x1p19, 4 * span)));
}

} // namespace

bool isSurvey(const Observations& seen) {
    const auto places = arrayOf(seen.places);
    const Eigen::ArrayXd steps = places.tail(places.size() - 1) - places.head(places.size() - 1);
    return seen.size() <= largestSurvey && searchedLength(seen) > seen.span &&
           (steps / steps.mean() - 1).square().mean() > 0.11;
}

double FittedLine::at(double place) const {
    return (amplitude * std::polar(1.0, 2 * std::numbers::pi * frequency * place)).real();
}

LineSearch::LineSearch(const Observations& seen, Job& job)
    : m_seen(seen), m_length(searchedLength(seen)), m_residual(seen.values) {
    m_padding = m_length > 1 << 19 ? 2 : 4;
    measureWindow(job);
    // Where all times lie on a grid, nothing above half its rate can be told from what is below.
    const auto isReplica = [](std::complex<double> value) { return std::abs(value) > 0.9; };
    const auto first =
        m_window.begin() + static_cast<std::ptrdiff_t>(seen.span * m_padding * 9 / 10);
    for (auto crest = std::find_if(first, m_window.end(), isReplica);
         m_length > seen.span && crest != m_window.end();
         crest = std::find_if(crest + 1, m_window.end(), isReplica)) {
        const double bin = static_cast<double>(crest - m_window.begin());
        const auto coherence = [&](double at) {
            std::complex<double> sum;
            for (const double place : seen.places)
                sum += std::polar(1.0, 2 * std::numbers::pi * at * place /
                                           static_cast<double>(seen.span * m_padding));
            return std::abs(sum) / static_cast<double>(seen.size());
        };
        if (coherence(maximise(bin - 1, bin + 1, coherence)) > 0.98)
            m_length = std::max<std::size_t>(seen.span, std::lround(bin / m_padding));
        if (m_length * m_padding <= static_cast<std::size_t>(bin) + m_padding ||
            m_length == seen.span)
            break;
    }
    m_trend[0] = m_residual.front(); // so that a baseline costs no digits
    arrayOf(m_residual) -= m_trend[0];
    fit(0, 1, m_residual, m_trend);
}

void LineSearch::measureWindow(Job& job) {
    const std::vector<double> shares(m_seen.size(), 1 / static_cast<double>(m_seen.size()));
    m_window = m_seen.transform(shares, static_cast<double>(m_seen.span * m_padding),
                                m_length * m_padding, job);
}

Eigen::Vector3d LineSearch::trendTerms(double place) const {
    const double along = 2 * place / static_cast<double>(m_seen.span) - 1;
    return {1, m_seen.size() >= 12 ? along : 0, m_seen.size() >= 24 ? along * along : 0};
}

double LineSearch::trendAt(double place) const {
    return m_trend.dot(trendTerms(place));
}

void LineSearch::add(const FittedLine& line, double sign, std::vector<double>& values) const {
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] += sign * line.at(m_seen.places[i]);
}

FittedLine LineSearch::fit(double frequency, int rounds, std::vector<double>& values,
                           Eigen::Vector3d& trend) const {
    using Terms = Eigen::Vector<double, 6>;
    const auto span = static_cast<double>(m_seen.span);
    FittedLine line{frequency};
    Terms solved = Terms::Zero();
    // Gauss and Newton's method. The first and the last round leave the frequency alone.
    for (int round = 0; round < rounds; ++round) {
        const bool moves = round > 0 && round + 1 < rounds;
        const double phase = std::arg(line.amplitude);
        const std::complex<double> slope =
            moves ? std::polar(1.0, phase + std::numbers::pi / 2) : 0;
        Eigen::Matrix<double, 6, 6> normal =
            Eigen::Matrix<double, 6, 6>::Identity() * 1e-9 * static_cast<double>(values.size());
        Terms moments = Terms::Zero();
        for (std::size_t i = 0; i < values.size(); ++i) {
            const double place = m_seen.places[i];
            const std::complex<double> turn = std::polar(
                frequency > 0 ? 1.0 : 0.0, 2 * std::numbers::pi * line.frequency * place);
            Terms terms;
            terms << trendTerms(place), turn.real(), -turn.imag(),
                (slope * turn).real() * (place / span - 0.5);
            normal += terms * terms.transpose();
            moments += terms * values[i];
        }
        solved = normal.ldlt().solve(moments);
        line.amplitude = {solved[3], solved[4]};
        if (moves && std::abs(line.amplitude) > 0) {
            const double radians = std::clamp(solved[5] / std::abs(line.amplitude), -1.0, 1.0);
            line.frequency += radians / (2 * std::numbers::pi * span);
            line.amplitude *= std::polar(1.0, -radians / 2);
        }
    }
    trend += solved.head<3>();
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] -= solved.head<3>().dot(trendTerms(m_seen.places[i])) + line.at(m_seen.places[i]);
    return line;
}

Spectrum LineSearch::periodogramOf(const std::vector<double>& values, Job& job) const {
    const auto count = static_cast<double>(values.size());
    const auto span = static_cast<double>(m_seen.span);
    const auto sums = m_seen.transform(values, span * m_padding, m_length * m_padding / 2, job);
    Spectrum spectrum{
        .magnitudes = std::vector<float>(sums.size()),
        .options = {.window = {Window::Type::Rect}, .segment = m_length, .padding = m_padding},
        .rate = static_cast<double>(m_length) / span,
        .noiseBandwidth = 1 / span};
    // The variance that a sinusoid and a level explain together (Zechmeister and Kürster 2009).
    for (std::size_t k = 1; k < sums.size(); ++k) {
        constexpr double steadying = 1e-4;
        const std::complex<double> once = m_window[k];
        const std::complex<double> twice = m_window[2 * k];
        const double cc = (1 + twice.real()) / 2 - once.real() * once.real() + steadying;
        const double ss = (1 - twice.real()) / 2 - once.imag() * once.imag() + steadying;
        const double cs = twice.imag() / 2 - once.real() * once.imag();
        const double c = sums[k].real() / count;
        const double s = sums[k].imag() / count;
        spectrum.magnitudes[k] = static_cast<float>(std::sqrt(
            std::max(0.0, (ss * c * c + cc * s * s - 2 * cs * c * s) / (cc * ss - cs * cs) / 2)));
    }
    return spectrum;
}

/// Of crests that the bins show to be about as high, the one that fits best; or the lowest of those
/// that fit as well as noise lets one tell.
double LineSearch::bestFitting(const Spectrum& spectrum, std::span<const std::size_t> crests,
                               const std::vector<double>& values) const {
    const std::size_t most =
        std::min<std::size_t>(crests.size(), values.size() <= largestSurvey ? 12 : 3);
    std::vector<std::pair<double, double>> fits;
    double least = INFINITY;
    for (const std::size_t bin : crests.first(most)) {
        if (spectrum.magnitudes[bin] < 0.88 * spectrum.magnitudes[crests.front()])
            break;
        std::vector<double> rest = values;
        Eigen::Vector3d trend = m_trend;
        const double frequency = fit(spectrum.frequency(bin), 5, rest, trend).frequency;
        least = std::min(least, fits.emplace_back(frequency, arrayOf(rest).square().sum()).second);
    }
    std::ranges::sort(fits);
    const double tolerated = least * (1 + 2 / static_cast<double>(values.size()));
    return std::ranges::find_if(fits, [&](const auto& one) { return !(one.second > tolerated); })
        ->first;
}

/// Judges a line by the noise that is left around it once it has gone.
bool LineSearch::accept(FittedLine line, Job& job) {
    std::vector<double> rest = m_residual;
    Eigen::Vector3d trend = m_trend;
    line = fit(line.frequency, 4, rest, trend);
    const auto count = static_cast<double>(rest.size());
    const double before = arrayOf(m_residual).square().mean();
    const double explained = std::max(0.0, before - arrayOf(rest).square().mean());
    const double freedom = count - 3 * static_cast<double>(m_lines.size()) - 6;
    // Where the times cannot tell a sinusoid from the trend, its fit may be of any height.
    if (freedom < 2 || std::norm(line.amplitude) > 40 * explained ||
        line.frequency * static_cast<double>(m_seen.span) < fewestCycles)
        return false;
    const Spectrum left = periodogramOf(rest, job);
    line.falseAlarm = ProminenceTest(left).falseAlarmOf(
        left.nearestBin(line.frequency), std::sqrt(explained / 2 * freedom / count), freedom / 2);
    if (!(line.falseAlarm < listedFalseAlarm))
        return false;
    m_residual = std::move(rest);
    m_trend = trend;
    m_lines.push_back(line);
    if (m_seen.size() <= largestSurvey || std::has_single_bit(m_lines.size()))
        refitLines();
    return true;
}

/// Each line was fitted with the later ones still in the data.
void LineSearch::refitLines() {
    for (int sweep = 0; m_lines.size() > 1 && sweep < (m_seen.size() <= largestSurvey ? 3 : 1);
         ++sweep)
        for (FittedLine& line : m_lines) {
            add(line, 1, m_residual);
            const FittedLine better = fit(line.frequency, 3, m_residual, m_trend);
            line = {better.frequency, better.amplitude, line.falseAlarm};
        }
}

std::vector<FittedLine> LineSearch::findLines(Job& job) {
    constexpr std::size_t mostLines = 20;
    constexpr std::size_t mostDoubtful = 6;
    const auto span = static_cast<double>(m_seen.span);
    const double rounding = std::max(1e-5 * std::sqrt(arrayOf(m_residual).square().mean()),
                                     1e-8 * (std::abs(m_trend[1]) + std::abs(m_trend[2])) +
                                         1e-12 * std::abs(m_trend[0]));
    // Crests that coloured noise could have made are set aside too, as they also have aliases.
    std::vector<FittedLine> doubtful;
    while (m_lines.size() < mostLines && doubtful.size() < 2 * mostDoubtful) {
        job.report(static_cast<double>(m_lines.size() + doubtful.size()) /
                   (mostLines + mostDoubtful));
        std::vector<double> rest = m_residual;
        Eigen::Vector3d trend = m_trend;
        for (const FittedLine& line : doubtful)
            fit(line.frequency, 1, rest, trend);
        const Spectrum spectrum = periodogramOf(rest, job);
        std::vector<std::size_t> crests = localMaxima(spectrum, 2000);
        const ProminenceTest prominence(spectrum);
        const double white = arrayOf(rest).square().mean() / static_cast<double>(rest.size());
        const bool isWhite =
            crests.empty() ||
            std::pow(spectrum.magnitudes[crests.front()], 2) <
                white * std::min(std::log(m_length), static_cast<double>(rest.size()) / 8);
        std::erase_if(crests, [&](std::size_t bin) {
            const auto isBeside = [&](const FittedLine& line) {
                return std::abs(line.frequency - spectrum.frequency(bin)) * span < 1;
            };
            return spectrum.magnitudes[bin] <= rounding || std::ranges::any_of(m_lines, isBeside) ||
                   std::ranges::any_of(doubtful, isBeside) ||
                   ((isWhite || doubtful.size() >= mostDoubtful) && !prominence.isLine(bin));
        });
        if (crests.empty())
            break;
        if (const FittedLine line{bestFitting(spectrum, crests, rest)}; !accept(line, job))
            doubtful.push_back(line);
    }
    // The lines that came later were part of the noise when these were judged.
    for (std::size_t i = 0; !m_lines.empty() && m_lines.size() < mostLines && i < doubtful.size();
         ++i)
        accept(doubtful[i], job);
    refitLines();
    return m_lines;
}

} // namespace phasor
