#pragma once

#include "ui/workspaces/image/views/canvas.h"
#include "ui/workspaces/image/views/marks_overlay.h"

#include <QJsonObject>

namespace phasor {

/// Maps a view's own coordinates, such as pixels or frequencies, to those of its widget.
struct Lens {
    QPointF origin;
    double scale = 1;
    QRectF viewport;

    QPointF toScreen(QPointF point) const { return origin + point * scale; }
    QRectF toScreen(const QRectF& box) const {
        return {toScreen(box.topLeft()), box.size() * scale};
    }
    QPointF toWorld(QPointF position) const { return (position - origin) / scale; }
    QRectF toWorld(const QRectF& box) const { return {toWorld(box.topLeft()), box.size() / scale}; }
};

/// Pictures that zoom with the wheel and pan with a drag, in one viewport or in several that move
/// together. A double click fits them.
class ZoomView : public QWidget {
    Q_OBJECT

public:
    explicit ZoomView(live::Viewer viewer);

    /// The scale is the same along both axes.
    Lens lens(int viewport = 0) const;
    /// What is on screen, in the view's own coordinates.
    QRectF visibleWorld() const;

    void fit();
    void zoomTo(double scale, QPointF centre);
    QJsonObject zoomState() const;
    void restoreZoom(const QJsonObject& state);

    void leaveOpenGl();

    /// Schedules a repaint of the pictures and of what is drawn over them.
    void redraw();
    void redrawPictures() { m_canvas->update(frames()); }
    void redrawOverlay() { m_overlay->redraw(rect()); }
    /// Spares the rulers.
    void redrawMarks() { m_overlay->redraw(frames()); }

signals:
    void viewChanged();
    /// Empty when the cursor is over nothing.
    void readoutChanged(const QString& text);

protected:
    /// `mostScale` limits zooming in.
    void setWorld(const QRectF& world, double mostScale);
    const QRectF& world() const { return m_world; }
    /// Where on the widget visibleWorld() is.
    QRectF frame(int viewport = 0) const { return lens(viewport).toScreen(visibleWorld()); }
    /// Call when viewports() has changed.
    void relayout();
    /// The lens of the viewport under `position`, or of that in which a drag began.
    Lens lensAt(QPointF position) const;
    const std::optional<QPointF>& cursorPosition() const { return m_cursor; }

    /// All of one size.
    virtual QList<QRect> viewports() const = 0;
    virtual std::vector<Layer> layers() const = 0;
    /// Around the frames.
    virtual void paintRulers(QPainter& painter) = 0;
    /// Over the pictures.
    virtual void paintMarks(QPainter& painter) = 0;
    virtual QString readoutAt(QPointF position) const = 0;
    /// With none, a drag pans.
    virtual std::optional<Qt::CursorShape> cursorAt(QPointF position) const = 0;
    /// Returns whether it takes the drag.
    virtual bool press(QPointF position, Qt::KeyboardModifiers modifiers) = 0;
    virtual void drag(QPointF position, Qt::KeyboardModifiers modifiers) = 0;
    virtual void release() = 0;
    /// Whether something is drawn at the cursor, such as a brush's ring.
    virtual bool followsCursor() const = 0;

    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Drag { None, Pan, Own };

    QRegion frames() const;
    double fitScale() const;
    void zoomAbout(QPointF position, double factor);
    void hover(std::optional<QPointF> position);
    void endDrag();

    QWidget* m_canvas;
    MarksOverlay* m_overlay;
    QRectF m_world{0, 0, 1, 1};
    double m_mostScale = 1;
    std::optional<double> m_scale; ///< none while fitted
    QPointF m_centre;
    std::optional<QPointF> m_cursor;
    Drag m_drag = Drag::None;
    Qt::MouseButton m_dragButton = Qt::NoButton;
    QPointF m_pressed;
    QPointF m_pressedCentre;
};

} // namespace phasor
