#include "ui/workspaces/image/views/zoom_view.h"

#include "ui/theme/theme.h"
#include "ui/views/pane.h"

#include <QMouseEvent>
#include <QPainter>

namespace phasor {

ZoomView::ZoomView(live::Viewer viewer)
    : m_canvas((viewer == live::Viewer::OpenGl ? makeGlCanvas : makeRasterCanvas)(
          [this] { return layers(); }, this)),
      m_overlay(new MarksOverlay({[this] { return frames(); },
                                  [this](QPainter& painter) { paintRulers(painter); },
                                  [this](QPainter& painter) { paintMarks(painter); }},
                                 this)) {
    for (QWidget* child : findChildren<QWidget*>())
        child->setAttribute(Qt::WA_TransparentForMouseEvents);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    new FocusRing(this);
    setMinimumSize(220, 100);
    onThemeChange(this, [this] { redraw(); });
}

void ZoomView::leaveOpenGl() {
    delete std::exchange(m_canvas, makeRasterCanvas([this] { return layers(); }, this));
    m_canvas->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_canvas->resize(size());
    m_canvas->lower();
    m_canvas->show();
}

void ZoomView::setWorld(const QRectF& world, double mostScale) {
    m_mostScale = mostScale;
    if (std::exchange(m_world, world) != world)
        fit();
}

double ZoomView::fitScale() const {
    const QSize room = viewports().first().size().expandedTo({1, 1});
    const double filling =
        std::min(room.width() / m_world.width(), room.height() / m_world.height());
    // A whole number of device pixels adds no moire of its own, which is worth a little size.
    const double whole = std::floor(filling * devicePixelRatioF()) / devicePixelRatioF();
    return whole > 0.8 * filling ? whole : filling;
}

Lens ZoomView::lens(int viewport) const {
    const QRectF room = viewports().at(viewport);
    const double scale = m_scale.value_or(fitScale());
    const auto held = [scale](double centre, double low, double high, double length) {
        const double half = length / scale / 2;
        return high - low <= 2 * half ? (low + high) / 2
                                      : std::clamp(centre, low + half, high - half);
    };
    const QPointF centre(held(m_centre.x(), m_world.left(), m_world.right(), room.width()),
                         held(m_centre.y(), m_world.top(), m_world.bottom(), room.height()));
    // On whole device pixels, so that a picture at 100% is sharp.
    const QPointF origin = (room.center() - centre * scale) * devicePixelRatioF();
    return {QPointF(std::round(origin.x()), std::round(origin.y())) / devicePixelRatioF(), scale,
            room};
}

Lens ZoomView::lensAt(QPointF position) const {
    const QPoint point = (m_drag == Drag::None ? position : m_pressed).toPoint();
    const QList<QRect> rooms = viewports();
    return lens(rooms.size() > 1 && rooms.last().contains(point) ? 1 : 0);
}

QRectF ZoomView::visibleWorld() const {
    const Lens first = lens();
    return first.toWorld(first.viewport) & m_world;
}

QRegion ZoomView::frames() const {
    QRegion region;
    for (int viewport = 0; viewport < viewports().size(); ++viewport)
        region += frame(viewport).toAlignedRect();
    return region;
}

void ZoomView::fit() {
    m_scale.reset();
    relayout();
}

void ZoomView::zoomTo(double scale, QPointF centre) {
    const double fitted = fitScale();
    m_scale = std::clamp(scale, std::min(fitted, m_mostScale / 128), std::max(fitted, m_mostScale));
    m_centre = centre;
    relayout();
}

void ZoomView::zoomAbout(QPointF position, double factor) {
    const Lens before = lensAt(position);
    const double fitted = fitScale();
    const double scale = std::min(before.scale * factor, std::max(fitted, m_mostScale));
    if (factor < 1 && before.scale < fitted)
        return;
    if (factor < 1 && scale <= fitted)
        fit();
    else
        zoomTo(scale, before.toWorld(position) + (before.viewport.center() - position) / scale);
}

QJsonObject ZoomView::zoomState() const {
    if (!m_scale)
        return {};
    return {{"scale", *m_scale}, {"x", m_centre.x()}, {"y", m_centre.y()}};
}

void ZoomView::restoreZoom(const QJsonObject& state) {
    if (state["scale"].toDouble() > 0)
        zoomTo(state["scale"].toDouble(), {state["x"].toDouble(), state["y"].toDouble()});
}

void ZoomView::relayout() {
    redraw();
    emit viewChanged();
}

void ZoomView::redraw() {
    m_canvas->update();
    redrawOverlay();
}

bool ZoomView::event(QEvent* event) {
    if (event->type() == QEvent::Resize) {
        m_canvas->resize(size());
        m_overlay->resize(size());
        relayout();
    } else if (event->type() == QEvent::ScreenChangeInternal) {
        relayout();
    } else if (event->type() == QEvent::Leave) {
        hover(std::nullopt);
    } else if (event->type() == QEvent::Hide) {
        endDrag();
    }
    return QWidget::event(event);
}

void ZoomView::hover(std::optional<QPointF> position) {
    m_cursor = position;
    if (followsCursor())
        redrawMarks();
    if (position && m_drag == Drag::None)
        setCursor(cursorAt(*position).value_or(m_scale ? Qt::OpenHandCursor : Qt::ArrowCursor));
    emit readoutChanged(position ? readoutAt(*position) : QString());
}

void ZoomView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::RightButton ||
        (m_drag != Drag::None && event->button() != m_dragButton))
        return;
    endDrag();
    m_pressed = event->position();
    m_dragButton = event->button();
    m_pressedCentre = lens().toWorld(lens().viewport.center());
    const bool own = event->button() == Qt::LeftButton && press(m_pressed, event->modifiers());
    m_drag = own ? Drag::Own : Drag::Pan;
    if (own)
        redrawMarks();
    else if (m_scale)
        setCursor(Qt::ClosedHandCursor);
}

void ZoomView::mouseMoveEvent(QMouseEvent* event) {
    // A menu or a dialog may have swallowed the release.
    if (!event->buttons().testFlag(m_dragButton))
        endDrag();
    if (m_drag == Drag::Own)
        drag(event->position(), event->modifiers());
    else if (m_drag == Drag::Pan && m_scale)
        zoomTo(*m_scale, m_pressedCentre - (event->position() - m_pressed) / *m_scale);
    hover(event->position());
}

void ZoomView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == m_dragButton)
        endDrag();
    hover(event->position());
}

void ZoomView::endDrag() {
    if (std::exchange(m_drag, Drag::None) != Drag::Own)
        return;
    release();
    redrawMarks();
}

void ZoomView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && !cursorAt(event->position()))
        fit();
    else
        mousePressEvent(event);
}

void ZoomView::wheelEvent(QWheelEvent* event) {
    if (m_drag == Drag::None && event->angleDelta().y() != 0)
        zoomAbout(event->position(), std::exp2(event->angleDelta().y() / 360.0));
}

void ZoomView::keyPressEvent(QKeyEvent* event) {
    const Lens now = lens();
    const QPointF middle = now.viewport.center();
    const int key = event->key();
    const QPointF way((key == Qt::Key_Right) - (key == Qt::Key_Left),
                      (key == Qt::Key_Down) - (key == Qt::Key_Up));
    if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        zoomAbout(middle, key == Qt::Key_Minus ? 0.5 : 2);
    else if (key == Qt::Key_Home || key == Qt::Key_0)
        fit();
    else if (!way.isNull() && m_scale)
        zoomTo(now.scale, now.toWorld(middle + way * 48));
    else
        QWidget::keyPressEvent(event);
}

} // namespace phasor
