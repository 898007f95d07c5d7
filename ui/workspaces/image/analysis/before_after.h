#pragma once

#include <QImage>
#include <QWidget>

namespace phasor {

/// The same part of two pictures, side by side. Dragging and the arrow keys ask for another part.
class BeforeAfter : public QWidget {
    Q_OBJECT

public:
    /// The size of each part, in pixels of the picture and of the window alike.
    static constexpr QSize partSize{300, 260};

    BeforeAfter();

    void setPictures(const QImage& before, const QImage& after);

signals:
    void moved(QPoint pixels);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QImage m_before;
    QImage m_after;
    QPoint m_grabbedAt;
};

} // namespace phasor
