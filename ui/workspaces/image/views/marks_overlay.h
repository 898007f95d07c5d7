#pragma once

#include <QWidget>

#include <functional>

namespace phasor {

/// The lines and text over a canvas, on a plain widget so that they are antialiased. They are drawn
/// ahead, while the worker computes the picture under them, and kept until they change.
class MarksOverlay : public QWidget {
public:
    struct Content {
        std::function<QRegion()> frames;       ///< where the pictures are
        std::function<void(QPainter&)> rulers; ///< around the frames
        std::function<void(QPainter&)> marks;  ///< over them
    };

    MarksOverlay(Content content, QWidget* parent);

    /// Says that what is shown in `region` has changed.
    void redraw(const QRegion& region);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void prepare();

    Content m_content;
    QImage m_drawn;
    QRegion m_stale;
};

} // namespace phasor
