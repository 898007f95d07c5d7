#include "app/formats/signals/even_axis.h"

#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/formats/signals/spacing.h"

#include <algorithm>
#include <numeric>

namespace phasor {
namespace {

/// Timing errors under this share of a step change no spectrum visibly.
constexpr double negligibleJitter = 0.01;

/// The step with the fewest digits, in itself or in its rate, within `tolerance` of `step`.
double simplestStep(double step, double tolerance) {
    for (int digits = 1; digits <= 12; ++digits)
        for (const double candidate : {toDigits(step, digits), 1 / toDigits(1 / step, digits)})
            if (std::abs(candidate - step) <= tolerance)
                return candidate;
    return step;
}

} // namespace

EvenAxis::EvenAxis(std::vector<double> positions, const AxisHints& hints, Progress& progress)
    : m_hints(hints), m_positions(std::move(positions)) {
    const auto isUsable = [](double value) {
        return value == 0 || (std::abs(value) < 1e100 && std::abs(value) > 1e-100);
    };
    if (!std::ranges::all_of(m_positions, isUsable) ||
        std::ranges::adjacent_find(m_positions, std::not_equal_to()) == m_positions.end())
        throw Error("the axis column does not advance, or has values missing; choose another with "
                    "--axis-column, or 'none'");
    sortPositions(progress);
    dropDistantStretches(progress);
    m_start = m_positions.front();
    m_count = m_positions.size();
    if (fitEvenGrid(0))
        return;
    if (hints.isCalendar)
        countInMonths();

    const StepSizes steps(m_positions);
    const bool oftenRepeats = steps.repeats * 10 > m_count;
    const double meanStep = (m_positions.back() - m_start) / static_cast<double>(m_count - 1);
    const double singlePrecisionError =
        std::min(largestMagnitude(m_positions) * 0x1p-23, meanStep / 2);
    const double quantum =
        std::max({printedQuantum(m_positions), oftenRepeats ? steps.shortest : 0,
                  hints.isCalendar || std::abs(m_start) > 1e8 ? 0 : singlePrecisionError});
    // Steps of one and two quanta could be rounding or gaps. Only a header can show it is rounding.
    const bool headerAgrees =
        hints.statedStep && std::abs(*hints.statedStep / hints.scale / meanStep - 1) <
                                0.5 / static_cast<double>(m_count) + 1e-5;
    const bool mayHaveGaps = !oftenRepeats && !headerAgrees && steps.longest > 1.6 * steps.median;
    if (mayHaveGaps && fitGridWithGaps(quantum, progress))
        return;
    if (fitEvenGrid(1.5 * quantum)) {
        if (oftenRepeats && m_count - steps.repeats < 20)
            progress.warn("the time stamps have only %1 different values, so the rate is a rough "
                          "estimate; give --rate if you know it",
                          m_count - steps.repeats);
        if (steps.repeats > 0 && !oftenRepeats)
            progress.warn(
                "%1 time stamps repeat; they were taken as rounded, and every row was kept",
                steps.repeats);
        return;
    }
    if (oftenRepeats)
        spreadRepeats(quantum);
    if (!oftenRepeats || !fitGridWithGaps(0, progress))
        resampleEvenly(progress);
}

double EvenAxis::rate() const {
    return toDigits(1 / step(), 14);
}

void EvenAxis::sortPositions(Progress& progress) {
    if (std::ranges::is_sorted(m_positions))
        return;
    m_order.resize(m_positions.size());
    std::iota(m_order.begin(), m_order.end(), 0);
    if (std::is_sorted(m_positions.rbegin(), m_positions.rend())) {
        std::ranges::reverse(m_order);
        std::ranges::reverse(m_positions);
        progress.warn("the axis runs backwards, so the rows were reversed");
        return;
    }
    std::size_t backwards = 0;
    for (std::size_t i = 1; i < m_positions.size(); ++i)
        backwards += m_positions[i] < m_positions[i - 1];
    std::ranges::stable_sort(
        m_order, [&](std::size_t a, std::size_t b) { return m_positions[a] < m_positions[b]; });
    std::ranges::sort(m_positions);
    progress.warn("the axis steps backwards in %1 places, so the rows were sorted by it",
                  backwards);
}

/// Bridging a pause many times longer than the data would leave little but the bridge.
void EvenAxis::dropDistantStretches(Progress& progress) {
    constexpr std::size_t fewestToJudge = 16;
    for (int round = 0; round < 4 && m_positions.size() >= fewestToJudge; ++round) {
        std::size_t after = 1;
        for (std::size_t i = 2; i < m_positions.size(); ++i)
            if (m_positions[i] - m_positions[i - 1] > m_positions[after] - m_positions[after - 1])
                after = i;
        const double pause = m_positions[after] - m_positions[after - 1];
        const bool keepFirst = 2 * after >= m_positions.size();
        const auto first = static_cast<std::ptrdiff_t>(keepFirst ? 0 : after);
        const auto last = static_cast<std::ptrdiff_t>(keepFirst ? after : m_positions.size());
        const bool isStrayStamp = m_positions.size() - (last - first) <= 2;
        if (pause < (isStrayStamp ? 0.5 : 0.9) * (m_positions.back() - m_positions.front()) ||
            m_positions[first] == m_positions[last - 1])
            return;
        progress.warn("a gap of %1 dwarfs the data, so the %2 rows on its shorter side are left "
                      "out of views and spectra, and are filtered by themselves",
                      distance(pause), m_positions.size() - (last - first));
        if (m_order.empty()) {
            m_order.resize(m_positions.size());
            std::iota(m_order.begin(), m_order.end(), 0);
        }
        const auto from = keepFirst ? last : 0;
        const auto to = keepFirst ? std::ssize(m_order) : first;
        distant.push_back({{m_order.begin() + from, m_order.begin() + to},
                           {m_positions.begin() + from, m_positions.begin() + to}});
        m_order = {m_order.begin() + first, m_order.begin() + last};
        m_positions = {m_positions.begin() + first, m_positions.begin() + last};
    }
}

void EvenAxis::countInMonths() {
    constexpr double month = secondsPerYear / 12;
    const bool isMonthly = std::ranges::all_of(m_positions, [&](double position) {
        return std::abs(std::remainder(position - m_start, month)) < 4.5 * secondsPerDay;
    });
    if (isMonthly && StepSizes(m_positions).shortest >= 27 * secondsPerDay)
        for (double& position : m_positions)
            position = m_start + std::round((position - m_start) / month) * month;
}

bool EvenAxis::fitEvenGrid(double tolerance) {
    const auto steps = static_cast<double>(m_count - 1);
    const double span = m_positions.back() - m_start;
    const double noise = largestMagnitude(m_positions) * 0x1p-51;
    const auto ticked = tolerance > 0 ? stepBetweenTicks(m_positions) : std::nullopt;
    const double step = ticked ? *ticked : leastSquaresStep(m_positions, span / steps);
    const double spread = scatterAboutLine(m_positions, step);
    if (spread > std::max({tolerance, negligibleJitter * step, 2 * noise}))
        return false;
    const double slack =
        std::max(noise, std::min(ticked ? step / 2 : spread / 4, 2e-4 * span)) / steps;
    const double stated = m_hints.statedStep.value_or(0) / m_hints.scale;
    m_step = stated > 0 && std::abs(stated - step) <= slack ? stated : simplestStep(step, slack);
    m_positions = std::vector<double>();
    return true;
}

bool EvenAxis::fitGridWithGaps(double quantum, Progress& progress) {
    const StepSizes steps(m_positions);
    for (double step : {steps.median, steps.shortest}) {
        // Any stamps roughly fit a fine enough grid, and a handful fit almost any.
        const bool onTrial = step != steps.median || m_count < 16;
        std::vector<double> indices = gridIndices(m_positions, step);
        double worst = 0;
        std::size_t singles = 0;
        std::size_t repeats = 0;
        for (std::size_t i = 1; i < m_count; ++i) {
            worst = std::max(worst, std::abs(m_positions[i] - m_start - indices[i] * step));
            singles += indices[i] - indices[i - 1] == 1;
            repeats += indices[i] == indices[i - 1];
        }
        const double count = indices.back() + 1;
        const double missing = count - static_cast<double>(m_count - repeats);
        const bool exact =
            worst <= std::max(negligibleJitter * step, quantum < 0.45 * step ? quantum : 0);
        // Resampling would lose all that happens within a burst.
        const bool comesInBursts = exact && !onTrial && singles * 10 > m_count * 9;
        if (!(exact || (worst <= 0.25 * step && !onTrial)) || missing < 1 ||
            singles * 4 < m_count - 1 ||
            count > std::max(12.0 * static_cast<double>(m_count), comesInBursts ? 0x1p22 : 0))
            continue;
        m_count = static_cast<std::size_t>(count);
        m_step = exact ? simplestStep(step,
                                      (worst / 4 + largestMagnitude(m_positions) * 0x1p-51) / count)
                       : step;
        for (std::size_t i = 0; exact && i < indices.size(); ++i)
            m_positions[i] = m_start + indices[i] * m_step;
        progress.warn("gaps in the axis were filled by interpolation: %1 of %2 samples (%3%) were "
                      "missing, and the longest step was %4",
                      roundedNumber(missing, 9), roundedNumber(count, 9),
                      roundedNumber(100 * missing / count, 2), distance(steps.longest));
        if (repeats > 0)
            progress.warn("%1 rows that repeat a time stamp are left out of views and spectra",
                          repeats);
        return true;
    }
    return false;
}

void EvenAxis::resampleEvenly(Progress& progress) {
    const StepSizes steps(m_positions);
    m_step = (m_positions.back() - m_start) / static_cast<double>(m_count - 1);
    progress.warn("the samples are unevenly spaced (steps of %1 to %2). Spectra use their own "
                  "times; for all else they were resampled "
                  "linearly to an even step of %3",
                  distance(steps.repeats > 0 ? 0 : steps.shortest), distance(steps.longest),
                  distance(m_step));
}

/// Rows that share a stamp were taken one after another within that tick of the clock.
void EvenAxis::spreadRepeats(double quantum) {
    for (auto first = m_positions.begin(); first != m_positions.end();) {
        const auto last = std::upper_bound(first, m_positions.end(), *first);
        const double tick = last == m_positions.end() ? quantum : std::min(quantum, *last - *first);
        const double step = tick / static_cast<double>(last - first);
        for (double i = 0; first != last; ++first, ++i)
            *first += i * step;
    }
}

QString EvenAxis::distance(double printed) const {
    const double value = printed * m_hints.scale;
    if (m_hints.unit == "s" && value >= secondsPerDay)
        return Text::tr("%1 days", roundedNumber(value / secondsPerDay));
    return withUnit(value, m_hints.unit);
}

std::vector<double> EvenAxis::places() const {
    std::vector<double> all = m_positions;
    for (double& place : all) {
        place = (place - m_start) / m_step;
        place = std::abs(place - std::round(place)) < 1e-6 ? std::round(place) : place;
    }
    return all;
}

std::vector<double> EvenAxis::resampled(std::vector<double> values) const {
    if (m_positions.empty())
        return values;
    checkSampleCount(static_cast<double>(m_count));
    checkFreeMemory(12.0 * static_cast<double>(m_count));
    std::vector<double> even(m_count);
    std::size_t right = 1;
    for (std::size_t i = 0; i < m_count; ++i) {
        const double position = m_start + static_cast<double>(i) * m_step;
        while (right + 1 < m_positions.size() && m_positions[right] < position)
            ++right;
        const double width = m_positions[right] - m_positions[right - 1];
        const double share = width > 0 ? (position - m_positions[right - 1]) / width : 0;
        even[i] = std::lerp(values[right - 1], values[right], std::clamp(share, 0.0, 1.0));
    }
    // Where readings are far denser than the grid, one of them would alias, and their mean does
    // not.
    constexpr std::size_t dense = 6;
    for (std::size_t i = 1, first = 0, last = 0; i + 1 < m_count; ++i) {
        const double position = m_start + static_cast<double>(i) * m_step;
        while (first < m_positions.size() && m_positions[first] <= position - m_step)
            ++first;
        while (last < m_positions.size() && m_positions[last] < position + m_step)
            ++last;
        if (last < first + dense || m_positions[first] > position - m_step / 2 ||
            m_positions[last - 1] < position + m_step / 2)
            continue;
        double sum = 0;
        double weights = 0;
        for (std::size_t row = first; row < last; ++row) {
            const double weight = 1 - std::abs(m_positions[row] - position) / m_step;
            sum += weight * values[row];
            weights += weight;
        }
        even[i] = sum / weights;
    }
    return even;
}

} // namespace phasor
