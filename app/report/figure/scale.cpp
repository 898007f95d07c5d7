#include "app/report/figure/scale.h"

#include "app/data/error.h"
#include "app/data/numbers.h"
#include "app/data/units.h"
#include "app/report/figure/date_ticks.h"

namespace phasor {
namespace {

QString tickLabel(double value, int digits) {
    return roundedNumber(value, digits)
        .replace("e-0", "e-")
        .replace("e+0", "e")
        .replace("e+", "e")
        .replace('-', u'−');
}

} // namespace

Scale::Scale(const FigureAxis& axis, const Extent& data, double margin) : m_axis(axis) {
    const auto usable = [&](const std::optional<double>& end) {
        return end && std::isfinite(*end) && (*end > 0 || !axis.logarithmic);
    };
    const auto along = [&](double value) { return axis.logarithmic ? std::log10(value) : value; };
    const bool hasData = data.low <= data.high;
    m_low = usable(axis.minimum) ? along(*axis.minimum) : hasData ? along(data.low) : 0;
    m_high = usable(axis.maximum) ? along(*axis.maximum) : hasData ? along(data.high) : m_low + 1;
    // Rounding noise near zero would otherwise stretch a spectrum over hundreds of decades.
    if (axis.logarithmic && !usable(axis.minimum))
        m_low = std::max(m_low, m_high - 16);
    if (!(span() > 1e-13 * std::abs(m_low)) || !(span() > 1e-290)) {
        const double half =
            std::abs(m_low) > 1e-290 && !axis.logarithmic ? std::abs(m_low) / 10 : 1;
        m_high = m_low + half;
        m_low -= half;
    }
    const double room = margin * span();
    m_low -= usable(axis.minimum) ? 0 : room;
    m_high += usable(axis.maximum) ? 0 : room;

    const double largest = std::max(std::abs(m_low), std::abs(m_high));
    if (!axis.logarithmic && !axis.unit.isEmpty() && (largest >= 3000 || largest < 0.1)) {
        const double size = std::pow(1000.0, std::floor(std::log10(largest / 3) / 3));
        if (const QString one = withUnit(size, axis.unit); one.startsWith("1 ")) {
            m_axis.unit = one.mid(2);
            m_unitSize = size;
        }
    }
}

void Scale::place(double from, double to) {
    m_from = m_axis.reversed ? to : from;
    m_to = m_axis.reversed ? from : to;
}

void Scale::setSpan(double span) {
    const double middle = (m_low + m_high) / 2;
    m_low = middle - span / 2;
    m_high = middle + span / 2;
}

std::vector<Tick> Scale::ticks(double spacing) const {
    const double mostLabels = std::max(2.0, std::abs(m_to - m_from) / spacing);
    if (const auto& epoch = m_axis.epoch; epoch && !m_axis.logarithmic) {
        const double unit = m_axis.secondsPerUnit;
        std::vector<Tick> dates =
            dateTicks(*epoch + m_low * unit, *epoch + m_high * unit, mostLabels);
        for (Tick& tick : dates)
            tick.value = (tick.value - *epoch) / unit;
        return dates;
    }
    if (!m_axis.logarithmic)
        return linearTicks(m_low, m_high, mostLabels);
    return span() < 0.8 ? linearTicks(std::pow(10.0, m_low), std::pow(10.0, m_high), mostLabels / 2)
                        : decadeTicks(mostLabels);
}

std::vector<Tick> Scale::linearTicks(double low, double high, double mostLabels) const {
    const double least = (high - low) / mostLabels;
    const double decade = std::pow(10.0, std::floor(std::log10(least)));
    const double step = decade * (least <= decade       ? 1
                                  : least <= 2 * decade ? 2
                                  : least <= 5 * decade ? 5
                                                        : 10);
    const double first = std::ceil(low / step - 1e-6);
    std::vector<Tick> ticks;
    for (int i = 0; i < 100 && (first + i) * step <= high + 1e-6 * step; ++i) {
        const double value = (first + i) * step;
        const int digits = 2 + static_cast<int>(std::log10(std::max(1.0, std::abs(first + i))));
        ticks.push_back({value, tickLabel(value / m_unitSize, std::max(digits, 6))});
    }
    return ticks;
}

std::vector<Tick> Scale::decadeTicks(double mostLabels) const {
    const int stride = static_cast<int>(std::ceil(span() / mostLabels));
    const bool labelsBetween = span() * 3 <= mostLabels || span() < 1.5;
    std::vector<Tick> ticks;
    for (int decade = static_cast<int>(std::floor(m_low)); decade <= m_high + 1e-9; ++decade)
        for (int digit = 1; digit < (span() < 8 ? 10 : 2); ++digit) {
            const double value = digit * std::pow(10.0, decade);
            const bool labelled =
                digit == 1 ? decade % stride == 0 : labelsBetween && (digit == 2 || digit == 5);
            if (std::log10(value) >= m_low - 1e-9 && std::log10(value) <= m_high + 1e-9)
                ticks.push_back({value, labelled ? tickLabel(value, 4) : QString()});
        }
    return ticks;
}

QString Scale::title() const {
    if (m_axis.epoch && !m_axis.logarithmic)
        return span() * m_axis.secondsPerUnit > 2 * secondsPerDay
                   ? m_axis.label
                   : Text::tr("%1, from %2", m_axis.label,
                              dayOf(*m_axis.epoch + m_low * m_axis.secondsPerUnit));
    if (m_axis.unit.isEmpty() || m_axis.label.isEmpty())
        return m_axis.label + m_axis.unit;
    return m_axis.label + " (" + m_axis.unit + ')';
}

} // namespace phasor
