#pragma once

#include <QRectF>

#include <optional>

namespace phasor {

/// The sides of a rectangle on the screen that a drag has taken hold of. All four move it.
struct RectangleGrip {
    QRectF outline;
    Qt::Edges edges;
    QPointF from;

    /// None away from the rectangle.
    static std::optional<RectangleGrip> at(QPointF position, const QRectF& outline) {
        constexpr double reach = 5;
        if (!outline.adjusted(-reach, -reach, reach, reach).contains(position))
            return std::nullopt;
        const auto side = [](double at, double first, double last, Qt::Edge low, Qt::Edge high) {
            return std::abs(at - last) <= reach    ? high
                   : std::abs(at - first) <= reach ? low
                                                   : Qt::Edges();
        };
        const Qt::Edges edges =
            side(position.x(), outline.left(), outline.right(), Qt::LeftEdge, Qt::RightEdge) |
            side(position.y(), outline.top(), outline.bottom(), Qt::TopEdge, Qt::BottomEdge);
        return RectangleGrip{outline, edges == Qt::Edges() ? ~edges : edges, position};
    }

    /// For drawing a new one.
    static RectangleGrip corner(QPointF position) {
        return {{position, position}, Qt::RightEdge | Qt::BottomEdge, position};
    }

    QRectF draggedTo(QPointF position) const {
        const QPointF shift = position - from;
        const auto moved = [&](Qt::Edge edge, double by) { return edges.testFlag(edge) ? by : 0; };
        return outline
            .adjusted(moved(Qt::LeftEdge, shift.x()), moved(Qt::TopEdge, shift.y()),
                      moved(Qt::RightEdge, shift.x()), moved(Qt::BottomEdge, shift.y()))
            .normalized();
    }

    Qt::CursorShape cursor() const {
        const bool across = edges.testAnyFlags(Qt::LeftEdge | Qt::RightEdge);
        const bool down = edges.testAnyFlags(Qt::TopEdge | Qt::BottomEdge);
        return across && down ? Qt::SizeAllCursor : across ? Qt::SizeHorCursor : Qt::SizeVerCursor;
    }
};

} // namespace phasor
