#pragma once

#include <QFont>
#include <QPainter>

// What both views draw around and over their pictures.

namespace phasor {

struct Ruler {
    Qt::Edge edge = Qt::BottomEdge;
    double first = 0; ///< the value at the left, or at the top
    double last = 1;
    QString title;
};

/// The room that a ruler takes beside its frame.
int rulerRoom(const QFont& font, Qt::Edge edge, const QString& widestLabel);
void drawRuler(QPainter& painter, const QRectF& frame, const Ruler& ruler, int room);

/// A caption on a dark pill, inside a corner of `frame`, if there is room for it.
void drawBadge(QPainter& painter, const QRectF& frame, Qt::Alignment corner, const QString& text);

/// Calls `draw` with a dark pen and then with one of `colour`, so that it shows on any picture.
void drawOutlined(QPainter& painter, const QColor& colour, double width,
                  const std::function<void()>& draw);

} // namespace phasor
