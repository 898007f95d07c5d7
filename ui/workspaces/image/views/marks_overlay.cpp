#include "ui/workspaces/image/views/marks_overlay.h"

#include <QPainter>

namespace phasor {

MarksOverlay::MarksOverlay(Content content, QWidget* parent)
    : QWidget(parent), m_content(std::move(content)) {}

void MarksOverlay::redraw(const QRegion& region) {
    if (m_stale.isEmpty() && isVisible())
        QMetaObject::invokeMethod(this, &MarksOverlay::prepare, Qt::QueuedConnection);
    m_stale += region;
    update(region);
}

void MarksOverlay::prepare() {
    const double ratio = devicePixelRatioF();
    const QSize pixels(qCeil(width() * ratio), qCeil(height() * ratio));
    if (m_drawn.size() != pixels || m_drawn.devicePixelRatio() != ratio) {
        m_drawn = QImage(pixels, QImage::Format_ARGB32_Premultiplied);
        m_drawn.fill(0);
        m_drawn.setDevicePixelRatio(ratio);
        // Fonts are sized in points.
        m_drawn.setDotsPerMeterX(qRound(logicalDpiX() / 0.0254));
        m_drawn.setDotsPerMeterY(qRound(logicalDpiY() / 0.0254));
        m_stale = rect();
    }
    const QRegion stale = std::exchange(m_stale, {});
    if (stale.isEmpty() || m_drawn.isNull())
        return;
    QPainter painter(&m_drawn);
    painter.setFont(font());
    painter.setClipRegion(stale);
    painter.setCompositionMode(QPainter::CompositionMode_Source);
    painter.fillRect(rect(), Qt::transparent);
    painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
    painter.setRenderHint(QPainter::Antialiasing);
    if (const QRegion around = stale - m_content.frames(); !around.isEmpty()) {
        painter.setClipRegion(around);
        m_content.rulers(painter);
        painter.setClipRegion(stale);
    }
    m_content.marks(painter);
}

void MarksOverlay::paintEvent(QPaintEvent* /*event*/) {
    prepare();
    QPainter(this).drawImage(0, 0, m_drawn);
}

} // namespace phasor
