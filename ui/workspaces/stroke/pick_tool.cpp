#include "ui/workspaces/stroke/pick_tool.h"

#include "ui/theme/theme.h"
#include "ui/workspaces/stroke/ink_layer.h"
#include "ui/workspaces/stroke/stroke_editor.h"

namespace phasor {
namespace {

constexpr double pickReach = 7; ///< pixels

double gapBetween(Point a, Point b, Point c, Point d) {
    if (a == b)
        return distanceToSegment(a, c, d);
    const bool crosses = cross(b - a, c - a) * cross(b - a, d - a) < 0 &&
                         cross(d - c, a - c) * cross(d - c, b - c) < 0;
    return crosses ? 0
                   : std::min({distanceToSegment(a, c, d), distanceToSegment(b, c, d),
                               distanceToSegment(c, a, b), distanceToSegment(d, a, b)});
}

/// The distance from a stroke to a segment, where that is less than `limit`; otherwise `limit`.
double gapToStroke(const Stroke& stroke, Point from, Point to, double limit) {
    if (stroke.points.empty())
        return limit;
    const double left = std::min(from.real(), to.real()) - limit;
    const double right = std::max(from.real(), to.real()) + limit;
    Point last = stroke.closed ? stroke.points.back() : stroke.points.front();
    for (const Point point : stroke.points) {
        if (std::max(last.real(), point.real()) >= left &&
            std::min(last.real(), point.real()) <= right)
            limit = std::min(limit, gapBetween(from, to, last, point));
        last = point;
    }
    return limit;
}

} // namespace

PickTool::PickTool(PlotView* plot, StrokeEditor& editor, InkLayer& ink)
    : PlotOverlay(plot), m_editor(editor), m_ink(ink) {}

std::optional<int> PickTool::strokeAlong(QPointF from, QPointF to) const {
    const InkPlacement place = placementIn(*parentPlot());
    std::optional<int> nearest;
    double least = pickReach / place.scale;
    const auto search = [&](const std::vector<Stroke>& strokes) {
        for (int i = 0; i < std::ssize(strokes); ++i) {
            const auto inDrawing = [&](QPointF pixel) {
                return (Point(pixel.x(), pixel.y()) - place.offset) / place.scale -
                       m_editor.sheet().offsetOf(strokes[i].drawing);
            };
            if (const double gap = gapToStroke(strokes[i], inDrawing(from), inDrawing(to), least);
                gap < least) {
                least = gap;
                nearest = i;
            }
        }
    };
    if (m_sceneCurrent)
        search(*m_ink.scene().results);
    if (!nearest)
        search(m_editor.strokes());
    return nearest;
}

void PickTool::startErasing(QPointF position) {
    m_gesture = Gesture::Erase;
    m_to = position;
    m_editor.document().beginGesture();
    drag(position);
}

bool PickTool::press(QPointF position, Qt::KeyboardModifiers modifiers) {
    if (m_mode == Mode::Erase)
        startErasing(position);
    if (m_mode != Mode::Select)
        return m_mode == Mode::Erase;
    m_from = m_to = position;
    const std::optional<int> stroke = strokeAlong(position, position);
    if (modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier)) {
        m_gesture = stroke ? Gesture::None : Gesture::Frame;
        if (stroke)
            m_editor.toggle(*stroke);
        return true;
    }
    if (!stroke)
        return false;
    std::vector<int> selection =
        m_editor.isSelected(*stroke) ? m_editor.selection() : std::vector<int>();
    std::erase(selection, *stroke);
    selection.push_back(*stroke);
    m_editor.select(selection);
    m_gesture = Gesture::Click;
    return true;
}

void PickTool::drag(QPointF position) {
    const QPointF previous = std::exchange(m_to, position);
    if (m_gesture == Gesture::Click && (m_to - m_from).manhattanLength() >= 4)
        m_gesture = Gesture::Move;
    if (m_gesture == Gesture::Move)
        shiftInk(dragged());
    else if (m_gesture == Gesture::Frame)
        repaint();
    else if (m_gesture == Gesture::Erase)
        while (const std::optional<int> stroke = strokeAlong(previous, position))
            m_editor.remove(*stroke);
}

void PickTool::release(QPointF position) {
    drag(position);
    switch (std::exchange(m_gesture, Gesture::None)) {
    case Gesture::Click:
        return m_editor.select({m_editor.focus()});
    case Gesture::Move:
        return m_editor.moveSelected(dragged());
    case Gesture::Frame:
        selectFramed();
        return repaint();
    case Gesture::Erase:
        return m_editor.document().endGesture();
    case Gesture::None:
        return;
    }
}

Point PickTool::dragged() const {
    return Point(m_to.x() - m_from.x(), m_to.y() - m_from.y()) / placementIn(*parentPlot()).scale;
}

void PickTool::shiftInk(Point shift) {
    InkScene scene = m_ink.scene();
    scene.shift = shift;
    m_ink.setScene(std::move(scene));
}

void PickTool::selectFramed() {
    const InkPlacement place = placementIn(*parentPlot());
    const QRectF frame = QRectF(m_from, m_to).normalized();
    std::vector<int> framed;
    for (int i = 0; i < std::ssize(m_editor.strokes()); ++i) {
        const Stroke& stroke = m_editor.strokes()[i];
        const Point offset = m_editor.sheet().offsetOf(stroke.drawing);
        if (std::ranges::any_of(stroke.points, [&](Point point) {
                return frame.contains(toPointF(place(point + offset)));
            }))
            framed.push_back(i);
    }
    m_editor.select(framed);
}

std::optional<Qt::CursorShape> PickTool::cursorAt(QPointF position) const {
    if (m_mode != Mode::Off && strokeAlong(position, position))
        return m_mode == Mode::Select ? Qt::SizeAllCursor : Qt::PointingHandCursor;
    return m_mode == Mode::Erase ? std::optional(Qt::CrossCursor) : std::nullopt;
}

void PickTool::draw(QCPPainter* painter) {
    if (m_gesture != Gesture::Frame)
        return;
    painter->setPen(QPen(theme().accent, 1));
    painter->setBrush(withAlpha(theme().accent, 0.12));
    painter->drawRect(QRectF(m_from, m_to));
}

} // namespace phasor
