#include "ui/workspaces/image/analysis/before_after.h"

#include "ui/theme/theme.h"
#include "ui/views/focus_ring.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>

namespace phasor {

BeforeAfter::BeforeAfter() {
    setAccessibleName(tr("Preview"));
    setToolTip(tr("Drag, or press the arrow keys, to see another part"));
    setCursor(Qt::OpenHandCursor);
    setFocusPolicy(Qt::StrongFocus);
    new FocusRing(this);
    setFixedSize(2 * partSize.width() + 8, partSize.height() + fontMetrics().height() + 4);
}

void BeforeAfter::setPictures(const QImage& before, const QImage& after) {
    m_before = before;
    m_after = after;
    update();
}

void BeforeAfter::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const auto draw = [&](int left, const QString& caption, const QImage& picture) {
        const QRect frame({left, height() - partSize.height()}, partSize);
        painter.setPen(hasFocus() ? theme().accent : theme().faintText);
        painter.drawText(left, fontMetrics().ascent(), caption);
        painter.fillRect(frame, theme().canvas);
        if (picture.isNull())
            return;
        const int zoom = std::max(
            1, std::min(frame.width() / picture.width(), frame.height() / picture.height()));
        QRect target({}, picture.size() * zoom);
        target.moveCenter(frame.center());
        painter.drawImage(target, picture);
    };
    draw(0, tr("Before"), m_before);
    draw(width() - partSize.width(), tr("After"), m_after);
}

void BeforeAfter::mousePressEvent(QMouseEvent* event) {
    m_grabbedAt = event->pos();
}

void BeforeAfter::mouseMoveEvent(QMouseEvent* event) {
    emit moved(std::exchange(m_grabbedAt, event->pos()) - event->pos());
}

void BeforeAfter::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const QPoint direction((key == Qt::Key_Right) - (key == Qt::Key_Left),
                           (key == Qt::Key_Down) - (key == Qt::Key_Up));
    if (direction.isNull())
        QWidget::keyPressEvent(event);
    else
        emit moved(direction * 64);
}

} // namespace phasor
