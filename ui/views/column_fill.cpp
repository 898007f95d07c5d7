#include "ui/views/column_fill.h"

#include <algorithm>

namespace phasor {

ColumnFill::ColumnFill(QPainter& painter, const QRect& area)
    : m_painter(painter), m_ratio(painter.device()->devicePixelRatioF()),
      m_pixels(QRectF(QPointF(area.topLeft()) * m_ratio, QSizeF(area.size()) * m_ratio)
                   .toAlignedRect()) {}

ColumnFill::~ColumnFill() {
    if (!m_image.isNull())
        m_painter.drawImage(QPointF(m_pixels.topLeft()) / m_ratio, m_image);
}

void ColumnFill::add(const QRectF& bar, const QColor& colour) {
    if (m_image.isNull()) {
        m_image = QImage(m_pixels.size(), QImage::Format_ARGB32_Premultiplied);
        m_image.setDevicePixelRatio(m_ratio);
        m_image.fill(0);
    }
    const auto across = [&](double x) {
        return std::clamp(qRound(x * m_ratio) - m_pixels.x(), 0, m_image.width());
    };
    const auto down = [&](double y) {
        return std::clamp<double>(y * m_ratio - m_pixels.y(), 0, m_image.height());
    };
    const int left = across(bar.left());
    const int right = across(bar.right());
    const double top = down(bar.top());
    const double bottom = down(bar.bottom());
    const QRgb plain = colour.rgba();
    const QRgb solid = qPremultiply(plain);
    auto* pixels = reinterpret_cast<QRgb*>(m_image.bits());
    const auto stride = static_cast<std::size_t>(m_image.width());
    for (auto y = static_cast<int>(top); y < bottom; ++y) {
        const double covered = std::min(bottom, y + 1.0) - std::max<double>(top, y);
        const QRgb shade = covered >= 1
                               ? solid
                               : qPremultiply(qRgba(qRed(plain), qGreen(plain), qBlue(plain),
                                                    qRound(qAlpha(plain) * covered)));
        // Alpha is the high byte, so the larger value is the more opaque.
        for (int x = left; x < right; ++x)
            pixels[y * stride + x] = std::max(pixels[y * stride + x], shade);
    }
}

} // namespace phasor
