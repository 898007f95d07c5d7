#pragma once

#include "app/data/polyline.h"
#include "app/data/progress.h"

#include <QByteArray>
#include <cmath>

namespace phasor {

/// Prints numbers with the decimals that a drawing of one size needs.
class SvgNumbers {
public:
    explicit SvgNumbers(double size)
        : m_decimals(std::max(0, static_cast<int>(std::ceil(-std::log10(1e-4 * size))))) {}

    QByteArray operator()(double value) const {
        QByteArray text = QByteArray::number(value, 'f', m_decimals);
        while (text.contains('.') && (text.endsWith('0') || text.endsWith('.')))
            text.chop(1);
        return text == "-0" ? QByteArray("0") : text;
    }
    QByteArray operator()(Point point) const {
        return (*this)(point.real()) + ' ' + (*this)(point.imag());
    }

private:
    int m_decimals;
};

/// Béziers within 0.1% of the stroke's own size.
QByteArray svgPathData(const Stroke& stroke, const Progress& progress);

/// A `path` for each stroke, or for each run of them that are one shape. Plain ink is `inkWidth`
/// wide.
QByteArray svgElements(std::span<const Stroke> strokes, double inkWidth, const Progress& progress);

/// A whole document, with a file's drawings side by side.
QByteArray strokesSvg(const Strokes& drawing, const Progress& progress);

} // namespace phasor
