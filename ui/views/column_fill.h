#pragma once

#include <QImage>
#include <QPainter>

namespace phasor {

/// Paints many thin upright bars as one image. Qt hands every tall fill to its thread pool, which
/// for a plot's worth of bars costs tens of milliseconds.
class ColumnFill {
public:
    /// Bars are cut to `area`, and reach `painter` when this is destroyed.
    ColumnFill(QPainter& painter, const QRect& area);
    ~ColumnFill();
    ColumnFill(const ColumnFill&) = delete;
    ColumnFill& operator=(const ColumnFill&) = delete;

    /// Its sides snap to device pixels, and its ends are antialiased. Overlaps are no darker.
    void add(const QRectF& bar, const QColor& colour);

private:
    QPainter& m_painter;
    double m_ratio;
    QRect m_pixels; ///< the area, in device pixels
    QImage m_image; ///< made for the first bar
};

} // namespace phasor
