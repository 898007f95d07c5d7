#pragma once

#include "app/report/figure.h"

#include <cmath>
#include <limits>

namespace phasor {

/// The least and greatest of the values that an axis can show.
struct Extent {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    void include(double value, const FigureAxis& axis) {
        if (std::isfinite(value) && (value > 0 || !axis.logarithmic)) {
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }
};

struct Tick {
    double value;
    QString label; ///< empty for a minor tick
};

/// Maps an axis's values to places on the page.
class Scale {
public:
    /// Ends that the axis leaves open fit `data`, plus `margin` of its span.
    Scale(const FigureAxis& axis, const Extent& data, double margin);

    /// Puts the low end at `from` and the high end at `to`, or the reverse for a reversed axis.
    void place(double from, double to);
    /// Widens a linear scale about its middle.
    void setSpan(double span);

    double span() const { return m_high - m_low; }
    double map(double value) const {
        return m_from + ((m_axis.logarithmic ? std::log10(value) : value) - m_low) / span() *
                            (m_to - m_from);
    }
    double valueAt(double place) const {
        const double value = m_low + (place - m_from) / (m_to - m_from) * span();
        return m_axis.logarithmic ? std::pow(10, value) : value;
    }

    /// Round values, with labels at least `spacing` apart on the page.
    std::vector<Tick> ticks(double spacing) const;
    /// The label and the unit of the ticks, such as "Frequency (kHz)".
    QString title() const;

private:
    std::vector<Tick> linearTicks(double low, double high, double mostLabels) const;
    std::vector<Tick> decadeTicks(double mostLabels) const;

    FigureAxis m_axis;
    double m_low = 0; ///< logarithms on a logarithmic axis
    double m_high = 1;
    double m_from = 0;
    double m_to = 1;
    double m_unitSize = 1; ///< of the prefixed unit
};

} // namespace phasor
